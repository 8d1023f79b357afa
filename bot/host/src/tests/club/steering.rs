//! What an organiser can do, and what players cannot.

use super::*;

#[tokio::test]
async fn only_moderators_and_those_they_name_organise() {
    let mut chat = Chat::club().await;
    assert_says!(chat.in_hall("Ann", "club night bettler").await, "Only an organiser");
    assert_says!(chat.in_hall("Ann", "club organiser Ann").await, "moderator");
    assert_says!(chat.in_hall("Ann", "club zone Berlin").await, "moderator");
    assert_says!(chat.in_hall(MOD, "club organiser Ann").await, "may run club nights: Ann");
    assert_says!(chat.in_hall("Ann", "club night bettler").await, "The sign-up is open.");
    assert_says!(chat.in_hall("Ann", "club night bettler").await, "has a night already");
    assert_says!(chat.in_hall("Ann", "club start").await, "It takes 3 players");
    let code = chat.night().await.code;
    assert_says!(
        chat.says_in(MOD, "hall@other", &format!("club end {code} confirm")).await,
        "Only an organiser"
    );
    assert_says!(chat.in_hall(MOD, "club organiser remove Ann").await, "Only moderators may");
    for line in ["start", "pause", "resume", "end confirm", "substitute Ann"] {
        assert_says!(chat.in_hall("Ann", &format!("club {line}")).await, "Only an organiser");
    }
}

#[tokio::test]
async fn players_have_no_say_over_a_nights_table_and_released_words_keep_their_meaning() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=1 hands=1", 4).await;
    let host = chat.seating()[0][0].clone();
    let other = chat.seating()[0][1].clone();
    for line in [
        "pause",
        "stop",
        "close confirm",
        "aside",
        &format!("kick {other}"),
        &format!("hints {host}"),
    ] {
        assert_says!(
            chat.says_in(&host, "hall-thread-1", line).await,
            "cannot be done at a table of a club night"
        );
    }
    assert_says!(chat.says_in("Zed", "hall-thread-1", "join").await, "cannot be done");
    assert_says!(chat.says_in(MOD, "hall-thread-1", "club pause").await, "Done.");
    assert_says!(chat.says_in(&host, "hall-thread-1", "resume").await, "cannot be done");
    assert_says!(chat.last_post("hall-thread-1", "Hand 1"), "Paused by the organiser.");
    chat.restart().await;
    chat.wait(3600).await;
    assert_eq!(chat.seating()[0].len(), 4);
    chat.in_hall(MOD, "club resume").await;
    chat.plays_night().await;
    assert_says!(chat.says_in(&host, "hall-thread-1", "rematch").await, "cannot be done");
    assert_eq!(chat.store.peek("SELECT game FROM ratings").await, [""; 0]);
}

#[tokio::test]
async fn a_substitute_takes_over_at_the_next_hand_and_each_keeps_their_own_points() {
    for (game, line) in [
        ("sheepshead", "Ann with Fay"),
        ("president seats=5", "Fay for Ann"),
        ("sheepshead", "ann, fay"),
    ] {
        let mut chat = Chat::club().await;
        chat.starts_night(&format!("night {game} rounds=2 hands=2"), 5).await;
        let substitute = format!("club substitute {line}");
        chat.in_hall("Fay", "club join").await;
        assert_says!(
            chat.in_hall(MOD, "club substitute Ann Zed").await,
            "has to join the night first"
        );
        assert_says!(
            chat.in_hall(MOD, "club substitute Ann Ben").await,
            "has had a seat in this round"
        );
        chat.in_hall(MOD, &substitute).await;
        chat.in_hall(MOD, "club substitute Ben").await;
        chat.last_post(HALL, "Mod has put Fay in for Ann");
        assert!(chat.has_seat("Ann") && chat.has_seat("Ben"));
        chat.plays_night().await;
        for (who, hands) in [("Ann", 1), ("Ben", 1), ("Fay", 3), ("Cy", 4)] {
            assert_eq!(chat.hands_of(who).await, hands, "{game} {who}");
        }
        chat.assert_standings_add_up().await;
    }
}

#[tokio::test]
async fn a_table_that_waits_for_a_platform_goes_on_once_the_organiser_takes_its_player_out() {
    let mut chat = Chat::club().await;
    chat.signs_up("night bettler rounds=1 hands=2", 3).await;
    let code = chat.night().await.code;
    chat.writes_dm("plain/Zoe", &format!("club join {code}")).await;
    chat.in_hall(MOD, "club start").await;
    chat.host.set_connected(&crate::Platform("plain".into()), false);
    chat.wait(3600).await;
    assert_eq!(chat.seating()[0].len(), 4);
    chat.in_hall(MOD, "club substitute Zoe").await;
    chat.plays_night().await;
    assert_eq!(chat.hands_of("Ann").await, 2);
}

#[tokio::test]
async fn a_correction_is_public_and_an_early_end_lets_each_table_finish_its_hand() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=3 hands=5", 10).await;
    assert_says!(chat.in_hall(MOD, "club correct Ann +2").await, "no score yet");
    let question = chat.in_hall(MOD, "club end").await;
    assert_says!(question, "Each table finishes its hand");
    chat.follows(MOD, &question, "End it").await;
    chat.last_post(HALL, "Mod has ended Sheepshead night early");
    assert_says!(chat.in_hall("Zed", "club join").await, "That night is over.");
    chat.plays_night().await;
    assert_eq!(chat.hands_of("Ann").await, 1);
    chat.assert_standings_add_up().await;

    assert_says!(chat.in_hall("Ann", "club correct Ann +99").await, "Only an organiser");
    assert_says!(chat.in_hall(MOD, "club correct Ann lots").await, "Give a player and the points");
    chat.in_hall(MOD, "club correct Ann + 100 misdeal @everyone").await;
    chat.in_hall(MOD, "club correct ann −1").await;
    let post = chat.last_post(HALL, "by +100");
    assert_says!(
        post,
        "Mod has corrected the score of Ann in Sheepshead night by +100. That is now place 1."
    );
    assert_says!(post, "Reason: misdeal @everyone");
    let first = chat.exported("club standings export").await.remove(0);
    assert_eq!([&first[1], &first[6]], ["Ann", "99"]);

    let code = chat.night().await.code;
    assert_says!(chat.last_post(HALL, "final standings"), code);
    chat.starts_night("night bettler", 4).await;
    assert_says!(chat.in_hall(MOD, "club correct Ann +1 night=last").await, "no such club night");
    chat.in_hall(MOD, &format!("club correct Ann +1 Night:{code}")).await;
    assert_eq!(chat.exported(&format!("club standings {code} export")).await[0][6], "100");
}

#[tokio::test]
async fn a_pause_that_nobody_ends_ends_the_night() {
    let mut chat = Chat::club().await;
    chat.starts_night("night bettler rounds=2 hands=1", 4).await;
    chat.plays_round().await;
    chat.in_hall(MOD, "club pause").await;
    chat.wait(5 * 3600).await;
    assert_says!(chat.status(), "Paused by the organiser.");
    chat.wait(3600).await;
    assert_eq!(chat.night().await.phase, Phase::Over);
}
