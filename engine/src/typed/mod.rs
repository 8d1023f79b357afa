//! Cards as people type them, for every game.

mod words;

use std::fmt;

use self::words::{Sign, Token};
use crate::{Card, CardSet, Misread, Rank};

/// Bounds on the work that one line can cause. No move comes near them.
const MAX_BYTES: usize = 1000;
const MAX_LETTERS: usize = 120;
const MAX_TOKENS: usize = 16;
pub(crate) const MAX_CANDIDATES: usize = 6;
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

    /// The cards meant, for a game in which suits make no difference. Named cards stand, held or
    /// not; a rank takes the lowest suit in `hand` that is still free; a plural takes them all.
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

/// A typed line, which a game reads from the left: its own words first, then cards.
#[derive(Clone, Debug)]
pub struct Typed {
    words: Vec<String>,
    /// How many words the game has recognised. After one, the line is surely meant as a move.
    taken: usize,
    too_long: bool,
}

impl Typed {
    pub fn new(text: &str) -> Typed {
        let (words, more) = words::split(&text[..text.floor_char_boundary(MAX_BYTES)], MAX_LETTERS);
        Typed { words, taken: 0, too_long: more || text.len() > MAX_BYTES }
    }

    /// Takes the next word if it is one of these, which must be in lower case.
    pub fn take(&mut self, spellings: &[&str]) -> bool {
        let found = self.rest().first().is_some_and(|word| spellings.contains(&word.as_str()));
        self.taken += usize::from(found);
        found
    }

    /// Like [`take`](Typed::take), for the last word.
    pub(crate) fn take_last(&mut self, spellings: &[&str]) -> bool {
        let found = self.rest().last().is_some_and(|word| spellings.contains(&word.as_str()));
        self.words.truncate(self.words.len() - usize::from(found));
        found
    }

    /// Checks that no word is left.
    pub fn end(&self) -> Result<(), Misread> {
        match self.rest().first() {
            Some(word) => Err(self.unknown(word, true)),
            None if self.too_long => Err(Misread::TooLong),
            None => Ok(()),
        }
    }

    /// Reads all that is left as cards: at least one, and none twice.
    ///
    /// `deck` only settles doubt. Where there are no twos, `2 9` is a pair of nines.
    pub fn cards(&self, deck: CardSet) -> Result<Vec<Named>, Misread> {
        let mut tokens = Vec::new();
        let mut meant = self.taken > 0;
        for (index, word) in self.rest().iter().enumerate() {
            let signs = words::read(word).ok_or_else(|| self.unknown(word, meant))?;
            meant |= signs.iter().any(|sign| sign.is_surely_rank());
            tokens.extend(Token::of_word(index, &signs));
        }
        if self.too_long || tokens.len() > MAX_TOKENS {
            return Err(if meant { Misread::TooLong } else { Misread::NoMove });
        }
        if (0..tokens.len()).all(|at| tokens[at].sign.rank().is_none() || is_article(&tokens[at..]))
        {
            return Err(if meant { Misread::NoCards } else { Misread::NoMove });
        }

        let mut search = Search { tokens: &tokens, readings: Vec::new(), furthest: 0 };
        search.read_on(0, &[]);
        let Search { mut readings, furthest, .. } = search;
        readings.sort();
        readings.dedup();
        let in_deck = |all: &Vec<Named>| all.iter().all(|n| !deck.of_rank(n.rank()).is_empty());
        if readings.iter().any(in_deck) {
            readings.retain(in_deck);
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
        &self.words[self.taken..]
    }

    /// Whether [`rest`](Typed::rest) lacks the end of the line.
    pub(crate) fn is_too_long(&self) -> bool {
        self.too_long
    }

    fn unknown(&self, word: &str, meant_as_move: bool) -> Misread {
        match (meant_as_move, self.too_long) {
            (false, _) => Misread::NoMove,
            (true, true) => Misread::TooLong,
            (true, false) => Misread::UnknownWord(word.chars().take(MAX_ECHO).collect()),
        }
    }
}

/// Counts can name more cards than fit in a line once they are written out.
fn can_be_typed(named: &[Named]) -> bool {
    named.len() + named.iter().filter_map(Named::card).count() <= MAX_TOKENS
}

fn write_out(named: &[Named]) -> String {
    named.iter().map(Named::to_string).collect::<Vec<_>>().join(" ")
}

/// Finds every way to read all the tokens, so that doubt is reported rather than guessed away.
struct Search<'a> {
    tokens: &'a [Token],
    readings: Vec<Vec<Named>>,
    /// The last token at which a reading tried to go on; if none succeeds, it takes the blame.
    furthest: usize,
}

impl Search<'_> {
    fn read_on(&mut self, at: usize, so_far: &[Named]) {
        if at == self.tokens.len() {
            let mut reading = so_far.to_vec();
            reading.sort();
            self.readings.push(reading);
            return;
        }
        self.furthest = self.furthest.max(at);
        let rest = &self.tokens[at..];
        let mut phrases = singles(rest);
        phrases.extend(counted(rest));
        if let [Token { sign: Sign::Plural(rank), .. }] = self.tokens {
            phrases.push((1, vec![Named::Several(*rank)]));
        }
        for (used, named) in phrases {
            self.read_on(at + used, &[so_far, &named].concat());
        }
    }
}

/// A way to read the first tokens: how many it uses, and what they name.
type Phrase = (usize, Vec<Named>);

/// `q`, `qh`, `hq`, `queen of hearts`.
fn singles(tokens: &[Token]) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    if let [first, ..] = tokens
        && let Some(rank) = first.sign.rank()
        && !matches!(first.sign, Sign::Plural(_))
        && !is_article(tokens)
    {
        phrases.push((1, vec![Named::Rank(rank)]));
    }
    if let [first, second, ..] = tokens
        && let Some(card) = first.with_suit(second).or_else(|| second.with_suit(first))
    {
        phrases.push((2, vec![Named::Card(card)]));
    }
    phrases
}

/// In `a queen` and `a pair` the first word is no ace. In `a 9` it may be.
fn is_article(tokens: &[Token]) -> bool {
    matches!(tokens, [Token { sign: Sign::LetterA, .. }, Token { sign, .. }, ..]
        if matches!(sign, Sign::Spelled(_) | Sign::Count(_)))
}

/// `two queens`, `pair of 8s`, `3 9`, `a king of clubs`.
fn counted(tokens: &[Token]) -> Vec<Phrase> {
    let [first, rest @ ..] = tokens else { return Vec::new() };
    let (Some(count), Some(next)) = (first.sign.count(), rest.first()) else { return Vec::new() };
    if first.sign == Sign::LetterA && next.sign.rank() == Some(Rank::Ace) {
        return Vec::new();
    }
    let phrases = match (count, next.sign.rank()) {
        (1, _) if matches!(next.sign, Sign::Count(_)) => counted(rest),
        (1, _) => singles(rest),
        (_, Some(rank)) => {
            let plural_s =
                rest.get(1).is_some_and(|s| s.sign == Sign::LetterS && s.word == next.word);
            vec![(1 + usize::from(plural_s), vec![Named::Rank(rank); count])]
        }
        (_, None) => Vec::new(),
    };
    phrases.into_iter().map(|(used, named)| (used + 1, named)).collect()
}
