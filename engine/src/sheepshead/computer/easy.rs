//! A beginner, who counts trump to pick and plays any legal card.

use rand::RngCore;
use rand::seq::IndexedRandom;

use super::best;
use crate::sheepshead::{DECK, Move, Phase, View};

pub(super) fn choose(view: &View, choices: &[Move], rng: &mut dyn RngCore) -> Option<Move> {
    let trump = (view.held() & view.rules.trump()).len();
    let share = (view.hand.len() * view.rules.trump().len()).div_ceil(DECK.len());
    let fail_buried = |chosen: &Move| match *chosen {
        Move::Bury(cards) => (cards - view.rules.trump()).len() as f32,
        _ => 0.0,
    };
    match view.phase {
        Phase::Picking if trump > share => Some(Move::Pick),
        Phase::Picking => Some(Move::Pass),
        Phase::Calling => Some(choices[0]),
        Phase::Under => choices.last().copied(),
        Phase::Burying => best(choices.iter().copied(), fail_buried),
        Phase::Misdeal => Some(Move::Misdeal),
        Phase::Playing => choices.choose(rng).copied(),
        _ => Some(Move::Decline),
    }
}
