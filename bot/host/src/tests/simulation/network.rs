//! Two fake platforms: one edits and has buttons, the other appends and is typed to.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use bettler_core::ids::PartId;
use bettler_core::message::{Address, Purpose};
use bettler_core::port::{Account, Content, MessageId, Place, Platform};

use super::super::chat::direct;
use super::guests::guest_chat;
use crate::Time;
use crate::outbox::{Failure, PendingSend, SendKind};

pub(super) const BUTTONS: &str = "buttons";
pub(super) const PLAIN: &str = "plain";

pub(super) fn is_plain(platform: &Platform) -> bool {
    platform.0 == PLAIN
}

const NONCE_LASTS: Duration = Duration::from_secs(10 * 60);

pub(super) struct Message {
    pub(super) id: MessageId,
    pub(super) part: PartId,
    pub(super) address: Address,
    pub(super) purpose: Purpose,
    pub(super) content: Content,
    pub(super) sent_at: Time,
    pub(super) deleted: bool,
    /// The host was told of it, and could reach it when it last tried.
    pub(super) tracked: bool,
    /// An ephemeral message can be changed only by the process that has its token.
    pub(super) has_token: bool,
    /// It was deleted, and the host was not told.
    pub(super) deleted_silently: bool,
}

#[derive(Default)]
pub(super) struct Network {
    /// All that were ever posted. A message's id is its index.
    pub(super) messages: Vec<Message>,
    pub(super) now: Time,
    nonces: HashMap<String, usize>,
    pub(super) closed_directs: BTreeSet<String>,
    pub(super) forbidden: BTreeSet<String>,
    pub(super) gone: BTreeSet<String>,
    /// Until when the bot can write in the chat where it is a guest, if it can.
    pub(super) reach_ends: Option<Time>,
    /// The last version of each part that was refused for a lasting reason.
    pub(super) refused: HashMap<PartId, Content>,
}

impl Network {
    pub(super) fn message(&mut self, id: &MessageId) -> &mut Message {
        &mut self.messages[id.id.parse::<usize>().unwrap()]
    }

    /// Newest first.
    pub(super) fn seen_by<'a>(&'a self, who: &'a Account) -> impl Iterator<Item = &'a Message> {
        self.messages.iter().rev().filter(move |message| {
            !message.deleted
                && match &message.address {
                    Address::Place(place) if place.id.starts_with("dm-") => *place == direct(who),
                    Address::Place(place) => place.platform == who.platform,
                    Address::Direct(reader) | Address::Panel(reader) => reader == who,
                }
        })
    }

    /// Why nothing gets through to `address`.
    pub(super) fn obstacle(&self, address: &Address) -> Option<Failure> {
        match address {
            Address::Direct(who) if self.closed_directs.contains(&who.id) => {
                Some(Failure::DirectClosed)
            }
            Address::Place(place) if self.gone.contains(&place.id) => Some(Failure::PlaceGone),
            Address::Place(place) if self.forbidden.contains(&place.id) => {
                Some(Failure::Forbidden { missing_permission: "Send Messages".to_owned() })
            }
            Address::Place(place) if *place == guest_chat() && self.reach_ends.is_none() => {
                Some(Failure::OutOfReach)
            }
            _ => None,
        }
    }

    /// Carries out a post, edit or deletion. `answering_in` is where its reader has just asked.
    pub(super) fn apply(
        &mut self,
        (part, pending): (&PartId, &PendingSend),
        content: Content,
        answering_in: Option<&Place>,
    ) -> Result<MessageId, Failure> {
        let id = match &pending.kind {
            SendKind::Post { nonce } => {
                return self.post((part, pending), content, nonce, answering_in);
            }
            SendKind::Edit(id) | SendKind::Delete(id) => id,
        };
        let message = self.message(id);
        assert_eq!(message.address, pending.address, "a message changed its readers");
        message.has_token |= answering_in.is_some();
        if message.deleted || !message.has_token {
            (message.tracked, message.deleted_silently) = (false, false);
            return Err(Failure::MessageGone);
        }
        match pending.kind {
            SendKind::Edit(_) => (message.purpose, message.content) = (pending.purpose, content),
            _ => {
                message.deleted = !(is_plain(&id.place.platform) && id.place.id.starts_with("dm-"))
            }
        }
        Ok(id.clone())
    }

    /// A nonce that was used before brings back that message, unchanged.
    fn post(
        &mut self,
        (part, pending): (&PartId, &PendingSend),
        content: Content,
        nonce: &str,
        answering_in: Option<&Place>,
    ) -> Result<MessageId, Failure> {
        // A table that has slept no longer reckons with a post from before a crash.
        let has_expired = |index: usize| {
            pending.purpose == Purpose::Lobby
                && self.now.since(self.messages[index].sent_at) > NONCE_LASTS
        };
        if let Some(&index) = self.nonces.get(nonce).filter(|index| !has_expired(**index)) {
            let earlier = &mut self.messages[index];
            assert_eq!(earlier.address, pending.address, "two messages have one nonce");
            earlier.deleted_silently = earlier.deleted;
            return Ok(earlier.id.clone());
        }
        let place = match &pending.address {
            Address::Place(place) => place.clone(),
            Address::Direct(account) => direct(account),
            Address::Panel(_) => answering_in.ok_or(Failure::MessageGone)?.clone(),
        };
        let id = MessageId { place, id: self.messages.len().to_string() };
        self.nonces.insert(nonce.to_owned(), self.messages.len());
        self.messages.push(Message {
            id: id.clone(),
            part: part.clone(),
            address: pending.address.clone(),
            purpose: pending.purpose,
            content,
            sent_at: self.now,
            deleted: false,
            tracked: false,
            has_token: true,
            deleted_silently: false,
        });
        Ok(id)
    }
}
