//! Learning from people, and the weights that come of it.

use bettler_core::ids::GameKind;
use bettler_core::settings::Learning;
use bettler_engine::Time;
use bettler_engine::search::Weights;

use super::{Chat, TRIO, on_both};
use crate::store::Store;

on_both!(
    peoples_games_are_studied_once_although_a_table_is_busy,
    the_window_has_only_so_much_of_one_person_and_nothing_of_one_who_is_forgotten,
    learned_weights_outlast_a_restart_unless_damaged_or_unwanted
);

impl Chat {
    fn learned(&self) -> Option<Weights> {
        self.host.state.services.computers.learned(GameKind::default()).as_deref().cloned()
    }

    async fn learns(&mut self) -> i64 {
        crate::live::learning::learn(&self.host.state.services).await.unwrap();
        self.store.unstudied_results(GameKind::default(), 100).await.unwrap()
    }

    /// Three people who always press their first button.
    async fn plays_short_match(&mut self) {
        self.begins(&TRIO, "seats=3 rounds=1").await;
        self.finishes().await;
        self.wait(60).await;
    }
}

async fn peoples_games_are_studied_once_although_a_table_is_busy(url: &str) {
    let mut chat = Chat::on_store(Store::open(url).await.unwrap()).await;
    chat.plays_short_match().await;
    assert_eq!(chat.learns().await, 3, "three results are too few");
    for _ in 1..20 {
        chat.plays_short_match().await;
    }
    chat.settings.learning = Learning::Off;
    chat.restart().await;
    assert_eq!((chat.learns().await, chat.learned()), (60, None));

    chat.settings.learning = Learning::On;
    chat.restart().await;
    chat.begins(&["Dee"], "seats=3 rounds=1 level=local").await;
    assert_eq!(chat.learns().await, 0);
    let stored = chat.store.learned_weights(GameKind::default()).await.unwrap();
    assert_eq!(Some(chat.learned().unwrap().to_bytes()), stored);
    chat.finishes().await;
}

async fn the_window_has_only_so_much_of_one_person_and_nothing_of_one_who_is_forgotten(url: &str) {
    let mut chat = Chat::on_store(Store::open(url).await.unwrap()).await;
    chat.plays_short_match().await;
    let lessons = chat.store.lessons(GameKind::default()).await.unwrap();
    assert_eq!((lessons.len(), lessons.iter().filter(|it| it.won).count()), (3, 1));
    for lesson in &lessons {
        let mut seats = lesson.moves.iter().map(|&index| lesson.record.moves[index].seat);
        let own = seats.next().unwrap();
        assert!(seats.all(|seat| seat == own));
    }
    for number in 2..=110 {
        let copy = |table: &str, rest: &str, only: &str| {
            format!(
                "INSERT INTO {table} (table_id, match_number, {rest}) SELECT table_id, {number}, {rest} FROM {table} WHERE match_number = 1{only}"
            )
        };
        chat.store.tamper(&copy("matches", "ended_at, people, ending", "")).await;
        let columns = "player_id, game, server, ended_at, counts, stayed, points, won, hands";
        chat.store.tamper(&copy("results", columns, " AND won = 1")).await;
    }
    assert_eq!(chat.store.lessons(GameKind::default()).await.unwrap().len(), 102);
    for who in TRIO {
        chat.says(who, "forget confirm").await;
    }
    assert_eq!(chat.store.lessons(GameKind::default()).await.unwrap(), []);
}

async fn learned_weights_outlast_a_restart_unless_damaged_or_unwanted(url: &str) {
    let (mut chat, game) =
        (Chat::on_store(Store::open(url).await.unwrap()).await, GameKind::default());
    let weights = Weights::shipped(game.name()).unwrap();
    chat.store.note_study(game, Time(1), Some(weights.to_bytes())).await.unwrap();
    chat.store.note_study(game, Time(2), None).await.unwrap();
    for (learning, used) in
        [(Learning::On, true), (Learning::Shipped, false), (Learning::Off, true)]
    {
        chat.settings.learning = learning;
        chat.restart().await;
        assert_eq!(chat.learned(), used.then(|| weights.clone()));
    }
    chat.store.tamper("UPDATE studies SET weights = REPLACE(weights, '3c', '3d')").await;
    chat.restart().await;
    assert_eq!(chat.learned(), None);
}
