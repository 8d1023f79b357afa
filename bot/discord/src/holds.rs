//! Keeps the send loop from updating messages that a request in progress may update itself.
//!
//! An interaction's response is the quickest way to change a message and costs no rate limit, so
//! the update stays in the outbox for the response to claim.

use std::collections::HashMap;
use std::sync::Mutex;

use bettler_host::{Account, Address, MessageId, PendingSend, Place, SendKind};
use tokio::sync::Notify;
use tokio::sync::futures::Notified;

use crate::lock::lock;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Held {
    /// Everything private to this person.
    Account(String),
    Message(String),
    /// New messages for everyone in this place.
    Place(String),
}

#[derive(Default)]
pub(crate) struct Holds {
    counts: Mutex<HashMap<Held, usize>>,
    released: Notify,
}

/// Lasts until it is dropped.
pub(crate) struct Hold<'a> {
    holds: &'a Holds,
    held: Vec<Held>,
}

impl Holds {
    pub(crate) fn hold(
        &self,
        account: &Account,
        pressed: Option<&MessageId>,
        place: Option<&Place>,
    ) -> Hold<'_> {
        let mut held = vec![Held::Account(account.id.clone())];
        held.extend(pressed.map(|message| Held::Message(message.id.clone())));
        held.extend(place.map(|place| Held::Place(place.id.clone())));
        let mut counts = lock(&self.counts);
        for held in &held {
            *counts.entry(held.clone()).or_insert(0) += 1;
        }
        Hold { holds: self, held }
    }

    pub(crate) fn covers(&self, pending: &PendingSend) -> bool {
        let address = match &pending.address {
            Address::Direct(account) | Address::Panel(account) => Held::Account(account.id.clone()),
            Address::Place(place) => Held::Place(place.id.clone()),
        };
        let message = match &pending.kind {
            SendKind::Edit(message) | SendKind::Delete(message) => Some(&message.id),
            SendKind::Post { .. } => None,
        };
        let counts = lock(&self.counts);
        let is_held = message.is_none() || !matches!(address, Held::Place(_));
        (is_held && counts.contains_key(&address))
            || message.is_some_and(|id| counts.contains_key(&Held::Message(id.clone())))
    }

    /// Returns when a hold ends after this call, even if that is before the first poll.
    pub(crate) fn released(&self) -> Notified<'_> {
        self.released.notified()
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        let mut counts = lock(&self.holds.counts);
        for held in &self.held {
            match counts.get_mut(held) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(counts.remove(held)),
            }
        }
        drop(counts);
        self.holds.released.notify_waiters();
    }
}
