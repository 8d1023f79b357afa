//! Connecting, identifying and resuming.

use std::time::Duration;

use bettler_testkit::discord::{Config, Limits, Rate};
use serde_json::json;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;

use super::bot::{Bot, DIRECT_MESSAGES, GUILDS, Shard, lifted, text};

#[tokio::test]
async fn a_bad_identify_is_closed_with_its_code() {
    let bot = Bot::new();
    for (fields, code) in [
        (json!({"token": "wrong"}), 4004),
        (json!({"intents": 1 << 1}), 4014),
        (json!({"intents": 1 << 8}), 4014),
        (json!({"intents": 1 << 15}), 4014),
        (json!({"intents": 1 << 30}), 4013),
        (json!({"shard": [2, 2]}), 4010),
        (json!({"properties": {"os": "x".repeat(4096)}}), 4002),
    ] {
        assert_eq!(bot.identify(fields).await.next().await["closed"], code);
    }
    assert_eq!(Shard::open(&bot.discord.gateway_url()).await.next().await["closed"], 4012);
    bot.session(json!({"token": format!("Bot {}", bot.discord.token()), "shard": [1, 2]})).await;
    assert_eq!(bot.discord.gateway().identifies, 1);
}

#[tokio::test]
async fn a_frame_out_of_place_is_closed_with_its_code() {
    let bot = Bot::new();
    for (payload, code) in
        [(json!({"op": 3, "d": {}}), 4003), (json!({"op": 99}), 4001), (json!("?"), 4002)]
    {
        let mut shard = bot.connect().await;
        shard.send(payload).await;
        assert_eq!(shard.next().await["closed"], code);
    }
    let mut shard = bot.session(json!({})).await;
    shard.send(json!({"op": 2, "d": {}})).await;
    assert_eq!(shard.next().await["closed"], 4005);

    let mut shard = bot.connect().await;
    for _ in 0..120 {
        shard.assert_quiet().await;
    }
    shard.send(json!({"op": 1, "d": null})).await;
    assert_eq!(shard.next().await["closed"], 4008);
}

#[tokio::test]
async fn a_connection_without_heartbeats_times_out() {
    let bot = Bot::with(Config { heartbeat_interval: Duration::from_millis(30), ..lifted() });
    assert_eq!(bot.connect().await.next().await["closed"], 4009);
}

#[tokio::test]
async fn heartbeats_can_go_unanswered() {
    let bot = Bot::new();
    let mut shard = bot.session(json!({"intents": DIRECT_MESSAGES})).await;
    bot.discord.answer_heartbeats(false);
    shard.send(json!({"op": 1, "d": 1})).await;
    bot.discord.wait_until("the heartbeat", || bot.discord.gateway().heartbeats == 1).await;
    bot.ann.say(bot.ann.dm(), "hi");
    shard.event("MESSAGE_CREATE").await;
}

#[tokio::test]
async fn only_so_many_shards_may_identify_at_once() {
    let limits = Limits { identify: Some(Rate::per_seconds(1, 600)), ..Limits::lifted() };
    let bot = Bot::with(Config { max_concurrency: 2, limits, ..lifted() });
    let _first =
        (bot.session(json!({"shard": [0, 3]})).await, bot.session(json!({"shard": [1, 3]})).await);
    let refusal = bot.identify(json!({"shard": [2, 3]})).await.next().await;
    assert_eq!((&refusal["op"], &refusal["d"]), (&9.into(), &false.into()));
    bot.discord.skip(Duration::from_secs(600));
    let _last = bot.session(json!({"shard": [2, 3]})).await;
    assert_eq!(bot.discord.gateway().connected, [0, 1, 2]);
}

#[tokio::test]
async fn a_shard_holds_2500_guilds_at_most() {
    let bot = Bot::new();
    for _ in 1..2500 {
        bot.discord.guild("More");
    }
    bot.session(json!({})).await;
    bot.discord.guild("One too many");
    assert_eq!(bot.identify(json!({})).await.next().await["closed"], 4011);
    bot.session(json!({"shard": [0, 2]})).await;
}

