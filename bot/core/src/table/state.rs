//! What a table is made of. Its serialised form is the stored snapshot: it holds no player's name.

use std::collections::BTreeMap;

use bettler_engine::{Proof, Seat, Seed, Settings, Time};
use serde::{Deserialize, Serialize};

use super::chair::Prompt;
use super::guest::Guest;
use super::history::History;
use super::mode::ModeState;
use super::quiet::SlowPerson;
use super::{Arrangement, Chair, End, Motion, Options, Origin, Outage, Person};
use crate::games::AnyMatch;
use crate::ids::{GameKind, Occupant, PlayerId, PromptId, TableId};
use crate::port::{Language, Place};

#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    pub id: TableId,
    /// Which game is played here. The cards are in [`Play::game`].
    pub game: GameKind,
    pub code: String,
    /// Without one, the table goes by its host's name.
    pub name: Option<String>,
    /// The server of the home place, or the player whose DM that is: what highscores and limits go by.
    pub server: String,
    /// It is listed outside its own servers too.
    pub public: bool,
    #[serde(default)]
    pub origin: Origin,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) arrangement: Option<Box<Arrangement>>,
    pub host: PlayerId,
    pub lock: PasswordLock,
    pub options: Options,
    #[serde(rename = "venues")]
    pub places: Vec<AttachedPlace>,
    /// How many places it has had, which numbers the next.
    #[serde(rename = "venues_ever")]
    pub(super) places_ever: u32,
    /// Places that took no more messages, and get the table back if they come back.
    #[serde(default)]
    pub lost: Vec<LostPlace>,
    /// The seats that are taken. From the first deal on, that is all of them.
    pub chairs: Vec<Chair>,
    /// Newcomers to a sitting, who get a seat at the next deal, or those who found the lobby full.
    pub waiting: Vec<Person>,
    /// Those of whom the host was told that they wait in this lobby.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) announced: Vec<PlayerId>,
    pub(super) kicked: Vec<PlayerId>,
    /// Counts from 1.
    pub match_number: u32,
    /// Secret until the match ends.
    pub seed: Seed,
    /// The seed of a rematch. The host draws it when a match ends, so that it is sealed before
    /// anyone's Rematch goes into the shuffle.
    #[serde(default)]
    pub next_seed: Option<Seed>,
    pub stage: Stage,
    /// Totals over the matches finished at this table.
    #[serde(rename = "evening")]
    pub running_totals: Vec<(Occupant, i32)>,
    /// When a person last did something here, or the stage changed.
    pub active_at: Time,
    /// Where messages are appended instead of edited, the table gets a new one when this rises.
    #[serde(rename = "news")]
    pub repost_count: u32,
    /// Rises with each step that may make a screen look as it did earlier, such as a resume.
    #[serde(default, rename = "edition")]
    pub undo_count: u32,
    /// A platform that it needs is down, so it stands still.
    #[serde(default)]
    pub outage: Option<Outage>,
    /// The time lost to outages has been given back to the clocks up to this moment.
    #[serde(default)]
    pub made_up_to: Time,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) slow: BTreeMap<PlayerId, SlowPerson>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Stage {
    Open,
    Ongoing(Play),
    Finished(Play),
    Closed(CloseReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CloseReason {
    ByHand,
    Idle,
    Deserted,
    /// The match was finished, and nobody asked for another.
    Over,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Play {
    /// The engine's state of this match.
    pub game: AnyMatch,
    /// The options with which this match was started.
    pub(super) settings: Settings,
    pub(super) proof: Proof,
    pub deals: usize,
    /// How many tricks have ended, over all deals.
    #[serde(default)]
    pub tricks: u32,
    /// Only one person has sat in this match.
    pub solo: bool,
    /// As the lobby announced it.
    pub(super) rated: bool,
    #[serde(default)]
    pub history: History,
    #[serde(default)]
    pub(super) end: Option<End>,
    #[serde(default)]
    pub(super) votes: Vec<(Motion, PlayerId)>,
    /// All have agreed that this deal is the last.
    #[serde(default)]
    pub stopping: bool,
    /// Nothing happens by itself before this time, so that people can follow.
    pub(super) next_at: Time,
    pub paused_at: Option<Time>,
    /// Whose pause it is. Without an owner, any player may end it.
    #[serde(default)]
    pub paused_by: Option<PlayerId>,
    /// Who took each of the pauses that count against a player.
    #[serde(default)]
    pub(super) pauses: Vec<PlayerId>,
    #[serde(rename = "race")]
    pub mode: ModeState,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum PasswordLock {
    None,
    /// The host wants a password and has not given it yet. Nobody can join.
    Awaited,
    Hash(String),
}

/// A place that sees the table.
#[derive(Clone, Serialize, Deserialize)]
pub struct AttachedPlace {
    /// Never used twice at one table.
    pub number: u32,
    /// The table was opened here.
    pub(super) home: bool,
    pub place: Place,
    /// The channel that it is a thread of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<Place>,
    /// `None` for a DM.
    pub server: Option<String>,
    pub language: Language,
    /// The player at this table whose DM this place is.
    pub direct: Option<PlayerId>,
    /// Who had the table shown here without sitting down.
    pub watcher: Option<PlayerId>,
    /// Who sat down from here. The table leaves the place when they leave it.
    #[serde(default)]
    pub(super) brought_by: Option<PlayerId>,
    /// A permission that the bot lacks here, and cannot post without.
    pub missing_permission: Option<String>,
    /// The table's host was told of `missing_permission`.
    pub(super) host_was_told: bool,
    /// The bot is no member here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) guest: Option<Guest>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LostPlace {
    #[serde(rename = "venue")]
    pub attached: AttachedPlace,
    /// Those who had come from there.
    pub(super) people: Vec<PlayerId>,
}

impl Table {
    /// Whether the table holds its places and players.
    pub fn is_live(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Ongoing(_))
    }

    pub(crate) fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open)
    }

    /// Whether a match is going on in which only one person has sat.
    pub(crate) fn is_solo(&self) -> bool {
        self.ongoing().is_some_and(|play| play.solo)
    }

    pub fn ongoing(&self) -> Option<&Play> {
        match &self.stage {
            Stage::Ongoing(play) => Some(play),
            _ => None,
        }
    }

    /// The match that is going on or has just finished.
    pub fn play(&self) -> Option<&Play> {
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

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        Seat::all(self.chairs.len()).zip(&self.chairs)
    }

    pub fn lineup(&self) -> Vec<Occupant> {
        self.chairs.iter().map(Chair::who).collect()
    }

    pub fn people(&self) -> impl Iterator<Item = &Person> {
        self.chairs.iter().filter_map(Chair::person)
    }

    pub(super) fn people_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.chairs.iter_mut().filter_map(Chair::person_mut)
    }

    pub(super) fn prompts_mut(&mut self) -> impl Iterator<Item = &mut Prompt> {
        self.chairs.iter_mut().filter_map(|chair| chair.prompt.as_mut())
    }

    /// Everyone whom the table may have to name.
    pub fn named_players(&self) -> Vec<PlayerId> {
        let earlier = self.play().into_iter().flat_map(|play| play.history.occupants());
        let people = self.people().chain(&self.waiting).map(|person| person.id).chain([self.host]);
        people.chain(earlier.filter_map(Occupant::player)).chain(self.watchers()).collect()
    }

    /// The people who play their own seats.
    pub fn players(&self) -> impl Iterator<Item = &Person> {
        self.chairs.iter().filter_map(Chair::player)
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        let who = Occupant::Person(player);
        self.seats().find(|(_, chair)| chair.who() == who).map(|(seat, _)| seat)
    }

    pub fn person(&self, player: PlayerId) -> Option<&Person> {
        self.people().find(|person| person.id == player)
    }

    /// Someone who has a seat here or waits for one.
    pub fn anyone(&self, player: PlayerId) -> Option<&Person> {
        self.people().chain(&self.waiting).find(|person| person.id == player)
    }

    pub(super) fn person_mut(&mut self, player: PlayerId) -> Option<&mut Person> {
        self.people_mut().find(|person| person.id == player)
    }

    pub fn attached(&self, place: &Place) -> Option<&AttachedPlace> {
        self.places.iter().find(|attached| attached.place == *place)
    }

    /// The latest prompt of `seat`, open or not.
    pub fn prompt_id(&self, seat: Seat) -> PromptId {
        let number = self.chairs[seat.index()].prompts;
        PromptId { match_number: self.match_number, seat, number }
    }

    /// Only computers are left in a match.
    pub fn is_deserted(&self) -> bool {
        self.ongoing().is_some() && self.players().next().is_none()
    }

    /// The match, unless it is paused, deserted or resting, or waits for an outage to end.
    pub fn running(&self) -> Option<&Play> {
        self.ongoing()
            .filter(|play| play.paused_at.is_none() && self.outage.is_none() && !self.is_deserted())
            .filter(|_| !self.is_resting())
    }
}
