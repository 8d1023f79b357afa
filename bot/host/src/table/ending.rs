//! How a match ends: by its last card, by agreement, or because nobody plays on.

use std::collections::BTreeMap;

use bettler_engine::record::{self, Record};
use bettler_engine::search::Effort;
use bettler_engine::{Level, Outcome, Seat};
use serde::{Deserialize, Serialize};

use super::history::Change;
use super::results::{End, Line, Results, lines, results};
use super::step::Step;
use super::thinker::chance;
use super::{Asker, Closing, Motion, Notice, Play, Presence, Refusal, Reply, Stage, Table, Who};
use crate::store::PlayerId;

/// A match that has ended, played out or not.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ending {
    pub(crate) match_number: u32,
    pub(crate) lineup: Vec<Who>,
    /// By seat, as the game has it; `None` if the match ended first.
    pub(crate) outcome: Option<Outcome>,
    /// `None` in a match that ended under schema 1, whose results are in their rows alone.
    #[serde(default)]
    pub(crate) results: Option<Results>,
    /// The task adds these from the log: the moves that each person chose, by index, and the deals and moves.
    pub(crate) chosen_by: BTreeMap<PlayerId, Vec<usize>>,
    pub(crate) record: Record,
}

impl Ending {
    /// Everyone who had a seat.
    pub(crate) fn sitters(&self) -> Vec<Who> {
        match &self.results {
            Some(results) => results.standings.iter().map(|it| it.line.who).collect(),
            None => self.lineup.clone(),
        }
    }
}

impl Play {
    /// The scorecard by person. It is empty while that is the same as by seat.
    pub(crate) fn lines(&self) -> Vec<Line> {
        match self.history.is_eventful() {
            true => lines(&self.history, &self.game.scorecard()),
            false => Vec::new(),
        }
    }

    /// `None` until it has ended.
    pub(crate) fn results(&self) -> Option<Results> {
        let mut results = results(&self.history, &self.game.scorecard(), self.end?);
        results.pairings.retain(|_| self.rated);
        Some(results)
    }
}

impl Table {
    /// Whether `asker` would resign by closing the table.
    pub(crate) fn closing_resigns(&self, asker: &Asker) -> bool {
        self.ongoing().is_some() && self.is_run_by(asker) && !self.is_refereed_by(asker)
    }
}

