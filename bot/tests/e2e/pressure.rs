//! Rate limits and a slow database.

use std::time::Duration;

use bettler_testkit::discord::{
    Callback, Config, Fault, Limits, Message, Rate, Request, Route, User,
};
use futures::future::join_all;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Executor};
use tokio::sync::Semaphore;

use crate::room::{Room, is_hand, is_table, no_rate_limits};

/// More than may be posted in one second.
const LOBBIES: usize = 60;
const MATCHES: usize = 4;
/// Few enough that a starved machine still answers each within its three seconds.
const COMMANDS_AT_ONCE: usize = 8;

#[tokio::test]
async fn many_tables_under_the_usual_rate_limits_meet_no_429() {
    let room = Room::open_with(Config::default(), "").await;
    let turns = Semaphore::new(COMMANDS_AT_ONCE);
    let run = async |host: &User, channel, line: &str| {
        let _turn = turns.acquire().await;
        host.run(channel, line).reply().await;
    };
    let tables = (0..LOBBIES).map(async |number| {
        let channel = room.discord.channel(room.guild, &format!("table-{number}"));
        let host = room.discord.user(&format!("Host {number}"));
        run(&host, channel, "/bettler create").await;
        let lobby = host.wait_for_button(channel, "Start").await;
        run(&host, channel, "/cards table computer").await;
        host.wait_for_text(channel, "🤖").await;
        if number < MATCHES {
            host.press(&lobby, "Start");
            let mut game = room.watch(channel, &[host]);
            game.play(4).await;
            game.table().await;
        }
    });
    join_all(tables).await;
    room.assert_clean();
}

#[tokio::test]
async fn a_channel_that_is_out_of_requests_does_not_hold_up_the_hands() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let (ann, table) = (game.people[0].clone(), game.table().await);
    let retry_after = Duration::from_secs(3600);
    let in_channel = move |it: &Request| it.channel == Some(table.channel);
    room.discord.fail_when(in_channel, 1, Fault::RateLimited { retry_after, global: false });
    game.play(1).await;
    room.discord.wait_until("the 429", || !room.discord.refusals().is_empty()).await;
    game.play(5).await;

    assert_eq!(ann.find(room.channel, is_table).unwrap().version, table.version);
    room.assert_clean();
}

#[tokio::test]
async fn no_clock_runs_while_a_hand_waits_in_our_queue() {
    let hasty = "[play]\ncomputer_pause_ms = 0\nturn_seconds = 1";
    let room = Room::configured(no_rate_limits(), hasty).await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let retry_after = Duration::from_secs(3);
    for dm in people.iter().map(User::dm) {
        let to_them = move |it: &Request| it.channel == Some(dm);
        room.discord.fail_when(to_them, 1, Fault::RateLimited { retry_after, global: false });
    }
    room.seat(&people, "").await;
    people[0].wait_for_text(room.channel, " plays ").await;

    let mut seen: Vec<_> = people.iter().flat_map(User::whole_history).collect();
    seen.sort_by_key(|it| it.sequence);
    let lead = seen.iter().position(|it| it.content.contains("**Your lead"));
    let played = seen.iter().position(|it| it.content.contains(" plays "));
    assert!(lead.is_some() && lead < played, "a computer led for someone who was never asked");
    room.assert_clean();
}

#[tokio::test]
async fn a_tight_limit_is_learnt_from_the_headers_and_frames_are_skipped() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    let channel = Some(Rate::per_seconds(1, 2));
    room.discord.set_limits(Limits { channel, ..Limits::lifted() });
    room.lobby(&ann, "/bettler create").await;
    for _ in 0..2 {
        ann.run(room.channel, "/cards table computer").reply().await;
    }
    ann.wait_for_text(room.channel, "3\\. 🤖").await;
    room.assert_clean();
}

