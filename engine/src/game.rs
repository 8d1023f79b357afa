//! The [`Game`] trait, and the types in its methods.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use rand::RngCore;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::analysis::{Analysis, Claim};
use crate::card::{Card, Rank};
use crate::effort::Effort;
use crate::fairness::Shuffler;
use crate::house_rules::HouseRules;
use crate::level::Level;
use crate::options::{OptionError, OptionSpec, Settings};
use crate::seat::{Seat, Viewer};
use crate::time::Time;

/// One match of a card game, as a deterministic state machine.
///
/// There is no "current player": any seat with [`choices`](Game::choices) may act, which covers
/// turns, windows that ask several seats at once, and races. The serialised form is the snapshot
/// that stores keep, so it may only change in ways that still read the old form.
pub trait Game:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// The name in commands and records.
    const NAME: &'static str;
    /// The options. `seats` is among them wherever the number of players varies.
    const OPTIONS: &'static [OptionSpec];
    /// The computer levels that exist for this game, in the order of [`Level::ALL`].
    const LEVELS: &'static [Level];
    /// How the game's named rule sets are read and written, if it has any.
    const HOUSE_RULES: Option<HouseRules> = None;
    /// Whether the rules depend on time. A timed game takes [`Tick`]s, sets its own time limits and
    /// decides who was first, and its records hold the times.
    const TIMED: bool = false;

    /// A move. Its text form is the one notation of buttons, records and tests.
    type Move: Clone + Debug + PartialEq + Display + FromStr<Err: Display> + Send;
    /// The cards of one deal, as a record holds them.
    type Deal: Clone + Debug + PartialEq + Serialize + DeserializeOwned;
    /// All that one viewer knows, the moves of the current deal included. Screens and computer
    /// players are built from this alone.
    type View: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// The rule that a move breaks. `Display` is for `replay`; chat translates the value.
    type Refusal: Clone + Debug + PartialEq + Display + Send + Sync;
    /// What its coach can say of a move or a position.
    type Claim: Claim;

    /// A match before its first deal. Unknown keys are ignored.
    fn new(settings: &Settings) -> Result<Self, OptionError>;

    /// Every option as it applies now, since a default may depend on other options.
    fn settings(&self) -> Settings;

    fn seats(&self) -> usize;

    /// Between two deals, adds a seat after the last one. Returns `false`, and changes nothing,
    /// where the rules or the options do not allow it.
    fn add_seat(&mut self) -> bool {
        false
    }

    /// Whether the game waits for cards: at the start, and after each deal but the last.
    fn wants_deal(&self) -> bool;

    /// Draws the deal that is wanted now. Records and lessons bring their own instead.
    fn shuffle(&self, shuffler: &mut Shuffler) -> Self::Deal;

    /// Starts a deal. An error changes nothing.
    fn deal(&mut self, deal: &Self::Deal, now: Time) -> Result<(), BadDeal>;

    /// Every concrete move that `seat` may make now.
    fn choices(&self, seat: Seat) -> Vec<Self::Move>;

    /// The move to make for `seat` without asking. Unless an option says otherwise, whether there
    /// is one depends on public knowledge alone.
    fn forced(&self, seat: Seat) -> Option<Self::Move>;

    /// While a window is open, the move of a seat that does not answer.
    ///
    /// A window is a question put to several seats at once. It asks every seat that public
    /// knowledge leaves eligible, even one whose only choice is this move. The host holds all
    /// answers until a fixed time, and then makes them in the order of
    /// [`window_order`](Game::window_order), so that no pause gives a card away.
    fn window(&self) -> Option<Self::Move> {
        None
    }

    /// The seats that an open window still asks, with the one that takes precedence first.
    fn window_order(&self) -> Vec<Seat> {
        Seat::all(self.seats()).filter(|&seat| !self.choices(seat).is_empty()).collect()
    }

    /// Makes a move. A refusal changes nothing.
    fn act(&mut self, seat: Seat, chosen: &Self::Move, now: Time) -> Result<Cue, Self::Refusal>;

    /// Like [`act`](Game::act), for a move that was made `reaction` after its seat was shown the
    /// current [`frame`](Game::frame), however long it then took to arrive.
    fn react(
        &mut self,
        seat: Seat,
        chosen: &Self::Move,
        _reaction: Duration,
        now: Time,
    ) -> Result<Cue, Self::Refusal> {
        self.act(seat, chosen, now)
    }

    /// In a timed game, a number that rises whenever there is something new that each seat must be
    /// shown. The host answers with [`Tick::Shown`].
    fn frame(&self) -> u32 {
        0
    }

    /// When a timed game next wants [`Tick::Wake`].
    fn deadline(&self) -> Option<Time> {
        None
    }

    /// Tells a timed game of an event other than a move. A tick that does not apply changes
    /// nothing.
    fn tick(&mut self, _tick: Tick, _now: Time) -> Cue {
        Cue::Continue
    }

    fn view(&self, viewer: Viewer) -> Self::View;

    /// Each seat's total after the last completed deal.
    fn scores(&self) -> Vec<i32>;

    /// The result, once the match is over.
    fn outcome(&self) -> Option<Outcome>;

    /// Every card of the current deal, wherever it lies, in any order.
    fn cards(&self) -> Vec<Card>;

    /// A game that gives exactly this view, with the cards that the viewer cannot see dealt at
    /// random.
    fn sample(view: &Self::View, rng: &mut dyn RngCore) -> Self;

    /// The computer's move for the seat that has this view, or `None` if it has no choices or, in
    /// a timed game, makes none. A level that searches uses its full budget and the shipped
    /// weights.
    fn advise(view: &Self::View, level: Level, rng: &mut dyn RngCore) -> Option<Advice<Self>>;

    /// Like [`advise`](Game::advise), with a given budget and weights. Start from
    /// [`Effort::of(level)`](Effort::of), and lower its `playouts` under load. Levels and games
    /// that do not search ignore `effort`.
    fn advise_with(
        view: &Self::View,
        level: Level,
        _effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<Advice<Self>> {
        Self::advise(view, level, rng)
    }

    /// Thinks through the decision of the seat that has this view, and explains the move `about`,
    /// or else the best one. `None` if the seat has no choices, `about` is not among them, or the
    /// game has no coach.
    ///
    /// [`record::follow`](crate::record::follow) gives the positions of a finished match.
    fn analyse(
        _view: &Self::View,
        _about: Option<&Self::Move>,
        _effort: &Effort,
        _rng: &mut dyn RngCore,
    ) -> Option<Analysis<Self::Claim, Self::Move>> {
        None
    }

    /// Reads what a player typed as the move they mean, legal or not, so that [`act`](Game::act)
    /// can name the rule it breaks.
    fn interpret(view: &Self::View, text: &str) -> Result<Self::Move, Misread>;
}

