//! A person's only legal move, which is made for them after a delay like a person's. They are asked
//! as usual and may make it sooner, so its time tells the others nothing for certain.

use std::time::Duration;

use bettler_engine::{Seat, Time};
use rand::Rng;

use super::{CommittedTable, Result, Step, Table, computer_rng};
use crate::ids::PromptId;
use crate::port::Abilities;

/// Delays lie between these, more often near the first.
const DELAYS: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(7));
/// Keeps the delay's random numbers apart from a computer's for the same prompt.
const DELAY_STREAM: u32 = u32::MAX - 1;

impl CommittedTable {
    /// Whether the move that `seat` is asked for will be made for them.
    pub(crate) fn plays_for(&self, seat: Seat, platforms: &[Abilities]) -> bool {
        let chair = &self.table.chairs[seat.index()];
        let (Some(person), Some(prompt)) = (chair.player(), chair.question()) else { return false };
        prompt.only
            && prompt.draft.last_step().is_none()
            && self.table.options.auto_skip() != Some(false)
            && self.profiles.get(person.id).is_some_and(|it| !it.preferences.no_auto_play)
            && platforms.iter().any(|it| it.platform == person.platform && !it.scripted)
    }

    /// The prompt that is to be answered for its player, and when.
    pub fn only_move(&self, platforms: &[Abilities]) -> Option<(PromptId, Time)> {
        let table = &self.table;
        table.running()?;
        let (seat, chair) = table.seats().find(|(seat, _)| self.plays_for(*seat, platforms))?;
        let (prompt, asked) = (table.prompt_id(seat), chair.question()?.delivery?.clock_from);
        Some((prompt, asked + table.delay(prompt)))
    }
}

impl Table {
    /// It is always well within the clock, so that such a turn never runs out.
    fn delay(&self, prompt: PromptId) -> Duration {
        let (least, most) = DELAYS;
        if self.is_solo() {
            return least;
        }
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
