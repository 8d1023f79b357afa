//! All slots, with the indexes that find the next one to send.

mod jobs;
mod news;
mod overtaking;
mod places;
mod reach;
mod sleep;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::mem::{Discriminant, discriminant};

use bettler_core::ids::{PartId, PromptId, TableId};
use bettler_core::message::{Address, Part, RepostPolicy};
use bettler_core::port::{MessageId, Place, Platform, Text};
use bettler_core::table::TableEvent;
use bettler_engine::Time;
use tokio::sync::mpsc;

use super::queue::{Position, Queue};
use super::slot::{Delivery, Slot};
use crate::store::StoredMessage;
use news::{Moved, OwnDeletions};
use places::Chatter;

pub(crate) use news::News;

/// What a table's messages show as the outbox begins to serve it.
pub(crate) enum Shown {
    Nothing,
    Exactly(Vec<StoredMessage>),
    /// More may have been sent than was saved.
    AtLeast(Vec<StoredMessage>),
}

/// Unbounded, so that no event is lost. A table has only as many under way as it has parts.
pub(crate) type EventSender = mpsc::UnboundedSender<Box<TableEvent>>;

/// The id under which talk is kept. No table has it.
pub(super) const TALK: TableId = TableId(0);

#[derive(Default)]
pub(super) struct Slots {
    /// The key of each finished talk message, and its id if it arrived.
    pub(super) receipts: VecDeque<(String, Option<MessageId>)>,
    tables: HashMap<TableId, TableSlots>,
    queues: HashMap<Platform, Queue>,
    retries: BTreeSet<(Time, PartId)>,
    /// Most places hold one part or two, too few for a set.
    by_place: HashMap<Place, Vec<PartId>>,
    /// The latest deletions, since the event for one can come before the reply to the post.
    deletions: VecDeque<MessageId>,
    pub(super) unsaved: HashSet<PartId>,
    /// Among `unsaved` is a new message, which a crash would leave standing with stale buttons.
    has_unsaved_id: bool,
    /// The tables' new messages in DMs, until they are saved.
    pub(super) posted: Vec<(MessageId, TableId)>,
    arrivals: u64,
    /// What the sleeping tables have yet to be woken for, oldest first.
    pub(super) news: VecDeque<News>,
    moved: Moved,
    own_deletions: OwnDeletions,
    chatter: Chatter,
}

struct TableSlots {
    /// Boxed, since a node of the tree has room for eleven values however few it holds.
    entries: BTreeMap<String, Box<Entry>>,
    events: EventSender,
    /// The open prompts whose delivery the table has been told of, and what it was told.
    notified: HashSet<(PromptId, Discriminant<Delivery>)>,
    /// It has messages from earlier, and its first screen is still to come.
    awaits_screen: bool,
    /// That screen may differ from what those messages were saved as showing.
    is_in_doubt: bool,
    /// It was found to have nothing to send, and nothing has changed since.
    is_idle: bool,
    last: bool,
    /// How many messages have gone ahead of a prompt since the last one was sent.
    overtakes: u8,
}

/// A slot, and where the indexes list it.
struct Entry {
    slot: Slot,
    /// Its number in the order of arrival, kept until nothing is pending.
    arrival: Option<u64>,
    queued: Option<Position>,
    retry: Option<Time>,
    place: Option<Place>,
    /// It waits for its place to come into reach, and is listed there even without a message.
    is_parked: bool,
    /// A request has come from its place while it was in flight.
    is_back_in_reach: bool,
}

impl From<Slot> for Box<Entry> {
    fn from(slot: Slot) -> Box<Entry> {
        Box::new(Entry {
            slot,
            arrival: None,
            queued: None,
            retry: None,
            place: None,
            is_parked: false,
            is_back_in_reach: false,
        })
    }
}

impl TableSlots {
    /// Tells the table once all parts that hold `prompt` have arrived, or one will not for now.
    fn notify_if_settled(&mut self, prompt: PromptId) {
        let slots = self.entries.values().map(|entry| &entry.slot);
        let slots =
            slots.filter(|slot| slot.wanted.as_ref().is_some_and(|it| it.prompt == Some(prompt)));
        let Some(all) = slots.map(Slot::delivery).collect::<Option<Vec<_>>>() else {
            return;
        };
        let Some(delivery) = all.into_iter().max() else { return };
        let event = match delivery {
            Delivery::Arrived(at) => TableEvent::Delivered { prompt, at: Some(at) },
            Delivery::Refused => TableEvent::Delivered { prompt, at: None },
            Delivery::Delayed => TableEvent::Delayed(prompt),
        };
        if self.notified.insert((prompt, discriminant(&delivery))) {
            self.events.send(Box::new(event)).ok();
        }
    }
}

