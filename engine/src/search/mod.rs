//! The search behind the `hard` and `expert` computer players. See `docs/computer-players.md`.
//!
//! It draws deals that fit what a seat has seen, plays each candidate move out on those deals with
//! the network choosing every later move, and takes the move that scores best. It knows a game only
//! through the `Model` trait.
//!
//! Nothing public here, in the arena or in training is generic, so that all of it is compiled with
//! this crate's optimisation level.

mod model;
mod policy;
mod belief;
mod best_move;

pub use crate::effort::{Appraisal, Effort};
pub use crate::network::{BadWeights, Weights};
pub(crate) use best_move::{appraise, choose, choose_by};
pub(crate) use model::{Hidden, Model, MoveOf, PLACES, Places};
pub(crate) use policy::{MoveScorer, Policies, Policy};
