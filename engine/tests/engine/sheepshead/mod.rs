//! Sheepshead. What it shares with every game is in the conformance suite.

mod calls;
mod computer;
mod examples;
mod house_files;
mod house_play;
mod house_players;
mod house_scoring;
mod house_switches;
mod mauers;
mod payments;
mod search;
mod secrecy;
mod sittings;
mod stakes;
mod stored;
pub(crate) mod table;
mod typed;
