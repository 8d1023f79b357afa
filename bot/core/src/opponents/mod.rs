//! Finding opponents: the [`Offer`] of a table to several people, the pairing of those who seek,
//! and what all of them are told.
//!
//! A challenge is an offer that a person makes. For a seek, [`pair`] chooses whom to make one to.

mod limits;
mod news;
mod offer;
mod pairing;
mod refusal;
mod wish;
pub mod words;

pub use limits::{
    COMPUTERS_AFTER, MAX_CHALLENGED, MAX_CHALLENGES_GIVEN, MAX_CHALLENGES_RECEIVED, MAX_SEEKS,
    MAX_UNACCEPTED_CHALLENGES, STRIKE_LASTS, may_seek_at,
};
pub use news::News;
pub use offer::{Acceptance, Invitee, Offer, OfferKind, Reply};
pub use pairing::{Candidate, Pool, Round, pair, server_for};
pub use refusal::OfferRefusal;
pub use wish::Wish;
