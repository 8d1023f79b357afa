//! Deals and moves, in either mode.

use std::time::Duration;

use bettler_engine::record::RecordedMove;
use bettler_engine::{Cue, Seat};

use super::history::Change;
use super::timers::{BREAK_PAUSES, TRICK_PAUSES};
use super::{End, LogEntry, Motion, Notice, Result, Step, TableRefusal};

impl Step<'_> {
    pub(super) fn deal(&mut self) -> Result<()> {
        self.seat_newcomers();
        self.seat_computers();
        let Some(play) = self.table.ongoing_mut() else { return Ok(()) };
        let now = play.mode.game_time(self.now);
        let deal = play.game.deal(&mut play.proof.shuffler(play.deals), now).map_err(|error| {
            tracing::error!(%error, "a game refused its own shuffle");
            TableRefusal::Fault
        })?;
        play.deals += 1;
        self.entries.push(LogEntry::Deal(deal));
        self.follow(Cue::Continue);
        Ok(())
    }

    pub(super) fn make_move(
        &mut self,
        seat: Seat,
        notation: &str,
        reaction: Option<Duration>,
    ) -> Result<Cue> {
        let who = self.table.chairs[seat.index()].who();
        let play = self.table.ongoing_mut().ok_or(TableRefusal::NotStarted)?;
        let now = play.mode.game_time(self.now);
        let (cue, notation) = play.game.act(seat, notation, reaction, now)?;
        if play.game.resignation().as_ref() == Some(&notation) {
            play.history.add(who, Change::Resigned, play.deals - 1, true);
            play.end = Some(End::Conceded);
        }
        play.history.moves += 1;
        let at = play.mode.records_times().then_some(now);
        let ms = reaction.map(|reaction| u32::try_from(reaction.as_millis()).unwrap_or(u32::MAX));
        self.table.chairs[seat.index()].prompt = None;
        self.entries.push(LogEntry::Move(RecordedMove { seat, notation, at, ms }));
        Ok(cue)
    }

    /// Does what follows from a change in the game.
    pub(super) fn follow(&mut self, cue: Cue) {
        let (game, lineup) = (Some(self.table.game), self.table.lineup());
        let Some(play) = self.table.ongoing_mut() else { return };
        let pauses = match cue {
            Cue::Continue | Cue::Stalled => 1,
            Cue::TrickOver => TRICK_PAUSES,
            Cue::DealOver => BREAK_PAUSES,
        };
        play.next_at = self.now + self.settings.computer_pause * pauses;
        play.tricks += u32::from(cue == Cue::TrickOver);
        if cue == Cue::Stalled {
            play.paused_at = Some(self.now);
            play.mode.stall();
        }
        let end = play.game.outcome().map(|_| play.end.unwrap_or(End::PlayedOut));
        if cue == Cue::DealOver {
            let (view, lines) = (play.game.public_view(), play.lines());
            self.announce_result(&Notice::DealOver { game, lineup, view, lines });
            let agreed = self.table.is_carried(Motion::Stop);
            if let Some(play) = self.table.ongoing_mut() {
                play.stopping |= agreed;
                play.votes.clear();
            }
        }
        self.table.game_changed();
        if let Some(end) = end {
            self.finish(end);
        }
    }
}
