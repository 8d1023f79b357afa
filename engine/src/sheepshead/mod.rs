//! Sheepshead, a trick-taking game with hidden partners for three to eight. The rules are in
//! `docs/sheepshead.md`, and rule sets in `docs/house-rules.md`.
//!
//! [`Rules`] hold all that is fixed for a table, compiled to masks. A [`Round`] is one deal as a
//! small `Copy` value, on which both play and playouts run. [`Sheepshead`] is the sitting around
//! it.

mod call;
mod computer;
mod deal;
mod history;
mod house;
mod knowledge;
mod moves;
mod options;
mod phase;
mod ranking;
mod refusal;
mod round;
mod rules;
mod sample;
mod score;
mod scoring;
mod seats;
mod sitting;
mod snapshot;
mod tricks;
mod typed;
mod view;
mod windows;

pub use call::Call;
pub use computer::Claim;
pub(crate) use computer::SheepsheadModel;
pub use deal::Deal;
pub use history::{Event, Play, Raise, Trick};
pub use house::Part;
pub use moves::Move;
pub use options::{NoPick, Options};
pub use phase::Phase;
pub use ranking::Led;
pub use refusal::{CallRule, PlayRule, Refusal};
pub use round::{Role, Round};
pub use rules::{Partnership, Rules};
pub use score::{Contest, Settlement, Tally, Verdict};
pub use scoring::{Mauer, MauerRule, Scoring};
pub use seats::Seats;
pub use sitting::{Row, Sheepshead};
pub use view::{SeatView, Summary, View};

use crate::card::{Card, Rank, Suit};
use crate::card_set::CardSet;

/// The 32 cards from seven to ace.
pub const DECK: CardSet = CardSet::from_rank_up(Rank::Seven);

pub const MAX_SEATS: usize = 8;

const JACK_OF_DIAMONDS: Card = Card::new(Rank::Jack, Suit::Diamonds);

const BLACK: [Suit; 2] = [Suit::Clubs, Suit::Spades];
const RED: [Suit; 2] = [Suit::Hearts, Suit::Diamonds];

fn pair(rank: Rank, suits: [Suit; 2]) -> CardSet {
    suits.into_iter().map(|suit| Card::new(rank, suit)).collect()
}
