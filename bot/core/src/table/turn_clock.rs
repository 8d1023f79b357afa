//! The clock of a turn: reminders, and when a computer moves for a seat.

use std::time::Duration;

use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::chair::Prompt;
use super::{Chair, Result, Step, Table};
use crate::ids::{PlayerId, PromptId};

const REMINDER: Duration = Duration::from_secs(15);
/// Whoever moves this soon after a reminder did not need it.
pub(super) const REMINDER_UNNEEDED_WITHIN: Duration = Duration::from_secs(5);

/// A slow turn pings when it begins, and again when this share of its clock has run.
const SECOND_PING_AT: f64 = 0.8;

/// The pings of a slow turn. Where hands are appended, the hand itself is the first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Pings {
    made: u8,
    /// The latest or next one is not the hand's own: it is the second, or was held back.
    follow_the_hand: bool,
}

impl Pings {
    pub(super) fn is_unused(&self) -> bool {
        *self == Pings::default()
    }

    /// Whether the latest ping is one that the hand's own message did not make.
    pub(crate) fn follow_the_hand(self) -> bool {
        self.follow_the_hand
    }
}

impl Prompt {
    /// Earlier releases noted only the reminder.
    fn pings_made(&self) -> u8 {
        self.pings.made.max(self.reminded_at.is_some().into())
    }
}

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
            let play_at = match think_early {
                true => play.next_at,
                false => self.timeout(chair).filter(|_| play.game.window().is_none())?,
            };
            Some(ComputerTurn { prompt: self.prompt_id(seat), play_at, think_early })
        });
        turns.min_by_key(|turn| turn.play_at)
    }

    /// When the time of the person in `chair` is up: a computer moves for them, or in a window their
    /// silence declines. At a slow table, their quiet hours and days away are counted in.
    pub fn timeout(&self, chair: &Chair) -> Option<Time> {
        let (person, from) = (chair.player()?, self.clock_from(chair)?);
        let (from, length) = match self.is_in_window() {
            true => (from, self.window_length()),
            false => (from.max(person.excused_until.unwrap_or_default()), self.options.clock()),
        };
        Some(self.clock_after(person.id, from, length))
    }

    fn is_in_window(&self) -> bool {
        self.ongoing().is_some_and(|play| play.game.window().is_some())
    }

    fn clock_from(&self, chair: &Chair) -> Option<Time> {
        self.running().filter(|play| !play.solo)?;
        Some(chair.question()?.delivery?.clock_from)
    }

    fn reminder_due(&self, chair: &Chair) -> Option<Time> {
        let (person, question, from) =
            (chair.player()?, chair.question()?, self.clock_from(chair)?);
        if !self.waits_long() {
            let wait = if person.needs_reminder { Duration::ZERO } else { REMINDER };
            return (question.reminded_at.is_none() && !self.is_in_window()).then_some(from + wait);
        }
        let due = match question.pings_made() {
            0 => from,
            1 => self.second_ping_due(chair)?,
            _ => return None,
        };
        Some(due.max(self.quiet_until(person.id).unwrap_or_default()))
    }

    fn second_ping_due(&self, chair: &Chair) -> Option<Time> {
        let length = self.options.clock().mul_f64(SECOND_PING_AT);
        let length = Duration::from_secs(length.as_secs_f64().round() as u64);
        Some(self.clock_after(chair.player()?.id, self.clock_from(chair)?, length))
    }

    pub(super) fn awaits_first_ping(&self, chair: &Chair) -> bool {
        self.running().and(chair.question()).is_some_and(|question| question.pings_made() == 0)
    }

    /// Notes the slow turns that begin in quiet hours. A reminder does not follow a hand that was moved
    /// `by_command`, since it would ping again.
    pub(super) fn follow_pings(&mut self, before: &Table, by_command: bool) {
        for index in 0..self.chairs.len() {
            let Some(person) = self.chairs[index].player() else { continue };
            let is_quiet = self.quiet_until(person.id).is_some();
            let has_moved =
                by_command && before.person(person.id).is_some_and(|it| it.panel != person.panel);
            if let Some(prompt) = &mut self.chairs[index].prompt {
                prompt.pings.follow_the_hand |= is_quiet && prompt.pings_made() == 0;
                prompt.reminded_at.take_if(|_| has_moved);
            }
        }
    }

    /// Moves the start of each running clock on by the time that `lost` gives for it, from its
    /// player and its start.
    pub(super) fn give_back(&mut self, lost: impl Fn(&Table, PlayerId, Time) -> Duration) {
        for index in 0..self.chairs.len() {
            let chair = &self.chairs[index];
            let delivery = chair.prompt.as_ref().and_then(|prompt| prompt.delivery);
            let Some((person, delivery)) = chair.person().zip(delivery) else { continue };
            let began = delivery.clock_from;
            let moved = self.clock_after(person.id, began, lost(self, person.id, began));
            if let Some(Prompt { delivery: Some(it), .. }) = &mut self.chairs[index].prompt {
                it.clock_from = moved;
            }
        }
    }

    /// Has the time between `from` and `to` count against no slow clock.
    pub(super) fn skip_slow_clocks(&mut self, from: Time, to: Time) {
        self.give_back(|table, player, began| table.clock_between(player, from.max(began), to));
    }

    pub(super) fn turn_deadline(&self) -> Option<Time> {
        let reminders = self.chairs.iter().filter_map(|chair| self.reminder_due(chair));
        reminders.chain(self.window_closes()).min()
    }
}

impl Step<'_> {
    pub(super) fn wake_turns(&mut self) -> Result<()> {
        self.remind();
        if self.table.window_closes().is_some_and(|due| due <= self.now) {
            self.close_window()?;
        }
        Ok(())
    }

    /// A reminder that is due as its clock starts is part of that step, which saves a commit.
    pub(super) fn remind_at_once(&mut self) {
        self.table.note_who_is_quiet(self.now);
        let mut due = self.table.chairs.iter().filter_map(|chair| self.table.reminder_due(chair));
        if due.any(|due| due <= self.now) {
            self.tell_of_missed_news();
            self.remind();
        }
    }

    fn remind(&mut self) {
        let now = self.now;
        for index in 0..self.table.chairs.len() {
            let (table, chair) = (&self.table, &self.table.chairs[index]);
            let has_come = |due: Option<Time>| due.is_some_and(|due| due <= now);
            // A first ping that was held back for so long stands for both.
            let made = if has_come(table.second_ping_due(chair)) { 2 } else { 1 };
            let made = if table.waits_long() { made } else { 0 };
            if has_come(table.reminder_due(chair))
                && let Some(prompt) = &mut self.table.chairs[index].prompt
            {
                prompt.pings.follow_the_hand |= prompt.pings_made() > 0;
                (prompt.reminded_at, prompt.pings.made) = (Some(now), made);
            }
        }
    }
}
