//! A table: a pure function from an input and the time to a new state and its effects.
//!
//! `state` holds the data, `step` dispatches an input to the file for its concern, and `task` is
//! the only part that waits, commits and publishes.

mod ending;
mod finished;
mod handle;
mod history;
mod input;
mod load;
mod lobby;
mod news;
mod options;
mod outage;
mod pause;
mod play;
mod race;
mod rating;
mod reach;
mod refusal;
mod removal;
mod results;
mod seating;
mod sitting;
mod state;
mod step;
mod task;
mod thinker;
mod timers;
mod upgrade;
mod venues;
mod votes;
mod window;

pub(crate) use ending::Ending;
pub(crate) use finished::Finished;
pub(crate) use handle::{Handle, Remark, Stand};
pub(crate) use input::{Asker, Attempt, Input, Reply, Report, Wish};
pub(crate) use lobby::Opening;
pub(crate) use options::{Knob, NO_RULE_SET, Options, read_span};
pub(crate) use outage::Outage;
pub(crate) use rating::Rating;
pub(crate) use refusal::Refusal;
pub(crate) use results::{End, Exit, Line, Pairing, Results, Standing};
pub(crate) use state::{
    Chair, Closing, Lock, LostVenue, Person, Play, Presence, PromptId, Reach, Stage, Table,
    TableId, Venue, Who,
};
pub(crate) use step::{Audience, Entry, Letter, Notice};
pub(crate) use task::{Surroundings, Task};
pub(crate) use votes::Motion;
