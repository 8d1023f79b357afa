//! Switching one rule of a stored or a built-in set off, and on again.

use bettler_core::port::Request;

use super::chat::place;
use super::{CHANNEL, Chat, EIGHT, assert_says};

const SET: &str = "# As agreed in May.
rules = ['when you lead then do not play trump', 'when the picker leads fail then play trump']
[no-trick]
stake = 5
[mauer]
trump = 4";

#[tokio::test]
async fn a_rule_goes_off_and_on_and_the_set_stays_as_it_was_written() {
    let mut chat = Chat::plain().await;
    chat.saves_club(SET).await;
    let written = chat.says("Ben", "house export club").await.to_string();
    assert_says!(chat.says("Ann", "house off club rule 1").await, "Rule 1 of club is off");
    assert_says!(chat.says("Ann", "House off Club no trick.").await, "No trick: stake 5");
    assert_says!(chat.says("Ben", "house").await, "club – Off: no-trick, 1");
    insta::assert_snapshot!(chat.says("Ben", "house show club").await);

    chat.says("Ben", "sheepshead create rules=club").await;
    assert_says!(chat.table(), "Off: no-trick, 1");
    assert!(!chat.table().to_string().contains("do not play trump"));
    assert_says!(chat.says("Ben", "rules").await, "and 3 if they take no trick");

    assert_says!(chat.says("Ann", "house on club 1").await, "Rule 1 of club is on");
    chat.says("Ann", "house on club no-trick").await;
    assert_eq!(chat.says("Ben", "house export club").await.to_string(), written);
}

#[tokio::test]
async fn only_the_author_or_a_moderator_switches_and_a_wrong_name_is_told_the_right_ones() {
    let mut chat = Chat::new().await;
    chat.saves_club(SET).await;
    assert_says!(chat.says("Ben", "house off club mauer").await, "Someone else saved that set.");
    assert_says!(
        chat.says("Ann", "house off club 3").await,
        "Its rules are no-trick, mauer, 1, 2."
    );
    assert_says!(chat.says("Ann", "house off club").await, "The rules of club");
    assert_says!(chat.says("Ann", "house off pub 1").await, "There is no rule set");

    let arguments = [("rule", "mauer"), ("set", "club"), ("do", "off")];
    let request = Request::Command {
        path: vec!["sheepshead".into(), "house".into()],
        arguments: arguments.map(|(key, value)| (key.into(), value.into())).into(),
    };
    let slash = chat.incoming("Mod", place(CHANNEL), request);
    assert_says!(chat.send(slash, None).await, "Rule mauer of club is off");
    assert_says!(chat.says("Ann", "house on club mauer").await, "is on");
}

#[tokio::test]
async fn a_switch_that_would_break_the_set_is_refused() {
    let mut chat = Chat::new().await;
    chat.saves_club("[points]\nA = 30\n[win]\npoints = 130").await;
    let said = chat.says("Ann", "house off club points").await;
    assert_says!(said, "stays as it is: with points off, points under [win] is a whole number");
    assert!(!chat.says("Ann", "house").await.to_string().contains("Off:"));
}

#[tokio::test]
async fn a_match_keeps_the_rules_that_it_began_with() {
    let mut chat = Chat::new().await;
    chat.saves_club(SET).await;
    chat.says("Ann", "house off club 2").await;
    chat.begins(&EIGHT[..2], "sheepshead rules=club hands=1").await;
    chat.says("Ann", "house off club mauer").await;
    chat.says("Ann", "house on club 2").await;
    chat.restart().await;
    assert_says!(chat.says("Ben", "rules").await, "whoever passes with at least 4 trump");
    assert_eq!(chat.finishes().await.options["rules"]["off"], serde_json::json!([2]));
}

#[tokio::test]
async fn a_built_in_set_is_switched_in_a_copy_that_belongs_to_whoever_made_it() {
    let mut chat = Chat::new().await;
    assert_says!(chat.says("Ann", "house on must-win 2").await, "Rule 2 of must-win is on");
    assert_says!(chat.says("Ann", "house").await, "Nothing is saved here yet.");
    assert_says!(chat.says("Ann", "house off must-win 2").await, "rules:must-win-custom plays it");
    assert_says!(chat.says("Ben", "house off must-win 1").await, "Someone else saved that set.");
    assert!(!chat.says("Ben", "house show must-win").await.to_string().contains("(off)"));
    chat.says("Ben", "sheepshead create rules=must-win-custom").await;
    assert_says!(chat.table(), "play a higher card\nOff: 2");
    assert_says!(chat.says("Ann", "house on must-win 2").await, "Rule 2 of must-win-custom is on");
}
