//! The coach's notes on one playout.

use crate::card_set::CardSet;
use crate::climbing::Move;
use crate::climbing::round::Round;
use crate::seat::Seat;

#[derive(Default)]
pub(crate) struct Trace {
    /// The trick in play is over. The next three are about that trick.
    gathered: bool,
    pub(super) wins: bool,
    /// Another player has played on the own cards.
    pub(super) beaten: bool,
    /// A bit for each other seat that goes out.
    pub(super) gone_out: u8,

    pub(super) tricks: u8,
    /// The own cards that win a trick, those played on another's, and those that empty the hand.
    pub(super) winners: CardSet,
    pub(super) fitted: CardSet,
    pub(super) last: CardSet,
    /// Another player goes out first, or all of them do.
    pub(super) overtaken: bool,
    pub(super) is_last: bool,
}

impl Trace {
    /// Notes what one move changed.
    pub(super) fn note(
        &mut self,
        me: Seat,
        (seat, made): (Seat, Move),
        before: &Round,
        after: &Round,
    ) {
        let top = match made {
            Move::Play(cards) => Some((seat, cards)),
            Move::Skip => before.top.map(|top| (top.seat, top.cards)),
            Move::Give(_) => return,
        };
        let (plays, is_out) = (made != Move::Skip, after.hand(seat).is_empty());
        if seat == me && plays {
            self.fitted = self.fitted | before.top.map_or(CardSet::EMPTY, |_| made.cards());
            self.last = if is_out { made.cards() } else { CardSet::EMPTY };
        } else if plays && !self.gathered {
            self.beaten |= before.top.is_some_and(|top| top.seat == me);
            self.gone_out |= u8::from(is_out) << seat.0;
        }
        self.overtaken |= seat != me && is_out;
        // Whoever goes out has no use for the lead, so that counts as no trick.
        if let Some((winner, cards)) = top.filter(|_| after.top.is_none()) {
            let is_own = winner == me && !after.hand(me).is_empty();
            self.wins |= is_own && !self.gathered;
            self.tricks += u8::from(is_own);
            self.winners = self.winners | if is_own { cards } else { CardSet::EMPTY };
            self.gathered = true;
        }
        self.is_last = after.is_over() && !after.hand(me).is_empty();
    }
}
