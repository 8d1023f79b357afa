//! Messages in channels, DMs and threads.

use std::time::Duration;

use bettler_testkit::discord::{Limits, Rate, User, permission};
use serde_json::{Value, json};
use serenity::model::Timestamp;

use super::bot::{Bot, messages, path_of, text};

const HOUR: Duration = Duration::from_secs(3600);

#[tokio::test]
async fn ids_and_timestamps_follow_the_skipped_clock() {
    let bot = Bot::new();
    let before = bot.discord.now_ms();
    let lobby = bot.lobby(bot.cards).await;
    assert!((before..=bot.discord.now_ms()).contains(&lobby.created_ms()));
    bot.discord.skip(HOUR);
    let edited = bot.edit(&lobby, text("Table")).await.ok();
    let seconds = |key: &str| {
        Timestamp::parse(edited[key].as_str().unwrap()).unwrap().unix_timestamp() as u64
    };
    assert_eq!(seconds("timestamp"), ((lobby.id.0 >> 22) + 1_420_070_400_000) / 1000);
    assert_eq!(seconds("edited_timestamp"), bot.newest(bot.cards).edited_ms.unwrap() / 1000);
    assert!(seconds("edited_timestamp") >= seconds("timestamp") + 3600);
}

#[tokio::test]
async fn what_is_gone_or_someone_elses_cannot_be_edited() {
    let bot = Bot::new();
    let chat = bot.ann.say(bot.cards, "hello");
    bot.edit(&chat, text("mine")).await.refused(403, 50005);
    bot.call("DELETE", &path_of(&chat), Value::Null).await.refused(403, 50013);
    assert_eq!(bot.call("GET", &path_of(&chat), Value::Null).await.ok()["content"], "");

    let lobby = bot.lobby(bot.cards).await;
    bot.edit(&lobby, text("Table")).await.ok();
    bot.call("DELETE", &path_of(&lobby), Value::Null).await.ok();
    bot.edit(&lobby, text("Again")).await.refused(404, 10008);
    let history: Vec<_> = bot.bob.history(bot.cards).iter().map(ToString::to_string).collect();
    assert_eq!(history, ["hello", "Lobby [Join]", "Table [Join]"]);
    assert_eq!(bot.bob.sees(bot.cards).len(), 1);

    let thread = bot.discord.thread(bot.cards, "side");
    bot.discord.delete_channel(bot.cards);
    bot.post(bot.cards, text("hi")).await.refused(404, 10003);
    bot.post(thread, text("hi")).await.refused(404, 10003);
}

#[tokio::test]
async fn each_permission_guards_its_own_action() {
    let bot = Bot::new();
    assert_eq!(permission::INVITED, 309_237_763_072);
    let (thread, path) = (bot.discord.thread(bot.cards, "side"), messages(bot.cards));
    let lobby = bot.lobby(bot.cards).await;
    let reply = json!({"content": "hi", "message_reference": {"message_id": lobby.id.to_string()}});
    let threads = format!("/channels/{}/threads", bot.cards);
    let (in_thread, no_files) = (messages(thread), &[][..]);
    for (needed, code, path, body, files) in [
        (permission::VIEW_CHANNEL, 50001, &path, text("hi"), no_files),
        (permission::SEND_MESSAGES, 50013, &path, text("hi"), no_files),
        (permission::ATTACH_FILES, 50013, &path, text("hi"), &[&b"1"[..]]),
        (permission::EMBED_LINKS, 50013, &path, json!({"embeds": [{"title": "t"}]}), no_files),
        (permission::READ_MESSAGE_HISTORY, 50013, &path, reply, no_files),
        (permission::SEND_MESSAGES_IN_THREADS, 50013, &in_thread, text("hi"), no_files),
        (
            permission::CREATE_PUBLIC_THREADS,
            50013,
            &threads,
            json!({"name": "t", "type": 11}),
            no_files,
        ),
    ] {
        bot.discord.deny(bot.cards, needed);
        bot.upload("POST", path, body.clone(), files).await.refused(403, code);
        bot.discord.allow(bot.cards, needed);
        bot.upload("POST", path, body, files).await.ok();
    }
    bot.discord.deny(bot.cards, permission::SEND_MESSAGES);
    bot.post(thread, text("threads have their own permission")).await.ok();
    bot.answer(&bot.command().await, json!({"type": 4, "data": text("answers need none")}))
        .await
        .ok();
    bot.discord.kick_bot(bot.guild);
    bot.post(thread, text("hi")).await.refused(403, 50001);
}

