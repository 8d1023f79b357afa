//! The search behind the stronger computer players and the coach. See `docs/computer-players.md`.
//!
//! It draws deals that fit what a seat has seen, plays each candidate move out on those deals with
//! networks choosing every later move, and takes the move that scores best. It knows a game only
//! through the `Model` and `Coach` traits.
//!
//! Nothing public here, in the arena or in training is generic, so that all of it is compiled with
//! this crate's optimisation level.

mod model;
mod policy;
mod belief;
mod race;
mod line;
mod best_move;
mod coach;

pub use crate::effort::Effort;
pub use crate::network::{BadWeights, Weights};
pub(crate) use best_move::{Textbook, choose, choose_by, choose_like_people};
pub(crate) use coach::{Coach, LEAST_COACH_PLAYOUTS, analyse};
pub(crate) use line::{LIKELY, Line, share};
pub(crate) use model::{Hidden, Model, MoveOf, PLACES, Places};
pub(crate) use policy::{MoveScorer, Policies, Policy};
