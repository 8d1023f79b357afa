//! What kind of place an interaction comes from, and what is lacking there to show a table.

use bettler_host::{PlaceKind, THREAD_MEMBERSHIP};
use serenity::all::{ChannelType, GuildId, Permissions};

use crate::permissions::{self, allows};
use crate::servers::Servers;
use crate::wire::{Channel, GUILD_INSTALL, Interaction, USER_INSTALL};

/// `is_known_dm` says that its channel is known as the person's DM with the bot.
pub(super) fn kind_and_missing_permissions(
    it: &Interaction,
    servers: &Servers,
    is_known_dm: bool,
) -> (PlaceKind, Vec<String>) {
    let channel = it.channel.as_ref();
    let Some(server) = it.guild_id else {
        // A DM between two people has the same type as one with the bot. In doubt, others read along.
        let is_for_two = channel.is_none_or(|channel| channel.kind == ChannelType::Private);
        let is_direct = is_for_two && it.is_in_bot_dm().unwrap_or(is_known_dm);
        return (if is_direct { PlaceKind::Direct } else { PlaceKind::Guest }, Vec::new());
    };
    let is_member = servers.has(server).unwrap_or(it.comes_through(GUILD_INSTALL));
    if !is_member && it.comes_through(USER_INSTALL) {
        let user_may = it.member.as_ref().and_then(|member| member.permissions);
        let external = (Permissions::USE_EXTERNAL_APPS, permissions::EXTERNAL_APPS);
        return (
            PlaceKind::Guest,
            missing([to_send(channel), external], user_may.unwrap_or_default()),
        );
    }
    let bot_may = it.app_permissions.unwrap_or(Permissions::all());
    let (kind, mut missing) = as_a_member(channel, bot_may);
    if channel.is_some_and(|thread| is_outside_private_thread(servers, server, thread, bot_may)) {
        missing.push(THREAD_MEMBERSHIP.to_owned());
    }
    (kind, missing)
}

/// Whether this is a private thread that the bot is not in. The permissions do not show that, but
/// the gateway lists every active thread that the bot can see.
fn is_outside_private_thread(
    servers: &Servers,
    server: GuildId,
    thread: &Channel,
    granted: Permissions,
) -> bool {
    thread.is_private_thread()
        && !thread.thread.archived
        && granted.view_channel()
        && !allows(granted, Permissions::MANAGE_THREADS)
        && servers.is_available(server)
        && servers.channel(thread.id).is_none_or(|known| !known.is_current)
}

/// Whether the bot can open threads in a channel, and which permissions it lacks to show a table.
fn as_a_member(channel: Option<&Channel>, granted: Permissions) -> (PlaceKind, Vec<String>) {
    let threads = Permissions::VIEW_CHANNEL
        | Permissions::CREATE_PUBLIC_THREADS
        | Permissions::SEND_MESSAGES_IN_THREADS;
    let threaded =
        channel.is_some_and(|it| it.kind == ChannelType::Text) && allows(granted, threads);
    let kind = if threaded { PlaceKind::Threaded } else { PlaceKind::Shared };
    (kind, missing([(Permissions::VIEW_CHANNEL, permissions::VIEW), to_send(channel)], granted))
}

fn to_send(channel: Option<&Channel>) -> (Permissions, &'static str) {
    match channel.and_then(Channel::thread_of) {
        Some(_) => (Permissions::SEND_MESSAGES_IN_THREADS, permissions::SEND_IN_THREADS),
        None => (Permissions::SEND_MESSAGES, permissions::SEND),
    }
}

fn missing(needed: [(Permissions, &str); 2], granted: Permissions) -> Vec<String> {
    let missing = needed.into_iter().filter(|(permission, _)| !allows(granted, *permission));
    missing.map(|(_, name)| name.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn found_in(kind: ChannelType, granted: Permissions) -> (PlaceKind, Vec<String>) {
        let channel = json!({"id": "1", "type": kind, "parent_id": "2"});
        as_a_member(Some(&serde_json::from_value(channel).unwrap()), granted)
    }

    #[test]
    fn threads_are_offered_only_where_one_can_be_made_and_used() {
        let kind = |channel, lacking| {
            found_in(channel, Permissions::all() - Permissions::ADMINISTRATOR - lacking).0
        };
        assert_eq!(kind(ChannelType::Text, Permissions::empty()), PlaceKind::Threaded);
        for channel in [ChannelType::Voice, ChannelType::News, ChannelType::PublicThread] {
            assert_eq!(kind(channel, Permissions::empty()), PlaceKind::Shared);
        }
        for lacking in [Permissions::CREATE_PUBLIC_THREADS, Permissions::SEND_MESSAGES_IN_THREADS] {
            assert_eq!(kind(ChannelType::Text, lacking), PlaceKind::Shared);
        }
    }

    #[test]
    fn a_thread_has_its_own_permission_to_send() {
        let granted = Permissions::VIEW_CHANNEL | Permissions::SEND_MESSAGES;
        assert_eq!(found_in(ChannelType::Text, granted).1, [""; 0]);
        assert_eq!(found_in(ChannelType::PublicThread, granted).1, ["Send Messages in Threads"]);
    }

    #[test]
    fn only_what_is_certain_to_be_the_bots_own_dm_is_private() {
        let is_direct = |kind: ChannelType, context: Value, is_known_dm| {
            let interaction = json!({
                "id": "1", "token": "", "type": 2, "data": {}, "channel_id": "2",
                "channel": {"id": "2", "type": kind}, "context": context,
            });
            let (it, servers) =
                (serde_json::from_value(interaction).unwrap(), Servers::on_shards(1));
            kind_and_missing_permissions(&it, &servers, is_known_dm).0 == PlaceKind::Direct
        };
        assert!(is_direct(ChannelType::Private, json!(1), false));
        assert!(is_direct(ChannelType::Private, Value::Null, true));
        for context in [json!(0), json!(2), json!(3), json!("new"), Value::Null] {
            assert!(!is_direct(ChannelType::Private, context, false));
        }
        for context in [json!(1), json!(2), Value::Null] {
            assert!(!is_direct(ChannelType::GroupDm, context, true));
        }
    }
}
