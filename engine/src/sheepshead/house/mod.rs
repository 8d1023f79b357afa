//! What a rule set changes beyond the options: trump, card points, the partner, and rules of play.
//!
//! One reader checks all of it as JSON, whether it comes from a file, a record or a snapshot.

mod clause;
mod file;
mod language;
mod pasted;

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use self::clause::Clause;
use super::ranking::Ranking;
use super::{DECK, Partnership};
use crate::card::Card;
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
    tidy: pasted::tidy,
};

const PARTS: [&str; 4] = ["trump", "partner", "rules", "points"];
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

/// A rule set without its name and options. The default changes nothing.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct House {
    /// From the best card down.
    pub(super) trump: Option<Vec<Card>>,
    /// Keyed by the notation of a rank or of a card. A card's own entry overrides its rank's.
    pub(super) points: BTreeMap<String, u8>,
    pub(super) partner: Option<Partnership>,
    pub(super) clauses: Vec<Clause>,
}

impl House {
    pub(super) fn read(written: &Value) -> Result<House, Invalid> {
        let parts = written.as_object().ok_or_else(|| {
            invalid(&[], format!("it must be a table that may have: {}", PARTS.join(", ")))
        })?;
        if let Some(key) = parts.keys().find(|key| !PARTS.contains(&key.as_str())) {
            return Err(invalid(&[key], unknown(key, "part of a rule set", &PARTS)));
        }
        let mut house = House {
            trump: parts.get("trump").map(read_trump).transpose()?,
            points: parts.get("points").map(read_points).transpose()?.unwrap_or_default(),
            partner: parts.get("partner").map(read_partner).transpose()?,
            clauses: Vec::new(),
        };
        let ranking = house.ranking();
        if ranking.sum(DECK) == 0 {
            return Err(invalid(&["points"], "some card must be worth a point"));
        }
        if let Some(rules) = parts.get("rules") {
            house.clauses = read_rules(rules, &ranking)?;
        }
        Ok(house)
    }

    /// The form that settings hold; `None` if nothing is changed.
    pub(super) fn write(&self) -> Option<Value> {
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
        let values: [Option<Value>; 4] = [
            self.trump.as_deref().map(|trump| spaced(trump).into()),
            partner.map(Value::from),
            (!self.clauses.is_empty()).then(|| rules.collect()),
            (!self.points.is_empty()).then(|| points.collect()),
        ];
        let present = |(key, value): (&str, Option<Value>)| Some((key.to_owned(), value?));
        let parts: Map<_, _> = PARTS.into_iter().zip(values).filter_map(present).collect();
        (!parts.is_empty()).then(|| parts.into())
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
        let number = value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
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

fn read_rules(written: &Value, ranking: &Ranking) -> Result<Vec<Clause>, Invalid> {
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
        language::parse(text, ranking).map_err(|cause| refuse(index, cause))
    };
    rules.iter().enumerate().map(read).collect()
}
