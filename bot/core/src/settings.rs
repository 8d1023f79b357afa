//! What an operator can set, and the bounds that nobody can.

use std::time::Duration;

/// The host's share of the configuration.
#[derive(Clone, Debug)]
pub struct HostSettings {
    /// The pause before each computer move. Other pauses are multiples of it.
    pub computer_pause: Duration,
    /// The clock of a table whose host chose none.
    pub turn: Duration,
    pub tables_per_server: u32,
    /// A person's sustained rate; three seconds' worth may come at once. `None` sets no limit.
    pub commands_per_second: Option<u32>,
    /// The only servers and rooms in which to play, by their platform's ids. `None` is all.
    pub servers: Option<Vec<String>>,
    /// How long a closed table's log is kept.
    pub log_retention: Duration,
    /// How long a server's data is kept after the bot was removed from it.
    pub server_retention: Duration,
    /// Where the operator's privacy policy is: an `https` address with no space or angle bracket.
    pub privacy_url: Option<String>,
    /// How to reach the operator, in one line.
    pub contact: Option<String>,
    /// The share of each level's search that computers do, in percent.
    pub effort: u32,
    pub learning: Learning,
    /// Makes ids, codes and deals repeatable, and so deals predictable. Never set it for a chat.
    pub seed: Option<u64>,
}

/// Whether computers learn from the people who win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learning {
    On,
    /// They keep what they have learned, and learn no more.
    Off,
    /// They play with the shipped weights. What they have learned stays stored.
    Shipped,
}

impl Default for HostSettings {
    fn default() -> HostSettings {
        HostSettings {
            computer_pause: Duration::from_millis(1200),
            turn: Duration::from_secs(90),
            tables_per_server: 100,
            commands_per_second: Some(10),
            servers: None,
            log_retention: Duration::from_secs(30 * 24 * 60 * 60),
            server_retention: Duration::from_secs(30 * 24 * 60 * 60),
            privacy_url: None,
            contact: None,
            effort: 100,
            learning: Learning::On,
            seed: None,
        }
    }
}

pub(crate) const MAX_TYPED_CHARS: u16 = 200;
pub const MAX_SPOKEN_CHARS: u16 = 400;
pub const MAX_TALK_WAITING: i64 = 5000;
pub const MAX_BLOCKS_PER_PLAYER: usize = 100;
pub const MAX_EXCEPTIONS_PER_SERVER: usize = 100;
pub const MAX_NAME_GRAPHEMES: usize = 20;
pub const MAX_TABLE_NAME_GRAPHEMES: usize = 40;
pub const MAX_PASSWORD_CHARS: u16 = 64;
pub const MAX_PLACES_PER_TABLE: usize = 8;
pub(crate) const MAX_KICKED_PER_TABLE: usize = 50;
pub const MAX_WAITING_PER_TABLE: usize = 64;
/// Slow and solo tables, beside the one fast table with other people.
pub const MAX_OTHER_TABLES_PER_PLAYER: usize = 20;
/// Of a club night.
pub(crate) const MAX_ROUNDS: u32 = 12;
pub(crate) const MAX_HANDS_A_ROUND: u32 = 40;
pub const MAX_RULE_SETS_PER_SERVER: usize = 20;
/// On a platform with one budget for all its places, how long a turn may wait for its message.
pub const LONGEST_TURN_WAIT: Duration = Duration::from_secs(30);

/// What a player may do only so often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LimitedAction {
    /// A whisper, or a line at a table.
    Talk,
    Shout,
    /// A code or a password that was wrong.
    Guess,
    /// It takes seconds of CPU time.
    Review,
    /// Something that takes as long as a move of `expert`, and that no table paces.
    Coaching,
    /// An animated replay, which takes seconds of CPU time and megabytes to send.
    Animation,
    Report,
    /// Opening a table where others see it.
    Table,
    /// Opening one in a thread, which stays behind when the table has closed.
    Thread,
    Challenge,
    Seek,
    /// Joining a club night.
    SignUp,
}

impl LimitedAction {
    /// How many may come at once, and how long it takes to get one back.
    pub fn rate(self) -> (u32, Duration) {
        let (burst, seconds) = match self {
            LimitedAction::Talk => (5, 4),
            LimitedAction::Shout => (2, 60),
            LimitedAction::Guess => (5, 120),
            LimitedAction::Review => (3, 60),
            LimitedAction::Coaching => (40, 1),
            LimitedAction::Animation => (3, 120),
            LimitedAction::Report => (3, 600),
            LimitedAction::Table => (6, 20),
            LimitedAction::Thread => (3, 120),
            LimitedAction::Challenge => (5, 120),
            LimitedAction::Seek => (8, 60),
            LimitedAction::SignUp => (5, 120),
        };
        (burst, Duration::from_secs(seconds))
    }
}
