//! All slots, with the indexes that find the next one to send.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Arc;

use bettler_engine::Time;
use tokio::sync::mpsc;

use super::queue::{Position, Queue};
use super::slot::{BURIED, Job, Outcome, Slot, StoredMessage};
use super::{Address, Errand, Life, Parcel, Part, PartId, Purpose, Verdict};
use crate::port::{Account, MessageId, Place, Platform, Text};
use crate::table::{PromptId, Report, TableId};

/// Unbounded, so that no report is lost; a table has only as many under way as it has parts.
pub(crate) type Reports = mpsc::UnboundedSender<Box<Report>>;

/// Stands for a table where a message belongs to none. No table has this id.
pub(super) const POST: TableId = TableId(0);

#[derive(Default)]
pub(super) struct Shelf {
    /// The keys of the post that is done with, and the messages that it became.
    pub(super) receipts: VecDeque<(String, Option<MessageId>)>,
    screens: HashMap<TableId, Screen>,
    queues: HashMap<Platform, Queue>,
    retries: BTreeSet<(Time, PartId)>,
    by_place: HashMap<Place, BTreeSet<PartId>>,
    unsaved: HashSet<PartId>,
    tickets: u64,
}

struct Screen {
    /// Boxed, since a node of the tree has room for eleven.
    entries: BTreeMap<String, Box<Entry>>,
    reports: Reports,
    /// The awaited prompts that were reported, and whether as delivered.
    reported: HashSet<(PromptId, bool)>,
    /// The process has restarted, and the first screen since is still to come.
    resumed: bool,
    last: bool,
}

/// A slot, and where the indexes list it.
struct Entry {
    slot: Slot,
    /// Its position in line, kept until it is served.
    ticket: Option<u64>,
    queued: Option<Position>,
    retry: Option<Time>,
    place: Option<Place>,
}

impl From<Slot> for Box<Entry> {
    fn from(slot: Slot) -> Box<Entry> {
        Box::new(Entry { slot, ticket: None, queued: None, retry: None, place: None })
    }
}

impl Screen {
    /// Tells the table once all parts that hold `prompt` have arrived, or one will not for now.
    fn report_if_settled(&mut self, prompt: PromptId) {
        let slots = self.entries.values().map(|entry| &entry.slot);
        let slots =
            slots.filter(|slot| slot.wanted.as_ref().is_some_and(|it| it.prompt == Some(prompt)));
        let Some(fates) = slots.map(Slot::fate).collect::<Option<Vec<_>>>() else { return };
        let at = fates.into_iter().collect::<Option<Vec<_>>>().and_then(|it| it.into_iter().max());
        if self.reported.insert((prompt, at.is_some())) {
            self.reports.send(Box::new(Report::Delivered { prompt, at })).ok();
        }
    }
}

impl Shelf {
    pub(super) fn open(
        &mut self,
        table: TableId,
        reports: Reports,
        resumed: Option<Vec<StoredMessage>>,
    ) {
        let mut screen = Screen {
            entries: BTreeMap::new(),
            reports,
            reported: HashSet::new(),
            resumed: resumed.is_some(),
            last: false,
        };
        for stored in resumed.into_iter().flatten() {
            screen.entries.insert(stored.key.clone(), Slot::restore(stored).into());
        }
        self.screens.insert(table, screen);
    }

    pub(super) fn publish(
        &mut self,
        table: TableId,
        parts: Vec<Part>,
        notices: Vec<Part>,
        last: bool,
    ) {
        let Some(screen) = self.screens.get_mut(&table) else { return };
        for entry in screen.entries.values_mut() {
            entry.slot.wanted.take_if(|part| part.life != Life::Forgotten);
        }
        let mut keys = Vec::new();
        for part in notices.into_iter().chain(parts) {
            keys.push(part.key.clone());
            let entry = screen.entries.entry(part.key.clone());
            let slot = &mut entry.or_insert_with(|| Slot::new(part.address.clone()).into()).slot;
            slot.wanted = Some(Arc::new(part));
            if screen.resumed {
                slot.resume();
            }
        }
        let awaited: Vec<_> =
            screen.entries.values().filter_map(|it| it.slot.wanted.as_ref()?.prompt).collect();
        screen.reported.retain(|(prompt, _)| awaited.contains(prompt));
        screen.resumed = false;
        screen.last = last;
        let others =
            screen.entries.keys().filter(|key| !keys.contains(key)).cloned().collect::<Vec<_>>();
        for key in keys.into_iter().chain(others) {
            self.update(&PartId { table, key }, |_| ());
        }
        self.forget_if_done(table);
    }

