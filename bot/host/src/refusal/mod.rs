//! Every reason to turn a request down: those of the parser and of a table, and the host's own.

mod daily;
mod slow;
mod guest;
mod wording;

use bettler_core::club::ClubRefusal;
use bettler_core::command::{CommandRefusal, Verb};
use bettler_core::ids::{GameKind, TableId};
use bettler_core::opponents::OfferRefusal;
use bettler_core::port::Text;
use bettler_core::settings::LimitedAction;
use bettler_core::table::TableRefusal;
use bettler_engine::RuleSetError;

use crate::store::{CommitError, StoreError};

pub(crate) use daily::DailyRefusal;
pub(crate) use guest::GuestRefusal;
pub(crate) use slow::SlowRefusal;

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;

pub(crate) enum Refusal {
    Command(CommandRefusal),
    Table(TableRefusal),
    Daily(DailyRefusal),
    Offer(OfferRefusal),
    Club(ClubRefusal),

    // Finding a table.
    NoTableHere,
    NoSuchCode,
    NotSeated,
    // They sit at another table than the one in this place.
    OtherTableHere,
    // The table would be a second fast one for someone else who sits at it.
    OthersPlayElsewhere,
    // The command fits each of these tables of theirs.
    WhichTable(Vec<TableId>),
    NoTableWaits,
    SeveralOccupants,
    Suspended,
    // They named another game than this, the larger one.
    SwitchesOnlyTo(GameKind),

    // Who may play where.
    BannedHere,
    BannedThere,
    Outsider,
    NoGamesHere,
    ShownHere,
    ModeratorOnly,
    NotInThread,
    Guest(GuestRefusal),
    MissingPermissions(Vec<String>),
    WrongPassword(Verb, TableId),
    // Their seat belongs to their account on the platform of this name.
    OtherPlatform(Text),

    // Hints, lessons and past matches.
    NoHints,
    NoHintsInRace,
    NoDecisionThere,
    RetryAtTable,
    OldRetry,
    RetryOrTable,
    NothingToDecide,
    LessonAtTable,
    NoSuchMatch,
    NoReplay,
    // Others are still to play its cards.
    Withheld,
    NoReviewOfRace,

    // Highscores, and posting them.
    BadPeriod,
    NothingToPost,
    PostInDirect,
    MayNotWrite,

    // Talk.
    NoSpeech,
    TalkInRace,
    WhisperInTheOpen,
    NoWhisperer,
    TooManyBlocks,
    Yourself,
    NoSuchPlayer,
    // These three hold names, as far as the reader may know them.
    SeveralPlayers(Text),
    NoWhispers(Text),
    WhisperUndelivered(Text),
    // The line answers a message that is too old to tell whether it was a whisper.
    OldReply,

    // Names and linked accounts.
    NameTaken,
    LinkInTheOpen,
    NoSuchLink,
    LinkSamePlatform,
    NoLinkWaits,
    NotLinked,
    BadName,
    Seated { own: bool },
    ForgetSeated(GameKind),

    // Settings.
    ListFull,
    TooManyChannels,
    BadDefaults,
    NoLastOptions,
    UnknownSetting(String),
    BadChoice { key: &'static str, typed: String, values: &'static [&'static str] },
    NoPolls,
    NoPanels,
    Slow(SlowRefusal),

    // Rule sets.
    NoHouseRules,
    NoSuchRuleSet { typed: String, known: Vec<String> },
    BadRuleSet(RuleSetError),
    NoSuchRule { typed: String, known: Vec<String> },
    BadRuleSwitch(RuleSetError),
    BadRuleSetName,
    RuleSetIsBuiltIn,
    RuleSetOfAnother,
    TooManyRuleSets,

    // Limits and faults.
    TooFast,
    TooOften { action: LimitedAction, seconds: u64 },
    TooManyTables,
    // One more table would make each turn on this platform take this many seconds.
    TooSlow { seconds: u64 },
    TooManyUnfinished,
    Busy,
    Fault,
    // What the request went by has changed meanwhile, so nothing was done.
    Outdated,
    // The event was handled before; nobody is told.
    Repeat,
}

impl From<CommandRefusal> for Refusal {
    fn from(refusal: CommandRefusal) -> Refusal {
        Refusal::Command(refusal)
    }
}

impl From<ClubRefusal> for Refusal {
    fn from(refusal: ClubRefusal) -> Refusal {
        Refusal::Club(refusal)
    }
}

impl From<OfferRefusal> for Refusal {
    fn from(refusal: OfferRefusal) -> Refusal {
        Refusal::Offer(refusal)
    }
}

impl From<TableRefusal> for Refusal {
    fn from(refusal: TableRefusal) -> Refusal {
        match refusal {
            TableRefusal::Fault => Refusal::Fault,
            refusal => Refusal::Table(refusal),
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        tracing::error!(%error, "a request failed");
        Refusal::Fault
    }
}

impl From<CommitError> for Refusal {
    fn from(error: CommitError) -> Refusal {
        match error {
            CommitError::Repeat => Refusal::Repeat,
            CommitError::Outdated => Refusal::Outdated,
            CommitError::NameTaken => Refusal::Busy,
            CommitError::SeatedElsewhere => TableRefusal::SeatedElsewhere.into(),
            CommitError::PlaceTaken => TableRefusal::PlaceTaken.into(),
            CommitError::Fault(error) => error.into(),
        }
    }
}
