//! No command gains its giver anything or costs anyone else: the cases that people meet.

use bettler_core::message::Purpose;
use bettler_engine::sheepshead::Sheepshead;
use bettler_engine::{Game, record};

use super::{Chat, TRIO, assert_says};

const PAIR: [&str; 2] = ["Ann", "Ben"];

impl Chat {
    /// How the latest match was announced.
    pub(super) fn announcement(&self) -> String {
        let is_result = |it: &super::Message| {
            it.button("Record").is_some() || it.to_string().contains("replay animate")
        };
        self.announced().into_iter().rfind(is_result).expect("a match ended").to_string()
    }

    /// No name in the standings has a note in brackets.
    pub(super) fn assert_nobody_gave_up(&self) {
        let announced = self.announcement();
        assert!(!announced.split("Ratings:").next().unwrap().contains('('), "{announced}");
    }

    /// The points of `who` in their latest match, which the announcement, their history and their
    /// totals must agree on.
    async fn agreed_points(&mut self, who: &str) -> i32 {
        let number =
            |text: &str| -> i32 { text.trim().parse().unwrap_or_else(|_| panic!("{text}")) };
        let announced = self.announcement();
        let line = announced.lines().find(|it| it.contains(who) && it.contains(" point")).unwrap();
        let points = number(line.split(" point").next().unwrap().rsplit(' ').next().unwrap());
        let history = self.says(who, "history").await.to_string();
        let entry = history.lines().nth(1).unwrap().split(" · ").nth(1).unwrap();
        assert_eq!(number(entry.rsplit(' ').next().unwrap()), points, "{history}");
        assert_says!(self.says(who, "stats").await, format!("· {points} point"));
        points
    }

    async fn plays_to_round(&mut self, number: usize) {
        let heading = format!("Round {number} of");
        self.plays_until(|chat| chat.table().to_string().contains(&heading)).await;
    }
}

#[tokio::test]
async fn a_host_cannot_remove_their_only_opponent_even_as_a_moderator() {
    let mut chat = Chat::new().await;
    chat.begins(&["Mod", "Ben"], "seats=3").await;
    chat.plays_to_round(2).await;
    assert_says!(chat.says("Mod", "kick Ben").await, "only by a moderator who is not playing");
    chat.says("Mod", "ban Ben").await;
    assert_says!(chat.hand("Ben"), "Your cards");
    chat.says("Mod", "leave").await;
    chat.finishes().await;
    assert!(chat.rating("Mod").await < Some(1000) && chat.rating("Ben").await > Some(1000));
    chat.says("Mod", "rematch").await;
    assert!(!chat.table().to_string().contains("2. Ben"), "the ban holds from the next match");
}

#[tokio::test]
async fn all_the_others_can_remove_a_player_who_keeps_the_points_of_the_seat() {
    let mut chat = Chat::trio().await;
    chat.plays_to_round(2).await;
    assert_says!(chat.says("Ann", "kick Cy").await, "the others are asked");
    assert_says!(chat.table(), "Ann wants to remove Cy.");
    assert_says!(chat.hand("Cy"), "Your cards");
    chat.restart().await;
    chat.presses("Ben", "Agree").await;
    assert_says!(chat.hand("Cy"), "You were removed");

    let scores = record::replay(&chat.finishes().await).unwrap().scores;
    assert_says!(chat.announcement(), "Cy (removed)");
    assert_eq!(chat.agreed_points("Cy").await, scores[2]);
    assert!(chat.rating("Cy").await.is_none_or(|rating| rating > 1000));
}

#[tokio::test]
async fn each_player_has_two_pauses_and_any_more_take_everyones_agreement() {
    let mut chat = Chat::new().await;
    chat.begins(&PAIR, "seats=3").await;
    for _ in 0..2 {
        chat.says("Ann", "pause").await;
        assert_says!(chat.table(), "Paused by Ann");
        assert_says!(chat.says("Ben", "resume").await, "after five minutes");
        chat.wait(300).await;
        chat.says("Ben", "resume").await;
    }
    assert_says!(chat.says("Ann", "pause").await, "the others are asked");
    assert!(!chat.table().to_string().contains("Paused"));
    chat.presses("Ben", "Agree").await;
    assert_says!(chat.table(), "Paused. Any player can resume.");
    chat.says("Ben", "resume").await;
    chat.finishes().await;
}

