//! What the tasks of one session share.

use std::time::Duration;

use bettler_host::{Address, Clock, Content, Host, Phrase};
use matrix_sdk::Client;
use matrix_sdk::ruma::{EventId, OwnedRoomId, OwnedUserId, RoomId, UserId};

use crate::connection::Connection;
use crate::cooldown::Cooldown;
use crate::directs::Directs;
use crate::inbox::Inbox;
use crate::pump::{Gate, Replies, Reply};
use crate::trouble::{Trouble, insist};
use crate::{Config, Inviter, ids};

const BETWEEN_REQUESTS_TO_VERIFY: Duration = Duration::from_secs(60 * 60);
const BETWEEN_UPLOAD_WARNINGS: Duration = Duration::from_secs(24 * 60 * 60);
/// They take half a minute.
const TRIES_FOR_A_LINE: usize = 8;

pub(crate) struct Adapter {
    pub(crate) host: Host,
    pub(crate) client: Client,
    pub(crate) clock: Clock,
    pub(crate) me: OwnedUserId,
    pub(crate) invites_from: Option<Vec<Inviter>>,
    pub(crate) connection: Connection,
    pub(crate) directs: Directs,
    pub(crate) inbox: Inbox,
    pub(crate) gate: Gate,
    pub(crate) replies: Replies,
    pub(crate) upload_warnings: Cooldown<()>,
    requests_to_verify: Cooldown<(OwnedRoomId, OwnedUserId)>,
}

impl Adapter {
    pub(crate) fn new(host: Host, client: Client, config: &Config) -> Adapter {
        Adapter {
            connection: Connection::new(host.clone()),
            directs: Directs::new(client.clone(), host.outbox().clone()),
            inbox: Inbox::new(&host.menu()),
            host,
            client,
            clock: Clock::system(),
            me: config.user.clone(),
            invites_from: config.invites_from.clone(),
            gate: Gate::default(),
            replies: Replies::default(),
            upload_warnings: Cooldown::new(BETWEEN_UPLOAD_WARNINGS),
            requests_to_verify: Cooldown::new(BETWEEN_REQUESTS_TO_VERIFY),
        }
    }

    /// Queues a message of the adapter's own. An event that comes twice is answered once.
    pub(crate) fn reply(&self, reply: Reply) {
        self.replies.add(reply, self.gate.pace().is_some());
        self.gate.wake();
    }

    /// It is said in the language of `reader`.
    pub(crate) async fn say(
        &self,
        room: &RoomId,
        cause: &EventId,
        reader: &UserId,
        phrase: Phrase,
    ) {
        let content = self.phrase(reader, phrase).await;
        self.reply(Reply::new(Address::Place(ids::place(room)), cause, content));
    }

    /// It is sent without encryption, since the device that it is for gets no keys.
    pub(crate) async fn ask_to_verify(
        &self,
        room: &RoomId,
        user: &UserId,
        cause: Option<&EventId>,
    ) {
        if self.requests_to_verify.begin((room.to_owned(), user.to_owned())) {
            let content = self.phrase(user, Phrase::UnverifiedDevice).await;
            self.reply(Reply::unencrypted(room, content).quoting(cause));
        }
    }

    /// Repeats a request that a person's line waits for: a few times, and all through an outage.
    pub(crate) async fn persist<T, F: Future<Output = Result<T, Trouble>>>(
        &self,
        what: &str,
        request: impl Fn() -> F,
    ) -> Result<T, Trouble> {
        loop {
            let before = self.connection.state();
            match insist(what, TRIES_FOR_A_LINE, &request).await {
                Err(trouble) if trouble.may_pass() && !self.connection.has_held_since(before) => {}
                outcome => return outcome,
            }
        }
    }

    pub(crate) async fn phrase(&self, reader: &UserId, phrase: Phrase) -> Content {
        let language = self.host.language_of(&ids::account(reader), None).await;
        self.host.phrase(&ids::platform(), language, phrase)
    }
}
