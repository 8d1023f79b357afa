//! Sends that wait for a request from a place where the bot is a guest.

use std::time::Duration;

use bettler_core::ids::PartId;
use bettler_core::message::{Address, Purpose};
use bettler_core::port::Place;
use bettler_core::table::TableEvent;
use bettler_engine::Time;

use super::{Entry, Slots, TALK};
use crate::outbox::Failure;
use crate::outbox::slot::{Job, Outcome};

/// A parked send is tried again after this long, so that it is given up if its table has closed.
const PARKED_FOR: Duration = Duration::from_secs(60 * 60);

impl Slots {
    /// Takes a send whose place is out of reach off the queue. Returns what is left of the outcome.
    pub(super) fn park(&mut self, job: &Job, now: Time) -> Outcome {
        let table = job.id.table;
        let goes_on = table != TALK && self.tables.get(&table).is_some_and(|screen| !screen.last);
        let (Address::Place(place), true) = (&job.pending.address, goes_on) else {
            return Outcome::Failed(Failure::Rejected);
        };
        if let Some(entry) = self.entry_mut(&job.id) {
            // Where no new message can be posted, an edit of the old one may still get through.
            if entry.slot.resend.take().is_some() && entry.slot.message().is_some() {
                return Outcome::Untried;
            }
            (entry.is_parked, entry.slot.retry_at) = (true, Some(now + PARKED_FOR));
        }
        match job.pending.purpose {
            Purpose::Reveal | Purpose::Prompt | Purpose::Table => {
                self.notify(table, TableEvent::Reach { place: place.clone(), is_in_reach: false });
            }
            Purpose::Reminder => self.notify(table, TableEvent::CannotRemind(place.clone())),
            // Play can go on without a result's message.
            _ => {}
        }
        Outcome::Untried
    }

    pub(super) fn unpark(&mut self, place: &Place) {
        for id in self.by_place.get(place).cloned().unwrap_or_default() {
            let Some(entry) = self.entry_mut(&id) else { continue };
            entry.is_back_in_reach = entry.slot.in_flight;
            if std::mem::take(&mut entry.is_parked) {
                self.update(&id, |slot| slot.retry_at = None);
            }
        }
    }

    pub(super) fn came_into_reach(&mut self, id: &PartId) -> bool {
        self.entry_mut(id).is_some_and(|entry| std::mem::take(&mut entry.is_back_in_reach))
    }

    fn entry_mut(&mut self, id: &PartId) -> Option<&mut Entry> {
        self.tables.get_mut(&id.table)?.entries.get_mut(&id.key).map(Box::as_mut)
    }
}