#[tokio::test]
async fn whoever_ends_a_long_pause_at_night_does_not_win_on_time() {
    let mut chat = Chat::trio().await;
    let sleeper = chat.next_turn().await.unwrap();
    let owl = TRIO.into_iter().find(|who| *who != sleeper).unwrap();
    chat.says(owl, "pause").await;
    chat.wait(6 * 3600).await;
    chat.says(owl, "resume").await;
    chat.wait(5 * 3600).await;
    assert_eq!(chat.moves_made().await, 0);
    chat.wait(3600).await;
    assert!(chat.moves_made().await > 0, "but nobody holds the table for ever");
}

#[tokio::test]
async fn players_can_agree_to_stop_after_this_hand_and_the_standings_count() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=3 hands=9").await;
    chat.plays_to_hand(2).await;
    chat.says("Ann", "stop").await;
    chat.presses("Ben", "Agree").await;
    chat.plays_to_hand(3).await;
    assert!(!chat.table().to_string().contains("to stop"), "Cy never agreed, so the votes lapse");
    for who in TRIO {
        chat.says(who, "stop").await;
    }
    assert_says!(chat.table(), "The match ends after this hand");
    while chat.moves_on().await {}

    let scores = chat.game::<Sheepshead>().await.scores();
    let best = scores.iter().max().unwrap();
    assert_says!(chat.announcement(), "agreed to stop");
    for (who, score) in TRIO.into_iter().zip(&scores) {
        assert_eq!(chat.agreed_points(who).await, *score);
        assert_says!(chat.says(who, "stats").await, "3 hands");
        let won = chat.says(who, "history").await.to_string().contains("won with");
        assert_eq!(won, score == best);
        assert!(!won || chat.rating(who).await > Some(1000));
    }
    chat.presses("Ben", "Rematch").await;
    assert_says!(chat.table(), "1 of 3 ready");
}

#[tokio::test]
async fn a_stop_that_is_agreed_is_not_shown_as_open_again_when_its_voters_leave() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "sheepshead").await;
    chat.says("Ann", "stop").await;
    chat.says("Ann", "leave").await;
    assert_says!(chat.table(), "The match ends after this hand");
    assert!(!chat.table().to_string().contains("wants to stop"));
}

#[tokio::test]
async fn closing_alone_says_that_it_is_resigning_and_the_others_play_on() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=3 hands=2").await;
    chat.plays_to_hand(2).await;
    let first = chat.game::<Sheepshead>().await.scores()[0];
    let question = chat.says("Ann", "close").await;
    assert_says!(question, "is resigning: you are placed last, and the others play on");
    assert_says!(question, "you bear its loss and take no gain");
    assert_says!(chat.hand("Ann"), "Trump: ");
    chat.follows("Ann", &question, "Resign").await;
    assert_says!(chat.says("Ann", "back").await, "You have resigned");

    let second = record::replay(&chat.finishes().await).unwrap().scores[0] - first;
    assert_says!(chat.announcement(), "Place 3: Ann (resigned)");
    assert_eq!(chat.agreed_points("Ann").await, first + second.min(0));
    assert!(chat.rating("Ann").await < Some(1000));

    chat.says("Ben", "rematch").await;
    chat.says("Ann", "ready").await;
    chat.says("Cy", "ready").await;
    chat.says("Ben", "ready").await;
    let host = chat
        .table()
        .to_string()
        .split("'s table")
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .to_owned();
    assert_says!(chat.follows(&host, &question, "Resign").await, "is resigning");
}

#[tokio::test]
async fn no_way_of_walking_away_drops_a_hand_against_computers() {
    let mut losses = 0;
    for (seed, way) in (0..9).zip(["close confirm", "leave", "help"].into_iter().cycle()) {
        let mut chat =
            Chat::with(super::chat::settings(seed), vec![super::chat::platform("chat")]).await;
        chat.begins(&["Ann"], "sheepshead seats=3 hands=5").await;
        chat.moves_on().await;
        chat.says("Ann", way).await;
        chat.wait(8 * 24 * 3600).await;
        let hand = record::replay(&chat.record().await).unwrap().scores[0];
        assert_ne!(hand, 0, "the hand is played out");
        assert_eq!(chat.agreed_points("Ann").await, hand.min(0));
        losses += usize::from(hand < 0);
    }
    assert!((1..9).contains(&losses), "{losses} losses");
}

