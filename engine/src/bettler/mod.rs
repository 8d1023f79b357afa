//! Bettler, a climbing game for three or four. The rules are in `docs/bettler.md`.

mod computer;
mod moves;
mod options;
mod refusal;
mod round;
mod rules;
mod sample;
mod trade;
mod typed;
mod view;

pub(crate) use computer::BettlerModel;
pub use computer::Reason;
pub use moves::{Move, Play};
pub use options::{Options, STANDARD_ROUNDS};
pub use refusal::Refusal;
pub use rules::{Bettler, Deal, Role};
pub use trade::Trade;
pub use view::{Event, Phase, SeatView, Step, Trick, View};

use crate::card::Rank;
use crate::card_set::CardSet;

/// The 36 cards from six to ace.
pub const DECK: CardSet = CardSet::from_rank_up(Rank::Six);

const MAX_SEATS: usize = 4;
