//! What a coach can say of one decision. All of it follows from what the deciding seat knows.

use serde::{Deserialize, Serialize};

use crate::card::Suit;
use crate::card_set::CardSet;
use crate::seat::Seat;

/// A game's list of the things that can be claimed of a move or a position.
pub trait Claim: Copy + std::fmt::Debug + PartialEq + Into<&'static str> + Send + Sync {
    /// The name under which its wording is looked up, such as `shed-low`.
    fn key(self) -> &'static str {
        self.into()
    }
}

/// A game with no coach claims nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoClaim {}

impl From<NoClaim> for &'static str {
    fn from(claim: NoClaim) -> Self {
        match claim {}
    }
}

impl Claim for NoClaim {}

/// A claim, and what it is about. Each claim's documentation says which of the fields it uses.
///
/// What is stated as a fact always holds. "Likely" and "probably" stand for at least three in four
/// of the playouts, and figures are shares or means of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason<C, M> {
    pub claim: C,
    pub cards: CardSet,
    pub seat: Option<Seat>,
    pub suit: Option<Suit>,
    /// The move that this one is compared with.
    pub rival: Option<M>,
    pub figure: f32,
    /// The same measure as `figure`, for `rival`.
    pub rival_figure: f32,
}

impl<C, M> Reason<C, M> {
    pub(crate) fn new(claim: C) -> Self {
        let (cards, seat, suit, rival) = Default::default();
        Reason { claim, cards, seat, suit, rival, figure: 0.0, rival_figure: 0.0 }
    }

    pub(crate) fn cards(self, cards: impl Into<CardSet>) -> Self {
        Reason { cards: cards.into(), ..self }
    }

    pub(crate) fn seat(self, seat: Seat) -> Self {
        Reason { seat: Some(seat), ..self }
    }

    pub(crate) fn suit(self, suit: Suit) -> Self {
        Reason { suit: Some(suit), ..self }
    }

    pub(crate) fn figure(self, figure: f32) -> Self {
        Reason { figure, ..self }
    }

    pub(crate) fn figures(self, (figure, rival_figure): (f32, f32)) -> Self {
        Reason { figure, rival_figure, ..self }
    }

    pub(crate) fn against(self, rival: M) -> Self {
        Reason { rival: Some(rival), ..self }
    }
}

/// What a move is worth to the seat that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appraisal<M> {
    pub choice: M,
    /// The points that the seat can expect from the current deal.
    pub value: f32,
    /// Half the width of a 95% interval for the gap between this value and the best move's.
    pub margin: f32,
    /// The chance of the [`Goal`].
    pub chance: f32,
}

/// What a seat can still hope for in the current deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// To be paid.
    Win,
    /// To be out in this place, from 1.
    Place(u8),
    NotLast,
}

/// A move, and why it is played: at most what it does, and then what sets it apart from a rival.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explained<C, M> {
    pub appraisal: Appraisal<M>,
    /// Never empty.
    pub reasons: Vec<Reason<C, M>>,
}

/// One decision, thought through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis<C, M> {
    /// The move that was asked about, or else the one that `expert` makes.
    pub subject: Explained<C, M>,
    /// `expert`'s move, if the subject is worse beyond the search's noise and by enough to matter.
    pub better: Option<Explained<C, M>>,
    /// The best few of the other moves, by falling value.
    pub others: Vec<Appraisal<M>>,
    pub goal: Goal,
    /// What has been worked out about the hidden cards.
    pub insights: Vec<Reason<C, M>>,
    /// The typical size of a swing in this deal, in points. A loss can be measured against it.
    pub scale: f32,
}

impl<C, M> Analysis<C, M> {
    /// The same with other types for its claims and moves, such as their names.
    pub fn map<D, N>(self, claim: &dyn Fn(C) -> D, chosen: &dyn Fn(M) -> N) -> Analysis<D, N> {
        let appraisal = |Appraisal { choice, value, margin, chance }| Appraisal {
            choice: chosen(choice),
            value,
            margin,
            chance,
        };
        let reason = |it: Reason<C, M>| {
            let Reason { cards, seat, suit, figure, rival_figure, .. } = it;
            Reason {
                claim: claim(it.claim),
                rival: it.rival.map(chosen),
                cards,
                seat,
                suit,
                figure,
                rival_figure,
            }
        };
        let explained = |it: Explained<C, M>| Explained {
            appraisal: appraisal(it.appraisal),
            reasons: it.reasons.into_iter().map(reason).collect(),
        };
        Analysis {
            subject: explained(self.subject),
            better: self.better.map(explained),
            others: self.others.into_iter().map(appraisal).collect(),
            goal: self.goal,
            insights: self.insights.into_iter().map(reason).collect(),
            scale: self.scale,
        }
    }
}