#[tokio::test]
async fn a_429_is_waited_out_for_as_long_as_it_says() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    let retry_after = Duration::from_millis(1200);
    room.discord.fail(Route::CreateMessage, 1, Fault::RateLimited { retry_after, global: false });
    room.discord.fail(Route::CreateMessage, 1, Fault::RateLimited { retry_after, global: true });
    room.lobby(&ann, "/bettler create").await;

    let three_posts = || {
        let requests = room.discord.requests().into_iter();
        let posts = requests.filter(|it| it.route == Route::CreateMessage);
        Some(posts.map(|post| post.at_ms).collect::<Vec<_>>()).filter(|times| times.len() == 3)
    };
    let times = room.discord.wait_for("the third try", three_posts).await;
    assert!(times.windows(2).all(|pair| pair[1] - pair[0] >= 1200), "{times:?}");
    room.assert_clean();
}

#[tokio::test]
async fn past_the_bound_on_requests_a_move_is_told_that_the_bot_is_busy_and_is_not_made() {
    let mut room = Room::open().await;
    let mut game = room.match_of_three().await;
    let (turn, [di, ed]) = (game.turn().await, room.people(["Di", "Ed"]));
    // Each answer to Di now waits for her DM, and keeps its place until then.
    let (retry_after, dm) = (Duration::from_secs(19), di.dm());
    let to_her = move |it: &Request| it.channel == Some(dm);
    room.discord.fail_when(to_her, 1, Fault::RateLimited { retry_after, global: false });
    let is_busy = |answer: Message| answer.content.contains("too busy");
    for _ in 0..30 {
        for _ in 0..50 {
            di.say(dm, "help");
        }
        if is_busy(ed.run(room.channel, "/bettler rules").reply().await) {
            // Ed's earlier commands may have given a place back.
            di.say(dm, "help");
            assert!(is_busy(ed.run(room.channel, "/bettler rules").reply().await));
            assert!(is_busy(turn.player.press(&turn.hand, &turn.best().id).reply().await));
            room.bot.kill();
            room.start_again().await;
            game.press(&turn).await;
            return room.assert_clean();
        }
    }
    panic!("1500 waiting requests were not too many");
}

#[tokio::test]
async fn while_the_database_is_locked_answers_are_deferred_and_stay_private() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let (table, turn) = (game.table().await, game.turn().await);
    let others: Vec<_> = game.people.iter().filter(|it| it.id() != turn.player.id()).collect();
    let (di, elsewhere) = (room.discord.user("Di"), room.discord.channel(room.guild, "other"));

    let file = SqliteConnectOptions::new().filename(room.bot.data_dir().join("bettler.db"));
    let mut database = file.connect().await.unwrap();
    database.execute("BEGIN IMMEDIATE").await.unwrap();
    let played = turn.player.press(&turn.hand, &turn.best().id);
    let pressed = others[0].press(&table, "My hand");
    let asked = others[1].run(room.channel, "/bettler hand");
    let locked = di.run(elsewhere, "/bettler create password:true");
    for press in [&played, &pressed] {
        assert_eq!(press.acknowledged().await.kind, Callback::DeferredUpdate);
    }
    for command in [&asked, &locked] {
        assert_eq!(command.acknowledged().await.kind, Callback::DeferredMessage);
    }
    tokio::time::sleep(Duration::from_secs(2)).await;
    assert!(played.replies().is_empty(), "a move was shown before it was stored");
    database.execute("COMMIT").await.unwrap();

    let hand = played.reply().await;
    assert!(hand.id == turn.hand.id && hand.content.contains(" plays "), "{hand}");
    for (person, request) in others.into_iter().zip([pressed, asked]) {
        let panel = request.reply().await;
        assert!(panel.ephemeral && is_hand(&panel), "{panel}");
        person
            .wait_for_message(room.channel, |it| {
                it.id == panel.id && it.content.contains(" plays ")
            })
            .await;
    }
    assert!(locked.reply().await.offers("Password"), "a modal cannot follow a deferral");
    room.assert_clean();
}
