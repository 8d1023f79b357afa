//! Buttons, typed moves, and those that come too late or twice.

use bettler_core::port::{Answer, Request};

use super::chat::place;
use super::{Chat, TRIO, assert_says};
use crate::Time;

fn cards_in(hand: &super::Message) -> usize {
    hand.to_string()
        .lines()
        .find(|line| line.starts_with("Your cards"))
        .unwrap()
        .matches(['♣', '♦', '♥', '♠'])
        .count()
}

#[tokio::test]
async fn a_button_is_a_whole_play_there_are_never_more_than_cards_and_skip_stays_put() {
    let mut chat = Chat::trio().await;
    while let Some(who) = chat.next_turn().await {
        let hand = chat.hand(&who);
        assert!(hand.moves().iter().filter(|label| *label != "Skip").count() <= cards_in(&hand));
        assert_eq!(hand.content.actions.last().unwrap()[0].label, "Skip");
        let (label, before) = (hand.moves()[0].clone(), chat.moves_made().await);
        chat.presses_on(&who, &hand, &label).await;
        assert_eq!(chat.moves_made().await, before + 1, "{label}");
    }
}

#[tokio::test]
async fn a_double_tap_makes_one_move_and_shows_the_current_hand() {
    let mut chat = Chat::trio().await;
    while let Some(who) = chat.next_turn().await {
        let (hand, before) = (chat.hand(&who), chat.moves_made().await);
        let label =
            hand.moves().pop().filter(|_| before % 3 == 0).unwrap_or(hand.moves()[0].clone());
        chat.presses_on(&who, &hand, &label).await;
        let again = chat.presses_on(&who, &hand, &label).await;
        assert_eq!(chat.moves_made().await, before + 1);
        assert_says!(
            again,
            if chat.table().button("Rematch").is_some() {
                "This match is over"
            } else {
                "That button was for an earlier turn"
            }
        );
    }
}

#[tokio::test]
async fn skip_from_an_earlier_trick_or_match_skips_nothing() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    let may_skip = |chat: &Chat| {
        chat.asked().is_some_and(|who| who == "Ben" && chat.hand("Ben").button("Skip").is_some())
    };
    chat.plays_until(may_skip).await;
    let old = chat.hand("Ben");
    chat.moves_on().await;
    for rematch in [false, true] {
        if rematch {
            chat.finishes().await;
            chat.presses("Ann", "Rematch").await;
            assert_says!(chat.presses_on("Ben", &old, "Skip").await, "from an earlier match");
            for who in TRIO {
                chat.says(who, "ready").await;
            }
        }
        chat.plays_until(may_skip).await;
        let before = chat.moves_made().await;
        assert_says!(chat.presses_on("Ben", &old, "Skip").await, "Your turn");
        assert_eq!(chat.moves_made().await, before);
    }
}

#[tokio::test]
async fn a_button_of_a_closed_table_says_so_or_brings_the_hand_at_the_new_one() {
    let mut chat = Chat::trio().await;
    let who = chat.asked().unwrap();
    let old = chat.hand(&who);
    chat.says("Mod", "close").await;
    assert_says!(chat.presses_on(&who, &old, &old.moves()[0]).await, "That table has closed");
    chat.begins(&TRIO, "seats=3").await;
    assert_says!(chat.presses_on(&who, &old, &old.moves()[0]).await, "Your cards");
    assert_eq!(chat.moves_made().await, 0);
}

#[tokio::test]
async fn someone_elses_button_makes_no_move_and_shows_no_card_of_theirs() {
    let mut chat = Chat::trio().await;
    let who = chat.asked().unwrap();
    let other = TRIO.into_iter().find(|name| *name != who).unwrap();
    let (theirs, own) = (chat.hand(&who), chat.hand(other));
    let press = Request::Press(theirs.button(&theirs.moves()[0]).unwrap().id.clone());
    let incoming = chat.incoming(other, place(&format!("dm-{other}")), press.clone());
    assert_eq!(chat.send(incoming, None).await.content.foot, own.content.foot);
    let incoming = chat.incoming("Dee", place("lounge"), press);
    assert_says!(chat.send(incoming, None).await, "You have no seat at this table");
    assert_eq!(chat.moves_made().await, 0);
}

#[tokio::test]
async fn a_ready_button_from_the_last_lobby_readies_nobody() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create rounds=1").await;
    let lobby = chat.table();
    chat.presses("Ben", "Ready").await;
    chat.presses("Ann", "Start").await;
    chat.finishes().await;
    chat.says("Ben", "rematch").await;
    for label in ["Ready", "Start"] {
        assert_says!(chat.presses_on("Ann", &lobby, label).await, "from an earlier match");
    }
}

