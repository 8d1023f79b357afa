//! The built binary on a real Synapse, played by people who use matrix-nio.

mod card_room;
mod club;
mod coaching;
mod crashes;
mod daily;
mod devices;
mod directs;
mod discovery;
mod game;
mod home;
pub(crate) mod karuta;
mod limits;
mod lines;
mod matches;
mod notifying;
mod once;
mod opening;
mod opponents;
mod outages;
mod pictures;
mod premoves;
mod president;
mod rooms;
mod sessions;
mod several_tables;
mod shared;
mod sheepshead;
mod sign_in;
mod slow;
mod slow_play;
mod threads;
mod uploads;
mod whispers;

pub(crate) use home::{CONNECTED, Home};
pub(crate) use shared::{Both, Sides, way_in};
