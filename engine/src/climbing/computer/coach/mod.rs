//! The coach: true things to say of a move.

mod claim;
mod trace;
mod purpose;
mod contrast;
mod insights;

pub use self::claim::Claim;
use self::trace::Trace;
use super::ClimbingModel;
use super::model::State;
use crate::analysis::Goal;
use crate::climbing::{Climbing, Move, View};
use crate::search::{Coach, Model, Textbook};
use crate::seat::Seat;

type Reason = crate::analysis::Reason<Claim, Move>;
type Line = crate::search::Line<Move, Trace>;

impl<const PRESIDENT: bool> Coach for ClimbingModel<PRESIDENT> {
    type Trace = Trace;

    const BEST: Claim = Claim::BestOnAverage;
    const AS_GOOD: Claim = Claim::NoDifference;
    const NO_PLAN: Claim = Claim::NoPlan;

    fn obvious(view: &View) -> Option<Move> {
        super::obvious(view).or_else(|| super::run_out(view))
    }

    fn textbook(view: &View) -> Option<Textbook<Move>> {
        super::textbook(view)
    }

    fn goal(&self, state: &State) -> (Goal, f32) {
        let points = |place| Climbing::<PRESIDENT>::VARIANT.points(place, self.seats);
        let next = state.round.places.iter().flatten().count() + 1;
        let is_not_last = points(next) == points(self.seats - 1);
        (if is_not_last { Goal::NotLast } else { Goal::Place(next as u8) }, points(next) as f32)
    }

    fn lesser_goal(&self, _state: &State) -> (Goal, f32) {
        (Goal::NotLast, Climbing::<PRESIDENT>::VARIANT.points(self.seats - 1, self.seats) as f32)
    }

    fn trace(&self, trace: &mut Trace, me: Seat, state: &mut State, (seat, chosen): (Seat, Move)) {
        let before = state.round;
        self.apply(state, seat, chosen);
        trace.note(me, (seat, chosen), &before, &state.round);
    }

    fn purpose(view: &View, line: &Line, _rival: Option<&Line>) -> Option<Reason> {
        purpose::purpose(view, line)
    }

    fn contrast(view: &View, line: &Line, rival: &Line, purpose: Option<Claim>) -> Option<Reason> {
        contrast::contrast(view, line, rival, purpose)
    }

    fn insights(view: &View, deals: &[State]) -> Vec<Reason> {
        insights::insights(view, &deals.iter().map(|deal| deal.round).collect::<Vec<_>>())
    }
}
