//! The coach's notes on one playout.

use crate::card_set::CardSet;
use crate::seat::Seat;
use crate::sheepshead::{Phase, Round, Rules, Verdict};

#[derive(Default)]
pub(crate) struct Trace {
    /// The trick in play is over. The next six are about that trick.
    gathered: bool,
    pub(super) takes: bool,
    /// The own side takes it. In a leaster or a moster a side is one player.
    pub(super) ours: bool,
    pub(super) pot: u16,
    pub(super) opponent_plays_trump: bool,
    /// It is of a fail suit, and is taken by a friend's trump, or the picker plays one.
    pub(super) friend_trumps: bool,
    pub(super) picker_trumps: bool,

    /// The cards that take a trick, this one included.
    pub(super) winners: CardSet,
    /// The cards whose points the own side gets, and those points.
    pub(super) home: CardSet,
    pub(super) points: u16,
    pub(super) tricks: u8,
    pub(super) buried: u16,
    pub(super) wins: bool,
    pub(super) makes_schneider: bool,
    pub(super) in_schneider: bool,
}

impl Trace {
    /// Notes what one move changed.
    pub(super) fn note(&mut self, rules: &Rules, me: Seat, before: &Round, after: &Round) {
        let is_friend = |seat: Seat| match after.call {
            None => seat == me,
            Some(_) => after.side.contains(seat) == after.side.contains(me),
        };
        if after.tricks_done > before.tricks_done {
            let (cards, taker) = (after.gone - before.gone, after.turn);
            self.winners = self.winners | (cards & after.played[taker.index()]);
            self.home = self.home | if is_friend(taker) { cards } else { CardSet::EMPTY };
            if !std::mem::replace(&mut self.gathered, true) {
                let trump = (cards & rules.trump()) - after.under;
                let plays_trump = |seat: Seat| !(trump & after.played[seat.index()]).is_empty();
                let is_fail = before.pile.suit != rules.trump();
                (self.takes, self.ours) = (taker == me, is_friend(taker));
                self.pot = rules.points(cards);
                self.opponent_plays_trump =
                    after.playing.iter().any(|it| !is_friend(it) && plays_trump(it));
                self.friend_trumps = is_fail && self.ours && !self.takes && plays_trump(taker);
                self.picker_trumps = is_fail && after.picker.is_some_and(plays_trump);
            }
        }
        if after.phase != Phase::HandOver {
            return;
        }
        (self.tricks, self.buried) = (after.tricks[me.index()], rules.points(after.bury));
        self.points = after.points[me.index()];
        let settled = after.tally(rules).settle();
        self.wins = settled.payments[me.index()] > 0;
        if let Verdict::Sides { won, level, points, against, .. } = settled.verdict {
            let attacking = after.side.contains(me);
            self.home = self.home | if attacking { after.bury } else { CardSet::EMPTY };
            self.points = if attacking { points } else { against };
            self.makes_schneider = level > 1 && won == attacking;
            self.in_schneider = level > 1 && won != attacking;
        }
    }
}
