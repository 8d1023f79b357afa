//! Playing for few points, in a leaster or a moster. The weights were tuned by play against the
//! networks.

use super::{Odds, best};
use crate::card::Card;
use crate::seat::Seat;
use crate::sheepshead::{Move, NoPick};

/// The chance that a player goes higher without having to: one who has their trick, and one who
/// still needs it. The latter falls by `EAGER_PER_TRICK` for each average trick's points at stake.
const EAGER_WITH_TRICK: f32 = 0.1;
const EAGER_WITHOUT: f32 = 1.15;
const EAGER_PER_TRICK: f32 = 0.8;
/// A trump's height is 1 for the best one left, times this for each better card still out.
const HEIGHT_KEPT: f32 = 0.83;
/// In average tricks: being rid of a trump of height 1, and of the last card of a suit.
const HIGH_TRUMP: f32 = 0.5;
const VOID: f32 = 0.14;
/// The worth of being rid of a card point, and what is added if it goes to a rival who has few.
const POINT_SHED: f32 = 0.4;
const POINT_TO_RIVAL: f32 = 0.3;

/// In average tricks, for a player who still needs a trick: its value at first, how much that has
/// risen by the end, and how much less it is while a trump of height 1 is kept.
const FIRST_TRICK: f32 = 0.75;
const FIRST_TRICK_LATE: f32 = 0.7;
const FIRST_TRICK_LATER: f32 = 0.4;
/// For that player, the cost of wasting a trump of height 1, and the factor on shedding.
const WASTED_TRUMP: f32 = 0.12;
const SHED_WITHOUT_TRICK: f32 = 0.3;

pub(super) fn play(odds: &Odds, choices: &[Move]) -> Option<Move> {
    let (view, rules) = (odds.view, odds.rules);
    let needs_trick = |seat: Seat| {
        rules.options.no_pick == NoPick::Leaster
            && view.seats[seat.index()].tricks < rules.scoring().leaster_tricks.into()
    };
    let usual_trick = odds.usual_points() * rules.options.players() as f32;
    let height = |card: Card| match view.is_trump(card) {
        true => HEIGHT_KEPT.powi(odds.better_out(card) as i32),
        false => 0.0,
    };
    let rival_is_ahead = view.trick.winner.is_some_and(|seat| {
        let taken = view.tricks().into_iter().filter(|trick| trick.winner == Some(seat));
        f32::from(view.trick.points + taken.map(|trick| trick.points).sum::<u16>()) < usual_trick
    });
    let gain = |&chosen: &Move| {
        let Some(card) = odds.card(chosen) else { return 0.0 };
        let (pot, kept) = (odds.pot(chosen) / usual_trick, view.held() - card.into());
        let eager = |seat| match needs_trick(seat) {
            true => (EAGER_WITHOUT - EAGER_PER_TRICK * pot).clamp(0.0, 1.0),
            false => EAGER_WITH_TRICK,
        };
        let takes = if odds.prospect(chosen).ahead { odds.is_left_ahead(card, eager) } else { 0.0 };
        let per_point = POINT_SHED + POINT_TO_RIVAL * f32::from(rival_is_ahead);
        let shed = per_point * odds.points(chosen) / usual_trick
            + VOID * f32::from((kept & rules.ranking.suit_of(card)).is_empty());
        if !needs_trick(odds.me) {
            return shed + HIGH_TRUMP * height(card) - takes * pot;
        }
        let played = 1.0 - kept.len() as f32 / rules.hand_size() as f32;
        let in_reserve = kept.iter().map(height).fold(0.0, f32::max);
        let reward = FIRST_TRICK + FIRST_TRICK_LATE * played - FIRST_TRICK_LATER * in_reserve;
        takes * (reward - pot) - (1.0 - takes) * WASTED_TRUMP * height(card)
            + SHED_WITHOUT_TRICK * shed
    };
    best(choices.iter().copied(), gain)
}
