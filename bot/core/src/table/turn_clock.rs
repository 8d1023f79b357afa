//! The clock of a turn: reminders, and when a computer moves for a seat.

use std::time::Duration;

use bettler_engine::Time;

use super::{Chair, Result, Step, Table};
use crate::ids::PromptId;

const REMINDER: Duration = Duration::from_secs(15);
/// Whoever moves this soon after a reminder did not need it.
pub(super) const REMINDER_UNNEEDED_WITHIN: Duration = Duration::from_secs(5);

/// A move that a computer is to make unless something happens first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComputerTurn {
    pub prompt: PromptId,
    pub play_at: Time,
    /// No person can still make this move. The computer then thinks during the pause, so that the
    /// length of the pause does not show how hard the choice was.
    pub think_early: bool,
}

impl Table {
    pub fn computer_turn(&self) -> Option<ComputerTurn> {
        let play = self.running()?;
        let turns = self.seats().filter_map(|(seat, chair)| {
            chair.prompt.as_ref().filter(|prompt| prompt.answer.is_none())?;
            let think_early = chair.question().is_none();
            let play_at = if think_early { play.next_at } else { self.timeout(chair)? };
            Some(ComputerTurn { prompt: self.prompt_id(seat), play_at, think_early })
        });
        turns.min_by_key(|turn| turn.play_at)
    }

    /// When a computer will move for the person in `chair`.
    pub fn timeout(&self, chair: &Chair) -> Option<Time> {
        let excused_until = chair.player()?.excused_until.unwrap_or_default();
        Some(self.clock_from(chair)?.max(excused_until) + self.options.clock())
    }

    fn clock_from(&self, chair: &Chair) -> Option<Time> {
        self.running().filter(|play| !play.solo && play.game.window().is_none())?;
        Some(chair.question()?.delivery?.clock_from)
    }

    fn reminder_due(&self, chair: &Chair) -> Option<Time> {
        let wait = if chair.player()?.needs_reminder { Duration::ZERO } else { REMINDER };
        let from = self.clock_from(chair)?;
        chair.question()?.reminded_at.is_none().then_some(from + wait)
    }

    pub(super) fn turn_deadline(&self) -> Option<Time> {
        let reminders = self.chairs.iter().filter_map(|chair| self.reminder_due(chair));
        reminders.chain(self.window_closes()).min()
    }
}

impl Step<'_> {
    pub(super) fn wake_turns(&mut self) -> Result<()> {
        let now = self.now;
        for index in 0..self.table.chairs.len() {
            if self.table.reminder_due(&self.table.chairs[index]).is_some_and(|due| due <= now)
                && let Some(prompt) = &mut self.table.chairs[index].prompt
            {
                prompt.reminded_at = Some(now);
            }
        }
        if self.table.window_closes().is_some_and(|due| due <= now) {
            self.close_window()?;
        }
        Ok(())
    }
}
