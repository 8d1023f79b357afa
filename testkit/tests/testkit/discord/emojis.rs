//! Application emojis, and the media host.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bettler_testkit::discord::Avatar;
use serde_json::{Value, json};

use super::bot::{Bot, Reply, row};

/// The header of a square PNG, and so many more bytes.
fn image(side: u8, more: usize) -> String {
    let header = [&b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"[..], &[0, 0, 0, side].repeat(2)].concat();
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode([header, vec![0; more]].concat()))
}

async fn emojis(bot: &Bot, method: &str, body: Value) -> Reply {
    bot.call(method, &format!("/applications/{}/emojis", bot.discord.bot_id()), body).await
}

#[tokio::test]
async fn an_emoji_needs_a_free_name_and_a_small_png_of_the_right_size() {
    let bot = Bot::new();
    let upload = |name, image| emojis(&bot, "POST", json!({"name": name, "image": image}));
    let spades = upload("spades", image(128, 0)).await.ok();
    for (name, image) in [
        ("spades", image(128, 0)),
        ("x", image(128, 0)),
        ("two words", image(128, 0)),
        ("small", image(64, 0)),
        ("bare", image(128, 0).replace("data:image/png;base64,", "")),
    ] {
        upload(name, image).await.refused(400, 50035);
    }
    upload("heavy", image(128, 256 << 10)).await.refused(400, 0);
    assert_eq!(emojis(&bot, "GET", Value::Null).await.ok(), json!({"items": [spades]}));
}

#[tokio::test]
async fn a_suit_is_read_as_its_sign_and_an_emoji_that_is_gone_fails_a_button() {
    let bot = Bot::new();
    let spades = emojis(&bot, "POST", json!({"name": "spades", "image": image(128, 0)})).await.ok();
    let (id, emoji) = (bot.discord.emojis()[0].id, json!({"id": spades["id"], "name": "spades"}));
    let button = json!({"type": 2, "style": 1, "label": "Q", "custom_id": "q", "emoji": emoji});
    let content = format!("Q<:spades:{id}> J♧");
    let body = json!({"content": content, "components": [row([button])]});
    assert_eq!(bot.post(bot.cards, body.clone()).await.ok()["content"], content);
    assert_eq!(bot.newest(bot.cards).to_string(), "Q♠ J♣ [Q♠]");

    bot.discord.delete_emoji(id);
    bot.post(bot.cards, body).await.refused(400, 50035);
    bot.post(bot.cards, json!({"content": content})).await.ok();
    assert_eq!(bot.newest(bot.cards).content, "Q:spades: J♣");
}

#[tokio::test]
async fn an_avatar_is_served_by_its_hash_in_a_known_size_and_a_token_is_noticed() {
    let bot = Bot::new();
    bot.ann.set_avatar(Avatar::File(vec![7]));
    let user = bot.call("GET", &format!("/users/{}", bot.ann.id()), Value::Null).await.ok();
    let get = |hash: &str, size: u32| {
        let (host, ann) = (bot.discord.api_url(), bot.ann.id());
        bot.client.get(format!("{host}/avatars/{ann}/{hash}.png?size={size}"))
    };
    let hash = user["avatar"].as_str().unwrap();
    assert_eq!(*get(hash, 128).send().await.unwrap().bytes().await.unwrap(), [7]);
    Reply::to(get(hash, 100)).await.refused(400, 0);
    Reply::to(get("other", 128).header("authorization", "Bot x")).await.refused(404, 0);
    let authorised: Vec<_> = bot.discord.media_requests().iter().map(|it| it.authorised).collect();
    assert_eq!(authorised, [false, false, true]);
}
