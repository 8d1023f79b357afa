//! A message on its way out. Anything may happen before it arrives, and before its reply does.

use std::time::Duration;

use bettler_core::ids::PartId;
use bettler_core::message::{Address, Purpose};
use bettler_core::port::{MessageId, Place};
use bettler_core::screen;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::run::Run;
use crate::Time;
use crate::outbox::{Failure, Lease, PendingSend, SendKind};

/// More than all tables have parts, several times over.
const MOST_SENDS: usize = 500;

fn place_of(address: &Address) -> &str {
    match address {
        Address::Place(place) => &place.id,
        Address::Direct(account) | Address::Panel(account) => &account.id,
    }
}

/// What a platform has made of a request.
pub(super) struct Reply {
    lease: Lease,
    kind: SendKind,
    outcome: Result<Option<MessageId>, Failure>,
    at: Time,
}

impl Run {
    /// Any pending send. The outbox's own order among tables depends on the threads.
    fn take_any(&mut self) -> Option<Lease> {
        let (outbox, mut waiting) = (self.host.outbox(), Vec::new());
        for abilities in &self.platforms {
            outbox.next(&abilities.platform, |pending| {
                waiting.push(pending.clone());
                false
            });
        }
        waiting.sort_by_cached_key(|pending| format!("{pending:?}"));
        let urgent = waiting.iter().min_by_key(|pending| pending.purpose);
        let chosen = if self.rng.random() { urgent } else { waiting.choose(&mut self.rng) }?;
        outbox.next(chosen.address.platform(), |pending| pending == chosen)
    }

    pub(super) async fn send_pending(&mut self) {
        if !self.happens(self.rates.slow_sends) {
            self.finish_in_flight().await;
        }
        for _ in 0..MOST_SENDS {
            let Some(lease) = self.take_any() else { return };
            if self.happens(self.rates.sends / 4) {
                return self.trace.fault("rate limit", "");
            }
            self.check_send(&lease).await;
            if self.happens(self.rates.slow_sends / 2) {
                self.in_flight.push(lease);
            } else if self.happens(self.rates.crashes / 4) {
                self.crash_after_rows(&[0, u32::MAX]).await;
                self.send_queued(lease).await;
                return self.restart().await;
            } else {
                self.send_queued(lease).await;
            }
        }
        panic!("the outbox never runs empty");
    }

    pub(super) async fn finish_in_flight(&mut self) {
        self.let_requests_arrive().await;
        while !self.replies.is_empty() {
            let reply = self.replies.swap_remove(self.rng.random_range(0..self.replies.len()));
            self.report(reply);
            self.settle().await;
        }
    }

    pub(super) async fn let_requests_arrive(&mut self) {
        while !self.in_flight.is_empty() {
            let index = self.rng.random_range(0..self.in_flight.len());
            let lease = self.in_flight.swap_remove(index);
            self.send_queued(lease).await;
        }
    }

    async fn send_queued(&mut self, lease: Lease) {
        let pending = lease.pending().clone();
        self.send(lease, pending, None).await;
    }

    /// A request that was in flight when the process ended may have arrived all the same.
    pub(super) async fn abandon(&mut self, lease: Lease) {
        let pending = lease.pending();
        let open = self.network.obstacle(&pending.address).is_none();
        if open && pending.purpose != Purpose::Check && self.rng.random() {
            let applied = self.network.apply((lease.part(), pending), lease.draw().await, None);
            self.trace.log(format!("unheard: {} {applied:?}", lease.part().key));
        }
    }

