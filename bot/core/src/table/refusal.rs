//! Why a table turns a command down. `screen::table_refusal` puts these into words.

use bettler_engine::{OptionError, Time};

use super::{PremoveRefusal, TableOption};
use crate::games::MoveRefusal;
use crate::ids::GameKind;

pub(super) type Result<T, E = TableRefusal> = std::result::Result<T, E>;

pub enum TableRefusal {
    Move(MoveRefusal),
    Premove(PremoveRefusal),

    // Options.
    UnknownOption { typed: String, game: GameKind },
    BadValue { option: TableOption, typed: String, game: GameKind },
    Unplayable(GameKind, OptionError),
    TooManyPeople { people: usize },
    // The bot is a guest in its place.
    ClockTooLongHere,

    // Sitting down.
    Full,
    // They wait for a seat.
    Waiting,
    NotAtThisTable,
    // They have another fast table with other people.
    SeatedElsewhere,
    NotSolo,
    WasKicked,
    // It is only for those whom a seek has brought together.
    Sought,
    // An event has seated it, and runs it.
    Arranged,
    HasResigned,
    // A computer holds their seat.
    Away,
    PasswordAwaited,
    PasswordNeeded,

    // The stage.
    OldLobby,
    NotStarted,
    AlreadyStarted,
    MatchOver,
    NotFinished,
    Closed,
    Paused,
    NotPaused,
    // Closing means resigning, which they have yet to confirm.
    WouldResign,
    // A race has no deal to stop after.
    RaceGoesOn,
    // Others cannot be reached, but not for long enough to call the match off.
    AwaitOthers { until: Time },

    // Running a table.
    HostOnly,
    HostOrModeratorOnly,
    NoSuchOccupant,
    ComputerStays,
    RemovalTakesAll,
    NobodyWaits,
    NoMoreSeats,
    NoLargerGame,
    // Those for whom a switch was offered are gone, or have a seat.
    NobodyAsks,

    // Its places.
    PlaceTaken,
    TooManyPlaces,
    OthersPlayHere,
    NotAttached,
    HomeStays,

    // The game has refused its own shuffle, which is logged.
    Fault,
}

impl From<MoveRefusal> for TableRefusal {
    fn from(refusal: MoveRefusal) -> TableRefusal {
        TableRefusal::Move(refusal)
    }
}
