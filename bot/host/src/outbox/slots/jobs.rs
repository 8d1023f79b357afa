//! Starts a job for each lease, and applies its outcome.

use bettler_core::ids::{PartId, TableId};
use bettler_core::message::{Address, Purpose};
use bettler_core::port::{MessageId, Platform, Text};
use bettler_core::table::TableEvent;
use bettler_engine::Time;

use super::overtaking::Overtaking;
use super::{Slots, TALK};
use crate::outbox::slot::{Job, Outcome, REPOST_AFTER_MESSAGES, Slot};
use crate::outbox::{Failure, PendingSend, Readiness, SendKind, Shortage};

impl Slots {
    pub(in crate::outbox) fn take_next(
        &mut self,
        platform: &Platform,
        now: Time,
        shortages: &[Shortage],
        mut readiness: impl FnMut(&PendingSend) -> Readiness,
    ) -> Option<Job> {
        while let Some((_, id)) = self.retries.first().filter(|(due, _)| *due <= now).cloned() {
            self.retries.pop_first();
            self.update(&id, |slot| slot.retry_at = None);
        }
        let (mut held_up, mut offered_early) = (Vec::new(), Vec::new());
        let queue = self.queues.get(platform)?;
        let offers = queue.in_order(shortages).flat_map(|(position, id)| {
            let Overtaking { ahead, waits } = self.overtaking(queue, position.0, id);
            let ahead = ahead.into_iter().map(|other| (position.0, other, None));
            ahead.chain((!waits).then_some((position.0, id, Some(*position))))
        });
        let mut answers = offers.filter_map(|(rank, id, own_position)| {
            if offered_early.contains(&id) {
                return None;
            }
            offered_early.extend(own_position.is_none().then_some(id));
            let pending = PendingSend { rank, ..self.slot(id)?.pending(id, now) };
            let early = match pending.kind {
                SendKind::Post { .. } => self.awaits_part_above(id),
                _ => pending.reveal_in.is_some() && self.awaits_rest_of_frame(id),
            };
            let ready = if early { Readiness::Later } else { readiness(&pending) };
            match ready {
                Readiness::Now => Some(Some((id.clone(), pending))),
                Readiness::Enough => Some(None),
                Readiness::Later => None,
                Readiness::After(shortage) => {
                    held_up.extend(own_position.map(|position| (position, shortage)));
                    None
                }
            }
        });
        let found = answers.next();
        drop(answers);
        self.queues.get_mut(platform)?.set_aside(held_up);
        let (id, pending) = found.flatten()?;
        self.count_taken(id.table, &pending);
        if let SendKind::Delete(message) = &pending.kind {
            self.own_deletions.add(message);
        }
        self.update(&id, |slot| slot.take(&id, pending, now))
    }

    /// The platforms on which `count` sends wait that someone has to act on.
    pub(in crate::outbox) fn crowded(&self, count: usize) -> Vec<Platform> {
        let crowded = self.queues.iter().filter(|(_, queue)| {
            let sends = queue.in_order(&[Shortage::NewDirects]);
            sends.take_while(|(it, _)| it.0 <= Purpose::Reminder).take(count).count() == count
        });
        crowded.map(|(platform, _)| platform.clone()).collect()
    }

    pub(in crate::outbox) fn take_part(
        &mut self,
        id: &PartId,
        note: Text,
        now: Time,
    ) -> Option<Job> {
        let slot = self.slot(id).filter(|slot| slot.wanted.is_some())?;
        let mut pending = slot.pending(id, now);
        if let Some(message) = slot.message() {
            pending.kind = SendKind::Edit(message.clone());
        }
        let job = self.update(id, |slot| slot.take(id, pending, now))?;
        Some(Job { note, ..job })
    }

    pub(in crate::outbox) fn take_edit(&mut self, message: &MessageId, now: Time) -> Option<Job> {
        let id = self.part_shown_by(message)?;
        let slot = self.slot(&id).filter(|slot| !slot.in_flight && slot.needs().is_some())?;
        let pending = Some(slot.pending(&id, now))
            .filter(|pending| matches!(pending.kind, SendKind::Edit(_)))?;
        self.update(&id, |slot| slot.take(&id, pending, now))
    }

