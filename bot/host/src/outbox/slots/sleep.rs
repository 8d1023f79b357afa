//! Letting a table go while it sleeps, and telling it what it has missed when it is back.

use std::collections::VecDeque;

use bettler_core::ids::{PartId, TableId};
use bettler_core::port::{Account, MessageId, Place};
use bettler_core::table::TableEvent;
use bettler_engine::Time;
use hashlink::LruCache;

use super::Slots;
use crate::outbox::slot::REPOST_AFTER_MESSAGES;

/// Beyond this, news is dropped that a table would also learn from its next send.
const MOST_NEWS_WAITING: usize = 1000;
const MOVES_REMEMBERED: usize = 20_000;
const PLACES_WITH_CHATTER: usize = 10_000;

/// Something that happened to a place or a DM.
#[derive(Clone, PartialEq)]
pub(crate) enum News {
    MessageDeleted(MessageId),
    PlaceGone(Place),
    PlaceMoved { old: Place, new: Place },
    Reach { place: Place, is_in_reach: bool },
    DirectOpened(Account),
}

/// The places whose sleepers have been told that they have moved. An adapter may say so with every
/// request.
pub(super) struct Moved(LruCache<Place, ()>);

impl Default for Moved {
    fn default() -> Moved {
        Moved(LruCache::new(MOVES_REMEMBERED))
    }
}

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
    /// Tells the tables that are awake, and keeps it for those that sleep.
    pub(in crate::outbox) fn hear(&mut self, news: News, now: Time) {
        let has_room = self.news.len() < MOST_NEWS_WAITING;
        let is_kept = match &news {
            // Most deletions are the bot's own, and a place has one table in play.
            News::MessageDeleted(it) => has_room && !self.by_place.contains_key(&it.place),
            News::PlaceGone(_) => true,
            News::PlaceMoved { old, .. } => self.moved.0.insert(old.clone(), ()).is_none(),
            News::Reach { place, .. } => {
                self.moved.0.remove(place);
                has_room
            }
            News::DirectOpened(_) => has_room,
        };
        self.tell(&news, None, now);
        if is_kept && self.news.back() != Some(&news) {
            self.news.push_back(news);
        }
    }

    /// For a table that has just been woken.
    pub(in crate::outbox) fn repeat_news(&mut self, table: TableId, now: Time) {
        for news in self.news.clone() {
            self.tell(&news, Some(table), now);
        }
    }

    fn tell(&mut self, news: &News, only: Option<TableId>, now: Time) {
        match news {
            News::MessageDeleted(message) if only.is_some() => self.mark_deleted(message, now),
            News::MessageDeleted(message) => self.message_deleted(message, now),
            News::PlaceGone(place) => {
                self.notify_in(place, only, &TableEvent::PlaceGone(place.clone()));
            }
            News::PlaceMoved { old, new } => {
                let moved = TableEvent::PlaceMoved { old: old.clone(), new: new.clone() };
                self.notify_in(old, only, &moved);
            }
            News::Reach { place, is_in_reach } => {
                let event = TableEvent::Reach { place: place.clone(), is_in_reach: *is_in_reach };
                self.notify_in(place, only, &event);
                if *is_in_reach {
                    self.unpark(place);
                }
            }
            News::DirectOpened(account) => self.direct_opened(account, only),
        }
    }

    /// Whether the table has nothing to send. Any change after this keeps it from being let go.
    pub(in crate::outbox) fn note_if_at_rest(&mut self, table: TableId) -> bool {
        let Some(screen) = self.tables.get_mut(&table) else { return false };
        let mut slots = screen.entries.values().map(|entry| &entry.slot);
        screen.is_at_rest =
            !screen.awaits_screen && slots.all(|slot| !slot.in_flight && slot.needs().is_none());
        screen.is_at_rest
    }

    /// Forgets the table and leaves its stored messages as they are, if it is still at rest.
    pub(in crate::outbox) fn let_go(&mut self, table: TableId) -> bool {
        let is_at_rest = self.tables.get(&table).is_some_and(|screen| screen.is_at_rest);
        let Some(screen) = is_at_rest.then(|| self.tables.remove(&table)).flatten() else {
            return false;
        };
        for (key, entry) in screen.entries {
            let id = PartId { table, key };
            if let Some(place) = &entry.place {
                super::unlist(&mut self.by_place, place, &id);
            }
            if let Some(due) = entry.retry {
                self.retries.remove(&(due, id));
            }
        }
        true
    }
}
