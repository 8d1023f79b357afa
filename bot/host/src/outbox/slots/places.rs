//! Applies what happens in places and DMs to the slots whose messages are there.

use std::collections::{BTreeSet, VecDeque};

use bettler_core::ids::{PartId, TableId};
use bettler_core::message::{Address, Purpose};
use bettler_core::port::{Account, MessageId, Place};
use bettler_core::table::TableEvent;
use bettler_engine::Time;
use hashlink::LruCache;

use super::{Slots, TALK};
use crate::outbox::slot::{REPOST_AFTER_MESSAGES, Slot};

/// Enough for two of Discord's bulk deletions while one request is in flight.
const DELETIONS_KEPT: usize = 256;
const PLACES_WITH_CHATTER: usize = 10_000;

/// When the latest messages came in each place.
pub(super) struct Chatter(LruCache<Place, VecDeque<Time>>);

impl Default for Chatter {
    fn default() -> Chatter {
        Chatter(LruCache::new(PLACES_WITH_CHATTER))
    }
}

impl Chatter {
    pub(super) fn add(&mut self, place: &Place, messages: u32, now: Time) {
        let mut times = self.0.remove(place).unwrap_or_default();
        (0..messages).for_each(|_| times.push_front(now));
        times.truncate(REPOST_AFTER_MESSAGES as usize);
        self.0.insert(place.clone(), times);
    }

    pub(super) fn since(&self, place: &Place, time: Time) -> u32 {
        self.0.peek(place).map_or(0, |times| times.iter().filter(|at| **at > time).count() as u32)
    }
}

impl Slots {
    pub(in crate::outbox) fn add_messages_below(
        &mut self,
        place: &Place,
        messages: u32,
        now: Time,
    ) {
        self.chatter.add(place, messages, now);
        for id in self.by_place.get(place).cloned().unwrap_or_default() {
            self.update(&id, |it| it.messages_below = it.messages_below.saturating_add(messages));
        }
    }

    pub(super) fn message_deleted(&mut self, message: &MessageId, now: Time) {
        self.deletions.truncate(DELETIONS_KEPT - 1);
        self.deletions.push_front(message.clone());
        self.mark_deleted(message, now);
    }

    pub(super) fn mark_deleted(&mut self, message: &MessageId, now: Time) {
        if let Some(id) = self.part_shown_by(message) {
            self.update(&id, |slot| slot.deleted(now));
            self.forget_if_done(id.table);
            self.unsaved.insert(id);
        }
    }

    /// Tells each table that has messages in a place that `concerned` accepts, once for each place.
    pub(in crate::outbox) fn notify_about(
        &self,
        concerned: impl Fn(&Place) -> bool,
        event: impl Fn(Place) -> TableEvent,
    ) {
        for place in self.by_place.keys().filter(|place| concerned(place)) {
            self.notify_in(place, None, &event(place.clone()));
        }
    }

    /// Tells each table that has messages in `place`, or `only` one of them.
    pub(super) fn notify_in(&self, place: &Place, only: Option<TableId>, event: &TableEvent) {
        let ids = self.by_place.get(place).into_iter().flatten();
        let ids = ids.filter(|id| only.is_none_or(|table| id.table == table));
        for table in ids.map(|id| id.table).collect::<BTreeSet<_>>() {
            self.notify(table, event.clone());
        }
    }

    fn addressed_to(&self, account: &Account, only: Option<TableId>) -> Vec<PartId> {
        let address = Address::Direct(account.clone());
        let mut waiting = Vec::new();
        let one = only.and_then(|table| self.tables.get_key_value(&table));
        let all = only.is_none().then_some(&self.tables).into_iter().flatten();
        for (&table, screen) in all.chain(one) {
            let entries = screen.entries.iter().filter(|(_, entry)| entry.slot.address == address);
            waiting.extend(entries.map(|(key, _)| PartId { table, key: key.clone() }));
        }
        waiting
    }

    pub(in crate::outbox) fn direct_declined(&mut self, account: &Account) {
        for id in self.addressed_to(account, None) {
            self.update(&id, |slot| {
                let waits = slot.needs() == Some(Purpose::Check);
                if waits || id.table == TALK {
                    slot.try_again();
                }
            });
        }
    }

    pub(super) fn direct_opened(&mut self, account: &Account, only: Option<TableId>) {
        for id in self.addressed_to(account, only) {
            let reader = self.update(&id, |slot| {
                slot.try_again();
                slot.wanted.as_ref().filter(|part| part.purpose != Purpose::Check)?.reader
            });
            if let Some(reader) = reader.flatten() {
                self.notify(id.table, TableEvent::DirectWorks(reader));
            }
        }
    }

    pub(in crate::outbox) fn retry_in(&mut self, table: TableId, place: &Place) {
        let address = Address::Place(place.clone());
        let entries = self.tables.get(&table).into_iter().flat_map(|screen| &screen.entries);
        let waiting =
            entries.filter(|(_, entry)| entry.retry.is_some() && entry.slot.address == address);
        for key in waiting.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            self.update(&PartId { table, key }, Slot::try_again);
        }
    }
}
