//! The network's inputs in a trick. A card is described by its points and by the cards that beat
//! it.

use super::observation::{Observation, SIDES, Side};
use super::{SheepsheadModel, State, bidding};
use crate::card::Suit;
use crate::card_set::CardSet;
use crate::network::Inputs;
use crate::sheepshead::{Call, Move, NoPick};

/// One bank each for leading and following on either side, and one for a leaster or a moster.
pub(super) const BANKS: usize = 5;

impl SheepsheadModel {
    pub(super) fn trick_inputs(&self, state: &State, observation: &Observation) -> Inputs {
        let (round, ranking, trump) = (&state.round, &self.rules.ranking, self.rules.trump());
        let (pile, hand, out) = (&round.pile, observation.hand, observation.out);
        let bank = match round.call {
            None => 4,
            Some(_) => 2 * usize::from(observation.attacking) + usize::from(pile.count > 0),
        };
        let mut inputs = Inputs::new(bidding::BANKS + bank);
        let picked = usize::from(round.picker == Some(observation.me));
        let call = match round.call {
            None => usize::from(self.rules.options.no_pick == NoPick::Moster),
            Some(Call::Alone) => 0,
            Some(Call::Pair { .. }) => 1,
            Some(Call::FirstTrick) => 2 + usize::from(round.tricks_done > 0),
            Some(_) if round.open_call.is_some() => 4,
            Some(_) => 5 + usize::from(round.unseen_marks.is_empty()),
        };
        inputs.one_hot_by(picked, 2, call, 7);
        inputs.one_hot(round.playing.len() - 3, 6);
        inputs.one_hot(hand.len() - 2, 7);
        inputs.one_hot_by(picked, 2, (hand & trump).len(), 6);
        inputs.one_hot((out & trump).len(), 13);
        for card in (hand & trump).iter() {
            inputs.turn_on((self.above(card) & out).len(), 7);
        }
        inputs.end_group(7);
        let (mut masters, mut voids) = (0, 0);
        for suit in Suit::ALL.map(|suit| ranking.fail(suit)) {
            voids += usize::from((hand & suit).is_empty() && !(out & suit).is_empty());
            masters += (hand & suit).iter().filter(|&c| (self.above(c) & out).is_empty()).count();
        }
        inputs.one_hot_by(masters.min(2), 3, voids, 3);
        inputs.one_hot(self.share(self.rules.points(hand).into(), 20), 7);
        inputs.one_hot(self.share(observation.ours, 16), 14);
        inputs.one_hot(self.share(observation.theirs, 16), 14);
        inputs.one_hot(self.share(observation.undecided, 10), 5);
        inputs.one_hot_by(observation.we_scored.into(), 2, observation.they_scored.into(), 2);

        // Where the picker's side sits, and who may have trump left.
        let picker_may_trump =
            round.picker.is_some_and(|picker| observation.may_trump.contains(picker));
        inputs.one_hot_by(picker_may_trump.into(), 2, observation.picker_at, 6);
        inputs.one_hot(observation.partner_at, 6);
        inputs.one_hot(state.picker_spent.into(), 5);
        let foes_with_trump = (observation.may_trump - observation.friends).len();
        inputs.one_hot_by(
            (observation.may_trump.len() - foes_with_trump).min(2),
            3,
            foes_with_trump,
            4,
        );
        inputs.one_hot(round.open_call.map_or(3, |_| (hand & round.called_suit).len().min(2)), 4);

        // Who is still to play, and what they have shown.
        let (mut last, mut picker_at) = (SIDES, 0);
        let mut seat = observation.me;
        for step in 1..=observation.behind.len() {
            seat = round.playing.after(seat);
            let (side, lacks) = (observation.sides[seat.index()], state.lacks[seat.index()]);
            let shown = usize::from(!(lacks & trump).is_empty())
                + 2 * usize::from(!(lacks & pile.suit).is_empty());
            inputs.turn_on(side as usize * 4 + shown, SIDES * 4);
            last = side as usize;
            if side == Side::Picker {
                picker_at = step;
            }
        }
        inputs.end_group(SIDES * 4);
        inputs.one_hot(last, SIDES + 1);
        inputs.one_hot_by(usize::from(picker_at > 0), 2, observation.behind.len() - picker_at, 5);
        if round.call.is_none() {
            // The lowest score among the others who have a trick, against the player's own.
            let others = round.playing.without(observation.me).iter();
            let takers = others.filter(|seat| round.tricks[seat.index()] > 0);
            let points = takers.map(|seat| usize::from(round.points[seat.index()]));
            let mark = if call == 1 { points.max() } else { points.min() };
            let gap = |mark: usize| {
                self.share((mark + self.total / 4).saturating_sub(observation.ours), 16)
            };
            inputs.one_hot(mark.map_or(9, |mark| gap(mark).min(8)), 10);
        }
        if pile.count == 0 {
            inputs.end_group(if round.call.is_none() { 6 + 8 + 10 + SIDES * 2 + 12 } else { 0 });
            return inputs;
        }

        let called = pile.suit == round.called_suit && round.open_call.is_some();
        let led = if pile.suit == trump { 0 } else { 1 + usize::from(called) };
        inputs.one_hot_by(led, 3, usize::from((hand & pile.suit).is_empty()), 2);
        inputs.one_hot(if led == 0 { 7 } else { (out & pile.suit).len().min(6) }, 8);
        inputs.one_hot(self.share(observation.pot, 30), 10);
        let best = observation.best;
        let by_trump = usize::from(best.is_some_and(|card| trump.contains(card)));
        inputs.one_hot_by(by_trump, 2, observation.sides[pile.winner.index()] as usize, SIDES);
        inputs.one_hot_by(by_trump, 2, best.map_or(5, |card| (self.above(card) & out).len()), 6);
        inputs
    }