#[tokio::test]
async fn what_a_stand_in_wins_is_no_rating_no_win_and_no_highscore() {
    let mut chat = Chat::new().await;
    chat.begins(&PAIR, "seats=3 level=expert").await;
    chat.says("Ann", "leave").await;
    chat.plays_to_round(3).await;
    let round = chat.having(Purpose::Notice).pop().unwrap();
    assert_says!(round, "🤖 for Ann +0, now 0");
    chat.says("Ann", "back").await;
    chat.finishes().await;
    assert_says!(chat.announcement(), "Place 3: Ann (a computer stood in)");
    assert!(chat.agreed_points("Ann").await <= 2);
    assert_says!(chat.says("Ann", "stats").await, "0 wins");
    assert!(chat.rating("Ann").await < Some(1000) && chat.rating("Ben").await > Some(1000));
}

#[tokio::test]
async fn one_stray_timeout_or_an_absence_without_a_move_costs_nothing() {
    let mut chat = Chat::trio().await;
    let late = chat.next_turn().await.unwrap();
    chat.wait(90).await;
    assert_says!(chat.hand(&late), "If that happens again soon, you are placed last");
    let waiting = chat.next_turn().await.unwrap();
    let absent = TRIO.into_iter().find(|who| *who != waiting).unwrap();
    chat.says(absent, "leave").await;
    chat.says(absent, "back").await;
    let scores = record::replay(&chat.finishes().await).unwrap().scores;
    chat.assert_nobody_gave_up();
    for (who, score) in TRIO.into_iter().zip(scores) {
        assert_eq!(chat.agreed_points(who).await, score);
    }
}

#[tokio::test]
async fn nobody_is_rated_when_everyones_time_runs_out_unseen() {
    let mut chat = Chat::trio().await;
    chat.plays_to_round(2).await;
    chat.wait(2 * 3600).await;
    assert_says!(chat.announcement(), "nobody plays on");
    for who in TRIO {
        assert_eq!(chat.rating(who).await, None);
    }
}

#[tokio::test]
async fn a_loser_who_walks_away_loses_even_if_the_winner_then_goes_too() {
    let mut chat = Chat::new().await;
    chat.begins(&PAIR, "seats=3").await;
    chat.plays_to_round(2).await;
    chat.says("Ann", "leave").await;
    chat.wait(2 * 3600).await;
    assert_says!(chat.announcement(), "🏆 Ben wins");
    assert!(chat.rating("Ann").await < Some(1000) && chat.rating("Ben").await > Some(1000));
}

#[tokio::test]
async fn giving_up_before_real_play_is_a_loss_that_is_nobodys_gain() {
    for (options, way) in [("seats=3", "close confirm"), ("seats=3", "leave"), ("karuta", "resign")]
    {
        let mut chat = Chat::new().await;
        for _ in 0..5 {
            chat.begins(&["Twin", "Ann"], options).await;
            chat.says("Twin", way).await;
            chat.says("Ann", "close confirm").await;
            assert_says!(chat.announcement(), "nobody gains by it");
            assert!(!chat.announcement().contains('🏆'));
        }
        assert_says!(chat.says("Ann", "stats").await, "No match has counted yet");
        assert_eq!(chat.rating("Ann").await, None);
        assert_says!(chat.says("Twin", "stats").await, "0 wins · 5 matches");
        assert!(chat.rating("Twin").await < Some(850));
    }
}

#[tokio::test]
async fn repeats_among_the_same_people_count_for_less_until_the_next_day() {
    let (mut chat, mut ratings) = (Chat::new().await, vec![1000]);
    for number in 0..6 {
        chat.wait(if number == 5 { 25 * 3600 } else { 0 }).await;
        chat.begins(&["Twin", "Ann"], "seats=3 rounds=1").await;
        chat.moves_ten_times().await;
        chat.says("Twin", "close confirm").await;
        chat.says("Ann", "close confirm").await;
        ratings.push(chat.rating("Ann").await.unwrap());
    }
    let gains: Vec<_> = ratings.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gains[..5].is_sorted_by(|one, next| one > next), "{gains:?}");
    assert!(gains[..5].iter().sum::<i32>() < 3 * gains[0] && gains[5] > 3 * gains[4], "{gains:?}");
}

