//! How much there is to read beside a picture, and where the rest is.

use bettler_core::message::Purpose;
use bettler_core::port::{Abilities, Emphasis, Span};

use super::chat::{account, place, plain_platform, settings};
use super::{CHANNEL, Chat, EIGHT, TRIO, assert_says};

fn assert_brief(chat: &Chat) {
    let pictured = chat.sent.iter().filter(|it| it.content.attachment.is_some());
    let longest = pictured.max_by_key(|it| it.to_string().lines().count()).unwrap();
    assert!(longest.to_string().lines().count() <= 6, "{longest}");
}

#[tokio::test]
async fn no_picture_has_more_than_six_lines_beside_it_however_much_is_going_on() {
    for options in [
        "seats=3 rounds=2",
        "sheepshead hands=2 crack blitz misdeal",
        "sheepshead seats=8 hands=1",
        "president seats=8 rounds=2 jokers equal=skips revolution",
    ] {
        let mut chat = Chat::pictured().await;
        chat.begins(&TRIO, options).await;
        chat.says_in(
            "Dee",
            "balcony",
            &format!(
                "watch {}",
                chat.sent[0].to_string().split("code:").nth(1).unwrap().lines().next().unwrap()
            ),
        )
        .await;
        chat.says("Ben", "pause").await;
        chat.says("Ben", "resume").await;
        chat.next_turn().await;
        chat.wait(91).await;
        for who in TRIO {
            chat.says(who, "say well played").await;
        }
        for who in TRIO {
            assert_eq!(chat.hand(who).to_string().matches("well played").count(), 3);
        }
        chat.finishes().await;
        assert_brief(&chat);
    }
}

#[tokio::test]
async fn a_typed_hand_is_as_brief_and_still_says_what_to_type() {
    let mut chat =
        Chat::with(settings(1), vec![Abilities { pictures: true, ..plain_platform("chat") }]).await;
    chat.begins_typing(&TRIO, "create seats=3 rounds=1").await;
    while chat.announced().is_empty() {
        assert_says!(chat.last_prompt().1, "Your cards: ");
        chat.types_on().await;
        chat.wait(1).await;
    }
    assert_brief(&chat);
}

#[tokio::test]
async fn the_whole_text_is_in_the_alt_text_and_for_those_who_get_no_picture() {
    let mut chat = Chat::pictured().await;
    chat.says("Cy", "settings text-only=on").await;
    chat.begins(&TRIO, "seats=3").await;
    chat.moves_on().await;
    let (hand, whole) = (chat.hand("Ann"), chat.hand("Cy").to_string());
    let alt = &hand.content.attachment.as_ref().unwrap().description;
    let seats = whole.lines().filter(|line| line.starts_with(['▶', '▫']));
    assert_eq!(seats.clone().count(), 3);
    for line in seats.chain(whole.lines().filter(|line| line.contains(" plays "))) {
        assert_says!(alt, line);
        assert_eq!(hand.to_string().contains(line), line.contains(" plays "), "{hand}");
    }
    assert_says!(alt, "Your cards: ");
}

#[tokio::test]
async fn the_seal_is_whole_and_in_small_print() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    let seal = chat.finishes().await.fairness.unwrap().hash;
    let spans = chat.sent[0].content.text().0;
    assert!(spans.iter().any(|it| matches!(it, Span::Small(words) if words.ends_with(&seal))));
}

#[tokio::test]
async fn the_table_links_to_each_hand_in_a_dm_and_that_hand_to_the_table() {
    let mut chat = Chat::pictured().await;
    chat.begins(&TRIO, "seats=3").await;
    chat.presses("Cy", "My hand").await;
    let linked = chat.table().content.text().0.into_iter().filter_map(|span| match span {
        Span::Direct { account, .. } => Some(account),
        _ => None,
    });
    assert_eq!(linked.collect::<Vec<_>>(), [account("Ann"), account("Ben")]);
    assert!(chat.hand("Ann").content.text().0.contains(&Span::Place(place(CHANNEL))));
}

#[tokio::test]
async fn a_hint_shows_in_the_hand_marks_its_card_and_button_and_goes_with_the_turn() {
    let mut chat = Chat::pictured().await;
    chat.begins(&EIGHT[..1], "sheepshead").await;
    chat.plays_until(|chat| chat.hand("Ann").to_string().contains("follow")).await;
    let before = chat.hand("Ann");
    chat.presses("Ann", "Hint").await;
    let hand = chat.hand("Ann");
    assert_eq!(hand.id, before.id);
    let buttons = hand.content.actions.iter().flatten();
    let marked: Vec<_> = buttons.filter(|it| it.emphasis == Emphasis::Go).collect();
    let [marked] = marked[..] else { panic!("{marked:?}") };
    assert_says!(hand, format!("💡 play {}", marked.label));
    let picture = |it: &super::Message| it.content.attachment.clone().unwrap().bytes;
    assert!(picture(&hand) != picture(&before), "the picture marks no card");
    assert!(chat.having(Purpose::Table).iter().all(|it| !it.to_string().contains('💡')));

    chat.restart().await;
    assert_says!(chat.hand("Ann"), "💡");
    chat.presses("Ann", &marked.label).await;
    chat.next_turn().await;
    assert!(!chat.hand("Ann").to_string().contains('💡'));
}

#[tokio::test]
async fn a_poll_is_one_line_of_sentences_with_the_cards_on_the_table() {
    let mut chat = Chat::plain().await;
    for who in TRIO {
        chat.says(who, "polls on").await;
    }
    chat.begins_typing(&TRIO, "create seats=3").await;
    let (who, lead) = chat.last_prompt();
    chat.writes_dm(&who, &lead.moves()[0]).await;
    insta::assert_snapshot!(chat.last_prompt().1);
}
