//! Reading a `when … then …` rule. `docs/house-rules.md` lists every phrase.

use super::clause::{Cards, Clause, Condition, Place, Who};
use super::{named, unknown};
use crate::card::{Card, Suit};
use crate::card_set::CardSet;
use crate::quote::quoted;
use crate::sheepshead::ranking::Ranking;
use crate::sheepshead::{DECK, Role};

const MAX_BYTES: usize = 200;
/// How deep brackets and `not` may nest.
const MAX_DEPTH: usize = 4;
const MAX_TRICKS: u8 = 10;
/// Words that only make a rule read well.
const FILLERS: [&str; 4] = ["a", "an", "the", "any"];
/// In the order of [`Suit::ALL`].
const SUITS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];
const PLAYERS: [(&str, Who); 4] = [
    ("picker", Who::Picker),
    ("partner", Who::Partner),
    ("teammate", Who::Teammate),
    ("opponent", Who::Opponent),
];
/// The words that begin a condition, beside [`PLAYERS`].
const STARTS: [&str; 7] = ["you", "trick", "lead", "earlier", "known", "not", "("];
const RANKS: [&str; 8] = ["aces", "tens", "kings", "queens", "jacks", "nines", "eights", "sevens"];

pub(super) fn parse(number: usize, text: &str, ranking: &Ranking) -> Result<Clause, String> {
    let text = text.split_whitespace().take(MAX_BYTES).collect::<Vec<_>>().join(" ");
    if text.len() > MAX_BYTES {
        return Err(format!("it is longer than {MAX_BYTES} bytes; split it in two"));
    }
    // A rule is shown to players as written, so it may hold no character that the parser would
    // ignore.
    let plain = |c: char| c.is_ascii_alphanumeric() || " (),.♣♦♥♠\u{fe0f}".contains(c);
    if let Some(stray) = text.chars().find(|&c| !plain(c)) {
        return Err(format!("{} has no meaning in a rule", quoted(&stray.to_string())));
    }
    let spaced = text.to_lowercase().replace('(', " ( ").replace(')', " ) ").replace(',', " ");
    let words = spaced.trim_end_matches('.').split_whitespace();
    let words = words.filter(|word| !FILLERS.contains(word)).collect();
    let mut parser = Parser { words, at: 0, expected: Vec::new(), ranking };

    parser.expect("when")?;
    let when = parser.any(0)?;
    parser.expect("then")?;
    let mut forbids = parser.take("never");
    if !forbids && parser.take("do") {
        parser.expect("not")?;
        forbids = true;
    }
    parser.expect("play")?;
    let cards = parser.cards(Place::Hand)?;
    if parser.at < parser.words.len() {
        return Err(parser.unexpected());
    }
    Ok(Clause { number, text, when, forbids, cards })
}

struct Parser<'a> {
    words: Vec<&'a str>,
    at: usize,
    /// What has been tried at the current word, for the error.
    expected: Vec<&'static str>,
    ranking: &'a Ranking,
}

impl<'a> Parser<'a> {
    fn word(&self) -> Option<&str> {
        self.words.get(self.at).copied()
    }

    fn advance(&mut self) {
        self.at += 1;
        self.expected.clear();
    }

    /// Takes `word`, with or without a plural's `s`.
    fn take(&mut self, word: &'static str) -> bool {
        let stem = |word| str::strip_suffix(word, 's').unwrap_or(word);
        let found = self.words.get(self.at).is_some_and(|next| stem(next) == stem(word));
        if found {
            self.advance();
        } else if !self.expected.contains(&word) {
            self.expected.push(word);
        }
        found
    }

