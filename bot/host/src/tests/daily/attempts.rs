//! Playing, going on, giving up, and running out of time.

use bettler_core::daily::Trial;
use bettler_core::ids::GameKind;
use bettler_core::table::Ending;

use super::*;
use crate::tests::{assert_says, on_both};

on_both!(
    the_same_moves_get_the_same_replies_and_rank_on_any_platform_and_after_a_restart,
    an_attempt_can_be_finished_just_after_midnight_and_is_then_closed,
);

async fn endings(chat: &Chat) -> Vec<Ending> {
    let stored = chat.store.peek("SELECT ending FROM matches ORDER BY ended_at").await;
    stored.iter().map(|it| serde_json::from_str(it).unwrap()).collect()
}

async fn the_same_moves_get_the_same_replies_and_rank_on_any_platform_and_after_a_restart(
    url: &str,
) {
    let mut chat = Chat::open(url).await;
    chat.plays_daily("Ann", "president", Level::Hard).await;
    chat.settings.effort = 100;
    chat.restart().await;
    chat.plays_daily(ZOE, "president", Level::Hard).await;
    chat.gives_up_daily("Ben", "president").await;

    let [ann, zoe, _] = &endings(&chat).await[..] else { panic!("not three matches") };
    assert_eq!(ann.record, zoe.record);
    assert_says!(chat.talk_to(ZOE)[0], "Rank 1 of 2 so far, with a score of 50%.");
    let result = chat.asks("Ann", "daily results").await;
    assert_says!(result, "The expert in your seat: ");
    assert_says!(result, "Rank 1 of 3 so far, with a score of 75%.");
    assert_says!(result, "2. Ben: 0% · unfinished · ×");
    assert!(!result.to_string().contains("Zoe"), "{result}");
    assert_says!(chat.writes_dm("Ann", "daily results").await, "1. Nameless: 75%");
    assert_says!(chat.asks("Ann", "daily").await, "Rank 1 of 3");
    assert!(chat.attempt_of("Ann").is_none());
    assert_says!(chat.asks("Ann", "president highscores").await, "No match has counted");
}

#[tokio::test]
async fn the_expert_meets_the_same_computers_as_a_person_at_the_table() {
    let mut chat = Chat::for_dailies().await;
    for game in bettler_core::daily::games() {
        chat.plays_daily("Ann", game.name(), Level::Normal).await;
        let (deal, expert) = chat.store.daily_deal(chat.today(), game).await.unwrap().unwrap();
        let (mut trial, effort) = (Trial::begin(&deal).unwrap(), Effort::of(Level::Normal));
        while let Some(notation) = trial.advice(Level::Normal, &effort) {
            trial.decide(&notation).unwrap();
        }
        let field = chat.store.daily_field(chat.today(), game).await.unwrap();
        assert_eq!(Some(&field[0].1), trial.score().as_ref(), "{}", game.name());
        assert!(expert.unwrap().total().is_some());
    }
}

#[tokio::test]
async fn with_buttons_all_of_it_is_played_in_the_private_answer() {
    let mut chat = Chat::for_dailies().await;
    let answer = chat.asks("Ann", "daily sheepshead").await;
    assert_says!(answer, "one attempt");
    assert_says!(answer, "Sheepshead · Daily 2027-01-15");
    assert!(chat.hand("Ann").button("Hint").is_none());
    assert_says!(chat.asks("Ann", "hint").await, "cannot be done");
    chat.plays_on_as("Ann", Level::Normal).await;
    assert!(chat.sent.iter().all(|it| matches!(it.address, Address::Panel(_))));
    assert_says!(chat.hand("Ann"), "Hand 3 of 3");

    let result = chat.presses("Ann", "See your result").await;
    assert_says!(result, "You are the first to play these cards.");
    assert_says!(chat.follows("Ann", &result, "Review my play").await, "Sheepshead");
    chat.follows("Ann", &result, "Share here").await;
    assert_says!(chat.texts_in(CHANNEL)[0], "Daily Sheepshead 2027-01-15 · ");
    chat.presses("Ben", "Play Sheepshead").await;
    assert_eq!(chat.attempt_of("Ben").unwrap().table.game.name(), "sheepshead");
}

#[tokio::test]
async fn an_attempt_keeps_for_someone_who_leaves_and_blocks_no_other_table() {
    let mut chat = Chat::for_dailies().await;
    chat.asks("Ann", "daily").await;
    let table = chat.attempt_of("Ann").unwrap().table.id;
    assert_says!(chat.asks("Ann", "stop").await, "cannot be done");
    assert_says!(chat.asks("Ann", "leave").await, "waits for you until its day is over");
    chat.wait(5 * HOUR).await;
    chat.restart().await;
    assert_says!(chat.asks("Ann", "daily results").await, "still open");
    assert_says!(chat.asks("Ann", "daily").await, "goes on where you left it");
    assert_eq!(chat.attempt_of("Ann").unwrap().table.id, table);

    chat.begins(&["Ann", "Ben", "Cy"], "seats=3").await;
    assert_says!(chat.table(), "Round 1");
    chat.plays_on_as("Ann", Level::Normal).await;
    assert_says!(chat.asks("Ann", "stats").await, "1 day played · streak 1");
}

