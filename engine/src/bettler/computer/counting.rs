//! What counting cards tells a player.

use crate::bettler::trade::worth;
use crate::bettler::{Role, View};
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::seat::Seat;

/// The unseen cards, and the rivals who hold them.
pub(super) struct CardCount {
    unseen: CardSet,
    /// Clockwise from the viewer's left.
    pub(super) rivals: Vec<Rival>,
}

/// Another player who still holds cards.
pub(super) struct Rival {
    pub(super) cards: usize,
    pub(super) locked: bool,
    /// The unseen cards that the trade does not rule out for this hand.
    possible: CardSet,
}

impl CardCount {
    pub(super) fn new(view: &View, me: Seat) -> CardCount {
        let unseen = view.unseen();
        let seats = view.seats.len();
        let rival = |step: usize| {
            let seat = &view.seats[(me.index() + step) % seats];
            let possible = unseen.iter().filter(|&card| {
                view.trade.is_none_or(|trade| match seat.role {
                    _ if trade.returned == Some(card) => seat.role == Some(Role::Beggar),
                    _ if trade.tribute == card => seat.role == Some(Role::President),
                    Some(Role::Beggar) => worth(card) < worth(trade.tribute),
                    _ => true,
                })
            });
            Rival { cards: seat.cards, locked: seat.locked, possible: possible.collect() }
        };
        CardCount {
            unseen,
            rivals: (1..seats).map(rival).filter(|rival| rival.cards > 0).collect(),
        }
    }

    /// Whether nobody can beat `cards` when they are led.
    pub(super) fn is_sure(&self, cards: CardSet) -> bool {
        !self.rivals.iter().any(|rival| rival.may_beat(cards))
    }

    /// Whether nobody who is still in the current trick can beat `cards`.
    pub(super) fn is_sure_now(&self, cards: CardSet) -> bool {
        !self.rivals.iter().any(|rival| !rival.locked && rival.may_beat(cards))
    }

    /// The share of the unseen cards that outrank `cards`.
    pub(super) fn share_above(&self, cards: CardSet) -> f64 {
        let above = self.unseen.iter().filter(|card| Some(card.rank()) > cards.rank()).count();
        above as f64 / self.unseen.len().max(1) as f64
    }
}

impl Rival {
    pub(super) fn may_go_out_on(&self, cards: CardSet) -> bool {
        self.cards == cards.len() && self.may_beat(cards)
    }

    fn may_beat(&self, cards: CardSet) -> bool {
        let beats =
            |(rank, held): (Rank, CardSet)| Some(rank) > cards.rank() && held.len() >= cards.len();
        self.cards >= cards.len() && self.possible.by_rank().any(beats)
    }
}
