//! SIGTERM.

use std::time::Duration;

use bettler_testkit::discord::{ALWAYS, Discord, Fault, Route};
use bettler_testkit::matrix::Privacy;

use crate::matrix::Home;
use crate::process::Bot;
use crate::room::{Room, is_table};

#[tokio::test]
async fn what_is_on_its_way_arrives_before_the_exit_and_is_not_sent_again() {
    let mut room = Room::open().await;
    let mut game = room.match_of_three().await;
    room.discord.fail(Route::EditMessage, ALWAYS, Fault::Delay(Duration::from_millis(700)));
    game.play(1).await;
    room.bot.signal("TERM");
    assert_eq!(room.bot.exit().await.code(), Some(0));
    let table = game.people[0].find(room.channel, is_table).unwrap();
    assert!(table.content.contains(" plays "), "{table}");
    assert!(!room.bot.log().contains(" WARN "));
    assert!(!room.bot.data_dir().join("bettler.db-wal").exists());

    room.discord.stop_failing();
    let writes = |discord: &Discord| {
        let routes = discord.requests().into_iter().map(|it| it.route);
        routes.filter(|it| matches!(it, Route::CreateMessage | Route::EditMessage)).count()
    };
    let before = writes(&room.discord);
    room.start_again().await;
    game.people[0].run(room.channel, "/cards help").reply().await;
    assert_eq!(writes(&room.discord), before);
    game.play(1).await;
    room.assert_clean();
}

#[tokio::test]
async fn a_send_that_hangs_is_given_up_and_meanwhile_requests_are_turned_away() {
    let mut room = Room::open().await;
    let mut game = room.match_of_three().await;
    room.discord.fail(Route::EditMessage, ALWAYS, Fault::Hang);
    game.play(1).await;
    room.bot.signal("TERM");
    room.bot.wait_for_log("stopping").await;
    let refusal = room.discord.user("Di").run(room.channel, "/cards help").reply().await;
    assert!(refusal.content.contains("nothing was changed"), "{refusal}");
    assert_eq!(room.bot.exit().await.code(), Some(0));
    assert!(room.bot.log().contains("the rest goes out at the next start"));

    room.discord.stop_failing();
    room.start_again().await;
    let shows_it = |it: &_| is_table(it) && it.content.contains(" plays ");
    game.people[0].wait_for_message(room.channel, shows_it).await;
}

#[tokio::test]
async fn a_second_signal_ends_the_wait() {
    let mut room = Room::open().await;
    let mut game = room.match_of_three().await;
    room.discord.fail(Route::EditMessage, ALWAYS, Fault::Hang);
    game.play(1).await;
    room.bot.signal("TERM");
    room.bot.wait_for_log("stopping").await;
    room.bot.signal("INT");
    assert_eq!(room.bot.exit().await.code(), Some(0));
    assert!(room.bot.log().contains("stopping at once"));
}

#[tokio::test]
async fn a_platform_that_has_never_answered_is_not_waited_for() {
    let discord = Discord::start().unwrap();
    discord.fail_when(|_| true, ALWAYS, Fault::Hang);
    let mut bot = Bot::start(&discord.api_url(), discord.token(), "");
    discord.wait_until("its first request", || !discord.requests().is_empty()).await;
    bot.signal("TERM");
    assert_eq!(bot.exit().await.code(), Some(0));
    assert!(bot.log().contains("stopped") && !bot.log().contains(" WARN "));
}

#[tokio::test]
async fn on_matrix_a_command_that_comes_with_the_signal_is_answered_once() {
    let (home, mut bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let (ann, room) = (&people[0], home.room(Privacy::Encrypted, &people).await);
    ann.say(&room, "!bettler create").await;
    bot.signal("TERM");
    assert_eq!(bot.exit().await.code(), Some(0));
    assert!(bot.log().contains("stopped"));
    bot.start_again();
    ann.wait_for_text(&room, "The shuffle is sealed").await;
    home.ask(ann, &room, "!privacy", "forget").await;
    assert_eq!(home.times_said(ann, &room, "The shuffle is sealed"), 1);
    for refusal in ["already sit", "already a table", "too busy"] {
        assert_eq!(home.times_said(ann, &room, refusal), 0, "{refusal}");
    }
}
