//! Everything the stand-in knows, and the changes that both people and the bot can make.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::avatar::{Avatar, MediaRequest};
use super::channel::{Channel, Kind, Thread};
use super::clock::Clock;
use super::config::Config;
use super::emoji::Emoji;
use super::gateway::{Audience, Gateway, intent};
use super::id::{ChannelId, GuildId, InteractionId, MessageId, RoleId, UserId};
use super::interaction::Exchange;
use super::load::{Ageing, Traffic};
use super::members::{Member, Role};
use super::message::{Message, flag};
use super::permission;
use super::rest::{Buckets, Request};

pub(super) const BOT: UserId = UserId(700_000_000_000_000_001);
/// Owns the application and each new guild, and never shows up.
pub(super) const OWNER: UserId = UserId(700_000_000_000_000_002);

pub(super) struct World {
    pub(super) config: Config,
    pub(super) address: SocketAddr,
    pub(super) clock: Clock,
    pub(super) guilds: BTreeMap<GuildId, Guild>,
    pub(super) channels: HashMap<ChannelId, Channel>,
    pub(super) people: HashMap<UserId, Person>,
    pub(super) exchanges: HashMap<InteractionId, Exchange>,
    pub(super) commands: Vec<Value>,
    pub(super) emojis: Vec<Emoji>,
    pub(super) gateway: Gateway,
    pub(super) buckets: Buckets,
    pub(super) log: Vec<Request>,
    pub(super) media_log: Vec<MediaRequest>,
    pub(super) traffic: Traffic,
    pub(super) ageing: Ageing,
    pub(super) is_down: bool,
    pub(super) is_quarantined: bool,
    pub(super) upload_time: Duration,
    /// Those of **Add App**, from the portal's Default Install Settings.
    pub(super) install_params: Option<Value>,
    /// User Install is on in the portal.
    pub(super) takes_user_installs: bool,
    versions: u64,
}

pub(super) struct Guild {
    pub(super) name: String,
    pub(super) channels: Vec<ChannelId>,
    pub(super) owner: UserId,
    /// All but the bot's own.
    pub(super) roles: BTreeMap<RoleId, Role>,
    pub(super) has_bot: bool,
    pub(super) has_commands: bool,
    /// What its roles give the bot, and so what it has in a new channel.
    pub(super) bot_permissions: u64,
}

pub(super) struct Person {
    pub(super) username: String,
    pub(super) name: String,
    /// Where it differs from that of a plain member.
    pub(super) memberships: HashMap<GuildId, Member>,
    pub(super) locale: String,
    /// With its hash.
    pub(super) avatar: Option<(String, Avatar)>,
    pub(super) is_decorated: bool,
    pub(super) dm: ChannelId,
    pub(super) dms: Dms,
    /// They have added the app to their account.
    pub(super) has_installed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dms {
    Open,
    Closed,
    NoSharedServer,
}

impl World {
    pub(super) fn new(config: Config, address: SocketAddr) -> World {
        let mut world = World {
            config,
            address,
            clock: Clock::new(),
            guilds: BTreeMap::new(),
            channels: HashMap::new(),
            people: HashMap::new(),
            exchanges: HashMap::new(),
            commands: Vec::new(),
            emojis: Vec::new(),
            gateway: Gateway::default(),
            buckets: Buckets::default(),
            log: Vec::new(),
            media_log: Vec::new(),
            traffic: Traffic::default(),
            ageing: Ageing::default(),
            is_down: false,
            is_quarantined: false,
            upload_time: Duration::ZERO,
            install_params: Some(json!({"scopes": ["applications.commands"], "permissions": "0"})),
            takes_user_installs: false,
            versions: 0,
        };
        world.add_person(BOT, "Bettler");
        world.add_person(OWNER, "Owner");
        world
    }

    pub(super) fn gateway_url(&self) -> String {
        self.config.gateway_url.clone().unwrap_or_else(|| format!("ws://{}", self.address))
    }

    pub(super) fn add_person(&mut self, id: UserId, name: &str) {
        let dm = self.add_channel(name, Kind::Dm(id));
        let letters = name.chars().filter(char::is_ascii_alphanumeric).take(20);
        let person = Person {
            username: format!("{}_{}", letters.collect::<String>(), self.people.len())
                .to_ascii_lowercase(),
            name: name.to_owned(),
            memberships: HashMap::new(),
            locale: "en-US".to_owned(),
            avatar: None,
            is_decorated: false,
            dm,
            dms: Dms::Open,
            has_installed: false,
        };
        self.people.insert(id, person);
    }

    pub(super) fn add_channel(&mut self, name: &str, kind: Kind) -> ChannelId {
        let id = ChannelId(self.clock.snowflake());
        self.channels.insert(id, Channel::new(id, name, kind));
        id
    }

    /// `parent` must be a text channel.
    pub(super) fn add_thread(
        &mut self,
        parent: ChannelId,
        name: &str,
        owner: UserId,
        private: bool,
        auto_archive_minutes: u64,
    ) -> ChannelId {
        let thread = Thread {
            guild: self.channel(parent).guild().expect("a thread's parent is in a guild"),
            parent,
            owner,
            private,
            members: HashSet::from([owner]),
            archived: false,
            locked: false,
            auto_archive_minutes,
            active_ms: self.clock.now_ms(),
        };
        let id = self.add_channel(name, Kind::Thread(thread));
        if let Kind::Text { threads, .. } = &mut self.channel_mut(parent).kind {
            threads.push(id);
        }
        if let Some(guild) =
            self.channel(id).guild().filter(|_| self.can_open(BOT, self.channel(id)))
        {
            let mut event = self.channel_json(id);
            event["newly_created"] = true.into();
            self.report_guild("THREAD_CREATE", guild, event);
        }
        id
    }

