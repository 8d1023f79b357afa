//! From a match's history to each person's result, in one pure function: [`results`].
//!
//! The announcement, the history, the totals and the ratings are all read from what it returns. Its
//! rule is that only cards decide: nobody gains by giving up or by having someone removed, and
//! nobody loses by what another does.
//!
//! - Points go by person. In a deal that a computer plays for them, beyond a stray timeout, they
//!   bear a loss and take no gain.
//! - Whoever does that, or resigns, has *given up*. They are placed behind everyone else, the
//!   earlier the further. Before real play that is nobody's gain.
//! - Whoever is removed keeps what their seat gains, and loses no rating.

mod attendance;
mod pairings;
mod share;
#[cfg(test)]
mod tests;

use bettler_engine::Seat;
use serde::{Deserialize, Serialize};

use super::history::History;
use crate::games::Scorecard;
use crate::ids::{Occupant, PlayerId};
use attendance::Attendance;
use share::Share;

pub use pairings::Pairing;

/// Two people have really played once they have sat through a deal together, or through this many
/// moves for each seat.
const REAL_PLAY_MOVES: u32 = 3;

/// How a match came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    PlayedOut,
    /// All who were playing agreed to stop.
    Stopped,
    /// A player resigned, and the game's own rules gave the other the win.
    Conceded,
    /// Nobody was left playing.
    Deserted,
    /// A moderator, an outage or a pause without end: no player's doing, so the standings decide nothing.
    CalledOff,
}

/// Why someone did not play a match through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Left,
    TimedOut,
    Resigned,
    /// They were there at the end, but a computer had played for them.
    StandIn,
    Removed,
}

/// One person's or computer's line on the scorecard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreLine {
    pub who: Occupant,
    pub seat: Seat,
    /// The index of their first deal.
    pub from: usize,
    /// One for each scored deal; `None` where it was not theirs.
    pub points: Vec<Option<i32>>,
    /// A computer played their seat in the last of them.
    pub stood_in: bool,
    pub exit: Option<Exit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub line: ScoreLine,
    /// From 1 for the best. A match that was called off has no places.
    pub place: Option<usize>,
    /// For a newcomer, what their seat had lost before they came. It counts for their place alone,
    /// so that nobody moves ahead of others by joining late.
    pub handicap: i32,
    pub won: bool,
    /// It goes into their totals.
    pub counts: bool,
    /// It belongs with the matches against computers.
    pub solo: bool,
    /// In a game whose highscores go by that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share: Option<Share>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub end: End,
    /// In the order in which they first sat down.
    pub standings: Vec<Standing>,
    /// Someone gave up before real play.
    pub given_up_early: bool,
    /// They count only if the match is rated, and only the ratings that come of them are stored.
    #[serde(skip)]
    pub pairings: Vec<Pairing>,
    /// What came of them. The store works this out, and adds it to the match's notices alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<RatingChange>,
}

/// A person's rating as it is shown, before a match and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingChange {
    pub player: PlayerId,
    pub before: i64,
    pub after: i64,
}

impl ScoreLine {
    pub fn total(&self) -> i32 {
        self.points.iter().flatten().sum()
    }

    pub fn deals(&self) -> usize {
        self.points.iter().flatten().count()
    }

    fn of(own: &Attendance) -> ScoreLine {
        let last = own.points.len().wrapping_sub(1);
        ScoreLine {
            who: own.who,
            seat: own.seat,
            from: own.from,
            points: own.points.clone(),
            stood_in: own.stood_in.contains(&last) || own.removed_by.is_some(),
            exit: own.exit(),
        }
    }
}

/// The scorecard by person, of a match that may still go on.
pub(super) fn lines(history: &History, card: &Scorecard) -> Vec<ScoreLine> {
    let line = |who| ScoreLine::of(&Attendance::of(who, history, card));
    history.occupants().into_iter().map(line).collect()
}

pub(super) fn results(history: &History, card: &Scorecard, end: End) -> Results {
    let mut occupants: Vec<_> =
        history.occupants().into_iter().map(|who| Attendance::of(who, history, card)).collect();
    if matches!(end, End::Deserted | End::CalledOff) {
        occupants.iter_mut().for_each(|own| own.give_up_if_away(history));
    }
    let it = Match { history, card, end, occupants };
    let pairs = it.people().flat_map(|own| it.people().map(move |other| (own, other)));
    let early = |own: &Attendance| {
        it.is_held_against(own) && !it.may_gain(own) && it.had_company(own) && it.is_solo(own)
    };
    Results {
        end,
        standings: it.occupants.iter().map(|own| it.standing(own)).collect(),
        given_up_early: it.people().any(early),
        ratings: Vec::new(),
        pairings: pairs.filter_map(|(own, other)| it.pairing(own, other)).collect(),
    }
}

