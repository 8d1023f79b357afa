//! People who come late, drop out, come back or are gone.

use super::*;

#[tokio::test]
async fn a_latecomer_takes_a_computers_seat_at_the_next_hand_or_else_waits_for_the_next_round() {
    for game in ["sheepshead", "president seats=5"] {
        let mut chat = Chat::club().await;
        chat.starts_night(&format!("night {game} rounds=2 hands=2"), 4).await;
        for who in ["Eve", "Fay"] {
            assert_says!(chat.presses(who, "Join").await, "You are in.");
        }
        chat.restart().await;
        chat.club_plays(|_| true, |chat, _| chat.has_seat("Eve")).await;
        assert_says!(chat.hand("Eve"), "Round 1, table 1");
        chat.plays_round().await;
        assert_eq!(
            [chat.hands_of("Ann").await, chat.hands_of("Eve").await, chat.hands_of("Fay").await],
            [2, 1, 0]
        );
        chat.club_plays(|_| true, |chat, _| chat.has_seat("Fay")).await;
        chat.plays_night().await;
        chat.assert_standings_add_up().await;
    }
}

#[tokio::test]
async fn whoever_drops_out_keeps_their_points_and_can_come_back() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=3 hands=2", 5).await;
    assert_says!(chat.in_hall("Ann", "club leave").await, "Your points stay");
    assert!(!chat.has_seat("Ann"));
    assert_says!(chat.in_hall("Ann", "club join").await, "You have your seat");
    assert!(chat.has_seat("Ann"));
    chat.plays_round().await;
    chat.writes_dm("Ann", "club leave").await;
    chat.plays_round().await;
    assert_eq!(chat.hands_of("Ann").await, 2);
    chat.in_hall("Ann", "club join").await;
    chat.plays_night().await;
    assert_eq!([chat.hands_of("Ann").await, chat.hands_of("Ben").await], [4, 6]);
    chat.assert_standings_add_up().await;
}

#[tokio::test]
async fn whoever_has_vanished_is_told_gets_no_further_seat_and_is_placed_behind() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=3 hands=1", 5).await;
    chat.club_plays(|who| who != "Ann", |_, night| night.rounds.len() == 2).await;
    assert_says!(chat.talk_to("Ann")[0], "goes on without you");
    assert!(!chat.has_seat("Ann"));
    chat.plays_night().await;
    let last = chat.last_post(HALL, "final standings");
    assert_says!(last, "5. Ann");
    assert_says!(last, "† Played fewer than half of the hands");
}

#[tokio::test]
async fn a_night_that_everyone_walks_out_on_ends_by_itself() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead", 5).await;
    chat.wait(3600).await;
    assert!(!chat.night().await.is_open());
    assert!(chat.night_tables().is_empty());
    chat.assert_standings_add_up().await;
}

#[tokio::test]
async fn someone_at_another_table_is_not_seated_twice_and_gets_a_seat_when_free() {
    let mut chat = Chat::club().await;
    chat.begins(&["Ann", "Xia", "Yan"], "seats=3").await;
    chat.starts_night("night sheepshead rounds=1 hands=3", 5).await;
    assert_says!(chat.talk_to("Ann")[0], "you are at another table");
    assert!(!chat.has_seat("Ann"));
    chat.says("Ann", "leave").await;
    chat.wait(61).await;
    chat.club_plays(|_| true, |chat, _| chat.has_seat("Ann")).await;
}

#[tokio::test]
async fn the_forgotten_and_the_banned_are_out_and_linked_accounts_count_once() {
    let mut chat = Chat::club().await;
    chat.starts_night("night bettler rounds=2 hands=1", 8).await;
    chat.in_hall(MOD, "club organiser Ann").await;
    let code = chat.night().await.code;
    chat.plays_round().await;
    chat.writes_dm("Ann", "forget confirm").await;
    assert_says!(chat.last_post(HALL, "after round 1"), "Former player");
    assert!(!chat.dump().await.contains("Ann"));
    assert_says!(chat.in_hall("Ann", "club pause").await, "Only an organiser");
    chat.in_hall(MOD, "ban Ben").await;
    assert_says!(chat.writes_dm("Ben", &format!("club join {code}")).await, "banned");
    chat.writes_dm("plain/Zoe", &format!("club join {code}")).await;
    chat.links("plain/Zoe", "Cy").await;
    chat.in_hall(MOD, "club start").await;
    assert_eq!(chat.seating().concat().len(), 6);
    chat.plays_night().await;
    assert_eq!(chat.night().await.standings().len(), 8);
    assert!(chat.night().await.entries.iter().all(|entry| entry.event.is_empty()));
}

