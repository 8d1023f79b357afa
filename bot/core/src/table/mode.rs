//! Where a step chooses between taking turns (`turns.rs`) and racing (`race.rs`).

use std::time::Duration;

use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::race::Race;
use super::{Actor, Attempt, Play, Response, Result, Step, Table};
use crate::ids::{PlayerId, PromptId};
use crate::mode::Mode;

/// What a match keeps for its [`Mode`]. Turns keep their prompts in the chairs.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Option<Race>", into = "Option<Race>")]
pub enum ModeState {
    Turns,
    Race(Race),
}

impl From<Option<Race>> for ModeState {
    fn from(race: Option<Race>) -> ModeState {
        race.map_or(ModeState::Turns, ModeState::Race)
    }
}

impl From<ModeState> for Option<Race> {
    fn from(mode: ModeState) -> Option<Race> {
        mode.race().cloned()
    }
}

impl ModeState {
    pub(super) fn new(mode: Mode, now: Time) -> ModeState {
        if mode == Mode::RACE { ModeState::Race(Race::new(now)) } else { ModeState::Turns }
    }

    pub(crate) fn race(&self) -> Option<&Race> {
        match self {
            ModeState::Turns => None,
            ModeState::Race(race) => Some(race),
        }
    }

    pub(super) fn race_mut(&mut self) -> Option<&mut Race> {
        match self {
            ModeState::Turns => None,
            ModeState::Race(race) => Some(race),
        }
    }

    /// The host's time `now` on the game's clock, which in a race starts at zero.
    pub(super) fn game_time(&self, now: Time) -> Time {
        self.race().map_or(now, |race| Time(0) + now.since(race.began))
    }

    /// The inverse of [`game_time`](Self::game_time).
    pub(crate) fn host_time(&self, game_time: Time) -> Time {
        self.race().map_or(game_time, |race| race.began + game_time.since(Time(0)))
    }

    /// Whether the record says when each move was made.
    pub(super) fn records_times(&self) -> bool {
        self.race().is_some()
    }

    /// Whether the game paused itself, because nobody was playing.
    pub(crate) fn is_stalled(&self) -> bool {
        self.race().is_some_and(|race| race.stalled)
    }

    pub(super) fn stall(&mut self) {
        if let Some(race) = self.race_mut() {
            race.stalled = true;
        }
    }

    /// Moves may have been lost. A race voids the card that is being read.
    pub(super) fn interrupt(&mut self) {
        if let Some(race) = self.race_mut() {
            race.interrupted = true;
        }
    }

    /// Follows a system clock that was set back `by` so much.
    pub(super) fn set_back(&mut self, by: Duration) {
        if let Some(race) = self.race_mut() {
            race.began.0 -= by.as_millis() as i64;
        }
    }

    /// A player has asked for their hand, or come back to it. A race has none, and posts its field
    /// again.
    pub(super) fn hand_wanted(&mut self) {
        if let Some(race) = self.race_mut() {
            race.wants_layout = true;
        }
    }

    pub(super) fn has_deferred_pause(&self) -> bool {
        self.race().is_some_and(|race| race.wants_pause.is_some())
    }
}

impl Table {
    pub fn is_racing(&self) -> bool {
        self.running().is_some() && self.game.mode().is_real_time
    }

    /// Whether a match is running that any other message in its places would disturb.
    pub fn needs_quiet(&self) -> bool {
        self.running().is_some() && self.game.mode().needs_quiet
    }

    /// Follows a deal, a move or a tick. A race catches up at the end of the step instead.
    pub(super) fn game_changed(&mut self) {
        if let Some(Play { mode: ModeState::Turns, .. }) = self.ongoing() {
            self.open_prompts();
        }
    }

    /// When the mode next needs a wake.
    pub(super) fn mode_deadline(&self) -> Option<Time> {
        match self.running()?.mode {
            ModeState::Turns => self.turn_deadline(),
            ModeState::Race(_) => self.race_deadline(),
        }
    }

    /// A pause voids the card that is being read, which one racer must not do to the other. So a
    /// racer's pause begins when the reading is over.
    pub(super) fn begin_own_pause(&mut self, by: PlayerId, now: Time) {
        let reading = self.running().is_some_and(|play| play.game.frame_kind().reveal);
        match self.race_mut().filter(|_| reading) {
            Some(race) => race.wants_pause = Some(by),
            None => self.begin_pause(Some(by), now),
        }
    }
}

impl Step<'_> {
    fn is_race(&self) -> bool {
        self.table.game.mode() == Mode::RACE
    }

    pub(super) fn person_move(&mut self, actor: &Actor, attempt: &Attempt) -> Result<Response> {
        if self.is_race() { self.claim(actor, attempt) } else { self.take_turn(actor, attempt) }
    }

    /// `seen_at` is by the platform's clock, and `None` if the message was refused.
    pub(super) fn delivered(&mut self, prompt: PromptId, seen_at: Option<Time>) {
        match seen_at {
            _ if !self.is_race() => {
                self.prompt_delivered(prompt, seen_at);
                self.remind_at_once();
            }
            Some(at) => self.frame_delivered(prompt, at),
            None => {}
        }
    }

    /// Does what is due by [`Table::mode_deadline`].
    pub(super) fn wake_mode(&mut self) -> Result<()> {
        if !self.is_race() {
            return self.wake_turns();
        }
        self.wake_race();
        Ok(())
    }

    /// Runs after every input.
    pub(super) fn settle_mode(&mut self) {
        if self.is_race() {
            self.keep_racing();
        }
    }
}
