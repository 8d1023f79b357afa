//! The two games, as the rest of the program knows them.

use rand::RngCore;
use serde::{Deserialize, Serialize};

use super::rules::Match;
use super::{Claim, Deal, Move, Options, Refusal, Variant, View, computer, options};
use super::{sample, typed, view};
use crate::analysis::Analysis;
use crate::card::Card;
use crate::card_set::CardSet;
use crate::effort::Effort;
use crate::fairness::Shuffler;
use crate::game::{Advice, BadDeal, Cue, Game, Misread, Outcome};
use crate::level::Level;
use crate::options::{OptionError, OptionSpec, Settings};
use crate::seat::{Seat, Viewer};
use crate::time::Time;

/// One match of Bettler.
pub type Bettler = Climbing<false>;
/// One match of President.
pub type President = Climbing<true>;

/// One match of either climbing game.
// Generic code is compiled with its caller's optimisation level, so all work is left to `Match`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Climbing<const PRESIDENT: bool>(pub(super) Match);

impl<const PRESIDENT: bool> Climbing<PRESIDENT> {
    pub const VARIANT: Variant = if PRESIDENT { Variant::President } else { Variant::Bettler };
}

impl<const PRESIDENT: bool> Game for Climbing<PRESIDENT> {
    const NAME: &'static str = if PRESIDENT { "president" } else { "bettler" };
    const OPTIONS: &'static [OptionSpec] = options::specs(Self::VARIANT);
    const LEVELS: &'static [Level] = Level::ALL;

    type Move = Move;
    type Deal = Deal;
    type View = View;
    type Refusal = Refusal;
    type Claim = Claim;

    fn new(settings: &Settings) -> Result<Self, OptionError> {
        Options::read(Self::VARIANT, settings).map(Match::new).map(Climbing)
    }

    fn settings(&self) -> Settings {
        self.0.options.write()
    }

    fn seats(&self) -> usize {
        self.0.options.seats
    }

    fn wants_deal(&self) -> bool {
        self.0.wants_deal()
    }

    fn shuffle(&self, shuffler: &mut Shuffler) -> Deal {
        self.0.deal_due().shuffle(shuffler)
    }

    fn deal(&mut self, deal: &Deal, _now: Time) -> Result<(), BadDeal> {
        self.0.deal(deal).map_err(BadDeal)
    }

    fn choices(&self, seat: Seat) -> Vec<Move> {
        self.0.choices(seat)
    }

    fn forced(&self, seat: Seat) -> Option<Move> {
        self.0.forced(seat)
    }

    fn act(&mut self, seat: Seat, chosen: &Move, _now: Time) -> Result<Cue, Refusal> {
        self.0.act(seat, *chosen)
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(&self.0, viewer)
    }

    fn scores(&self) -> Vec<i32> {
        self.0.scores()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn cards(&self) -> Vec<Card> {
        let held = self.0.round.iter().flat_map(|round| *round.hands);
        let played = view::plays(&self.0.history).map(|play| play.cards);
        held.chain(played).flat_map(CardSet::iter).collect()
    }

    fn sample(view: &View, rng: &mut dyn RngCore) -> Self {
        Climbing(sample::sample(view, rng))
    }

    fn advise(view: &View, level: Level, rng: &mut dyn RngCore) -> Option<Advice<Self>> {
        Self::advise_with(view, level, &Effort::of(level), rng)
    }

    fn advise_with(
        view: &View,
        level: Level,
        effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<Advice<Self>> {
        computer::advise(view, level, effort, rng).map(Advice::new)
    }

    fn analyse(
        view: &View,
        about: Option<&Move>,
        effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<Analysis<Claim, Move>> {
        computer::analyse(view, about.copied(), effort, rng)
    }

    fn interpret(view: &View, text: &str) -> Result<Move, Misread> {
        typed::interpret(view, text)
    }
}
