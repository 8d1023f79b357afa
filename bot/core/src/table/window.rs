//! Windows, which ask several seats at once. Answers are kept back until all have answered or the
//! time is up, and everyone who is asked can decline, so that no answer gives a card away.

use std::time::Duration;

use bettler_engine::{Cue, Seat, Time};

use super::chair::Delivery;
use super::{Play, Result, Step, Table, TableRefusal};
use crate::games::MoveRefusal;

/// A window lasts this share of a fast table's clock, and at least [`LEAST_TO_ANSWER`].
const WINDOWS_PER_CLOCK: u32 = 6;
const LEAST_TO_ANSWER: Duration = Duration::from_secs(1);
/// Even if all answer at once, a window stays open this long.
const SHORTEST_WINDOW: Duration = Duration::from_secs(3);

impl Play {
    /// In a solo match, a seat that can only decline is not asked: there is nobody to hide that from.
    pub(super) fn foregone_answer(&self, choices: &[String]) -> Option<String> {
        let (silence, _) = self.game.window().filter(|_| self.solo)?;
        (*choices == [silence.as_str()]).then_some(silence)
    }
}

impl Table {
    /// At a slow table it is a whole clock, since people look in no more often for a window.
    pub(crate) fn window_length(&self) -> Duration {
        match self.is_slow() {
            true => self.options.clock(),
            false => (self.options.clock() / WINDOWS_PER_CLOCK).max(LEAST_TO_ANSWER),
        }
    }

    /// When the open window closes, once every person was asked and every computer has answered.
    pub(super) fn window_closes(&self) -> Option<Time> {
        let play = self.running().filter(|play| play.game.window().is_some())?;
        let mut closes = play.next_at;
        for chair in &self.chairs {
            let Some(prompt) = &chair.prompt else { continue };
            if chair.player().is_some() && !play.solo {
                let answered =
                    prompt.delivery?.clock_from + SHORTEST_WINDOW.min(self.window_length());
                closes = closes.max(self.timeout(chair).unwrap_or(answered));
            } else if prompt.answer.is_none() {
                return None;
            }
        }
        Some(closes)
    }
}

impl Step<'_> {
    pub(super) fn answer_window(&mut self, seat: Seat, notation: &str) -> Result<()> {
        let mut trial = self.table.ongoing().ok_or(TableRefusal::NotStarted)?.game.clone();
        let (_, notation) = trial.act(seat, notation, None, self.now)?;
        let prompt = self.table.chairs[seat.index()].prompt.as_mut();
        let prompt = prompt.ok_or(MoveRefusal::BadNotation)?;
        prompt.answer = Some(notation);
        prompt.delivery.get_or_insert(Delivery { seen_at: None, clock_from: self.now });
        Ok(())
    }

    /// Makes the answers in order, until one of them ends the window.
    pub(super) fn close_window(&mut self) -> Result<()> {
        let window = |table: &Table| table.ongoing().and_then(|play| play.game.window());
        let Some((silence, order)) = window(&self.table) else { return Ok(()) };
        let prompts: Vec<_> = self.table.chairs.iter_mut().map(|it| it.prompt.take()).collect();
        let mut cue = Cue::Continue;
        for (index, &seat) in order.iter().enumerate() {
            if window(&self.table).is_none_or(|(_, asked)| asked != order[index..]) {
                break;
            }
            let answer = prompts[seat.index()].as_ref().and_then(|it| it.answer.as_ref());
            cue = self.make_move(seat, answer.unwrap_or(&silence), None)?;
        }
        self.follow(cue);
        Ok(())
    }
}
