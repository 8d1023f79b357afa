//! Commands: what a typed line, a slash command or a button asks for.
//!
//! To add one, give it a variant of [`Command`] and a row in `catalog`, from which the parser, the
//! slash commands, the help and the reference are made. The compiler then asks for its arguments in
//! `Command::new`, and for its handler in the host's `router/dispatch.rs`.

mod argument;
mod button;
mod catalog;
mod code;
mod completion;
mod daily;
mod fields;
mod menu;
mod opponents;
mod options;
mod person_menu;
#[cfg(test)]
mod reference;
mod refusal;
mod suggestion;
mod typed;
mod usage;
mod words;

use strum::EnumDiscriminants;

use crate::ids::{GameKind, Occupant, TableId};
use crate::port::Request;
use crate::table::Attempt;
use refusal::bounded;

pub(crate) use argument::Arguments;
pub use button::{Button, match_id};
pub(crate) use catalog::MORE;
pub use catalog::{COMMANDS, Group, LAST, NAME, PAGE, PASSWORD, PERIOD, POST, PUBLIC};
pub use code::{CODE_LENGTH, split_off_code};
pub use completion::{Completable, LABEL_GAP, Unfinished, unfinished};
pub use fields::Fields;
pub use menu::menu;
pub use opponents::read_pace;
pub use options::pairs;
pub use person_menu::person_menu;
pub use refusal::{CommandRefusal, at_most};
pub use suggestion::{Suggestion, looks_familiar, names_a_move, nearest};
pub use usage::{command_line, option_value, span};
pub use words::chosen_name;
pub(crate) use words::{first_word, quotation};

/// What a person asks for, with its arguments. Text that was left out is empty, and `changes` are
/// pairs of key and value as typed. [`Verb`] has the same variants without arguments.
#[derive(Clone, Debug, PartialEq, Eq, EnumDiscriminants)]
#[strum_discriminants(name(Verb))]
pub enum Command {
    // Playing. A button names the match that it was made for, so that it cannot act on a later one.
    Create { changes: Vec<(String, String)> },
    Join { code: String },
    Watch { code: String },
    Ready { match_number: Option<u32> },
    Start { match_number: Option<u32> },
    Move(Attempt),
    Premove { choice: String },
    Hand,
    Table,
    Hint { more: bool },
    Leave,
    Back,
    Rematch,
    Aside,

    // Running a table.
    Options { changes: Vec<(String, String)> },
    Computer,
    Password,
    Hints(Target),
    Kick(Target),
    Admit(Target),
    Switch { match_number: Option<u32> },
    Pause,
    Resume,
    Stop,
    Close { confirmed: bool, match_number: Option<u32> },
    Detach,

    // Finding a game, and keeping up with several.
    // With a table, `Turns` chooses that one, and `word` names the question that it answers.
    Turns { word: String },
    Challenge { people: String, pace: String, changes: Vec<(String, String)> },
    Seek { choice: String },
    Offers { which: String },
    Accept { which: String },
    Refuse { which: String },
    Begin { which: String },
    Withdraw { which: String },

    // The daily deal. `word` is what was typed in place of a game.
    DailyPlay { word: String },
    DailyResults { choice: String },
    DailyHere { when: String },

    // Pings, and times without them.
    Notify { choice: String },
    Timezone { zone: String },
    Quiet { hours: String },
    Away { days: String },

    // Learning. `Greet` answers a mention of the bot.
    Greet,
    Help { topic: String },
    Rules,
    Tutorial { answer: String },
    House { action: String, text: String },

    // Finding people, and talk.
    List { page: String },
    Players { page: String },
    Whisper { to: String, text: String },
    Reply { to: String, text: String },
    Say { text: String },
    Shout { text: String },
    Block { person: String },
    Unblock { person: String },
    Report { text: String },

    // A player's own data.
    Name { name: String },
    Link { code: String },
    Unlink,
    Settings { changes: Vec<(String, String)> },
    Polls { choice: String },
    Privacy,
    Forget { confirmed: bool },

    // Scores and past matches.
    Highscores { choice: String },
    Stats { person: String },
    History { page: String },
    Replay { which: String },
    Review { which: String },
    Retry { which: String },
    Verify { which: String },

