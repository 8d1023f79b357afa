//! One input, applied to a copy of the table, and the effects that it has.

use bettler_engine::record::{RecordedMove, RecordedTick};
use bettler_engine::{Tick, Time};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Asker, Closing, End, Ending, Input, Line, Motion, Refusal, Reply, Report, Stage, Table, Who,
    Wish,
};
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
        /// The scorecard by person, if that differs from the one by seat.
        #[serde(default)]
        lines: Vec<Line>,
    },
    MatchOver(Box<Ending>),
    /// A newcomer has this seat from now on.
    Arrived(PlayerId),
    /// A newcomer can only play if the host adds a seat.
    AsksForSeat(PlayerId),
    Resigned(PlayerId),
    Proposed {
        by: PlayerId,
        motion: Motion,
    },
    CutOff {
        players: Vec<PlayerId>,
        since: Time,
    },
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
            Notice::DealOver { lineup, lines, .. } => {
                lineup.iter().copied().chain(lines.iter().map(|line| line.who)).collect()
            }
            Notice::MatchOver(ending) => ending.sitters(),
            Notice::Proposed { by, motion: Motion::Remove(other) } => {
                vec![Who::Person(*by), Who::Person(*other)]
            }
            Notice::Arrived(player)
            | Notice::AsksForSeat(player)
            | Notice::Resigned(player)
            | Notice::Proposed { by: player, .. }
            | Notice::DirectClosed(player) => vec![Who::Person(*player)],
            Notice::CutOff { players, .. } => players.iter().copied().map(Who::Person).collect(),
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
        let mut step =
            Step { table, now, settings, entries: Vec::new(), letters: Vec::new(), ending: None };
        let mut reply = Reply::Done;
        match input {
            Input::Asked(asker, wish) => reply = step.grant(asker, wish)?,
            Input::Reported(report) => step.hear(report),
            Input::Computer { prompt, notation } => step.computer_move(*prompt, notation)?,
            Input::Wake => step.wake()?,
            Input::Abandon => step.close(Closing::Deserted, End::CalledOff),
        }
        step.start_if_ready()?;
        step.stop_if_agreed();
        step.follow_outage(self);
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
        let mut reply = Reply::Done;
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
            Wish::Kick(who) => self.kick(asker, *who).map(|it| reply = it),
            Wish::Admit(player) => self.admit(asker, *player),
            Wish::Expel(player) => {
                self.expel(asker, *player);
                Ok(())
            }
            Wish::Depart(player) => {
                self.depart(*player);
                return Ok(Reply::Done);
            }
            Wish::Pause => self.pause(asker).map(|it| reply = it),
            Wish::Resume => self.resume(asker),
            Wish::Stop => self.stop(asker).map(|it| reply = it),
            Wish::Close { sure } => self.close_by_hand(asker, *sure),
            Wish::Detach => self.detach(asker),
        }?;
        self.table.active_at = self.now;
        Ok(reply)
    }

    fn hear(&mut self, report: &Report) {
        match report {
            Report::Delivered { prompt, at } => self.delivered(*prompt, *at),
            Report::Delayed(prompt) => self.delayed(*prompt),
            Report::Outage(outage) => self.outage(outage),
            Report::Interrupted { from, to } => self.table.make_up_for(*from, *to),
            Report::Forgotten(player) => self.depart(*player),
            Report::DirectClosed(player) => self.direct_closed(*player),
            Report::DirectWorks(player) => self.direct_works(*player),
            Report::PlaceGone(place) => self.lose_place(place),
            Report::PlaceBack(place) => self.place_back(place),
            Report::PlaceMoved { old, new } => self.place_moved(old, new),
            Report::Gap(place) => self.gap(place),
            Report::Blocked { place, missing_permission } => {
                self.blocked(place, missing_permission.as_ref())
            }
        }
    }

    /// Whether this step may undo an earlier one, as a resume does a pause. The game and the clocks
    /// only go forward.
    pub(super) fn may_undo(&self, before: &Table, input: &Input) -> bool {
        let timed = matches!(input, Input::Wake) || before.only_starts_a_clock(input);
        !timed && self.entries.is_empty()
    }

    pub(super) fn announce(&mut self, notice: &Notice) {
        let letters =
            self.table.audience().into_iter().map(|to| Letter { to, notice: notice.clone() });
        self.letters.extend(letters);
    }
}

impl Table {
    pub(super) fn only_starts_a_clock(&self, input: &Input) -> bool {
        matches!(input, Input::Reported(Report::Delivered { .. })) && self.cut_off_since().is_none()
    }

    /// Who hears of results: the places, or the players themselves if no place is left.
    fn audience(&self) -> Vec<Audience> {
        match self.venues.as_slice() {
            [] => self.players().map(|person| Audience::Player(person.id)).collect(),
            venues => venues.iter().map(|venue| Audience::Place(venue.place.clone())).collect(),
        }
    }
}