struct Match<'a> {
    history: &'a History,
    card: &'a Scorecard,
    end: End,
    occupants: Vec<Attendance>,
}

impl Match<'_> {
    fn people(&self) -> impl Iterator<Item = &Attendance> {
        self.occupants.iter().filter(|own| own.who.player().is_some())
    }

    fn others(&self, own: &Attendance) -> impl Iterator<Item = &Attendance> {
        let who = own.who;
        self.people().filter(move |other| other.who != who)
    }

    fn had_company(&self, own: &Attendance) -> bool {
        self.others(own).any(|other| other.from < own.until && own.from < other.until)
    }

    fn is_solo(&self, own: &Attendance) -> bool {
        !self.others(own).any(|other| self.really_played(own, other))
    }

    fn really_played(&self, own: &Attendance, other: &Attendance) -> bool {
        let end = (self.card.deals.len(), self.history.moves);
        let gone = |it: &Attendance| it.gone.map_or(end, |gone| (gone.deal, gone.moves));
        let (deal, moves) = gone(own).min(gone(other));
        let moves = moves.saturating_sub(own.came_at_move.max(other.came_at_move));
        deal > own.from.max(other.from) || moves >= REAL_PLAY_MOVES * self.card.seats as u32
    }

    /// Whether they gave up, and are to bear it. When everyone's time runs out and nobody is seen
    /// again, that is more likely a fault or the end of the evening, and none of them is the loser.
    fn is_held_against(&self, own: &Attendance) -> bool {
        own.forfeit.is_some_and(|forfeit| forfeit.witnessed || self.end != End::Deserted)
    }

    /// Whether they did not give up, or only after all the others had walked out on them.
    fn may_gain(&self, own: &Attendance) -> bool {
        let Some(forfeit) = own.forfeit else { return true };
        let earlier = |other: &Attendance| other.forfeit.is_some_and(|it| it.index < forfeit.index);
        self.end == End::Deserted
            && self.others(own).all(earlier)
            && self.others(own).any(|other| self.is_held_against(other))
    }

    /// What places go by: the greater, the better. `None` for someone who gets no place.
    fn merit(&self, own: &Attendance) -> Option<(usize, i32)> {
        let placed = match (self.end, own.who) {
            (End::CalledOff, _) => false,
            (End::Deserted, Occupant::Computer(_)) => false,
            (End::Deserted, Occupant::Person(_)) => {
                self.people().any(|it| self.is_held_against(it)) && self.people().count() > 1
            }
            (_, Occupant::Computer(_)) => !own.replaced,
            (_, Occupant::Person(_)) => true,
        };
        let stayed_until = own.forfeit.map_or(usize::MAX, |it| it.index);
        placed.then(|| (stayed_until, own.total(..) + self.handicap(own)))
    }

    fn handicap(&self, own: &Attendance) -> i32 {
        self.seat_total(own.seat, own.from).min(0)
    }

    /// Over the deals before the one with index `until`.
    fn seat_total(&self, seat: Seat, until: usize) -> i32 {
        self.card.deals.iter().take(until).filter_map(|row| *row.get(seat.index())?).sum()
    }

    fn standing(&self, own: &Attendance) -> Standing {
        let merits = || self.occupants.iter().filter_map(|other| self.merit(other));
        let place = self.merit(own).map(|merit| 1 + merits().filter(|it| *it > merit).count());
        let played_through = matches!(self.end, End::PlayedOut | End::Stopped);
        // With no person to have beaten, it takes the best cards of all, a stand-in's included.
        let earned = own.who.player().is_none()
            || !self.is_solo(own)
            || (played_through && self.has_the_best_seat(own));
        let won = place == Some(1) && self.may_gain(own) && earned;
        let gave_up = self.is_held_against(own) && !self.may_gain(own);
        let mut line = ScoreLine::of(own);
        line.exit.take_if(|exit| *exit != Exit::Removed && self.may_gain(own));
        let share = self.share(own);
        let counts = match share {
            Some(share) => self.card.counts && share.rounds > 0,
            None if self.card.by_hand => line.deals() > 0,
            None => self.card.counts && (played_through || won || gave_up),
        };
        if self.end == End::Conceded && !won {
            line.points.fill(Some(0));
        }
        let solo = self.is_solo(own) && !(gave_up && self.had_company(own));
        Standing { line, place, handicap: self.handicap(own), won, counts, solo, share }
    }

    fn has_the_best_seat(&self, own: &Attendance) -> bool {
        let mut vacated = self.others(own).filter(|other| other.forfeit.is_some());
        vacated.all(|other| self.seat_total(other.seat, usize::MAX) <= own.total(..))
    }
}
