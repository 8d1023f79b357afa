//! What counting cards tells a player.

use crate::card::Rank;
use crate::card_set::CardSet;
use crate::climbing::{Order, Rules, View};
use crate::seat::Seat;

/// The unseen cards, and the rivals who hold them.
pub(super) struct CardCount {
    unseen: CardSet,
    rules: Rules,
    pub(super) order: Order,
    /// Clockwise from the viewer's left.
    pub(super) rivals: Vec<Rival>,
}

/// Another player who still holds cards.
#[derive(Clone)]
pub(super) struct Rival {
    pub(super) seat: Seat,
    pub(super) cards: usize,
    pub(super) locked: bool,
    /// The unseen cards that the trade does not rule out for this hand.
    possible: CardSet,
}

impl Rival {
    pub(super) fn may_hold_last_joker(&self) -> bool {
        self.cards == 1 && !(self.possible & CardSet::JOKERS).is_empty()
    }
}

impl CardCount {
    pub(super) fn new(view: &View, me: Seat) -> CardCount {
        let seats = view.seats.len();
        let rival = |step: usize| {
            let seat = Seat(((me.index() + step) % seats) as u8);
            let (known, possible) =
                (&view.seats[seat.index()], view.may_hold(seat) | view.surely_holds(seat));
            Rival { seat, cards: known.cards, locked: known.locked, possible }
        };
        CardCount {
            unseen: view.unseen(),
            rules: view.options.rules,
            order: view.order(),
            rivals: (1..seats).map(rival).filter(|rival| rival.cards > 0).collect(),
        }
    }

    /// The count once `cards` are played, which may have reversed the ranks.
    pub(super) fn after(&self, cards: CardSet) -> CardCount {
        let order = self.rules.order_after(self.order, cards);
        CardCount { order, rivals: self.rivals.clone(), ..*self }
    }

    pub(super) fn reverses(&self, cards: CardSet) -> bool {
        self.rules.order_after(self.order, cards) != self.order
    }

    /// Whether nobody can beat `cards` when they are led.
    pub(super) fn is_sure(&self, cards: CardSet) -> bool {
        !self.rivals.iter().any(|rival| self.may_beat(rival, cards))
    }

    /// Whether nobody who is still in the current trick can beat `cards`.
    pub(super) fn is_sure_now(&self, cards: CardSet) -> bool {
        !self.rivals.iter().any(|rival| !rival.locked && self.may_beat(rival, cards))
    }

    /// The share of the unseen cards that outrank `cards`.
    pub(super) fn share_above(&self, cards: CardSet) -> f64 {
        let above = cards.rank().map_or(self.unseen, |rank| self.unseen & self.order.above(rank));
        above.len() as f64 / self.unseen.len().max(1) as f64
    }

    /// Whether `rival` may have just the set to answer with. Nothing keeps a last joker back.
    pub(super) fn may_go_out_on(&self, rival: &Rival, cards: CardSet) -> bool {
        rival.cards == cards.len() && self.may_answer(rival.possible - CardSet::JOKERS, cards)
    }

    fn may_beat(&self, rival: &Rival, cards: CardSet) -> bool {
        let is_short = rival.cards < cards.len();
        self.may_answer(
            if is_short { rival.possible & CardSet::JOKERS } else { rival.possible },
            cards,
        )
    }

    /// Whether some of `held` can be played on `cards`.
    fn may_answer(&self, held: CardSet, cards: CardSet) -> bool {
        let order = self.rules.order_after(self.order, cards);
        let answers = cards.rank().map_or(CardSet::EMPTY, |rank| self.rules.answers(order, rank));
        (held & answers)
            .by_rank()
            .any(|(rank, set)| rank == Rank::Joker || set.len() >= cards.len())
    }
}
