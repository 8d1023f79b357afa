//! Sittings: newcomers between hands, and results that count hand by hand.

use bettler_core::message::Purpose;
use bettler_engine::sheepshead::Sheepshead;
use bettler_engine::{Game, Viewer};

use super::{Chat, TRIO, assert_says};

impl Chat {
    pub(super) async fn plays_to_hand(&mut self, number: usize) {
        while self.next_turn().await.is_some()
            && self.game::<Sheepshead>().await.view(Viewer::Public).number < number
        {
            self.moves_on().await;
        }
    }

    async fn record_of(&mut self, who: &str) -> String {
        let scores = self.says(who, "sheepshead highscores").await.to_string();
        scores.lines().find(|line| line.contains(who)).unwrap_or_default().to_owned()
    }
}

#[tokio::test]
async fn a_newcomer_takes_over_a_computers_seat_at_the_next_deal() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann", "Ben"], "sheepshead seats=3 hands=3").await;
    assert_says!(chat.presses("Cy", "Join").await, "You get a seat at the next deal.");
    assert!(!chat.table().to_string().contains("Cy"));
    chat.restart().await;
    chat.plays_to_hand(2).await;
    assert_says!(chat.having(Purpose::Notice).pop().unwrap(), "Cy sits down");
    assert!(!chat.table().to_string().contains('🤖'), "{}", chat.table());
    assert_says!(chat.hand("Cy"), "Hand 2 of 3");
    chat.finishes().await;
    assert_says!(chat.record_of("Ann").await, "3 hands");
    assert_says!(chat.record_of("Cy").await, "2 hands");
}

#[tokio::test]
async fn a_newcomer_to_a_table_of_people_is_given_a_seat_and_the_record_replays() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=3 hands=2").await;
    chat.presses("Dee", "Join").await;
    assert_says!(chat.says("Ann", "admit Dee").await, "7 cards each, 4 in the blind");
    chat.plays_to_hand(2).await;
    assert_eq!(chat.game::<Sheepshead>().await.seats(), 4);
    assert_says!(chat.says("Eve", "join").await, "already");
    assert_eq!(chat.finishes().await.arrivals, [1]);
}

#[tokio::test]
async fn a_leavers_seat_is_held_by_a_computer_and_only_their_own_hands_count() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=3 hands=3").await;
    chat.plays_to_hand(2).await;
    chat.says("Cy", "leave").await;
    assert_says!(chat.table(), "away, 🤖 plays");
    chat.finishes().await;
    assert_says!(chat.record_of("Ben").await, "3 hands");
    assert_says!(chat.record_of("Cy").await, "2 hands");
}

#[tokio::test]
async fn highscores_go_by_points_a_hand_and_keep_the_hands_of_a_closed_sitting() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=3 hands=9").await;
    chat.plays_to_hand(3).await;
    let scores = chat.game::<Sheepshead>().await.scores();
    chat.says("Mod", "close").await;
    for (who, score) in TRIO.into_iter().zip(&scores) {
        assert_says!(chat.record_of(who).await, format!("{:+.2} a hand", f64::from(*score) / 2.0));
    }
    let best = TRIO[scores.iter().position(|it| Some(it) == scores.iter().max()).unwrap()];
    assert_says!(chat.record_of(best).await, format!("1. {best}"));
}
