//! Rules, records and computer players for the card games of Bettler.
//!
//! Nothing here reads a clock, does I/O or holds prose for players. Every game is a deterministic
//! state machine behind the [`Game`] trait.

// From the lowest to the highest: a module may use only those listed before it.
mod quote;
mod card;
mod card_set;
mod seat;
mod time;
mod options;
mod house_rules;
mod fairness;
mod level;
mod network;
mod effort;
mod analysis;
mod game;
mod typed;
pub mod search;
pub mod climbing;
pub mod karuta;
pub mod sheepshead;
mod catalog;
pub mod record;
pub mod suggestion;
pub mod arena;
mod optimiser;
pub mod training;
pub mod learning;

pub use analysis::{Analysis, Appraisal, Claim, Explained, Goal, NoClaim, Reason};
pub use card::{BadNotation, Card, Rank, Suit};
pub use card_set::CardSet;
pub use catalog::{NotSearched, SEARCHED_GAMES};
pub use fairness::{Proof, Seed, Shuffler};
pub use game::{Advice, BadDeal, Cue, Game, Misread, Outcome, Tick};
pub use house_rules::{HouseRules, RuleSet, RuleSetError};
pub use level::{Level, UnknownLevel};
pub use options::{OptionError, OptionKind, OptionSpec, Settings};
pub use seat::{Seat, Viewer};
pub use time::Time;
pub use typed::{Named, Typed};
