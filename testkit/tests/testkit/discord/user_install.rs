//! The app on a person's own account, and user commands.

use std::time::Duration;

use bettler_testkit::discord::{ChannelId, Interaction, permission};
use serde_json::{Value, json};

use super::bot::{Bot, DIRECT_MESSAGES, GUILD_MESSAGES, button, row, text};

fn commands(integration_types: &[u8], contexts: &[u8]) -> Value {
    let named = [json!({"name": "hand", "description": "d"}), json!({"name": "Dare", "type": 2})];
    let offered = named.map(|mut command| {
        (command["integration_types"], command["contexts"]) =
            (json!(integration_types), json!(contexts));
        command
    });
    json!(offered)
}

/// Ann has installed the app. Returns her DM with Bob too.
async fn installed() -> (Bot, ChannelId) {
    let bot = Bot::new();
    bot.discord.enable_user_install();
    bot.register(commands(&[0, 1], &[0, 1, 2])).await.ok();
    bot.ann.install();
    let chat = bot.discord.private_chat(&[&bot.ann, &bot.bob]);
    (bot, chat)
}

async fn answered_with_a_lobby(bot: &Bot, channel: ChannelId) -> Interaction {
    let command = bot.ann.run(channel, "/hand");
    let lobby = json!({"content": "Lobby", "components": [row([button("Join")])]});
    bot.answer(&command, json!({"type": 4, "data": lobby})).await.ok();
    command
}

#[tokio::test]
async fn commands_are_offered_by_the_portal_their_contexts_and_who_has_installed_them() {
    Bot::new().register(commands(&[0, 1], &[0, 1, 2])).await.refused(400, 50035);

    let (bot, chat) = installed().await;
    let far = bot.discord.channel(bot.discord.guild_without_bot("Far"), "cards");
    let offered = |channel| [&bot.ann, &bot.bob].map(|it| it.try_run(channel, "/hand").is_ok());
    assert_eq!([chat, far, bot.cards].map(offered), [[true, false], [true, false], [true, true]]);
    bot.register(commands(&[0, 1], &[0, 1])).await.ok();
    assert_eq!([chat, far].map(offered), [[false, false], [true, false]]);
    bot.register(commands(&[0], &[0, 1, 2])).await.ok();
    assert_eq!([chat, far].map(offered), [[false, false]; 2]);
}

#[tokio::test]
async fn an_interaction_names_its_context_and_the_installer_whoever_presses() {
    let (bot, chat) = installed().await;
    let group = bot.discord.private_chat(&[&bot.ann, &bot.bob, &bot.discord.user("Cy")]);
    let mut shard = bot.session(json!({"intents": GUILD_MESSAGES | DIRECT_MESSAGES})).await;
    let ann = bot.ann.id().to_string();
    for (channel, kind) in [(chat, 1), (group, 3)] {
        answered_with_a_lobby(&bot, channel).await;
        bot.bob.press(&bot.newest(channel), "Join");
        for user in [&bot.ann, &bot.bob] {
            let event = shard.event("INTERACTION_CREATE").await;
            assert_eq!((&event["context"], &event["channel"]["type"]), (&json!(2), &json!(kind)));
            assert_eq!(event["authorizing_integration_owners"], json!({"1": ann}));
            assert_eq!(event["user"]["id"], user.id().to_string());
        }
        bot.bob.say(channel, "hi");
        bot.discord.delete_message(&bot.ann.sees(channel)[0]);
        shard.assert_quiet().await;
    }
    bot.ann.run(bot.cards, "/hand");
    let owners = shard.event("INTERACTION_CREATE").await["authorizing_integration_owners"].take();
    assert_eq!(owners, json!({"0": bot.guild.to_string(), "1": ann}));
}

#[tokio::test]
async fn without_the_bot_there_are_no_channel_routes_and_five_follow_ups_for_fifteen_minutes() {
    let (bot, chat) = installed().await;
    let far = bot.discord.channel(bot.discord.guild_without_bot("Far"), "cards");
    for channel in [chat, far] {
        let command = answered_with_a_lobby(&bot, channel).await;
        bot.post(channel, text("hi")).await.refused(403, 50001);
        bot.edit(&bot.newest(channel), text("hi")).await.refused(403, 50001);
        let thread = json!({"name": "side", "type": 11});
        bot.call("POST", &format!("/channels/{channel}/threads"), thread).await.refused(403, 50001);
        for _ in 0..5 {
            bot.webhook("POST", &command, "", text("more")).await.ok();
        }
        bot.webhook("POST", &command, "", text("more")).await.refused(400, 40094);
        bot.webhook("PATCH", &command, "/messages/@original", text("hi")).await.ok();
        bot.discord.skip(Duration::from_secs(15 * 60 + 1));
        bot.webhook("PATCH", &command, "/messages/@original", text("hi")).await.refused(401, 50027);
    }
    let with_the_bot = answered_with_a_lobby(&bot, bot.cards).await;
    for _ in 0..6 {
        bot.webhook("POST", &with_the_bot, "", text("more")).await.ok();
    }
}

#[tokio::test]
async fn an_answer_is_ephemeral_where_the_person_may_not_use_external_apps_or_send() {
    let (bot, _) = installed().await;
    let far = bot.discord.guild_without_bot("Far");
    let channel = bot.discord.channel(far, "cards");
    for lacking in [permission::USE_EXTERNAL_APPS, permission::SEND_MESSAGES] {
        bot.discord.change_role(far, far.everyone(), permission::MEMBER & !lacking);
        let command = answered_with_a_lobby(&bot, channel).await;
        bot.webhook("POST", &command, "", text("more")).await.ok();
        assert!(bot.newest(channel).ephemeral && bot.bob.sees(channel).is_empty());
    }
    assert!(bot.ann.try_run_on(channel, "Dare", &bot.bob).is_err());
}

#[tokio::test]
async fn the_bot_cannot_write_to_someone_who_has_neither_a_guild_with_it_nor_the_app() {
    let (bot, _) = installed().await;
    bot.discord.kick_bot(bot.guild);
    bot.post(bot.ann.dm(), text("hi")).await.ok();
    bot.post(bot.bob.dm(), text("hi")).await.refused(403, 50278);
}

#[tokio::test]
async fn a_user_command_has_a_name_alone_and_comes_with_its_target() {
    let (bot, chat) = installed().await;
    let mut shard = bot.session(json!({})).await;
    bot.ann.run_on(chat, "Dare", &bot.bob);
    let (data, bob) = (shard.event("INTERACTION_CREATE").await["data"].take(), bot.bob.id());
    assert_eq!((&data["type"], &data["target_id"]), (&json!(2), &json!(bob.to_string())));
    assert_eq!(data["resolved"]["users"][bob.to_string()]["global_name"], "Bob");

    let option = json!({"type": 3, "name": "word", "description": "d"});
    for (key, value) in [
        ("description", json!("d")),
        ("description_localizations", json!({"de": "d"})),
        ("options", json!([option])),
        ("name", json!("x".repeat(33))),
    ] {
        let mut command = json!({"name": "Dare", "type": 2});
        command[key] = value;
        bot.register(json!([command])).await.refused(400, 50035);
    }
    let many: Value = (0..16).map(|it| json!({"name": format!("Dare {it}"), "type": 2})).collect();
    bot.register(many).await.refused(400, 50035);
}
