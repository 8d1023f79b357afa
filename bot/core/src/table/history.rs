//! Who held which seat when in a match. With the scorecard, it is all that results go by.

use bettler_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Play, Table};
use crate::ids::{Occupant, PlayerId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// Oldest first. There are only a few for each person and deal, whatever people do.
    pub(super) events: Vec<Event>,
    /// How many moves were made, by anyone.
    pub(super) moves: u32,
    /// How many events there were when a person last showed that they were there.
    pub(super) witnessed: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Event {
    pub(super) who: Occupant,
    pub(super) what: Change,
    /// How many deals had been scored, and so the index of the deal that it belongs to.
    pub(super) deal: usize,
    /// The cards of that deal were out.
    pub(super) dealt: bool,
    pub(super) moves: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Change {
    /// Whoever had the seat before has lost it.
    Seated(Seat),
    Left,
    /// A computer holds the seat, after too many timeouts.
    Held,
    Back,
    /// A computer moved because their time ran out. `again` if their move before was such a one too.
    Timeout {
        again: bool,
    },
    /// A computer moved while they were away.
    StandIn,
    Resigned,
    /// They were put out while playing, at the wish of these players or else of a moderator.
    Removed {
        by: Vec<PlayerId>,
    },
    /// Their points in the first deals, in a match that was stored before it had a history.
    #[serde(rename = "Carried")]
    PointsFromFormat1(Vec<Option<i32>>),
}

impl History {
    pub(super) fn add(&mut self, who: Occupant, what: Change, deal: usize, dealt: bool) {
        let in_this_deal = |event: &&Event| event.who == who && event.deal == deal;
        let earlier = || self.events.iter().filter(in_this_deal).map(|event| &event.what);
        let is_new = match what {
            Change::StandIn => !earlier().any(|it| *it == Change::StandIn),
            Change::Timeout { .. } => {
                earlier().filter(|it| matches!(it, Change::Timeout { .. })).count() < 2
            }
            Change::Back => {
                let last = self.events.iter().rposition(|event| in_this_deal(&event));
                let left =
                    |at: &usize| matches!(self.events[*at].what, Change::Left | Change::Held);
                // An absence in which nothing happened leaves no trace.
                last.filter(left).map(|index| self.events.remove(index)).is_none()
            }
            _ => true,
        };
        let by_hand = matches!(what, Change::Left | Change::Back | Change::Resigned);
        self.events.extend(is_new.then_some(Event { who, what, deal, dealt, moves: self.moves }));
        if by_hand {
            self.note_person_present();
        }
    }

    pub(super) fn note_person_present(&mut self) {
        self.witnessed = self.events.len();
    }

    /// Everyone who has had a seat, in the order in which they first sat down.
    pub fn occupants(&self) -> Vec<Occupant> {
        let mut occupants = Vec::new();
        for event in &self.events {
            if !occupants.contains(&event.who) {
                occupants.push(event.who);
            }
        }
        occupants
    }

    /// Whether anyone's points may differ from those of a seat.
    pub(crate) fn is_eventful(&self) -> bool {
        self.events.iter().any(|it| it.moves > 0 || !matches!(it.what, Change::Seated(_)))
    }
}

impl Table {
    /// Adds to the history of the match that is going on, if one is.
    pub(super) fn note(&mut self, player: PlayerId, what: Change) {
        self.note_of(Occupant::Person(player), what);
    }

    pub(super) fn note_of(&mut self, who: Occupant, what: Change) {
        let Some(play) = self.ongoing_mut() else { return };
        let deal = play.game.scorecard().deals.len();
        play.history.add(who, what, deal, play.is_dealt());
    }
}

impl Play {
    /// Whether a deal is being played.
    pub(crate) fn is_dealt(&self) -> bool {
        !self.game.wants_deal() && self.game.outcome().is_none()
    }
}
