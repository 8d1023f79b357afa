//! Moves that are made for a person: their only legal one, and a premove. Both come after the same
//! random delay, in which the person may move sooner, so that the time tells the others neither
//! which of the two it was, nor for certain that it was either.

use std::time::Duration;

use bettler_engine::{Seat, Time};
use rand::Rng;

use super::{CommittedTable, Input, Result, Step, Table, computer_rng};
use crate::ids::PromptId;
use crate::port::Abilities;

/// Delays lie between these, more often near the first.
const DELAYS: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(7));
/// At a slow table nobody answers within seconds, but one who sees the notice may within minutes.
const SLOW_DELAYS: (Duration, Duration) = (Duration::from_secs(20), Duration::from_secs(5 * 60));
/// Keeps the delay's random numbers apart from a computer's for the same prompt.
const DELAY_STREAM: u32 = u32::MAX - 1;

impl CommittedTable {
    /// Whether the move that `seat` is asked for will be made for them.
    pub fn plays_for(&self, seat: Seat, platforms: &[Abilities]) -> bool {
        let chair = &self.table.chairs[seat.index()];
        let (Some(person), Some(prompt)) = (chair.player(), chair.question()) else { return false };
        prompt.premove.is_some()
            || (prompt.only
                && prompt.draft.last_step().is_none()
                && self.table.options.auto_skip() != Some(false)
                && self.profiles.get(person.id).is_some_and(|it| !it.preferences.no_auto_play)
                && platforms.iter().any(|it| it.platform == person.platform && !it.scripted))
    }

    /// Whether it will be made without their being shown the turn first, which then notifies nobody.
    pub(crate) fn plays_unseen(&self, seat: Seat, platforms: &[Abilities]) -> bool {
        let is_premove = self.table.chairs[seat.index()].due_premove().is_some();
        (is_premove || self.table.is_slow()) && self.plays_for(seat, platforms)
    }

    /// The next move that is to be made for a person, and when.
    pub fn automatic_move(&self, platforms: &[Abilities]) -> Option<(Input, Time)> {
        let (table, play) = (&self.table, self.table.running()?);
        let seats = table.seats().filter(|(seat, _)| self.plays_for(*seat, platforms));
        let moves = seats.filter_map(|(seat, chair)| {
            let from = match self.plays_unseen(seat, platforms) {
                true => play.next_at,
                false => chair.question()?.delivery?.clock_from,
            };
            let prompt = table.prompt_id(seat);
            let input =
                chair.due_premove().map_or(Input::OnlyMove(prompt), |_| Input::Premove(prompt));
            Some((input, from + table.delay(prompt)))
        });
        moves.min_by_key(|(_, at)| *at)
    }
}

impl Table {
    /// It is always well within the clock, so that such a turn never runs out.
    fn delay(&self, prompt: PromptId) -> Duration {
        if self.is_solo() {
            return DELAYS.0;
        }
        let (least, most) = if self.is_slow() { SLOW_DELAYS } else { DELAYS };
        let share: f64 =
            computer_rng(self.seed, prompt.seat, [DELAY_STREAM, prompt.number]).random();
        let delay = least + (most - least).mul_f64(share * share);
        delay.mul_f64(self.options.clock().div_duration_f64(2 * most).min(1.0))
    }
}

impl Step<'_> {
    /// It shows no sign of life, so it leaves the person's count of timeouts as it is.
    pub(super) fn make_only_move(&mut self, id: PromptId) -> Result<()> {
        let is_due = self.table.open_prompt(id).is_some_and(|prompt| prompt.only);
        let Some(play) = self.table.running().filter(|_| is_due) else { return Ok(()) };
        self.decide(id.seat, &play.game.choices(id.seat))
    }
}
