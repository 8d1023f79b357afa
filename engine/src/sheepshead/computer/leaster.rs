//! Playing for few points, in a leaster or a moster.

use super::{Odds, Reason, best};
use crate::sheepshead::{Move, NoPick};

/// The exponent on a card's chance of staying ahead. It raises that chance, since the others try
/// not to take the trick.
const DUCKING: f32 = 0.5;
/// In average tricks: the value of a trick that is needed to win a leaster, and of getting rid of the
/// best trump or the best fail card left. The latter two are multiplied by `TOP_KEPT` for each
/// better card still out.
const FIRST_TRICK: f32 = 0.6;
const TOP_TRUMP: f32 = 0.5;
const TOP_FAIL: f32 = 0.1;
const TOP_KEPT: f32 = 0.8;
/// The factor on the value of getting rid of a high card, for a player who still needs a trick.
const WITHOUT_TRICK: f32 = 0.3;
/// The worth of being rid of a card point.
const POINT_SHED: f32 = 0.6;

pub(super) fn play(odds: &Odds, choices: &[Move]) -> Option<(Move, Reason)> {
    let view = odds.view;
    let needs_trick = view.rules.options.no_pick == NoPick::Leaster
        && view.seats[odds.me.index()].tricks < view.rules.scoring().leaster_tricks.into();
    let usual_trick = odds.usual_points() * view.rules.options.players() as f32;
    let takes = |chosen: Move| {
        let prospect = odds.prospect(chosen);
        if prospect.ahead { prospect.stands.powf(DUCKING) } else { 0.0 }
    };
    let gain = |&chosen: &Move| {
        let reward = if needs_trick { FIRST_TRICK * usual_trick } else { 0.0 };
        let better = odds.card(chosen).map_or(0, |card| odds.better_out(card));
        let is_trump = odds.card(chosen).is_some_and(|card| view.is_trump(card));
        let height = if is_trump { TOP_TRUMP } else { TOP_FAIL } * TOP_KEPT.powi(better as i32);
        let relief = if needs_trick { WITHOUT_TRICK } else { 1.0 } * height * usual_trick
            + POINT_SHED * odds.points(chosen);
        takes(chosen) * (reward - odds.pot(chosen)) + relief
    };
    let chosen = best(choices.iter().copied(), gain)?;
    let reason = match takes(chosen) > 0.5 {
        true if needs_trick && odds.pot(chosen) <= usual_trick => Reason::TakeCheapTrick,
        true => Reason::ShedHigh,
        false => Reason::Duck,
    };
    Some((chosen, reason))
}
