//! How a match ends: by its last card, by agreement, or because nobody plays on.

use std::collections::BTreeMap;

use bettler_engine::record::Record;
use bettler_engine::search::Effort;
use bettler_engine::{Level, Outcome, Seat, record};
use serde::{Deserialize, Serialize};

use super::history::Change;
use super::results::{End, Results, ScoreLine, lines, results};
use super::{
    Actor, CloseReason, LogEntry, Motion, Notice, Play, Presence, Response, Result, Stage, Step,
    Table, TableRefusal, computer_rng,
};
use crate::ids::{Occupant, PlayerId};

/// A match that has ended, played out or not.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    pub match_number: u32,
    pub lineup: Vec<Occupant>,
    /// By seat, as the game has it; `None` if the match ended first.
    pub outcome: Option<Outcome>,
    /// `None` in a match that ended under schema 1, whose results are in their rows alone.
    #[serde(default)]
    pub results: Option<Results>,
    /// The moves that each person chose, by index. [`Step::complete_ending`] fills this in, and the
    /// record's deals and moves.
    pub chosen_by: BTreeMap<PlayerId, Vec<usize>>,
    pub record: Record,
    /// At an arranged table, the people whose seats a computer held at the end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<PlayerId>,
}

impl Ending {
    /// The seats that people had at the end.
    pub fn seats_of_people(&self) -> Vec<Seat> {
        let seats = Seat::all(self.lineup.len()).zip(&self.lineup);
        seats.filter(|(_, who)| who.player().is_some()).map(|(seat, _)| seat).collect()
    }

    /// The indexes of the moves that the player with these `ids` chose.
    pub fn moves_of(&self, ids: &[PlayerId]) -> Vec<usize> {
        ids.iter().filter_map(|id| self.chosen_by.get(id)).flatten().copied().collect()
    }

    /// Everyone who had a seat.
    pub fn occupants(&self) -> Vec<Occupant> {
        match &self.results {
            Some(results) => results.standings.iter().map(|it| it.line.who).collect(),
            None => self.lineup.clone(),
        }
    }
}

impl Play {
    /// The scorecard by person. It is empty while that is the same as by seat.
    pub fn lines(&self) -> Vec<ScoreLine> {
        match self.history.is_eventful() {
            true => lines(&self.history, &self.game.scorecard()),
            false => Vec::new(),
        }
    }

    /// `None` until it has ended.
    pub fn results(&self) -> Option<Results> {
        let mut results = results(&self.history, &self.game.scorecard(), self.end?);
        results.pairings.retain(|_| self.rated);
        Some(results)
    }
}

impl Table {
    /// Whether `actor` would resign by closing the table.
    pub(crate) fn closing_resigns(&self, actor: &Actor) -> bool {
        self.ongoing().is_some() && self.is_run_by(actor) && !self.is_refereed_by(actor)
    }
}

