//! A night from its sign-up to its final post.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;

use super::*;
use crate::tests::on_both;
use crate::threads::lock;
use crate::{
    Abilities, Backup, BackupFiles, Database, DatabaseLock, PendingSend, Platform, Purpose, Store,
};

on_both!(
    a_night_runs_by_itself_across_restarts_and_its_standings_are_the_sums_of_its_records,
    a_server_that_is_erased_keeps_nothing_of_its_club
);

async fn a_night_runs_by_itself_across_restarts_and_its_standings_are_the_sums_of_its_records(
    url: &str,
) {
    let mut chat = Chat::open(url).await;
    chat.signs_up("night sheepshead rounds=2 hands=1", 10).await;
    chat.presses("Kim", "Join").await;
    chat.restart().await;
    let sign_up = chat.status().to_string();
    assert_says!(sign_up, "Sheepshead: 2 rounds of 1 hand, with no new hand after 6 min.");
    assert_says!(sign_up, "Signed up (11): Ann, Ben");
    assert_says!(chat.presses("Ann", "Start").await, "Only an organiser");
    chat.presses(MOD, "Start").await;
    assert_eq!(chat.seating().iter().map(Vec::len).collect::<Vec<_>>(), [6, 5]);
    assert_says!(chat.last_post("hall-thread-2", "Round 1, table 2."), chat.seating()[1][0]);
    chat.club_moves(|_| true).await;
    chat.restart().await;
    chat.plays_round().await;
    assert_says!(chat.last_post(HALL, "after round 1 of 2"), "By points a hand. Ties go to");
    chat.restart().await;
    chat.plays_night().await;
    chat.restart().await;

    assert_eq!(
        *lock(&chat.answers.threads),
        ["Table 1 · Sheepshead night", "Table 2 · Sheepshead night"]
    );
    assert_eq!(chat.standing_in(HALL).len(), 2);
    assert_says!(chat.last_post(HALL, "final standings"), "🏆");
    assert_eq!(chat.endings().await.len(), 4);
    chat.assert_standings_add_up().await;
    assert_eq!(
        chat.store.peek("SELECT name FROM jobs UNION SELECT part FROM board_messages").await,
        [""; 0]
    );
    assert_says!(chat.in_hall("Ann", "club standings page 2").await, "Page 2, the last.");
    assert_says!(chat.writes_dm("Ann", "club standings").await, "final standings");
    assert_says!(chat.says_in("Zed", "other", "club standings").await, "I find no such club night");
}

async fn a_server_that_is_erased_keeps_nothing_of_its_club(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.signs_up("night bettler", 3).await;
    chat.in_hall(MOD, "club organiser Ann").await;
    chat.in_hall(MOD, "club season Year from 2027-01-01 to 2027-12-31").await;
    chat.host.outbox().save().await.unwrap();
    let tables =
        ["nights", "night_players", "night_places", "board_messages", "seasons", "organisers"];
    let rows: &str =
        tables.map(|table| format!("SELECT '{table}' FROM {table}")).join(" UNION ").leak();
    assert_eq!(chat.store.peek(rows).await.len(), tables.len());
    chat.store.erase_server("chat:server").await.unwrap();
    assert_eq!(chat.store.peek(rows).await, [""; 0]);
    chat.wait(7 * 3600).await;
    assert_eq!(chat.store.peek("SELECT name FROM jobs").await, [""; 0]);
}

#[tokio::test]
async fn sixteen_in_fours_never_meet_twice_in_five_rounds() {
    let mut chat = Chat::club().await;
    chat.starts_night("night bettler 5 rounds hands=1", 16).await;
    let mut pairs = BTreeSet::new();
    for _ in 0..5 {
        chat.club_plays(|_| true, |chat, _| chat.seating().len() == 4).await;
        for table in chat.seating() {
            pairs.extend(
                table.iter().flat_map(|one| table.iter().map(|other| (one.clone(), other.clone()))),
            );
        }
        chat.plays_round().await;
    }
    assert_eq!(pairs.len(), 16 * 16);
    chat.assert_standings_add_up().await;
}

