//! A slash command, a press or a filled-in modal, as the host's request.

use bettler_host::{Incoming, Language, PlaceKind, Request};
use serenity::all::{
    ActionRowComponent, ChannelId, ChannelType, GuildId, Interaction, MessageFlags, MessageId,
    PartialChannel, Permissions, User,
};
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::rest::Token;
use crate::{commands, ids, places};

pub(crate) struct Asked {
    pub(super) incoming: Incoming,
    pub(super) channel: ChannelId,
    pub(super) server: Option<GuildId>,
    pub(super) token: Token,
    pub(super) arrived: Instant,
    pub(super) pressed: Option<Pressed>,
}

/// The message whose button was pressed.
#[derive(Clone)]
pub(super) struct Pressed {
    pub(super) id: MessageId,
    pub(super) message: bettler_host::MessageId,
    pub(super) ephemeral: bool,
}

/// The fields that serenity repeats in each kind of interaction.
struct Origin {
    user: User,
    locale: String,
    server: Option<GuildId>,
    channel: ChannelId,
    details: Option<PartialChannel>,
    user_may: Option<Permissions>,
    bot_may: Option<Permissions>,
}

macro_rules! origin {
    ($interaction:ident) => {
        Origin {
            user: $interaction.user,
            locale: $interaction.locale,
            server: $interaction.guild_id,
            channel: $interaction.channel_id,
            details: $interaction.channel,
            user_may: $interaction.member.and_then(|member| member.permissions),
            bot_may: $interaction.app_permissions,
        }
    };
}

impl Asked {
    pub(crate) fn read(adapter: &Adapter, it: Interaction, arrived: Instant) -> Option<Asked> {
        let id = it.id();
        let token =
            Token { application: adapter.application, interaction: id, secret: it.token().into() };
        let (origin, request, pressed) = match it {
            Interaction::Command(it) => (origin!(it), commands::request(it.data), None),
            Interaction::Component(it) => {
                let pressed = Pressed {
                    id: it.message.id,
                    message: ids::message(it.channel_id, it.message.id),
                    ephemeral: it
                        .message
                        .flags
                        .is_some_and(|f| f.contains(MessageFlags::EPHEMERAL)),
                };
                (origin!(it), Request::Press(it.data.custom_id), Some(pressed))
            }
            Interaction::Modal(it) => {
                let mut inputs = it.data.components.into_iter().flat_map(|row| row.components);
                let value = inputs.find_map(|input| match input {
                    ActionRowComponent::InputText(input) => input.value,
                    _ => None,
                });
                let form =
                    Request::Form { id: it.data.custom_id, value: value.unwrap_or_default() };
                (origin!(it), form, None)
            }
            // Nothing that the bot declares is autocompleted, and pings go to HTTP endpoints.
            _ => return None,
        };

        let kind = origin.details.as_ref().map(|details| details.kind);
        match (origin.server, &origin.details) {
            (Some(server), Some(it)) => adapter.places.note(server, it.id, it.kind, it.parent_id),
            (None, _) if kind == Some(ChannelType::Private) => {
                adapter.places.note_direct(origin.user.id, origin.channel);
            }
            _ => {}
        }
        let (place_kind, missing_permissions) = match origin.server {
            Some(_) => standing(kind, origin.bot_may.unwrap_or(Permissions::all())),
            None => (PlaceKind::Direct, Vec::new()),
        };
        let incoming = Incoming {
            event: id.to_string(),
            at: ids::time_of(id.get()),
            account: ids::account(origin.user.id),
            name: origin.user.display_name().to_owned(),
            place: ids::place(origin.channel),
            kind: place_kind,
            parent: origin
                .details
                .as_ref()
                .filter(|it| places::is_thread(it.kind))
                .and_then(|it| it.parent_id)
                .map(ids::place),
            language: Language::of_locale(&origin.locale),
            nickname: None,
            replying_to: None,
            server: origin.server.map(|server| server.to_string()),
            moderator: origin.user_may.is_some_and(|may| allows(may, Permissions::MANAGE_MESSAGES)),
            missing_permissions,
            request,
        };
        let Origin { channel, server, .. } = origin;
        Some(Asked { incoming, channel, server, token, arrived, pressed })
    }
}

fn allows(granted: Permissions, wanted: Permissions) -> bool {
    granted.contains(wanted) || granted.contains(Permissions::ADMINISTRATOR)
}

/// What the bot can do in a server's channel, and which permissions it lacks to show a table there.
fn standing(kind: Option<ChannelType>, granted: Permissions) -> (PlaceKind, Vec<String>) {
    let send = if kind.is_some_and(places::is_thread) {
        (Permissions::SEND_MESSAGES_IN_THREADS, places::SEND_IN_THREADS)
    } else {
        (Permissions::SEND_MESSAGES, places::SEND)
    };
    let needed = [(Permissions::VIEW_CHANNEL, places::VIEW), send].into_iter();
    let missing = needed.filter(|(permission, _)| !allows(granted, *permission));
    let threads = Permissions::VIEW_CHANNEL
        | Permissions::CREATE_PUBLIC_THREADS
        | Permissions::SEND_MESSAGES_IN_THREADS;
    let threaded = kind == Some(ChannelType::Text) && allows(granted, threads);
    let kind = if threaded { PlaceKind::Threaded } else { PlaceKind::Shared };
    (kind, missing.map(|(_, name)| name.to_owned()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_are_offered_only_where_one_can_be_made_and_used() {
        let kind = |channel, lacking| {
            standing(Some(channel), Permissions::all() - Permissions::ADMINISTRATOR - lacking).0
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
        assert_eq!(standing(Some(ChannelType::Text), granted).1, [""; 0]);
        assert_eq!(
            standing(Some(ChannelType::PublicThread), granted).1,
            ["Send Messages in Threads"]
        );
    }
}
