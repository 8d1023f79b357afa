//! Discord's rules for what a member may do in a channel.

use std::collections::HashMap;

use bettler_host::Access;
use serenity::all::{ChannelType, GuildId, Permissions, RoleId, Timestamp, UserId};

use crate::wire::{Channel, Member, Role};

// By the names in Discord's settings.
pub(crate) const VIEW: &str = "View Channel";
pub(crate) const SEND: &str = "Send Messages";
pub(crate) const SEND_IN_THREADS: &str = "Send Messages in Threads";
pub(crate) const EXTERNAL_APPS: &str = "Use External Apps";
pub(crate) const ATTACH: &str = "Attach Files";

/// The member flags by which AutoMod silences someone for their name or their server tag.
const QUARANTINED: u64 = 1 << 7 | 1 << 10;

/// What a server grants before any channel's own settings.
pub(crate) struct Grants {
    pub(crate) server: GuildId,
    pub(crate) owner: UserId,
    pub(crate) roles: HashMap<RoleId, Role>,
}

impl Grants {
    /// A member's permissions in `channel`. For a thread, pass its parent, whose permissions it
    /// shares.
    pub(crate) fn of(&self, user: UserId, member: &Member, channel: &Channel) -> Permissions {
        // The role that everyone has shares the server's id.
        let everyone = RoleId::new(self.server.get());
        let roles = member.roles.iter().chain([&everyone]).filter_map(|id| self.roles.get(id));
        let mut held: Permissions = roles.map(|role| role.permissions).collect();
        if user == self.owner || held.administrator() {
            return Permissions::all();
        }
        let own_roles: Vec<u64> = member.roles.iter().map(|role| role.get()).collect();
        for ids in [&[everyone.get()][..], &own_roles, &[user.get()]] {
            let fitting =
                channel.permission_overwrites.iter().filter(|it| ids.contains(&it.id.get()));
            held -= fitting.clone().map(|it| it.deny).collect::<Permissions>();
            held |= fitting.map(|it| it.allow).collect::<Permissions>();
        }
        // The chat of a voice channel is only for those who may join it.
        if matches!(channel.kind, ChannelType::Voice | ChannelType::Stage) && !held.connect() {
            return Permissions::empty();
        }
        if is_silenced(member) {
            held &= Permissions::VIEW_CHANNEL | Permissions::READ_MESSAGE_HISTORY;
        }
        held
    }
}

fn is_silenced(member: &Member) -> bool {
    let timed_out = member.communication_disabled_until.is_some_and(|end| end > Timestamp::now());
    timed_out || member.pending || member.flags & QUARANTINED != 0
}

pub(crate) fn allows(held: Permissions, wanted: Permissions) -> bool {
    held.contains(wanted) || held.administrator()
}

/// What someone with these permissions may do in a place. For a private thread, they have to be
/// in it as well, unless they manage threads.
pub(crate) fn access(held: Permissions, place: &Channel) -> Access {
    let needed = match place.thread_of() {
        None => Permissions::SEND_MESSAGES,
        Some(_) if place.thread.locked => {
            Permissions::SEND_MESSAGES_IN_THREADS | Permissions::MANAGE_THREADS
        }
        Some(_) => Permissions::SEND_MESSAGES_IN_THREADS,
    };
    match (held.view_channel(), held.contains(needed)) {
        (false, _) => Access::Barred,
        (true, false) => Access::Reads,
        (true, true) => Access::Writes,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;

    /// In a server where everyone has these permissions.
    fn access_of(member: Value, everyone: Permissions, kind: u8) -> Access {
        let role: Role = from_value(json!({"id": "1", "permissions": everyone})).unwrap();
        let (server, owner) = (GuildId::new(1), UserId::new(2));
        let grants = Grants { server, owner, roles: HashMap::from([(role.id, role)]) };
        let channel = from_value(json!({"id": "3", "type": kind})).unwrap();
        access(grants.of(UserId::new(4), &from_value(member).unwrap(), &channel), &channel)
    }

    const CHAT: Permissions = Permissions::VIEW_CHANNEL.union(Permissions::SEND_MESSAGES);

    #[test]
    fn whoever_is_quarantined_or_has_not_accepted_the_rules_only_reads() {
        for member in [json!({"pending": true}), json!({"flags": 128}), json!({"flags": 1024})] {
            assert_eq!(access_of(member, CHAT, 0), Access::Reads);
        }
        let served = json!({"communication_disabled_until": "2021-01-01T00:00:00Z", "flags": 1});
        assert_eq!(access_of(served, CHAT, 0), Access::Writes);
    }

    #[test]
    fn the_chat_of_a_voice_channel_takes_the_right_to_connect() {
        assert_eq!(access_of(json!({}), CHAT, 2), Access::Barred);
        assert_eq!(access_of(json!({}), CHAT | Permissions::CONNECT, 2), Access::Writes);
    }
}