#[tokio::test]
async fn by_standing_the_leaders_share_the_first_table() {
    let mut chat = Chat::club().await;
    chat.starts_night("night president rounds=2 hands=1 seating=standing", 8).await;
    chat.plays_round().await;
    let rows = chat.exported("club standings export").await;
    chat.in_hall(MOD, "club start").await;
    let leaders = BTreeSet::from_iter(rows[..4].iter().map(|row| row[1].clone()));
    assert_eq!(BTreeSet::from_iter(chat.seating().remove(0)), leaders);
}

#[tokio::test]
async fn at_the_time_limit_a_table_finishes_its_hand_and_pauses_and_outages_do_not_count() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=1 hands=20 length=2 min clock=30m", 5).await;
    chat.in_hall(MOD, "club pause").await;
    chat.wait(600).await;
    chat.in_hall(MOD, "club resume").await;
    chat.outage("chat", 600).await;
    chat.host.stop().await;
    chat.clock.advance_to(chat.clock.now() + Duration::from_secs(600));
    chat.boot().await;
    chat.restart().await;
    chat.wait(110).await;
    assert!(!chat.night_tables()[0].table.ongoing().unwrap().stopping);
    chat.wait(20).await;
    assert_says!(chat.last_post("hall-thread-1", "Hand 1"), "The match ends after this hand");
    chat.plays_night().await;
    assert_eq!(chat.hands_of("Ann").await, 1);
}

#[tokio::test]
async fn the_last_hand_is_announced_though_a_turn_arrives_just_at_the_time_limit() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=1 hands=20 length=2 min clock=30m", 5).await;
    chat.stalled = true;
    chat.club_moves(|_| true).await;
    let is_turn = |it: &PendingSend| it.purpose == Purpose::Prompt;
    let turn = chat.host.outbox().next(&Platform("chat".into()), is_turn).unwrap();
    let hand = turn.pending().may_edit.clone().unwrap();
    chat.clock.advance_to(chat.night_tables()[0].table.time_limit().unwrap());
    turn.delivered(hand, chat.clock.now());
    chat.stalled = false;
    chat.settle().await;
    assert_says!(chat.last_post("hall-thread-1", "Hand 1"), "The match ends after this hand");
}

#[tokio::test]
async fn computers_fill_up_and_are_not_ranked_and_one_person_among_them_has_a_clock() {
    let mut chat = Chat::club().await;
    chat.answers.refuses_threads.store(true, Ordering::Relaxed);
    chat.starts_night("night sheepshead rounds=1 hands=2 duplicate", 3).await;
    assert_eq!(chat.seating().iter().map(Vec::len).collect::<Vec<_>>(), [2, 1]);
    let alone = chat.seating()[1][0].clone();
    chat.club_plays(|who| who != alone, |_, night| !night.is_open()).await;
    assert_eq!(chat.night().await.standings().len(), 3);
}

#[tokio::test]
async fn a_night_spans_platforms_by_its_code_as_far_as_their_limits_carry() {
    let pictured =
        [platform("chat"), plain_platform("plain")].map(|it| Abilities { pictures: true, ..it });
    let mut chat = Chat::with(settings(1), pictured.into()).await;
    chat.host.outbox().set_likely_pace(&Platform("plain".into()), Some(Duration::from_secs(20)));
    chat.signs_up("night bettler rounds=1 hands=1", 2).await;
    let code = chat.night().await.code;
    assert_says!(chat.status(), format!("On plain: !club join {code}"));
    chat.says_in("plain/Zoe", ROOM, &format!("!join {}", code.to_lowercase())).await;
    assert!(chat.standing_in(ROOM).is_empty(), "a bystander has brought the night into the room");
    chat.says_in("plain/Mod", ROOM, &format!("!club join {code}")).await;
    chat.says_in("plain/Mod", ROOM, "!club leave").await;
    assert_says!(chat.talk_to("plain/Zoe")[0], "Your cards will come here.");
    chat.says_in("plain/Yan", ROOM, "!club join").await;
    assert_says!(chat.last_post(ROOM, "sign-up"), "Signed up (4): Ann, Ben, Zoe, Yan");
    let refused = chat.says_in("plain/Xia", ROOM, "!club join").await;
    assert_says!(refused, "rate limit cannot carry one more table: a turn would wait 40 s");
    assert_says!(chat.in_hall("Cy", "club join").await, "On plain my account’s rate limit");
    assert_says!(chat.says_in("plain/Mod", ROOM, "!club start").await, "Only an organiser");
    chat.in_hall(MOD, "club start").await;
    chat.plays_night().await;
    for channel in [HALL, ROOM] {
        assert!(chat.last_post(channel, "final standings").content.attachment.is_some());
    }
    chat.assert_standings_add_up().await;
}