#[tokio::test]
async fn outsiders_stay_out_where_moderators_say_so_and_wrong_codes_are_guesses() {
    let mut chat = Chat::club().await;
    chat.signs_up("night bettler", 1).await;
    let code = chat.night().await.code;
    chat.in_hall("Spammer", "club join").await;
    chat.in_hall(MOD, "ban Spammer").await;
    assert_says!(chat.status(), "Signed up (1): Ann");
    chat.in_hall("Ann", "club join").await;
    chat.in_hall(MOD, "outsiders off").await;
    for line in ["join", "standings"] {
        let said = chat.says_in("plain/Zoe", ROOM, &format!("club {line} {code}")).await;
        assert!(!said.to_string().contains("Ann") && chat.standing_in(ROOM).is_empty(), "{said}");
    }
    assert_eq!(chat.night().await.entries.len(), 1);
    for _ in 0..5 {
        assert_says!(chat.writes_dm("Zed", "club join BBBBBB").await, "I find no such club night");
    }
    assert_says!(chat.writes_dm("Zed", &format!("club join {code}")).await, "too many wrong codes");
}

#[tokio::test]
async fn a_night_waits_for_another_platform_only_so_long_and_its_people_are_seated_when_it_is_back()
{
    let (mut chat, plain) = (Chat::club().await, crate::Platform("plain".into()));
    chat.signs_up("night bettler rounds=3 hands=1 length=3h", 7).await;
    let code = chat.night().await.code;
    chat.writes_dm("plain/Zoe", &format!("club join {code}")).await;
    chat.host.set_connected(&plain, false);
    chat.in_hall(MOD, "club start").await;
    chat.wait(120).await;
    assert!(chat.night_tables().is_empty());
    chat.host.set_connected(&plain, true);
    chat.club_plays(|_| true, |chat, _| chat.has_seat("Zoe")).await;

    let since = chat.clock.now();
    chat.host.set_connected(&plain, false);
    chat.club_plays(|who| who != "Zoe", |_, night| night.phase != Phase::Round).await;
    assert_eq!(chat.clock.now().since(since).as_secs() / 60, 30);
    chat.plays_round().await;
    assert_eq!(chat.hands_of("Zoe").await, 0);
    chat.host.set_connected(&plain, true);
    chat.plays_night().await;
    assert_eq!(chat.hands_of("Zoe").await, 1);
    assert_says!(chat.talk_to("plain/Zoe").pop().unwrap(), "you are in place 8 of 8");
}

#[tokio::test]
async fn a_latecomer_gets_the_seat_of_someone_who_has_dropped_out() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=1 hands=3", 5).await;
    chat.in_hall("Ann", "club leave").await;
    chat.in_hall("Fay", "club join").await;
    chat.plays_night().await;
    assert_eq!([chat.hands_of("Ben").await, chat.hands_of("Fay").await], [3, 2]);
    chat.assert_standings_add_up().await;
}

#[tokio::test]
async fn a_table_that_cannot_be_read_is_announced_and_its_people_wait_for_the_next_round() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=2 hands=3", 7).await;
    let (id, lost) = (chat.night_tables()[0].table.id.0, chat.seating().remove(0));
    chat.host.stop().await;
    let broken = r#"replace(snapshot, '"chairs"', '"stools"')"#;
    chat.store.tamper(&format!("UPDATE tables SET snapshot = {broken} WHERE id = {id}")).await;
    chat.boot().await;
    chat.plays_round().await;
    assert_eq!(chat.times_posted(HALL, "Table 1 of Sheepshead night ran into a fault"), 1);
    assert_eq!(chat.hands_of(&lost[0]).await, 0);
    chat.plays_night().await;
    assert_eq!(chat.hands_of(&lost[0]).await, 3);
}
