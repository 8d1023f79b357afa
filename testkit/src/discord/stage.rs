//! Setting the stage: guilds, channels, permissions, and what a server's staff can do to them.

use serde_json::json;

use super::channel::Kind;
use super::gateway::{Audience, intent};
use super::id::{ChannelId, GuildId, UserId};
use super::message::Message;
use super::user::User;
use super::world::{Guild, OWNER};
use super::{Discord, clock, permission};

impl Discord {
    /// Creates a guild that has the bot and every user in it. With up to 16 shards, the first
    /// guild is on shard 0, the second on shard 1, and so on round.
    pub fn guild(&self, name: &str) -> GuildId {
        self.shared.change(|world| {
            let id = GuildId(clock::guild_snowflake(world.guilds.len()));
            let guild = Guild {
                name: name.to_owned(),
                channels: Vec::new(),
                has_bot: true,
                bot_permissions: permission::INVITED,
            };
            world.guilds.insert(id, guild);
            let audience = Audience { guild: Some(id), intent: intent::GUILDS };
            world.dispatch(audience, "GUILD_CREATE", world.guild_json(id));
            id
        })
    }

    /// Creates a text channel, in which the bot has [`permission::INVITED`].
    pub fn channel(&self, guild: GuildId, name: &str) -> ChannelId {
        self.shared.change(|world| {
            let bot_permissions = world.guilds.get(&guild).expect("no such guild").bot_permissions;
            let kind = Kind::Text { guild, bot_permissions, threads: vec![] };
            let id = world.add_channel(name, kind);
            world.guilds.get_mut(&guild).expect("no such guild").channels.push(id);
            world.report_channel("CHANNEL_CREATE", id);
            id
        })
    }

    /// Creates a public thread that is not the bot's own, and is archived after a day unused.
    pub fn thread(&self, parent: ChannelId, name: &str) -> ChannelId {
        self.shared.change(|world| world.add_thread(parent, name, OWNER, false, 1440))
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

    /// The threads of a channel, oldest first, whoever started them.
    pub fn threads(&self, parent: ChannelId) -> Vec<ChannelId> {
        let world = self.shared.world.lock();
        let threads = world.channel(parent).threads().iter().copied();
        threads.filter(|id| !world.channel(*id).deleted).collect()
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
            let guild = world.guilds.get_mut(&guild).expect("no such guild");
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
            *bot_permissions = change(*bot_permissions);
            world.report_channel("CHANNEL_UPDATE", channel);
        });
    }

    /// Archives a thread. Edits in it fail until someone posts there or reopens it.
    pub fn archive(&self, thread: ChannelId) {
        self.shared.change(|world| world.set_archived(thread, true));
    }

    /// Archives and locks a thread, so that only those who manage threads can reopen it.
    pub fn lock(&self, thread: ChannelId) {
        self.shared.change(|world| {
            let state =
                world.channel_mut(thread).thread_mut().expect("only a thread can be locked");
            (state.archived, state.locked) = (true, true);
            world.report_channel("THREAD_UPDATE", thread);
        });
    }

    /// Whether this is an archived thread.
    pub fn is_archived(&self, thread: ChannelId) -> bool {
        self.shared.world.lock().channel(thread).is_archived()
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

    /// Removes the bot from a guild, whose channels then answer 50001.
    pub fn kick_bot(&self, guild: GuildId) {
        self.shared.change(|world| {
            world.guilds.get_mut(&guild).expect("no such guild").has_bot = false;
            let audience = Audience { guild: Some(guild), intent: intent::GUILDS };
            world.dispatch(audience, "GUILD_DELETE", json!({"id": guild.to_string()}));
        });
    }
}
