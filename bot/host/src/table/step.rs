//! One input, applied to a copy of the table, and the effects that it has.

use std::collections::BTreeMap;

use bettler_engine::record::{self, Record, RecordedMove, RecordedTick};
use bettler_engine::{Outcome, Tick, Time};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Asker, Closing, Input, Play, Refusal, Reply, Report, Share, Stage, Table, Who, Wish};
use crate::port::Place;
use crate::settings::HostSettings;
use crate::store::PlayerId;

/// A table on its way to the next state. Dropping it changes nothing.
pub(super) struct Step<'a> {
    pub(super) table: Table,
    pub(super) now: Time,
    pub(super) settings: &'a HostSettings,
    pub(super) entries: Vec<Entry>,
    pub(super) letters: Vec<Letter>,
    pub(super) ending: Option<Ending>,
    /// Who closes the table in this step.
    pub(super) closer: Option<PlayerId>,
}

/// A piece of the match's record.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Entry {
    Deal(Value),
    Move(RecordedMove),
    /// A move that a person chose.
    OwnMove(PlayerId, RecordedMove),
    Tick(Time, Tick),
    /// A seat was added.
    Arrival,
}

impl Entry {
    pub(super) fn add_to(self, ending: &mut Ending) {
        let record = &mut ending.record;
        match self {
            Entry::OwnMove(player, made) => {
                ending.chosen_by.entry(player).or_default().push(record.moves.len());
                record.moves.push(made);
            }
            Entry::Deal(deal) => record.deals.push(deal),
            Entry::Move(made) => record.moves.push(made),
            Entry::Tick(at, tick) => {
                record.ticks.push(RecordedTick { after: record.moves.len(), at, tick })
            }
            Entry::Arrival => record.arrivals.push(record.deals.len()),
        }
    }
}

/// A match that has ended, played out or not.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ending {
    pub(crate) match_number: u32,
    pub(crate) lineup: Vec<Who>,
    /// `None` if the table was closed first.
    pub(crate) outcome: Option<Outcome>,
    /// In a sitting these are the results, even if it was closed early.
    pub(crate) shares: Vec<Share>,
    /// From 1 for the best. Empty if the match is not rated.
    pub(crate) places: Vec<(PlayerId, usize)>,
    /// The task adds these from the log: the moves that each person chose, by index, and the deals and moves.
    pub(crate) chosen_by: BTreeMap<PlayerId, Vec<usize>>,
    pub(crate) record: Record,
}

/// A one-off message, stored until it is sent.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Letter {
    pub(crate) to: Audience,
    pub(crate) notice: Notice,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Audience {
    Place(Place),
    Player(PlayerId),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Notice {
    /// `view` is the public one, as the deal ended.
    DealOver {
        lineup: Vec<Who>,
        view: Value,
    },
    MatchOver(Box<Ending>),
    /// A newcomer has this seat from now on.
    Arrived(PlayerId),
    DirectClosed(PlayerId),
    Blocked {
        place: Place,
        missing_permission: String,
    },
}

impl Letter {
    /// Everyone whose name it needs.
    pub(crate) fn players(&self) -> Vec<PlayerId> {
        let mut named = match &self.notice {
            Notice::DealOver { lineup, .. } => lineup.clone(),
            Notice::MatchOver(ending) => ending.lineup.clone(),
            Notice::Arrived(player) | Notice::DirectClosed(player) => vec![Who::Person(*player)],
            Notice::Blocked { .. } => Vec::new(),
        };
        if let Audience::Player(player) = self.to {
            named.push(Who::Person(player));
        }
        named.into_iter().filter_map(Who::player).collect()
    }
}

impl Who {
    pub(crate) fn player(self) -> Option<PlayerId> {
        match self {
            Who::Person(player) => Some(player),
            Who::Computer(_) => None,
        }
    }
}

impl Table {
    pub(super) fn step<'a>(
        &self,
        input: &Input,
        now: Time,
        settings: &'a HostSettings,
    ) -> Result<(Step<'a>, Reply), Refusal> {
        if matches!(self.stage, Stage::Closed(_)) {
            return Err(Refusal::Closed);
        }
        let table = self.clone();
        let mut step = Step {
            table,
            now,
            settings,
            entries: Vec::new(),
            letters: Vec::new(),
            ending: None,
            closer: None,
        };
        let mut reply = Reply::Done;
        match input {
            Input::Asked(asker, wish) => reply = step.grant(asker, wish)?,
            Input::Reported(report) => step.hear(report),
            Input::Computer { prompt, notation } => step.computer_move(*prompt, notation)?,
            Input::Wake => step.wake()?,
            Input::Abandon => step.close(Closing::Deserted),
        }
        step.start_if_ready()?;
        if self.ongoing().is_some() && self.running().is_none() && step.table.running().is_some() {
            step.table.restart_clocks(now + settings.computer_pause, now);
        }
        step.keep_racing();
        step.table.note_news(self);
        Ok((step, reply))
    }
}

