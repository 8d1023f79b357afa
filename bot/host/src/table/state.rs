//! What a table is made of. Its serialised form is the stored snapshot: it holds no player's name.

use bettler_engine::{Proof, Seat, Seed, Settings, Time};
use serde::{Deserialize, Serialize};

use super::history::History;
use super::race::Race;
use super::{End, Motion, Options, Outage};
use crate::games::{AnyMatch, Draft, GameKind};
use crate::port::{Language, Place, Platform};
use crate::store::PlayerId;

/// Random, so that a button from another database never names a table of this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct TableId(pub(crate) i64);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) id: TableId,
    pub(crate) game: GameKind,
    pub(crate) code: String,
    /// Without one, the table goes by its host's name.
    pub(crate) name: Option<String>,
    /// The server of the home place, or the player whose DM that is: what highscores and limits go by.
    pub(crate) server: String,
    /// It is listed outside its own servers too.
    pub(crate) public: bool,
    pub(crate) host: PlayerId,
    pub(crate) lock: Lock,
    pub(crate) options: Options,
    pub(crate) venues: Vec<Venue>,
    pub(super) venues_ever: u32,
    /// Places that took no more messages, and get the table back if they come back.
    #[serde(default)]
    pub(crate) lost: Vec<LostVenue>,
    /// The seats that are taken. From the first deal on, that is all of them.
    pub(crate) chairs: Vec<Chair>,
    /// Newcomers to a sitting, who get a seat at the next deal.
    pub(crate) waiting: Vec<Person>,
    pub(super) kicked: Vec<PlayerId>,
    /// Counts from 1.
    pub(crate) match_number: u32,
    /// Secret until the match ends.
    pub(crate) seed: Seed,
    pub(crate) stage: Stage,
    /// Totals over the matches finished at this table.
    pub(crate) evening: Vec<(Who, i32)>,
    /// When a person last did something here, or the stage changed.
    pub(crate) active_at: Time,
    /// Rises whenever the table is worth a new message, on a platform that does not edit.
    pub(crate) news: u32,
    /// Rises with each change after which a message may have to look as it once did.
    #[serde(default)]
    pub(crate) edition: u32,
    /// A platform that it needs is down, so it stands still.
    #[serde(default)]
    pub(crate) outage: Option<Outage>,
    /// Outages up to this time have been made up for.
    #[serde(default)]
    pub(super) made_up_to: Time,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Stage {
    Open,
    Ongoing(Play),
    Finished(Play),
    Closed(Closing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Closing {
    ByHand,
    Idle,
    Deserted,
    /// The match was finished, and nobody asked for another.
    Over,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Play {
    pub(crate) game: AnyMatch,
    /// The options with which this match was started.
    pub(super) settings: Settings,
    pub(super) proof: Proof,
    pub(crate) deals: usize,
    /// Only one person has sat in this match.
    pub(crate) solo: bool,
    /// As the lobby said.
    pub(super) rated: bool,
    #[serde(default)]
    pub(crate) history: History,
    #[serde(default)]
    pub(super) end: Option<End>,
    #[serde(default)]
    pub(super) votes: Vec<(Motion, PlayerId)>,
    /// All have agreed that this deal is the last.
    #[serde(default)]
    pub(crate) stopping: bool,
    /// Nothing happens by itself before this time, so that people can follow.
    pub(super) next_at: Time,
    pub(crate) paused_at: Option<Time>,
    /// Whose pause it is. Without an owner, any player may end it.
    #[serde(default)]
    pub(crate) paused_by: Option<PlayerId>,
    /// Who took each of the pauses that count against a player.
    #[serde(default)]
    pub(super) pauses: Vec<PlayerId>,
    /// Only a timed game has this, and its seats have no prompts.
    pub(crate) race: Option<Race>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lock {
    None,
    /// The host wants a password and has not given it yet. Nobody can join.
    Awaited,
    Hash(String),
}

/// A place that sees the table.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Venue {
    /// Never used twice at one table.
    pub(crate) number: u32,
    /// The table was opened here.
    pub(super) home: bool,
    pub(crate) place: Place,
    /// `None` for a DM.
    pub(crate) server: Option<String>,
    pub(crate) language: Language,
    /// The player at this table whose DM this place is.
    pub(crate) direct: Option<PlayerId>,
    /// Who had the table shown here without sitting down.
    pub(crate) watcher: Option<PlayerId>,
    /// Who sat down from here. The table leaves the place when they leave it.
    #[serde(default)]
    pub(super) brought_by: Option<PlayerId>,
    /// The permission without which nothing can be posted here.
    pub(crate) missing_permission: Option<String>,
    pub(super) host_was_told: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LostVenue {
    pub(crate) venue: Venue,
    /// Those who had come from there.
    pub(super) people: Vec<PlayerId>,
}

/// Who a seat belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Who {
    Person(PlayerId),
    /// Its number, from 1, gives it its name.
    Computer(u8),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Chair {
    pub(super) sitter: Sitter,
    /// How many prompts this seat has had in this match. A count for the whole table would tell
    /// one seat how often the others were asked.
    pub(crate) prompts: u32,
    pub(crate) prompt: Option<Prompt>,
    /// Like [`Table::news`], for this seat's hand.
    pub(crate) news: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Sitter {
    Person(Person),
    Computer(u8),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) id: PlayerId,
    /// Where they sat down. A linked account elsewhere does not reach this seat.
    pub(crate) platform: Platform,
    pub(crate) presence: Presence,
    /// The id of the event with which they said they were ready.
    pub(crate) ready: Option<String>,
    /// The shared place they last came from.
    pub(super) from: Option<Place>,
    /// The shared place in which their hand is shown; `None` is their DM.
    pub(crate) panel: Option<Place>,
    /// They want it to start out in the place they came from.
    pub(super) likes_panel: bool,
    pub(crate) reach: Reach,
    /// A message to their DM has failed, and their place was told.
    pub(crate) direct_closed: bool,
    /// The host lets them take hints.
    pub(crate) hints: bool,
    /// Timeouts in a row.
    pub(crate) timeouts: u8,
    /// They needed their last reminder, so the next one comes at once.
    pub(super) needs_reminder: bool,
    /// No clock runs for them before this time, unless they move first.
    #[serde(default)]
    pub(super) excused_until: Option<Time>,
    /// For someone who waits: the host has agreed to add a seat for them.
    #[serde(default)]
    pub(super) admitted: bool,
}

/// What is known of a person's DM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reach {
    /// It needs no invitation, and if it fails there is a panel.
    Assumed,
    /// They do not count as ready until it is known to work.
    Unchecked,
    Checked,
}

/// In every state but `Here` a computer holds the seat, and the player is free to sit elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Presence {
    Here,
    TimedOut,
    Left,
    /// Put their solo game aside.
    Aside,
    Kicked,
    Resigned,
}

impl Presence {
    /// Whether the seat is still theirs.
    pub(crate) fn may_return(self) -> bool {
        !matches!(self, Presence::Kicked | Presence::Resigned)
    }
}

/// A decision that a seat has before it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Prompt {
    /// The choices as they were offered; when they change, it is a new decision.
    pub(super) choices: String,
    /// The host will make this move, so nobody is asked.
    pub(crate) forced: bool,
    pub(crate) delivery: Option<Delivery>,
    /// The platform keeps failing to deliver it.
    #[serde(default)]
    pub(super) delayed_since: Option<Time>,
    pub(crate) reminded_at: Option<Time>,
    pub(crate) draft: Draft,
    /// In a window, the move that is kept back until it closes.
    pub(crate) answer: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Delivery {
    /// By the platform's clock, to compare with typed moves. `None` if the delivery failed.
    pub(super) seen_at: Option<Time>,
    /// By the host's clock.
    pub(super) clock_from: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PromptId {
    pub(crate) match_number: u32,
    pub(crate) seat: Seat,
    pub(crate) number: u32,
}

impl Chair {
    pub(super) fn new(sitter: Sitter) -> Chair {
        Chair { sitter, prompts: 0, prompt: None, news: 0 }
    }

    pub(crate) fn who(&self) -> Who {
        match &self.sitter {
            Sitter::Person(person) => Who::Person(person.id),
            Sitter::Computer(number) => Who::Computer(*number),
        }
    }

    pub(crate) fn person(&self) -> Option<&Person> {
        match &self.sitter {
            Sitter::Person(person) => Some(person),
            Sitter::Computer(_) => None,
        }
    }

    pub(super) fn person_mut(&mut self) -> Option<&mut Person> {
        match &mut self.sitter {
            Sitter::Person(person) => Some(person),
            Sitter::Computer(_) => None,
        }
    }

    /// The person who plays this seat now, unless a computer does.
    pub(crate) fn player(&self) -> Option<&Person> {
        self.person().filter(|person| person.presence == Presence::Here)
    }

    /// The prompt that a person has to answer.
    pub(crate) fn question(&self) -> Option<&Prompt> {
        self.player()
            .and(self.prompt.as_ref())
            .filter(|prompt| !prompt.forced && prompt.answer.is_none())
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.person()
            .is_none_or(|person| person.ready.is_some() && person.reach != Reach::Unchecked)
    }
}

impl Person {
    pub(super) fn new(
        id: PlayerId,
        platform: Platform,
        from: Option<Place>,
        reach: Reach,
    ) -> Person {
        Person {
            id,
            platform,
            likes_panel: false,
            presence: Presence::Here,
            ready: None,
            from,
            panel: None,
            reach,
            direct_closed: false,
            hints: false,
            timeouts: 0,
            needs_reminder: false,
            excused_until: None,
            admitted: false,
        }
    }
}

impl Table {
    /// Whether the table holds its places and players.
    pub(crate) fn is_live(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Ongoing(_))
    }

    pub(crate) fn ongoing(&self) -> Option<&Play> {
        match &self.stage {
            Stage::Ongoing(play) => Some(play),
            _ => None,
        }
    }

    /// The match that is going on or has just finished.
    pub(crate) fn play(&self) -> Option<&Play> {
        match &self.stage {
            Stage::Ongoing(play) | Stage::Finished(play) => Some(play),
            Stage::Open | Stage::Closed(_) => None,
        }
    }

    pub(super) fn ongoing_mut(&mut self) -> Option<&mut Play> {
        match &mut self.stage {
            Stage::Ongoing(play) => Some(play),
            _ => None,
        }
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        Seat::all(self.chairs.len()).zip(&self.chairs)
    }

    pub(crate) fn lineup(&self) -> Vec<Who> {
        self.chairs.iter().map(Chair::who).collect()
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = &Person> {
        self.chairs.iter().filter_map(Chair::person)
    }

    /// Everyone whom the table may have to name.
    pub(crate) fn cast(&self) -> Vec<PlayerId> {
        let earlier = self.play().into_iter().flat_map(|play| play.history.sitters());
        let people = self.people().chain(&self.waiting).map(|person| person.id);
        people
            .chain([self.host])
            .chain(earlier.filter_map(Who::player))
            .chain(self.watchers())
            .collect()
    }

    /// The people who play their own seats.
    pub(crate) fn players(&self) -> impl Iterator<Item = &Person> {
        self.chairs.iter().filter_map(Chair::player)
    }

    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.seats().find(|(_, chair)| chair.who() == Who::Person(player)).map(|(seat, _)| seat)
    }

    pub(crate) fn person(&self, player: PlayerId) -> Option<&Person> {
        self.people().find(|person| person.id == player)
    }

    /// Someone who has a seat here or waits for one.
    pub(crate) fn anyone(&self, player: PlayerId) -> Option<&Person> {
        self.people().chain(&self.waiting).find(|person| person.id == player)
    }

    pub(super) fn person_mut(&mut self, player: PlayerId) -> Option<&mut Person> {
        self.chairs.iter_mut().filter_map(Chair::person_mut).find(|person| person.id == player)
    }

    pub(crate) fn venue(&self, place: &Place) -> Option<&Venue> {
        self.venues.iter().find(|venue| venue.place == *place)
    }

    /// The latest prompt of `seat`, open or not.
    pub(crate) fn prompt_id(&self, seat: Seat) -> PromptId {
        PromptId {
            match_number: self.match_number,
            seat,
            number: self.chairs[seat.index()].prompts,
        }
    }

    /// Only computers are left in a match.
    pub(crate) fn is_deserted(&self) -> bool {
        self.ongoing().is_some() && self.players().next().is_none()
    }

    /// The match, unless it is paused or deserted, or waits for an outage to end.
    pub(crate) fn running(&self) -> Option<&Play> {
        self.ongoing()
            .filter(|play| play.paused_at.is_none() && self.outage.is_none() && !self.is_deserted())
    }
}
