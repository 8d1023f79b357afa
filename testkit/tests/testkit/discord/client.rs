//! What Discord's client lets a person do, and what the bot then gets.

use std::time::Duration;

use bettler_testkit::discord::{Config, permission};
use serde_json::json;

use super::bot::{Bot, button, lifted, messages, modal, row, text};

async fn with_commands() -> Bot {
    let bot = Bot::new();
    let commands = json!([
        {"name": "bettler", "description": "d", "options": [
            {"type": 1, "name": "play", "description": "d", "options": [
                {"type": 3, "name": "cards", "description": "d", "required": true, "max_length": 9},
                {"type": 4, "name": "seats", "description": "d", "min_value": 3, "max_value": 4},
                {"type": 3, "name": "level", "description": "d", "choices": [{"name": "Easy", "value": "easy"}]},
                {"type": 6, "name": "player", "description": "d"},
            ]},
        ]},
        {"name": "close", "description": "d", "contexts": [0], "default_member_permissions": "8192"},
    ]);
    bot.register(commands).await.ok();
    bot
}

#[tokio::test]
async fn a_command_arrives_with_typed_options_and_its_user() {
    let bot = with_commands().await;
    let mut shard = bot.session(json!({})).await;
    bot.ann.rename("Änne");
    bot.ann.set_nickname(bot.guild, "Ace");
    bot.ann.set_locale("de");
    bot.ann.make_moderator(bot.guild);
    let line = format!("/bettler play cards:q  q seats:4 level:Easy player:{}", bot.bob.mention());
    bot.ann.run(bot.cards, &line);
    let event = shard.event("INTERACTION_CREATE").await;
    let options = event["data"]["options"][0]["options"].as_array().unwrap();
    let values: Vec<_> = options.iter().map(|option| option["value"].clone()).collect();
    assert_eq!(values, [json!("q  q"), json!(4), json!("easy"), bot.bob.id().into()]);
    assert_eq!(event["data"]["resolved"]["users"][bot.bob.id().to_string()]["global_name"], "Bob");
    let member = &event["member"];
    assert_eq!(
        [&member["user"]["global_name"], &member["nick"], &event["locale"]],
        ["Änne", "Ace", "de"]
    );
    let permissions: u64 = member["permissions"].as_str().unwrap().parse().unwrap();
    assert_ne!(permissions & permission::MANAGE_MESSAGES, 0);

    bot.ann.run(bot.ann.dm(), "/bettler play cards:k");
    let event = shard.event("INTERACTION_CREATE").await;
    assert!(event["member"].is_null() && event["guild_id"].is_null());
    assert_eq!(event["user"]["id"], bot.ann.id().to_string());
}

#[tokio::test]
async fn the_client_sends_only_what_was_registered() {
    let bot = with_commands().await;
    for (line, reason) in [
        ("/karuta", "no command"),
        ("/bettler", "no subcommand"),
        ("/bettler play", "required"),
        ("/bettler play q", "no `name:value`"),
        ("/bettler play cards:", "empty"),
        ("/bettler play cards:0123456789", "over 9"),
        ("/bettler play cards:q seats:5", "over 4"),
        ("/bettler play cards:q seats:three", "invalid digit"),
        ("/bettler play cards:q level:hard", "no choice"),
        ("/bettler play cards:q player:<@1>", "nobody"),
        ("/close", "needs permissions"),
    ] {
        let error = format!("{:#}", bot.ann.try_run(bot.cards, line).unwrap_err());
        assert!(error.contains(reason), "{line}: {error}");
    }
    bot.ann.make_moderator(bot.guild);
    let thread = bot.discord.thread(bot.cards, "side");
    bot.ann.run(thread, "/close");
    bot.discord.archive(thread);
    assert!(bot.ann.try_run(thread, "/close").is_err());
    assert!(bot.ann.try_run(bot.ann.dm(), "/close").is_err());
}

#[tokio::test]
async fn a_remembered_button_can_be_pressed_but_a_disabled_one_cannot() {
    let bot = Bot::new();
    let mut shard = bot.session(json!({})).await;
    let old = bot.lobby(bot.cards).await;
    let mut ready = button("Ready");
    ready["disabled"] = true.into();
    bot.edit(&old, json!({"components": [row([ready])]})).await.ok();
    let new = bot.newest(bot.cards);
    assert!(bot.ann.try_press(&new, "Ready").is_err() && bot.ann.try_press(&new, "Join").is_err());

    bot.discord.delete_message(&new);
    let press = bot.ann.press(&old, "Join");
    let event = shard.event("INTERACTION_CREATE").await;
    assert_eq!(
        (&event["data"]["custom_id"], &event["message"]["id"]),
        (&"Join".into(), &old.id.into())
    );
    bot.answer(&press, json!({"type": 7, "data": text("hi")})).await.refused(404, 10008);
}

#[tokio::test]
async fn a_form_is_sent_only_when_its_fields_fit() {
    let bot = Bot::new();
    let command = bot.command().await;
    bot.answer(&command, modal(1)).await.ok();
    let form = command.modal().await;
    for answers in [&[][..], &[("Field 0", "123456789")], &[("f0", "x"), ("f1", "x")]] {
        assert!(bot.ann.try_submit(&form, answers).is_err(), "{answers:?}");
    }
    assert!(bot.bob.try_submit(&form, &[("f0", "x")]).is_err());
    bot.ann.submit(&form, &[("Field 0", "12345678")]);
}

#[tokio::test]
async fn a_wait_ends_when_the_bot_acts() {
    let bot = Bot::new();
    let (seen, (), posted) = tokio::join!(
        biased;
        bot.bob.wait_for_button(bot.cards, "Join"),
        bot.discord.wait_until("a request", || !bot.discord.requests().is_empty()),
        bot.lobby(bot.cards),
    );
    assert_eq!(seen.id, posted.id);
}

#[tokio::test]
#[should_panic(expected = "#cards\n  Bettler: Lobby [Join]")]
async fn a_wait_in_vain_prints_the_chat() {
    let bot = Bot::with(Config { timeout: Duration::from_millis(20), ..lifted() });
    bot.lobby(bot.cards).await;
    bot.ann.wait_for_text(bot.cards, "Your turn").await;
}

#[tokio::test]
async fn without_history_only_the_present_and_the_failures_are_kept() {
    let bot = Bot::with(Config { keep_history: false, ..lifted() });
    bot.upload("POST", &messages(bot.cards), json!({}), &[b"123"]).await.ok();
    bot.post(bot.cards, text("")).await.refused(400, 50006);
    let file = &bot.newest(bot.cards).attachments[0];
    assert_eq!((file.size, file.bytes.len()), (3, 0));
    assert_eq!((bot.ann.history(bot.cards).len(), bot.discord.requests().len()), (0, 1));
}
