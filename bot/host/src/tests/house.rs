//! Rule sets: built in, saved, listed, exported and imported.

use bettler_core::port::{Abilities, Answer};
use bettler_core::settings::MAX_RULE_SETS_PER_SERVER;

use super::chat::{check_bounds, platform, settings};
use super::{Chat, EIGHT, assert_says};

const SET: &str = "name = \"ours\"\nrules = [\"when you lead then do not play trump\"]\n";

async fn imports(chat: &mut Chat, who: &str, text: &str) -> String {
    let form = chat.says(who, "sheepshead house import").await;
    chat.fills_in(who, &form, text).await.to_string()
}

#[tokio::test]
async fn the_lobby_shows_the_options_and_what_a_rule_set_changes() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "sheepshead create rules=spitz crack no-pick=doubler").await;
    for words in ["House rules: spitz", "Trump: Q♣ 7♦ Q♠", "Crack: on", "If all pass: Doubler"]
    {
        assert_says!(chat.table(), words);
    }
    chat.says("Ann", "options rules=break-trump").await;
    assert_says!(chat.table(), "House rule: when you lead and earlier tricks have no trump");
    assert!(!chat.table().to_string().contains("Trump: "));
    assert_says!(chat.says("Ann", "options rules=spits").await, "spitz");
    assert_says!(chat.says("Ann", "options seats=3 partner=called-ace").await, "needs 5 seats");
}

#[tokio::test]
async fn an_imported_set_is_played_and_goes_into_the_record_even_if_it_is_deleted() {
    let mut chat = Chat::new().await;
    assert_says!(imports(&mut chat, "Ann", SET).await, "is saved");
    assert_says!(chat.says("Ben", "house").await, "ours");
    chat.begins(&EIGHT[..2], "sheepshead rules=ours hands=1").await;
    assert_says!(chat.says("Ann", "house delete ours").await, "is deleted");
    chat.restart().await;
    let record = chat.finishes().await;
    assert_eq!(record.options["rules"]["rules"][0], "when you lead then do not play trump");
}

#[tokio::test]
async fn a_tables_rules_are_saved_exported_and_imported_elsewhere() {
    let mut chat =
        Chat::with(settings(1), vec![Abilities { pictures: true, ..platform("chat") }]).await;
    chat.says("Ann", "sheepshead create rules=clubs-trump blitz seats=6").await;
    assert_says!(chat.says("Ann", "house save friday").await, "is saved");
    let file = chat.says("Ben", "house export friday").await.content.attachment.unwrap();
    assert_eq!(file.file_name, "friday.toml");

    let mut other = Chat::plain().await;
    let pasted = format!("house import\n```toml\n{}```", String::from_utf8(file.bytes).unwrap());
    assert_says!(other.says("Cy", &pasted).await, "is saved");
    other.says("Cy", "sheepshead create rules=friday").await;
    for words in ["Seats: 6", "Blitz: on", "J♦ A♣ 10♣"] {
        assert_says!(other.table(), words);
    }
}

#[tokio::test]
async fn an_invalid_set_is_refused_with_its_line_and_cause() {
    let mut chat = Chat::new().await;
    let said = imports(&mut chat, "Ann", &SET.replace("trump", "trumpet")).await;
    assert!(said.contains("Line 2") && said.contains("trumpet"), "{said}");
    assert_says!(chat.says("Ann", "house").await, "Nothing is saved here yet.");
    assert_says!(imports(&mut chat, "Ann", &SET.replace('"', "“")).await, "is saved");
}

#[tokio::test]
async fn a_set_from_a_phone_is_saved_as_the_clean_one() {
    let mut chat = Chat::plain().await;
    let typed = "Name = „ours“\nRules = [«when you lead then do not play trump»].";
    for message in [
        format!("House import.\n{typed}"),
        format!("house import {typed}"),
        format!("> What now?\n\n！ sheepshead house import ```toml\n{typed}\n```"),
    ] {
        assert_says!(chat.says("Ann", &message).await, "is saved");
        assert_says!(chat.says("Ann", "house export “Ours”.").await, SET.trim_end());
        assert_says!(chat.says("Ann", "house delete ours !").await, "is deleted");
    }
}

#[tokio::test]
async fn a_set_is_its_authors_or_a_moderators_to_change_and_a_server_keeps_only_so_many() {
    let mut chat = Chat::new().await;
    imports(&mut chat, "Ann", SET).await;
    assert!(!imports(&mut chat, "Ben", SET).await.contains("is saved"));
    assert!(!chat.says("Ben", "house delete ours").await.to_string().contains("is deleted"));
    assert!(!imports(&mut chat, "Ann", &SET.replace("ours", "spitz")).await.contains("is saved"));
    assert_says!(chat.says("Mod", "house delete ours").await, "is deleted");

    let about = "a".repeat(100);
    for number in 0..=MAX_RULE_SETS_PER_SERVER {
        let text = format!("name = \"a-rather-long-name-{number}\"\nabout = \"{about}\"");
        assert_eq!(
            imports(&mut chat, "Ann", &text).await.contains("is saved"),
            number < MAX_RULE_SETS_PER_SERVER
        );
    }
    let list = chat.says("Ann", "house").await;
    check_bounds(&list.content);
    assert!(matches!(list.answer, Answer::Note(_)));
}

#[tokio::test]
async fn a_rule_set_that_is_too_large_or_too_deep_is_refused_in_chat_with_the_limit() {
    let mut chat = Chat::new().await;
    for (brackets, limit) in [(100_000, "at most 4000 bytes"), (1900, "more than 8 deep")] {
        let form = chat.says("Ann", "sheepshead house import").await;
        let text = format!("name = {}{}", "[".repeat(brackets), "]".repeat(brackets));
        assert_says!(chat.fills_in("Ann", &form, &text).await, limit);
    }
}
