//! A compiled `when … then …` rule.
//!
//! A condition can ask only what the player on turn knows: their own hand and role, and what lies
//! face up. So the cards that a rule leaves them say nothing about anyone else's.

use crate::card_set::CardSet;
use crate::seat::Seat;
use crate::sheepshead::{DECK, Role, Round, Rules};

#[derive(Debug, PartialEq, Eq)]
pub(in crate::sheepshead) struct Clause {
    /// Its place among the set's rules, from 1. Those that are switched off count too.
    pub(in crate::sheepshead) number: usize,
    /// As its author wrote it, on one line.
    pub(in crate::sheepshead) text: String,
    pub(super) when: Condition,
    /// Whether `cards` are forbidden, or else required.
    pub(super) forbids: bool,
    pub(super) cards: Cards,
}

/// The cards that a rule speaks of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cards {
    pub(super) fixed: CardSet,
    pub(super) called_suit: bool,
    /// Those that would be the best of the trick so far.
    pub(super) higher: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Hand,
    Lead,
    Trick,
    EarlierTricks,
    /// The earlier tricks and this one.
    AllTricks,
}

/// Other players are told apart only by the roles that the whole table has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Picker,
    Partner,
    /// Another player on the side of the one on turn.
    Teammate,
    Opponent,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Any(Vec<Condition>),
    All(Vec<Condition>),
    Not(Box<Condition>),
    /// The trick's number, from 1, is within these two.
    Trick(u8, u8),
    Leading,
    LastToPlay,
    Role(Role),
    AtLeast(u8, Cards, Place),
    Only(Cards, Place),
    /// For at least one such player, the condition holds of the cards that this player has played.
    PlayedBy(Who, Box<Condition>),
}

impl Clause {
    /// The cards among `allowed` that this rule permits. A rule that would permit none is ignored.
    pub(in crate::sheepshead) fn narrow(
        &self,
        rules: &Rules,
        round: &Round,
        allowed: CardSet,
    ) -> CardSet {
        if !self.when.holds(rules, round, DECK) {
            return allowed;
        }
        let meant = self.cards.among(rules, round, allowed);
        let left = if self.forbids { allowed - meant } else { meant };
        if left.is_empty() { allowed } else { left }
    }
}

impl Cards {
    fn among(self, rules: &Rules, round: &Round, cards: CardSet) -> CardSet {
        let called = if self.called_suit { round.called_suit } else { CardSet::EMPTY };
        let higher = if self.higher { round.higher(rules, cards) } else { CardSet::EMPTY };
        (cards & round.as_seen(self.fixed | called)) | higher
    }
}

impl Place {
    fn cards(self, round: &Round) -> CardSet {
        match self {
            Place::Hand => round.hand(round.turn),
            Place::Lead => round.pile.lead,
            Place::Trick => round.pile.cards,
            Place::EarlierTricks => round.gone,
            Place::AllTricks => round.gone | round.pile.cards,
        }
    }
}

impl Who {
    fn includes(self, round: &Round, seat: Seat) -> bool {
        let (own, shown) = (round.role(round.turn), round.public_role(seat));
        let defends = |role| role == Role::Defender;
        let same_side = own.zip(shown).map(|(own, shown)| defends(own) == defends(shown));
        match self {
            Who::Picker => shown == Some(Role::Picker),
            Who::Partner => shown == Some(Role::Partner),
            _ if seat == round.turn => false,
            Who::Teammate => same_side == Some(true),
            // In a leaster or a moster there is no call, and everyone plays alone.
            Who::Opponent => round.call.is_none() || same_side == Some(false),
        }
    }
}

impl Condition {
    /// Of the cards in each place, only those `within` count.
    fn holds(&self, rules: &Rules, round: &Round, within: CardSet) -> bool {
        let holds = |part: &Condition| part.holds(rules, round, within);
        match *self {
            Condition::Any(ref parts) => parts.iter().any(holds),
            Condition::All(ref parts) => parts.iter().all(holds),
            Condition::Not(ref part) => !holds(part),
            Condition::Trick(first, last) => (first..=last).contains(&(round.tricks_done + 1)),
            Condition::Leading => round.pile.count == 0,
            Condition::LastToPlay => usize::from(round.pile.count) + 1 == round.playing.len(),
            Condition::Role(role) => round.role(round.turn) == Some(role),
            Condition::AtLeast(count, cards, place) => {
                cards.among(rules, round, place.cards(round) & within).len() >= count.into()
            }
            Condition::Only(cards, place) => {
                let there = place.cards(round) & within;
                !there.is_empty() && cards.among(rules, round, there) == there
            }
            Condition::PlayedBy(who, ref part) => {
                let mut seats = round.playing.iter().filter(|&seat| who.includes(round, seat));
                seats.any(|seat| part.holds(rules, round, round.played[seat.index()]))
            }
        }
    }
}
