//! Lines and cards as people type them, for every game.

mod keyboard;
mod line;
mod phrases;
mod sentence;
mod words;

use std::fmt;

use self::line::Line;
use self::phrases::is_article;
use self::words::{Sign, Token};
use crate::card::{Card, Rank, Suit};
use crate::card_set::CardSet;
use crate::game::Misread;

/// Bounds on the work that one line can cause. No move comes near them.
const MAX_BYTES: usize = 1000;
const MAX_LETTERS: usize = 120;
const MAX_TOKENS: usize = 16;
pub(crate) const MAX_CANDIDATES: usize = 6;
/// The most characters of an unknown word that an error quotes.
const MAX_ECHO: usize = 24;

/// One thing that typed text names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Card(Card),
    /// One card of this rank, in any suit.
    Rank(Rank),
    /// A plural without a number, such as `queens`. It only ever comes alone.
    Several(Rank),
}

impl Named {
    fn rank(self) -> Rank {
        match self {
            Named::Card(card) => card.rank(),
            Named::Rank(rank) | Named::Several(rank) => rank,
        }
    }

    /// The cards meant, for a game in which suits make no difference. A named card counts even if
    /// it is not held; a rank takes the lowest suit in `hand` that is still free; a plural takes
    /// them all.
    pub fn pick(named: &[Named], hand: CardSet) -> Result<CardSet, Misread> {
        let mut picked: CardSet = named.iter().filter_map(Named::card).collect();
        for item in named.iter().filter(|item| item.card().is_none()) {
            let rank = item.rank();
            let free = hand.of_rank(rank) - picked;
            if free.is_empty() {
                let wanted = named.iter().filter(|other| other.rank() == rank).count();
                return Err(Misread::TooFew { rank, held: hand.of_rank(rank).len(), wanted });
            }
            picked = picked | if matches!(item, Named::Several(_)) { free } else { free.take(1) };
        }
        Ok(picked)
    }

    fn card(&self) -> Option<Card> {
        if let Named::Card(card) = self { Some(*card) } else { None }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Named::Card(card) => card.fmt(f),
            Named::Rank(rank) => rank.fmt(f),
            Named::Several(rank) => write!(f, "{rank}'s"),
        }
    }
}

/// A typed line, which a game reads from the left: its own words first, then cards. A line with a
/// question mark reads as if it were empty.
#[derive(Clone, Debug)]
pub struct Typed {
    line: Line,
    /// How many words the game has recognised. After one, the line is surely meant as a move.
    taken: usize,
    every_card: bool,
}

impl Typed {
    pub fn new(text: &str) -> Typed {
        let mut line = Line::split(&text[..text.floor_char_boundary(MAX_BYTES)], MAX_LETTERS);
        line.cut |= text.len() > MAX_BYTES;
        Typed { line, taken: 0, every_card: false }
    }

    /// For a game of sets whose deck has twos, threes and fours, and may have jokers. A digit is a
    /// rank wherever it can be one, so `3 3` is a pair, and a count is a word or follows an `x`.
    pub(crate) fn with_every_card(self) -> Typed {
        Typed { every_card: true, ..self }
    }

    /// Takes the longest of these words or phrases that comes next. They must be in lower case and
    /// without apostrophes.
    pub fn take(&mut self, spellings: &[&str]) -> bool {
        let mut longest = 0;
        // A line is tried against hundreds of phrases, and one letter rules out most.
        let Some(&[initial, ..]) = self.rest().first().map(String::as_bytes) else { return false };
        for phrase in spellings {
            if matches!(phrase.as_bytes(), &[first, ..] if first == initial) {
                longest = longest.max(matched(phrase.split(' '), self.rest().iter()));
            }
        }
        self.taken += longest;
        longest > 0
    }

    /// Like [`take`](Typed::take), at the end of the line.
    pub(crate) fn take_last(&mut self, spellings: &[&str]) -> bool {
        let Some(&[.., end]) = self.rest().last().map(String::as_bytes) else { return false };
        let likely = spellings.iter().filter(|phrase| phrase.as_bytes().last() == Some(&end));
        let lengths = likely.map(|it| matched(it.rsplit(' '), self.rest().iter().rev()));
        let longest = lengths.max().unwrap_or(0);
        self.line.words.truncate(self.line.words.len() - longest);
        longest > 0
    }

    /// Takes the `a` of `play a 9` as an article. Only for moves that cannot hold both an ace and
    /// another rank.
    pub(crate) fn take_article(&mut self, deck: CardSet) {
        let mut rest = self.clone();
        if self.taken > 0
            && rest.take(&["a"])
            && rest.is_at_number()
            && rest.cards(deck).is_ok_and(|named| named.len() == 1)
        {
            *self = rest;
        }
    }

    /// Checks that no word is left.
    pub fn end(&self) -> Result<(), Misread> {
        match self.rest().first() {
            Some(word) => Err(self.unknown(word, true)),
            None if self.is_too_long() => Err(Misread::TooLong),
            None => Ok(()),
        }
    }

    /// The suits, if all that is left names suits and no card: `the heart`, `clubs and spades`.
    pub(crate) fn suits(&self) -> Option<Vec<Suit>> {
        let (tokens, _) = self.tokens().ok()?;
        let joins = |at: usize| {
            matches!(tokens[at].sign, Sign::And | Sign::Count(1)) || is_article(&tokens[at..])
        };
        let named = (0..tokens.len()).filter(|&at| !joins(at));
        let suits: Vec<Suit> = named.map(|at| tokens[at].sign.suit()).collect::<Option<_>>()?;
        tokens.last()?.sign.suit().map(|_| suits)
    }

