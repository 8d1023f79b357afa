//! Setting the stage: guilds, channels, permissions, and what a server's staff can do to them.

use std::collections::BTreeMap;

use serde_json::json;

use super::channel::Kind;
use super::id::{ChannelId, GuildId, UserId};
use super::members::Role;
use super::message::Message;
use super::user::User;
use super::world::{Guild, OWNER};
use super::{Discord, clock, permission};

impl Discord {
    /// Creates a guild that has the bot and every user in it. With up to 16 shards, the first
    /// guild is on shard 0, the second on shard 1, and so on round.
    pub fn guild(&self, name: &str) -> GuildId {
        self.add_guild(name, true)
    }

    /// Creates a guild that has every user in it, and neither the bot nor its commands.
    pub fn guild_without_bot(&self, name: &str) -> GuildId {
        self.add_guild(name, false)
    }

    fn add_guild(&self, name: &str, has_bot: bool) -> GuildId {
        self.shared.change(|world| {
            let id = GuildId(clock::guild_snowflake(world.guilds.len()));
            let role = |name: &str, permissions| Role { name: name.to_owned(), permissions };
            let guild = Guild {
                name: name.to_owned(),
                channels: Vec::new(),
                owner: OWNER,
                roles: BTreeMap::from([
                    (id.everyone(), role("@everyone", permission::MEMBER)),
                    (id.moderators(), role("Moderators", permission::MODERATOR)),
                ]),
                has_bot,
                has_commands: has_bot,
                bot_permissions: permission::INVITED,
            };
            world.guilds.insert(id, guild);
            world.report_guild("GUILD_CREATE", id, world.guild_json(id));
            id
        })
    }

    /// Creates a text channel, in which the bot has [`permission::INVITED`].
    pub fn channel(&self, guild: GuildId, name: &str) -> ChannelId {
        self.shared.change(|world| {
            let bot_permissions = world.guilds.get(&guild).expect("no such guild").bot_permissions;
            let kind =
                Kind::Text { guild, bot_permissions, overwrites: BTreeMap::new(), threads: vec![] };
            let id = world.add_channel(name, kind);
            world.guild_mut(guild).channels.push(id);
            world.report_channel("CHANNEL_CREATE", id);
            id
        })
    }

    /// Creates a person, who speaks `en-US` and has DMs open.
    pub fn user(&self, name: &str) -> User {
        let id = self.shared.change(|world| {
            let id = UserId(world.clock.snowflake());
            world.add_person(id, name);
            id
        });
        User::new(self.clone(), id)
    }

    /// The name of a channel or thread.
    pub fn channel_name(&self, channel: ChannelId) -> String {
        self.shared.world.lock().channel(channel).name.clone()
    }

    /// Takes [`permission`]s from the bot in a text channel and its threads.
    pub fn deny(&self, channel: ChannelId, permissions: u64) {
        self.change_permissions(channel, |held| held & !permissions);
    }

    /// Takes [`permission`]s from the bot's roles, and so in every channel of the guild.
    pub fn deny_in_guild(&self, guild: GuildId, permissions: u64) {
        let channels = self.shared.change(|world| {
            let guild = world.guild_mut(guild);
            guild.bot_permissions &= !permissions;
            guild.channels.clone()
        });
        channels.into_iter().for_each(|channel| self.deny(channel, permissions));
    }

    /// Gives the bot [`permission`]s in a text channel and its threads.
    pub fn allow(&self, channel: ChannelId, permissions: u64) {
        self.change_permissions(channel, |held| held | permissions);
    }

    fn change_permissions(&self, channel: ChannelId, change: impl FnOnce(u64) -> u64) {
        self.shared.change(|world| {
            let Kind::Text { bot_permissions, .. } = &mut world.channel_mut(channel).kind else {
                panic!("only a text channel has permissions of its own");
            };
            let before = std::mem::replace(bot_permissions, change(*bot_permissions));
            let gained = *bot_permissions & !before;
            world.report_channel("CHANNEL_UPDATE", channel);
            if let Some(guild) = world.channel(channel).guild()
                && gained & permission::VIEW_CHANNEL != 0
            {
                let event = json!({
                    "guild_id": guild.to_string(), "channel_ids": [channel.to_string()],
                    "threads": world.active_threads_json(channel), "members": [],
                });
                world.report_guild("THREAD_LIST_SYNC", guild, event);
            }
        });
    }

    /// Deletes a message, as a moderator would.
    #[track_caller]
    pub fn delete_message(&self, message: &Message) {
        assert!(!message.ephemeral, "an ephemeral message can only be dismissed by its viewer");
        self.shared.change(|world| world.delete(message.channel, message.id));
    }

    /// Deletes a thread, or a channel with its threads. As on Discord, that is one event.
    pub fn delete_channel(&self, id: ChannelId) {
        self.shared.change(|world| {
            let channel = world.channel(id);
            assert!(channel.guild().is_some(), "a DM cannot be deleted");
            let event = if channel.thread().is_some() { "THREAD_DELETE" } else { "CHANNEL_DELETE" };
            for gone in [channel.threads(), &[id]].concat() {
                let channel = world.channel_mut(gone);
                channel.deleted = true;
                channel.messages.clear();
                channel.wake();
            }
            world.report_channel(event, id);
        });
    }

    /// From now on, or no longer, a moderation bot at once deletes each of the bot's posts in a
    /// channel. They stay in its [`history`](User::history).
    pub fn delete_bot_posts(&self, channel: ChannelId, deletes: bool) {
        self.shared.change(|world| world.channel_mut(channel).deletes_bot_posts = deletes);
    }

    /// Removes the bot and its commands from a guild, whose channels then answer 50001.
    pub fn kick_bot(&self, guild: GuildId) {
        self.shared.change(|world| {
            world.report_guild("GUILD_DELETE", guild, json!({"id": guild.to_string()}));
            let guild = world.guild_mut(guild);
            (guild.has_bot, guild.has_commands) = (false, false);
        });
    }

    /// Adds the bot to a guild again, as its invite link does.
    pub fn add_bot(&self, guild: GuildId) {
        self.shared.change(|world| {
            let joined = world.guild_mut(guild);
            (joined.has_bot, joined.has_commands) = (true, true);
            world.report_guild("GUILD_CREATE", guild, world.guild_json(guild));
        });
    }

    /// Adds the commands to a guild and not the bot, as **Add App** does without the `bot` scope.
    pub fn add_commands(&self, guild: GuildId) {
        self.shared.change(|world| world.guild_mut(guild).has_commands = true);
    }

    /// Sets the scopes and [`permission`]s of **Add App**, or with `None` takes that button away.
    /// A new application has `applications.commands` alone.
    pub fn set_install_settings(&self, settings: Option<(&[&str], u64)>) {
        let params = settings
            .map(|(scopes, bits)| json!({"scopes": scopes, "permissions": bits.to_string()}));
        self.shared.change(|world| world.install_params = params);
    }

    /// Tells the bot that a guild has an outage of its own, or that this is over.
    pub fn announce_availability(&self, guild: GuildId, is_available: bool) {
        self.shared.change(|world| match is_available {
            true => world.report_guild("GUILD_CREATE", guild, world.guild_json(guild)),
            false => {
                let event = json!({"id": guild.to_string(), "unavailable": true});
                world.report_guild("GUILD_DELETE", guild, event);
            }
        });
    }
}