    // Club nights.
    ClubNight(Fields),
    ClubLeague(Fields),
    ClubStandings(Fields),
    ClubSeason(Fields),
    ClubSubstitute(Fields),
    ClubCorrect(Fields),
    ClubEnd(Fields),
    ClubOrganiser(Fields),
    ClubJoin { code: String },
    ClubLeave { code: String },
    ClubStart { code: String },
    ClubPause { code: String },
    ClubResume { code: String },
    ClubZone { zone: String },

    // For moderators.
    Policy,
    Games { choice: String },
    AllChat { choice: String },
    Defaults { options: String },
    DefaultHand { choice: String },
    Language { choice: String },
    Outsiders { choice: String },
    Ban { person: String },
    Unban { person: String },
    Reports { choice: String },
}

/// The person or computer that a command for a table is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Pressed(Occupant),
    /// A seat number, a mention, an id, a tag or a name.
    Typed(String),
}

/// A command, with the game and the table that its request names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedRequest {
    pub command: Command,
    pub game: Option<GameKind>,
    /// That of a button, of the message that a line replies to, or of the code in it. Other commands
    /// find theirs by who asks, and where.
    pub table: Option<TableId>,
}

impl Command {
    pub fn verb(&self) -> Verb {
        self.into()
    }

    fn new(verb: Verb, Arguments { word, text, changes }: Arguments) -> Command {
        let (match_number, confirmed) = (word.parse().ok(), word == "confirm");
        match verb {
            Verb::Create => Command::Create { changes },
            Verb::Join => Command::Join { code: word },
            Verb::Watch => Command::Watch { code: word },
            Verb::Ready => Command::Ready { match_number },
            Verb::Start => Command::Start { match_number },
            Verb::Move => Command::Move(Attempt::Typed(word)),
            Verb::Premove => Command::Premove { choice: word },
            Verb::Hand => Command::Hand,
            Verb::Table => Command::Table,
            Verb::Hint => Command::Hint { more: word == MORE },
            Verb::Leave => Command::Leave,
            Verb::Back => Command::Back,
            Verb::Rematch => Command::Rematch,
            Verb::Aside => Command::Aside,
            Verb::Options => Command::Options { changes },
            Verb::Computer => Command::Computer,
            Verb::Password => Command::Password,
            Verb::Hints => Command::Hints(Target::Typed(word)),
            Verb::Kick => Command::Kick(Target::Typed(word)),
            Verb::Admit => Command::Admit(Target::Typed(word)),
            Verb::Switch => Command::Switch { match_number },
            Verb::Pause => Command::Pause,
            Verb::Resume => Command::Resume,
            Verb::Stop => Command::Stop,
            Verb::Close => Command::Close { confirmed, match_number },
            Verb::Detach => Command::Detach,
            Verb::Turns => Command::Turns { word },
            Verb::Challenge => Command::Challenge { people: word, pace: text, changes },
            Verb::Seek => Command::Seek { choice: word },
            Verb::Offers => Command::Offers { which: word },
            Verb::Accept => Command::Accept { which: word },
            Verb::Refuse => Command::Refuse { which: word },
            Verb::Begin => Command::Begin { which: word },
            Verb::Withdraw => Command::Withdraw { which: word },
            Verb::DailyPlay => Command::DailyPlay { word },
            Verb::DailyResults => Command::DailyResults { choice: word },
            Verb::DailyHere => Command::DailyHere { when: word },
            Verb::Notify => Command::Notify { choice: word },
            Verb::Timezone => Command::Timezone { zone: word },
            Verb::Quiet => Command::Quiet { hours: word },
            Verb::Away => Command::Away { days: word },
            Verb::Greet => Command::Greet,
            Verb::Help => Command::Help { topic: word },
            Verb::Rules => Command::Rules,
            Verb::Tutorial => Command::Tutorial { answer: word },
            Verb::House => Command::House { action: word, text },
            Verb::List => Command::List { page: word },
            Verb::Players => Command::Players { page: word },
            Verb::Whisper => Command::Whisper { to: word, text },
            Verb::Reply => Command::Reply { to: word, text },
            Verb::Say => Command::Say { text },
            Verb::Shout => Command::Shout { text },
            Verb::Block => Command::Block { person: word },
            Verb::Unblock => Command::Unblock { person: word },
            Verb::Report => Command::Report { text },
            Verb::Name => Command::Name { name: word },
            Verb::Link => Command::Link { code: word },
            Verb::Unlink => Command::Unlink,
            Verb::Settings => Command::Settings { changes },
            Verb::Polls => Command::Polls { choice: word },
            Verb::Privacy => Command::Privacy,
            Verb::Forget => Command::Forget { confirmed },
            Verb::Highscores => Command::Highscores { choice: word },
            Verb::Stats => Command::Stats { person: word },
            Verb::History => Command::History { page: word },
            Verb::Replay => Command::Replay { which: word },
            Verb::Review => Command::Review { which: word },
            Verb::Retry => Command::Retry { which: word },
            Verb::Verify => Command::Verify { which: word },
            Verb::ClubNight => Command::ClubNight(Fields { line: word, pairs: changes }),
            Verb::ClubLeague => Command::ClubLeague(Fields { line: word, pairs: changes }),
            Verb::ClubStandings => Command::ClubStandings(Fields { line: word, pairs: changes }),
            Verb::ClubSeason => Command::ClubSeason(Fields { line: word, pairs: changes }),
            Verb::ClubSubstitute => Command::ClubSubstitute(Fields { line: word, pairs: changes }),
            Verb::ClubCorrect => Command::ClubCorrect(Fields { line: word, pairs: changes }),
            Verb::ClubEnd => Command::ClubEnd(Fields { line: word, pairs: changes }),
            Verb::ClubOrganiser => Command::ClubOrganiser(Fields { line: word, pairs: changes }),
            Verb::ClubJoin => Command::ClubJoin { code: word },
            Verb::ClubLeave => Command::ClubLeave { code: word },
            Verb::ClubStart => Command::ClubStart { code: word },
            Verb::ClubPause => Command::ClubPause { code: word },
            Verb::ClubResume => Command::ClubResume { code: word },
            Verb::ClubZone => Command::ClubZone { zone: word },
            Verb::Policy => Command::Policy,
            Verb::Games => Command::Games { choice: word },
            Verb::AllChat => Command::AllChat { choice: word },
            Verb::Defaults => Command::Defaults { options: word },
            Verb::DefaultHand => Command::DefaultHand { choice: word },
            Verb::Language => Command::Language { choice: word },
            Verb::Outsiders => Command::Outsiders { choice: word },
            Verb::Ban => Command::Ban { person: word },
            Verb::Unban => Command::Unban { person: word },
            Verb::Reports => Command::Reports { choice: word },
        }
    }
}

