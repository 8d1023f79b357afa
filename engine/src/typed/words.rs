//! What one word can stand for.

use crate::card::{Card, Rank, Suit};

const RANK_NAMES: [&str; 13] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king", "ace",
];
const SUIT_NAMES: [&str; 4] = ["club", "diamond", "heart", "spade"];

/// The smallest piece of text that means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    /// `q`, `10`. Two to four may also be counts, here and when spelled.
    Index(Rank),
    /// An index that is known to be no count.
    Digit(Rank),
    /// `queen`.
    Spelled(Rank),
    /// `queens`, `8's`.
    Plural(Rank),
    Suit(Suit),
    /// `heart`: a suit, or any one card of it.
    SuitNoun(Suit),
    /// `pair`.
    Count(usize),
    /// The `x` in `2xq` and `9x2`.
    Times,
    And,
    /// The word `a`: an ace or the article.
    LetterA,
    /// Spades, or the plural in `two 8s`.
    LetterS,
}

impl Sign {
    pub(super) fn rank(self) -> Option<Rank> {
        match self {
            Sign::Index(rank) | Sign::Digit(rank) | Sign::Spelled(rank) | Sign::Plural(rank) => {
                Some(rank)
            }
            Sign::LetterA => Some(Rank::Ace),
            _ => None,
        }
    }

    pub(super) fn suit(self) -> Option<Suit> {
        match self {
            Sign::Suit(suit) | Sign::SuitNoun(suit) => Some(suit),
            Sign::LetterS => Some(Suit::Spades),
            _ => None,
        }
    }

    pub(super) fn count(self) -> Option<usize> {
        match self {
            Sign::Count(count) => Some(count),
            Sign::LetterA => Some(1),
            Sign::Index(rank) | Sign::Spelled(rank) if rank <= Rank::Four => {
                Some(rank as usize + 2)
            }
            _ => None,
        }
    }

    /// False for the `a` and `two` with which chat may begin too.
    pub(super) fn is_surely_rank(self) -> bool {
        self.rank().is_some() && self.count().is_none()
    }
}

/// A sign and where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) sign: Sign,
    pub(super) word: usize,
    /// Whether the token's word has no rank, so that a suit in it belongs to a neighbouring word.
    pub(super) loose: bool,
}

impl Token {
    pub(super) fn of_word(word: usize, signs: &[Sign]) -> impl Iterator<Item = Token> {
        let loose = signs.iter().all(|sign| sign.rank().is_none());
        signs.iter().map(move |&sign| Token { sign, word, loose })
    }

    /// The card that this rank makes with a neighbouring suit.
    pub(super) fn with_suit(&self, suit: &Token) -> Option<Card> {
        let joins = (suit.loose || suit.word == self.word) && !matches!(self.sign, Sign::Plural(_));
        joins.then_some(Card::new(self.sign.rank()?, suit.sign.suit()?))
    }
}

/// The signs in a word: none in a filler such as `of`, and `None` if it is not about cards.
pub(super) fn read(word: &str) -> Option<Vec<Sign>> {
    let sign = match word {
        "of" | "the" | "my" => return Some(Vec::new()),
        "and" => Sign::And,
        "x" | "times" => Sign::Times,
        "a" => Sign::LetterA,
        "an" | "one" | "single" => Sign::Count(1),
        "pair" | "double" | "both" | "twice" => Sign::Count(2),
        "triple" | "triplet" | "trip" | "trips" => Sign::Count(3),
        "quad" | "quads" | "quadruple" => Sign::Count(4),
        "sixes" => Sign::Plural(Rank::Six),
        _ => match spelled(word) {
            Some(sign) => sign,
            None => return shorthand(word).filter(|signs| !is_ordinary_word(word, signs)),
        },
    };
    Some(vec![sign])
}

/// The signs in the first of `words`, if it is about a joker or a deuce. A suit stands for a joker's
/// colour.
pub(super) fn joker_or_deuce(words: &[String]) -> Option<Vec<Sign>> {
    let [black, red] = [Suit::Clubs, Suit::Hearts].map(Sign::Suit);
    let joker = Sign::Spelled(Rank::Joker);
    Some(match (words.first()?.as_str(), words.get(1).map(String::as_str)) {
        ("joker" | "🃏", _) => vec![joker],
        ("jokers", _) => vec![Sign::Plural(Rank::Joker)],
        ("deuce", _) => vec![Sign::Digit(Rank::Two)],
        ("deuces", _) => vec![Sign::Plural(Rank::Two)],
        ("xb", _) => vec![joker, black],
        ("xr", _) => vec![joker, red],
        ("black", Some("joker")) => vec![black],
        ("red", Some("joker")) => vec![red],
        _ => return None,
    })
}