#[tokio::test]
async fn two_hundred_are_seated_and_every_message_fits() {
    let mut chat = Chat::club().await;
    chat.signs_up("night sheepshead rounds=1 hands=1 rules=must-win", 0).await;
    chat.stalled = true;
    for number in 0..200 {
        let incoming = chat.incoming(
            &format!("{number:_>20}"),
            place(HALL),
            Request::Text("club join".into()),
        );
        chat.host.handle(incoming).await;
    }
    chat.stalled = false;
    assert_says!(chat.in_hall("Ann", "club join").await, "full, with 200 players");
    assert_says!(chat.status(), "and 185 more");
    chat.in_hall(MOD, "club start").await;
    assert_eq!(chat.seating().iter().map(Vec::len).collect::<Vec<_>>(), [5; 40]);
    assert_says!(chat.status(), "0 of 40 tables have finished.");
}

#[tokio::test]
async fn a_league_has_days_for_a_round_and_leaves_its_players_free_for_a_fast_table() {
    let mut chat = Chat::club().await;
    chat.starts_night("league bettler 2 rounds length=3 days hands=1", 4).await;
    assert!(chat.night_tables()[0].table.is_slow());
    chat.begins(&["Ann", "Ben", "Cy"], "seats=3").await;
    chat.wait(11 * 3600).await;
    assert_eq!(chat.night_tables()[0].table.people().map(|it| it.timeouts).sum::<u8>(), 0);
    chat.plays_night().await;
    assert_says!(chat.last_post(HALL, "final standings"), "Bettler league");
    assert_eq!(chat.hands_of("Dee").await, 2);
}

#[tokio::test]
async fn a_night_follows_its_room_when_that_is_replaced() {
    let mut chat = Chat::club().await;
    chat.says_in("plain/Mod", ROOM, "club night bettler").await;
    chat.host.outbox().place_moved(&place(ROOM), &place("plain/new"));
    while chat.night().await.home().place != place("plain/new") {
        tokio::task::yield_now().await;
    }
    chat.says_in("plain/Zoe", "plain/new", "club join").await;
    assert_says!(chat.last_post("plain/new", "sign-up"), "Zoe");
}

#[tokio::test]
async fn a_night_goes_on_from_a_backup_that_was_made_in_a_round() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] =
        ["first.db", "second.db"].map(|it| format!("sqlite:{}", folder.path().join(it).display()));
    let (mut chat, file) = (Chat::open(&first).await, folder.path().join("backup"));
    chat.starts_night("night bettler rounds=2 hands=1 duplicate", 8).await;
    chat.plays_round().await;
    chat.in_hall(MOD, "club start").await;
    chat.club_moves(|_| true).await;
    chat.host.stop().await;
    let no_files = BackupFiles { folder: folder.path(), names: &[] };
    Database::at(&first).unwrap().back_up(&file, no_files, true).await.unwrap();
    let lock = DatabaseLock::take(&Database::at(&second).unwrap()).await.unwrap();
    Backup::open(&file).await.unwrap().restore(&lock).await.unwrap();
    chat.store = Store::open(&second).await.unwrap();
    chat.boot().await;
    chat.plays_night().await;
    assert_eq!(chat.hands_of("Ann").await, 2);
    chat.assert_standings_add_up().await;
}
