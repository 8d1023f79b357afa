//! The end of a deal and of a match, where each person plays.

use bettler_core::message::Purpose;
use bettler_core::port::{Abilities, Request};

use super::chat::{place, plain_platform, platform, settings};
use super::{CHANNEL, Chat, EIGHT, Message, TRIO, assert_says, on_both};
use crate::Store;

on_both!(a_match_ends_with_the_readers_place_and_the_change_of_their_rating);

impl Chat {
    /// Up to the moment at which the verdict is sent.
    async fn plays_out_deal(&mut self) {
        while self.announced().is_empty() {
            if self.asked().is_some() {
                self.moves_on().await;
            } else {
                let due = self.settle().await.unwrap();
                self.clock.advance_to(due);
                self.settle().await;
            }
        }
    }
}

fn alt(message: &Message) -> &str {
    &message.content.attachment.as_ref().expect("it has a picture").description
}

#[tokio::test]
async fn a_verdict_comes_to_the_dm_stays_in_view_during_the_break_and_is_kept() {
    let mut chat = Chat::pictured().await;
    chat.begins(&EIGHT[..5], "sheepshead hands=2").await;
    chat.plays_out_deal().await;
    let verdicts = EIGHT[..5].iter().map(|who| {
        let [verdict, hand] = &chat.direct_of(who)[..] else { panic!("{:?}", chat.direct_of(who)) };
        for words in ["Hand 1 of 2 is over", "Each defender", "Blind: ", "Buried: ", "You score "] {
            assert_says!(verdict.to_string().replace("each", "Each"), words);
        }
        assert_says!(alt(verdict), "Scorecard");
        assert_says!(hand, "The next deal is coming.");
        assert!(hand.content.attachment.is_none(), "the hand would push the verdict out of view");
        verdict.clone()
    });
    let verdicts: Vec<_> = verdicts.collect();
    assert!(!chat.announced()[0].to_string().contains("You score"));

    chat.wait(10).await;
    assert_eq!(chat.asked(), None);
    chat.finishes().await;
    chat.presses("Ann", "Rematch").await;
    assert!(verdicts.iter().all(|verdict| chat.messages.contains(verdict)));
}

#[tokio::test]
async fn a_hand_in_the_channel_shows_the_verdict_itself_and_its_dm_gets_none() {
    let mut chat = Chat::pictured().await;
    chat.begins(&TRIO, "seats=3").await;
    chat.presses("Ben", "My hand").await;
    chat.plays_out_deal().await;
    assert_says!(chat.hand("Ben"), "Round 1 of 3 is over");
    assert_says!(chat.hand("Ben"), "You score ");
    assert!(chat.direct_of("Ben").iter().all(|it| it.purpose != Purpose::Notice));
    chat.next_turn().await;
    assert_says!(chat.hand("Ben"), "Your cards:");
}

async fn a_match_ends_with_the_readers_place_and_the_change_of_their_rating(url: &str) {
    let store = Store::open(url).await.unwrap();
    let mut chat =
        Chat::on(store, settings(1), vec![Abilities { pictures: true, ..platform("chat") }]).await;
    let mut before = [1000; 3];
    for _ in 0..2 {
        chat.begins(&TRIO, "seats=3 rounds=1").await;
        while chat.moves_on().await {}
        let mut places = Vec::new();
        for (who, before) in TRIO.into_iter().zip(&mut before) {
            let [.., result, last] = &chat.direct_of(who)[..] else { panic!("no result") };
            let after = chat.rating(who).await.unwrap();
            let change = format!("{after} ({:+})", after - std::mem::replace(before, after));
            let change = change.replace("+0", "±0");
            assert_says!(result, format!("of 3 · Rating {change}"));
            assert_says!(alt(result), format!("{who} {change}"));
            places.push(result.to_string().split("Your place: ").nth(1).unwrap()[..1].to_owned());
            assert!(last.button("Rematch").is_some(), "{last}");
        }
        places.sort();
        assert_eq!(places, ["1", "2", "3"]);
        assert_ne!(before, [1000; 3]);
        chat.wait(1).await;
    }
}

#[tokio::test]
async fn a_result_that_waited_through_a_restart_still_has_the_ratings() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    chat.fault = Some(Box::new(|pending, _| {
        (pending.purpose == Purpose::Notice).then_some(crate::Failure::Transient)
    }));
    while !chat.table().to_string().contains("finished") {
        assert!(chat.moves_on().await);
    }
    chat.fault = None;
    chat.restart().await;
    let rating = chat.rating("Ann").await.unwrap();
    assert_says!(chat.announcement(), format!("Ann {rating} ({:+})", rating - 1000));
}

#[tokio::test]
async fn the_seed_and_the_record_are_a_tap_away_for_all_who_see_the_result() {
    let mut chat = Chat::pictured().await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    let seed = chat.finishes().await.fairness.unwrap().seed.to_string();
    let result = chat.announced().pop().unwrap();
    for message in &chat.messages {
        let text = message.to_string();
        assert!(!text.contains(&seed) && !text.contains("jsonl"), "{text}");
        assert!(message.content.attachment.iter().all(|it| it.file_name.ends_with(".png")));
    }
    for who in ["Ann", "Onlooker"] {
        assert_says!(chat.presses_on(who, &result, "Check the shuffle").await, seed);
        let file = chat.presses_on(who, &result, "Record").await.content.attachment.unwrap();
        let record = std::str::from_utf8(&file.bytes).unwrap().parse().unwrap();
        assert!(bettler_engine::record::replay(&record).unwrap().proof_checked);
    }

    let id = result.button("Record").unwrap().id.clone();
    let typed = format!("replay {}", id.rsplit(':').next().unwrap());
    assert!(chat.says_in("Onlooker", CHANNEL, &typed).await.content.attachment.is_none());
    let elsewhere = chat.incoming("Onlooker", place("hall@other"), Request::Press(id));
    assert!(chat.send(elsewhere, None).await.content.attachment.is_none());
}

#[tokio::test]
async fn where_commands_are_typed_the_result_in_the_dm_says_how_to_go_on() {
    let mut chat =
        Chat::with(settings(1), vec![Abilities { pictures: true, ..plain_platform("chat") }]).await;
    chat.begins_typing(&TRIO, "create seats=3 rounds=1").await;
    assert_says!(chat.having(Purpose::Notice)[0], "Play has begun");
    assert!(chat.messages.iter().all(|it| !it.to_string().contains("of 3 ready")));
    while chat.announced().is_empty() {
        chat.types_on().await;
        chat.wait(1).await;
    }
    let result = chat.direct_of("Ben").pop().unwrap();
    for words in ["Your place: ", "!replay animate", "!verify", "Type !rematch"] {
        assert_says!(result, words);
    }
    assert!(result.to_string().lines().count() <= 6, "{result}");
    assert_says!(alt(&result), "Place 1: ");
}

#[tokio::test]
async fn a_race_ends_in_one_message_with_a_picture() {
    let mut chat = Chat::pictured().await;
    chat.begins(&TRIO[..2], "karuta").await;
    chat.resigns_in_earnest("Ann").await;
    let [result] = &chat.announced()[..] else { panic!("{:?}", chat.announced()) };
    assert_says!(result, "Ben wins the match");
    assert_says!(alt(result), "Ann has resigned");
    assert_says!(alt(result), "Ratings: ");
}
