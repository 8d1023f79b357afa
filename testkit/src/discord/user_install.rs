//! The app on a person's own account, and the places where that lets it answer.

use serde_json::Value;

use super::channel::Kind;
use super::id::{self, ChannelId, GuildId, UserId};
use super::message::Message;
use super::world::World;
use super::{Discord, User, permission};

/// The installations that an interaction comes through.
#[derive(Clone, Copy)]
pub(super) struct Owners {
    pub(super) guild: bool,
    /// Not always the one who acts: anyone can press a button that they see.
    pub(super) user: Option<UserId>,
}

impl Owners {
    pub(super) fn is_user_only(self) -> bool {
        !self.guild
    }

    /// As `authorizing_integration_owners`, for an interaction in `guild` or in none.
    pub(super) fn json(self, guild: Option<GuildId>) -> Value {
        let guild = self.guild.then(|| ("0", guild.map_or("0".to_owned(), |it| it.to_string())));
        guild.into_iter().chain(self.user.map(|user| ("1", user.to_string()))).collect()
    }
}

/// The person through whose installation `message` was made, if any.
pub(super) fn installer_behind(message: &Message) -> Option<UserId> {
    let metadata = message.interaction_metadata.as_ref()?;
    id::read(&metadata["authorizing_integration_owners"]["1"]).map(UserId)
}

impl World {
    /// An interaction's `context`: a guild, the bot's DM, or a DM among people.
    pub(super) fn context(&self, channel: ChannelId) -> u8 {
        match self.channel(channel).kind {
            Kind::Text { .. } | Kind::Thread(_) => 0,
            Kind::Dm(_) => 1,
            Kind::Private(_) => 2,
        }
    }

    /// Whether a guild's installation offers the app in `channel`.
    pub(super) fn is_installed_in(&self, channel: ChannelId) -> bool {
        let channel = self.channel(channel);
        match channel.kind {
            Kind::Dm(user) => !self.people[&user].has_installed || self.shares_a_guild(user),
            _ => channel.guild().is_some_and(|guild| self.guilds[&guild].has_commands),
        }
    }

    /// Whether the bot may write to them at all.
    pub(super) fn knows_the_bot(&self, user: UserId) -> bool {
        !self.takes_user_installs || self.people[&user].has_installed || self.shares_a_guild(user)
    }

    fn shares_a_guild(&self, user: UserId) -> bool {
        self.guilds.iter().any(|(id, guild)| guild.has_bot && self.is_member(user, *id))
    }

    pub(super) fn app_permissions(&self, owners: Owners, user: UserId, channel: ChannelId) -> u64 {
        match self.channel(channel).kind {
            Kind::Private(_) => permission::APP_AMONG_PEOPLE,
            _ if owners.is_user_only() => self.permissions_of(user, channel),
            _ => self.bot_permissions(channel),
        }
    }

    pub(super) fn may_send(&self, user: UserId, channel: ChannelId) -> bool {
        let needed = match self.channel(channel).thread() {
            Some(_) => permission::SEND_MESSAGES_IN_THREADS,
            None => permission::SEND_MESSAGES,
        };
        self.permissions_of(user, channel) & needed != 0
    }

    /// Whether a user-installed app may answer `user` for everyone in `channel`.
    pub(super) fn lets_apps_post(&self, user: UserId, channel: ChannelId) -> bool {
        let external = self.permissions_of(user, channel) & permission::USE_EXTERNAL_APPS != 0;
        self.channel(channel).guild().is_none() || (external && self.may_send(user, channel))
    }
}

impl Discord {
    /// Turns User Install on in the portal. From then on the bot's DMs reach only those who have
    /// installed it or share a guild with it (50278).
    pub fn enable_user_install(&self) {
        self.shared.change(|world| world.takes_user_installs = true);
    }

    /// Creates a DM between two people, or a group DM for more. Its channel routes answer 50001, and
    /// the bot hears nothing from it but interactions.
    #[track_caller]
    pub fn private_chat(&self, people: &[&User]) -> ChannelId {
        assert!((2..=10).contains(&people.len()), "a DM among people has 2 to 10 of them");
        let kind = Kind::Private(people.iter().map(|person| person.id()).collect());
        self.shared.change(|world| world.add_channel("private chat", kind))
    }
}

impl User {
    /// Adds the app to their account. They then see its commands wherever those are offered.
    #[track_caller]
    pub fn install(&self) {
        assert!(self.discord.shared.world.lock().takes_user_installs, "User Install is off");
        self.person(|person| person.has_installed = true);
    }
}
