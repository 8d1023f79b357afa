//! A slash command, whole or in the typing, a press or a filled-in modal, as the host's request.

use bettler_host::{Incoming, Language, PlaceKind, Request, THREAD_MEMBERSHIP};
use serenity::all::{
    ChannelId, ChannelType, GuildId, InteractionType, MessageFlags, MessageId, Permissions,
};
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::commands;
use crate::ids;
use crate::permissions::{self, allows};
use crate::rest::Token;
use crate::servers::Servers;
use crate::wire::{Channel, Interaction};

pub(crate) struct InteractionRequest {
    pub(super) incoming: Incoming,
    pub(super) channel: ChannelId,
    pub(super) server: Option<GuildId>,
    /// The server has the bot's commands, but not the bot.
    pub(super) lacks_bot: bool,
    pub(super) token: Token,
    pub(super) arrived: Instant,
    pub(super) pressed: Option<Pressed>,
    /// The option that is being typed, if the command is not sent yet.
    pub(crate) focused: Option<String>,
}

/// The message whose button was pressed.
#[derive(Clone)]
pub(super) struct Pressed {
    pub(super) id: MessageId,
    pub(super) message: bettler_host::MessageId,
    pub(super) ephemeral: bool,
}

impl InteractionRequest {
    pub(crate) fn read(
        adapter: &Adapter,
        it: Interaction,
        arrived: Instant,
    ) -> Option<InteractionRequest> {
        let (id, server, channel, details) = (it.id, it.guild_id, it.channel_id, it.channel);
        let focused = commands::focused(&it.data.options);
        let (request, pressed) = match it.kind {
            InteractionType::Autocomplete if focused.is_none() => return None,
            InteractionType::Command | InteractionType::Autocomplete => {
                (commands::request(it.data.name, it.data.options), None)
            }
            InteractionType::Component => (Request::Press(it.data.custom_id), it.message),
            InteractionType::Modal => {
                let value = it.data.typed().to_owned();
                (Request::Form { id: it.data.custom_id, value }, None)
            }
            // Pings go to HTTP endpoints.
            _ => return None,
        };
        let pressed = pressed.map(|message| Pressed {
            id: message.id,
            message: ids::message(channel, message.id),
            ephemeral: message.flags & MessageFlags::EPHEMERAL.bits() != 0,
        });
        let (user, user_may, member) = match it.member {
            Some(acting) => (acting.user, acting.permissions, Some(acting.member)),
            None => (it.user?, None, None),
        };
        let nickname = member.as_ref().and_then(|member| member.nick.clone());
        adapter.lookup.avatars.record(&user);
        adapter.lookup.begin_request(user.id, server.zip(member));
        if details.as_ref().is_some_and(|it| it.kind == ChannelType::Private) {
            adapter.directs.record(user.id, channel);
        }

        let bot_may = it.app_permissions.unwrap_or(Permissions::all());
        let (kind, mut missing_permissions) = match server {
            Some(_) => kind_and_missing_permissions(details.as_ref(), bot_may),
            None => (PlaceKind::Direct, Vec::new()),
        };
        if let (Some(server), Some(thread)) = (server, &details)
            && is_outside_private_thread(&adapter.servers, server, thread, bot_may)
        {
            missing_permissions.push(THREAD_MEMBERSHIP.to_owned());
        }
        let incoming = Incoming {
            event: id.to_string(),
            at: ids::time_of(id.get()),
            account: ids::account(user.id),
            name: user.name(),
            nickname,
            place: ids::place(channel),
            kind,
            parent: details.as_ref().and_then(Channel::thread_of).map(ids::place),
            language: Language::of_locale(&it.locale),
            replying_to: None,
            server: server.map(|server| server.to_string()),
            moderator: user_may.is_some_and(|may| allows(may, Permissions::MANAGE_MESSAGES)),
            missing_permissions,
            request,
        };
        let lacks_bot = server.is_some_and(|server| adapter.servers.has(server) == Some(false));
        let token =
            Token { application: adapter.application, interaction: id, secret: it.token.into() };
        Some(InteractionRequest {
            incoming,
            channel,
            server,
            lacks_bot,
            token,
            arrived,
            pressed,
            focused,
        })
    }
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
fn kind_and_missing_permissions(
    channel: Option<&Channel>,
    granted: Permissions,
) -> (PlaceKind, Vec<String>) {
    let send = match channel.and_then(Channel::thread_of) {
        Some(_) => (Permissions::SEND_MESSAGES_IN_THREADS, permissions::SEND_IN_THREADS),
        None => (Permissions::SEND_MESSAGES, permissions::SEND),
    };
    let needed = [(Permissions::VIEW_CHANNEL, permissions::VIEW), send].into_iter();
    let missing = needed.filter(|(permission, _)| !allows(granted, *permission));
    let threads = Permissions::VIEW_CHANNEL
        | Permissions::CREATE_PUBLIC_THREADS
        | Permissions::SEND_MESSAGES_IN_THREADS;
    let threaded =
        channel.is_some_and(|it| it.kind == ChannelType::Text) && allows(granted, threads);
    let kind = if threaded { PlaceKind::Threaded } else { PlaceKind::Shared };
    (kind, missing.map(|(_, name)| name.to_owned()).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn found_in(kind: ChannelType, granted: Permissions) -> (PlaceKind, Vec<String>) {
        let channel = json!({"id": "1", "type": kind, "parent_id": "2"});
        kind_and_missing_permissions(Some(&serde_json::from_value(channel).unwrap()), granted)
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
}
