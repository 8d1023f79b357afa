//! The morning post, and what a week of dailies leaves in `stats`.

use bettler_core::player::Zone;

use super::*;
use crate::tests::{assert_says, on_both};

on_both!(the_post_and_stats_name_those_who_play_for_a_server);

/// Lets time pass an hour at a time, and returns when posts came in the channel, by UTC.
async fn posts_until(chat: &mut Chat, end: Time) -> Vec<String> {
    let (mut times, utc) = (Vec::new(), Zone::default());
    while chat.clock.now() < end {
        let (before, hour) = (chat.texts_in(CHANNEL).len(), HOUR as i64 * 1000);
        let time = Time((chat.clock.now().0 / hour + 1) * hour);
        chat.waits_until(Time(time.0 - 2000)).await;
        assert_eq!(chat.texts_in(CHANNEL).len(), before, "a post came before its hour");
        chat.waits_until(time).await;
        let new = chat.texts_in(CHANNEL).len() - before;
        times.extend(vec![format!("{} {}", &utc.date(time)[5..], utc.time_of_day(time)); new]);
    }
    times
}

#[tokio::test]
async fn a_week_across_a_change_of_the_clocks_has_a_post_after_each_day_on_which_someone_played() {
    let (first, noon) = (Day::read("2027-03-24").unwrap(), 12 * HOUR as i64 * 1000);
    let (store, start) = (Store::in_memory().await.unwrap(), Time(first.begins().0 + noon));
    let mut chat = Chat::at(start, store, settings(1), vec![platform("chat")]).await;
    assert_says!(chat.asks("Mod", "daily here 8 Berlin").await, "08:00 (Europe/Berlin)");
    assert_says!(
        chat.asks("Mod", "policy").await,
        "Europe/Berlin\nRanks of the daily deal: at 08:00"
    );
    let mut times = Vec::new();
    for day in 0..7 {
        if day != 4 {
            chat.plays_daily("Ann", "president", Level::Hard).await;
            chat.gives_up_daily("Ben", "president").await;
        }
        chat.restart().await;
        let next_noon = Time(chat.today().next().begins().0 + noon);
        times.extend(posts_until(&mut chat, next_noon).await);
    }
    let (winter, summer) = (["03-25", "03-26", "03-27"], ["03-28", "03-30", "03-31"]);
    let expected = [winter.map(|it| format!("{it} 07:00")), summer.map(|it| format!("{it} 06:00"))];
    assert_eq!(times, expected.concat());

    let posts = chat.texts_in(CHANNEL);
    assert_says!(posts[3], "Daily deal · 2027-03-27\n\nPresident\n1. Ann: 100% · ");
    assert_says!(posts[3], "4 days in a row");
    assert_says!(posts[4], "A streak begins");
    let stats = chat.asks("Ann", "stats").await;
    assert_says!(stats, "6 days played · streak 2 (longest 4)");
    assert_says!(stats, ": 6 won, 0 tied, 0 lost");
    assert_says!(chat.presses("Ann", "My result").await, "2027-03-30 · ");
    assert_says!(chat.presses("Cy", "Play President").await, "Daily 2027-03-31");
}

async fn the_post_and_stats_name_those_who_play_for_a_server(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.nicknames.insert(("Ben".into(), "server".into()), "Benny".into());
    chat.asks("Ben", "name").await;
    chat.plays_daily("Ann", "president", Level::Normal).await;
    for (who, at) in [("Ben", "dm-Ben"), ("Cy", "den@club"), ("Dee", CHANNEL)] {
        chat.says_in(who, at, "daily president").await;
        chat.writes_dm(who, "close confirm").await;
    }
    chat.asks("Mod", "ban Dee").await;
    chat.asks("Mod", "daily here").await;
    chat.wait(25 * HOUR).await;
    // A later hour brings no second post.
    chat.asks("Mod", "daily here 10").await;
    chat.wait(2 * HOUR).await;

    let [post] = &chat.texts_in(CHANNEL)[..] else { panic!("not one post") };
    assert_says!(post, "2. Benny: 33% · unfinished");
    assert!(!post.contains("Cy") && !post.contains("Dee"), "{post}");
    let stats = chat.asks("Ann", "stats").await.to_string();
    assert!(stats.contains("Against Benny") && !stats.contains("Cy"), "{stats}");
    assert_says!(chat.asks("Ben", "stats Ann").await, ": 1 won, 0 tied, 0 lost");
}

#[tokio::test]
async fn only_a_moderator_sets_the_post_and_it_follows_their_changes() {
    let mut chat = Chat::for_dailies().await;
    assert_says!(chat.asks("Ann", "daily here").await, "moderator");
    assert_says!(chat.writes_dm("Mod", "daily here").await, "moderator");
    assert_says!(chat.asks("Mod", "daily here 8 Atlantis").await, "Give the hour");
    chat.guest_in.push(place("visit@friends"));
    assert_says!(chat.says_in("Mod", "visit@friends", "daily here").await, "only a guest");

    assert_says!(chat.asks("Mod", "daily here 6:30").await, "06:30 (UTC)");
    assert_says!(chat.says_in("Mod", "news", "daily here New York").await, "06:30 (America/");
    chat.asks("Mod", "language de").await;
    chat.gives_up_daily("Ann", "bettler").await;
    chat.wait(28 * HOUR).await;
    assert_says!(chat.texts_in("news")[0], "Spiel des Tages · 2027-01-15");

    chat.gives_up_daily("Ann", "bettler").await;
    chat.asks("Mod", "daily here off").await;
    chat.wait(48 * HOUR).await;
    assert_eq!((chat.texts_in("news").len(), chat.texts_in(CHANNEL).len()), (1, 0));
}

#[tokio::test]
async fn a_post_that_was_missed_comes_at_the_next_start_unless_a_day_has_passed() {
    let mut chat = Chat::for_dailies().await;
    chat.asks("Mod", "daily here").await;
    for hours_down in [30, 60] {
        chat.gives_up_daily("Ann", "bettler").await;
        chat.host.stop().await;
        chat.clock.advance_to(Time(chat.clock.now().0 + hours_down * HOUR as i64 * 1000));
        chat.boot().await;
        assert_eq!(chat.texts_in(CHANNEL).len(), 1);
    }
}

#[tokio::test]
async fn a_crowd_in_three_games_fits_one_message_and_one_picture() {
    let mut chat = Chat::pictured().await;
    chat.settings.effort = 0;
    chat.restart().await;
    chat.asks("Mod", "daily here").await;
    chat.plays_daily("Annabel Featherstone", "sheepshead", Level::Hard).await;
    chat.plays_daily("Ben", "sheepshead", Level::Normal).await;
    for (game, count) in [("bettler", 12), ("president", 2), ("sheepshead", 3)] {
        for number in 1..=count {
            chat.gives_up_daily(&format!("**Player** no. {number}"), game).await;
        }
    }
    let own = chat.asks("**Player** no. 12", "daily results").await;
    let alt = own.content.attachment.as_ref().unwrap().description.clone();
    assert_says!(alt, "no. 12: 50% · unfinished · × × ← you");
    assert_says!(alt, "and 1 more");
    chat.wait(26 * HOUR).await;
    let post = chat.having(Purpose::Talk).pop().unwrap();
    assert_says!(post, "🏆 Sheepshead: ");
    assert_says!(post.content.attachment.as_ref().unwrap().description, "and 8 more");
}
