//! A table as a pure state machine.
//!
//! A [`Table`] is plain data, and its JSON is the stored snapshot. [`Table::step`] is the only way
//! in which play changes it: from the table, one [`Input`] and the time, it makes a [`Step`] with
//! the next table, log entries and notices, or it refuses and nothing has changed. It does no I/O,
//! reads no clock and draws its random numbers from the table's seed. The host's `live` module
//! feeds each table one input at a time, commits each step, and only then draws the screens.
//!
//! An input is a person's [`TableCommand`], an event that the host reports (a delivery, an outage),
//! a computer's move, or a wake. There are no timers. After each step the host asks
//! [`Table::deadline`] when to wake the table, and [`Table::computer_turn`] which move to work out.
//!
//! A table goes through the [`Stage`]s `Open` (the lobby), `Ongoing` and `Finished`, from which a
//! rematch leads back to `Open`, and ends `Closed`. A match runs in one of two modes:
//!
//! - **Turns.** A seat with a decision has a numbered prompt. Its clock starts when the host reports
//!   that the prompt was delivered, and a button for an earlier prompt plays nothing.
//! - **Race.** Both seats may move at any time, and the faster reaction wins.
//!
//! `step.rs` hands each input to the file for its concern, and `mode.rs` chooses between the modes.

mod arrangement;
mod chair;
mod committed;
mod computer;
mod place_events;
mod ending;
mod guest;
mod history;
mod input;
mod lobby;
mod log;
mod mode;
mod notice;
mod only_move;
mod opening;
mod options;
mod outage;
mod pace;
mod pause;
mod places;
mod play;
mod premoves;
mod quiet;
mod race;
mod rating;
mod refusal;
mod rematch;
mod removal;
mod reposts;
mod results;
mod seating;
mod sitting;
mod size;
mod slow_news;
mod span;
mod state;
mod step;
mod timers;
mod turn_clock;
mod turns;
mod upgrade;
mod votes;
mod waiting_list;
mod window;

use refusal::Result;

pub use arrangement::{Arrangement, Direction};
pub use chair::{Chair, DmStatus, Hint, Person, Presence};
pub use committed::{CommittedTable, Remark};
pub use computer::computer_rng;
pub use ending::Ending;
pub use guest::LONGEST_GUEST_CLOCK;
pub use input::{Actor, Attempt, Input, Response, TableCommand, TableEvent};
pub use log::LogEntry;
pub use notice::{Audience, LobbyNews, Notice, TableNotice};
pub use opening::{Entrant, Origin, PlaceSpec, SeatSpec, TableSpec};
pub use options::{AUTO_SEATS, CLOCK_SECONDS, NO_RULE_SET, Options, TableOption, read_clock};
pub use outage::{Downtime, DowntimeCause, Outage};
pub use pace::SLOW_CLOCK;
pub use premoves::{PremoveRefusal, PremoveRequest, TrickId};
pub use rating::Rating;
pub use refusal::TableRefusal;
pub use results::{End, Exit, Pairing, RatingChange, Results, ScoreLine, Standing};
pub use slow_news::SlowNews;
pub use span::{read_span, write_span};
pub use state::{AttachedPlace, CloseReason, LostPlace, PasswordLock, Play, Stage, Table};
pub use step::Step;
pub use timers::OUTAGE_TIMEOUT;
pub use votes::Motion;
