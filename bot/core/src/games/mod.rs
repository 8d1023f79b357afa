//! The catalog, with each game's types erased. Nothing outside this folder knows a particular game.

mod climbing;
mod coach;
mod deals;
mod draft;
mod erased;
mod karuta;
mod lesson;
mod open;
mod picking;
mod premove;
mod presenter;
mod review;
mod roles;
mod scorecard;
mod sheepshead;
mod verdict;

use std::sync::LazyLock;

use bettler_engine::record::Record;
use bettler_engine::{
    HouseRules, Level, OptionError, OptionSpec, RuleSet, Settings, catalog, record,
};
use serde::Deserialize;
use serde_json::Value;

use crate::ids::GameKind;
use crate::port::Text;
use crate::prose::{Locale, SeatNames};
use erased::erase;
use lesson::Example;
use presenter::Presenter;

pub use coach::{Coach, Coaching, Voice, cost, signed, tenths};
pub use deals::{DealEnd, DealOutcome};
pub(crate) use draft::CONFIRMED;
pub use draft::{Draft, Intent};
pub use erased::{AnyMatch, BrokenRule, ComputerMove, MoveRefusal};
pub use lesson::{Question, WAIT};
pub use open::open_hands;
pub(crate) use premove::Case;
pub use premove::{Outlook, Premove, PremoveOffer};
pub use presenter::{
    Board, BoardSide, FrameKind, HouseRule, MoveButton, MoveCommand, Offer, Presentation,
    card_words, move_words, seconds,
};
pub(crate) use presenter::{MOST_APPENDED_MOVES, Shortcut, cards_in, rank_words};
pub use review::{Decision, Judgement, Review};
pub use roles::{RoleResults, Roles};
pub use scorecard::{Ranking, Scorecard};
pub use verdict::DealResult;
pub(crate) use verdict::{headline, score_cells, score_columns};

struct Listing {
    options: &'static [OptionSpec],
    levels: &'static [Level],
    moves: &'static [MoveCommand],
    terms: &'static [&'static str],
    lesson: &'static [Example],
    ranking: Ranking,
    grows: bool,
    larger: Option<&'static str>,
    daily: &'static [(&'static str, u32)],
    deals: Option<&'static str>,
    with_dealer_out: fn(&Settings) -> Option<Settings>,
    may_throw_in: fn(&Settings) -> bool,
    house_rules: Option<HouseRules>,
    tell_house_rules: fn(&Settings, Locale) -> Vec<HouseRule>,
    how_to_play: fn(&Settings, Locale) -> Text,
    define: fn(&str, &Settings, Locale) -> Text,
    start: fn(&Settings) -> Result<AnyMatch, OptionError>,
    restore: fn(Value) -> serde_json::Result<AnyMatch>,
    replay: fn(&Record) -> Option<AnyMatch>,
    decisions: fn(&Record, &[usize]) -> Vec<Decision>,
    deal_outcomes: fn(&Record) -> Vec<DealOutcome>,
    count_roles: fn(&mut Roles, &Record, &[usize]),
    result: fn(&Value, &SeatNames, Locale) -> Option<DealResult>,
    shortcut: fn(&Settings, Locale) -> Option<Shortcut>,
}

fn listing<G: Presenter>() -> Listing {
    Listing {
        options: G::OPTIONS,
        levels: G::LEVELS,
        moves: G::MOVES,
        terms: G::TERMS,
        lesson: G::LESSON,
        ranking: G::RANKING,
        grows: G::GROWS,
        larger: G::LARGER,
        daily: G::DAILY,
        deals: G::DEALS,
        with_dealer_out: G::with_dealer_out,
        may_throw_in: G::may_throw_in,
        house_rules: G::HOUSE_RULES,
        tell_house_rules: G::house_rules,
        how_to_play: G::how_to_play,
        define: G::define,
        start: |settings| G::new(settings).map(erase),
        restore: |state| serde_json::from_value::<G>(state).map(erase),
        replay: |record| record::restore::<G>(record).ok().map(|(game, _)| erase(game)),
        shortcut: G::shortcut,
        decisions: review::decisions::<G>,
        deal_outcomes: deals::outcomes::<G>,
        count_roles: roles::count::<G>,
        result: |view, names, locale| {
            Some(G::result(&G::View::deserialize(view).ok()?, names, locale))
        },
    }
}

