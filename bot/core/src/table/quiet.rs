//! Quiet hours and days away at a slow table.
//!
//! The table keeps a copy of each person's [`Schedule`], which the host brings up to date with an
//! event, so that a step needs nothing but the snapshot. Screens know no time, so each step also
//! notes who is quiet and whose clock stands still.

use std::time::Duration;

use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::{Audience, CommittedTable, Input, SlowNews, Step, Table, TableEvent};
use crate::ids::PlayerId;
use crate::player::{Absence, Schedule};

/// What a slow table keeps about one of its people. It outlasts a rematch.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SlowPerson {
    schedule: Schedule,
    quiet_until: Option<Time>,
    /// These two are kept only while their seat has a decision before it.
    absence: Option<Absence>,
    absence_changes_at: Option<Time>,
    /// Something came without a ping while they were quiet, and they have not been here since.
    missed_news: bool,
    pub(super) told_of_full_lobby_at: Option<Time>,
}

impl CommittedTable {
    /// The event that brings the table's copy of someone's schedule up to date.
    pub fn schedule_event(&self) -> Option<TableEvent> {
        let people = self.table.people().chain(&self.table.waiting);
        let mut people = people.filter(|_| self.table.waits_long());
        people.find_map(|person| {
            let own = &self.profiles.get(person.id)?.preferences.schedule;
            let is_known = self.table.schedule(person.id).map_or(own.is_empty(), |it| it == own);
            (!is_known).then(|| TableEvent::Schedule(person.id, own.clone()))
        })
    }
}

impl Table {
    /// Whether it is slow, and no solo game, which has no clock.
    pub fn waits_long(&self) -> bool {
        self.is_slow() && !self.play().is_some_and(|play| play.solo)
    }

    fn schedule(&self, player: PlayerId) -> Option<&Schedule> {
        self.slow.get(&player).map(|it| &it.schedule)
    }

    /// When a clock of `player` that starts at `time` has run for `length`.
    pub(super) fn clock_after(&self, player: PlayerId, time: Time, length: Duration) -> Time {
        self.schedule(player).map_or(time + length, |it| it.after(time, length))
    }

    /// For how long a clock of `player` runs between these times.
    pub(super) fn clock_between(&self, player: PlayerId, from: Time, to: Time) -> Duration {
        self.schedule(player).map_or(to.since(from), |it| it.running(from, to))
    }

    /// Until when `player` is not to be pinged, as of the last step.
    pub(crate) fn quiet_until(&self, player: PlayerId) -> Option<Time> {
        self.slow.get(&player)?.quiet_until
    }

    /// Those whom the table waits for and whose clocks stand still. In a window that includes those
    /// who have answered, since nobody is to know who has.
    pub(crate) fn absent(&self) -> impl Iterator<Item = (PlayerId, Absence)> {
        self.players().filter_map(|person| Some((person.id, self.slow.get(&person.id)?.absence?)))
    }

    pub(super) fn quiet_deadline(&self) -> Option<Time> {
        let due = |it: &SlowPerson| {
            let news = it.missed_news.then(|| it.quiet_until.unwrap_or_default());
            news.into_iter().chain(it.absence_changes_at)
        };
        self.slow.values().flat_map(due).min().filter(|_| self.waits_long())
    }

    pub(super) fn note_who_is_quiet(&mut self, now: Time) {
        let asked = self.chairs.iter().filter(|chair| chair.prompt.is_some());
        let asked: Vec<_> = asked.filter_map(|chair| Some(chair.player()?.id)).collect();
        let people = self.people().chain(&self.waiting).filter(|_| self.waits_long());
        let people: Vec<_> = people.map(|person| person.id).collect();
        self.slow.retain(|player, _| people.contains(player));
        for (player, it) in &mut self.slow {
            it.quiet_until = it.schedule.quiet_until(now);
            (it.absence, it.absence_changes_at) =
                if asked.contains(player) { it.schedule.absence(now) } else { (None, None) };
        }
    }
}

impl Step<'_> {
    pub(super) fn set_schedule(&mut self, player: PlayerId, schedule: &Schedule) {
        self.table.slow.entry(player).or_default().schedule = schedule.clone();
    }

    /// Runs after every input.
    pub(super) fn settle_slow_play(&mut self, before: &Table, input: &Input) {
        self.table.note_who_is_quiet(self.now);
        if !self.table.waits_long() {
            return;
        }
        let actor = if let Input::Command(actor, _) = input { Some(actor.player) } else { None };
        self.tell_of_lobby(before, actor, matches!(input, Input::Open));
        self.table.follow_pings(before, actor.is_some());
        let told = self.told();
        // Whoever was turned away just now is not to be pinged about it either.
        for player in told.iter().filter(|it| self.table.anyone(**it).is_none()).collect::<Vec<_>>()
        {
            let quiet_until = before.schedule(*player).and_then(|it| it.quiet_until(self.now));
            self.table.slow.insert(*player, SlowPerson { quiet_until, ..SlowPerson::default() });
        }
        for (player, it) in &mut self.table.slow {
            it.missed_news |= it.quiet_until.is_some() && told.contains(player);
            it.missed_news &= Some(*player) != actor;
        }
    }

    /// Those whom this step's notices would ping.
    fn told(&self) -> Vec<PlayerId> {
        let table = &self.table;
        let ended = table.players().filter(|_| self.ending.is_some());
        let mut told: Vec<_> = ended.map(|person| person.id).collect();
        for addressed in &self.notices {
            told.extend(match &addressed.to {
                Audience::Player(player) => Some(*player),
                Audience::Place(place) => table.attached(place).and_then(|it| it.direct),
            });
            told.extend(addressed.notice.mentioned());
        }
        told
    }

    /// Pings those who have missed something and are no longer quiet, unless their turn does.
    pub(super) fn tell_of_missed_news(&mut self) {
        let mut due = Vec::new();
        for (player, it) in self.table.slow.iter_mut().filter(|(_, it)| it.quiet_until.is_none()) {
            due.extend(std::mem::take(&mut it.missed_news).then_some(*player));
        }
        let table = &self.table;
        let chairs = table.chairs.iter().filter(|chair| !table.awaits_first_ping(chair));
        let people = chairs.filter_map(|chair| chair.player()).filter(|it| due.contains(&it.id));
        self.tell_slow(people.cloned().collect(), SlowNews::Missed);
    }
}