    fn expect(&mut self, word: &'static str) -> Result<(), String> {
        if self.take(word) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> String {
        let place = match self.at.checked_sub(1) {
            Some(before) => format!("after {}", quoted(self.words[before])),
            None => "at the start".into(),
        };
        match self.word() {
            Some(word) => unknown(word, &format!("word that fits {place}"), &self.expected),
            None => format!("it ends too soon; {place} comes one of: {}", self.expected.join(", ")),
        }
    }

    fn number(&mut self, most: u8) -> Result<Option<u8>, String> {
        let Some(word) = self.word().filter(|word| word.bytes().all(|b| b.is_ascii_digit())) else {
            self.expected.push("a number");
            return Ok(None);
        };
        let number = word.parse().ok().filter(|number| (1..=most).contains(number));
        let number = number.ok_or_else(|| format!("{word} must be a number from 1 to {most}"))?;
        self.advance();
        Ok(Some(number))
    }

    /// Conditions joined by `or`, which binds less tightly than `and`.
    fn any(&mut self, depth: usize) -> Result<Condition, String> {
        let mut alternatives = Vec::new();
        loop {
            let mut parts = vec![self.condition(depth)?];
            while self.take("and") {
                parts.push(self.condition(depth)?);
            }
            alternatives.push(Condition::All(parts));
            if !self.take("or") {
                return Ok(Condition::Any(alternatives));
            }
        }
    }

    fn condition(&mut self, depth: usize) -> Result<Condition, String> {
        if depth > MAX_DEPTH {
            Err(format!("brackets and \"not\" nest more than {MAX_DEPTH} deep"))
        } else if self.take("you") {
            self.about_you()
        } else if self.take("trick") {
            if self.take("has") {
                return self.amount_in(Place::Trick);
            }
            self.expect("is")?;
            self.negatable(Parser::trick_number)
        } else if self.take("lead") {
            self.expect("is")?;
            // Before the lead, neither "is" nor "is not" holds.
            let lead =
                self.negatable(|r| Ok(Condition::AtLeast(1, r.cards(Place::Lead)?, Place::Lead)))?;
            Ok(Condition::All(vec![not(Condition::Leading), lead]))
        } else if self.take("earlier") {
            self.expect("tricks")?;
            self.expect("have")?;
            self.amount_in(Place::EarlierTricks)
        } else if self.take("not") {
            self.condition(depth + 1).map(not)
        } else if self.take("(") {
            let inner = self.any(depth + 1)?;
            self.expect(")").map(|()| inner)
        } else {
            self.about_another()
        }
    }

    /// `the picker leads trump`, `a known partner has played no trump in this trick`.
    fn about_another(&mut self) -> Result<Condition, String> {
        // Only known players count, so this word changes nothing.
        self.take("known");
        let found = PLAYERS.into_iter().find(|(word, _)| self.take(word));
        let (_, who) = found.ok_or_else(|| self.unexpected())?;
        let played = if self.take("leads") {
            Condition::AtLeast(1, self.cards(Place::Lead)?, Place::Lead)
        } else {
            self.expect("has")?;
            self.expect("played")?;
            let amount = self.amount(Place::AllTricks)?;
            if self.take("in") {
                self.expect("this")?;
                self.expect("trick")?;
                amount(Place::Trick)
            } else {
                amount(Place::AllTricks)
            }
        };
        Ok(Condition::PlayedBy(who, Box::new(played)))
    }

    fn negatable(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Condition, String>,
    ) -> Result<Condition, String> {
        if self.take("not") { read(self).map(not) } else { read(self) }
    }

    fn about_you(&mut self) -> Result<Condition, String> {
        if self.take("lead") {
            Ok(Condition::Leading)
        } else if self.take("follow") {
            Ok(not(Condition::Leading))
        } else if self.take("play") {
            self.expect("last").map(|()| Condition::LastToPlay)
        } else if self.take("hold") {
            self.amount_in(Place::Hand)
        } else {
            self.expect("are")?;
            self.negatable(|parser| {
                let roles = [
                    ("picker", Role::Picker),
                    ("partner", Role::Partner),
                    ("defender", Role::Defender),
                ];
                let role = roles.into_iter().find(|(word, _)| parser.take(word));
                role.map(|(_, role)| Condition::Role(role)).ok_or_else(|| parser.unexpected())
            })
        }
    }

    fn trick_number(&mut self) -> Result<Condition, String> {
        let before = self.take("before");
        let after = !before && self.take("after");
        let number = self.number(MAX_TRICKS)?.ok_or_else(|| self.unexpected())?;
        Ok(match (before, after) {
            (true, _) => Condition::Trick(1, number - 1),
            (_, true) => Condition::Trick(number + 1, MAX_TRICKS),
            _ => Condition::Trick(number, number),
        })
    }

    fn amount_in(&mut self, place: Place) -> Result<Condition, String> {
        Ok(self.amount(place)?(place))
    }

    /// `trump`, `no trump`, `only trump`, `at least 3 trump`. The words after it may still narrow
    /// `place`, so the condition is made once that is known.
    fn amount(&mut self, place: Place) -> Result<impl Fn(Place) -> Condition + use<'a>, String> {
        let none = self.take("no");
        let only = !none && self.take("only");
        let mut count = 1;
        if !none && !only && self.take("at") {
            self.expect("least")?;
            count = self.number(DECK.len() as u8)?.ok_or_else(|| self.unexpected())?;
        }
        let cards = self.cards(place)?;
        Ok(move |place| match (none, only) {
            (true, _) => not(Condition::AtLeast(1, cards, place)),
            (_, true) => Condition::Only(cards, place),
            _ => Condition::AtLeast(count, cards, place),
        })
    }

