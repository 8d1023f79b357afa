//! All that can happen to a table. The serialised form goes to the log, less any secret.

use bettler_engine::{RuleSet, Seed, Time};
use serde::Serialize;

use super::{Direction, Hint, Options, Outage, PasswordLock, PremoveRequest};
use crate::games::Draft;
use crate::ids::{Occupant, PlayerId, PromptId};
use crate::player::Schedule;
use crate::port::{Language, Place};

#[derive(Clone, Serialize)]
pub enum Input {
    /// The first entry of the log.
    Open,
    #[serde(rename = "Asked")]
    Command(Actor, TableCommand),
    #[serde(rename = "Reported")]
    Event(TableEvent),
    /// A move that a computer chose, or that was forced.
    Computer { prompt: PromptId, notation: String },
    /// The time has come to make a person's only legal move for them.
    OnlyMove(PromptId),
    /// Or their premove.
    Premove(PromptId),
    /// The table's deadline has come.
    Wake,
    /// Its players have gone to other tables while it was suspended.
    Abandon,
}

/// Who asks, and from where. The log keeps nothing that would lead to their account.
#[derive(Clone, Serialize)]
pub struct Actor {
    pub player: PlayerId,
    #[serde(skip)]
    pub place: Place,
    /// The channel that the place is a thread of.
    #[serde(skip)]
    pub parent: Option<Place>,
    /// `None` in a DM.
    #[serde(skip)]
    pub server: Option<String>,
    /// What to speak in this place.
    #[serde(skip)]
    pub language: Language,
    /// They want their hand in the channel.
    #[serde(skip)]
    pub likes_panel: bool,
    /// They want to be asked before a tapped move is made.
    pub confirms: bool,
    /// The place is their DM with the bot.
    pub direct: bool,
    /// The bot is no member of the place.
    #[serde(skip)]
    pub guest: bool,
    /// Their hand can be shown in this shared place.
    pub panel: bool,
    /// On their platform, a DM works only once they have accepted an invitation.
    pub invited: bool,
    pub moderator: bool,
    pub event: String,
    /// By the platform's clock.
    pub at: Time,
}

#[derive(Clone, Serialize)]
pub enum TableCommand {
    Join {
        /// The hash that their password was found to match.
        #[serde(skip)]
        key: Option<String>,
        /// Their place is free to show the table.
        attach: bool,
        /// They are ready too, having seen the lobby of this match.
        ready_for: Option<u32>,
    },
    /// Like `Join`, but wait if the lobby is full and can switch to a larger game.
    AskForSeat {
        #[serde(skip)]
        key: Option<String>,
        attach: bool,
        /// Those who have blocked them.
        #[serde(skip)]
        unheard_by: Vec<PlayerId>,
    },
    /// Switch the lobby to the larger game.
    Switch {
        /// What a new table of that game would start with.
        #[serde(skip)]
        defaults: Options,
        /// The match whose lobby made the offer, if a button was pressed.
        offered_in: Option<u32>,
    },
    /// These players, who wait in the lobby, could no longer join it.
    ShutOut(Vec<PlayerId>),
    /// Show the table in the actor's place.
    Watch {
        #[serde(skip)]
        key: Option<String>,
    },
    Start,
    Leave,
    /// Leave a solo game and keep it for later.
    Aside,
    Back,
    Hand,
    Move(Attempt),
    Premove(#[serde(skip)] PremoveRequest),
    /// Show this hint, which was worked out for that prompt and draft.
    Hint {
        prompt: PromptId,
        #[serde(skip)]
        draft: Draft,
        #[serde(skip)]
        hint: Hint,
    },
    AddComputer,
    Set {
        /// Pairs of option and value, as typed.
        changes: Vec<(String, String)>,
        /// The set that one of them names.
        #[serde(skip)]
        rule_set: Option<RuleSet>,
    },
    Lock(#[serde(skip)] PasswordLock),
    Kick(Occupant),
    Hints(Occupant),
    /// Add a seat for this newcomer.
    Admit(PlayerId),
    /// A moderator has banned this player.
    Expel(PlayerId),
    /// This player is about to be forgotten, or merged into another.
    Depart(PlayerId),
    Pause,
    Resume,
    Stop,
    Close {
        /// They were told that it means resigning.
        sure: bool,
    },
    Detach,
    /// Give up the actor's place, which someone wants for a new table.
    Yield,
    /// Like `Yield`, where the new table can get no thread.
    MakeWay {
        /// Whoever is alone at this table holds another place too.
        is_spare: bool,
    },
    Rematch {
        /// A script says `ready` by itself, after a lobby with the seal of this seed.
        #[serde(skip)]
        scripted: Option<Seed>,
        /// Players and places that are no longer to be had.
        busy: Vec<PlayerId>,
        #[serde(skip)]
        taken: Vec<Place>,
    },
}

/// A person's move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Attempt {
    Pressed { prompt: PromptId, notation: String },
    Typed(String),
}

impl Attempt {
    pub fn text(&self) -> &str {
        let (Attempt::Pressed { notation: text, .. } | Attempt::Typed(text)) = self;
        text
    }
}

/// Something that the outbox or the host has noticed.
#[derive(Clone, Debug, Serialize)]
pub enum TableEvent {
    /// A prompt arrived at the platform's time `at`, or was refused.
    Delivered {
        prompt: PromptId,
        at: Option<Time>,
    },
    /// A prompt keeps failing, and will be tried again.
    Delayed(PromptId),
    Outage(Outage),
    /// People could not get through between these times.
    Interrupted {
        from: Time,
        to: Time,
    },
    /// A restore has erased this player again.
    Forgotten(PlayerId),
    /// This player's quiet hours or days away have changed.
    Schedule(PlayerId, #[serde(skip)] Schedule),
    Directed(Direction),
    DirectClosed(PlayerId),
    DirectWorks(PlayerId),
    PlaceGone(#[serde(skip)] Place),
    PlaceBack(#[serde(skip)] Place),
    PlaceMoved {
        old: Place,
        new: Place,
    },
    /// Whether anything can be shown in this place, where the bot is a guest.
    Reach {
        #[serde(skip)]
        place: Place,
        is_in_reach: bool,
    },
    /// A reminder has to wait for the next request from this place, where the bot is a guest.
    CannotRemind(#[serde(skip)] Place),
    /// What people did in this place may have come late or not at all.
    Gap(#[serde(skip)] Place),
    /// `None` means that the place takes messages again.
    Blocked {
        place: Place,
        missing_permission: Option<String>,
    },
}

/// What the actor is to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    Done,
    /// Their vote is counted, and others have yet to agree.
    Proposed,
    Hand,
    /// Their hand, and that the move was meant for a turn that is over.
    Stale,
}