static CATALOG: LazyLock<Vec<Listing>> = LazyLock::new(|| catalog!(listing).into());

impl GameKind {
    fn listing(self) -> &'static Listing {
        &CATALOG[self.0]
    }

    pub fn options(self) -> &'static [OptionSpec] {
        self.listing().options
    }

    pub fn levels(self) -> &'static [Level] {
        self.listing().levels
    }

    pub fn moves(self) -> &'static [MoveCommand] {
        self.listing().moves
    }

    pub fn terms(self) -> &'static [&'static str] {
        self.listing().terms
    }

    pub fn ranking(self) -> Ranking {
        self.listing().ranking
    }

    /// Whether its lobby takes whoever joins, unless the seats are chosen.
    pub fn grows(self) -> bool {
        self.listing().grows
    }

    /// The game with more seats that a full lobby offers to switch to.
    pub fn larger(self) -> Option<GameKind> {
        GameKind::named(self.listing().larger?)
    }

    pub fn has_daily(self) -> bool {
        !self.daily_options().is_empty()
    }

    pub(crate) fn daily_options(self) -> &'static [(&'static str, u32)] {
        self.listing().daily
    }

    /// The key of the option for how many deals a match has.
    pub fn deals_option(self) -> Option<&'static str> {
        self.listing().deals
    }

    pub(crate) fn with_dealer_out(self, settings: &Settings) -> Option<Settings> {
        (self.listing().with_dealer_out)(settings)
    }

    pub(crate) fn may_throw_in(self, settings: &Settings) -> bool {
        (self.listing().may_throw_in)(settings)
    }

    pub fn house_rules(self) -> Option<HouseRules> {
        self.listing().house_rules
    }

    /// The rule sets that come with the game.
    pub fn built_in(self) -> impl Iterator<Item = RuleSet> {
        let sets = |house: HouseRules| house.built_in.iter().map(move |text| (house.read)(text));
        self.house_rules().into_iter().flat_map(sets).filter_map(Result::ok)
    }

    pub fn tell_house_rules(self, settings: &Settings, locale: Locale) -> Vec<HouseRule> {
        (self.listing().tell_house_rules)(settings, locale)
    }

    pub fn how_to_play(self, settings: &Settings, locale: Locale) -> Text {
        (self.listing().how_to_play)(settings, locale)
    }

    /// What one of its [`terms`](Self::terms) means at a table with `settings`.
    pub fn define(self, term: &str, settings: &Settings, locale: Locale) -> Text {
        (self.listing().define)(term, settings, locale)
    }

    pub(crate) fn shortcut(self, settings: &Settings, locale: Locale) -> Option<Shortcut> {
        (self.listing().shortcut)(settings, locale)
    }

    pub fn start(self, settings: &Settings) -> Result<AnyMatch, OptionError> {
        (self.listing().start)(settings)
    }

    /// The match as it stands where `record` stops.
    pub fn replay(self, record: &Record) -> Option<AnyMatch> {
        (self.listing().replay)(record)
    }

    /// The latest of the `moves`, given by index, that had an alternative.
    pub fn decisions(self, record: &Record, moves: &[usize]) -> Vec<Decision> {
        (self.listing().decisions)(record, moves)
    }

    pub fn deal_outcomes(self, record: &Record) -> Vec<DealOutcome> {
        (self.listing().deal_outcomes)(record)
    }

    /// Adds to `roles` the deals in which someone chose these `moves`.
    pub fn count_roles(self, roles: &mut Roles, record: &Record, moves: &[usize]) {
        (self.listing().count_roles)(roles, record, moves);
    }

    /// The result of a deal, from the stored [`public_view`](erased::Match::public_view) at its end.
    pub fn result(self, view: &Value, names: &SeatNames, locale: Locale) -> Option<DealResult> {
        (self.listing().result)(view, names, locale)
    }
}
