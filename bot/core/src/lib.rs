//! The card room as pure functions: commands are read, tables step and screens are drawn, with no
//! clock, no task and no database. `bettler-host` runs it.
//!
//! This crate is part of the `bettler` binary, not a library with a stable interface.

// From the lowest to the highest: each uses only those listed before it.
pub mod settings;
pub mod mode;
pub mod ids;
pub mod port;
pub mod prose;
pub mod games;
pub mod player;
pub mod table;
pub mod command;
pub mod message;
pub mod screen;
pub mod opponents;
pub mod daily;
pub mod club;
#[cfg(any(test, feature = "fuzzing"))]
pub mod checks;
#[cfg(test)]
mod tests;
