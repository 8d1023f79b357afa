//! The catalog, with each game's types erased. Nothing outside this folder knows a particular game.

mod bettler;
mod draft;
mod erased;
mod karuta;
mod lesson;
mod open;
mod presenter;
mod review;
mod sheepshead;

use std::sync::LazyLock;

use bettler_engine::record::{self, Record};
use bettler_engine::{HouseRules, Level, OptionError, OptionSpec, RuleSet, Settings, catalog};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

pub(crate) use draft::{CONFIRMED, Draft, Intent};
pub(crate) use erased::{AnyMatch, BrokenRule, Thought};
use lesson::Example;
pub(crate) use lesson::{Question, WAIT};
pub(crate) use open::open_hands;
use presenter::Presenter;
pub(crate) use presenter::{
    Beat, Board, BoardSide, MOST_APPENDED_MOVES, MoveButton, MoveCommand, Offer, Ranking,
    Scorecard, Showing, Sitting, card_words, move_words, rank_words, seconds,
};
use review::Judges;

use crate::names::Company;
use crate::port::Text;
use crate::prose::{Argument, Texts, Words, say};

struct Listing {
    name: &'static str,
    options: &'static [OptionSpec],
    levels: &'static [Level],
    moves: &'static [MoveCommand],
    texts: &'static [Texts],
    terms: &'static [&'static str],
    lesson: &'static [Example],
    timed: bool,
    ranking: Ranking,
    house_rules: Option<HouseRules>,
    tell_house_rules: fn(&Settings, Words) -> Vec<Text>,
    start: fn(&Settings) -> Result<AnyMatch, OptionError>,
    restore: fn(Value) -> serde_json::Result<AnyMatch>,
    replay: fn(&Record) -> Option<AnyMatch>,
    judges: fn(&Record, &[usize]) -> Judges,
    result: fn(&Value, &Company, Words) -> Option<Text>,
}

fn listing<G: Presenter>() -> Listing {
    Listing {
        name: G::NAME,
        options: G::OPTIONS,
        levels: G::LEVELS,
        moves: G::MOVES,
        texts: G::TEXTS,
        terms: G::TERMS,
        lesson: G::LESSON,
        timed: G::TIMED,
        ranking: G::RANKING,
        house_rules: G::HOUSE_RULES,
        tell_house_rules: G::house_rules,
        start: |settings| G::new(settings).map(AnyMatch::new),
        restore: |state| serde_json::from_value::<G>(state).map(AnyMatch::new),
        replay: |record| record::restore::<G>(record).ok().map(|(game, _)| AnyMatch::new(game)),
        judges: review::judges::<G>,
        result: |view, company, words| {
            Some(G::result(&G::View::deserialize(view).ok()?, company, words))
        },
    }
}

static CATALOG: LazyLock<Vec<Listing>> = LazyLock::new(|| catalog!(listing).into());

/// One of the games. The default is the first in the catalog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameKind(usize);

impl GameKind {
    pub(crate) fn all() -> impl Iterator<Item = GameKind> {
        (0..CATALOG.len()).map(GameKind)
    }

    pub(crate) fn named(name: &str) -> Option<GameKind> {
        GameKind::all().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    fn listing(self) -> &'static Listing {
        &CATALOG[self.0]
    }

    pub(crate) fn name(self) -> &'static str {
        self.listing().name
    }

    pub(crate) fn options(self) -> &'static [OptionSpec] {
        self.listing().options
    }

    pub(crate) fn levels(self) -> &'static [Level] {
        self.listing().levels
    }

    pub(crate) fn moves(self) -> &'static [MoveCommand] {
        self.listing().moves
    }

    pub(crate) fn terms(self) -> &'static [&'static str] {
        self.listing().terms
    }

    pub(crate) fn texts(self) -> &'static [Texts] {
        self.listing().texts
    }

    pub(crate) fn is_timed(self) -> bool {
        self.listing().timed
    }

    pub(crate) fn ranking(self) -> Ranking {
        self.listing().ranking
    }

    pub(crate) fn house_rules(self) -> Option<HouseRules> {
        self.listing().house_rules
    }

    /// The rule sets that come with the game.
    pub(crate) fn built_in(self) -> impl Iterator<Item = RuleSet> {
        let sets = |house: HouseRules| {
            house.built_in.iter().filter_map(move |text| (house.read)(text).ok())
        };
        self.house_rules().into_iter().flat_map(sets)
    }

    pub(crate) fn tell_house_rules(self, settings: &Settings, words: Words) -> Vec<Text> {
        (self.listing().tell_house_rules)(settings, words)
    }

    pub(crate) fn start(self, settings: &Settings) -> Result<AnyMatch, OptionError> {
        (self.listing().start)(settings)
    }

    /// The variant of the message `GAME-reason` that has the name of a [`Thought`]'s reason.
    pub(crate) fn reason(self, name: &str, words: Words) -> Text {
        say!(
            words,
            &format!("{}-reason", self.name()),
            reason = Argument::Selector(name.to_owned().into())
        )
    }

    /// The match as it stands where `record` stops.
    pub(crate) fn replay(self, record: &Record) -> Option<AnyMatch> {
        (self.listing().replay)(record)
    }

    /// For each of the `moves`, by index, that was a choice.
    pub(crate) fn judges(self, record: &Record, moves: &[usize]) -> Judges {
        (self.listing().judges)(record, moves)
    }

    /// The result of a deal, from the stored [`public_view`](erased::Match::public_view) at its end.
    pub(crate) fn result(self, view: &Value, company: &Company, words: Words) -> Option<Text> {
        (self.listing().result)(view, company, words)
    }
}

impl Serialize for GameKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for GameKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameKind, D::Error> {
        GameKind::named(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("unknown game"))
    }
}