async fn an_attempt_can_be_finished_just_after_midnight_and_is_then_closed(url: &str) {
    let mut chat = Chat::open(url).await;
    let day = chat.today();
    chat.waits_until(Time(day.next().begins().0 - 10_000)).await;
    chat.asks("Ann", "daily president").await;
    chat.asks(ZOE, "daily president").await;
    chat.wait(60).await;
    assert_says!(chat.asks("Ann", "daily president").await, "Daily 2027-01-15");
    chat.plays_on_as("Ann", Level::Easy).await;
    assert_says!(chat.asks("Ann", "replay export").await, "still to play these cards");

    chat.waits_until(day.closes()).await;
    assert!(chat.attempt_of(ZOE).is_none() && chat.talk_to(ZOE).is_empty());
    assert_says!(chat.writes_dm(ZOE, "daily results yesterday").await, "You: unfinished");
    assert_says!(
        chat.asks("Ann", "daily results yesterday").await,
        "Rank 1 of 2, with a score of 100%"
    );
    assert_says!(chat.asks("Ann", "verify").await, "dealt fairly");
    assert_says!(chat.asks("Ann", "daily").await, "President · Daily 2027-01-16");
    let (seed, before) = (chat.attempt_of("Ann").unwrap().table.seed, endings(&chat).await);
    assert_ne!(Some(seed), before[0].record.fairness.as_ref().map(|it| it.seed));
}

#[tokio::test]
async fn resigning_keeps_the_hands_that_were_played_and_gains_nothing_from_the_others() {
    let mut chat = Chat::for_dailies().await;
    chat.asks("Ann", "daily sheepshead").await;
    while chat.attempt_of("Ann").unwrap().table.ongoing().unwrap().deals < 2 {
        chat.steps_as("Ann", Level::Normal).await;
    }
    chat.asks("Ann", "close confirm").await;
    assert_says!(chat.presses("Ann", "See your result").await, ", –, –)");
    let game = GameKind::named("sheepshead").unwrap();
    let field = chat.store.daily_field(chat.today(), game).await.unwrap();
    assert!(matches!(field[0].1.0[..], [Some(_), None, None]));
    assert_says!(chat.asks("Ann", "daily sheepshead").await, "You: unfinished");
    assert!(!chat.asks("Ann", "stats").await.to_string().contains("streak"));
}

#[tokio::test]
async fn an_outage_at_the_end_of_the_day_costs_no_rank_and_no_streak() {
    let mut chat = Chat::for_dailies().await;
    chat.asks("Ann", "daily").await;
    chat.asks(ZOE, "daily").await;
    chat.waits_until(chat.today().next().begins()).await;
    chat.outage("chat", HOUR).await;
    assert_says!(chat.asks("Ann", "daily results yesterday").await, "has no rank");
    assert_says!(chat.asks("Ann", "stats").await, "streak 1");
    assert_says!(chat.writes_dm(ZOE, "daily results yesterday").await, "Nobody else played");
}

#[tokio::test]
async fn what_cannot_be_played_is_refused_and_uses_up_nothing() {
    let keyboard = Abilities { other_places: false, ..platform("keys") };
    let mut chat = Chat::with(settings(1), vec![platform("chat"), keyboard]).await;
    assert_says!(chat.writes_dm("keys/Ann", "daily").await, "played on Discord or Matrix");
    for line in ["daily karuta", "daily play sheepshed"] {
        assert_says!(chat.asks("Ann", line).await, "of bettler, president, sheepshead.");
    }
    assert_says!(chat.asks("Ann", "daily results 2027-01-16").await, "a date that has come");
    assert_says!(chat.asks("Ann", "daily results share").await, "no result to share");
    chat.asks("Mod", "ban Ann").await;
    assert_says!(chat.asks("Ann", "daily").await, "banned");
    assert!(chat.store.peek("SELECT game FROM daily_deals").await.is_empty());
}

#[tokio::test]
async fn an_attempt_waits_for_a_dm_that_is_closed() {
    let mut chat = Chat::for_dailies().await;
    let is_hers = |to: &Address| *to == Address::Direct(account(ZOE));
    chat.fault = Some(Box::new(move |it, _| is_hers(&it.address).then_some(Failure::DirectClosed)));
    chat.asks(ZOE, "daily president").await;
    chat.wait(HOUR).await;
    assert_eq!(chat.texts_in(ROOM).len(), 1);
    assert!(chat.attempt_of(ZOE).unwrap().table.people().all(|it| it.panel.is_none()));

    chat.fault = None;
    chat.asks(ZOE, "daily").await;
    assert_says!(chat.hand(ZOE), "Your cards: ");
}

#[tokio::test]
async fn computers_do_not_learn_from_dailies() {
    let (mut chat, game) = (Chat::for_dailies().await, GameKind::named("president").unwrap());
    chat.plays_daily("Ann", "president", Level::Hard).await;
    assert_eq!(chat.store.unstudied_results(game, 10).await.unwrap(), 0);
    assert!(chat.store.lessons(game).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_german_reader_gets_all_of_it_in_german() {
    let mut chat = Chat::for_dailies().await;
    chat.gives_up_daily("Ann", "president").await;
    chat.writes_dm(ZOE, "settings language=de").await;
    chat.plays_daily(ZOE, "president", Level::Hard).await;
    let result = &chat.talk_to(ZOE)[0];
    assert_says!(result, "Bisher Rang 1 von 2, mit einer Quote von 100");
    assert_says!(result, "Heute noch offen: !daily bettler, !daily sheepshead");
    assert_says!(chat.writes_dm(ZOE, "daily results heute").await, "Namenlos: 0");
    assert_says!(chat.writes_dm(ZOE, "stats").await, "an 1 Tag gespielt");
}

#[tokio::test]
async fn two_who_ask_at_once_get_one_deal() {
    let mut chat = Chat::for_dailies().await;
    let [ann, ben] =
        ["Ann", "Ben"].map(|who| chat.incoming(who, place(CHANNEL), Request::Text("daily".into())));
    tokio::join!(chat.host.handle(ann), chat.host.handle(ben));
    let [ann, ben] = ["Ann", "Ben"].map(|who| chat.attempt_of(who).unwrap().table.seed);
    assert_eq!(ann, ben);
}