/// What a move brought about, for pacing. It is public knowledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Continue,
    TrickOver,
    /// The views show this deal's result until the next deal.
    DealOver,
    /// Nobody seems to be playing a timed game. It waits for [`Tick::Cut`].
    Stalled,
}

/// An event other than a move that a timed game must be told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tick {
    /// The game's [`deadline`](Game::deadline) has come.
    Wake,
    /// The current [`frame`](Game::frame) has reached this seat.
    Shown(Seat),
    /// Play goes on after a restart, a pause or a gap in delivery, in which moves may have been
    /// lost.
    Cut,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub scores: Vec<i32>,
    /// More than one after a tie.
    pub winners: Vec<Seat>,
    /// Whether the options let this match count for the high score.
    pub counts: bool,
    /// In a race, each seat's median reaction time in milliseconds, if it has one. Otherwise empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reactions_ms: Vec<Option<u32>>,
}

/// A computer player's move.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice<G: Game> {
    pub chosen: G::Move,
    /// In a timed game, the time from being shown the frame to making the move. Otherwise zero.
    pub reaction: Duration,
}

impl<G: Game> Advice<G> {
    pub(crate) fn new(chosen: G::Move) -> Advice<G> {
        Advice { chosen, reaction: Duration::ZERO }
    }
}

/// Why typed text could not be read as a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misread {
    /// It does not start like a move at all; it may be a command or chat.
    NoMove,
    /// It starts like a move, but this word is no card.
    UnknownWord(String),
    /// It names a move that needs cards, and no cards.
    NoCards,
    /// The same card is named twice.
    Twice(Card),
    /// It asks for more cards of a rank than the hand holds.
    TooFew { rank: Rank, held: usize, wanted: usize },
    /// It can be read as any of these, each given as it could be typed.
    Ambiguous(Vec<String>),
    /// It is longer than any move.
    TooLong,
}

/// Why a deal cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadDeal(pub String);
