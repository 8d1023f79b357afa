//! The list of games, and dispatch from a game's name to its type.

use crate::game::Game;
use crate::network::{BadWeights, Weights};
use crate::search::Model;

/// The list of games: an array holding `entry::<G>()` for each [`Game`] `G`.
///
/// It is a macro so that `entry` may ask more of a game than this crate knows about, and a game
/// that lacks it does not compile.
///
/// ```
/// use bettler_engine::{Game, catalog};
///
/// fn name<G: Game>() -> &'static str {
///     G::NAME
/// }
/// assert!(catalog!(name).contains(&"bettler"));
/// ```
#[macro_export]
macro_rules! catalog {
    ($entry:ident) => {
        [
            $entry::<$crate::climbing::Bettler>(),
            $entry::<$crate::climbing::President>(),
            $entry::<$crate::karuta::Karuta>(),
            $entry::<$crate::sheepshead::Sheepshead>(),
        ]
    };
}

/// The games whose `hard` and `expert` search.
pub const SEARCHED_GAMES: [&str; 3] = ["bettler", "president", "sheepshead"];

/// A name that is not among [`SEARCHED_GAMES`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0} is no game with searching computer players; those are {games}",
    games = SEARCHED_GAMES.join(", ")
)]
pub struct NotSearched(pub(crate) String);

/// `Ok` of `$function::<M>(…)` for the [`Model`] `M` of the game with this name.
macro_rules! for_game {
    ($name:expr, $function:ident($($argument:expr),*)) => {
        match $name {
            "bettler" => Ok($function::<$crate::climbing::ClimbingModel<false>>($($argument),*)),
            "president" => Ok($function::<$crate::climbing::ClimbingModel<true>>($($argument),*)),
            "sheepshead" => Ok($function::<$crate::sheepshead::SheepsheadModel>($($argument),*)),
            other => Err($crate::catalog::NotSearched($crate::quote::quoted(other))),
        }
    };
}
pub(crate) use for_game;

impl Weights {
    /// The weights that come with the program; `None` for a game that has no network.
    pub fn shipped(game: &str) -> Option<&'static Weights> {
        fn shipped<M: Model>() -> &'static Weights {
            M::shipped_weights()
        }
        for_game!(game, shipped()).ok()
    }

    /// Reads what [`to_bytes`](Weights::to_bytes) wrote, for any of the [`SEARCHED_GAMES`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, BadWeights> {
        fn shape<M: Model>() -> (&'static str, usize) {
            (M::Game::NAME, M::BANKS)
        }
        let games = SEARCHED_GAMES.into_iter().filter_map(|game| for_game!(game, shape()).ok());
        Weights::parse(bytes, &games.collect::<Vec<_>>())
    }
}