impl Slots {
    pub(super) fn open(&mut self, table: TableId, events: EventSender, shown: Shown) {
        let mut screen = TableSlots {
            entries: BTreeMap::new(),
            events,
            notified: HashSet::new(),
            awaits_screen: !matches!(shown, Shown::Nothing),
            is_in_doubt: matches!(shown, Shown::AtLeast(_)),
            is_idle: false,
            last: false,
            overtakes: 0,
        };
        if let Shown::Exactly(messages) | Shown::AtLeast(messages) = shown {
            for stored in messages {
                let below = self.chatter.since(&stored.shown.message.place, stored.shown.posted_at);
                let key = stored.key.clone();
                screen.entries.insert(key, Slot::restore(stored, below, screen.is_in_doubt).into());
            }
        }
        self.tables.insert(table, screen);
    }

    pub(super) fn publish(
        &mut self,
        table: TableId,
        parts: Vec<Part>,
        notices: Vec<Part>,
        last: bool,
    ) {
        let Some(screen) = self.tables.get_mut(&table) else { return };
        for entry in screen.entries.values_mut() {
            entry.slot.wanted.take_if(|part| part.repost != RepostPolicy::SendAndForget);
        }
        let wanted = self.want(table, notices.into_iter().chain(parts));
        let Some(screen) = self.tables.get_mut(&table) else { return };
        let awaited: Vec<_> =
            screen.entries.values().filter_map(|it| it.slot.wanted.as_ref()?.prompt).collect();
        screen.notified.retain(|(prompt, _)| awaited.contains(prompt));
        (screen.awaits_screen, screen.is_in_doubt) = (false, false);
        screen.last = last;
        let others = screen.entries.keys().filter(|key| wanted.iter().all(|id| id.key != **key));
        let others: Vec<_> = others.map(|key| PartId { table, key: key.clone() }).collect();
        wanted.iter().chain(&others).for_each(|id| self.refresh(id));
        self.forget_if_done(table);
    }

    pub(super) fn add(&mut self, table: TableId, parts: Vec<Part>) {
        self.want(table, parts).iter().for_each(|id| self.refresh(id));
    }

    /// Returns the ids of `parts`, each of which is still to be refreshed.
    fn want(&mut self, table: TableId, parts: impl IntoIterator<Item = Part>) -> Vec<PartId> {
        let Some(screen) = self.tables.get_mut(&table) else { return Vec::new() };
        let mut ids = Vec::new();
        for part in parts {
            if part.leftover && !screen.entries.contains_key(&part.key) {
                continue;
            }
            ids.push(PartId { table, key: part.key.clone() });
            let entry = screen.entries.entry(part.key.clone());
            let slot = &mut entry.or_insert_with(|| Slot::new(part.address.clone()).into()).slot;
            if slot.want(part, screen.is_in_doubt) {
                self.unsaved.extend(ids.last().cloned());
            }
        }
        ids
    }

    fn refresh(&mut self, id: &PartId) {
        self.update(id, |_| ());
    }

    pub(super) fn serves(&self, table: TableId) -> bool {
        self.tables.contains_key(&table)
    }

    pub(super) fn resend(&mut self, id: &PartId, note: Text, now: Time) {
        self.update(id, |slot| {
            slot.try_again();
            slot.resend = Some((now, note));
        });
    }

    pub(super) fn in_flight(&self, id: &PartId) -> bool {
        self.slot(id).is_some_and(|slot| slot.in_flight)
    }

    pub(super) fn is_sending(&self, platform: &Platform) -> bool {
        let mut entries = self.tables.values().flat_map(|screen| screen.entries.values());
        entries.any(|it| it.slot.in_flight && it.slot.address.platform() == platform)
    }

    pub(super) fn next_retry(&self) -> Option<Time> {
        self.retries.first().map(|(due, _)| *due)
    }

    /// A new message counts as any number, so that it is saved at once.
    pub(super) fn count_unsaved(&self) -> usize {
        if self.has_unsaved_id { usize::MAX } else { self.unsaved.len() + self.receipts.len() }
    }