impl Verb {
    pub fn is_in(self, group: Group) -> bool {
        COMMANDS.iter().any(|spec| spec.verb == self && spec.group == group)
    }

    /// Whether it is about a table at which the actor may have a seat.
    pub fn is_for_a_table(self) -> bool {
        use Verb::{Aside, Back, Hand, Hint, Leave, Move, Ready, Rematch, Say, Start, Table};
        matches!(
            self,
            Ready | Start | Move | Hand | Table | Hint | Leave | Back | Rematch | Aside | Say
        ) || self == Verb::Premove
            || self.is_in(Group::Table)
    }
}

impl From<Command> for ParsedRequest {
    fn from(command: Command) -> ParsedRequest {
        ParsedRequest { command, game: None, table: None }
    }
}

pub fn parse(request: &Request) -> Result<ParsedRequest, CommandRefusal> {
    match request {
        Request::Text(text) => typed::read(text),
        // The host parses a line of chat only once it knows that it is a move in a race.
        Request::Chat(text) => typed::as_move(text),
        Request::Mention => Ok(Command::Greet.into()),
        Request::Command { path, arguments } => menu::read(path, arguments),
        Request::Press(id) | Request::Form { id, .. } => {
            button::read(id).ok_or(CommandRefusal::UnknownButton)
        }
    }
}
