//! American Karuta, a race of eye and memory for two. The rules are in `docs/karuta.md`.
//!
//! Every [`Time`](crate::Time) here counts milliseconds from the deal.

mod computer;
mod deal;
mod moves;
mod narrator;
mod options;
mod pace;
mod position;
mod race;
mod reading;
mod refusal;
mod rules;
mod side;
mod typed;
mod view;

pub use deal::Deal;
pub use moves::Move;
pub use options::Options;
pub use pace::Phase;
pub use position::Position;
pub use race::{Claim, Race};
pub use reading::{Chooser, Reading, Sent, Verdict, Void};
pub use refusal::Refusal;
pub use rules::Karuta;
pub use side::{Placed, Side};
pub use view::View;

use crate::card::Rank;
use crate::card_set::CardSet;
use crate::seat::Seat;

/// All 52 cards. The field is dealt from one such deck, and the narrator has another.
pub const DECK: CardSet = CardSet::from_rank_up(Rank::Two);

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

fn opponent(seat: Seat) -> Seat {
    Seat(u8::from(seat.0 == 0))
}