    /// The rank, if all that is left is a word such as `8s`: a spade, or else a plural.
    pub(crate) fn spade_or_plural(&self) -> Option<Rank> {
        match self.tokens().ok()?.0[..] {
            [rank, s] if s.sign == Sign::LetterS && s.word == rank.word => rank.sign.rank(),
            _ => None,
        }
    }

    /// Reads all that is left as cards: at least one, and none twice.
    ///
    /// `deck` only resolves ambiguity: if it has no twos, `2 9` is a pair of nines.
    pub fn cards(&self, deck: CardSet) -> Result<Vec<Named>, Misread> {
        self.cards_numbering(deck, None)
    }

    /// Like [`cards`](Typed::cards). If the line can be read as just `count` cards, it is.
    pub(crate) fn cards_numbering(
        &self,
        deck: CardSet,
        count: Option<usize>,
    ) -> Result<Vec<Named>, Misread> {
        let (tokens, meant) = self.tokens()?;
        if (0..tokens.len()).all(|at| tokens[at].sign.rank().is_none() || is_article(&tokens[at..]))
        {
            return Err(if meant { Misread::NoCards } else { Misread::NoMove });
        }
        // A trailing filler, as in `queen of`, means that the line is unfinished.
        if let Some(last) = self.rest().last()
            && tokens.last().is_some_and(|token| token.word + 1 < self.rest().len())
        {
            return Err(self.unknown(last, meant));
        }

        let strict = self.every_card.then(|| phrases::readings(&words::digits_as_ranks(&tokens)));
        let strict = strict.filter(|(readings, _)| !readings.is_empty());
        let (mut readings, furthest) = strict.unwrap_or_else(|| phrases::readings(&tokens));
        readings.sort();
        readings.dedup();
        let in_deck = |all: &Vec<Named>| all.iter().all(|n| !deck.of_rank(n.rank()).is_empty());
        let so_many = |all: &Vec<Named>| Some(all.len()) == count;
        for is_likely in [&in_deck as &dyn Fn(&Vec<Named>) -> bool, &so_many] {
            if readings.iter().any(is_likely) {
                readings.retain(is_likely);
            }
        }
        match readings.as_slice() {
            [] => Err(self.unknown(&self.rest()[tokens[furthest].word], meant)),
            [named] => match named.windows(2).find_map(|w| w[0].card().filter(|_| w[0] == w[1])) {
                Some(card) => Err(Misread::Twice(card)),
                None => Ok(named.clone()),
            },
            several if !several.iter().all(|named| can_be_typed(named)) => Err(Misread::TooLong),
            several => Err(Misread::Ambiguous(
                several.iter().take(MAX_CANDIDATES).map(|named| write_out(named)).collect(),
            )),
        }
    }

    pub(crate) fn rest(&self) -> &[String] {
        &self.line.words[self.taken..]
    }

    /// Whether [`rest`](Typed::rest) lacks the end of the line.
    pub(crate) fn is_too_long(&self) -> bool {
        self.line.cut
    }

    /// Whether a comma, a full stop or the like stands before the next word.
    pub(crate) fn follows_pause(&self) -> bool {
        self.line.pauses.contains(&self.taken)
    }

    pub(crate) fn is_at_number(&self) -> bool {
        self.rest().first().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// The signs in all that is left, and whether the line is surely meant as a move.
    fn tokens(&self) -> Result<(Vec<Token>, bool), Misread> {
        let mut tokens = Vec::new();
        let mut meant = self.taken > 0;
        for (index, word) in self.rest().iter().enumerate() {
            let rare = || words::joker_or_deuce(&self.rest()[index..]).filter(|_| self.every_card);
            let signs = words::read(word).or_else(rare).ok_or_else(|| self.unknown(word, meant))?;
            meant |= signs.iter().any(|sign| sign.is_surely_rank());
            tokens.extend(Token::of_word(index, &signs));
        }
        if self.is_too_long() || tokens.len() > MAX_TOKENS {
            return Err(if meant { Misread::TooLong } else { Misread::NoMove });
        }
        Ok((tokens, meant))
    }

    fn unknown(&self, word: &str, meant_as_move: bool) -> Misread {
        match (meant_as_move, self.is_too_long()) {
            (false, _) => Misread::NoMove,
            (true, true) => Misread::TooLong,
            (true, false) => Misread::UnknownWord(word.chars().take(MAX_ECHO).collect()),
        }
    }
}

/// How many words `phrase` has, if `words` begin with them; otherwise 0.
fn matched<'a>(
    phrase: impl Iterator<Item = &'a str>,
    mut words: impl Iterator<Item = &'a String>,
) -> usize {
    let mut is_next = |part: &str| {
        words.next().is_some_and(|word| word.chars().filter(|&c| c != '\'').eq(part.chars()))
    };
    let counted = phrase.map(|part| is_next(part).then_some(1));
    counted.sum::<Option<usize>>().unwrap_or(0)
}

/// Whether `named` fits in a line when written out card by card, which counts such as `4x` can
/// exceed.
fn can_be_typed(named: &[Named]) -> bool {
    named.len() + named.iter().filter_map(Named::card).count() <= MAX_TOKENS
}

fn write_out(named: &[Named]) -> String {
    named.iter().map(Named::to_string).collect::<Vec<_>>().join(" ")
}
