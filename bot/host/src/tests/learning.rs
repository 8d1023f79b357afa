//! Learning from people while idle, and the weights that come of it.

use bettler_core::ids::GameKind;
use bettler_core::settings::Learning;
use bettler_engine::learning::{Lesson, study};
use bettler_engine::search::Weights;
use bettler_engine::{Seat, Time};

use super::{Chat, TRIO, on_both};
use crate::store::Store;

on_both!(
    wins_are_studied_once_while_idle,
    learned_weights_outlast_a_restart_unless_damaged_or_unwanted
);

impl Chat {
    fn learned(&self) -> Option<Weights> {
        self.host.state.services.computers.learned(GameKind::default()).as_deref().cloned()
    }

    async fn learns(&mut self) -> i64 {
        crate::live::learning::learn(&self.host.state.tables).await.unwrap();
        self.store.unstudied_wins(GameKind::default(), 100).await.unwrap()
    }
}

async fn wins_are_studied_once_while_idle(url: &str) {
    let mut chat = Chat::on_store(Store::open(url).await.unwrap()).await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    chat.finishes().await;
    assert_eq!(chat.learns().await, 1, "one win is too few");
    for number in 2..=10 {
        let copy = |table: &str, rest: &str| {
            format!(
                "INSERT INTO {table} SELECT table_id, {number}, {rest} FROM {table} WHERE match_number = 1"
            )
        };
        chat.store.tamper(&copy("matches", "ended_at, people, ending")).await;
        chat.store.tamper(&copy("results", "player_id, game, server, ended_at, counts, stayed, points, won, hands, reaction_ms, rating, earned, possible")).await;
    }
    chat.says("Dee", "create").await;
    assert_eq!(chat.learns().await, 10, "a table is busy");
    chat.says("Dee", "close").await;
    chat.settings.learning = Learning::Off;
    chat.restart().await;
    assert_eq!(chat.learns().await, 10);

    chat.settings.learning = Learning::On;
    chat.restart().await;
    assert_eq!(chat.learns().await, 0);
    // These three always press their first button, which makes for worse play.
    assert_eq!(
        (chat.learned(), chat.store.learned_weights(GameKind::default()).await.unwrap()),
        (None, None)
    );
}

async fn learned_weights_outlast_a_restart_unless_damaged_or_unwanted(url: &str) {
    let (mut chat, game) =
        (Chat::on_store(Store::open(url).await.unwrap()).await, GameKind::default());
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    let lesson = Lesson { record: chat.finishes().await, seats: vec![Seat(0)] };
    let weights = study(Weights::shipped(game.name()).unwrap(), &[lesson], 1).unwrap();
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
