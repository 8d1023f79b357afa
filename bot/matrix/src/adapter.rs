//! What the tasks of one session share.

use bettler_host::{Address, Clock, Host, Phrase};
use matrix_sdk::Client;
use matrix_sdk::ruma::{EventId, OwnedUserId, RoomId, UserId};

use crate::connection::Connection;
use crate::directs::Directs;
use crate::inbox::Inbox;
use crate::pump::{Gate, Replies, Reply};
use crate::{Config, Inviter, ids};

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
}

impl Adapter {
    pub(crate) fn new(host: Host, client: Client, config: &Config) -> Adapter {
        Adapter {
            connection: Connection::new(host.clone()),
            directs: Directs::new(client.clone(), host.outbox().clone()),
            host,
            client,
            clock: Clock::system(),
            me: config.user.clone(),
            invites_from: config.invites_from.clone(),
            inbox: Inbox::default(),
            gate: Gate::default(),
            replies: Replies::default(),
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
        let language = self.host.language_of(&ids::account(reader), None).await;
        let content = self.host.phrase(&ids::platform(), language, phrase);
        self.reply(Reply::new(Address::Place(ids::place(room)), cause, content));
    }
}
