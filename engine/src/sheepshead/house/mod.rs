//! What a rule set changes beyond the options: trump, card points, the partner, the scoring, and
//! rules of play.
//!
//! One reader checks all of it as JSON, whether it comes from a file, a record or a snapshot.

mod clause;
mod file;
mod language;
mod part;
mod pasted;
mod stakes;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value};

use self::clause::Clause;
pub use self::part::Part;
use self::stakes::Stakes;
use super::ranking::Ranking;
use super::{BLACK, DECK, Partnership, RED, Scoring, pair};
use crate::card::{Card, Rank};
use crate::card_set::CardSet;
use crate::house_rules::HouseRules;
use crate::quote::quoted;
use crate::typed::{Named, Typed};

pub(super) const FILES: HouseRules = HouseRules {
    built_in: &[
        include_str!("sets/spitz.toml"),
        include_str!("sets/clubs-trump.toml"),
        include_str!("sets/break-trump.toml"),
        include_str!("sets/jack-of-clubs.toml"),
        include_str!("sets/first-trick.toml"),
        include_str!("sets/queen-and-seven.toml"),
        include_str!("sets/must-win.toml"),
    ],
    read: file::read,
    write: file::write,
    switch: file::switch,
    tidy: pasted::tidy,
};

/// In the order in which they are written.
const PARTS: [&str; 12] = [
    OFF,
    "trump",
    "partner",
    "jack-blitz",
    "rules",
    "points",
    "win",
    "schneider",
    "no-trick",
    "leaster",
    "moster",
    "mauer",
];
const OFF: &str = "off";
const JACK_BLITZES: [&str; 3] = ["black", "red", "both"];
const MIN_TRUMP: usize = 8;
const MAX_TRUMP: usize = 20;
const MAX_POINTS: u8 = 30;
const MAX_RULES: usize = 12;
const FIRST_TRICK: &str = "first trick";

/// What is wrong with a rule set, and the keys that lead to it, such as `points` and `A`.
#[derive(Debug)]
pub(super) struct Invalid {
    path: Vec<String>,
    pub(super) cause: String,
}

fn invalid(path: &[&str], cause: impl Into<String>) -> Invalid {
    Invalid { path: path.iter().map(|&key| key.into()).collect(), cause: cause.into() }
}

/// The error for a `word` that is not in `known`. It suggests the nearest known word, or lists them
/// all.
fn unknown(word: &str, what: &str, known: &[&str]) -> String {
    let lower: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let distances = known.iter().map(|&other| (strsim::osa_distance(&lower, other), other));
    match distances.min().filter(|&(distance, other)| distance <= other.len().div_ceil(3)) {
        Some((_, near)) => format!("{} is no {what}; did you mean \"{near}\"?", quoted(word)),
        None => format!("{} is no {what}; there are: {}", quoted(word), known.join(", ")),
    }
}

/// The one card of the deck, or the one rank in it, that a word names.
fn named(word: &str) -> Option<CardSet> {
    let cards = match Typed::new(word).cards(DECK).ok()?[..] {
        [Named::Card(card)] => DECK & card.into(),
        [Named::Rank(rank) | Named::Several(rank)] => DECK.of_rank(rank),
        _ => CardSet::EMPTY,
    };
    (!cards.is_empty()).then_some(cards)
}

/// A number may be in quotes.
fn whole_number(written: &Value) -> Option<u64> {
    written.as_u64().or_else(|| written.as_str()?.trim().parse().ok())
}

/// The parts of a rule set that are switched on. The default changes nothing.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct House {
    /// From the best card down.
    pub(super) trump: Option<Vec<Card>>,
    /// Keyed by the notation of a rank or of a card. A card's own entry overrides its rank's.
    pub(super) points: BTreeMap<String, u8>,
    pub(super) partner: Option<Partnership>,
    pub(super) clauses: Vec<Clause>,
    /// One of [`JACK_BLITZES`].
    jack_blitz: Option<&'static str>,
    stakes: Stakes,
    pub(super) off: Vec<Part>,
    /// The set with every part on, if any is off.
    pub(super) whole: Option<Arc<House>>,
}

impl House {
    pub(super) fn read(written: &Value) -> Result<House, Invalid> {
        let parts = written.as_object().ok_or_else(|| {
            invalid(&[], format!("it must be a table that may have: {}", PARTS.join(", ")))
        })?;
        if let Some(key) = parts.keys().find(|key| !PARTS.contains(&key.as_str())) {
            return Err(invalid(&[key], unknown(key, "part of a rule set", &PARTS)));
        }
        // What is off is checked too, so that a mistake does not wait until it is switched on.
        let whole = House::read_parts(parts, &[])?;
        let off = parts.get(OFF).map(|off| read_off(off, &whole.parts())).transpose()?;
        let Some(off) = off.filter(|off| !off.is_empty()) else { return Ok(whole) };
        let rest = House::read_parts(parts, &off).map_err(|Invalid { cause, .. }| {
            invalid(&[OFF], format!("with {} off, {cause}", listed(&off)))
        })?;
        Ok(House { off, whole: Some(Arc::new(whole)), ..rest })
    }

