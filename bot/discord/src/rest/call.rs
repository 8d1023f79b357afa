//! The REST calls that the bot makes, and the lane that each one runs in.

use std::sync::Arc;

use serenity::all::{ApplicationId, ChannelId, GuildId, InteractionId, MessageId, UserId};
use serenity::http::{LightMethod, Request, Route};

/// An interaction's token. It has no `Debug`: whoever holds it can write as the bot.
#[derive(Clone)]
pub(crate) struct Token {
    pub(crate) application: ApplicationId,
    pub(crate) interaction: InteractionId,
    pub(crate) secret: Arc<str>,
}

/// A message as a token reaches it.
#[derive(Clone, Copy)]
pub(crate) enum Reached {
    /// The first response, or the pressed message after a response that updates it.
    Original,
    FollowUp(MessageId),
}

#[derive(Clone)]
pub(crate) enum Call {
    Gateway,
    Application,
    Servers,
    Commands(ApplicationId),
    RegisterCommands(ApplicationId),
    Channel(ChannelId),
    Member(GuildId, UserId),
    ThreadMember(GuildId, ChannelId, UserId),
    OpenDirect,
    OpenThread(ChannelId),
    ReopenThread(ChannelId),
    Post(ChannelId),
    Edit(ChannelId, MessageId),
    Delete(ChannelId, MessageId),
    /// A first response that shows no message.
    Acknowledge(Token),
    /// A first response whose message Discord is to return.
    Respond(Token),
    FollowUp(Token),
    EditResponse(Token, Reached),
    DeleteResponse(Token, Reached),
}

/// What Discord splits its buckets by. A lane has one request in flight at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lane {
    Bot,
    /// Look-ups, which must not wait behind messages, nor hold them up.
    Server(GuildId),
    Channel(ChannelId),
    Interaction(InteractionId),
}

impl Lane {
    /// Interaction routes are exempt from the global limit, and do not use the bot's token.
    pub(crate) fn counts_globally(self) -> bool {
        !matches!(self, Lane::Interaction(_))
    }
}

impl Call {
    /// Names the route and method. Safe to log.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Call::Gateway => "get gateway",
            Call::Application => "get application",
            Call::Servers => "list servers",
            Call::Commands(_) => "list commands",
            Call::RegisterCommands(_) => "register commands",
            Call::Channel(_) => "get channel",
            Call::Member(..) => "get member",
            Call::ThreadMember(..) => "get thread member",
            Call::OpenDirect => "open DM",
            Call::OpenThread(_) => "open thread",
            Call::ReopenThread(_) => "reopen thread",
            Call::Post(_) => "post message",
            Call::Edit(..) => "edit message",
            Call::Delete(..) => "delete message",
            Call::Acknowledge(_) | Call::Respond(_) => "answer interaction",
            Call::FollowUp(_) => "follow up",
            Call::EditResponse(_, Reached::Original) => "edit answer",
            Call::EditResponse(_, Reached::FollowUp(_)) => "edit follow-up",
            Call::DeleteResponse(_, Reached::Original) => "delete answer",
            Call::DeleteResponse(_, Reached::FollowUp(_)) => "delete follow-up",
        }
    }

    /// Whether its body is a message.
    pub(crate) fn shows_message(&self) -> bool {
        use Call::*;
        matches!(self, Post(_) | Edit(..) | Respond(_) | FollowUp(_) | EditResponse(..))
    }

    pub(crate) fn lane(&self) -> Lane {
        match self {
            Call::Gateway
            | Call::Application
            | Call::Servers
            | Call::Commands(_)
            | Call::RegisterCommands(_)
            | Call::Channel(_)
            | Call::OpenDirect => Lane::Bot,
            Call::Member(server, _) | Call::ThreadMember(server, ..) => Lane::Server(*server),
            Call::OpenThread(channel)
            | Call::ReopenThread(channel)
            | Call::Post(channel)
            | Call::Edit(channel, _)
            | Call::Delete(channel, _) => Lane::Channel(*channel),
            Call::Acknowledge(token)
            | Call::Respond(token)
            | Call::FollowUp(token)
            | Call::EditResponse(token, _)
            | Call::DeleteResponse(token, _) => Lane::Interaction(token.interaction),
        }
    }

    pub(super) fn request(&self) -> Request<'_> {
        use LightMethod::{Delete, Get, Patch, Post, Put};
        let (method, route) = match *self {
            Call::Gateway => (Get, Route::GatewayBot),
            Call::Application => (Get, Route::Oauth2ApplicationCurrent),
            Call::Servers => (Get, Route::UserMeGuilds),
            Call::Commands(application_id) => (Get, Route::Commands { application_id }),
            Call::RegisterCommands(application_id) => (Put, Route::Commands { application_id }),
            Call::Channel(channel_id) => (Get, Route::Channel { channel_id }),
            Call::Member(guild_id, user_id) => (Get, Route::GuildMember { guild_id, user_id }),
            Call::ThreadMember(_, channel_id, user_id) => {
                (Get, Route::ChannelThreadMember { channel_id, user_id })
            }
            Call::OpenDirect => (Post, Route::UserMeDmChannels),
            // Forum posts and threads without a first message share one path.
            Call::OpenThread(channel_id) => (Post, Route::ChannelForumPosts { channel_id }),
            Call::ReopenThread(channel_id) => (Patch, Route::Channel { channel_id }),
            Call::Post(channel_id) => (Post, Route::ChannelMessages { channel_id }),
            Call::Edit(channel_id, message_id) => {
                (Patch, Route::ChannelMessage { channel_id, message_id })
            }
            Call::Delete(channel_id, message_id) => {
                (Delete, Route::ChannelMessage { channel_id, message_id })
            }
            Call::Acknowledge(ref token) | Call::Respond(ref token) => (Post, token.callback()),
            Call::FollowUp(ref token) => (Post, token.follow_ups()),
            Call::EditResponse(ref token, reached) => (Patch, token.message(reached)),
            Call::DeleteResponse(ref token, reached) => (Delete, token.message(reached)),
        };
        let switch = match self {
            Call::Respond(_) => Some("with_response"),
            Call::Commands(_) => Some("with_localizations"),
            _ => None,
        };
        Request::new(route, method).params(switch.map(|name| vec![(name, "true".into())]))
    }
}

impl Token {
    fn callback(&self) -> Route<'_> {
        Route::InteractionResponse { interaction_id: self.interaction, token: &self.secret }
    }

    fn follow_ups(&self) -> Route<'_> {
        Route::WebhookFollowupMessages { application_id: self.application, token: &self.secret }
    }

    fn message(&self, reached: Reached) -> Route<'_> {
        let (application_id, token) = (self.application, &*self.secret);
        match reached {
            Reached::Original => {
                Route::WebhookOriginalInteractionResponse { application_id, token }
            }
            Reached::FollowUp(message_id) => {
                Route::WebhookFollowupMessage { application_id, token, message_id }
            }
        }
    }
}
