//! Spans as Discord's Markdown, escaped so that people's text cannot format, link or ping.

use bettler_host::{Span, Text, runs_right_to_left, steers_direction};
use serenity::all::UserId;

use crate::ids;

const ELLIPSIS: char = '…';
/// Invisible. It breaks up what Discord looks for in the raw text, backslashes or not.
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const ISOLATE: (&str, &str) = ("\u{2068}", "\u{2069}");

/// A message's text, and the people whom it may notify.
pub(crate) struct Markup {
    pub(crate) text: String,
    pub(crate) mentions: Vec<UserId>,
}

/// Length as the strictest of Discord's checks counts it.
pub(crate) fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Plain text, cut to `limit`.
pub(crate) fn clamp(words: &str, limit: usize) -> String {
    if length(words) <= limit {
        return words.to_owned();
    }
    let mut used = ELLIPSIS.len_utf16();
    let kept = words.chars().take_while(|c| {
        used += c.len_utf16();
        used <= limit
    });
    kept.chain([ELLIPSIS]).collect()
}

/// The whole of `text`, if it fits in `limit`.
pub(crate) fn whole(text: &Text, limit: usize) -> Option<Markup> {
    let mut writer = Writer::new(limit);
    writer.text(text).ok().map(|()| writer.finish())
}

/// As much of `text` as fits in `limit`, never cut inside an escape, a tag or a format.
pub(crate) fn cut(text: &Text, limit: usize) -> Markup {
    let mut writer = Writer::new(limit - ELLIPSIS.len_utf16());
    if writer.text(text).is_err() {
        writer.out.push(ELLIPSIS);
    }
    writer.finish()
}

struct Full;

/// How the current line has begun, which decides what would make it a heading, list or quote.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Blank,
    Digits,
    Words,
}

#[derive(Clone, Copy, PartialEq)]
enum Author {
    Bot,
    Person,
}

struct Writer {
    out: String,
    remaining: usize,
    line: Line,
    mentions: Vec<UserId>,
}

impl Writer {
    fn new(remaining: usize) -> Writer {
        Writer { out: String::new(), remaining, line: Line::Blank, mentions: Vec::new() }
    }

    fn finish(self) -> Markup {
        Markup { text: self.out.trim().to_owned(), mentions: self.mentions }
    }

    fn text(&mut self, text: &Text) -> Result<(), Full> {
        text.0.iter().try_for_each(|span| self.span(span))
    }

    fn span(&mut self, span: &Span) -> Result<(), Full> {
        match span {
            Span::Plain(words) => self.words(words, Author::Bot),
            Span::Strong(words) | Span::Code(words) if words.trim().is_empty() => self.push(words),
            Span::Strong(words) => self.between(("**", "**"), |w| w.words(words, Author::Bot)),
            Span::Code(words) => self.tag(&format!("`{}`", words.replace('`', "'"))),
            Span::Small(words) | Span::Direct { words, .. } => self.words(words, Author::Bot),
            Span::Quoted(words) => self.quote(words),
            Span::Mention { account, name } => {
                let Some(user) = ids::user_of(account) else { return self.quote(name) };
                self.tag(&format!("<@{user}>"))?;
                if !self.mentions.contains(&user) {
                    self.mentions.push(user);
                }
                Ok(())
            }
            Span::Place(place) => match ids::channel_of(place) {
                Some(channel) => self.tag(&format!("<#{channel}>")),
                None => self.quote(&place.id),
            },
            // The brackets keep Discord from adding a preview.
            Span::Link(address) => self.tag(&format!("<{address}>")),
            Span::Countdown { until, .. } => self.tag(&format!("<t:{}:R>", until.0 / 1000)),
        }
    }

    fn quote(&mut self, words: &str) -> Result<(), Full> {
        let line: String = words
            .chars()
            .filter(|c| !steers_direction(*c))
            .map(|c| if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') { ' ' } else { c })
            .collect();
        if line.chars().any(runs_right_to_left) {
            self.between(ISOLATE, |writer| writer.words(&line, Author::Person))
        } else {
            self.words(&line, Author::Person)
        }
    }

    fn words(&mut self, words: &str, author: Author) -> Result<(), Full> {
        let mut rest = words.chars().peekable();
        while let Some(c) = rest.next() {
            let next = rest.peek().copied();
            // Another span may follow a person's text directly, so its end is escaped as if one
            // did.
            let joined = next.map_or(author == Author::Person, |next| !next.is_whitespace());
            let escaped = match c {
                '\\' | '*' | '_' | '~' | '|' | '`' | '<' | '[' | ']' => true,
                '#' | '-' | '+' | '>' => self.line == Line::Blank,
                '.' | ')' => self.line == Line::Digits && next.is_none_or(char::is_whitespace),
                // Emoji codes and `https://`.
                ':' => joined,
                _ => false,
            };
            let split = match c {
                '@' => joined,
                // Invites and bare domains.
                '.' => author == Author::Person && next.is_some_and(char::is_alphabetic),
                _ => false,
            };
            let piece = [escaped.then_some('\\'), Some(c), split.then_some(ZERO_WIDTH_SPACE)];
            self.push(&piece.into_iter().flatten().collect::<String>())?;
            self.line = match (self.line, c) {
                (_, '\n') => Line::Blank,
                (Line::Blank, _) if c.is_whitespace() => Line::Blank,
                (Line::Blank | Line::Digits, '0'..='9') => Line::Digits,
                _ => Line::Words,
            };
        }
        Ok(())
    }

    /// Writes something between two marks. The closing one is written even if the rest is cut.
    fn between(
        &mut self,
        (open, close): (&str, &str),
        inside: impl FnOnce(&mut Writer) -> Result<(), Full>,
    ) -> Result<(), Full> {
        self.remaining = self.remaining.checked_sub(length(open) + length(close)).ok_or(Full)?;
        let before = self.out.len();
        self.out.push_str(open);
        let written = inside(self);
        if self.out.len() == before + open.len() {
            self.out.truncate(before);
        } else {
            self.out.push_str(close);
        }
        written
    }

    fn tag(&mut self, tag: &str) -> Result<(), Full> {
        self.line = Line::Words;
        self.push(tag)
    }

    fn push(&mut self, piece: &str) -> Result<(), Full> {
        self.remaining = self.remaining.checked_sub(length(piece)).ok_or(Full)?;
        self.out.push_str(piece);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use bettler_host::{Account, Platform, Time};

    use super::*;

    fn written(spans: impl Into<Vec<Span>>) -> String {
        whole(&Text(spans.into()), 2000).unwrap().text.replace(ZERO_WIDTH_SPACE, "·")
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
        let markup = whole(&text, 2000).unwrap();
        assert_eq!(markup.mentions, [UserId::new(7)]);
        assert!(markup.text.starts_with(r"<@7><@7>\*Ann\*"), "{}", markup.text);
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
        let cuts: Vec<String> = (2..=15).map(|limit| cut(&text, limit).text).collect();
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
}
