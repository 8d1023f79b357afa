//! How a night runs by itself, and how its organiser steers it.

use std::time::Duration;

use bettler_engine::Time;

use super::limits::{FEWEST_PLAYERS, OUTAGE_GRACE};
use super::{ClubRefusal, Night, Phase, Status, TableState};

/// Once it has begun, a night goes on as long as it has this many players.
const FEWEST_TO_GO_ON: usize = 2;
const LOOK_DURING_AN_OUTAGE: Duration = Duration::from_secs(30);

/// The next thing to be done for a night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Remind,
    OpenCheckIn,
    Begin,
    BeginRound,
    OpenTable(usize),
    EndRound,
    /// Its pause has lasted too long.
    EndEarly,
    Finish,
    CallOff {
        had_too_few: bool,
    },
    /// Nothing, unless something happens before this time.
    Wait(Time),
    Nothing,
}

impl Night {
    /// `up_since` is since when its home has been in reach, if it is. `free` counts those who are
    /// present and could sit down.
    pub fn due(&self, now: Time, up_since: Option<Time>, free: usize) -> Due {
        let pace = self.format.pace();
        let at = |time: Time, due| if time <= now { due } else { Due::Wait(time) };
        let before = |start: Time, span: Duration| Time(start.0 - span.as_millis() as i64);
        let is_done = |state: &TableState| matches!(state, TableState::Done(_));
        let states = self.round().into_iter().flat_map(|it| &it.tables).map(|it| &it.state);
        let planned = states.clone().position(|state| matches!(state, TableState::Planned));
        match (self.phase, up_since, self.starts_at) {
            (Phase::Over | Phase::CalledOff { .. }, ..) => Due::Nothing,
            (Phase::Round, ..) if states.clone().all(is_done) => Due::EndRound,
            (Phase::Break { .. }, ..) if self.is_ending => Due::Finish,
            _ if let Some(since) = self.paused_at => match since + pace.longest_wait {
                ends if ends <= now => Due::EndEarly,
                ends => Due::Wait(ends.min(now + pace.look_every)),
            },
            (_, None, _) => Due::Wait(now + LOOK_DURING_AN_OUTAGE),
            (Phase::Round, ..) => planned.map_or(Due::Wait(now + pace.look_every), Due::OpenTable),
            (Phase::Break { until }, Some(up), _) => match until.max(up) + pace.patience {
                _ if free >= FEWEST_TO_GO_ON || until > now => at(until, Due::BeginRound),
                ends if ends <= now => Due::Finish,
                ends => Due::Wait(ends.min(now + pace.look_every)),
            },
            (_, _, None) => {
                at(self.opened_at + pace.longest_wait, Due::CallOff { had_too_few: false })
            }
            (_, _, Some(start)) if start + pace.longest_wait <= now => {
                Due::CallOff { had_too_few: false }
            }
            (Phase::SignUp { is_reminded }, _, Some(start)) => match before(start, pace.check_in) {
                opens if is_reminded || opens <= now => at(opens, Due::OpenCheckIn),
                _ => at(before(start, pace.reminder), Due::Remind),
            },
            (Phase::CheckIn { since }, Some(up), Some(start)) => {
                let is_anyone_missing = self.with_status(Status::SignedUp).next().is_some();
                let fair = if is_anyone_missing { since.max(up) + OUTAGE_GRACE } else { start };
                match self.with_status(Status::Present).count() >= FEWEST_PLAYERS {
                    true => at(start.max(fair), Due::Begin),
                    false => {
                        at(start.max(fair) + pace.patience, Due::CallOff { had_too_few: true })
                    }
                }
            }
        }
    }

    /// Whether a table that has stood still in an outage since `since` has kept the others waiting for
    /// long enough.
    pub fn gives_up_on(&self, since: Time, now: Time) -> bool {
        let mut tables = self.round().into_iter().flat_map(|round| &round.tables);
        tables.any(|table| table.scores().is_some()) && since + self.format.pace().patience <= now
    }

    /// Begins the night, or the next round. Before the check-in, all who have signed up are seated.
    pub fn start(&mut self, now: Time) -> Result<(), ClubRefusal> {
        let is_early = matches!(self.phase, Phase::SignUp { .. });
        let seated = self.entrants().filter(|it| is_early || it.status == Status::Present);
        let seated: Vec<_> = seated.map(|entry| entry.player).collect();
        match self.phase {
            _ if !self.is_open() || self.is_ending => return Err(ClubRefusal::Over),
            Phase::Round => return Err(ClubRefusal::RoundGoesOn),
            _ if !self.has_begun() && seated.len() < FEWEST_PLAYERS => {
                return Err(ClubRefusal::TooFew { count: seated.len() });
            }
            _ => seated.into_iter().for_each(|player| self.set_status(player, Status::Present)),
        }
        (self.phase, self.paused_at) = (Phase::Break { until: now }, None);
        Ok(())
    }

    pub fn pause(&mut self, now: Time) -> Result<(), ClubRefusal> {
        match self.paused_at {
            _ if !self.is_open() || self.is_ending => Err(ClubRefusal::Over),
            _ if !self.has_begun() => Err(ClubRefusal::NotBegun),
            Some(_) => Err(ClubRefusal::Paused { is_paused: true }),
            None => {
                self.paused_at = Some(now);
                Ok(())
            }
        }
    }

    pub fn resume(&mut self, now: Time) -> Result<(), ClubRefusal> {
        let since = self.paused_at.take().ok_or(ClubRefusal::Paused { is_paused: false })?;
        if let Phase::Break { until } = &mut self.phase {
            *until = now + until.since(since);
        }
        Ok(())
    }

    /// Calls it off, or has its tables finish their hands.
    pub fn end_early(&mut self) {
        (self.is_ending, self.paused_at) = (true, None);
        if !self.has_begun() {
            self.close(Phase::CalledOff { had_too_few: false });
        }
        let planned = self.rounds.iter_mut().flat_map(|round| &mut round.tables);
        for table in planned.filter(|table| matches!(table.state, TableState::Planned)) {
            table.state = TableState::Done(Default::default());
        }
    }

    pub fn finish(&mut self) {
        self.close(match self.standings().is_empty() {
            true => Phase::CalledOff { had_too_few: !self.is_ending },
            false => Phase::Over,
        });
    }

    /// Drops what only further rounds would need. The id of a Join would outlast `forget`, and can
    /// lead to its sender.
    pub fn close(&mut self, phase: Phase) {
        self.phase = phase;
        self.plan.clear();
        self.entries.iter_mut().for_each(|entry| entry.event.clear());
        self.rounds.iter_mut().for_each(|round| round.ready.clear());
    }
}