    pub(in crate::outbox) fn finish(&mut self, job: &Job, outcome: Outcome, now: Time) {
        let (table, is_back_in_reach) = (job.id.table, self.came_into_reach(&job.id));
        let outcome = match outcome {
            Outcome::Failed(Failure::OutOfReach) if is_back_in_reach => Outcome::Untried,
            Outcome::Failed(Failure::OutOfReach) => self.park(job, now),
            outcome => outcome,
        };
        let tried = !matches!(outcome, Outcome::Untried);
        self.count_finished(table, &job.pending, tried);
        let (mut replaced, mut deleted) = (None, None);
        let mut events = Vec::new();
        if let Outcome::Delivered { message, at } = &outcome {
            deleted = self.deletions.iter().find(|it| *it == message).cloned();
            match job.pending.purpose {
                _ if job.part.as_ref().is_some_and(|part| part.reposts_others) => {
                    self.add_messages_below(&message.place, REPOST_AFTER_MESSAGES, now)
                }
                Purpose::Notice | Purpose::Talk => self.add_messages_below(&message.place, 1, now),
                _ => {}
            }
            self.note_if_posted_in_direct(job, message);
            let known = self.slot(&job.id).and_then(Slot::message);
            // A ping has no buttons, so it can wait for the next batch.
            self.has_unsaved_id |=
                known != Some(message) && job.pending.purpose != Purpose::Reminder;
            // If a newer version is wanted by now, `update` sees no delivery. The reader has seen
            // the prompt all the same.
            let prompt = job.part.as_ref().and_then(|part| part.prompt);
            let wanted = self.slot(&job.id).and_then(|slot| slot.wanted.as_ref());
            if wanted.map(|part| part.version) != job.part.as_ref().map(|part| part.version) {
                events.extend(prompt.map(|prompt| TableEvent::Delivered { prompt, at: Some(*at) }));
            }
        }
        self.update(&job.id, |slot| {
            slot.in_flight = false;
            match outcome {
                Outcome::Untried => {}
                Outcome::Reached => events.extend(slot.reached(job)),
                Outcome::Delivered { message, at } => {
                    replaced = slot.delivered(job, message, at, now);
                    events.extend(slot.unblocked());
                }
                Outcome::Failed(failure) => events.extend(slot.failed(job, failure, now)),
            }
        });
        if tried {
            self.unsaved.insert(job.id.clone());
        }
        if let address @ Address::Direct(_) = &job.pending.address {
            self.offer_again(table, address);
        }
        for event in events {
            self.notify(table, event);
        }
        if let Some(slot) = replaced {
            self.queue_deletion(table, slot);
        }
        if let Some(message) = deleted {
            self.mark_deleted(&message, now);
        }
        self.forget_if_done(table);
    }

    /// What was set aside for `address` may have waited for its DM, which a job has just opened.
    fn offer_again(&mut self, table: TableId, address: &Address) {
        let queue = self.queues.get_mut(address.platform());
        let Some((screen, queue)) = self.tables.get(&table).zip(queue) else { return };
        let entries = screen.entries.values().filter(|it| it.slot.address == *address);
        entries.filter_map(|it| it.queued).for_each(|position| queue.bring_back(position));
    }

    /// A reply to such a message is for its table. It also pushes other tables' hands up.
    fn note_if_posted_in_direct(&mut self, job: &Job, message: &MessageId) {
        let (table, purpose) = (job.id.table, job.pending.purpose);
        let is_direct = matches!(job.pending.address, Address::Direct(_))
            || job.part.as_ref().is_some_and(|part| part.reader.is_some());
        if table == TALK || !is_direct || !matches!(job.pending.kind, SendKind::Post { .. }) {
            return;
        }
        self.posted.push((message.clone(), table));
        let above = self.by_place.get(&message.place).filter(|_| purpose != Purpose::Notice);
        for id in above.cloned().unwrap_or_default().iter().filter(|id| id.table != table) {
            self.update(id, |it| it.messages_below = it.messages_below.saturating_add(1));
        }
    }

    fn queue_deletion(&mut self, table: TableId, slot: Slot) {
        let (Some(screen), Some(message)) = (self.tables.get_mut(&table), slot.message()) else {
            return;
        };
        let id = PartId { table, key: format!("old:{}", message.id) };
        screen.entries.entry(id.key.clone()).or_insert(slot.into());
        self.update(&id, |_| ());
        self.unsaved.insert(id);
    }

    fn awaits_part_above(&self, id: &PartId) -> bool {
        let key = self.slot(id).and_then(|slot| slot.wanted.as_ref()?.below.clone());
        let above = key.and_then(|key| self.slot(&PartId { table: id.table, key }));
        above.is_some_and(|slot| slot.message().is_none() && slot.needs().is_some())
    }

    /// A countdown starts with the last part of its frame, so the part that announces it goes last.
    fn awaits_rest_of_frame(&self, id: &PartId) -> bool {
        let prompt = |slot: &Slot| slot.wanted.as_ref()?.prompt;
        let Some((screen, own)) = self.tables.get(&id.table).zip(self.slot(id).and_then(prompt))
        else {
            return false;
        };
        let mut others = screen.entries.iter().filter(|(key, _)| **key != id.key);
        others.any(|(_, it)| prompt(&it.slot) == Some(own) && it.slot.delivery().is_none())
    }
}
