//! All that happens because time passes, reduced to one deadline and one computer's turn.

use std::time::Duration;

use bettler_engine::Time;

use super::state::Delivery;
use super::step::Step;
use super::{Chair, Closing, End, Presence, PromptId, Refusal, Stage, Table};
use crate::port::Place;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;

/// How long a finished trick and a finished deal stay, in computer pauses.
pub(super) const TRICK_PAUSES: u32 = 2;
pub(super) const BREAK_PAUSES: u32 = 5;
const REMINDER: Duration = Duration::from_secs(15);
/// Whoever moves this soon after a reminder was looking anyway.
pub(super) const WATCHING: Duration = Duration::from_secs(5);
const LOBBY_KEEPS: Duration = Duration::from_secs(30 * MINUTE);
const DESERTED_KEEPS: Duration = Duration::from_secs(30 * MINUTE);
const PAUSED_KEEPS: Duration = Duration::from_secs(24 * HOUR);
const FINISHED_KEEPS: Duration = Duration::from_secs(12 * HOUR);
const SOLO_KEEPS: Duration = Duration::from_secs(7 * 24 * HOUR);
const SOLO_IDLE: Duration = Duration::from_secs(10 * MINUTE);
/// In case a platform is switched off for good.
const OUTAGE_KEEPS: Duration = Duration::from_secs(30 * 24 * HOUR);

/// A move that a computer is to make unless something happens first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ComputerTurn {
    pub(super) prompt: PromptId,
    pub(super) play_at: Time,
    /// It is certain to be needed. Thinking during the pause keeps the pause from showing how hard
    /// the choice was.
    pub(super) think_early: bool,
}

impl Table {
    /// When the table next needs [`Input::Wake`](super::Input::Wake).
    pub(super) fn deadline(&self) -> Option<Time> {
        let mut due = vec![self.closes().map(|(at, _)| at)];
        if let Some(play) = self.running() {
            due.push(play.game.wants_deal().then_some(play.next_at));
            due.extend([self.window_closes(), self.race_deadline()]);
            due.extend(self.chairs.iter().map(|chair| self.reminder_due(chair)));
        }
        due.into_iter().flatten().min()
    }

    /// The first deadline that takes something from people who have not acted by then.
    pub(super) fn expiry(&self) -> Option<Time> {
        let window = self.window_closes().filter(|_| self.ongoing().is_some_and(|it| !it.solo));
        self.closes().map(|(at, _)| at).into_iter().chain(window).min()
    }

    pub(super) fn computer_turn(&self) -> Option<ComputerTurn> {
        let play = self.running()?;
        let turns = self
            .seats()
            .filter(|(_, chair)| chair.prompt.as_ref().is_some_and(|it| it.answer.is_none()))
            .filter_map(|(seat, chair)| {
                let think_early = chair.question().is_none();
                let play_at = if think_early { play.next_at } else { self.timeout(chair)? };
                Some(ComputerTurn { prompt: self.prompt_id(seat), play_at, think_early })
            });
        turns.min_by_key(|turn| turn.play_at)
    }

