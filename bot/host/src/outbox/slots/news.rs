//! What happens to places and DMs, kept until the sleeping tables that it concerns have heard it.

use bettler_core::ids::TableId;
use bettler_core::port::{Account, MessageId, Place};
use bettler_core::table::TableEvent;
use bettler_engine::Time;
use hashlink::LruCache;

use super::Slots;

/// Beyond this, news is dropped that a table would also learn from its next send.
const MOST_NEWS_WAITING: usize = 1000;
const OWN_DELETIONS_REMEMBERED: usize = 2000;
const MOVES_REMEMBERED: usize = 20_000;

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

/// The messages that the bot has begun to delete. A platform reports those too, and they are most.
pub(super) struct OwnDeletions(LruCache<MessageId, ()>);

impl Default for OwnDeletions {
    fn default() -> OwnDeletions {
        OwnDeletions(LruCache::new(OWN_DELETIONS_REMEMBERED))
    }
}

impl OwnDeletions {
    pub(super) fn add(&mut self, message: &MessageId) {
        self.0.insert(message.clone(), ());
    }
}

impl Slots {
    /// Tells the tables that are awake, and keeps it for those that sleep.
    pub(in crate::outbox) fn hear(&mut self, news: News, now: Time) {
        let has_room = self.news.len() < MOST_NEWS_WAITING;
        let is_kept = match &news {
            News::MessageDeleted(it) => {
                let is_own = self.own_deletions.0.remove(it).is_some();
                has_room && !is_own && self.part_shown_by(it).is_none()
            }
            News::PlaceGone(_) | News::DirectOpened(_) => true,
            News::PlaceMoved { old, .. } => self.moved.0.insert(old.clone(), ()).is_none(),
            News::Reach { place, .. } => {
                self.moved.0.remove(place);
                has_room
            }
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
}
