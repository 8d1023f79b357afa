//! A match of any game, with its presenter. Moves cross this border as notation.
use std::time::Duration;

use bettler_engine::search::Effort;
use bettler_engine::{
    Advice, BadDeal, Cue, Level, Misread, Outcome, Seat, Settings, Shuffler, Tick, Time, Viewer,
};
use rand::RngCore;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use super::coach::{Coach, coach};
use super::{
    Board, Draft, FrameKind, Intent, Offer, Outlook, Premove, PremoveOffer, Presentation,
    Presenter, Scorecard, picking,
};
use crate::ids::GameKind;
use crate::port::Text;
use crate::prose::{Locale, SeatNames};

/// Finds a computer's move. It holds the seat's view and nothing else.
pub(super) type Adviser = Box<dyn FnOnce(&Effort, &mut dyn RngCore) -> Option<ComputerMove> + Send>;

pub struct ComputerMove {
    pub notation: String,
    pub(crate) reaction: Duration,
}

/// [`Game`](bettler_engine::Game) and [`Presenter`] without their types.
pub trait Match: Send + Sync {
    fn settings(&self) -> Settings;
    fn seats(&self) -> usize;
    fn add_seat(&mut self) -> bool;
    fn is_joinable(&self) -> bool;
    fn wants_deal(&self) -> bool;
    /// Shuffles and deals. Returns the deal as a record holds it.
    fn deal(&mut self, shuffler: &mut Shuffler, now: Time) -> Result<Value, BadDeal>;
    fn choices(&self, seat: Seat) -> Vec<String>;
    fn forced(&self, seat: Seat) -> Option<String>;
    /// The move that silence stands for, and the seats that are still asked.
    fn window(&self) -> Option<(String, Vec<Seat>)>;
    /// Reads a typed line as going on from `draft`, or as changing it.
    fn interpret(&self, seat: Seat, draft: &Draft, text: &str) -> Result<Intent, Misread>;
    fn check_draft(&self, seat: Seat, draft: &Draft) -> Result<(), MoveRefusal>;
    /// Also returns the move as a record spells it.
    fn act(
        &mut self,
        seat: Seat,
        notation: &str,
        reaction: Option<Duration>,
        now: Time,
    ) -> Result<(Cue, String), MoveRefusal>;
    fn is_raced(&self, notation: &str) -> bool;
    fn frame(&self) -> u32;
    fn frame_kind(&self) -> FrameKind;
    fn board(&self, names: &SeatNames, locale: Locale) -> Option<Board>;
    fn deadline(&self) -> Option<Time>;
    fn tick(&mut self, tick: Tick, now: Time) -> Cue;
    fn scorecard(&self) -> Scorecard;
    fn resignation(&self) -> Option<String>;
    fn dealing(&self, locale: Locale) -> Text;
    fn outcome(&self) -> Option<Outcome>;
    fn adviser(&self, seat: Seat, draft: Option<&Draft>, level: Level) -> Adviser;
    /// Explains the move `about`, or else the best one.
    fn coach(&self, seat: Seat, draft: Option<&Draft>, about: Option<String>) -> Coach;
    fn public_view(&self) -> Value;
    /// `draft` is there if the viewer has a decision to make.
    fn show(
        &self,
        viewer: Viewer,
        draft: Option<&Draft>,
        names: &SeatNames,
        locale: Locale,
    ) -> Presentation;
    /// For a reader who has not followed the play: a finished trick no longer lies on the table.
    fn show_decision(
        &self,
        seat: Seat,
        draft: &Draft,
        names: &SeatNames,
        locale: Locale,
    ) -> Presentation;
    fn offer(&self, seat: Seat, draft: &Draft, locale: Locale) -> Offer;
    fn outlook(&self, seat: Seat) -> Outlook;
    fn read_premoves(&self, seat: Seat, text: &str) -> Result<Vec<Premove>, Misread>;
    fn offer_premoves(&self, seat: Seat, locale: Locale) -> PremoveOffer;
    fn tell_premove(&self, seat: Seat, premove: &Premove, locale: Locale) -> Text;
    fn snapshot(&self) -> serde_json::Result<(&'static str, Value)>;
    fn duplicate(&self) -> AnyMatch;
}

/// Why a game does not take a move.
pub enum MoveRefusal {
    Misread(Misread),
    /// A button holds something that is no move here.
    BadNotation,
    Rule(Box<dyn BrokenRule>),
    /// A move in a race came too early or too late; nobody is told.
    Ignored,
}

/// A game's refusal, to be put into words once the reader is known.
pub trait BrokenRule: Send + Sync {
    fn explain(&self, names: &SeatNames, locale: Locale) -> Text;
}

struct Erased<G>(G);

struct Refused<G: Presenter>(G::Refusal);

impl<G: Presenter> BrokenRule for Refused<G> {
    fn explain(&self, names: &SeatNames, locale: Locale) -> Text {
        G::explain(&self.0, names, locale)
    }
}

fn refused<G: Presenter>(refusal: G::Refusal) -> MoveRefusal {
    match G::is_ignored(&refusal) {
        true => MoveRefusal::Ignored,
        false => MoveRefusal::Rule(Box::new(Refused::<G>(refusal))),
    }
}

impl<G: Presenter> Erased<G> {
    /// What `seat` would see after the steps of a draft.
    fn preview(&self, seat: Seat, steps: &[String]) -> Result<G::View, MoveRefusal> {
        let mut game = self.0.clone();
        for step in steps {
            let step = step.parse().ok().filter(G::is_step).ok_or(MoveRefusal::BadNotation)?;
            game.act(seat, &step, Time::default()).map_err(refused::<G>)?;
        }
        Ok(game.view(Viewer::Seat(seat)))
    }