    /// The rows to write; `None` removes a part's rows. A notice that is not yet sent stays stored.
    pub(super) fn take_unsaved(&mut self) -> Vec<(PartId, Option<StoredMessage>)> {
        self.has_unsaved_id = false;
        let rows = std::mem::take(&mut self.unsaved)
            .into_iter()
            .filter(|id| id.table != TALK)
            .filter_map(|id| match self.slot(&id) {
                Some(slot) => slot.stored(&id.key).map(|stored| (id, Some(stored))),
                None => Some((id, None)),
            });
        rows.collect()
    }

    pub(super) fn slot(&self, id: &PartId) -> Option<&Slot> {
        Some(&self.tables.get(&id.table)?.entries.get(&id.key)?.slot)
    }

    fn part_shown_by(&self, message: &MessageId) -> Option<PartId> {
        let mut ids = self.by_place.get(&message.place)?.iter();
        ids.find(|id| self.slot(id).and_then(Slot::message) == Some(message)).cloned()
    }

    fn notify(&self, table: TableId, event: TableEvent) {
        if let Some(screen) = self.tables.get(&table) {
            // A closed table no longer listens.
            screen.events.send(Box::new(event)).ok();
        }
    }

    fn forget_if_done(&mut self, table: TableId) {
        let Some(screen) = self.tables.get(&table) else { return };
        if screen.last && screen.entries.values().all(|entry| entry.slot.is_settled()) {
            for key in screen.entries.keys().cloned().collect::<Vec<_>>() {
                self.update(&PartId { table, key }, |slot| *slot = Slot::new(slot.address.clone()));
            }
            self.tables.remove(&table);
        }
    }

    /// The only way to change a slot. Afterwards it updates every index, tells the table of a
    /// delivered prompt, and drops the slot if it is finished.
    fn update<T>(&mut self, id: &PartId, change: impl FnOnce(&mut Slot) -> T) -> Option<T> {
        let screen = self.tables.get_mut(&id.table)?;
        let entry = screen.entries.get_mut(&id.key)?;
        let result = change(&mut entry.slot);
        screen.is_idle = false;
        if screen.awaits_screen {
            // Until its first screen, every message of a table looks unwanted.
            return Some(result);
        }
        let slot = &entry.slot;
        let (needs, finished) = (slot.needs(), slot.is_finished());

        let queue = self.queues.entry(slot.address.platform().clone()).or_default();
        if let Some(position) = entry.queued.take() {
            queue.remove(&position);
        }
        if needs.is_none() {
            entry.arrival = None;
        }
        if let (Some(purpose), false, None) = (needs, slot.in_flight, slot.retry_at) {
            self.arrivals += 1;
            let position = (purpose, *entry.arrival.get_or_insert(self.arrivals));
            queue.insert(position, id.clone());
            entry.queued = Some(position);
        }

        let retry = slot.retry_at.filter(|_| !finished);
        if let Some(due) = std::mem::replace(&mut entry.retry, retry) {
            self.retries.remove(&(due, id.clone()));
        }
        self.retries.extend(retry.map(|due| (due, id.clone())));

        let is_due = retry.is_some() || (id.table != TALK && slot.wanted.is_some());
        let place = match &slot.address {
            _ if finished => None,
            Address::Place(place) if entry.is_parked => Some(place),
            // A message that has yet to be posted may be its table's only tie to the place.
            Address::Place(place) if is_due && slot.message().is_none() => Some(place),
            _ => slot.message().map(|message| &message.place),
        };
        if entry.place.as_ref() != place {
            if let Some(left) = std::mem::replace(&mut entry.place, place.cloned()) {
                unlist(&mut self.by_place, &left, id);
            }
            if let Some(place) = place {
                let ids = self.by_place.entry(place.clone()).or_default();
                ids.reserve_exact(1);
                ids.push(id.clone());
            }
        }

        let awaited = slot.wanted.as_ref().and_then(|part| part.prompt);
        if let Some(prompt) = awaited {
            screen.notify_if_settled(prompt);
        }
        if finished {
            let gone = screen.entries.remove(&id.key).filter(|_| id.table == TALK);
            self.receipts.extend(gone.map(|it| (id.key.clone(), it.slot.message().cloned())));
            self.unsaved.insert(id.clone());
        }
        Some(result)
    }
}

fn unlist(by_place: &mut HashMap<Place, Vec<PartId>>, place: &Place, id: &PartId) {
    let Some(ids) = by_place.get_mut(place) else { return };
    ids.retain(|other| other != id);
    if ids.is_empty() {
        by_place.remove(place);
    }
}
