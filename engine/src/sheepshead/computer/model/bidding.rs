//! The network's inputs before the first trick. A trump is described by its place from the top.

use super::SheepsheadModel;
use super::observation::Observation;
use crate::card::Suit;
use crate::card_set::CardSet;
use crate::network::Inputs;
use crate::sheepshead::call::announce;
use crate::sheepshead::{Call, Move, Partnership, Phase, Round};

/// One bank for yes-or-no questions, and one for the picker's call, under card and bury.
pub(super) const BANKS: usize = 2;

const STRENGTHS: usize = 28;

impl SheepsheadModel {
    /// The strength of `hand` in buckets of `step`. The middle bucket is just enough to pick.
    fn strength(&self, hand: CardSet, step: f32) -> usize {
        (self.strengths.spare(hand) / step + STRENGTHS as f32 / 2.0) as usize
    }

    fn voids(&self, hand: CardSet) -> usize {
        let suits = Suit::ALL.map(|suit| self.rules.ranking.fail(suit));
        suits.iter().filter(|&&suit| !suit.is_empty() && (hand & suit).is_empty()).count()
    }

    pub(super) fn hand_inputs(&self, round: &Round, observation: &Observation) -> Inputs {
        let (rules, hand, trump) = (&self.rules, observation.hand, self.rules.trump());
        let mut inputs = Inputs::new(round.phase.is_draft().into());
        let (partnership, marks) = match rules.partnership {
            Partnership::None => (0, CardSet::EMPTY),
            Partnership::CalledAce => (1, CardSet::EMPTY),
            Partnership::Card(card) => (2, card.into()),
            Partnership::Pair(cards) => (3, cards),
            Partnership::FirstTrick => (4, CardSet::EMPTY),
        };
        let players = round.playing.len();
        let before =
            round.playing.clockwise(round.eldest).take_while(|&s| s != observation.me).count();
        inputs.one_hot_by(players - 3, 6, partnership, 5);
        inputs.one_hot(before, 7);
        inputs.one_hot(players - 1 - before, 7);
        inputs.one_hot_by(
            rules.options.double_on_bump.into(),
            2,
            rules.options.no_pick as usize,
            4,
        );
        inputs.one_hot(usize::from(!(hand & marks).is_empty()), 2);
        inputs.one_hot(trump.len() / 3, 7);
        inputs.one_hot((hand & trump).len(), 11);
        for card in hand.iter() {
            match self.above(card).len() {
                above if trump.contains(card) => inputs.turn_on(above.min(15), 19),
                above => inputs.turn_on(16 + above, 19),
            }
        }
        inputs.end_group(19);
        inputs.one_hot(self.voids(hand), 4);
        inputs.one_hot(self.share(rules.points(hand).into(), 16), 8);
        let role =
            usize::from(observation.attacking) + usize::from(round.picker == Some(observation.me));
        inputs.one_hot_by(role, 3, usize::from(round.call == Some(Call::Alone)), 2);
        inputs
    }

    pub(super) fn describe_bid(
        &self,
        round: &Round,
        observation: &Observation,
        chosen: Move,
        inputs: &mut Inputs,
    ) {
        let (rules, hand) = (&self.rules, observation.hand);
        if !round.phase.is_draft() {
            let question = match round.phase {
                _ if matches!(chosen, Move::Pass | Move::Decline) => return inputs.one_hot(0, 1),
                Phase::Picking => 0,
                Phase::Misdeal => 1,
                Phase::Blitz => 2 + usize::from(observation.attacking),
                Phase::Crack => 4,
                _ => 5,
            };
            inputs.end_group(1);
            inputs.one_hot(question, 6);
            let step = if question == 0 { 0.2 } else { 0.6 };
            return inputs.one_hot_by(question, 6, self.strength(hand, step), STRENGTHS);
        }

        let (step, call, laid) = match chosen {
            Move::Bury(cards) => (0, round.call, cards),
            Move::Under(card) => (1, round.call, card.into()),
            _ => (2, announce(rules, hand, chosen).ok(), CardSet::EMPTY),
        };
        let kind = match call {
            None | Some(Call::Alone) => 0,
            Some(call) if !(call.marks() & hand).is_empty() => 1,
            Some(Call::Under(_)) => 2,
            Some(Call::Ten(_)) => 3,
            Some(_) => 4,
        };
        let kept = hand - laid;
        let called =
            call.and_then(Call::binding).map_or(CardSet::EMPTY, |c| rules.ranking.suit_of(c));
        inputs.one_hot_by(step, 3, kind, 5);
        inputs.one_hot_by(
            usize::from(step == 2 && kind < 2),
            2,
            self.strength(kept, 0.7),
            STRENGTHS,
        );
        inputs.one_hot_by(step, 3, (kept & called).len(), 4);
        inputs.one_hot_by(step, 3, self.share(rules.points(kept & called).into(), 30), 4);
        for card in laid.iter() {
            let is_trump = rules.trump().contains(card);
            let place = if is_trump { 2 } else { usize::from(self.above(card).is_empty()) };
            inputs.turn_on((step * 3 + place) * 6 + self.point_level(card), 36);
        }
        inputs.end_group(36);
        // The fail cards that will lose a trick unless they are buried, and their suits.
        let losers = kept - rules.trump() - called - rules.fail_aces();
        let suits = Suit::ALL.iter().filter(|&&it| !(losers & rules.ranking.fail(it)).is_empty());
        inputs.one_hot_by(usize::from(step == 2) * 3 + suits.count().min(2), 6, losers.len(), 5);
        if step < 2 {
            inputs.one_hot(self.voids(kept), 4);
            inputs.one_hot(self.share(rules.points(laid).into(), 40), 14);
            for card in (kept - rules.trump() - called).iter() {
                let guarded = usize::from((kept & rules.ranking.suit_of(card)).len() > 1);
                inputs.turn_on(guarded * 3 + (self.above(card) - hand).len().min(2), 6);
            }
        }
    }
}
