//! Who is in a guild or a thread, the bot included, and what they see there.

use std::time::Duration;

use bettler_testkit::discord::{ChannelId, Subject, User, permission};
use serde_json::{Value, json};

use super::bot::{Bot, GUILD_MESSAGES, GUILDS, Reply, Shard, text};

async fn member(bot: &Bot, user: &User) -> Reply {
    bot.call("GET", &format!("/guilds/{}/members/{}", bot.guild, user.id()), Value::Null).await
}

async fn thread_member(bot: &Bot, thread: ChannelId, user: &User) -> Reply {
    bot.call("GET", &format!("/channels/{thread}/thread-members/{}", user.id()), Value::Null).await
}

/// A session, and what it was told of the guild.
async fn listen(bot: &Bot) -> (Shard, Value) {
    let mut shard = bot.session(json!({"intents": GUILDS | GUILD_MESSAGES})).await;
    let guild = shard.event("GUILD_CREATE").await;
    (shard, guild)
}

#[tokio::test]
async fn a_staff_channel_is_seen_by_those_whom_its_overwrites_let_in() {
    let bot = Bot::new();
    let staff = bot.discord.staff_channel(bot.guild, "staff");
    bot.ann.make_moderator(bot.guild);
    bot.post(staff, text("secret")).await.ok();
    let seen = || [&bot.ann, &bot.bob].map(|it| it.sees(staff).len());
    assert_eq!(seen(), [1, 0]);
    assert!(bot.bob.try_say(staff, "hi").is_err());

    let (mut shard, _) = listen(&bot).await;
    bot.discord.overwrite(staff, Subject::Member(bot.ann.id()), 0, permission::VIEW_CHANNEL);
    let overwrites = shard.event("CHANNEL_UPDATE").await["permission_overwrites"].take();
    let hers = json!({"id": bot.ann.id().to_string(), "type": 1, "allow": "0", "deny": "1024"});
    assert!(overwrites.as_array().unwrap().contains(&hers), "{overwrites}");
    let admins = bot.discord.role(bot.guild, "Admins", permission::ADMINISTRATOR);
    assert_eq!(shard.event("GUILD_ROLE_CREATE").await["role"]["permissions"], "8");
    bot.bob.give_role(bot.guild, admins);
    assert_eq!(seen(), [0, 1]);
    shard.assert_quiet().await;
}

#[tokio::test]
async fn a_member_who_is_timed_out_only_reads_and_one_who_is_kicked_is_unknown() {
    let bot = Bot::new();
    let lobby = bot.lobby(bot.cards).await;
    bot.ann.time_out(bot.guild, Duration::from_secs(60));
    assert!(
        bot.ann.try_say(bot.cards, "hi").is_err() && bot.ann.try_press(&lobby, "Join").is_err()
    );
    assert_eq!(bot.ann.sees(bot.cards).len(), 1);
    assert!(member(&bot, &bot.ann).await.ok()["communication_disabled_until"].is_string());
    bot.discord.skip(Duration::from_secs(60));
    bot.ann.say(bot.cards, "hi");

    bot.ann.kick_from(bot.guild);
    assert!(bot.ann.sees(bot.cards).is_empty());
    member(&bot, &bot.ann).await.refused(404, 10007);
    bot.ann.rejoin(bot.guild);
    assert_eq!(member(&bot, &bot.ann).await.ok()["roles"], json!([]));
}

#[tokio::test]
async fn a_private_thread_sends_commands_but_is_closed_to_the_bot_until_it_is_mentioned() {
    let bot = Bot::new();
    bot.register(json!([{"name": "hand", "description": "Your hand"}])).await.ok();
    let thread = bot.discord.private_thread(bot.cards, "ours", &[&bot.ann]);
    let (mut shard, guild) = listen(&bot).await;
    assert_eq!(guild["threads"], json!([]));
    bot.ann.say(thread, "unheard");
    bot.ann.run(thread, "/hand");
    let command = shard.event("INTERACTION_CREATE").await;
    assert_eq!(command["app_permissions"], permission::INVITED.to_string());
    bot.post(thread, text("hi")).await.refused(403, 50001);
    thread_member(&bot, thread, &bot.ann).await.refused(403, 50001);

    bot.ann.mention_bot(thread, "come in");
    for event in ["THREAD_CREATE", "THREAD_MEMBERS_UPDATE", "MESSAGE_CREATE"] {
        shard.event(event).await;
    }
    thread_member(&bot, thread, &bot.ann).await.ok();
    thread_member(&bot, thread, &bot.bob).await.refused(404, 10007);
    assert!(bot.bob.sees(thread).is_empty());

    bot.discord.remove_from_thread(thread, bot.discord.bot_id());
    let removed = &shard.event("THREAD_MEMBERS_UPDATE").await["removed_member_ids"];
    assert_eq!(*removed, json!([bot.discord.bot_id().to_string()]));
    bot.call("GET", &format!("/channels/{thread}"), Value::Null).await.refused(403, 50001);
}

#[tokio::test]
async fn an_unlocked_thread_and_a_guild_that_takes_the_bot_back_take_posts_again() {
    let bot = Bot::new();
    let thread = bot.discord.thread(bot.cards, "side");
    bot.discord.lock(thread);
    let (mut shard, _) = listen(&bot).await;
    bot.discord.unlock(thread);
    assert_eq!(shard.event("THREAD_UPDATE").await["thread_metadata"]["locked"], false);

    bot.discord.kick_bot(bot.guild);
    assert!(shard.event("GUILD_DELETE").await["unavailable"].is_null());
    member(&bot, &bot.ann).await.refused(404, 10004);
    bot.discord.add_commands(bot.guild);
    bot.command().await;
    shard.event("INTERACTION_CREATE").await;
    bot.post(thread, text("hi")).await.refused(403, 50001);
    bot.discord.add_bot(bot.guild);
    assert_eq!(shard.event("GUILD_CREATE").await["threads"][0]["name"], "side");
    bot.post(thread, text("hi")).await.ok();
}

#[tokio::test]
async fn a_moderation_bot_deletes_the_bots_posts_and_no_others() {
    let bot = Bot::new();
    let (mut shard, _) = listen(&bot).await;
    bot.discord.delete_bot_posts(bot.cards, true);
    let posted = bot.post(bot.cards, text("Lobby")).await.ok();
    shard.event("MESSAGE_CREATE").await;
    assert_eq!(shard.event("MESSAGE_DELETE").await["id"], posted["id"]);
    bot.ann.say(bot.cards, "hi");
    assert_eq!((bot.ann.sees(bot.cards).len(), bot.ann.history(bot.cards).len()), (1, 2));
}