    fn read_parts(parts: &Map<String, Value>, off: &[Part]) -> Result<House, Invalid> {
        let mut parts = parts.clone();
        parts.retain(|key, _| !off.iter().any(|part| part.to_string() == *key));
        let mut house = House {
            trump: parts.get("trump").map(read_trump).transpose()?,
            points: parts.get("points").map(read_points).transpose()?.unwrap_or_default(),
            partner: parts.get("partner").map(read_partner).transpose()?,
            jack_blitz: parts.get("jack-blitz").map(read_jack_blitz).transpose()?,
            ..House::default()
        };
        let ranking = house.ranking();
        if ranking.sum(DECK) == 0 {
            return Err(invalid(&["points"], "some card must be worth a point"));
        }
        if let Some(rules) = parts.get("rules") {
            house.clauses = read_rules(rules, off, &ranking)?;
        }
        house.stakes = Stakes::read(&parts, &ranking)?;
        Ok(house)
    }

    /// The form that settings hold; `None` if nothing is changed.
    pub(super) fn write(&self) -> Option<Value> {
        let mut parts = self.whole.as_deref().unwrap_or(self).write_parts();
        if !self.off.is_empty() {
            parts.insert(OFF.into(), write_off(&self.off).collect());
        }
        (!parts.is_empty()).then(|| parts.into())
    }

    fn write_parts(&self) -> Map<String, Value> {
        let spaced =
            |cards: &[Card]| cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
        let partner = match self.partner {
            Some(Partnership::Card(card)) => Some(card.to_string()),
            Some(Partnership::Pair(cards)) => Some(cards.to_string()),
            Some(Partnership::FirstTrick) => Some(FIRST_TRICK.into()),
            Some(Partnership::None | Partnership::CalledAce) | None => None,
        };
        let rules = self.clauses.iter().map(|clause| clause.text.as_str());
        let points = self.points.iter().map(|(key, &points)| (key.as_str(), points));
        let values: [(&str, Option<Value>); 5] = [
            ("trump", self.trump.as_deref().map(|trump| spaced(trump).into())),
            ("partner", partner.map(Value::from)),
            ("jack-blitz", self.jack_blitz.map(Value::from)),
            ("rules", (!self.clauses.is_empty()).then(|| rules.collect())),
            ("points", (!self.points.is_empty()).then(|| points.collect())),
        ];
        let present = values.into_iter().filter_map(|(key, value)| Some((key, value?)));
        present.chain(self.stakes.write()).map(|(key, value)| (key.to_owned(), value)).collect()
    }

    /// Every part that the set has, on or off.
    pub(super) fn parts(&self) -> Vec<Part> {
        let whole = self.whole.as_deref().unwrap_or(self);
        let written = whole.write_parts();
        let keyed = Part::KEYED.into_iter().filter(|part| written.contains_key(part.key()));
        keyed.chain(whole.clauses.iter().map(|clause| Part::Rule(clause.number))).collect()
    }

    pub(super) fn scoring(&self) -> Scoring {
        self.stakes.scoring(self.ranking().sum(DECK))
    }

    /// The pairs of jacks that may blitz.
    pub(super) fn blitzing_jacks(&self) -> [Option<CardSet>; 2] {
        [("black", BLACK), ("red", RED)].map(|(colour, suits)| {
            let may = self.jack_blitz.is_some_and(|chosen| chosen == colour || chosen == "both");
            may.then(|| pair(Rank::Jack, suits))
        })
    }

    pub(super) fn ranking(&self) -> Ranking {
        let points = |card: Card| {
            let own = self.points.get(&card.to_string());
            let set = own.or_else(|| self.points.get(card.rank().symbol()));
            set.copied().unwrap_or(Ranking::usual_points(card))
        };
        Ranking::new(&self.trump.clone().unwrap_or_else(Ranking::usual_trump), points)
    }
}

/// Distinct cards, written as one text or as a list.
fn read_cards(key: &str, written: &Value) -> Result<Vec<Card>, Invalid> {
    let items = written.as_array().map_or(std::slice::from_ref(written), Vec::as_slice);
    let mut cards = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let refuse = |cause: String| invalid(&[key, &index.to_string()], cause);
        let text = item.as_str().ok_or_else(|| {
            refuse(format!("{key} takes cards in quotes, as in {key} = \"QC QS\""))
        })?;
        for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty()) {
            let card = named(word).filter(|cards| cards.len() == 1).and_then(CardSet::lowest);
            let card = card.ok_or_else(|| {
                refuse(format!(
                    "{} is no card from 7 to A; cards look like 10D or QC",
                    quoted(word)
                ))
            })?;
            if cards.contains(&card) {
                return Err(refuse(format!("{key} names {card} twice")));
            }
            cards.push(card);
        }
    }
    Ok(cards)
}

fn read_trump(written: &Value) -> Result<Vec<Card>, Invalid> {
    let cards = read_cards("trump", written)?;
    match cards.len() {
        MIN_TRUMP..=MAX_TRUMP => Ok(cards),
        count => Err(invalid(
            &["trump"],
            format!(
                "trump lists all the trump, best first: {MIN_TRUMP} to {MAX_TRUMP} cards, not {count}"
            ),
        )),
    }
}

