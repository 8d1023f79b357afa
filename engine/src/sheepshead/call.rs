//! The picker's private steps: the call, the under card and the bury.

use serde::{Deserialize, Serialize};

use super::{CallRule, DECK, JACK_OF_DIAMONDS, Move, Partnership, Phase, Refusal, Rules};
use crate::card::{Card, Rank};
use crate::card_set::CardSet;

/// The picker's call as it is announced to the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Call {
    Alone,
    Ace(Card),
    /// This ace, with a face-down card standing in for its suit.
    Under(Card),
    Ten(Card),
    /// The jack of diamonds or a rule set's card. The picker may hold it, and be alone in secret.
    Card(Card),
    /// The picker had the partner card and has called up to this one.
    Up(Card),
    FirstTrick,
    /// Nobody picks. If one of eight players has both `cards`, `extra` marks their partner.
    Pair {
        cards: CardSet,
        extra: Option<Card>,
    },
}

impl Call {
    /// The cards whose holders are on the picker's side.
    pub fn marks(self) -> CardSet {
        match self {
            Call::Alone | Call::FirstTrick => CardSet::EMPTY,
            Call::Ace(card) | Call::Under(card) | Call::Ten(card) => card.into(),
            Call::Card(card) | Call::Up(card) => card.into(),
            Call::Pair { cards, extra } => cards | extra.into_iter().collect(),
        }
    }

    /// The called ace or ten, which binds the play of both partners until its suit is led.
    pub fn binding(self) -> Option<Card> {
        match self {
            Call::Ace(card) | Call::Under(card) | Call::Ten(card) => Some(card),
            _ => None,
        }
    }

    /// The cards in `hand` of which the picker must keep one for the called suit, not counting the
    /// under card.
    pub(super) fn tied(self, rules: &Rules, hand: CardSet) -> CardSet {
        match self {
            Call::Ace(ace) => hand & rules.ranking.suit_of(ace),
            Call::Ten(ten) => (hand & rules.ranking.suit_of(ten)).of_rank(Rank::Ace),
            _ => CardSet::EMPTY,
        }
    }
}

/// How far the picker has got between the pick and the bury.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draft {
    /// The hand with the blind, and with the under card.
    pub(super) hand: CardSet,
    pub(super) call: Option<Call>,
    pub(super) under: Option<Card>,
}

impl Draft {
    pub(super) fn phase(self) -> Phase {
        match (self.call, self.under) {
            (None, _) => Phase::Calling,
            (Some(Call::Under(_)), None) => Phase::Under,
            _ => Phase::Burying,
        }
    }

    pub(super) fn choices(self, rules: &Rules) -> Vec<Move> {
        match self.phase() {
            Phase::Calling => {
                let callable = match rules.partnership {
                    Partnership::Card(card) => card.into(),
                    _ => DECK.of_rank(Rank::Ten) | DECK.of_rank(Rank::Ace),
                };
                let plain = callable.iter().map(Move::Call);
                let under = rules.fail_aces().iter().map(Move::CallUnder);
                let others = [Move::CallJack, Move::CallUp, Move::CallFirstTrick, Move::Alone];
                let calls = plain.chain(under).chain(others);
                calls.filter(|&call| announce(rules, self.hand, call).is_ok()).collect()
            }
            Phase::Under => rules.sorted(self.hand).into_iter().map(Move::Under).collect(),
            _ => {
                let sized = self.hand.subsets_of(rules.blind_size());
                let legal = sized.filter(|&cards| self.check_bury(rules, cards).is_ok());
                legal.map(Move::Bury).collect()
            }
        }
    }

    /// The draft after one more step. A bury is only checked.
    pub(super) fn after(self, rules: &Rules, chosen: Move) -> Result<Draft, Refusal> {
        match (self.phase(), chosen) {
            (Phase::Calling, _) if chosen.is_call() => match announce(rules, self.hand, chosen) {
                Ok(call) => Ok(Draft { call: Some(call), ..self }),
                Err(rule) => Err(Refusal::Call { rule, legal: self.choices(rules) }),
            },
            (Phase::Under, Move::Under(card)) if self.hand.contains(card) => {
                Ok(Draft { under: Some(card), ..self })
            }
            (Phase::Under, Move::Under(card)) => Err(Refusal::NotHeld { cards: card.into() }),
            (Phase::Burying, Move::Bury(cards)) => self.check_bury(rules, cards).map(|()| self),
            (due, _) => Err(Refusal::NotNow { due }),
        }
    }

