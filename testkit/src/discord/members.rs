//! Who is in a guild, with which roles, and what that lets them do in each channel.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::json;

use super::channel::{Channel, Kind};
use super::gateway::{Audience, intent};
use super::id::{ChannelId, GuildId, RoleId, UserId};
use super::world::{BOT, World};
use super::{Discord, User, permission};

pub(super) struct Role {
    pub(super) name: String,
    pub(super) permissions: u64,
}

#[derive(Clone, Default)]
pub(super) struct Member {
    pub(super) nickname: Option<String>,
    pub(super) roles: BTreeSet<RoleId>,
    pub(super) timed_out_until_ms: Option<u64>,
    pub(super) kicked: bool,
}

/// Whom a channel's overwrite is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// Everyone with the role.
    Role(RoleId),
    /// One person.
    Member(UserId),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Overwrite {
    pub(super) allow: u64,
    pub(super) deny: u64,
}

impl World {
    pub(super) fn member(&self, user: UserId, guild: GuildId) -> Member {
        self.people[&user].memberships.get(&guild).cloned().unwrap_or_default()
    }

    pub(super) fn is_member(&self, user: UserId, guild: GuildId) -> bool {
        if user == BOT { self.guilds[&guild].has_bot } else { !self.member(user, guild).kicked }
    }

    pub(super) fn is_timed_out(&self, user: UserId, guild: GuildId) -> bool {
        let until = self.member(user, guild).timed_out_until_ms;
        until.is_some_and(|until| until > self.clock.now_ms()) && !self.rules_guild(user, guild)
    }

    fn rules_guild(&self, user: UserId, guild: GuildId) -> bool {
        self.guilds[&guild].owner == user
            || self.granted_by_roles(user, guild) & permission::ADMINISTRATOR != 0
    }

    fn granted_by_roles(&self, user: UserId, guild: GuildId) -> u64 {
        let held = self.member(user, guild).roles.into_iter().chain([guild.everyone()]);
        let roles = held.filter_map(|role| self.guilds[&guild].roles.get(&role));
        roles.fold(0, |all, role| all | role.permissions)
    }

    /// A person's permissions in a channel. A thread has those of its parent.
    pub(super) fn permissions_of(&self, user: UserId, channel: ChannelId) -> u64 {
        let (guild, overwrites) = match &self.channel(channel).kind {
            Kind::Dm(_) | Kind::Private(_) => return permission::IN_DM,
            Kind::Thread(thread) => return self.permissions_of(user, thread.parent),
            Kind::Text { guild, overwrites, .. } => (*guild, overwrites),
        };
        if !self.is_member(user, guild) {
            return 0;
        } else if self.rules_guild(user, guild) {
            return permission::ALL;
        }
        let mut held = self.granted_by_roles(user, guild);
        let roles = self.member(user, guild).roles.into_iter().map(Subject::Role).collect();
        for step in [vec![Subject::Role(guild.everyone())], roles, vec![Subject::Member(user)]] {
            let fitting = || step.iter().filter_map(|subject| overwrites.get(subject));
            fitting().for_each(|it| held &= !it.deny);
            fitting().for_each(|it| held |= it.allow);
        }
        if self.is_timed_out(user, guild) {
            held &= permission::VIEW_CHANNEL | permission::READ_MESSAGE_HISTORY;
        }
        held
    }

    /// Whether a person, or the bot, sees a channel.
    pub(super) fn can_open(&self, user: UserId, channel: &Channel) -> bool {
        let held = match user {
            BOT => self.bot_permissions(channel.id),
            _ => self.permissions_of(user, channel.id),
        };
        let is_let_in = match &channel.kind {
            Kind::Dm(recipient) => user == *recipient || user == BOT,
            Kind::Private(people) => people.contains(&user),
            Kind::Thread(thread) if thread.private => {
                thread.members.contains(&user) || held & permission::MANAGE_THREADS != 0
            }
            _ => true,
        };
        is_let_in && held & permission::VIEW_CHANNEL != 0
    }

    pub(super) fn report_guild(
        &mut self,
        event: &'static str,
        guild: GuildId,
        data: serde_json::Value,
    ) {
        if self.guilds[&guild].has_bot {
            self.dispatch(Audience { guild: Some(guild), intent: intent::GUILDS }, event, data);
        }
    }

    fn report_role(&mut self, event: &'static str, guild: GuildId, role: RoleId) {
        let data = json!({"guild_id": guild.to_string(), "role": self.role_json(guild, role)});
        self.report_guild(event, guild, data);
    }
}

