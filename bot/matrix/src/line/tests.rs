use matrix_sdk::ruma::user_id;
use serde_json::json;

use super::*;

const BOB: &str = "<a href=\"https://matrix.to/#/@b:x.org\">Bob B</a>";
const BOT: &str = "<a href=\"https://matrix.to/#/%40bot%3Ax.org\">Dealer</a>";

fn me() -> &'static UserId {
    user_id!("@bot:x.org")
}

fn vocabulary() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for (name, argument) in
        [("kick", "player"), ("whisper", "person"), ("say", "text"), ("list", "page")]
    {
        vocabulary.add_command(name, argument);
    }
    vocabulary.add_group("cards");
    vocabulary.add_group("table");
    vocabulary
}

fn line(content: &Value) -> Line {
    Line::read(content, me()).unwrap()
}

/// What the host is given, if the line is a command in a room.
fn command(content: &Value) -> Option<String> {
    let (line, vocabulary) = (line(content), vocabulary());
    line.is_command(&vocabulary, false).then(|| line.for_host(&vocabulary, me(), true))
}

fn plain(body: &str) -> Option<String> {
    command(&json!({"body": body}))
}

fn rich(html: &str) -> Option<String> {
    let body = html.replace(BOB, "Bob B").replace(BOT, "Dealer");
    command(&json!({"body": body, "formatted_body": html}))
}

#[test]
fn a_player_in_any_form_becomes_their_id() {
    for form in [
        "@b:x.org",
        "[@b:x.org](https://matrix.to/#/@b:x.org)",
        "[Bob (away) [2]](https://matrix.to/#/%40b%3Ax.org)",
        "[Bob](matrix:u/b:x.org)",
        "https://matrix.to/#/@b:x.org?via=x.org",
        "<https://matrix.to/#/%40b%3ax.org>",
        "matrix.to/#/@b:x.org",
        "matrix:u/b%3Ax.org?action=chat",
        "https://chat.example/#/user/@b:x.org",
        "\u{2068}@b:x.org\u{2069}",
    ] {
        for end in ["", ":", ": ", "."] {
            let typed = format!("!kick {form}{end}");
            assert_eq!(plain(&typed).unwrap(), "kick @b:x.org", "{typed}");
        }
        assert_eq!(plain(&format!("!w {form}: hi :)")).unwrap(), "w @b:x.org hi :)");
    }
    for before in ["kick", "Cards table Kick", "kick player:", "whisper", "w"] {
        assert_eq!(
            rich(&format!("<p>! {before} {BOB}: </p>")).unwrap(),
            format!("{before} @b:x.org")
        );
    }
}

#[test]
fn what_is_said_keeps_the_names() {
    assert_eq!(rich(&format!("!say {BOB}: you &amp; I")).unwrap(), "say Bob B: you & I");
    assert_eq!(rich(&format!("!say kick {BOB}")).unwrap(), "say kick Bob B");
    assert_eq!(rich(&format!("!whisper Cy ask {BOB}")).unwrap(), "whisper Cy ask Bob B");
    assert_eq!(rich(&format!("!w {BOB} hi {BOB}!")).unwrap(), "w @b:x.org hi Bob B!");
    assert_eq!(plain("!say hi [Bob](https://matrix.to/#/@b:x.org)").unwrap(), "say hi Bob");
    for kept in ["say I am @a:x.org.", "say [a](https://b.c) :)", "say https://matrix.to/#///x"] {
        assert_eq!(plain(&format!("!{kept}")).unwrap(), kept);
    }
}

#[test]
fn a_mention_of_the_bot_may_stand_before_or_after_a_command() {
    for html in [format!("{BOT}: !list"), format!("{BOT} ！list"), format!("!list {BOT} ")] {
        assert_eq!(rich(&html).unwrap(), "list");
    }
    assert_eq!(plain("@bot:x.org: !list").unwrap(), "list");
    assert_eq!(rich(&format!("{BOT}: !kick {BOB}")).unwrap(), "kick @b:x.org");
    assert_eq!(rich(&format!("!kick {BOT}")).unwrap(), "kick @bot:x.org");
    assert_eq!(rich(&format!("!say thanks {BOT}")).unwrap(), "say thanks Dealer");

    let greeting = json!({"body": "Dealer: hi", "formatted_body": format!("{BOT}: hi")});
    assert!(command(&greeting).is_none() && line(&greeting).names_bot);
}

#[test]
fn a_command_that_is_only_talked_about_is_none() {
    let html = format!("<code>!kick</code> {BOB}");
    assert_eq!(command(&json!({"body": "`!kick` Bob B", "formatted_body": html})), None);
    assert_eq!(rich(&format!("{BOB}: !list")), None);
}

#[test]
fn a_reply_counts_without_its_quote_and_does_not_name_the_bot() {
    let mut content = json!({"body": "hi", "m.mentions": {"user_ids": [me()]}});
    assert!(line(&content).names_bot);
    content["m.relates_to"] = json!({"m.in_reply_to": {"event_id": "$0"}});
    content["body"] = json!("> <@bot:x.org> Type\n> !join\n\nhi");
    content["formatted_body"] = json!(format!("<mx-reply>{BOT}<br>!join</mx-reply>hi"));
    let reply = line(&content);
    assert_eq!((reply.text.as_str(), reply.names_bot), ("hi", false));

    content["formatted_body"] = json!(format!("<mx-reply><b>{BOT}</b></mx-reply>!kick {BOB}"));
    assert_eq!(command(&content).unwrap(), "kick @b:x.org");
}

#[test]
fn an_exclamation_stays_talk_where_talk_is_expected_or_it_is_long() {
    let is_command = |body: &str| line(&json!({"body": body})).is_command(&vocabulary(), true);
    assert!(!is_command("¡Hola!") && !is_command("! what luck"));
    assert!(is_command("! list") && is_command("¡list") && is_command("！qq"));
    assert_eq!(plain("! qq").unwrap(), "qq");
    assert_eq!(plain(&format!("¡Qué {}!", "suerte ".repeat(40))), None);
    assert!(plain(&format!("¡say {}", "suerte ".repeat(40))).is_some());
}
