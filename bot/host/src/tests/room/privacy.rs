//! `privacy`, `forget`, and what expires.

use super::ZOE;
use crate::tests::chat::check_bounds;
use crate::tests::{Chat, assert_says, on_both};

on_both!(
    forget_leaves_a_tombstone_and_other_peoples_results,
    a_closed_tables_log_expires_and_its_match_stays,
    someone_who_is_forgotten_during_a_match_gets_no_score_from_it,
    no_result_keeps_the_rating_of_someone_who_is_forgotten
);

async fn forget_leaves_a_tombstone_and_other_peoples_results(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.writes_dm(ZOE, "create seats=3 name=Zoe's den").await;
    chat.writes_dm(ZOE, "start").await;
    chat.zoe_finishes().await;
    chat.links("Annika", ZOE).await;
    chat.says("Annika", "name Quux").await;
    chat.begins(&["Annika", "Ben", "Cy"], "seats=3").await;
    chat.says("Annika", "whisper Ben hello").await;
    assert_says!(chat.says("Annika", "forget confirm").await, "Leave it first");
    chat.finishes().await;
    let bens = chat.says("Ben", "stats").await.to_string();

    let question = chat.says("Annika", "forget").await;
    assert_says!(chat.dump().await, "Quux");
    assert_says!(
        chat.follows("Annika", &question, "Forget me for good").await,
        "I have forgotten you"
    );
    chat.restart().await;
    let dump = chat.dump().await.to_lowercase();
    for trace in ["annika", "zoe", "quux"] {
        assert_eq!(dump.lines().find(|line| line.contains(trace)), None);
    }
    assert_eq!(chat.says("Ben", "stats").await.to_string(), bens);
    assert_says!(chat.says("Ben", "history").await, "Former player, Ben, Cy");
    assert_says!(chat.says("Ben", "verify").await, "dealt fairly");
    assert_eq!(chat.says("Ben", "highscores").await.to_string().matches("best").count(), 2);
    chat.presses("Ben", "Rematch").await;
    assert_says!(chat.table(), "3. free seat");
    assert_says!(chat.says("Annika", "history").await, "no matches");
}

async fn a_closed_tables_log_expires_and_its_match_stays(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.settings.log_retention = std::time::Duration::from_secs(2 * 24 * 3600);
    chat.plays(&["Ann"]).await;
    for (days, kept) in [(2, true), (1, false)] {
        chat.wait(days * 24 * 3600).await;
        chat.restart().await;
        assert_eq!(chat.moves_made().await > 0, kept);
    }
    assert_eq!(chat.store.peek("SELECT snapshot FROM tables").await, [""]);
    assert_says!(chat.says("Ann", "verify").await, "dealt fairly");
    let privacy = chat.says("Ann", "privacy").await;
    check_bounds(&privacy.content);
    assert_says!(privacy, "erased after 2 days");
}

async fn someone_who_is_forgotten_during_a_match_gets_no_score_from_it(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.begins(&["Ann", "Ben", "Quux"], "seats=3").await;
    chat.says("Mod", "kick Quux").await;
    assert_says!(chat.says("Quux", "forget confirm").await, "I have forgotten you");
    chat.finishes().await;
    let board = chat.says("Ann", "highscores").await.to_string();
    assert_eq!(board.matches("best").count(), 2, "{board}");
    assert_eq!(chat.dump().await.lines().find(|line| line.contains("\"Quux")), None);
    assert_says!(chat.says("Ann", "history 9").await, "Ann, Ben, Former player");
}

async fn no_result_keeps_the_rating_of_someone_who_is_forgotten(url: &str) {
    const RATED: &str = "SELECT name FROM results JOIN players ON id = player_id
        WHERE rating IS NOT NULL ORDER BY name";
    let mut chat = Chat::open(url).await;
    chat.begins(&["Ann", "Ben", "Quux"], "seats=3").await;
    chat.finishes().await;
    assert_eq!(chat.store.peek(RATED).await, ["Ann", "Ben", "Quux"]);
    for who in ["Ann", "Ben", "Quux"] {
        chat.says(who, "rematch").await;
    }
    chat.says("Quux", "leave").await;
    assert_says!(chat.says("Quux", "forget confirm").await, "I have forgotten you");
    assert_eq!(chat.store.peek(RATED).await, ["Ann", "Ben"]);
    chat.finishes().await;
    assert_eq!(chat.store.peek(RATED).await, ["Ann", "Ann", "Ben", "Ben"]);

    // The first release left them there.
    chat.store.tamper("UPDATE results SET rating = 990").await;
    chat.store.tamper(bettler_migrations::MIGRATIONS[12].sql).await;
    assert_eq!(chat.store.peek(RATED).await, ["Ann", "Ann", "Ben", "Ben"]);
}
