//! Every reason for which a request is turned down. `screen::refusal` puts them into words.

use bettler_engine::{Misread, OptionError, RuleSetError, Time};

use super::{Knob, TableId};
use crate::allowance::Deed;
use crate::command::{Suggestion, Verb};
use crate::games::{BrokenRule, GameKind};
use crate::port::Text;

pub(crate) enum Refusal {
    // What was typed.
    TooLong(u16),
    UnknownCommand {
        nearest: Option<Suggestion>,
    },
    UnknownOption {
        typed: String,
        game: GameKind,
    },
    BadValue {
        knob: Knob,
        typed: String,
        game: GameKind,
    },
    /// The game cannot be played with these options, for the engine's reason.
    Unplayable(GameKind, OptionError),
    PasswordInTheOpen,
    UnknownButton,
    /// The line answers a message that is too old to tell whether it was a whisper.
    OldReply,
    NoPolls,
    Misread(Misread),
    Rule(Box<dyn BrokenRule>),
    /// A move in a race came too early or too late; nobody is told.
    Ignored,

    /// By a feature of the room, which knows its reader.
    Worded(Text),

    // Rule sets.
    NoHouseRules,
    NoSuchRuleSet {
        typed: String,
        known: Vec<String>,
    },
    BadRuleSet(RuleSetError),
    BadRuleSetName,
    RuleSetIsBuiltIn,
    RuleSetOfAnother,
    TooManyRuleSets,

    // Finding a table.
    NoTableHere,
    NoSuchCode,
    NotSeated,
    NotAtThisTable,
    /// They sit at another table than the one in this place.
    OtherTableHere,
    Closed,
    Suspended,
    SeatedElsewhere,
    /// They sit at a solo game, which can be put aside in order to join `then`.
    SeatedSolo {
        solo: TableId,
        then: Option<TableId>,
    },
    PlaceTaken,
    TooManyPlaces,
    MissingPermissions(Vec<String>),

    // Sitting down.
    Full,
    /// They get their seat at the next deal.
    Waiting,
    WasKicked,
    HasResigned,
    /// A computer holds their seat.
    Away,
    PasswordAwaited,
    PasswordNeeded,
    /// With the command that asks again.
    WrongPassword(Verb, TableId),
    OldLobby,

    // The stage.
    NotStarted,
    AlreadyStarted,
    MatchOver,
    NotFinished,
    Paused,
    NotPaused,
    /// Closing means resigning, which they have yet to confirm.
    WouldResign,
    /// A race has no deal to stop after.
    RaceGoesOn,
    /// Others cannot be reached, but not for long enough to call the match off.
    AwaitOthers {
        until: Time,
    },

    // Running a table.
    HostOnly,
    HostOrModeratorOnly,
    TooManyPeople {
        people: usize,
    },
    NoSuchSitter,
    SeveralSitters,
    ComputerStays,
    RemovalTakesAll,
    NobodyWaits,
    OthersPlayHere,
    NotAttached,
    HomeStays,

    // Limits and faults.
    TooFast,
    TooOften {
        deed: Deed,
        seconds: u64,
    },
    TooManyTables,
    /// One more table would make each turn on this platform take this many seconds.
    TooSlow {
        seconds: u64,
    },
    TooManyUnfinished,
    Busy,
    Fault,
    /// The event was handled before; nobody is told.
    Repeat,
}