/// Roles and overwrites. They are for people: the bot has [`deny`](Discord::deny) and
/// [`allow`](Discord::allow).
impl Discord {
    /// Creates a role with these [`permission`]s.
    pub fn role(&self, guild: GuildId, name: &str, permissions: u64) -> RoleId {
        self.shared.change(|world| {
            let id = RoleId(world.clock.snowflake());
            world.guild_mut(guild).roles.insert(id, Role { name: name.to_owned(), permissions });
            world.report_role("GUILD_ROLE_CREATE", guild, id);
            id
        })
    }

    /// Replaces the [`permission`]s of a role, such as [`GuildId::everyone`].
    pub fn change_role(&self, guild: GuildId, role: RoleId, permissions: u64) {
        self.shared.change(|world| {
            let changed = world.guild_mut(guild).roles.get_mut(&role).expect("no such role");
            changed.permissions = permissions;
            world.report_role("GUILD_ROLE_UPDATE", guild, role);
        });
    }

    /// Deletes a role, and so takes it from everyone.
    pub fn delete_role(&self, guild: GuildId, role: RoleId) {
        self.shared.change(|world| {
            world.guild_mut(guild).roles.remove(&role);
            for member in world.people.values_mut().filter_map(|it| it.memberships.get_mut(&guild))
            {
                member.roles.remove(&role);
            }
            let data = json!({"guild_id": guild.to_string(), "role_id": role.to_string()});
            world.report_guild("GUILD_ROLE_DELETE", guild, data);
        });
    }

    /// Sets what a text channel and its threads allow and deny to a role or a person.
    pub fn overwrite(&self, channel: ChannelId, subject: Subject, allow: u64, deny: u64) {
        self.shared.change(|world| {
            let Kind::Text { overwrites, .. } = &mut world.channel_mut(channel).kind else {
                panic!("only a text channel has permissions of its own");
            };
            overwrites.insert(subject, Overwrite { allow, deny });
            world.report_channel("CHANNEL_UPDATE", channel);
        });
    }

    /// Creates a text channel that only the bot and [moderators](User::make_moderator) see.
    pub fn staff_channel(&self, guild: GuildId, name: &str) -> ChannelId {
        let channel = self.channel(guild, name);
        self.overwrite(channel, Subject::Role(guild.everyone()), 0, permission::VIEW_CHANNEL);
        self.overwrite(channel, Subject::Role(guild.moderators()), permission::VIEW_CHANNEL, 0);
        channel
    }
}

/// Their standing in a guild. Without a privileged intent, the bot is told of no change to a member.
impl User {
    /// Gives them a nickname in one guild.
    pub fn set_nickname(&self, guild: GuildId, nickname: &str) {
        self.change_member(guild, |member| member.nickname = Some(nickname.to_owned()));
    }

    /// Gives them the role [`GuildId::moderators`].
    pub fn make_moderator(&self, guild: GuildId) {
        self.give_role(guild, guild.moderators());
    }

    /// Gives them a role.
    pub fn give_role(&self, guild: GuildId, role: RoleId) {
        self.change_member(guild, |member| member.roles.extend([role]));
    }

    /// Takes a role from them.
    pub fn take_role(&self, guild: GuildId, role: RoleId) {
        self.change_member(guild, |member| member.roles.retain(|held| *held != role));
    }

    /// Hands them the guild.
    pub fn make_owner(&self, guild: GuildId) {
        self.discord.shared.change(|world| {
            world.guild_mut(guild).owner = self.id();
            world.report_guild("GUILD_UPDATE", guild, world.guild_settings_json(guild));
        });
    }

    /// For so long they can only read in the guild.
    pub fn time_out(&self, guild: GuildId, time: Duration) {
        let until_ms = self.discord.now_ms() + time.as_millis() as u64;
        self.change_member(guild, |member| member.timed_out_until_ms = Some(until_ms));
    }

    /// Ends their timeout early.
    pub fn end_timeout(&self, guild: GuildId) {
        self.change_member(guild, |member| member.timed_out_until_ms = None);
    }

    /// Removes them from a guild, with their roles and nickname. Their DM stays as it is.
    pub fn kick_from(&self, guild: GuildId) {
        self.change_member(guild, |member| *member = Member { kicked: true, ..Member::default() });
    }

    /// Lets them back into a guild.
    pub fn rejoin(&self, guild: GuildId) {
        self.change_member(guild, |member| member.kicked = false);
    }

    fn change_member(&self, guild: GuildId, change: impl FnOnce(&mut Member)) {
        self.person(|person| change(person.memberships.entry(guild).or_default()));
    }
}