    pub(super) fn take_next(
        &mut self,
        platform: &Platform,
        now: Time,
        with_budget: bool,
        mut judge: impl FnMut(&Parcel) -> Verdict,
    ) -> Option<Job> {
        while let Some((_, id)) = self.retries.first().filter(|(due, _)| *due <= now).cloned() {
            self.retries.pop_first();
            self.update(&id, |slot| slot.retry_at = None);
        }
        let mut aside = Vec::new();
        let found = self.queues.get(platform)?.in_order(with_budget).find_map(|(position, id)| {
            let parcel = self.slot(id)?.parcel(id, now);
            let early = match parcel.errand {
                Errand::Post { .. } => self.awaits_part_above(id),
                _ => parcel.reveal_in.is_some() && self.awaits_rest_of_frame(id),
            };
            let verdict = if early { Verdict::Later } else { judge(&parcel) };
            aside.extend((verdict == Verdict::NeedsBudget).then_some(*position));
            match verdict {
                Verdict::Now => Some(Some((id.clone(), parcel))),
                Verdict::Enough => Some(None),
                Verdict::Later | Verdict::NeedsBudget => None,
            }
        });
        self.queues.get_mut(platform)?.set_aside(aside);
        let (id, parcel) = found.flatten()?;
        self.update(&id, |slot| slot.take(&id, parcel, now))
    }

    pub(super) fn take_part(&mut self, id: &PartId, note: Text, now: Time) -> Option<Job> {
        let slot = self.slot(id).filter(|slot| slot.wanted.is_some())?;
        let mut parcel = slot.parcel(id, now);
        if let Some(message) = slot.message() {
            parcel.errand = Errand::Edit(message.clone());
        }
        let job = self.update(id, |slot| slot.take(id, parcel, now))?;
        Some(Job { note, ..job })
    }

    pub(super) fn take_edit(&mut self, message: &MessageId, now: Time) -> Option<Job> {
        let id = self.showing(message)?;
        let slot = self.slot(&id).filter(|slot| !slot.in_flight && slot.work().is_some())?;
        let parcel = Some(slot.parcel(&id, now))
            .filter(|parcel| matches!(parcel.errand, Errand::Edit(_)))?;
        self.update(&id, |slot| slot.take(&id, parcel, now))
    }

    pub(super) fn finish(&mut self, job: &Job, outcome: Outcome, now: Time) {
        let table = job.id.table;
        let tried = !matches!(outcome, Outcome::Untried);
        let mut replaced = None;
        let mut reports = Vec::new();
        if let Outcome::Delivered { message, at } = &outcome {
            match job.parcel.purpose {
                _ if job.part.as_ref().is_some_and(|part| part.buries) => {
                    self.bury(&message.place, BURIED)
                }
                Purpose::Notice | Purpose::Talk => self.bury(&message.place, 1),
                _ => {}
            }
            // The slot may want a newer version by now, which holds the same prompt.
            let prompt = job.part.as_ref().and_then(|part| part.prompt);
            let newer =
                self.slot(&job.id).and_then(|slot| slot.wanted.as_ref().map(|part| part.version));
            if newer != job.part.as_ref().map(|part| part.version) {
                reports.extend(prompt.map(|prompt| Report::Delivered { prompt, at: Some(*at) }));
            }
        }
        self.update(&job.id, |slot| {
            slot.in_flight = false;
            match outcome {
                Outcome::Untried => {}
                Outcome::Reached => reports.extend(slot.reached(job)),
                Outcome::Delivered { message, at } => {
                    replaced = slot.delivered(job, message, at, now);
                    reports.extend(slot.unblocked());
                }
                Outcome::Failed(failure) => reports.extend(slot.failed(job, failure, now)),
            }
        });
        if tried {
            self.unsaved.insert(job.id.clone());
        }
        for report in reports {
            self.report(table, report);
        }
        if let Some(slot) = replaced {
            self.discard(table, slot);
        }
        self.forget_if_done(table);
    }

