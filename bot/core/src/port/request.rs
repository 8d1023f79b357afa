//! What people ask, and what they are answered.

use bettler_engine::Time;

use super::{Account, Content, Language, MessageId, Place, Text};
use crate::ids::PartId;

/// One thing that one person did. It has no `Debug`, since it may hold a password or cards.
#[derive(Clone)]
pub struct Incoming {
    /// The platform's id for this event. An event that comes twice is applied once.
    pub event: String,
    /// When it happened, by the clock that also times deliveries on this platform.
    pub at: Time,
    pub account: Account,
    /// The account's display name, as it is. It should be the same in every place.
    pub name: String,
    /// What they are called in this place's server, if they have a name of their own there.
    pub nickname: Option<String>,
    pub place: Place,
    pub kind: PlaceKind,
    /// The channel that the place is a thread of. For a line in a thread that is no place of its
    /// own, it is the place itself. For a [`PlaceKind::Guest`] place that is no thread, it is the
    /// place that its channel would be with the bot in it.
    pub parent: Option<Place>,
    /// The server that the place belongs to, or on Matrix the room; highscores and limits go by it.
    pub server: Option<String>,
    /// The person may moderate this place.
    pub moderator: bool,
    /// Permissions that the bot lacks here and cannot show a table without, by the platform's names.
    /// Where the bot is a guest, it has the person's permissions.
    pub missing_permissions: Vec<String>,
    /// The language of the person's app, if the platform reports it.
    pub language: Option<Language>,
    /// The message that a line in a DM answers.
    pub replying_to: Option<RepliedTo>,
    pub request: Request,
}

/// Stands among missing permissions where the bot has not been added to a private thread.
pub const THREAD_MEMBERSHIP: &str = "Thread Membership";

#[derive(Clone, Debug)]
pub struct RepliedTo {
    pub message: MessageId,
    /// By the clock of [`Incoming::at`]; `None` if the platform no longer tells.
    pub sent_at: Option<Time>,
    /// The line has the command prefix, so it is no answer to a whisper.
    pub is_command: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    /// A shared place in which the bot may open threads.
    Threaded,
    /// Any other shared place, a thread included.
    Shared,
    /// A shared place that the bot is no member of, such as a DM between people. There it can only
    /// answer requests, and post and edit for a quarter of an hour after each. It opens no threads,
    /// hears of no chat and counts on nobody's DM. The adapter tells the outbox when the place comes
    /// into reach and goes out of it.
    Guest,
    /// The bot's DM with this person.
    Direct,
}

#[derive(Clone)]
pub enum Request {
    /// A line meant for the bot, less any command prefix. It is handled once, even if it is refused.
    Text(String),
    /// A line in a shared place that has no prefix. Unless it is a move in a race there, the answer
    /// is [`Answer::Silent`].
    Chat(String),
    /// The bot was named in chat. The answer is an [`Answer::Note`] that anyone may see.
    Mention,
    /// An entry of the menu, such as `["bettler", "play"]`, with its arguments as text.
    Command { path: Vec<String>, arguments: Vec<(String, String)> },
    /// The id of an [`Action`](super::Action).
    Press(String),
    /// A [`Form`], filled in.
    Form { id: String, value: String },
}

/// What the one who asked is to see, privately where the platform can do that. Whatever it reports
/// is already committed.
#[derive(Clone, Debug)]
pub enum Answer {
    /// A repeat of an event that was handled before.
    Repeat,
    /// There is nothing to say. Acknowledge it unseen, where the platform demands an answer.
    Silent,
    /// The outbox shows the effect. Show this only where the platform demands an answer.
    Done(Content),
    Note(Content),
    /// A note that may name the actor's cards. Nobody else must see it.
    Private(Content),
    /// A note that takes the place of the pressed message, if that one is a private note.
    Menu(Content),
    /// Show this person their hand, with `note` above it: send it through `Outbox::claim`, or have
    /// it posted anew with `Outbox::resend`.
    Hand {
        part: PartId,
        note: Text,
        /// They asked for it or need the note. If not, they have just moved, and a platform that
        /// appends sends nothing.
        wanted: bool,
    },
    /// Ask for a secret.
    Form(Form),
    /// Open a thread of this name (bare words) and hand in the same request from there, as a
    /// [`PlaceKind::Shared`] place. If that cannot be done, hand it in as such from where it came.
    Thread {
        name: String,
    },
}

/// A private question.
#[derive(Clone, Debug)]
pub struct Form {
    /// Comes back in [`Request::Form`]. At most 100 ASCII characters.
    pub id: String,
    pub title: String,
    pub label: String,
    pub required: bool,
    pub max_chars: u16,
    pub several_lines: bool,
    /// What to ask in a DM, on a platform without forms.
    pub question: Text,
    /// A note that anyone may see. It has a button that opens the form, or points to the DM.
    pub otherwise: Content,
}

/// The few things that an adapter has to say on its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phrase {
    /// There is too much to do; the request was not looked at.
    Busy,
    /// The bot has come into a shared place.
    Greeting,
    /// The bot has come into a DM that a person opened.
    DirectGreeting,
    /// A message from the person of this name could not be decrypted.
    Unreadable(String),
    /// The person wrote from a device that they have not verified, and so gets no private messages there.
    UnverifiedDevice,
    /// An answer comes without its file, since the platform takes no more uploads for now.
    FileRefused,
    /// The bot's commands are in this server, but the bot is not. This link adds it.
    NotInServer(String),
    /// The hand is being posted as a message of its own.
    HandFollows,
    /// The table was opened in this thread.
    OpenedIn(Place),
    /// How to play and stop where one keyboard serves `people` players.
    AtTheKeyboard {
        people: usize,
    },
    /// What to call one of them, counting from 1.
    PlayerName {
        number: usize,
        people: usize,
    },
    /// The keyboard goes to the player of this name.
    HandOver(String),
    /// The record of a match went to this file, or to none.
    RecordSaved(Option<String>),
    Label(Label),
}

/// The full-screen terminal's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    Continue,
    Close,
    Quit,
    ShowCards,
    NextCard,
    /// What a key does.
    Choose,
    Scroll,
    Hint,
    Help,
    /// Stands in the empty input line.
    TypeHere,
    Working,
    /// More text is below.
    More,
    Log,
    /// What the marks on cards mean.
    Trump,
    Received,
    Cards(usize),
    Tricks(usize),
    Score(String),
    InSeconds(u64),
    /// The window has to be at least this large.
    TooSmall {
        columns: u16,
        rows: u16,
    },
    /// All the keys, for the help.
    Keys,
    /// Whom a line counts for, where people share the keyboard.
    Sharing,
    /// What was typed is no answer to the lesson that is shown.
    InLesson,
    /// The records went to this file.
    Saved(String),
}