    pub(super) fn describe_play(
        &self,
        State { round, lacks, .. }: &State,
        observation: &Observation,
        chosen: Move,
        inputs: &mut Inputs,
    ) {
        let (card, face_up) = match (chosen, round.under.lowest()) {
            (Move::Play(card), _) => (card, true),
            (_, Some(card)) => (card, false),
            _ => return,
        };
        let suit = if face_up { self.rules.ranking.suit_of(card) } else { round.called_suit };
        let above = if face_up { self.above(card) } else { suit };
        let is_trump = usize::from(suit == self.rules.trump());
        let ahead = face_up && self.is_ahead(round, card);
        let case = 2 * is_trump + usize::from(ahead);
        let (own, out) = (observation.hand & suit, observation.out & suit);
        let below = own - above - card.into();

        inputs.one_hot_by(case, 4, self.point_level(card), 6);
        inputs.one_hot_by(case, 4, (out & above).len(), 8);
        inputs.one_hot_by(is_trump, 2, (out - above).len(), 7);
        inputs.one_hot_by(is_trump, 2, (own & above).len().min(2) * 3 + below.len().min(2), 9);
        // Whether a lower card would be ahead too, and how good the best one kept is.
        let wasteful = ahead && below.iter().any(|lower| self.is_ahead(round, lower));
        let kept = (own - card.into()).iter().map(|other| (self.above(other) & out).len()).min();
        inputs.one_hot_by(2 * is_trump + usize::from(wasteful), 4, kept.map_or(4, |n| n.min(3)), 5);
        let called = usize::from(round.open_call.is_some() && suit == round.called_suit);
        let trumped = |by: CardSet| usize::from(!(by & suit).is_empty());
        let plain =
            4 * called + 2 * trumped(observation.foe_trumps) + trumped(observation.friend_trumps);
        inputs.one_hot(if face_up { plain } else { 8 }, 9);
        inputs.one_hot_by(is_trump, 2, if is_trump == 1 { above.len() / 2 } else { out.len() }, 6);
        let pot = observation.pot + self.points(card);
        inputs.one_hot_by(ahead.into(), 2, self.share(pot, 20), 8);
        // The marks that each side would have reached, with this trick and without.
        let gain = |points: usize, attacking: bool| {
            let marks = self.marks[usize::from(attacking)];
            let reached = |points: usize| marks.iter().filter(|&&mark| points >= mark).count();
            2 * reached(points + pot) + usize::from(reached(points + pot) > reached(points))
        };
        inputs.one_hot_by(ahead.into(), 2, gain(observation.ours, observation.attacking), 8);
        inputs.one_hot_by(ahead.into(), 2, gain(observation.theirs, !observation.attacking), 8);

        // The aces and tens left in the suit, and whether the picker is out of it.
        let picker_lacks = round.picker.is_some_and(|it| !(lacks[it.index()] & suit).is_empty());
        let points_kept = !((own - card.into()) & self.high_point_cards).is_empty();
        let kind = if is_trump == 1 { 2 } else { usize::from(picker_lacks) };
        inputs.one_hot_by(
            2 * kind + usize::from(points_kept),
            6,
            (out & self.high_point_cards).len(),
            3,
        );
        // Who is ahead after this card, and how safely.
        let holder = match observation.is_friend(round, round.pile.winner) {
            _ if ahead => 0,
            Some(true) => 1,
            None => 2,
            Some(false) => 3,
        };
        inputs.one_hot_by(holder, 4, self.point_level(card), 6);
        let led = if round.pile.count == 0 { suit } else { round.pile.suit };
        let threat = match if ahead { Some(card) } else { observation.best } {
            Some(best) if self.rules.trump().contains(best) => {
                let higher = (self.above(best) & observation.out).len();
                if led == self.rules.trump() { higher.min(3) } else { 4 * usize::from(higher > 0) }
            }
            best => {
                5 + usize::from(
                    best.is_none_or(|it| !(self.above(it) & observation.out).is_empty()),
                )
            }
        };
        let rivals =
            if holder == 3 { observation.behind } else { observation.behind - observation.friends };
        let rivals = (rivals - (rivals - observation.may_trump)).len().min(2);
        inputs.one_hot_by([0, 1, 1, 2][holder] * 3 + rivals, 9, threat, 7);
    }
}
