//! The grammar that combines tokens into cards.

use super::Named;
use super::words::{Sign, Token};
use crate::card::{Card, Rank};
use crate::card_set::CardSet;

/// Every way to read all the tokens, so that ambiguity is reported instead of guessed at. Also
/// returns the furthest token that any attempt reached, which the error names if there is no
/// reading.
pub(super) fn readings(tokens: &[Token]) -> (Vec<Vec<Named>>, usize) {
    let mut search = Search { tokens, readings: Vec::new(), furthest: 0 };
    search.read_on(0, &[]);
    (search.readings, search.furthest)
}

struct Search<'a> {
    tokens: &'a [Token],
    readings: Vec<Vec<Named>>,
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
        let shared = sharing_a_suit(rest);
        // The suit is surely shared unless it may belong to a rank after it.
        let surely_shared = shared
            .as_ref()
            .is_some_and(|(used, _)| rest.get(*used).is_none_or(|next| next.sign == Sign::And));
        let mut phrases = if surely_shared { Vec::new() } else { singles(rest) };
        phrases.extend(shared.into_iter().chain(sharing_a_rank(rest)));
        phrases.extend(counted(rest).into_iter().chain(counted_after(rest)));
        if let [Token { sign: Sign::And, .. }, _, ..] = rest {
            phrases.push((1, Vec::new()));
        }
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
    if is_article(tokens) {
        return phrases;
    }
    if let [first, ..] = tokens
        && let Some(rank) = first.sign.rank()
        && !matches!(first.sign, Sign::Plural(_))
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

/// In `a queen`, `a pair` and `a heart` the first word is no ace. In `a 9` it may be.
pub(super) fn is_article(tokens: &[Token]) -> bool {
    matches!(tokens, [Token { sign: Sign::LetterA, .. }, Token { sign, .. }, ..]
        if matches!(sign, Sign::Spelled(_) | Sign::Count(_) | Sign::SuitNoun(_)))
}

/// `ace and king of clubs`.
fn sharing_a_suit(tokens: &[Token]) -> Option<Phrase> {
    let end = tokens.iter().position(|token| token.sign.suit().is_some())?;
    let (ranks @ [first, .., last], suit) = (&tokens[..end], &tokens[end]) else { return None };
    let has_article = is_article(tokens) || ranks[1..].iter().any(|it| it.sign == Sign::LetterA);
    if !suit.loose || has_article || first.sign == Sign::And || last.sign == Sign::And {
        return None;
    }
    let ranks = ranks.iter().filter(|token| token.sign != Sign::And);
    let cards: Vec<Card> = ranks.map(|rank| rank.with_suit(suit)).collect::<Option<_>>()?;
    let distinct = cards.iter().copied().collect::<CardSet>().len() == cards.len();
    distinct.then(|| (end + 1, cards.into_iter().map(Named::Card).collect()))
}

/// `queens of hearts and spades`, at the end of the line.
fn sharing_a_rank(tokens: &[Token]) -> Option<Phrase> {
    let [first, suits @ .., Token { sign: Sign::And, .. }, last] = tokens else { return None };
    let rank = first.sign.rank().filter(|_| !suits.is_empty() && !is_article(tokens))?;
    let card = |suit: &Token| Some(Named::Card(Card::new(rank, suit.sign.suit()?)));
    let suits = suits.iter().filter(|token| token.sign != Sign::And).chain([last]);
    Some((tokens.len(), suits.map(card).collect::<Option<_>>()?)).filter(|_| tokens[1].loose)
}

/// `two queens`, `pair of 8s`, `3 9`, `2xk`, `a king of clubs`.
fn counted(tokens: &[Token]) -> Vec<Phrase> {
    let [first, rest @ ..] = tokens else { return Vec::new() };
    let times =
        first.sign != Sign::LetterA && rest.first().is_some_and(|it| it.sign == Sign::Times);
    let rest = &rest[usize::from(times)..];
    let (Some(count), Some(next)) = (first.sign.count(), rest.first()) else { return Vec::new() };
    if first.sign == Sign::LetterA && next.sign.rank() == Some(Rank::Ace) {
        return Vec::new();
    }
    let phrases = match count {
        1 if matches!(next.sign, Sign::Count(_)) => counted(rest),
        1 => singles(rest),
        _ => Vec::from_iter(any_rank(rest).map(|(used, it)| (used, vec![Named::Rank(it); count]))),
    };
    phrases.into_iter().map(|(used, named)| (used + 1 + usize::from(times), named)).collect()
}

/// `9x2`, `queens x 3`, and at the end of the line `queen pair`.
fn counted_after(tokens: &[Token]) -> Option<Phrase> {
    let (used, rank) = any_rank(tokens).filter(|_| !is_article(tokens))?;
    let (more, count) = match &tokens[used..] {
        [times, count, ..] if times.sign == Sign::Times && count.sign != Sign::LetterA => {
            (2, count.sign.count()?)
        }
        [Token { sign: Sign::Count(count @ 2..), .. }] => (1, *count),
        _ => return None,
    };
    Some((used + more, vec![Named::Rank(rank); count]))
}

/// A rank that is counted, so that the `s` of `8s` is a plural's, and how many tokens it uses.
fn any_rank(tokens: &[Token]) -> Option<(usize, Rank)> {
    let [first, rest @ ..] = tokens else { return None };
    let plural_s = rest.first().is_some_and(|s| s.sign == Sign::LetterS && s.word == first.word);
    Some((1 + usize::from(plural_s), first.sign.rank()?))
}