#[tokio::test]
async fn a_closed_dm_opens_but_takes_no_message() {
    let bot = Bot::new();
    let open = |id: String| bot.call("POST", "/users/@me/channels", json!({"recipient_id": id}));
    bot.ann.close_dms();
    assert_eq!(open(bot.ann.id().to_string()).await.ok()["id"], bot.ann.dm().to_string());
    bot.post(bot.ann.dm(), text("hand")).await.refused(403, 50007);
    bot.ann.share_no_server();
    bot.post(bot.ann.dm(), text("hand")).await.refused(403, 50278);
    bot.ann.open_dms();
    bot.post(bot.ann.dm(), text("hand")).await.ok();
    assert_eq!((bot.ann.sees(bot.ann.dm()).len(), bot.bob.sees(bot.ann.dm()).len()), (1, 0));
    open(bot.discord.bot_id().to_string()).await.refused(400, 50007);
    open("7".to_owned()).await.refused(404, 10013);
}

#[tokio::test]
async fn a_thread_that_is_only_edited_gets_archived_until_reopened() {
    let bot = Bot::new();
    let threads = format!("/channels/{}/threads", bot.cards);
    let start = |body| bot.call("POST", &threads, body);
    start(json!({"name": "Private by default"})).await.refused(403, 50013);
    start(json!({"name": "t", "type": 11, "auto_archive_duration": 61})).await.refused(400, 50035);
    start(json!({"name": "Table 2", "type": 11, "auto_archive_duration": 60})).await.ok();
    let thread = bot.discord.threads(bot.cards)[0];
    assert_eq!(bot.discord.channel_name(thread), "Table 2");
    let path = format!("/channels/{thread}");
    let nested = json!({"name": "t", "type": 11});
    bot.call("POST", &format!("{path}/threads"), nested).await.refused(400, 50024);

    let table = bot.lobby(thread).await;
    bot.discord.skip(HOUR * 2 / 3);
    bot.edit(&table, text("Trick 1")).await.ok();
    bot.discord.skip(HOUR * 2 / 3);
    bot.edit(&table, text("Trick 2")).await.refused(400, 50083);
    bot.call("PATCH", &path, json!({"archived": false})).await.ok();
    bot.edit(&table, text("Trick 2")).await.ok();

    bot.discord.archive(thread);
    bot.post(thread, text("Posting reopens it")).await.ok();
    assert!(!bot.discord.is_archived(thread));
    bot.discord.lock(thread);
    bot.post(thread, text("hi")).await.refused(403, 160005);
    bot.call("PATCH", &path, json!({"archived": false})).await.refused(403, 160005);
}

#[tokio::test]
async fn an_enforced_nonce_returns_the_earlier_message_for_a_few_minutes() {
    let bot = Bot::new();
    let post = async |enforce: bool| {
        let body = json!({"content": "hi", "nonce": "n1", "enforce_nonce": enforce});
        bot.post(bot.cards, body).await.ok()["id"].take()
    };
    assert_eq!(post(true).await, post(true).await);
    assert_eq!(bot.ann.sees(bot.cards).len(), 1);
    post(false).await;
    bot.discord.skip(HOUR);
    post(true).await;
    assert_eq!(bot.ann.sees(bot.cards).len(), 3);
}

#[tokio::test]
async fn a_bot_that_opens_many_dms_is_throttled_and_a_quarantined_one_reaches_nobody_new() {
    let bot = Bot::new();
    let open = |user: &User| {
        bot.call("POST", "/users/@me/channels", json!({"recipient_id": user.id().to_string()}))
    };
    bot.discord
        .set_limits(Limits { opened_dms: Some(Rate::per_seconds(1, 3600)), ..Limits::lifted() });
    open(&bot.ann).await.ok();
    open(&bot.bob).await.refused(403, 40003);
    bot.post(bot.ann.dm(), text("hand")).await.ok();

    bot.discord.skip(HOUR);
    bot.discord.quarantine_bot();
    open(&bot.bob).await.refused(403, 20026);
    bot.post(bot.bob.dm(), text("hand")).await.refused(403, 20026);
    bot.post(bot.ann.dm(), text("hand")).await.ok();
}

#[tokio::test]
async fn a_slow_upload_takes_effect_only_if_its_sender_waits() {
    let bot = Bot::new();
    let (path, time) = (messages(bot.cards), Duration::from_secs(1));
    bot.discord.slow_uploads(time);
    let abandoned = bot.upload("POST", &path, text("abandoned"), &[b"1"]);
    assert!(tokio::time::timeout(time / 10, abandoned).await.is_err());
    let began = std::time::Instant::now();
    bot.upload("POST", &path, text("awaited"), &[b"2"]).await.ok();
    assert!(began.elapsed() >= time);
    assert_eq!(
        bot.ann.sees(bot.cards).iter().map(|it| &it.content).collect::<Vec<_>>(),
        ["awaited"]
    );
}
