//! Playing to a trick that another has led.

use super::{Odds, Reason, best};
use crate::sheepshead::{Led, Move};

/// The value of keeping a card, in average tricks: any trump, plus a bonus for the best trump left.
/// The bonus is multiplied by `TOP_KEPT` for each better card still out.
const ANY_TRUMP: f32 = 0.3;
const TOP_TRUMP: f32 = 0.8;
const TOP_KEPT: f32 = 0.7;
/// The value of keeping the best card left of a fail suit, and of playing one's last card of a
/// suit.
const TOP_FAIL: f32 = 0.15;
const SINGLETON: f32 = 0.1;
/// A card with at most this chance of staying ahead is not explained as taking the trick.
const HOPELESS: f32 = 0.05;

/// Weighs the points that each card is likely to win or lose now against its use later.
pub(super) fn follow(odds: &Odds, choices: &[Move]) -> Option<(Move, Reason)> {
    let gain = |&chosen: &Move| {
        (2.0 * odds.prospect(chosen).ours - 1.0) * odds.pot(chosen) - later_use(odds, chosen)
    };
    let chosen = best(choices.iter().copied().rev(), gain)?;
    Some((chosen, explain(odds, choices, chosen)))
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

pub(super) fn explain(odds: &Odds, choices: &[Move], chosen: Move) -> Reason {
    let (prospect, trick) = (odds.prospect(chosen), &odds.view.trick);
    let friend_ahead = trick.winner.is_some_and(|seat| odds.friend(seat) > 0.5);
    let adds_points = choices.iter().any(|&other| odds.points(other) < odds.points(chosen));
    let is_trump = matches!(chosen, Move::Play(card) if odds.view.is_trump(card));
    if prospect.ahead && is_trump && trick.led != Some(Led::Trump) {
        Reason::TrumpIn
    } else if prospect.ahead && prospect.stands > HOPELESS {
        Reason::TakeTrick
    } else if prospect.ours > 0.5 {
        if adds_points { Reason::Schmear } else { Reason::LeaveToPartner }
    } else if !friend_ahead
        && !prospect.ahead
        && choices.iter().any(|&other| odds.prospect(other).ahead)
    {
        Reason::SaveStrength
    } else {
        Reason::ThrowLow
    }
}
