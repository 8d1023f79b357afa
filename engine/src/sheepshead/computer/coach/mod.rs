//! The coach: true things to say of a move.

mod claim;
mod trace;
mod bids;
mod plays;
mod contrast;
mod insights;

pub use self::claim::Claim;
use self::trace::Trace;
use super::model::State;
use super::{Odds, SheepsheadModel};
use crate::analysis::Goal;
use crate::card::Card;
use crate::search::{Coach, Model, Textbook};
use crate::seat::Seat;
use crate::sheepshead::{Move, Phase, View};

type Reason = crate::analysis::Reason<Claim, Move>;
type Line = crate::search::Line<Move, Trace>;

impl Coach for SheepsheadModel {
    type Trace = Trace;

    const BEST: Claim = Claim::BestOnAverage;
    const AS_GOOD: Claim = Claim::NoDifference;
    const NO_PLAN: Claim = Claim::NoPlan;

    fn obvious(view: &View) -> Option<Move> {
        super::obvious(view)
    }

    fn textbook(view: &View) -> Option<Textbook<Move>> {
        super::textbook(view)
    }

    fn goal(&self, _state: &State) -> (Goal, f32) {
        (Goal::Win, 1.0)
    }

    fn are_equal(view: &View, one: Move, other: Move) -> bool {
        match (one, other) {
            (Move::Play(one), Move::Play(other)) => are_equal_cards(view, one, other),
            _ => one == other,
        }
    }

    fn trace(&self, trace: &mut Trace, me: Seat, state: &mut State, (seat, chosen): (Seat, Move)) {
        let before = state.round;
        self.apply(state, seat, chosen);
        trace.note(&self.rules, me, &before, &state.round);
    }

    fn purpose(view: &View, line: &Line, rival: Option<&Line>) -> Option<Reason> {
        let choices = view.choices();
        if choices.len() == 1 {
            Some(Reason::new(Claim::OnlyChoice))
        } else if choices.iter().all(|&other| Self::are_equal(view, line.chosen, other)) {
            Some(Reason::new(Claim::EqualCards))
        } else if view.phase == Phase::Playing {
            plays::purpose(&Odds::of(view)?, line, rival).or_else(|| decided(line, rival?))
        } else {
            bids::purpose(view, line, rival)
        }
    }

    fn contrast(view: &View, line: &Line, rival: &Line, purpose: Option<Claim>) -> Option<Reason> {
        contrast::contrast(view, line, rival, purpose)
    }

    fn insights(view: &View, deals: &[State]) -> Vec<Reason> {
        let rounds: Vec<_> = deals.iter().map(|deal| deal.round).collect();
        let odds = Odds::of(view).filter(|_| view.phase == Phase::Playing);
        odds.map_or_else(Vec::new, |odds| insights::insights(&odds, &rounds))
    }
}

fn decided(line: &Line, rival: &Line) -> Option<Reason> {
    let always = |wins: bool| line.traces.iter().chain(&rival.traces).all(|it| it.wins == wins);
    let claim = if always(true) { Claim::AsGoodAsWon } else { Claim::AsGoodAsLost };
    (line.value == rival.value && (always(true) || always(false))).then(|| Reason::new(claim))
}

/// A card that marks the partner, or that a house rule may name, is like no other.
fn are_equal_cards(view: &View, one: Card, other: Card) -> bool {
    let ranking = &view.rules.ranking;
    let (suit, both) = (ranking.suit_of(one), [one, other].into_iter().collect());
    let finished = view.tricks().into_iter().flat_map(|trick| trick.plays).filter_map(|it| it.card);
    let live = suit - view.held() - view.bury - finished.collect();
    let is_plain = view.call.is_none_or(|call| (call.marks() & both).is_empty())
        && view.rules.house_rules().next().is_none();
    one == other
        || (is_plain
            && suit.contains(other)
            && ranking.points(one) == ranking.points(other)
            && ranking.above(one, live) == ranking.above(other, live))
}
