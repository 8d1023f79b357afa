//! Computer players, which see a [`View`] and nothing else.

mod coach;
mod draft;
mod easy;
mod follow;
mod lead;
mod leaster;
mod model;
mod odds;
mod strength;

use rand::RngCore;

pub use self::coach::Claim;
pub(crate) use self::model::SheepsheadModel;
use self::odds::Odds;
use super::{Move, Phase, View};
use crate::analysis::Analysis;
use crate::effort::Effort;
use crate::level::Level;
use crate::search::{self, Textbook};

pub(super) fn advise(
    view: &View,
    level: Level,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<Move> {
    let (choices, position) = (view.choices(), (view, view.seat()?));
    obvious(view).or_else(|| match level {
        _ if choices.is_empty() => None,
        Level::Easy => easy::choose(view, &choices, rng),
        Level::Normal => normal(view, &choices),
        Level::Local => search::choose_like_people::<SheepsheadModel>(position, effort, rng),
        Level::Hard | Level::Expert => {
            search::choose::<SheepsheadModel>(position, textbook(view)?, effort, rng)
        }
    })
}

pub(super) fn analyse(
    view: &View,
    about: Option<Move>,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<Analysis<Claim, Move>> {
    view.choices().into_iter().find(|&choice| about.is_none_or(|about| about == choice))?;
    search::analyse::<SheepsheadModel>((view, view.seat()?), about, effort, rng)
}

/// The move that every level makes.
fn obvious(view: &View) -> Option<Move> {
    match view.choices()[..] {
        [only] => Some(only),
        // A computer also moves for a person whose time has run out, and must not cost them a penalty.
        [Move::Pick, Move::Pass] if view.rules.is_mauer(view.held()) => Some(Move::Pick),
        _ => None,
    }
}

/// `normal`'s move, which is firm if it gives points to a trick that is sure.
fn textbook(view: &View) -> Option<Textbook<Move>> {
    let choices = view.choices();
    let chosen = normal(view, &choices)?;
    let schmears = |odds: Odds| {
        odds.is_surely_ours(chosen) == Some(true)
            && !odds.prospect(chosen).ahead
            && choices.iter().any(|&other| odds.points(other) < odds.points(chosen))
    };
    let firm = view.phase == Phase::Playing && Odds::of(view).is_some_and(schmears);
    Some(Textbook { chosen, firm })
}

/// A club player's rules of thumb. They know cards by power and points, so any rule set suits them.
fn normal(view: &View, choices: &[Move]) -> Option<Move> {
    match view.phase {
        Phase::Picking => Some(strength::pick(view)),
        Phase::Calling => draft::call(view, choices),
        Phase::Under => draft::under(view),
        Phase::Burying => draft::best_bury(view, choices).map(Move::Bury),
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
