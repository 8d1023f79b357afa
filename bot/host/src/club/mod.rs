//! Club nights, leagues and seasons: their commands, and the job that runs a night.
//!
//! A night is read from the store for each change, and committed with all that follows from it. Each
//! commit has the night's job run at once. That job alone shows the night and directs its tables, and
//! it goes by what is stored, so after a crash at any moment it takes up where it was.

mod boards;
mod director;
mod entering;
mod find;
mod held;
mod organisers;
mod seasons;
mod set_up;
mod standings;
mod steering;
mod tables;

pub(crate) use boards::{follow_places, resume_nights, show_anew};
pub(crate) use director::{look, score_table};
pub(crate) use entering::{is_night_code, join, leave};
pub(crate) use organisers::{organiser, zone};
pub(crate) use seasons::season;
pub(crate) use set_up::set_up;
pub(crate) use standings::standings;
pub(crate) use steering::{correct, end, pause, start, substitute};
