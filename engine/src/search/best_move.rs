//! The move that each searching level makes.

use rand::RngCore;

use super::model::{Model, MoveOf, ViewOf};
use super::policy::Policies;
use super::race::{Gap, PRUNE_EVERY, Race};
use crate::effort::Effort;
use crate::game::Game;
use crate::seat::Seat;

/// A gap is no difference if it is below this, in units of [`Model::payoff_scale`].
const NO_DIFFERENCE: f32 = 0.005;
/// A few deals miss many differences. There the network has a say too, and must not put the
/// textbook move further behind than this.
const CLOSE_SCORE: f32 = 2.0;
/// In units of [`Model::payoff_scale`]. A smaller loss may be due to how playouts model the players.
pub(super) const LEAST_MISTAKE: f32 = 0.075;
/// A firm textbook move is given up only if it would be a mistake, by this many standard errors.
const FIRM_STD_ERRORS: f32 = 2.0;
/// The most that `local` gives away with one move, in units of [`Model::payoff_scale`].
const LOCAL_MOST_LOST: f32 = 0.1;

/// The move that a club player would make.
#[derive(Clone, Copy)]
pub(crate) struct Textbook<T> {
    pub(crate) chosen: T,
    /// A partner would hold any other move against the player.
    pub(crate) firm: bool,
}

/// The best move for `seat`, which has this view and must have choices.
pub(crate) fn choose<M: Model>(
    (view, seat): (&ViewOf<M>, Seat),
    textbook: Textbook<MoveOf<M>>,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<MoveOf<M>> {
    let sample = M::Game::sample(view, rng);
    let (model, policies) = (M::of(&sample), Policies::of::<M>(effort));
    let mut race = Race::new(&model, policies, (view, seat), &sample, effort.playouts, rng)?;
    let best = settle(&mut race, textbook);
    Some(race.candidates[best].choice)
}

/// Runs the race. Its winner is the textbook move, unless the playouts find a difference.
pub(super) fn settle<M: Model>(race: &mut Race<M>, textbook: Textbook<MoveOf<M>>) -> usize {
    let usual = race.enter(textbook.chosen);
    let best = race.run();
    let Gap { mean, error, deals } = race.gap(usual, best);
    let is_close = race.candidates[best].score - race.candidates[usual].score <= CLOSE_SCORE;
    let is_as_good = match textbook.firm {
        true => mean <= f32::max(FIRM_STD_ERRORS * error, LEAST_MISTAKE * race.scale),
        false => {
            mean <= NO_DIFFERENCE * race.scale && (deals >= PRUNE_EVERY || (deals > 0 && is_close))
        }
    };
    if is_as_good { usual } else { best }
}

/// The winner of a race under these policies, with no regard for the textbook.
pub(crate) fn choose_by<M: Model>(
    (view, seat): (&ViewOf<M>, Seat),
    policies: Policies,
    playouts: u32,
    rng: &mut dyn RngCore,
) -> Option<MoveOf<M>> {
    let sample = M::Game::sample(view, rng);
    let model = M::of(&sample);
    let mut race = Race::new(&model, policies, (view, seat), &sample, playouts, rng)?;
    let best = race.run();
    Some(race.candidates[best].choice)
}

/// The move that people here would likeliest make, of those that give little away. Before anything
/// is learned, people are taken to play like `normal`.
pub(crate) fn choose_like_people<M: Model>(
    (view, seat): (&ViewOf<M>, Seat),
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<MoveOf<M>> {
    let sample = M::Game::sample(view, rng);
    let (model, policies) = (M::of(&sample), Policies::of::<M>(effort));
    let mut race = Race::new(&model, policies, (view, seat), &sample, effort.playouts, rng)?;
    race.scorer.score_moves(policies.learned.unwrap_or(policies.normal), &race.state, seat);
    let mut liked: Vec<_> =
        race.scorer.moves.clone().into_iter().zip(race.scorer.scores.clone()).collect();
    liked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    race.enter(liked.first()?.0);
    let best = race.run();
    let gives_little_away = |&choice: &MoveOf<M>| {
        let at = race.candidates.iter().position(|it| it.choice == choice);
        at.map(|at| race.gap(at, best)).is_some_and(|gap| {
            // A short search cannot vouch for a move, so its doubt counts against it.
            at == Some(best) || gap.mean + gap.error / 2.0 <= LOCAL_MOST_LOST * race.scale
        })
    };
    let mut liked = liked.into_iter().map(|(choice, _)| choice);
    Some(liked.find(gives_little_away).unwrap_or(race.candidates[best].choice))
}
