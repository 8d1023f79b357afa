//! The routes that the stand-in serves.

use crate::discord::id::{ChannelId, MessageId, UserId};

/// A method and path under `/api/v10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    /// `GET /gateway`
    Gateway,
    /// `GET /gateway/bot`
    GatewayBot,
    /// `GET /users/@me`
    CurrentUser,
    /// `GET /users/@me/guilds`, its first page.
    CurrentGuilds,
    /// `GET /applications/@me`
    Application,
    /// `GET /oauth2/applications/@me`
    OAuthApplication,
    /// `GET /applications/{id}/commands`
    GetCommands,
    /// `PUT /applications/{id}/commands`
    PutCommands,
    /// `GET /applications/{id}/emojis`
    GetEmojis,
    /// `POST /applications/{id}/emojis`
    CreateEmoji,
    /// `GET /users/{id}`
    GetUser,
    /// `POST /users/@me/channels`
    OpenDm,
    /// `POST /channels/{id}/messages`
    CreateMessage,
    /// `GET /channels/{id}/messages/{id}`
    GetMessage,
    /// `PATCH /channels/{id}/messages/{id}`
    EditMessage,
    /// `DELETE /channels/{id}/messages/{id}`
    DeleteMessage,
    /// `POST /channels/{id}/threads`
    StartThread,
    /// `GET /guilds/{id}/members/{id}`
    GetMember,
    /// `GET /channels/{id}/thread-members/{id}`
    GetThreadMember,
    /// `GET /channels/{id}`
    GetChannel,
    /// `PATCH /channels/{id}`, for threads.
    EditChannel,
    /// `POST /interactions/{id}/{token}/callback`
    Callback,
    /// `GET /webhooks/{id}/{token}/messages/@original`
    GetOriginal,
    /// `PATCH /webhooks/{id}/{token}/messages/@original`
    EditOriginal,
    /// `DELETE /webhooks/{id}/{token}/messages/@original`
    DeleteOriginal,
    /// `POST /webhooks/{id}/{token}`
    FollowUp,
    /// `GET /webhooks/{id}/{token}/messages/{id}`
    GetFollowUp,
    /// `PATCH /webhooks/{id}/{token}/messages/{id}`
    EditFollowUp,
    /// `DELETE /webhooks/{id}/{token}/messages/{id}`
    DeleteFollowUp,
    /// Anything else, which is answered with 404.
    Unknown,
}

const COMMANDS: &str = "/applications/{application_id}/commands";
const EMOJIS: &str = "/applications/{application_id}/emojis";
const MESSAGE: &str = "/channels/{channel_id}/messages/{message_id}";
const ORIGINAL: &str = "/webhooks/{webhook_id}/{webhook_token}/messages/@original";
const FOLLOW_UP: &str = "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}";

/// The paths are spelt as in Discord's OpenAPI description, where they are looked up.
const ROUTES: [(Route, &str, &str); 29] = [
    (Route::Gateway, "GET", "/gateway"),
    (Route::GatewayBot, "GET", "/gateway/bot"),
    (Route::CurrentUser, "GET", "/users/@me"),
    (Route::CurrentGuilds, "GET", "/users/@me/guilds"),
    (Route::Application, "GET", "/applications/@me"),
    (Route::OAuthApplication, "GET", "/oauth2/applications/@me"),
    (Route::GetCommands, "GET", COMMANDS),
    (Route::PutCommands, "PUT", COMMANDS),
    (Route::GetEmojis, "GET", EMOJIS),
    (Route::CreateEmoji, "POST", EMOJIS),
    (Route::GetUser, "GET", "/users/{user_id}"),
    (Route::OpenDm, "POST", "/users/@me/channels"),
    (Route::CreateMessage, "POST", "/channels/{channel_id}/messages"),
    (Route::GetMessage, "GET", MESSAGE),
    (Route::EditMessage, "PATCH", MESSAGE),
    (Route::DeleteMessage, "DELETE", MESSAGE),
    (Route::StartThread, "POST", "/channels/{channel_id}/threads"),
    (Route::GetMember, "GET", "/guilds/{guild_id}/members/{user_id}"),
    (Route::GetThreadMember, "GET", "/channels/{channel_id}/thread-members/{user_id}"),
    (Route::GetChannel, "GET", "/channels/{channel_id}"),
    (Route::EditChannel, "PATCH", "/channels/{channel_id}"),
    (Route::Callback, "POST", "/interactions/{interaction_id}/{interaction_token}/callback"),
    (Route::GetOriginal, "GET", ORIGINAL),
    (Route::EditOriginal, "PATCH", ORIGINAL),
    (Route::DeleteOriginal, "DELETE", ORIGINAL),
    (Route::FollowUp, "POST", "/webhooks/{webhook_id}/{webhook_token}"),
    (Route::GetFollowUp, "GET", FOLLOW_UP),
    (Route::EditFollowUp, "PATCH", FOLLOW_UP),
    (Route::DeleteFollowUp, "DELETE", FOLLOW_UP),
];

/// What a path names.
#[derive(Default)]
pub(super) struct Target {
    /// The first id: a channel, a guild, the application or an interaction.
    pub(super) id: u64,
    pub(super) token: String,
    pub(super) message: Option<MessageId>,
    pub(super) user: Option<UserId>,
}

impl Target {
    pub(super) fn channel(&self) -> ChannelId {
        ChannelId(self.id)
    }

    fn read(template: &str, path: &str) -> Option<Target> {
        let (mut target, mut given) = (Target::default(), path.split('/'));
        for expected in template.split('/') {
            let segment = given.next()?;
            match expected {
                "{message_id}" => target.message = Some(MessageId(segment.parse().ok()?)),
                "{user_id}" => target.user = Some(UserId(segment.parse().ok()?)),
                _ if expected.ends_with("_id}") => target.id = segment.parse().ok()?,
                _ if expected.ends_with("_token}") => target.token = segment.to_owned(),
                _ => (expected == segment).then_some(())?,
            }
        }
        given.next().is_none().then_some(target)
    }
}

impl Route {
    /// Whether it is authorised by an interaction's token, and exempt from the global limit.
    pub fn is_interaction(self) -> bool {
        self.path().starts_with("/webhooks") || self == Route::Callback
    }

    pub(super) fn is_in_channel(self) -> bool {
        self.path().starts_with("/channels")
    }

    pub(super) fn has_body(self) -> bool {
        Route::described().any(|(it, method, _)| it == self && !matches!(method, "GET" | "DELETE"))
    }

    pub(crate) fn described() -> impl Iterator<Item = (Route, &'static str, &'static str)> {
        ROUTES.into_iter()
    }

    pub(super) fn find(method: &str, path: &str) -> (Route, Target) {
        let path = path.strip_prefix("/api/v10").unwrap_or_default().replace("%40", "@");
        let mut candidates = Route::described().filter(|(_, its, _)| *its == method);
        let found = candidates.find_map(|(route, _, it)| Some((route, Target::read(it, &path)?)));
        found.unwrap_or((Route::Unknown, Target::default()))
    }

    fn path(self) -> &'static str {
        Route::described().find(|(route, ..)| *route == self).map_or("", |(.., path)| path)
    }
}
