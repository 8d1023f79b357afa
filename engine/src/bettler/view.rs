//! What one viewer knows.

use serde::{Deserialize, Serialize};

use super::{Bettler, DECK, Move, Options, Play, Role, Trade, moves};
use crate::card_set::CardSet;
use crate::seat::{Seat, Viewer};

/// All that one viewer knows. After a round it shows that round until the next deal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub options: Options,
    /// The number of the round shown, from 1 to `options.rounds`; 0 before the first deal.
    pub round: usize,
    pub phase: Phase,
    /// Who must move: the president while giving, and nobody outside a round.
    pub turn: Option<Seat>,
    pub viewer: Viewer,
    /// The viewer's cards; empty for the public.
    pub hand: CardSet,
    pub seats: Vec<SeatView>,
    /// The finishing order of each completed round, the president first.
    pub results: Vec<Vec<Seat>>,
    /// The trick in play; empty until its lead.
    pub trick: Vec<Step>,
    /// The trick just finished, until the next lead.
    pub last_trick: Option<Trick>,
    /// What has happened in this round, in order.
    pub history: Vec<Event>,
    /// This round's trade, if the viewer is one of the two traders.
    pub trade: Option<Trade>,
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    BeforeDeal,
    /// The president has the tribute and must give a card back.
    Giving,
    Playing,
    /// A round is over and another is to come.
    RoundOver,
    MatchOver,
}

/// What everyone knows about a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    /// How many cards it holds.
    pub cards: usize,
    /// Its role in the round shown; the first round has none.
    pub role: Option<Role>,
    /// Its finishing place in the round shown, from 1.
    pub place: Option<usize>,
    /// It has skipped the play to beat, or is locked.
    pub skipped: bool,
    /// It has skipped under `skip-locks`, and has no further turn in this trick.
    pub locked: bool,
    /// Its points in each completed round.
    pub points: Vec<i32>,
    pub total: i32,
}

/// One turn of a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub seat: Seat,
    /// `None` for a skip.
    pub cards: Option<CardSet>,
}

/// A finished trick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trick {
    pub steps: Vec<Step>,
    pub winner: Seat,
}

/// Something that everyone saw happen. One play can cause `Played`, `WentOut` and `TrickWon`, in
/// that order; the play that ends a round always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// The president has given a card back.
    Traded {
        beggar: Seat,
        president: Seat,
    },
    Played {
        seat: Seat,
        cards: CardSet,
    },
    Skipped {
        seat: Seat,
    },
    /// `place` counts from 1.
    WentOut {
        seat: Seat,
        place: usize,
    },
    TrickWon {
        seat: Seat,
    },
}

impl Phase {
    /// The moves of the seat on turn.
    pub(super) fn choices(self, hand: CardSet, top: Option<Play>) -> Vec<Move> {
        match self {
            Phase::Giving => hand.iter().map(Move::Give).collect(),
            Phase::Playing => moves::in_trick(hand, top).collect(),
            Phase::BeforeDeal | Phase::RoundOver | Phase::MatchOver => Vec::new(),
        }
    }
}

impl View {
    pub(super) fn of(game: &Bettler, viewer: Viewer) -> View {
        let turn = game.turn();
        let round = game.results.len() + usize::from(turn.is_some());
        let hand = match (game.round, viewer) {
            (Some(round), Viewer::Seat(seat)) => round.hand(seat),
            _ => CardSet::EMPTY,
        };
        let is_trader = |t: &Trade| [t.beggar, t.president].map(Viewer::Seat).contains(&viewer);
        let (trick, last_trick) = tricks(&game.history);
        View {
            options: game.options,
            round,
            phase: game.phase(),
            turn,
            viewer,
            hand,
            seats: Seat::all(game.options.seats).map(|s| SeatView::of(game, round, s)).collect(),
            results: game.results.clone(),
            trick,
            last_trick,
            history: game.history.clone(),
            trade: game.trade.filter(is_trader),
        }
    }

    /// The viewer's seat.
    pub fn seat(&self) -> Option<Seat> {
        match self.viewer {
            Viewer::Seat(seat) => Some(seat),
            Viewer::Public => None,
        }
    }

    /// Whether the viewer must move.
    pub fn is_on_turn(&self) -> bool {
        self.turn.is_some() && self.turn == self.seat()
    }

    /// Every concrete move open to the viewer, by rising rank, with the skip last.
    pub fn choices(&self) -> Vec<Move> {
        if self.is_on_turn() { self.phase.choices(self.hand, self.top()) } else { Vec::new() }
    }

    /// The choices without those that differ only in suits: one for each rank and count, with the
    /// cards that typing the rank would pick. There are no more plays than cards in the hand.
    pub fn distinct_choices(&self) -> Vec<Move> {
        let has_lowest_suits = |cards: CardSet| {
            cards.rank().is_some_and(|rank| self.hand.of_rank(rank).take(cards.len()) == cards)
        };
        let mut choices = self.choices();
        choices.retain(|choice| match *choice {
            Move::Play(cards) => has_lowest_suits(cards),
            Move::Give(card) => has_lowest_suits(card.into()),
            Move::Skip => true,
        });
        choices
    }

    /// The play to beat; `None` before a lead.
    pub fn top(&self) -> Option<Play> {
        self.trick.iter().rev().find_map(|step| Some(Play { seat: step.seat, cards: step.cards? }))
    }

    /// The seat that has this role; for the citizens, the first of them.
    pub fn holder_of(&self, role: Role) -> Option<Seat> {
        Seat::all(self.seats.len()).find(|seat| self.seats[seat.index()].role == Some(role))
    }

    /// The cards that are neither played nor in the viewer's hand.
    pub(super) fn unseen(&self) -> CardSet {
        plays(&self.history).fold(DECK - self.hand, |unseen, play| unseen - play.cards)
    }
}

impl SeatView {
    fn of(game: &Bettler, round_number: usize, seat: Seat) -> SeatView {
        let earned = |order: &Vec<Seat>| Role::earned(order, seat);
        let points: Vec<i32> = game.results.iter().map(|order| earned(order).points()).collect();
        SeatView {
            cards: game.round.map_or(0, |round| round.hand(seat).len()),
            role: round_number.checked_sub(2).and_then(|at| game.results.get(at)).map(earned),
            place: game.round.and_then(|round| round.places[seat.index()]).map(usize::from),
            skipped: game.round.is_some_and(|round| round.skipped[seat.index()]),
            locked: game.round.is_some_and(|round| round.is_locked(seat)),
            total: points.iter().sum(),
            points,
        }
    }
}

pub(super) fn plays(history: &[Event]) -> impl Iterator<Item = Play> {
    history.iter().filter_map(|event| match *event {
        Event::Played { seat, cards } => Some(Play { seat, cards }),
        _ => None,
    })
}

/// The trick in play, or else the one just finished.
fn tricks(history: &[Event]) -> (Vec<Step>, Option<Trick>) {
    let latest = |events: &[Event]| {
        let mut tricks = events.rsplit(|event| matches!(event, Event::TrickWon { .. }));
        let step = |event: &Event| match *event {
            Event::Played { seat, cards } => Some(Step { seat, cards: Some(cards) }),
            Event::Skipped { seat } => Some(Step { seat, cards: None }),
            _ => None,
        };
        tricks.next().unwrap_or_default().iter().filter_map(step).collect()
    };
    match history {
        [before @ .., Event::TrickWon { seat }] => {
            (Vec::new(), Some(Trick { steps: latest(before), winner: *seat }))
        }
        _ => (latest(history), None),
    }
}
