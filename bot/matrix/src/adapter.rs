//! What the tasks of one session share.

use std::time::Duration;

use bettler_host::{Address, Clock, Content, Host, Phrase};
use matrix_sdk::Client;
use matrix_sdk::ruma::{EventId, OwnedRoomId, OwnedUserId, RoomId, UserId};

use crate::config::Config;
use crate::config::Inviter;
use crate::connection::Connection;
use crate::cooldown::Cooldown;
use crate::directs::DirectRooms;
use crate::ids;
use crate::inbox_state::InboxState;
use crate::limiter::Limiter;
use crate::message::RelatesTo;
use crate::replies::{Replies, Reply};
use crate::request_error::RequestError;
use crate::retry::retry;

const BETWEEN_REQUESTS_TO_VERIFY: Duration = Duration::from_secs(60 * 60);
const BETWEEN_UPLOAD_WARNINGS: Duration = Duration::from_secs(24 * 60 * 60);
/// With their back-off, these take half a minute.
const TRIES_FOR_A_LINE: usize = 8;

pub(crate) struct Adapter {
    pub(crate) host: Host,
    pub(crate) client: Client,
    pub(crate) clock: Clock,
    pub(crate) me: OwnedUserId,
    pub(crate) invites_from: Option<Vec<Inviter>>,
    pub(crate) connection: Connection,
    pub(crate) directs: DirectRooms,
    pub(crate) inbox: InboxState,
    pub(crate) limiter: Limiter,
    pub(crate) replies: Replies,
    pub(crate) upload_warnings: Cooldown<()>,
    requests_to_verify: Cooldown<(OwnedRoomId, OwnedUserId)>,
}

impl Adapter {
    pub(crate) fn new(host: Host, client: Client, config: &Config) -> Adapter {
        Adapter {
            connection: Connection::new(host.clone()),
            directs: DirectRooms::new(client.clone(), host.outbox().clone()),
            inbox: InboxState::new(&host.menu()),
            host,
            client,
            clock: Clock::system(),
            me: config.user.clone(),
            invites_from: config.invites_from.clone(),
            limiter: Limiter::default(),
            replies: Replies::default(),
            upload_warnings: Cooldown::new(BETWEEN_UPLOAD_WARNINGS),
            requests_to_verify: Cooldown::new(BETWEEN_REQUESTS_TO_VERIFY),
        }
    }

    /// Queues a message that is not kept in the outbox.
    pub(crate) fn reply(&self, reply: Reply) {
        self.replies.add(reply, self.limiter.pace().is_some());
        self.limiter.wake();
    }

    /// Answers the event `cause` with a phrase in the language of `reader`.
    pub(crate) async fn say(
        &self,
        room: &RoomId,
        cause: &EventId,
        reader: &UserId,
        phrase: Phrase,
        thread: Option<RelatesTo>,
    ) {
        let content = self.phrase(reader, phrase).await;
        let reply = Reply::new(Address::Place(ids::place(room)), cause, content);
        self.reply(reply.relating(room, thread));
    }

    /// Asks `user` to verify their device. This is sent unencrypted, since that device gets no
    /// keys.
    pub(crate) async fn ask_to_verify(
        &self,
        room: &RoomId,
        user: &UserId,
        cause: Option<RelatesTo>,
    ) {
        if self.requests_to_verify.begin((room.to_owned(), user.to_owned())) {
            let content = self.phrase(user, Phrase::UnverifiedDevice).await;
            self.reply(Reply::unencrypted(room, content).relating(room, cause));
        }
    }

    /// Retries a request that is needed to handle a person's message: a few times, and without a
    /// bound while the connection is down, so that an outage loses no move.
    pub(crate) async fn retry_through_outage<T, F: Future<Output = Result<T, RequestError>>>(
        &self,
        what: &str,
        request: impl Fn() -> F,
    ) -> Result<T, RequestError> {
        loop {
            let before = self.connection.state();
            match retry(what, TRIES_FOR_A_LINE, &request).await {
                Err(error) if error.is_retryable() && !self.connection.has_held_since(before) => {}
                outcome => return outcome,
            }
        }
    }

    pub(crate) async fn phrase(&self, reader: &UserId, phrase: Phrase) -> Content {
        let language = self.host.language_of(&ids::account(reader), None).await;
        self.host.phrase(&ids::platform(), language, phrase)
    }
}
