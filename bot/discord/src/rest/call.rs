//! The REST calls that the bot makes, and the resource whose rate limits each one counts against.

use std::sync::Arc;

use reqwest::Method;
use serenity::all::{ApplicationId, ChannelId, GuildId, InteractionId, MessageId, UserId};

/// An interaction's token. It has no `Debug`: whoever holds it can write as the bot.
#[derive(Clone)]
pub(crate) struct Token {
    pub(crate) application: ApplicationId,
    pub(crate) interaction: InteractionId,
    pub(crate) secret: Arc<str>,
}

/// Which of an interaction's messages a call means.
#[derive(Clone, Copy)]
pub(crate) enum TokenMessage {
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
    Emojis(ApplicationId),
    UploadEmoji(ApplicationId),
    User(UserId),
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
    EditResponse(Token, TokenMessage),
    DeleteResponse(Token, TokenMessage),
}

/// What Discord keeps separate rate limit buckets for. Each has one request in flight at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Resource {
    Bot,
    /// Emojis and avatars, which nobody waits for and which must hold up nothing else.
    Emojis,
    Users,
    /// Look-ups, which must not wait behind messages, nor hold them up.
    Server(GuildId),
    Channel(ChannelId),
    Interaction(InteractionId),
}

impl Resource {
    /// Interaction routes are exempt from the global limit, and do not use the bot's token.
    pub(crate) fn counts_globally(self) -> bool {
        !matches!(self, Resource::Interaction(_))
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
            Call::Emojis(_) => "list emojis",
            Call::UploadEmoji(_) => "upload emoji",
            Call::User(_) => "get user",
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
            Call::EditResponse(_, TokenMessage::Original) => "edit answer",
            Call::EditResponse(_, TokenMessage::FollowUp(_)) => "edit follow-up",
            Call::DeleteResponse(_, TokenMessage::Original) => "delete answer",
            Call::DeleteResponse(_, TokenMessage::FollowUp(_)) => "delete follow-up",
        }
    }

    /// Whether its body is a message.
    pub(crate) fn shows_message(&self) -> bool {
        use Call::*;
        matches!(self, Post(_) | Edit(..) | Respond(_) | FollowUp(_) | EditResponse(..))
    }

    pub(crate) fn resource(&self) -> Resource {
        match self {
            Call::Gateway
            | Call::Application
            | Call::Servers
            | Call::Commands(_)
            | Call::RegisterCommands(_)
            | Call::Channel(_)
            | Call::OpenDirect => Resource::Bot,
            Call::Emojis(_) | Call::UploadEmoji(_) => Resource::Emojis,
            Call::User(_) => Resource::Users,
            Call::Member(server, _) | Call::ThreadMember(server, ..) => Resource::Server(*server),
            Call::OpenThread(channel)
            | Call::ReopenThread(channel)
            | Call::Post(channel)
            | Call::Edit(channel, _)
            | Call::Delete(channel, _) => Resource::Channel(*channel),
            Call::Acknowledge(token)
            | Call::Respond(token)
            | Call::FollowUp(token)
            | Call::EditResponse(token, _)
            | Call::DeleteResponse(token, _) => Resource::Interaction(token.interaction),
        }
    }

    /// The method, and the path below the API's root. The path may hold an interaction's token.
    pub(super) fn method_and_path(&self) -> (Method, String) {
        let method = match self {
            Call::Gateway
            | Call::Application
            | Call::Servers
            | Call::Commands(_)
            | Call::Emojis(_)
            | Call::User(_)
            | Call::Channel(_)
            | Call::Member(..)
            | Call::ThreadMember(..) => Method::GET,
            Call::RegisterCommands(_) => Method::PUT,
            Call::OpenDirect
            | Call::UploadEmoji(_)
            | Call::OpenThread(_)
            | Call::Post(_)
            | Call::Acknowledge(_)
            | Call::Respond(_)
            | Call::FollowUp(_) => Method::POST,
            Call::ReopenThread(_) | Call::Edit(..) | Call::EditResponse(..) => Method::PATCH,
            Call::Delete(..) | Call::DeleteResponse(..) => Method::DELETE,
        };
        let path = match self {
            Call::Gateway => "gateway/bot".to_owned(),
            Call::Application => "oauth2/applications/@me".to_owned(),
            Call::Servers => "users/@me/guilds".to_owned(),
            Call::Commands(id) => format!("applications/{id}/commands?with_localizations=true"),
            Call::RegisterCommands(id) => format!("applications/{id}/commands"),
            Call::Emojis(id) | Call::UploadEmoji(id) => format!("applications/{id}/emojis"),
            Call::User(id) => format!("users/{id}"),
            Call::Channel(id) | Call::ReopenThread(id) => format!("channels/{id}"),
            Call::Member(server, user) => format!("guilds/{server}/members/{user}"),
            Call::ThreadMember(_, id, user) => format!("channels/{id}/thread-members/{user}"),
            Call::OpenDirect => "users/@me/channels".to_owned(),
            Call::OpenThread(channel) => format!("channels/{channel}/threads"),
            Call::Post(channel) => format!("channels/{channel}/messages"),
            Call::Edit(channel, id) | Call::Delete(channel, id) => {
                format!("channels/{channel}/messages/{id}")
            }
            Call::Acknowledge(token) => token.callback(),
            Call::Respond(token) => format!("{}?with_response=true", token.callback()),
            Call::FollowUp(token) => token.webhook(),
            Call::EditResponse(token, message) | Call::DeleteResponse(token, message) => {
                match message {
                    TokenMessage::Original => format!("{}/messages/@original", token.webhook()),
                    TokenMessage::FollowUp(id) => format!("{}/messages/{id}", token.webhook()),
                }
            }
        };
        (method, path)
    }
}

impl Token {
    fn callback(&self) -> String {
        format!("interactions/{}/{}/callback", self.interaction, self.secret)
    }

    fn webhook(&self) -> String {
        format!("webhooks/{}/{}", self.application, self.secret)
    }
}
