//! One occupant's way through a match: which deals were theirs, and whether they gave up.

use bettler_engine::Seat;

use super::Exit;
use crate::games::Scorecard;
use crate::ids::{Occupant, PlayerId};
use crate::table::history::{Change, Event, History};

/// A timeout is a stray one if no computer has moved for that person in this many deals, the
/// present one included.
const DEALS_PER_STRAY_TIMEOUT: usize = 3;

pub(super) struct Attendance {
    pub(super) who: Occupant,
    /// The last seat that they had.
    pub(super) seat: Seat,
    /// Their points in each scored deal; `None` where it was not theirs.
    pub(super) points: Vec<Option<i32>>,
    /// The deals in which a computer played their seat, beyond a stray timeout.
    pub(super) stood_in: Vec<usize>,
    /// The first deal that they had a part in, and the one after the last.
    pub(super) from: usize,
    pub(super) until: usize,
    /// How many moves the match had when they came.
    pub(super) came_at_move: u32,
    /// Their last departure, unless they are back.
    pub(super) gone: Option<Departure>,
    /// Someone else has their seat.
    pub(super) replaced: bool,
    pub(super) forfeit: Option<Forfeit>,
    /// Who had them removed, if they had not given up by then.
    pub(super) removed_by: Option<Vec<PlayerId>>,
}

#[derive(Clone, Copy)]
pub(super) struct Departure {
    pub(super) exit: Exit,
    /// The index of its event in the history.
    pub(super) index: usize,
    pub(super) deal: usize,
    pub(super) moves: u32,
}

/// The first time that they gave up or let a computer play for them.
#[derive(Clone, Copy)]
pub(super) struct Forfeit {
    /// The index of the event that decided it. The later, the better their place.
    pub(super) index: usize,
    /// Somebody was there when it came about.
    pub(super) witnessed: bool,
}

impl Attendance {
    pub(super) fn of(who: Occupant, history: &History, card: &Scorecard) -> Attendance {
        let mut it = Attendance {
            who,
            seat: Seat(0),
            points: Vec::new(),
            stood_in: Vec::new(),
            from: usize::MAX,
            until: 0,
            came_at_move: 0,
            gone: None,
            replaced: false,
            forfeit: None,
            removed_by: None,
        };
        let mut events = history.events.iter().enumerate().peekable();
        for deal in 0..=card.deals.len() {
            let mut present = it.is_here();
            while let Some((index, event)) = events.next_if(|(_, event)| event.deal == deal) {
                it.follow(index, event, history);
                // Whoever was there at any time while the cards were out has a part in the deal.
                present = it.is_here() || (present && event.dealt);
            }
            let scored = card.deals.get(deal);
            if present && (scored.is_some() || card.dealt) {
                it.until = deal + 1;
            }
            it.points.extend(scored.map(|_| it.share_of(deal, present, card)));
        }
        for event in history.events.iter().filter(|event| event.who == who) {
            if let Change::PointsFromFormat1(points) = &event.what {
                it.points.iter_mut().zip(points).for_each(|(own, carried)| *own = *carried);
            }
        }
        it
    }

    pub(super) fn total(&self, deals: impl std::ops::RangeBounds<usize>) -> i32 {
        let within = self.points.iter().enumerate().filter(|(deal, _)| deals.contains(deal));
        within.filter_map(|(_, points)| *points).sum()
    }

    pub(super) fn exit(&self) -> Option<Exit> {
        match (&self.removed_by, self.forfeit) {
            (Some(_), _) => Some(Exit::Removed),
            (None, Some(_)) => Some(self.gone.map_or(Exit::StandIn, |gone| gone.exit)),
            (None, None) => None,
        }
    }

    /// Makes a departure count as giving up, unless it was a removal.
    pub(super) fn give_up_if_away(&mut self, history: &History) {
        if let Some(gone) = self.gone {
            self.give_up(gone.index, gone.index, history);
        }
    }

    fn is_here(&self) -> bool {
        self.from != usize::MAX && self.gone.is_none() && !self.replaced
    }

    fn follow(&mut self, index: usize, event: &Event, history: &History) {
        if event.who != self.who {
            if event.what == Change::Seated(self.seat) && self.from != usize::MAX {
                self.replaced = true;
                self.give_up_if_away(history);
            }
            return;
        }
        let departure = |exit| Departure { exit, index, deal: event.deal, moves: event.moves };
        match &event.what {
            Change::Seated(seat) => {
                if self.from == usize::MAX {
                    (self.from, self.came_at_move) = (event.deal, event.moves);
                }
                (self.seat, self.gone, self.replaced) = (*seat, None, false);
            }
            Change::Left => self.gone = Some(departure(Exit::Left)),
            Change::Held => self.gone = Some(departure(Exit::TimedOut)),
            Change::Back => self.gone = None,
            Change::Timeout { again } => {
                let before = history.events[..index].iter().rposition(|earlier| {
                    earlier.who == self.who
                        && matches!(earlier.what, Change::Timeout { .. } | Change::StandIn)
                        && earlier.deal + DEALS_PER_STRAY_TIMEOUT > event.deal
                });
                if let Some(before) = before {
                    self.stood_in.push(event.deal);
                    self.give_up(index, if *again { before } else { index }, history);
                }
            }
            Change::StandIn => {
                self.stood_in.push(event.deal);
                self.give_up_if_away(history);
                self.give_up(index, index, history);
            }
            Change::Resigned => {
                let gone = self.gone.unwrap_or(departure(Exit::Resigned));
                self.gone = Some(Departure { exit: Exit::Resigned, ..gone });
                self.stood_in.extend(event.dealt.then_some(event.deal));
                self.give_up_if_away(history);
            }
            Change::Removed { by } => {
                self.gone = Some(departure(Exit::Removed));
                self.removed_by = self.forfeit.is_none().then(|| by.clone());
            }
            Change::PointsFromFormat1(_) => {}
        }
    }

    /// `since` is the event with which it began.
    fn give_up(&mut self, index: usize, since: usize, history: &History) {
        if self.removed_by.is_none() && self.who.player().is_some() {
            self.forfeit.get_or_insert(Forfeit { index, witnessed: since < history.witnessed });
        }
    }

    /// Their part of their seat's points in a scored `deal`.
    fn share_of(&self, deal: usize, present: bool, card: &Scorecard) -> Option<i32> {
        let points = card.deals[deal].get(self.seat.index()).copied().flatten()?;
        match self.removed_by {
            // They take a gain of the hand that they were dealt, and bear no loss.
            Some(_) if card.by_hand => Some(points).filter(|&points| present && points > 0),
            Some(_) => Some(points),
            None if present && !self.stood_in.contains(&deal) => Some(points),
            None => (present || !card.by_hand).then_some(points.min(0)),
        }
    }
}
