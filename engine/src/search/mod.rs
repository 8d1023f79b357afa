//! The strong computer players: search, the network that guides it, and how both are trained and
//! measured. See `docs/computer-players.md`.
//!
//! Nothing public here is generic, so all of it is compiled with this crate's optimisation.

pub mod arena;
mod belief;
mod effort;
pub mod learning;
mod model;
mod net;
mod optimiser;
mod policy;
mod race;
mod suggestion;
pub mod training;
mod weights;

pub use effort::{Appraisal, Effort};
pub(crate) use model::{Hidden, Model, PLACES, Places};
pub(crate) use net::Inputs;
pub(crate) use race::{appraise, choose};
pub use suggestion::{NoSuggestion, Suggestion, suggest};
pub use weights::{BadWeights, Weights};

/// The games whose `hard` and `expert` search.
pub const GAMES: [&str; 2] = ["bettler", "sheepshead"];

/// A name that is not among [`GAMES`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is no game with searching computer players; those are {games}", games = GAMES.join(" and "))]
pub struct NotSearched(String);

/// `Ok` of `$function::<M>(…)` for the [`Model`] `M` of the game with this name.
macro_rules! for_game {
    ($name:expr, $function:ident($($argument:expr),*)) => {
        match $name {
            "bettler" => Ok($function::<$crate::bettler::Climb>($($argument),*)),
            "sheepshead" => Ok($function::<$crate::sheepshead::Table>($($argument),*)),
            other => Err($crate::search::NotSearched($crate::card::quoted(other))),
        }
    };
}
use for_game;