    /// Files a replaced message for deletion.
    fn discard(&mut self, table: TableId, slot: Slot) {
        let (Some(screen), Some(message)) = (self.screens.get_mut(&table), slot.message()) else {
            return;
        };
        let id = PartId { table, key: format!("old:{}", message.id) };
        screen.entries.entry(id.key.clone()).or_insert(slot.into());
        self.update(&id, |_| ());
        self.unsaved.insert(id);
    }

    pub(super) fn resend(&mut self, id: &PartId, note: Text) {
        self.update(id, |slot| {
            slot.try_again();
            slot.resend = Some(note);
        });
    }

    pub(super) fn bury(&mut self, place: &Place, messages: u32) {
        for id in self.shown_in(place) {
            self.update(&id, |slot| slot.chatter = slot.chatter.saturating_add(messages));
        }
    }

    pub(super) fn message_deleted(&mut self, message: &MessageId) {
        if let Some(id) = self.showing(message) {
            self.update(&id, Slot::lose_message);
            self.forget_if_done(id.table);
            self.unsaved.insert(id);
        }
    }

    /// Tells each table that has messages in a place that `concerned` accepts, once for each place.
    pub(super) fn report_about(
        &self,
        concerned: impl Fn(&Place) -> bool,
        report: impl Fn(Place) -> Report,
    ) {
        for (place, ids) in self.by_place.iter().filter(|(place, _)| concerned(place)) {
            for table in ids.iter().map(|id| id.table).collect::<BTreeSet<_>>() {
                self.report(table, report(place.clone()));
            }
        }
    }

    pub(super) fn direct_opened(&mut self, account: &Account) {
        let address = Address::Direct(account.clone());
        let mut waiting = Vec::new();
        for (&table, screen) in &self.screens {
            let entries = screen.entries.iter().filter(|(_, entry)| entry.slot.address == address);
            waiting.extend(entries.map(|(key, _)| PartId { table, key: key.clone() }));
        }
        for id in waiting {
            let reader = self.update(&id, |slot| {
                slot.try_again();
                slot.wanted.as_ref().filter(|part| part.purpose != Purpose::Check)?.reader
            });
            if let Some(reader) = reader.flatten() {
                self.report(id.table, Report::DirectWorks(reader));
            }
        }
    }

