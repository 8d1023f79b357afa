//! The adapter's work, one piece at a time: an event in, a message out, or time passing. The
//! process may crash in the middle of any of them.

use std::time::Duration;

use bettler_core::games::Draft;
use bettler_core::ids::TableId;
use bettler_core::message::{Address, Purpose};
use bettler_core::port::{Answer, Place, PlaceKind, Request};
use bettler_core::table::{Chair, Table};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::disk::{DiskFault, WriteError};
use super::network::{Message, is_plain};
use super::people::{Event, moves};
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

impl Run {
    /// Lets the process write so many more rows before it dies.
    async fn crash_after_rows(&mut self, rows: &[u32]) {
        let rows = *rows.choose(&mut self.rng).unwrap();
        self.trace.fault("crash", format_args!("after {rows} rows"));
        self.disk.inject(DiskFault::Writes { how: WriteError::Rollback, rows, saves: true }).await;
    }

    /// The latest time at which no table does anything by itself.
    pub(super) fn just_before_due(&self) -> Time {
        self.due.map_or(Time(i64::MAX), |due| Time(due.0 - 1))
    }

    pub(super) async fn pass_time(&mut self, crash: bool) {
        if crash {
            // Tables that are due at once have no order, so all of them commit or none.
            self.crash_after_rows(&[0, u32::MAX]).await;
        }
        let is_slow = self.committed.all().filter(|it| it.is_live()).all(Table::is_slow);
        let seconds = if is_slow || self.happens(self.rates.idling) { 100 } else { 10 };
        let latest = self.clock.now() + Duration::from_secs(seconds);
        self.clock.advance_to(self.due.map_or(latest, |due| due.min(latest)));
        self.trace.log(format!("time {}", self.clock.now().0));
        self.settle().await;
        if crash {
            self.restart().await;
        }
    }

    pub(super) async fn handle(&mut self, event: Event, crash: bool) {
        let incoming = &event.incoming;
        let (Request::Text(said) | Request::Chat(said) | Request::Press(said)) = &incoming.request
        else {
            unreachable!("people only type and press")
        };
        let races =
            self.committed.all().any(|table| table.game.mode().is_real_time && table.is_live());
        if races || event.pressed.is_none() {
            // The host would wait for these in real time.
            self.finish_in_flight().await;
        }
        let (name, who, place) = (&incoming.event, &incoming.name, &incoming.place.id);
        self.trace.log(format!("{name}: {who} in {place}: {said}"));
        if crash {
            self.crash_after_rows(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 13, u32::MAX]).await;
        }
        let known = self.committed.events.contains_key(name);
        let before = event.meant.map(|(table, _)| self.committed.latest(table).clone());
        let waiting = self.tables_waiting(&event);
        if incoming.kind == PlaceKind::Guest {
            self.get_token();
        }
        let answer = self.host.handle(incoming.clone()).await;
        if said.starts_with("away") && !matches!(answer, Answer::Repeat) {
            self.note_away(&incoming.account, &answer);
        }
        self.settle().await;
        self.handled.push(event.clone());

