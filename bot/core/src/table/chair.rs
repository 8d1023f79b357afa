//! A seat at a table: who holds it, and the decision that it has before it.

use bettler_engine::{Seat, Time};
use serde::{Deserialize, Serialize};

use super::premoves::Plan;
use super::turn_clock::Pings;
use crate::games::{Coaching, Draft, Premove};
use crate::ids::{Occupant, PlayerId};
use crate::port::{Place, Platform};

#[derive(Clone, Serialize, Deserialize)]
pub struct Chair {
    #[serde(rename = "sitter")]
    pub(super) holder: SeatHolder,
    /// How many prompts this seat has had in this match. A count for the whole table would tell
    /// one seat how often the others were asked.
    pub prompts: u32,
    pub prompt: Option<Prompt>,
    /// Like [`Table::repost_count`], for this seat's hand.
    #[serde(rename = "news")]
    pub repost_count: u32,
    /// Its computer only fills the table up, and so gives way to the next person who joins.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) fills_in: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum SeatHolder {
    Person(Person),
    Computer(u8),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub id: PlayerId,
    /// Where they sat down. A linked account elsewhere does not reach this seat.
    pub platform: Platform,
    pub presence: Presence,
    /// The id of the event with which they said they were ready.
    pub ready: Option<String>,
    /// The shared place they last came from.
    pub(super) from: Option<Place>,
    /// The shared place in which their hand is shown; `None` is their DM.
    pub panel: Option<Place>,
    /// They want their hand in the place that they came from when a match starts.
    pub(super) likes_panel: bool,
    #[serde(rename = "reach")]
    pub dm_status: DmStatus,
    /// A message to their DM has failed, and their place was told.
    pub direct_closed: bool,
    /// The host lets them take hints.
    pub hints: bool,
    /// Timeouts in a row.
    pub timeouts: u8,
    /// They needed their last reminder, so the next one comes at once.
    pub(super) needs_reminder: bool,
    /// No clock runs for them before this time, unless they move first.
    #[serde(default)]
    pub(super) excused_until: Option<Time>,
    /// Their premoves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) plan: Option<Box<Plan>>,
    /// For someone who waits: the host has agreed to add a seat for them.
    #[serde(default)]
    pub(super) admitted: bool,
    /// For someone who waits at an arranged table: the seat that they get.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) takes: Option<Seat>,
    /// They played the last match in their DM, and so are asked there about a rematch.
    #[serde(default)]
    pub lobby_in_direct: bool,
}

/// What is known of a person's DM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DmStatus {
    /// It needs no invitation, and if it fails there is a panel.
    Assumed,
    /// They do not count as ready until it is known to work.
    Unchecked,
    Checked,
}

/// In every state but `Here` a computer holds the seat, and the player is free to sit elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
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
    pub fn may_return(self) -> bool {
        !matches!(self, Presence::Kicked | Presence::Resigned)
    }
}

/// A decision that a seat has before it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Prompt {
    /// A hash of the choices that were offered; when they change, it is a new decision.
    pub(super) choices: String,
    /// There is only one legal move, which is made without asking.
    pub(crate) forced: bool,
    /// There is only one legal move, which nobody else can know.
    #[serde(default)]
    pub(super) only: bool,
    /// The premove that is to answer it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) premove: Option<Premove>,
    /// One that was meant for it, and is not legal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) lapsed: Option<Premove>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<Hint>,
    pub(crate) delivery: Option<Delivery>,
    /// The platform keeps failing to deliver it.
    #[serde(default)]
    pub(super) delayed_since: Option<Time>,
    pub(crate) reminded_at: Option<Time>,
    #[serde(default, skip_serializing_if = "Pings::is_unused")]
    pub(crate) pings: Pings,
    pub draft: Draft,
    /// In a window, the move that is kept back until it closes.
    pub answer: Option<String>,
}

/// A computer's advice, which a person has asked for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hint {
    pub notation: String,
    /// A hint that was stored under schema 1 has none.
    #[serde(default)]
    pub coaching: Option<Box<Coaching>>,
}

impl Hint {
    pub fn new(coaching: Coaching) -> Hint {
        Hint {
            notation: coaching.subject.appraisal.choice.clone(),
            coaching: Some(Box::new(coaching)),
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Delivery {
    /// By the platform's clock, to compare with typed moves. `None` if the delivery failed.
    pub(super) seen_at: Option<Time>,
    /// By the host's clock.
    pub(super) clock_from: Time,
}

impl Chair {
    pub(super) fn new(holder: SeatHolder) -> Chair {
        Chair { holder, prompts: 0, prompt: None, repost_count: 0, fills_in: false }
    }

    pub(crate) fn who(&self) -> Occupant {
        match &self.holder {
            SeatHolder::Person(person) => Occupant::Person(person.id),
            SeatHolder::Computer(number) => Occupant::Computer(*number),
        }
    }

    pub fn person(&self) -> Option<&Person> {
        match &self.holder {
            SeatHolder::Person(person) => Some(person),
            SeatHolder::Computer(_) => None,
        }
    }

    pub(super) fn person_mut(&mut self) -> Option<&mut Person> {
        match &mut self.holder {
            SeatHolder::Person(person) => Some(person),
            SeatHolder::Computer(_) => None,
        }
    }

    /// The person who plays this seat now, unless a computer does.
    pub fn player(&self) -> Option<&Person> {
        self.person().filter(|person| person.presence == Presence::Here)
    }

    /// The prompt that a person has to answer.
    pub fn question(&self) -> Option<&Prompt> {
        self.player().and(self.prompt.as_ref()).filter(|it| !it.forced && it.answer.is_none())
    }

    pub fn is_ready(&self) -> bool {
        self.person().is_none_or(|it| it.ready.is_some() && it.dm_status != DmStatus::Unchecked)
    }
}

impl Person {
    pub(super) fn new(id: PlayerId, platform: Platform, dm_status: DmStatus) -> Person {
        Person {
            id,
            platform,
            likes_panel: false,
            presence: Presence::Here,
            ready: None,
            from: None,
            panel: None,
            dm_status,
            direct_closed: false,
            hints: false,
            timeouts: 0,
            needs_reminder: false,
            excused_until: None,
            plan: None,
            admitted: false,
            takes: None,
            lobby_in_direct: false,
        }
    }
}
