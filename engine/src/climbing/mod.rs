//! The climbing games: Bettler for three or four, and President for three to eight. The rules are
//! in `docs/bettler.md` and `docs/president.md`.

mod by_seat;
mod computer;
mod deal;
mod game;
mod moves;
mod options;
mod order;
mod refusal;
mod round;
mod rules;
mod sample;
mod trade;
mod typed;
mod variant;
mod view;

pub use computer::Claim;
pub(crate) use computer::ClimbingModel;
pub use deal::Deal;
pub use game::{Bettler, Climbing, President};
pub use moves::{Move, Play};
pub use options::{Equal, Options, Rules, STANDARD_ROUNDS};
pub use order::Order;
pub use refusal::Refusal;
pub use trade::Trade;
pub use variant::{Role, Variant};
pub use view::{Event, Phase, SeatView, Step, Trick, View};

const MAX_SEATS: usize = 8;

/// A field at its default is not stored, so a snapshot of Bettler holds nothing of President's.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
