//! The daily deal: everyone plays the same cards from the same seat against the same computers, and
//! is ranked as in duplicate. An attempt is an ordinary arranged table, which knows nothing of this.

mod day;
mod deal;
mod morning;
mod ranking;
mod score;
mod sheet;
#[cfg(test)]
mod tests;
mod trial;
mod words;

pub use day::Day;
pub use deal::{Deal, games};
pub use morning::{PostTime, read_post_time};
pub use ranking::{Duels, Ranked, Streak, rank};
pub use score::Score;
pub use sheet::{Row, Sheet};
pub use trial::{Trial, choose};
pub use words::{SHARE, morning_post, play_button, results_button};
