//! Challenges and seeks. Both lead to an offer of a table, which opens once its invitees have accepted.
//!
//! All that waits is a stored job: one for each offer, and one for the seeks of each pace. Requests
//! and jobs read and commit under the lock `State::offers`, so none acts on what another is changing.
//! Who may sit down is worked out from the store each time, and again when a table opens, so a block,
//! a ban or a change of policy needs to know nothing of offers.

mod answer;
mod challenge;
mod deadline;
mod list;
mod notes;
mod rules;
mod seating;
mod seek;
mod wave;

pub(crate) use answer::{accept, begin, refuse, withdraw};
pub(crate) use challenge::challenge;
pub(crate) use deadline::look_at_offer;
pub(crate) use list::{offers, open_items};
pub(crate) use seek::seek;
pub(crate) use wave::look_at_seeks;