    fn view(&self, viewer: Viewer, draft: Option<&Draft>) -> G::View {
        let drafted = match (viewer, draft) {
            (Viewer::Seat(seat), Some(draft)) => self.preview(seat, &draft.steps).ok(),
            _ => None,
        };
        drafted.unwrap_or_else(|| self.0.view(viewer))
    }
}

impl<G: Presenter> Match for Erased<G> {
    fn settings(&self) -> Settings {
        self.0.settings()
    }

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn add_seat(&mut self) -> bool {
        self.0.add_seat()
    }

    fn is_joinable(&self) -> bool {
        G::is_joinable(&self.0.view(Viewer::Public))
    }

    fn wants_deal(&self) -> bool {
        self.0.wants_deal()
    }

    fn deal(&mut self, shuffler: &mut Shuffler, now: Time) -> Result<Value, BadDeal> {
        let deal = self.0.shuffle(shuffler);
        self.0.deal(&deal, now)?;
        serde_json::to_value(deal).map_err(|error| BadDeal(error.to_string()))
    }

    fn choices(&self, seat: Seat) -> Vec<String> {
        self.0.choices(seat).iter().map(G::Move::to_string).collect()
    }

    fn forced(&self, seat: Seat) -> Option<String> {
        self.0.forced(seat).map(|forced| forced.to_string())
    }

    fn window(&self) -> Option<(String, Vec<Seat>)> {
        Some((self.0.window()?.to_string(), self.0.window_order()))
    }

    fn interpret(&self, seat: Seat, draft: &Draft, text: &str) -> Result<Intent, Misread> {
        let meant = G::interpret(&self.view(Viewer::Seat(seat), Some(draft)), text)?;
        if !G::is_step(&meant) {
            return Ok(draft.ended_by(meant));
        }
        // A step that cannot follow the draft takes the place of as few of its steps as it must.
        let step = [meant.to_string()];
        let after = |kept: usize| Draft::of(&[&draft.steps[..kept], &step].concat());
        let mut tries = (0..=draft.steps.len()).rev().map(after);
        let fitting = tries.find(|it| self.check_draft(seat, it).is_ok());
        Ok(fitting.map_or_else(|| draft.then(&meant), Intent::Draft))
    }

    fn check_draft(&self, seat: Seat, draft: &Draft) -> Result<(), MoveRefusal> {
        self.preview(seat, &draft.steps).map(drop)
    }

    fn act(
        &mut self,
        seat: Seat,
        notation: &str,
        reaction: Option<Duration>,
        now: Time,
    ) -> Result<(Cue, String), MoveRefusal> {
        let chosen: G::Move = notation.parse().map_err(|_| MoveRefusal::BadNotation)?;
        let made = match reaction {
            Some(reaction) => self.0.react(seat, &chosen, reaction, now),
            None => self.0.act(seat, &chosen, now),
        };
        Ok((made.map_err(refused::<G>)?, chosen.to_string()))
    }