#[tokio::test]
async fn frames_are_compressed_only_on_request_and_then_only_some() {
    let bot = Bot::new();
    for compress in [false, true] {
        let mut shard = bot.session(json!({"intents": GUILDS, "compress": compress})).await;
        assert_eq!(shard.event("GUILD_CREATE").await["channels"][0]["name"], "cards");
        assert_eq!(shard.compressed_frames, usize::from(compress));
    }
}

#[tokio::test]
async fn a_resume_replays_what_was_missed() {
    let bot = Bot::new();
    let mut shard = bot.session(json!({"intents": DIRECT_MESSAGES})).await;
    let breaks: [(&dyn Fn(), _, _); 4] = [
        (&|| bot.discord.ask_to_reconnect(), "op", json!(7)),
        (&|| bot.discord.invalidate_sessions(true), "d", json!(true)),
        (&|| bot.discord.close_connections(4000), "closed", json!(4000)),
        (&|| bot.discord.drop_connections(), "closed", json!(null)),
    ];
    for (interrupt, key, last_word) in breaks {
        interrupt();
        bot.ann.say(bot.ann.dm(), "missed");
        assert_eq!(shard.next().await.get(key), Some(&last_word));
        let seen = shard.sequence;
        shard = bot.resume(&shard).await;
        assert_eq!(shard.event("MESSAGE_CREATE").await["content"], "missed");
        shard.event("RESUMED").await;
        assert_eq!(shard.sequence, seen + 2);
    }
    assert_eq!(bot.discord.gateway().resumes, 4);
}

#[tokio::test]
async fn an_ended_session_cannot_be_resumed() {
    let bot = Bot::new();
    let assert_ended = async |shard: &Shard| {
        let refusal = bot.resume(shard).await.next().await;
        assert_eq!((&refusal["op"], &refusal["d"]), (&9.into(), &false.into()));
    };
    let shard = bot.session(json!({})).await;
    bot.discord.invalidate_sessions(false);
    assert_ended(&shard).await;

    let mut shard = bot.session(json!({})).await;
    shard.wire.close(Some(CloseFrame { code: 1000.into(), reason: "".into() })).await.unwrap();
    bot.discord.wait_for_disconnect().await;
    assert_ended(&shard).await;

    let shard = bot.session(json!({})).await;
    bot.discord.drop_connections();
    bot.discord.skip(Duration::from_secs(600));
    assert_ended(&shard).await;

    let mut shard = bot.session(json!({})).await;
    shard.sequence += 1;
    assert_eq!(bot.resume(&shard).await.next().await["closed"], 4007);
}

#[tokio::test]
async fn in_an_outage_nothing_answers_and_nobody_can_act() {
    let bot = Bot::new();
    let mut shard = bot.session(json!({})).await;
    bot.discord.begin_outage();
    assert_eq!(shard.next().await, json!({"closed": null}));
    let url = format!("{}/?v=10", bot.discord.gateway_url());
    assert!(tokio_tungstenite::connect_async(url).await.is_err());
    assert_eq!(bot.post(bot.cards, text("hi")).await.status, 503);
    assert!(bot.ann.try_say(bot.cards, "hi").is_err());

    bot.discord.end_outage();
    bot.resume(&shard).await.event("RESUMED").await;
    bot.post(bot.cards, text("hi")).await.ok();
}

#[tokio::test]
async fn a_stalled_connection_stays_open_and_silent_and_so_does_a_stalled_handshake() {
    let bot = Bot::new();
    let mut shard = bot.session(json!({"intents": DIRECT_MESSAGES})).await;
    bot.discord.stall_connections();
    bot.discord.stall_handshakes(true);
    bot.ann.say(bot.ann.dm(), "missed");
    shard.send(json!({"op": 1, "d": 1})).await;
    let anything = async {
        tokio::select! {
            _ = shard.next() => {}
            _ = bot.connect() => {}
        }
    };
    assert!(tokio::time::timeout(Duration::from_millis(300), anything).await.is_err());

    bot.discord.stall_handshakes(false);
    assert_eq!(bot.resume(&shard).await.event("MESSAGE_CREATE").await["content"], "missed");
}