impl Step<'_> {
    fn grant(&mut self, asker: &Asker, wish: &Wish) -> Result<Reply, Refusal> {
        match wish {
            Wish::Create => Err(Refusal::PlaceTaken),
            Wish::Hand => {
                self.table.race_mut().into_iter().for_each(|race| race.wants_layout = true);
                return self.show_hand(asker);
            }
            Wish::Back => return self.come_back(asker),
            Wish::Move(attempt) if self.table.game.is_timed() => return self.claim(asker, attempt),
            Wish::Move(attempt) => return self.attempt(asker, attempt),
            Wish::Join { .. }
                if self.table.ongoing().is_some() && self.table.person(asker.player).is_some() =>
            {
                return self.come_back(asker);
            }
            Wish::Yield => return self.yield_place(asker).map(|()| Reply::Done),
            Wish::Join { key, attach, ready_for } => {
                self.join(asker, key.as_deref(), *attach, *ready_for)
            }
            Wish::Watch { key } => return self.watch(asker, key.as_deref()).map(|()| Reply::Done),
            Wish::Start => self.start(asker),
            Wish::AddComputer => self.add_computer(asker),
            Wish::Set { changes, rule_set } => self.set_options(asker, changes, rule_set.as_ref()),
            Wish::Lock(lock) => self.set_lock(asker, lock),
            Wish::Rematch { seed, busy, taken } => self.rematch(asker, seed, busy, taken),
            Wish::Hints(who) => self.switch_hints(asker, *who),
            Wish::Leave => self.leave(asker),
            Wish::Aside => self.put_aside(asker),
            Wish::Kick(who) => self.kick(asker, *who),
            Wish::Expel(player) => {
                self.expel(*player);
                Ok(())
            }
            Wish::Depart(player) => {
                self.depart(*player);
                return Ok(Reply::Done);
            }
            Wish::Pause => self.pause(asker),
            Wish::Resume => self.resume(asker),
            Wish::Close => self.close_by_hand(asker),
            Wish::Detach => self.detach(asker),
        }?;
        self.table.active_at = self.now;
        Ok(Reply::Done)
    }

    fn hear(&mut self, report: &Report) {
        match report {
            Report::Delivered { prompt, at } => self.delivered(*prompt, *at),
            Report::DirectClosed(player) => self.direct_closed(*player),
            Report::DirectWorks(player) => self.direct_works(*player),
            Report::PlaceGone(place) => self.place_gone(place),
            Report::PlaceMoved { old, new } => self.place_moved(old, new),
            Report::Gap(place) => self.gap(place),
            Report::Blocked { place, missing_permission } => {
                self.blocked(place, missing_permission.as_ref())
            }
        }
    }

    /// Whether this step may undo an earlier one, as a resume does a pause. The game and the clocks
    /// only go forward.
    pub(super) fn may_undo(&self, input: &Input) -> bool {
        let timed = matches!(input, Input::Wake | Input::Reported(Report::Delivered { .. }));
        !timed && self.entries.is_empty()
    }

    pub(super) fn announce(&mut self, notice: &Notice) {
        let letters =
            self.table.audience().into_iter().map(|to| Letter { to, notice: notice.clone() });
        self.letters.extend(letters);
    }

    /// Notes the end of the match, which reveals its seed.
    pub(super) fn end_match(&mut self, play: &Play) {
        let record = Record {
            game: self.table.game.name().to_owned(),
            options: play.settings.clone(),
            format: Some(record::FORMAT),
            fairness: Some(play.proof.clone()),
            ..Record::default()
        };
        let (match_number, lineup) = (self.table.match_number, self.table.lineup());
        let (outcome, shares) = (play.game.outcome(), play.shares.clone());
        let places = self.table.places(play, self.closer);
        self.ending = Some(Ending {
            match_number,
            lineup,
            outcome,
            shares,
            places,
            chosen_by: BTreeMap::new(),
            record,
        });
        self.table.waiting.clear();
        self.table.active_at = self.now;
        self.table.chairs.iter_mut().for_each(|chair| chair.prompt = None);
    }

    pub(super) fn close(&mut self, closing: Closing) {
        if let Stage::Ongoing(play) =
            std::mem::replace(&mut self.table.stage, Stage::Closed(closing))
        {
            self.end_match(&play);
        }
    }
}

impl Table {
    /// Who hears of results: the places, or the players themselves if no place is left.
    fn audience(&self) -> Vec<Audience> {
        match self.venues.as_slice() {
            [] => self.players().map(|person| Audience::Player(person.id)).collect(),
            venues => venues.iter().map(|venue| Audience::Place(venue.place.clone())).collect(),
        }
    }
}
