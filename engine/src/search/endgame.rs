//! An exact endgame, as a rival to playing the last cards by the networks.

use super::model::{Model, MoveOf};

/// The end of a deal in which everyone sees all cards and makes the move that pays them most.
/// `moves` is room to work in, and is left as it was.
pub(super) fn solve<M: Model>(model: &M, state: M::State, moves: &mut Vec<MoveOf<M>>) -> M::State {
    let Some(actor) = model.actor(&state) else { return state };
    let (first, mut best) = (moves.len(), (f32::MIN, state));
    model.moves(&state, actor, moves);
    for at in first..moves.len() {
        let mut next = state;
        model.apply(&mut next, actor, moves[at]);
        let end = solve(model, next, moves);
        let payoff = model.payoff(&end, actor).unwrap_or(0.0);
        if payoff > best.0 {
            best = (payoff, end);
        }
    }
    moves.truncate(first);
    best.1
}