/// The tokens, with each digit as a rank unless it follows an `x`, and each number word before an
/// index as a count.
pub(super) fn digits_as_ranks(tokens: &[Token]) -> Vec<Token> {
    let sign = |at: Option<usize>| tokens.get(at?).map(|token| token.sign);
    let settle = |(at, token): (usize, &Token)| {
        let sign = match (sign(at.checked_sub(1)), token.sign, sign(Some(at + 1))) {
            (Some(Sign::Times), count, _) => count,
            (_, Sign::Index(rank), _) => Sign::Digit(rank),
            (_, word @ Sign::Spelled(_), Some(Sign::Index(_))) => {
                word.count().map_or(word, Sign::Count)
            }
            (_, other, _) => other,
        };
        Token { sign, ..*token }
    };
    tokens.iter().enumerate().map(settle).collect()
}

fn spelled(word: &str) -> Option<Sign> {
    let rank = |name: &str| RANK_NAMES.iter().position(|&n| n == name).map(|at| Rank::ALL[at]);
    if let Some(stem) = word.strip_suffix("'s") {
        return match shorthand(stem).as_deref() {
            Some(&[Sign::Index(rank)]) => Some(Sign::Plural(rank)),
            _ => rank(stem).map(Sign::Plural),
        };
    }
    let stem = word.strip_suffix('s').unwrap_or(word);
    match SUIT_NAMES.iter().position(|&name| name == stem) {
        Some(at) if stem == word => Some(Sign::SuitNoun(Suit::ALL[at])),
        Some(at) => Some(Sign::Suit(Suit::ALL[at])),
        None => rank(stem).map(if stem == word { Sign::Spelled } else { Sign::Plural }),
    }
}

/// Indexes and suits run together: `qhqs`, `1010`, `♥q`, `2xk`, `9x2`.
fn shorthand(word: &str) -> Option<Vec<Sign>> {
    let mut signs: Vec<Sign> = Vec::new();
    let mut letters = word.chars().peekable();
    while let Some(letter) = letters.next() {
        let sign = match letter {
            '1' if letters.next_if_eq(&'0').is_some() => Sign::Index(Rank::Ten),
            '1' if matches!(signs.last(), None | Some(Sign::Times)) => Sign::Count(1),
            '2'..='9' => Sign::Index(Rank::ALL[letter as usize - '2' as usize]),
            't' | '🔟' => Sign::Index(Rank::Ten),
            'j' => Sign::Index(Rank::Jack),
            'q' => Sign::Index(Rank::Queen),
            'k' => Sign::Index(Rank::King),
            'a' => Sign::Index(Rank::Ace),
            'c' | '♣' | '♧' => Sign::Suit(Suit::Clubs),
            'd' | '♦' | '♢' => Sign::Suit(Suit::Diamonds),
            'h' | '♥' | '♡' | '❤' => Sign::Suit(Suit::Hearts),
            '♠' | '♤' => Sign::Suit(Suit::Spades),
            's' => Sign::LetterS,
            // It needs a number on one side, which `thx` lacks.
            'x' | '*'
                if signs.last().is_some_and(|sign| sign.count().is_some())
                    || letters.peek().is_some_and(char::is_ascii_digit) =>
            {
                Sign::Times
            }
            _ => return None,
        };
        signs.push(sign);
    }
    Some(signs)
}

/// `hat`, `stats` and `haha` are made of cards' letters too. The only vowel among those is the
/// ace's, so a word that has it must follow a strict pattern: `aa`, `ahkh` or `ha`.
fn is_ordinary_word(word: &str, signs: &[Sign]) -> bool {
    let is_card =
        |pair: &[Sign]| matches!(pair, [r, s] if r.rank().is_some() && s.suit().is_some());
    let strict = word.chars().all(|letter| letter == 'a')
        || signs.chunks(2).all(is_card)
        || matches!(signs, [suit, _] if suit.suit().is_some());
    word.contains('a') && word.chars().all(|letter| letter.is_ascii_alphabetic()) && !strict
}