    fn is_raced(&self, notation: &str) -> bool {
        notation.parse().is_ok_and(|chosen| G::is_raced(&chosen))
    }

    fn frame(&self) -> u32 {
        self.0.frame()
    }

    fn frame_kind(&self) -> FrameKind {
        G::frame_kind(&self.0.view(Viewer::Public))
    }

    fn board(&self, names: &SeatNames, locale: Locale) -> Option<Board> {
        G::board(&self.0.view(Viewer::Public), names, locale)
    }

    fn deadline(&self) -> Option<Time> {
        self.0.deadline()
    }

    fn tick(&mut self, tick: Tick, now: Time) -> Cue {
        self.0.tick(tick, now)
    }

    fn scorecard(&self) -> Scorecard {
        G::scorecard(&self.0.view(Viewer::Public))
    }

    fn resignation(&self) -> Option<String> {
        G::resignation().map(|it| it.to_string())
    }

    fn dealing(&self, locale: Locale) -> Text {
        G::dealing(&self.0.settings(), locale)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn adviser(&self, seat: Seat, draft: Option<&Draft>, level: Level) -> Adviser {
        let view = self.view(Viewer::Seat(seat), draft);
        Box::new(move |effort, rng| {
            let Advice { chosen, reaction } = G::advise_with(&view, level, effort, rng)?;
            Some(ComputerMove { notation: chosen.to_string(), reaction })
        })
    }

    fn coach(&self, seat: Seat, draft: Option<&Draft>, about: Option<String>) -> Coach {
        coach::<G>(self.view(Viewer::Seat(seat), draft), about)
    }

    fn public_view(&self) -> Value {
        serde_json::to_value(self.0.view(Viewer::Public)).unwrap_or_default()
    }

    fn show(
        &self,
        viewer: Viewer,
        draft: Option<&Draft>,
        names: &SeatNames,
        locale: Locale,
    ) -> Presentation {
        let mut shown = G::show(&self.view(viewer, draft), draft, names, locale);
        shown.status = shown.status.with_lines(draft.and_then(|it| picking::so_far(it, locale)));
        shown
    }

    fn show_decision(
        &self,
        seat: Seat,
        draft: &Draft,
        names: &SeatNames,
        locale: Locale,
    ) -> Presentation {
        let mut view = self.view(Viewer::Seat(seat), Some(draft));
        G::clear_table(&mut view);
        G::show(&view, Some(draft), names, locale)
    }

    fn offer(&self, seat: Seat, draft: &Draft, locale: Locale) -> Offer {
        G::offer(&self.view(Viewer::Seat(seat), Some(draft)), draft, locale)
    }

    fn outlook(&self, seat: Seat) -> Outlook {
        G::outlook(&self.0.view(Viewer::Seat(seat)))
    }

    fn read_premoves(&self, seat: Seat, text: &str) -> Result<Vec<Premove>, Misread> {
        G::read_premoves(&self.0.view(Viewer::Seat(seat)), text)
    }

    fn offer_premoves(&self, seat: Seat, locale: Locale) -> PremoveOffer {
        G::offer_premoves(&self.0.view(Viewer::Seat(seat)), locale)
    }

    fn tell_premove(&self, seat: Seat, premove: &Premove, locale: Locale) -> Text {
        G::tell_premove(&self.0.view(Viewer::Seat(seat)), premove, locale)
    }

    fn snapshot(&self) -> serde_json::Result<(&'static str, Value)> {
        Ok((G::NAME, serde_json::to_value(&self.0)?))
    }

    fn duplicate(&self) -> AnyMatch {
        erase(self.0.clone())
    }
}

pub type AnyMatch = Box<dyn Match>;

pub(super) fn erase<G: Presenter>(game: G) -> AnyMatch {
    Box::new(Erased(game))
}

impl Clone for AnyMatch {
    fn clone(&self) -> AnyMatch {
        self.duplicate()
    }
}

/// A pair of the game's name and its state.
impl Serialize for dyn Match {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.snapshot().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AnyMatch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<AnyMatch, D::Error> {
        let (game, state) = <(GameKind, Value)>::deserialize(deserializer)?;
        (game.listing().restore)(state).map_err(de::Error::custom)
    }
}
