//! A slash command, whole or in the typing, a press or a filled-in modal, as the host's request.

use bettler_host::{Incoming, Language, PlaceKind, Request};
use serenity::all::{ChannelId, InteractionType, MessageFlags, MessageId, Permissions, UserId};
use tokio::time::Instant;

use super::place::kind_and_missing_permissions;
use crate::adapter::Adapter;
use crate::commands;
use crate::ids;
use crate::permissions::allows;
use crate::rest::Token;
use crate::wire::{Channel, Interaction};

pub(crate) struct InteractionRequest {
    pub(super) incoming: Incoming,
    pub(super) channel: ChannelId,
    pub(super) user: UserId,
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
    pub(super) fn is_guest(&self) -> bool {
        self.incoming.kind == PlaceKind::Guest
    }

    pub(crate) fn read(
        adapter: &Adapter,
        it: Interaction,
        arrived: Instant,
    ) -> Option<InteractionRequest> {
        let is_known_dm = it.user.as_ref().and_then(|user| adapter.directs.channel(user.id))
            == Some(it.channel_id);
        let (kind, missing_permissions) =
            kind_and_missing_permissions(&it, &adapter.servers, is_known_dm);
        let is_guest = kind == PlaceKind::Guest;
        let (id, server, channel, details) = (it.id, it.guild_id, it.channel_id, it.channel);
        let focused = commands::focused(&it.data.options);
        let (request, pressed) = match it.kind {
            InteractionType::Autocomplete if focused.is_none() => return None,
            InteractionType::Command if let Some(user) = it.data.target_id => {
                (commands::request_on(&it.data.name, user, &adapter.person_menu), None)
            }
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
        let pressed = pressed.map(|pressed| {
            let ephemeral = pressed.flags & MessageFlags::EPHEMERAL.bits() != 0;
            let message = if is_guest && !ephemeral { ids::guest_message } else { ids::message };
            Pressed { id: pressed.id, message: message(channel, pressed.id), ephemeral }
        });
        let (user, user_may, member) = match it.member {
            Some(acting) => (acting.user, acting.permissions, Some(acting.member)),
            None => (it.user?, None, None),
        };
        let nickname = member.as_ref().and_then(|member| member.nick.clone());
        adapter.lookup.avatars.record(&user);
        adapter.lookup.begin_request(user.id, server.zip(member));
        if kind == PlaceKind::Direct {
            adapter.directs.record(user.id, channel);
        }
        // What moderators have chosen for a channel holds whether or not the bot is a member.
        let parent = details.as_ref().and_then(Channel::thread_of).or(is_guest.then_some(channel));

        let incoming = Incoming {
            event: id.to_string(),
            at: ids::time_of(id.get()),
            account: ids::account(user.id),
            name: user.name(),
            nickname,
            place: if is_guest { ids::guest_place(channel) } else { ids::place(channel) },
            kind,
            parent: parent.map(ids::place),
            language: Language::of_locale(&it.locale),
            replying_to: None,
            server: server.map(|server| server.to_string()),
            moderator: user_may.is_some_and(|may| allows(may, Permissions::MANAGE_MESSAGES)),
            missing_permissions,
            request,
        };
        let lacks_bot =
            !is_guest && server.is_some_and(|server| adapter.servers.has(server) == Some(false));
        let token =
            Token { application: adapter.application, interaction: id, secret: it.token.into() };
        Some(InteractionRequest {
            incoming,
            channel,
            user: user.id,
            lacks_bot,
            token,
            arrived,
            pressed,
            focused,
        })
    }
}