    pub(super) fn retry_in(&mut self, table: TableId, place: &Place) {
        let address = Address::Place(place.clone());
        let entries = self.screens.get(&table).into_iter().flat_map(|screen| &screen.entries);
        let waiting =
            entries.filter(|(_, entry)| entry.retry.is_some() && entry.slot.address == address);
        for key in waiting.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            self.update(&PartId { table, key }, Slot::try_again);
        }
    }

    pub(super) fn in_flight(&self, id: &PartId) -> bool {
        self.slot(id).is_some_and(|slot| slot.in_flight)
    }

    pub(super) fn is_sending(&self, platform: &Platform) -> bool {
        let mut entries = self.screens.values().flat_map(|screen| screen.entries.values());
        entries.any(|it| it.slot.in_flight && it.slot.address.platform() == platform)
    }

    pub(super) fn next_retry(&self) -> Option<Time> {
        self.retries.first().map(|(due, _)| *due)
    }

    pub(super) fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty() || !self.receipts.is_empty()
    }

    /// The rows to write; `None` removes a part's rows. Notices that are still to send stay stored.
    pub(super) fn take_unsaved(&mut self) -> Vec<(PartId, Option<StoredMessage>)> {
        let rows = std::mem::take(&mut self.unsaved)
            .into_iter()
            .filter(|id| id.table != POST)
            .filter_map(|id| match self.slot(&id) {
                Some(slot) => slot.stored(&id.key).map(|stored| (id, Some(stored))),
                None => Some((id, None)),
            });
        rows.collect()
    }

    pub(super) fn keep_unsaved(&mut self, ids: impl Iterator<Item = PartId>) {
        self.unsaved.extend(ids);
    }

    fn slot(&self, id: &PartId) -> Option<&Slot> {
        Some(&self.screens.get(&id.table)?.entries.get(&id.key)?.slot)
    }

    fn awaits_part_above(&self, id: &PartId) -> bool {
        let key = self.slot(id).and_then(|slot| slot.wanted.as_ref()?.below.clone());
        let above = key.and_then(|key| self.slot(&PartId { table: id.table, key }));
        above.is_some_and(|slot| slot.message().is_none() && slot.work().is_some())
    }

    /// A countdown starts with the last part of its frame, so the part that announces it goes last.
    fn awaits_rest_of_frame(&self, id: &PartId) -> bool {
        let prompt = |slot: &Slot| slot.wanted.as_ref()?.prompt;
        let Some((screen, own)) = self.screens.get(&id.table).zip(self.slot(id).and_then(prompt))
        else {
            return false;
        };
        let mut others = screen.entries.iter().filter(|(key, _)| **key != id.key);
        others.any(|(_, it)| prompt(&it.slot) == Some(own) && it.slot.fate().is_none())
    }

    fn shown_in(&self, place: &Place) -> Vec<PartId> {
        self.by_place.get(place).into_iter().flatten().cloned().collect()
    }

    fn showing(&self, message: &MessageId) -> Option<PartId> {
        let mut ids = self.by_place.get(&message.place)?.iter();
        ids.find(|id| self.slot(id).and_then(Slot::message) == Some(message)).cloned()
    }

    fn report(&self, table: TableId, report: Report) {
        if let Some(screen) = self.screens.get(&table) {
            // A closed table no longer listens.
            screen.reports.send(Box::new(report)).ok();
        }
    }

    fn forget_if_done(&mut self, table: TableId) {
        let Some(screen) = self.screens.get(&table) else { return };
        if screen.last && screen.entries.values().all(|entry| entry.slot.is_at_rest()) {
            for key in screen.entries.keys().cloned().collect::<Vec<_>>() {
                self.update(&PartId { table, key }, |slot| *slot = Slot::new(slot.address.clone()));
            }
            self.screens.remove(&table);
        }
    }

    /// The one way to change a slot: it brings every index, and the table, up to date afterwards.
    fn update<T>(&mut self, id: &PartId, change: impl FnOnce(&mut Slot) -> T) -> Option<T> {
        let screen = self.screens.get_mut(&id.table)?;
        let entry = screen.entries.get_mut(&id.key)?;
        let result = change(&mut entry.slot);
        if screen.resumed {
            // Until its first screen, every message of a table looks unwanted.
            return Some(result);
        }
        let slot = &entry.slot;
        let (work, spent) = (slot.work(), slot.is_spent());

        let queue = self.queues.entry(slot.address.platform().clone()).or_default();
        if let Some(position) = entry.queued.take() {
            queue.remove(&position);
        }
        if work.is_none() {
            entry.ticket = None;
        }
        if let (Some(purpose), false, None) = (work, slot.in_flight, slot.retry_at) {
            self.tickets += 1;
            let position = (purpose, *entry.ticket.get_or_insert(self.tickets));
            queue.insert(position, id.clone());
            entry.queued = Some(position);
        }

        let retry = slot.retry_at.filter(|_| !spent);
        if let Some(due) = std::mem::replace(&mut entry.retry, retry) {
            self.retries.remove(&(due, id.clone()));
        }
        self.retries.extend(retry.map(|due| (due, id.clone())));

        let place = slot.message().filter(|_| !spent).map(|message| &message.place);
        if entry.place.as_ref() != place {
            if let Some(left) = std::mem::replace(&mut entry.place, place.cloned())
                && let Some(ids) = self.by_place.get_mut(&left)
                && ids.remove(id)
                && ids.is_empty()
            {
                self.by_place.remove(&left);
            }
            if let Some(place) = place {
                self.by_place.entry(place.clone()).or_default().insert(id.clone());
            }
        }

        let awaited = slot.wanted.as_ref().and_then(|part| part.prompt);
        if let Some(prompt) = awaited {
            screen.report_if_settled(prompt);
        }
        if spent {
            let gone = screen.entries.remove(&id.key).filter(|_| id.table == POST);
            self.receipts.extend(gone.map(|it| (id.key.clone(), it.slot.message().cloned())));
            self.unsaved.insert(id.clone());
        }
        Some(result)
    }
}