#[tokio::test]
async fn a_redelivered_event_is_applied_once_even_after_a_restart() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    let incoming = chat.incoming("Ann", place("lounge"), Request::Text("computer".into()));
    chat.send(incoming.clone(), None).await;
    assert!(matches!(chat.send(incoming.clone(), None).await.answer, Answer::Repeat));
    chat.restart().await;
    assert!(matches!(chat.send(incoming, None).await.answer, Answer::Repeat));
    assert_says!(chat.table(), "3. free seat");
}

#[tokio::test]
async fn a_whole_match_can_be_typed() {
    let mut chat = Chat::trio().await;
    let mut turn = 0;
    while let Some(who) = chat.next_turn().await {
        let (label, before) = (chat.hand(&who).moves()[0].clone(), chat.moves_made().await);
        let forms = [
            label.to_lowercase(),
            format!("  {label}."),
            format!("> Your turn: beat it\n\n{}", label.replace(' ', ", ")),
        ];
        turn += 1;
        let said = chat.writes_dm(&who, &forms[turn % 3]).await;
        assert_eq!(chat.moves_made().await, before + 1, "{:?}: {said}", forms[turn % 3]);
    }
    chat.finishes().await;
}

#[tokio::test]
async fn a_typed_move_never_answers_a_prompt_that_its_writer_had_not_seen() {
    let mut chat = Chat::trio().await;
    chat.wait(5).await;
    let written_at = chat.clock.now();
    chat.wait(5).await;
    chat.moves_on().await;
    let who = chat.next_turn().await.unwrap();
    let mut late = chat.incoming(&who, place(&format!("dm-{who}")), Request::Text("skip".into()));
    late.at = written_at;
    assert_says!(chat.send(late.clone(), None).await, "That came before you were shown this turn");

    chat.stalled = true;
    chat.writes_dm(&who, "skip").await;
    let next = TRIO[(TRIO.iter().position(|name| *name == who).unwrap() + 1) % 3];
    let mut early = chat.incoming(next, place(&format!("dm-{next}")), Request::Text("skip".into()));
    early.at = Time(i64::MAX);
    chat.send(early, None).await;
    assert_eq!(chat.moves_made().await, 2);
}

#[tokio::test]
async fn a_refused_move_names_its_rule_and_what_is_legal_and_changes_nothing() {
    let mut chat = Chat::trio().await;
    let who = chat.asked().unwrap();
    let other = TRIO.into_iter().find(|name| *name != who).unwrap();
    let moves = chat.hand(&who).moves();
    let (low, high) =
        (moves[0].clone(), moves.last().unwrap().split(' ').next().unwrap().to_owned());
    let sent = chat.sent.len();
    for (line, reason) in [
        ("skip".to_owned(), "the leader may not skip"),
        (format!("{low} {high}"), "the same rank"),
        (format!("give {low}"), "You have nothing to give back"),
        ("play".to_owned(), "Say which cards"),
        ("play zebra".to_owned(), "“zebra” is no card"),
        ("qh qh".to_owned(), "You named Q♥ twice"),
        ("skpi".to_owned(), "Did you mean /bettler skip?"),
    ] {
        let said = chat.writes_dm(&who, &line).await;
        assert_says!(said, reason);
        assert_says!(said, format!("You can type: {}", moves.join(", ")));
    }
    assert_says!(
        chat.writes_dm(other, "skip").await,
        format!("It is not your turn: {who} is next")
    );
    assert_eq!((chat.moves_made().await, chat.sent.len()), (0, sent));
}

#[tokio::test]
async fn only_the_two_traders_are_told_what_changed_hands() {
    let mut chat = Chat::trio().await;
    chat.plays_until(|chat| chat.table().to_string().contains("chooses a card")).await;
    chat.moves_on().await;
    let told: Vec<_> = TRIO.iter().map(|who| chat.hand(who).to_string()).collect();
    assert_eq!(
        told.iter()
            .filter(|hand| hand.contains("You got") && hand.contains("and gave back"))
            .count(),
        1
    );
    assert_eq!(
        told.iter()
            .filter(|hand| hand.contains("went to") && hand.contains("who gave back"))
            .count(),
        1
    );
    assert!(!chat.table().to_string().contains(['♣', '♦', '♥', '♠']));
}