impl Step<'_> {
    /// Votes to stop after this deal, or to call the match off if others cannot be reached.
    pub(super) fn stop(&mut self, asker: &Asker) -> Result<Reply, Refusal> {
        self.table.in_play()?;
        self.table.be_playing(asker.player)?;
        if self.table.may_be_called_off(self.now) {
            let reply = self.vote(asker.player, Motion::CallOff);
            if reply == Reply::Done {
                self.close(Closing::ByHand, End::CalledOff);
            }
            return Ok(reply);
        } else if let Some(since) = self.table.cut_off_since() {
            return Err(Refusal::AwaitOthers { until: Table::may_be_called_off_at(since) });
        } else if self.table.game.is_timed() {
            return Err(Refusal::RaceGoesOn);
        }
        Ok(self.vote(asker.player, Motion::Stop))
    }

    /// Ends the match if all have agreed to stop, and no deal is being played.
    pub(super) fn stop_if_agreed(&mut self) {
        let agreed = self.table.is_carried(Motion::Stop);
        let Some(play) = self.table.ongoing_mut() else { return };
        play.stopping |= agreed;
        if play.stopping && !play.is_dealt() && !play.game.scorecard().deals.is_empty() {
            self.finish(End::Stopped);
        }
    }

    pub(super) fn close_by_hand(&mut self, asker: &Asker, sure: bool) -> Result<(), Refusal> {
        if !self.table.is_run_by(asker) {
            return Err(Refusal::HostOrModeratorOnly);
        } else if !self.table.closing_resigns(asker) {
            self.close(Closing::ByHand, End::CalledOff);
            return Ok(());
        }
        self.table.claim_seat(asker.player)?;
        if !sure {
            return Err(Refusal::WouldResign);
        }
        self.resign(asker.player, Closing::ByHand);
        Ok(())
    }

    /// Takes `player` out for good. The others play on; with none, the table closes.
    pub(super) fn resign(&mut self, player: PlayerId, closing: Closing) {
        let Some((seat, play)) = self.table.seat_of(player).zip(self.table.ongoing()) else {
            return;
        };
        if let Some(notation) = play.game.resignation()
            && let Ok(cue) = self.make_move(seat, &notation, None)
        {
            self.follow(cue);
        }
        if self.table.ongoing().is_some() {
            self.unseat(player, Presence::Resigned);
        }
        if self.table.is_deserted() {
            self.close(closing, End::Deserted);
        } else if self.table.ongoing().is_some() {
            self.announce(&Notice::Resigned(player));
        }
    }

    /// `end` is for the match, if one is going on.
    pub(super) fn close(&mut self, closing: Closing, end: End) {
        if end == End::Deserted {
            self.play_out_hand();
        }
        if let Some(play) = self.table.ongoing_mut() {
            play.end = Some(end);
            self.note_ending();
        }
        self.table.stage = Stage::Closed(closing);
    }

    /// Ends the match and keeps the table, for a rematch.
    pub(super) fn finish(&mut self, end: End) {
        let Some(play) = self.table.ongoing_mut() else { return };
        (play.end, play.paused_at) = (Some(end), None);
        let play = play.clone();
        for line in play.results().into_iter().flat_map(|it| it.standings).map(|it| it.line) {
            match self.table.evening.iter_mut().find(|(who, _)| *who == line.who) {
                Some((_, total)) => *total += line.total(),
                None => self.table.evening.push((line.who, line.total())),
            }
        }
        self.note_ending();
        self.table.stage = Stage::Finished(play);
    }

    /// Where each hand is paid for, walking away must not drop one that is going badly. So computers
    /// finish it, by rule of thumb, since a step cannot wait for a search.
    fn play_out_hand(&mut self) {
        if !self.table.ongoing().is_some_and(|play| play.game.scorecard().by_hand) {
            return;
        }
        while let Some(play) = self.table.ongoing().filter(|play| play.is_dealt()) {
            let asked = play.game.window().and_then(|(_, seats)| seats.first().copied());
            let on_turn = |seat: &Seat| !play.game.choices(*seat).is_empty();
            let Some(seat) = asked.or(Seat::all(self.table.chairs.len()).find(on_turn)) else {
                return;
            };
            let mut dice = chance(self.table.seed, seat, [u32::MAX, play.history.moves]);
            let advise = play.game.adviser(seat, None, Level::Normal);
            let Some(thought) = advise(&Effort::of(Level::Normal), &mut dice) else { return };
            self.note_stand_in(seat);
            if self.make_move(seat, &thought.notation, None).is_err() {
                return;
            }
        }
    }

    /// Notes that a computer moves for someone who is away.
    pub(super) fn note_stand_in(&mut self, seat: Seat) {
        let chair = &self.table.chairs[seat.index()];
        let away = chair.person().filter(|person| person.presence != Presence::Here);
        if let Some((player, play)) = away.map(|it| it.id).zip(self.table.ongoing_mut()) {
            play.note(Who::Person(player), Change::StandIn);
        }
    }

    /// Makes the ending, which reveals the match's seed.
    fn note_ending(&mut self) {
        let Some(play) = self.table.ongoing() else { return };
        let record = Record {
            game: self.table.game.name().to_owned(),
            options: play.settings.clone(),
            format: Some(record::FORMAT),
            fairness: Some(play.proof.clone()),
            ..Record::default()
        };
        self.ending = Some(Ending {
            match_number: self.table.match_number,
            lineup: self.table.lineup(),
            outcome: play.game.outcome(),
            results: play.results(),
            chosen_by: BTreeMap::new(),
            record,
        });
        self.table.waiting.clear();
        self.table.active_at = self.now;
        self.table.chairs.iter_mut().for_each(|chair| chair.prompt = None);
    }
}
