//! Playing to a trick that another has led.

use super::{Odds, best};
use crate::sheepshead::Move;

/// The value of keeping a card, in average tricks: any trump, plus a bonus for the best trump left.
/// The bonus is multiplied by `TOP_KEPT` for each better card still out.
const ANY_TRUMP: f32 = 0.3;
const TOP_TRUMP: f32 = 0.8;
const TOP_KEPT: f32 = 0.7;
/// The value of keeping the best card left of a fail suit, and of playing one's last card of a
/// suit.
const TOP_FAIL: f32 = 0.15;
const SINGLETON: f32 = 0.1;

/// Weighs the points that each card is likely to win or lose now against its use later.
pub(super) fn follow(odds: &Odds, choices: &[Move]) -> Option<Move> {
    let gain = |&chosen: &Move| {
        (2.0 * odds.prospect(chosen).ours - 1.0) * odds.pot(chosen) - later_use(odds, chosen)
    };
    best(choices.iter().copied().rev(), gain)
}

/// What it is worth to keep a card, in card points.
fn later_use(odds: &Odds, chosen: Move) -> f32 {
    let Move::Play(card) = chosen else { return 0.0 };
    let trick = odds.usual_points() * odds.rules.options.players() as f32;
    let better = odds.better_out(card) as i32;
    let suit = odds.view.held() & odds.rules.ranking.suit_of(card);
    let tricks = if odds.view.is_trump(card) {
        ANY_TRUMP + TOP_TRUMP * TOP_KEPT.powi(better)
    } else if better == 0 {
        TOP_FAIL
    } else if suit.len() == 1 && !(odds.view.held() & odds.rules.trump()).is_empty() {
        // Without this card, its suit can be trumped.
        -SINGLETON
    } else {
        0.0
    };
    trick * tricks
}
