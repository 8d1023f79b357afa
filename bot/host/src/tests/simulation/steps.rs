//! The adapter's work, one piece at a time: an event in, a message out, or time passing. The
//! process may crash in the middle of any of them.

use std::time::Duration;

use bettler_core::games::Draft;
use bettler_core::ids::TableId;
use bettler_core::message::Address;
use bettler_core::port::{Answer, PlaceKind, Request};
use bettler_core::table::{Chair, Table};
use rand::seq::IndexedRandom;

use super::disk::{DiskFault, WriteError};
use super::network::{Message, is_plain};
use super::people::{Event, moves};
use super::run::Run;
use crate::Time;
use crate::outbox::{PendingSend, SendKind};

impl Run {
    /// Lets the process write so many more rows before it dies.
    pub(super) async fn crash_after_rows(&mut self, rows: &[u32]) {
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

    pub(super) async fn handle(&mut self, mut event: Event, crash: bool) {
        event.incoming.name = self.name_of(&event.incoming.account);
        let incoming = &event.incoming;
        let (Request::Text(said)
        | Request::Chat(said)
        | Request::Press(said)
        | Request::Form { id: said, .. }) = &incoming.request
        else {
            unreachable!("people use no slash commands")
        };
        let races =
            self.committed.all().any(|table| table.game.mode().is_real_time && table.is_live());
        if races || event.pressed.is_none() {
            // The host would wait for these in real time.
            self.let_requests_arrive().await;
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
        let answer = self.hand_in(&event).await;
        self.handled.push(event.clone());
        if said.starts_with("away") && !matches!(answer, Answer::Repeat) {
            self.note_away(&incoming.account, &answer);
        }
        if said == "table" {
            self.note_table_wanted(&incoming.place);
        }
        self.settle().await;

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
        self.follow_identity(&event, &answer);
        self.check_seek_is_stored(&event, &answer).await;
        self.answer(&event, answer).await;
    }

    /// If the host waits for the reply to one of its requests, the replies come.
    async fn hand_in(&mut self, event: &Event) -> Answer {
        self.note_name(event);
        let host = self.host.clone();
        let (awaited, mut answer) =
            (host.outbox().lease_is_awaited(), host.handle(event.incoming.clone()));
        tokio::select! {
            biased;
            answer = &mut answer => return answer,
            () = awaited => std::mem::take(&mut self.replies).into_iter().for_each(|it| self.report(it)),
        }
        answer.await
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
        match answer {
            Answer::Hand { wanted: false, .. } if is_plain(&here.platform) => {}
            Answer::Hand { part, note, .. } if is_plain(&here.platform) => {
                self.note_wanted(&part);
                outbox.resend(&part, note)
            }
            Answer::Hand { part, note, .. } => {
                self.finish_in_flight().await;
                let Some(lease) = outbox.claim(&part, note.clone()).await else { return };
                let pending = lease.pending().clone();
                if event.pressed.clone().map(SendKind::Edit).as_ref() != Some(&pending.kind) {
                    self.note_wanted(&part);
                }
                self.check_send(&lease).await;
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
}