#[tokio::test]
async fn a_rating_moves_with_the_amount_played_and_is_provisional_at_first() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=4 hands=10").await;
    chat.plays_to_hand(9).await;
    chat.says("Dee", "join").await;
    chat.finishes().await;
    let mut moved = Vec::new();
    for who in ["Dee", "Ann", "Ben", "Cy"] {
        moved.push((chat.rating(who).await.unwrap() - 1000).abs());
    }
    assert!(moved[0] <= 16 && moved[1..].iter().any(|it| *it > 90), "{moved:?}");
    assert_says!(chat.says("Dee", "stats").await, "(provisional)");
    assert_says!(chat.says("Dee", "sheepshead highscores").await, "A rating with ? is provisional");

    chat.store.tamper("UPDATE ratings SET uncertainty = 6").await;
    let stats = chat.says("Dee", "stats").await.to_string();
    assert!(!stats.contains('?') && !stats.contains("provisional"), "{stats}");
}

#[tokio::test]
async fn scorecards_and_results_go_by_person_and_say_who_left_or_came() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=3 hands=3").await;
    chat.plays_to_hand(2).await;
    let first = chat.game::<Sheepshead>().await.scores()[2];
    chat.says("Cy", "leave").await;
    chat.says("Dee", "join").await;
    chat.plays_to_hand(3).await;
    let before = chat.game::<Sheepshead>().await.scores()[2];
    assert_says!(chat.table(), "Dee: 0 tricks · score 0");
    let last = record::replay(&chat.finishes().await).unwrap().scores[2] - before;

    let notices = chat.having(Purpose::Notice);
    let card = notices.iter().rfind(|it| it.to_string().contains("Scorecard")).unwrap().to_string();
    assert_says!(card, "Dee (from hand 3): · · ");
    assert!(card.lines().any(|it| it.starts_with("Cy (left): ") && it.contains(" · = ")), "{card}");
    assert_says!(chat.announcement(), "Place 4: Cy (left)");
    assert_eq!(chat.record().await.names.unwrap(), ["Ann", "Ben", "Cy / Dee"]);
    assert_eq!(chat.agreed_points("Dee").await, last);
    assert_eq!(chat.agreed_points("Cy").await, first + (before - first).min(0));
    assert_says!(chat.says("Dee", "history").await, "Ann, Ben, Cy, Dee");
    let opening = chat.says("Dee", "replay 1 0").await.to_string();
    assert!(opening.contains("Cy") && !opening.contains("Dee"), "{opening}");
}

#[tokio::test]
async fn a_seat_is_added_only_if_the_host_agrees_and_only_for_that_match() {
    let mut chat = Chat::new().await;
    chat.begins(&super::EIGHT[..5], "sheepshead hands=3").await;
    for who in ["Fay", "Gus"] {
        assert_says!(chat.presses(who, "Join").await, "asked the host to add one");
    }
    let request =
        chat.seen_by("Ann").rfind(|it| it.button("Add a seat for Fay").is_some()).unwrap();
    assert_says!(request, "Seats: 6 · Partner: jack of diamonds · 5 cards each, 2 in the blind");
    chat.plays_to_hand(2).await;
    assert_eq!(chat.game::<Sheepshead>().await.seats(), 5);
    assert_says!(chat.says("Ben", "admit Fay").await, "Only the table's host");
    chat.presses("Ann", "Turn Gus away").await;
    chat.presses("Ann", "Add a seat for Fay").await;
    assert_says!(chat.says("Gus", "join").await, "You were removed");
    assert_eq!(chat.finishes().await.arrivals, [2]);
    assert_says!(chat.says("Fay", "rematch").await, "as many seats as it began with");
    assert_says!(chat.table(), "0 of 5 ready");
}

#[tokio::test]
async fn a_dealer_who_sits_out_has_not_played_the_hand() {
    let mut chat = Chat::new().await;
    chat.begins(&super::EIGHT[..6], "sheepshead seats=6 hands=2 dealer-sits-out").await;
    chat.finishes().await;
    let board = chat.says("Ann", "sheepshead highscores").await.to_string();
    assert_eq!((board.matches("1 hand").count(), board.matches("2 hands").count()), (2, 4));
}

#[tokio::test]
async fn leaving_and_coming_back_buys_no_time() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3").await;
    let staller = chat.next_turn().await.unwrap();
    // The computer that takes over waits as long as after any move, so there is a second to spare.
    chat.says(&staller, "leave").await;
    chat.wait(1).await;
    chat.says(&staller, "back").await;
    chat.wait(89).await;
    assert_eq!(chat.moves_made().await, 1);
}