    fn check_bury(self, rules: &Rules, cards: CardSet) -> Result<(), Refusal> {
        if !(cards - self.hand).is_empty() {
            return Err(Refusal::NotHeld { cards: cards - self.hand });
        }
        if cards.len() != rules.blind_size() {
            return Err(Refusal::BuryCount { wanted: rules.blind_size(), named: cards.len() });
        }
        if let Some(card) = self.under.filter(|&card| cards.contains(card)) {
            return Err(Refusal::FaceDown { card });
        }
        let keep = self.call.map_or(CardSet::EMPTY, |call| call.tied(rules, self.hand));
        match self.call.and_then(Call::binding) {
            Some(called) if !keep.is_empty() && (keep - cards).is_empty() => {
                Err(Refusal::BuryTied { called, keep })
            }
            _ => Ok(()),
        }
    }
}

/// The announcement that follows if a picker with this `hand`, blind included, makes this call.
pub(super) fn announce(rules: &Rules, hand: CardSet, chosen: Move) -> Result<Call, CallRule> {
    match (rules.partnership, chosen) {
        (_, Move::Alone) => Ok(Call::Alone),
        (Partnership::CalledAce, Move::Call(card)) => call_fail(rules, hand, card, false),
        (Partnership::CalledAce, Move::CallUnder(card)) => call_fail(rules, hand, card, true),
        (Partnership::Card(card), _) if chosen == call_of(card) => Ok(Call::Card(card)),
        (Partnership::Card(card), Move::CallUp)
            if rules.options.call_up && rules.trump().contains(card) =>
        {
            if !hand.contains(card) {
                return Err(CallRule::UpNeedsCard(card));
            }
            let higher = rules.ranking.above(card, rules.trump() - hand);
            Ok(rules.ranking.weakest(higher).map_or(Call::Alone, Call::Up))
        }
        (Partnership::FirstTrick, Move::CallFirstTrick) => Ok(Call::FirstTrick),
        _ => Err(CallRule::NotAtThisTable),
    }
}

/// The move that takes the holder of a table's fixed partner card.
pub(super) fn call_of(partner_card: Card) -> Move {
    if partner_card == JACK_OF_DIAMONDS { Move::CallJack } else { Move::Call(partner_card) }
}

fn call_fail(rules: &Rules, hand: CardSet, card: Card, under: bool) -> Result<Call, CallRule> {
    let suit = rules.ranking.suit_of(card);
    let fail_with_ace = !rules.trump().contains(card) && !suit.of_rank(Rank::Ace).is_empty();
    if !fail_with_ace || !suit.contains(card) || !matches!(card.rank(), Rank::Ace | Rank::Ten) {
        return Err(CallRule::NotCallable);
    }
    if hand.contains(card) {
        return Err(CallRule::OwnCard);
    }
    let missing = rules.fail_aces() - hand;
    let has_hold_card = |ace: Card| !(hand & rules.ranking.suit_of(ace)).is_empty();
    let has_plain_call = missing.iter().any(has_hold_card);
    match (card.rank(), under) {
        (Rank::Ten, _) if !missing.is_empty() => Err(CallRule::TenNeedsAllAces),
        (Rank::Ten, false) => Ok(Call::Ten(card)),
        (Rank::Ace, false) if has_hold_card(card) => Ok(Call::Ace(card)),
        (Rank::Ace, false) if has_plain_call => Err(CallRule::NeedsHoldCard),
        (Rank::Ace, false) => Err(CallRule::MustBeUnder),
        (Rank::Ace, true) if !has_plain_call => Ok(Call::Under(card)),
        _ => Err(CallRule::UnderNotNeeded),
    }
}
