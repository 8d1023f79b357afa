//! The computer's move where a record stops.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use crate::analysis::Claim;
use crate::catalog::{NotSearched, for_game};
use crate::effort::Effort;
use crate::game::Game;
use crate::level::Level;
use crate::record::{self, Record, ReplayError};
use crate::search::{LEAST_COACH_PLAYOUTS, Model};
use crate::seat::{Seat, Viewer};

/// A computer player's move and its reason, as `bettler suggest` prints them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Suggestion {
    #[serde(rename = "move")]
    pub notation: String,
    /// The name of the coach's first claim about the move, such as `shed-low`.
    pub reason: &'static str,
    pub seat: Seat,
}

/// Why a record gets no suggestion.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSuggestion {
    #[error(transparent)]
    Game(#[from] NotSearched),
    #[error(transparent)]
    Record(#[from] ReplayError),
    #[error("nobody is to move: the match is over")]
    MatchOver,
    #[error("nobody is to move: the record lacks its next deal")]
    NoDeal,
}

/// The move of the seat on turn, or in a window, of the first seat still to answer. It depends on
/// that seat's view and on `seed`, and on nothing else in the record.
pub fn suggest(
    record: &Record,
    level: Level,
    effort: &Effort,
    seed: u64,
) -> Result<Suggestion, NoSuggestion> {
    for_game!(record.game.as_str(), advise(record, level, effort, seed))?
}

fn advise<M: Model>(
    record: &Record,
    level: Level,
    effort: &Effort,
    seed: u64,
) -> Result<Suggestion, NoSuggestion> {
    let (game, _) = record::restore::<M::Game>(record)?;
    let suggestion = to_move(&game).and_then(|seat| {
        let (view, mut rng) = (game.view(Viewer::Seat(seat)), ChaCha8Rng::seed_from_u64(seed));
        // The coach finds `expert`'s move itself, so one search serves for both.
        let chosen = match level == Level::Expert && effort.playouts >= LEAST_COACH_PLAYOUTS {
            true => None,
            false => Some(M::Game::advise_with(&view, level, effort, &mut rng)?.chosen),
        };
        let subject = M::Game::analyse(&view, chosen.as_ref(), effort, &mut rng)?.subject;
        let reason = subject.reasons.first()?.claim.key();
        Some(Suggestion { notation: subject.appraisal.choice.to_string(), reason, seat })
    });
    suggestion.ok_or(if game.wants_deal() { NoSuggestion::NoDeal } else { NoSuggestion::MatchOver })
}

/// The seat on turn, or in a window, the first seat still to answer.
pub fn to_move<G: Game>(game: &G) -> Option<Seat> {
    match game.window() {
        Some(_) => game.window_order().first().copied(),
        None => Seat::all(game.seats()).find(|&seat| !game.choices(seat).is_empty()),
    }
}