fn read_partner(written: &Value) -> Result<Partnership, Invalid> {
    let words = written.as_str().map(|text| text.trim().to_lowercase().replace('-', " "));
    if words.as_deref() == Some(FIRST_TRICK) {
        return Ok(Partnership::FirstTrick);
    }
    let usage = "partner is one card (\"JC\"), two cards (\"QC QS\") or \"first trick\"";
    match read_cards("partner", written).as_deref() {
        Ok(&[card]) => Ok(Partnership::Card(card)),
        Ok(&[one, other]) => Ok(Partnership::Pair([one, other].into_iter().collect())),
        _ => {
            let shown = quoted(&written.as_str().map_or_else(|| written.to_string(), String::from));
            let cause = format!("{usage}, not {shown}; the usual ways are set under [options]");
            Err(invalid(&["partner"], cause))
        }
    }
}

fn read_points(written: &Value) -> Result<BTreeMap<String, u8>, Invalid> {
    let entries = written.as_object().ok_or_else(|| {
        invalid(&["points"], "points is a table: [points], and below it lines such as A = 11")
    })?;
    let mut points = BTreeMap::new();
    for (key, value) in entries {
        let refuse = |cause: String| invalid(&["points", key], cause);
        let notation = named(key).and_then(|cards| match cards.len() {
            1 => cards.lowest().map(|card| card.to_string()),
            _ => cards.rank().map(|rank| rank.to_string()),
        });
        let notation = notation.ok_or_else(|| {
            refuse(format!("{} is no rank or card from 7 to A, such as K or QC", quoted(key)))
        })?;
        let number = whole_number(value);
        let worth = number.and_then(|n| u8::try_from(n).ok()).filter(|&n| n <= MAX_POINTS);
        let worth = worth.ok_or_else(|| {
            refuse(format!("the points of {notation} are a whole number from 0 to {MAX_POINTS}"))
        })?;
        if points.insert(notation.clone(), worth).is_some() {
            return Err(refuse(format!("the points of {notation} are given twice")));
        }
    }
    Ok(points)
}

fn read_rules(written: &Value, off: &[Part], ranking: &Ranking) -> Result<Vec<Clause>, Invalid> {
    let usage =
        "rules is a list of texts, as in rules = [\"when you lead then do not play trump\"]";
    let rules = written.as_array().ok_or_else(|| invalid(&["rules"], usage))?;
    let refuse = |index: usize, cause: String| {
        invalid(&["rules", &index.to_string()], format!("rule {}: {cause}", index + 1))
    };
    if rules.len() > MAX_RULES {
        return Err(refuse(MAX_RULES, format!("a set has at most {MAX_RULES} rules")));
    }
    let read = |(index, rule): (usize, &Value)| {
        let text = rule.as_str().ok_or_else(|| refuse(index, usage.into()))?;
        language::parse(index + 1, text, ranking).map_err(|cause| refuse(index, cause))
    };
    let on = rules.iter().enumerate().filter(|(index, _)| !off.contains(&Part::Rule(index + 1)));
    on.map(read).collect()
}

fn read_jack_blitz(written: &Value) -> Result<&'static str, Invalid> {
    let typed = written.as_str().map_or_else(|| written.to_string(), str::to_lowercase);
    let found = JACK_BLITZES.into_iter().find(|&value| value == typed.trim());
    found.ok_or_else(|| {
        invalid(&["jack-blitz"], unknown(&typed, "value of jack-blitz", &JACK_BLITZES))
    })
}

/// Those of `parts` that `written` names, in the order of `parts`.
fn read_off(written: &Value, parts: &[Part]) -> Result<Vec<Part>, Invalid> {
    let items = written.as_array().map_or(std::slice::from_ref(written), Vec::as_slice);
    let mut off = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let refuse = |cause| invalid(&[OFF, &index.to_string()], cause);
        let name = item.as_str().map_or_else(|| item.to_string(), String::from);
        let part = find_part(&name, parts).map_err(refuse)?;
        if off.contains(&part) {
            return Err(refuse(format!("off names {part} twice")));
        }
        off.push(part);
    }
    Ok(parts.iter().copied().filter(|part| off.contains(part)).collect())
}

fn write_off(off: &[Part]) -> impl Iterator<Item = Value> {
    off.iter().map(|&part| match part {
        Part::Rule(number) => number.into(),
        _ => part.key().into(),
    })
}

fn find_part(name: &str, parts: &[Part]) -> Result<Part, String> {
    let plain = name.trim().to_lowercase().replace(' ', "-");
    parts.iter().copied().find(|part| part.to_string() == plain).ok_or_else(|| {
        let known = if parts.is_empty() { "none".into() } else { listed(parts) };
        format!("{} is no rule of this set; it has: {known}", quoted(name))
    })
}

fn listed(parts: &[Part]) -> String {
    parts.iter().map(Part::to_string).collect::<Vec<_>>().join(", ")
}