    pub(super) async fn send(
        &mut self,
        lease: Lease,
        pending: PendingSend,
        answering_in: Option<&Place>,
    ) {
        let (part, content) = (lease.part().clone(), lease.draw().await);
        let soon = self.clock.now() + Duration::from_millis(1);
        self.clock.advance_to(soon.min(self.just_before_due()));
        self.network.now = self.clock.now();
        let faults = ["server error", "timeout", "upload refused"];
        let fault = self.happens(self.rates.sends).then(|| *faults.choose(&mut self.rng).unwrap());
        let is_down = self.committed.down.as_ref() == Some(pending.address.platform());
        let fault = if is_down { Some("server error") } else { fault };
        let fault = fault.filter(|it| *it != "upload refused" || content.attachment.is_some());
        fault.into_iter().for_each(|kind| self.trace.count(kind));
        let obstacle = self.network.obstacle(&pending.address);

        let outcome = match (fault, obstacle) {
            (Some("server error"), _) => Err(Failure::Transient),
            (Some("upload refused"), _) => Err(Failure::Attachment { missing_permission: None }),
            (_, Some(failure)) => {
                // A screen must catch up once it is in reach again.
                if failure != Failure::OutOfReach
                    || matches!(pending.purpose, Purpose::Notice | Purpose::Talk)
                {
                    self.network.refused.insert(part.clone(), content);
                }
                if let SendKind::Edit(id) | SendKind::Delete(id) = &pending.kind {
                    self.network.message(id).tracked = false;
                }
                Err(failure)
            }
            _ if pending.purpose == Purpose::Check => Ok(None),
            (timeout, None) => match self.network.apply((&part, &pending), content, answering_in) {
                Ok(_) if timeout.is_some() => Err(Failure::Transient),
                applied => applied.map(Some),
            },
        };
        let kind = match &pending.kind {
            SendKind::Post { .. } => "post".to_owned(),
            SendKind::Edit(id) => format!("edit {}", id.id),
            SendKind::Delete(id) => format!("delete {}", id.id),
        };
        let result = outcome.as_ref().map(|id| id.as_ref().map_or("", |id| &id.id));
        let (key, to) = (&part.key, place_of(&pending.address));
        self.trace.log(format!("  {kind} {key} to {to}: {result:?} {}", fault.unwrap_or("")));
        let is_deletion = matches!(pending.kind, SendKind::Delete(_));
        self.found_a_message_gone |= !is_deletion && outcome == Err(Failure::MessageGone);
        let reply = Reply { lease, kind: pending.kind, outcome, at: self.clock.now() };
        if self.happens(self.rates.slow_sends / 2) {
            self.trace.fault("reply held back", "");
            return self.replies.push(reply);
        }
        self.report(reply);
        self.settle().await;
    }

    pub(super) fn note_wanted(&mut self, part: &PartId) {
        self.committed.absences.wanted.insert(part.clone());
        let mut leases = self.in_flight.iter().chain(self.replies.iter().map(|it| &it.lease));
        let again = leases.any(|it| it.part() == part).then(|| part.clone());
        self.committed.absences.wanted_again.extend(again);
    }

    pub(super) fn note_table_wanted(&mut self, place: &Place) {
        for table in self.host.state.tables.awake().iter().map(|it| it.current()) {
            let mut parts = screen::parts(&table, &self.platforms);
            parts.retain(|it| {
                it.key.starts_with("table:") && it.address == Address::Place(place.clone())
            });
            parts
                .into_iter()
                .for_each(|it| self.note_wanted(&PartId { table: table.table.id, key: it.key }));
        }
    }

    pub(super) fn report(&mut self, reply: Reply) {
        let Reply { lease, kind, outcome, at } = reply;
        let is_asked_again = self.committed.absences.wanted_again.remove(lease.part());
        match outcome {
            Err(failure) => lease.failed(failure),
            Ok(None) => lease.reached(),
            Ok(Some(_)) if matches!(kind, SendKind::Delete(_)) => lease.deleted(),
            Ok(Some(id)) => {
                self.network.message(&id).tracked = true;
                if matches!(kind, SendKind::Post { .. }) && !is_asked_again {
                    self.committed.absences.wanted.remove(lease.part());
                }
                lease.delivered(id, at);
            }
        }
    }
}
