//! Computer players, which see a [`View`] and nothing else.

mod draft;
mod easy;
mod explain;
mod follow;
mod lead;
mod leaster;
mod model;
mod odds;
mod reason;
mod strength;

use rand::RngCore;

pub(crate) use self::model::SheepsheadModel;
use self::odds::Odds;
pub use self::reason::Reason;
use super::{Move, Phase, View};
use crate::effort::Effort;
use crate::level::Level;
use crate::search;

pub(super) fn advise(
    view: &View,
    level: Level,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<(Move, Reason)> {
    match view.choices()[..] {
        [] => None,
        [only] => Some((only, Reason::OnlyChoice)),
        // A computer also moves for a person whose time has run out, and must not cost them a penalty.
        _ if view.phase == Phase::Picking && view.rules.is_mauer(view.held()) => {
            Some((Move::Pick, Reason::AvoidMauer))
        }
        ref choices if level == Level::Easy => easy::choose(view, choices, rng),
        ref choices if level == Level::Normal => normal(view, choices),
        ref choices => {
            let chosen = search::choose::<SheepsheadModel>(view, view.seat()?, effort, rng)?;
            Some((chosen, explain::explain(view, choices, chosen)))
        }
    }
}

/// A club player's rules of thumb. They know cards by power and points, so any rule set suits them.
fn normal(view: &View, choices: &[Move]) -> Option<(Move, Reason)> {
    match view.phase {
        Phase::Picking => Some(strength::pick(view)),
        Phase::Calling => draft::call(view, choices),
        Phase::Under => draft::under(view),
        Phase::Burying => draft::bury(view, choices),
        Phase::Playing => {
            let odds = Odds::of(view)?;
            if view.call.is_none() {
                leaster::play(&odds, choices)
            } else if view.trick.plays.is_empty() {
                lead::lead(&odds, choices)
            } else {
                follow::follow(&odds, choices)
            }
        }
        window => window.offer().map(|offer| strength::answer(view, offer)),
    }
}

/// The first of the items with the highest score.
fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.min_by(|one, other| other.0.total_cmp(&one.0)).map(|(_, item)| item)
}
