//! What every handler needs: who asks and from where, their limits, and which table they mean.

mod admission;
mod changes;
mod context;
mod expiry;
mod find;
mod guest;
mod identity;
mod limits;
mod links;
mod nights;
mod own_tables;
pub(crate) mod password;
mod questions;
mod seats;
mod state;
mod talk_queue;

pub(crate) use context::Context;
pub(crate) use expiry::EVENT_RETENTION;
pub(crate) use find::normal_code;
pub(crate) use identity::{Identity, server_of};
pub(crate) use links::LinkOffer;
pub(crate) use questions::Question;
pub(crate) use state::State;
