//! What Discord does that a bot has to live with.

mod autocomplete;
mod default_hand;
mod directs;
mod emojis;
mod gateway;
mod installing;
mod members;
mod outages;
mod threads;
mod tokens;
mod uploads;
pub(crate) mod user_app;