        let logged = self.committed.events.get(name).copied().filter(|_| !known);
        if let (Some(Some(moved_at)), Some(before)) = (logged, &before) {
            self.check_table(&event, &before.table, moved_at, &waiting);
        }
        if logged.is_some() && said.starts_with("leave") {
            self.trace.count("leave");
        }
        if crash {
            return self.restart().await;
        }
        if let (Answer::Hand { wanted: false, .. }, None) = (&answer, logged) {
            // Choosing what is chosen already changes nothing.
            let chair = before
                .as_ref()
                .zip(event.meant)
                .map(|(it, (_, prompt))| &it.table.chairs[prompt.seat.index()]);
            let drafted =
                chair.and_then(Chair::question).is_some_and(|it| it.draft != Draft::default());
            assert!(drafted || said.contains('?'), "{name} was answered as made, and is not");
        }
        self.check_answer(&event, &answer);
        self.check_daily_answer(&event, &answer);
        self.check_seek_is_stored(&event, &answer).await;
        self.answer(&event, answer).await;
    }

    /// A move is made at the table that it was `meant` for. Only a bare one may go to another, if
    /// that alone was `waiting` when it arrived.
    fn check_table(&self, event: &Event, meant: &Table, moved_at: TableId, waiting: &[TableId]) {
        let name = &event.incoming.event;
        assert!(waiting.len() <= 1, "the table for {name} was guessed");
        if moved_at == meant.id {
            self.check_meaning(event, meant);
        } else {
            assert_eq!(waiting, [moved_at], "{name} was meant for another table");
        }
    }

    /// A move is made for the decision that its player was looking at, or not at all.
    fn check_meaning(&self, event: &Event, table: &Table) {
        let Some((_, prompt)) = event.meant.filter(|_| !table.game.mode().is_real_time) else {
            return;
        };
        self.trace.count(if event.pressed.is_some() { "move pressed" } else { "move typed" });
        let chair = serde_json::to_value(&table.chairs[prompt.seat.index()]).unwrap();
        // Someone whom no hand can reach may still type their move.
        let blind = event.pressed.is_none() && chair["prompt"]["delivery"]["seen_at"].is_null();
        // The host cannot know that a hand was deleted before it was read.
        let open = table.prompt_id(prompt.seat);
        let asks = |it: &Message| moves(it).iter().any(|(_, it)| it.prompt == open);
        let mut deleted = self.network.messages.iter().filter(|it| it.deleted);
        let unread = event.pressed.is_none() && deleted.any(asks);
        let name = &event.incoming.event;
        assert!(blind || unread || open == prompt, "{name} was meant for another turn");
    }

    async fn answer(&mut self, event: &Event, answer: Answer) {
        let (here, outbox) = (&event.incoming.place, self.host.outbox().clone());
        if let Answer::Hand { part, wanted, .. } = &answer
            && (*wanted || !is_plain(&here.platform))
        {
            self.committed.absences.wanted.insert(part.clone());
        }
        match answer {
            Answer::Hand { wanted: false, .. } if is_plain(&here.platform) => {}
            Answer::Hand { part, note, .. } if is_plain(&here.platform) => {
                outbox.resend(&part, note)
            }
            Answer::Hand { part, note, .. } => {
                self.finish_in_flight().await;
                let Some(lease) = outbox.claim(&part, note.clone()).await else { return };
                self.check_send(&lease).await;
                let pending = lease.pending().clone();
                let kind = match event.pressed.clone().map(SendKind::Edit) {
                    Some(edit) if edit == pending.kind => edit,
                    _ if matches!(pending.address, Address::Panel(_)) => {
                        SendKind::Post { nonce: format!("answer-{}", self.handled.len()) }
                    }
                    _ => {
                        drop(lease);
                        return outbox.resend(&part, note);
                    }
                };
                self.send(lease, PendingSend { kind, ..pending }, Some(here)).await;
            }
            Answer::Done(_) => {
                if let Some(lease) = event.pressed.as_ref().and_then(|it| outbox.claim_edit(it)) {
                    self.check_send(&lease).await;
                    let pending = lease.pending().clone();
                    self.send(lease, pending, Some(here)).await;
                }
            }
            _ => {}
        }
    }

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

    async fn finish_in_flight(&mut self) {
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

    async fn send(&mut self, lease: Lease, pending: PendingSend, answering_in: Option<&Place>) {
        let (part, content) = (lease.part().clone(), lease.draw().await);
        let soon = self.clock.now() + Duration::from_millis(1);
        self.clock.advance_to(soon.min(self.just_before_due()));
        self.network.now = self.clock.now();
        let faults = ["server error", "timeout", "upload refused"];
        let fault = self.happens(self.rates.sends).then(|| *faults.choose(&mut self.rng).unwrap());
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
        match (outcome, &pending.kind) {
            (Err(failure), _) => lease.failed(failure),
            (Ok(None), _) => lease.reached(),
            (Ok(Some(_)), SendKind::Delete(_)) => lease.deleted(),
            (Ok(Some(id)), _) => {
                self.network.message(&id).tracked = true;
                self.committed.absences.wanted.remove(&part);
                lease.delivered(id, self.clock.now());
            }
        }
        self.settle().await;
    }
}