    /// For ids that the stand-in made or has already looked up.
    pub(super) fn channel(&self, id: ChannelId) -> &Channel {
        self.channels.get(&id).expect("the channel should belong to this stand-in")
    }

    pub(super) fn channel_mut(&mut self, id: ChannelId) -> &mut Channel {
        self.channels.get_mut(&id).expect("the channel should belong to this stand-in")
    }

    pub(super) fn bot_permissions(&self, id: ChannelId) -> u64 {
        match &self.channel(id).kind {
            Kind::Text { guild, .. } if !self.guilds[guild].has_bot => 0,
            Kind::Text { bot_permissions, .. } => *bot_permissions,
            Kind::Thread(thread) => self.bot_permissions(thread.parent),
            Kind::Dm(_) => permission::IN_DM,
            Kind::Private(_) => 0,
        }
    }

    pub(super) fn guild_mut(&mut self, id: GuildId) -> &mut Guild {
        self.guilds.get_mut(&id).expect("no such guild")
    }

    pub(super) fn draft(&mut self, channel: ChannelId, author: UserId) -> Message {
        Message::blank(MessageId(self.clock.snowflake()), channel, author)
    }

    pub(super) fn post(&mut self, mut message: Message) -> Message {
        if message.flags & flag::SILENT == 0 {
            let place = self.channel(message.channel);
            let reached = |user: &UserId| {
                message.is_visible_to(*user)
                    && (place.guild().is_some() || self.can_open(*user, place))
            };
            message.pinged = message.mentions.iter().copied().filter(reached).collect();
        }
        let now = self.clock.now_ms();
        if !message.ephemeral
            && let Some(thread) = self.channel_mut(message.channel).thread_mut()
        {
            thread.active_ms = now;
            self.set_archived(message.channel, false);
            for &user in &message.mentions {
                self.set_thread_member(message.channel, user, true);
            }
        }
        let message = self.publish("MESSAGE_CREATE", message);
        if message.is_from_bot()
            && !message.ephemeral
            && self.channel(message.channel).deletes_bot_posts
        {
            self.delete(message.channel, message.id);
        }
        message
    }

    pub(super) fn edit(&mut self, mut message: Message) -> Message {
        message.version += 1;
        message.edited_ms = Some(self.clock.now_ms());
        message.loading = false;
        self.publish("MESSAGE_UPDATE", message)
    }

    fn publish(&mut self, event: &'static str, mut message: Message) -> Message {
        self.versions += 1;
        message.sequence = self.versions;
        let keep_history = self.config.keep_history;
        let channel = self.channel_mut(message.channel);
        if keep_history && !channel.dismissed.contains(&message.id) {
            channel.history.push(message.clone());
        }
        channel.messages.insert(message.id, message.clone());
        if let Some(follower) = &channel.follower {
            follower.send((Instant::now(), message.clone())).ok();
        }
        channel.wake();
        if let Some(audience) = self.audience_of(&message) {
            self.dispatch(audience, event, self.message_event(&message, audience.guild));
        }
        message
    }

    pub(super) fn delete(&mut self, channel: ChannelId, id: MessageId) {
        let place = self.channel_mut(channel);
        let Some(message) = place.messages.remove(&id) else { return };
        place.wake();
        if let Some(audience) = self.audience_of(&message) {
            let mut event = json!({"id": id.to_string(), "channel_id": channel.to_string()});
            if let Some(guild) = audience.guild {
                event["guild_id"] = guild.into();
            }
            self.dispatch(audience, "MESSAGE_DELETE", event);
        }
    }

    /// Who is told of a message, if anyone listens. Ephemeral ones count as DMs.
    fn audience_of(&self, message: &Message) -> Option<Audience> {
        let channel = self.channel(message.channel);
        let audience = match channel.guild().filter(|_| !message.ephemeral) {
            _ if matches!(channel.kind, Kind::Private(_)) => None?,
            None => Audience { guild: None, intent: intent::DIRECT_MESSAGES },
            _ if !self.can_open(BOT, channel) => None?,
            guild => Audience { guild, intent: intent::GUILD_MESSAGES },
        };
        self.gateway.is_heard(audience).then_some(audience)
    }

    pub(super) fn set_archived(&mut self, id: ChannelId, archived: bool) {
        let now = self.clock.now_ms();
        let thread = self.channel_mut(id).thread_mut().expect("only a thread can be archived");
        if thread.archived != archived {
            (thread.archived, thread.active_ms) = (archived, now);
            self.report_channel("THREAD_UPDATE", id);
        }
    }

    /// The bot hears of every channel, but only of the threads that it can see.
    pub(super) fn report_channel(&mut self, event: &'static str, id: ChannelId) {
        let channel = self.channel(id);
        channel.wake();
        let is_told = channel.thread().is_none() || self.can_open(BOT, channel);
        if let Some(guild) = channel.guild().filter(|_| is_told) {
            self.report_guild(event, guild, self.channel_json(id));
        }
    }

    pub(super) fn skip(&mut self, time: Duration) {
        self.clock.skip(time);
        let now = self.clock.now_ms();
        let is_idle = |it: &Thread| now > it.active_ms + it.auto_archive_minutes * 60_000;
        let live = self.channels.values().filter(|channel| !channel.deleted);
        let idle: Vec<_> =
            live.filter(|it| it.thread().is_some_and(is_idle)).map(|it| it.id).collect();
        for thread in idle {
            self.set_archived(thread, true);
        }
        self.channels.values().for_each(Channel::wake);
    }
}