    /// When a computer will move for the person in `chair`.
    pub(crate) fn timeout(&self, chair: &Chair) -> Option<Time> {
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

    /// When and why the table will close if nothing happens.
    pub(crate) fn closes(&self) -> Option<(Time, Closing)> {
        if let Some(outage) =
            self.outage.as_ref().filter(|_| !matches!(self.stage, Stage::Closed(_)))
        {
            return Some((outage.since + OUTAGE_KEEPS, Closing::Idle));
        }
        let aside = self.people().any(|person| person.presence == Presence::Aside);
        let (keeps, closing) = match &self.stage {
            Stage::Open => (LOBBY_KEEPS, Closing::Idle),
            Stage::Ongoing(_) if self.is_deserted() && !aside => {
                (DESERTED_KEEPS.max(self.options.clock()), Closing::Deserted)
            }
            Stage::Ongoing(play) if play.solo => (SOLO_KEEPS, Closing::Idle),
            Stage::Ongoing(play) if play.paused_at.is_some() => {
                (PAUSED_KEEPS.max(self.options.clock() * 7), Closing::Idle)
            }
            Stage::Finished(_) => (FINISHED_KEEPS, Closing::Over),
            Stage::Ongoing(_) | Stage::Closed(_) => return None,
        };
        Some((self.active_at + keeps, closing))
    }

    /// Whether a new table may have `place`.
    pub(crate) fn yields(&self, place: &Place, now: Time) -> bool {
        let owner = self.venue(place).and_then(|venue| venue.direct);
        let owner_gone =
            owner.is_some_and(|owner| !self.players().any(|person| person.id == owner));
        let watched = self.venue(place).is_some_and(|venue| venue.watcher.is_some());
        self.is_dormant(now) || owner_gone || watched
    }

    /// Whether it is a match that nobody is playing. Such a one keeps no other table from opening.
    pub(crate) fn is_dormant(&self, now: Time) -> bool {
        let idle = now.since(self.active_at) >= SOLO_IDLE;
        self.is_deserted() || (idle && self.ongoing().is_some_and(|play| play.solo))
    }

    /// Whether the table is likely to want messages soon.
    pub(crate) fn is_busy(&self, now: Time) -> bool {
        let lively = now.since(self.active_at) < SOLO_IDLE;
        lively && (matches!(self.stage, Stage::Open) || self.running().is_some())
    }

    /// Gives every open prompt a full clock, and lets nothing happen before `next_at`.
    pub(super) fn restart_clocks(&mut self, next_at: Time, now: Time) {
        if let Some(play) = self.ongoing_mut() {
            play.next_at = play.next_at.max(next_at);
            play.race.iter_mut().for_each(|race| race.cut = true);
        }
        for delivery in
            self.chairs.iter_mut().filter_map(|chair| chair.prompt.as_mut()?.delivery.as_mut())
        {
            delivery.clock_from = now;
        }
    }
}

impl Step<'_> {
    pub(super) fn wake(&mut self) -> Result<(), Refusal> {
        let now = self.now;
        if let Some((_, closing)) = self.table.closes().filter(|(at, _)| *at <= now) {
            self.expire(closing);
        }
        if self.table.running().is_none() {
            return Ok(());
        }
        for index in 0..self.table.chairs.len() {
            if self.table.reminder_due(&self.table.chairs[index]).is_some_and(|due| due <= now)
                && let Some(prompt) = &mut self.table.chairs[index].prompt
            {
                prompt.reminded_at = Some(now);
            }
        }
        if self.table.ongoing().is_some_and(|play| play.game.wants_deal() && play.next_at <= now) {
            self.deal()?;
        } else if self.table.window_closes().is_some_and(|due| due <= now) {
            self.close_window()?;
        } else {
            self.wake_race();
        }
        Ok(())
    }

    /// Walking away from a game is leaving it. A pause or an outage without end is nobody's doing.
    fn expire(&mut self, closing: Closing) {
        let solo = self.table.ongoing().is_some_and(|play| play.solo);
        if self.table.outage.is_some() || !(solo || self.table.is_deserted()) {
            return self.close(closing, End::CalledOff);
        }
        for player in self.table.players().map(|person| person.id).collect::<Vec<_>>() {
            self.unseat(player, Presence::Left);
        }
        self.close(closing, End::Deserted);
    }

    /// Starts a prompt's clock.
    pub(super) fn delivered(&mut self, prompt: PromptId, seen_at: Option<Time>) {
        if self.table.game.is_timed() {
            return seen_at.into_iter().for_each(|at| self.frame_delivered(prompt, at));
        }
        let asked = self.table.chairs.get(prompt.seat.index()).and_then(Chair::question).is_some();
        if let Some(prompt) = self.table.open_prompt(prompt).filter(|_| asked) {
            prompt.delivery.get_or_insert(Delivery { seen_at, clock_from: self.now });
            prompt.delayed_since = None;
        }
    }
}
