use bettler_host::{Account, Platform, Time};

use super::*;

fn written(spans: impl Into<Vec<Span>>) -> String {
    written_with(spans, Known::NOTHING)
}

fn written_with(spans: impl Into<Vec<Span>>, known: Known) -> String {
    whole(&Text(spans.into()), 2000, known).unwrap().text.replace(ZERO_WIDTH_SPACE, "·")
}

fn plain(words: &str) -> Span {
    Span::Plain(words.to_owned())
}

fn quoted(words: &str) -> Span {
    Span::Quoted(words.to_owned())
}

#[test]
fn a_name_cannot_ping_format_or_link() {
    for (name, inert) in [
        ("@everyone", "@·everyone"),
        ("<@123>", r"\<@·123>"),
        ("<#1> <t:1:R>", r"\<#1> \<t\:1\:R>"),
        ("**x** _y_ ~~z~~", r"\*\*x\*\* \_y\_ \~\~z\~\~"),
        ("||x|| `y`", r"\|\|x\|\| \`y\`"),
        ("[a](b)", r"\[a\](b)"),
        ("https://a.example", r"https\://a.·example"),
        ("discord.gg/x", "discord.·gg/x"),
        (":skull:", r"\:skull\:"),
        ("# big", r"\# big"),
        ("-# small", r"\-# small"),
        (">>> quote", r"\>>> quote"),
        ("12. item", r"12\. item"),
        ("a\n# b", "a # b"),
        ("back\\", r"back\\"),
        ("a\u{202e}b\u{2069}", "ab"),
        ("שרה", "\u{2068}שרה\u{2069}"),
    ] {
        assert_eq!(written([quoted(name)]), inert);
    }
}

#[test]
fn a_name_cannot_borrow_markup_from_the_words_beside_it() {
    assert_eq!(written([plain("Seats\n "), quoted("- x")]), "Seats\n \\- x");
    assert_eq!(written([quoted("1"), plain(". Next")]), r"1\. Next");
    assert_eq!(written([quoted("@"), plain("here")]), "@·here");
}

#[test]
fn ordinary_prose_needs_no_backslashes() {
    let prose = "Round 2 of 3: Ann-Marie leads (3 cards). It's 2.5 - or #1!\n10♥ > 9♥";
    assert_eq!(written([plain(prose)]), prose);
}

#[test]
fn only_a_mention_of_a_discord_account_notifies() {
    let mention = |account| Span::Mention { account, name: "*Ann*".to_owned() };
    let foreign = Account { platform: Platform("matrix".to_owned()), id: "8".to_owned() };
    let ann = ids::account(UserId::new(7));
    let text = Text(vec![mention(ann.clone()), mention(ann), mention(foreign), quoted("<@9>")]);
    let markup = whole(&text, 2000, Known::NOTHING).unwrap();
    assert_eq!(markup.mentions, [UserId::new(7)]);
    assert!(markup.text.starts_with(r"<@7><@7>\*Ann\*"), "{}", markup.text);
}

#[test]
fn small_print_is_marked_where_a_line_begins() {
    let small = |words: &str| Span::Small(words.to_owned());
    assert_eq!(written([plain("Lobby\n"), small("Seal: a_b")]), "Lobby\n-# Seal: a\\_b");
    assert_eq!(written([small("a\n\nb"), plain("\nc "), small("d")]), "-# a\n\n-# b\nc d");
}

#[test]
fn a_way_into_a_dm_is_a_link_without_a_preview_once_the_dm_is_known() {
    let direct = |user: UserId| (user.get() == 7).then(|| ChannelId::new(9));
    let known = Known { direct: &direct, ..Known::NOTHING };
    let link = |user| {
        let (account, words) = (ids::account(UserId::new(user)), "[My] hand".to_owned());
        written_with([Span::Direct { account, words }], known)
    };
    assert_eq!(link(7), r"[\[My\] hand](<https://discord.com/channels/@me/9>)");
    assert_eq!(link(8), r"\[My\] hand");
}

#[test]
fn our_suits_are_emojis_or_outlines_and_those_of_people_and_code_stay() {
    let spans = [plain("Q♠ Q♥ "), quoted("A♠ "), Span::Code("J♣".to_owned())];
    assert_eq!(written(spans.clone()), "Q♤ Q♥ A♠ `J♣`");
    let emojis = [Emoji { suit: '♠', name: "spades", id: 5.into() }];
    let known = Known { emojis: &emojis, ..Known::NOTHING };
    assert_eq!(written_with(spans.clone(), known), "Q<:spades:5> Q♥ A♠ `J♣`");
    assert_eq!(bare(&Text(spans.into())), "Q♤ Q♥ A♠ J♣");
}

#[test]
fn a_countdown_runs_on_the_readers_screen() {
    let span = Span::Countdown { until: Time(1_700_000_000_900), words: "soon".to_owned() };
    assert_eq!(written([span]), "<t:1700000000:R>");
}

#[test]
fn a_cut_never_splits_an_escape_a_tag_or_a_format() {
    let text =
        Text(vec![quoted("**"), Span::Strong("a😀".to_owned()), Span::Code("go".to_owned())]);
    let cuts: Vec<String> = (2..=15).map(|limit| cut(&text, limit, Known::NOTHING).text).collect();
    let mut distinct = cuts.clone();
    distinct.dedup();
    assert_eq!(distinct, ["…", r"\*…", r"\*\*…", r"\*\***a**…", r"\*\***a😀**…"]);
    assert!(cuts.iter().zip(2..).all(|(cut, limit)| length(cut) <= limit));
}

#[test]
fn bare_words_are_cut_by_the_strictest_count() {
    assert_eq!(clamp("😀😀😀", 6), "😀😀😀");
    assert_eq!(clamp("😀😀😀", 5), "😀😀…");
}