impl Step<'_> {
    /// Votes to stop after this deal, or to call the match off if others cannot be reached.
    pub(super) fn stop(&mut self, actor: &Actor) -> Result<Response> {
        self.table.in_play()?;
        self.table.check_playing(actor.player)?;
        if self.table.may_be_called_off(self.now) {
            let response = self.vote(actor.player, Motion::CallOff);
            if response == Response::Done {
                self.close(CloseReason::ByHand, End::CalledOff);
            }
            return Ok(response);
        } else if let Some(since) = self.table.cut_off_since() {
            return Err(TableRefusal::AwaitOthers {
                until: self.table.may_be_called_off_at(since),
            });
        } else if !self.table.game.mode().can_stop_early {
            return Err(TableRefusal::RaceGoesOn);
        }
        Ok(self.vote(actor.player, Motion::Stop))
    }

    /// Ends the match if all have agreed to stop or its time is up, and no deal is being played.
    pub(super) fn stop_if_agreed(&mut self) {
        let agreed = self.table.is_carried(Motion::Stop);
        let is_late = self.table.time_limit().is_some_and(|limit| limit <= self.now);
        let Some(play) = self.table.ongoing_mut() else { return };
        play.stopping |= agreed || is_late;
        if play.stopping && !play.is_dealt() && !play.game.scorecard().deals.is_empty() {
            self.finish(End::Stopped);
        }
    }

    pub(super) fn close_by_hand(&mut self, actor: &Actor, sure: bool) -> Result<()> {
        if !self.table.is_run_by(actor) {
            return Err(TableRefusal::HostOrModeratorOnly);
        } else if !self.table.closing_resigns(actor) {
            self.close(CloseReason::ByHand, End::CalledOff);
            return Ok(());
        }
        self.table.own_seat_mut(actor.player)?;
        if !sure {
            return Err(TableRefusal::WouldResign);
        }
        self.resign(actor.player, CloseReason::ByHand);
        Ok(())
    }

    /// Takes `player` out for good. The others play on; with none, the table closes.
    pub(super) fn resign(&mut self, player: PlayerId, reason: CloseReason) {
        let Some(seat) = self.table.seat_of(player) else { return };
        let Some(play) = self.table.ongoing() else { return };
        if let Some(notation) = play.game.resignation()
            && let Ok(cue) = self.make_move(seat, &notation, None)
        {
            self.follow(cue);
        }
        if self.table.ongoing().is_some() {
            self.unseat(player, Presence::Resigned);
        }
        if self.table.is_deserted() {
            self.close(reason, End::Deserted);
        } else if self.table.ongoing().is_some() {
            self.announce(&Notice::Resigned(player));
        }
    }

    /// `end` is for the match, if one is going on.
    pub(super) fn close(&mut self, reason: CloseReason, end: End) {
        if end == End::Deserted {
            self.play_out_hand();
        }
        if let Some(play) = self.table.ongoing_mut() {
            play.end = Some(end);
            self.note_ending();
        }
        self.table.stage = Stage::Closed(reason);
    }

    /// If the match ends with this step, fills its record and announces it. `logged` are the
    /// match's entries from earlier steps, which only the store has.
    pub fn complete_ending(&mut self, logged: Vec<LogEntry>) {
        let Some(ending) = &mut self.ending else { return };
        for entry in logged.into_iter().chain(self.entries.iter().cloned()) {
            entry.add_to(ending);
        }
        let notice = Notice::MatchOver(Box::new(ending.clone()));
        self.announce_result(&notice);
    }

    /// Ends the match and keeps the table, for a rematch.
    pub(super) fn finish(&mut self, end: End) {
        let Some(play) = self.table.ongoing_mut() else { return };
        (play.end, play.paused_at) = (Some(end), None);
        let play = play.clone();
        for line in play.results().into_iter().flat_map(|it| it.standings).map(|it| it.line) {
            match self.table.running_totals.iter_mut().find(|(who, _)| *who == line.who) {
                Some((_, total)) => *total += line.total(),
                None => self.table.running_totals.push((line.who, line.total())),
            }
        }
        self.note_ending();
        self.table.stage = Stage::Finished(play);
    }

    /// Where each hand is paid for, leaving must not cancel one that is going badly. So computers
    /// finish it, by rule of thumb, since a step cannot wait for a search.
    fn play_out_hand(&mut self) {
        if !self.table.ongoing().is_some_and(|play| play.game.scorecard().by_hand) {
            return;
        }
        while let Some(play) = self.table.ongoing().filter(|play| play.is_dealt()) {
            let asked = play.game.window().and_then(|(_, seats)| seats.first().copied());
            let on_turn =
                Seat::all(self.table.chairs.len()).find(|&it| !play.game.choices(it).is_empty());
            let Some(seat) = asked.or(on_turn) else { return };
            let mut rng = computer_rng(self.table.seed, seat, [u32::MAX, play.history.moves]);
            let advise = play.game.adviser(seat, None, Level::Normal);
            let Some(advice) = advise(&Effort::of(Level::Normal), &mut rng) else { return };
            self.note_stand_in(seat);
            if self.make_move(seat, &advice.notation, None).is_err() {
                return;
            }
        }
    }

    /// Notes that a computer moves for someone who is away.
    pub(super) fn note_stand_in(&mut self, seat: Seat) {
        let chair = &self.table.chairs[seat.index()];
        if let Some(away) = chair.person().filter(|person| person.presence != Presence::Here) {
            self.table.note(away.id, Change::StandIn);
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
        let mut results = play.results();
        // Whoever has heard of the cards could fill the highscores with them.
        for standing in results.iter_mut().flat_map(|it| &mut it.standings) {
            standing.counts &= !self.table.has_given_deals();
        }
        let absent = self.table.people().filter(|it| it.presence != Presence::Here);
        let absent = absent.filter(|_| self.table.is_arranged()).map(|it| it.id).collect();
        self.ending = Some(Ending {
            match_number: self.table.match_number,
            lineup: self.table.lineup(),
            outcome: play.game.outcome(),
            results,
            absent,
            chosen_by: BTreeMap::new(),
            record,
        });
        self.table.waiting.clear();
        self.table.active_at = self.now;
        self.table.chairs.iter_mut().for_each(|chair| chair.prompt = None);
    }
}
