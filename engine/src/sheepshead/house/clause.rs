//! A compiled `when … then …` rule.
//!
//! A condition can ask only what the player on turn knows: their own hand and role, and what lies
//! face up. So the cards that a rule leaves them say nothing about anyone else's.

use crate::card_set::CardSet;
use crate::sheepshead::{Role, Round, Rules};

#[derive(Debug, PartialEq, Eq)]
pub(in crate::sheepshead) struct Clause {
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
}

impl Clause {
    /// The cards among `allowed` that this rule permits. A rule that would permit none is ignored.
    pub(in crate::sheepshead) fn narrow(
        &self,
        rules: &Rules,
        round: &Round,
        allowed: CardSet,
    ) -> CardSet {
        if !self.when.holds(rules, round) {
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
        }
    }
}

impl Condition {
    fn holds(&self, rules: &Rules, round: &Round) -> bool {
        match *self {
            Condition::Any(ref parts) => parts.iter().any(|part| part.holds(rules, round)),
            Condition::All(ref parts) => parts.iter().all(|part| part.holds(rules, round)),
            Condition::Not(ref part) => !part.holds(rules, round),
            Condition::Trick(first, last) => (first..=last).contains(&(round.tricks_done + 1)),
            Condition::Leading => round.pile.count == 0,
            Condition::LastToPlay => usize::from(round.pile.count) + 1 == round.playing.len(),
            Condition::Role(role) => round.role(round.turn) == Some(role),
            Condition::AtLeast(count, cards, place) => {
                cards.among(rules, round, place.cards(round)).len() >= count.into()
            }
            Condition::Only(cards, place) => {
                let there = place.cards(round);
                !there.is_empty() && cards.among(rules, round, there) == there
            }
        }
    }
}
