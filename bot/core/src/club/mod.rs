//! Club nights, leagues and seasons, as pure data.
//!
//! A [`Night`] stands above its tables. [`Night::due`] says what is to be done next, and the host
//! does that one thing and commits the changed night with it. A night learns of play only from the
//! [`Ending`](crate::table::Ending) of each match, and its standings are a function of those.

mod board;
mod course;
mod entries;
mod export;
mod format;
mod limits;
mod line;
mod listing;
mod news;
mod night;
mod refusal;
mod roster;
mod rounds;
mod season;
mod seating;
mod standings;
mod start;

pub use board::{board, status};
pub use course::Due;
pub use entries::{Entry, Joined, Status};
pub use export::{night_file, season_file};
pub use format::{Format, SetUp};
pub use limits::*;
pub use line::{Correcting, Showing, night_fields, substitution};
pub use listing::{Listing, ROWS_A_PAGE};
pub use news::News;
pub use night::{Correction, Night, Phase};
pub use refusal::ClubRefusal;
pub use roster::Roster;
pub use rounds::{Round, TableState};
pub use season::{Season, SeasonWish};
pub use standings::Line;
pub use start::Start;