    /// One kind of card, or several joined by `or`.
    fn cards(&mut self, place: Place) -> Result<Cards, String> {
        let mut cards = Cards::default();
        self.kind(place, &mut cards)?;
        loop {
            let mut starts = STARTS.into_iter().chain(PLAYERS.map(|(word, _)| word));
            let after_or = self.words.get(self.at + 1);
            if after_or.is_some_and(|&word| starts.any(|start| start == word)) || !self.take("or") {
                return Ok(cards);
            }
            self.kind(place, &mut cards)?;
        }
    }

    fn kind(&mut self, place: Place, cards: &mut Cards) -> Result<(), String> {
        let trump = self.ranking.trump;
        let start = self.at;
        let meant = if self.take("called") {
            cards.called_suit = true;
            return self.expect("suit");
        } else if place == Place::Hand && self.take("higher") {
            cards.higher = true;
            return self.expect("card");
        } else if self.take("trump") {
            self.card_or_rank()?.unwrap_or(DECK) & trump
        } else if self.take("fail") {
            self.card_or_rank()?.unwrap_or(DECK) - trump
        } else if let Some(suit) = self.suit() {
            self.ranking.fail(suit)
        } else {
            self.card_or_rank()?.ok_or_else(|| self.unexpected())?
        };
        if meant.is_empty() {
            let phrase = quoted(&self.words[start..self.at].join(" "));
            return Err(format!("no card is meant by {phrase}, since trump is a suit of its own"));
        }
        cards.fixed = cards.fixed | meant;
        Ok(())
    }

    fn suit(&mut self) -> Option<Suit> {
        Suit::ALL.into_iter().find(|&suit| self.take(SUITS[suit as usize]))
    }

    /// `qc`, `queens`, `queen of clubs`. A bare number is none of these, as it may be meant as a
    /// count.
    fn card_or_rank(&mut self) -> Result<Option<CardSet>, String> {
        let word = self.word().filter(|word| word.parse::<u32>().is_err());
        let Some(cards) = word.and_then(named) else {
            self.expected.extend(RANKS.into_iter().chain(["a card such as QC"]));
            return Ok(None);
        };
        self.advance();
        match cards.rank().filter(|_| cards.len() > 1 && self.take("of")) {
            Some(rank) => {
                let suit = self.suit().ok_or_else(|| self.unexpected())?;
                Ok(Some(Card::new(rank, suit).into()))
            }
            None => Ok(Some(cards)),
        }
    }
}

fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}
