//! What Discord does that a bot has to live with.

mod directs;
mod gateway;
mod installing;
mod threads;
mod tokens;
mod uploads;
