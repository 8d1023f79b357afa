//! The moves as people type them.

use super::{Move, Variant, View};
use crate::card::{Card, Rank, Suit};
use crate::card_set::CardSet;
use crate::game::Misread;
use crate::typed::{MAX_CANDIDATES, Named, Typed};

const SKIP: &[&str] = &[
    "skip",
    "skipping",
    "skip it",
    "skip me",
    "skip turn",
    "skip my turn",
    "pass",
    "passing",
    "pass it",
    "pass turn",
    "pass my turn",
    "knock",
];
/// These may be a complaint or a mistake, so they count only from someone who has to skip.
const CANNOT: &[&str] = &["cant", "cannot", "can not"];
const BEAT: &[&str] = &["play", "go", "beat it", "beat that", "top it", "top that"];
const GIVE: &[&str] = &[
    "give",
    "giving",
    "give back",
    "giving back",
    "give away",
    "give you",
    "give him",
    "give her",
    "give them",
    "give the beggar",
    "give the vice beggar",
    "return",
];
const PLAY: &[&str] = &[
    "play",
    "playing",
    "lead",
    "leading",
    "lead with",
    "start with",
    "open with",
    "go with",
    "beat it with",
    "beat that with",
    "put",
    "put down",
    "lay",
    "lay down",
    "throw",
    "throw down",
    "drop",
];

pub(super) fn interpret(view: &View, text: &str) -> Result<Move, Misread> {
    let mut typed = match view.options.rules.variant {
        Variant::Bettler => Typed::new(text),
        Variant::President => Typed::new(text).with_every_card(),
    };
    let (deck, owes) = (view.options.rules.deck(), view.decision().map_or(0, |it| it.owes));
    let giving = if typed.take_verb(SKIP) {
        // The president may `pass the 6`.
        if !(owes > 0 && typed.cards(deck).is_ok()) {
            return typed.end().map(|()| Move::Skip);
        }
        true
    } else if cannot_play(&typed) && view.choices() == [Move::Skip] {
        return Ok(Move::Skip);
    } else if typed.take_verb(GIVE) {
        typed.take_last(&["back", "away", "to the beggar", "to the vice beggar"]);
        true
    } else {
        !typed.take_verb(PLAY) && owes > 0
    };
    typed.take_please();
    typed.take(&["cards", "card"]);
    let several_owed = Some(owes).filter(|&owes| giving && owes > 1);
    if several_owed.is_none() {
        typed.take_article(deck);
    }

    let cards = match (all_of_a_rank(&typed, deck), my_plural(view, &typed)) {
        (Some(rank), _) => Named::pick(&[Named::Several(rank)], view.hand)?,
        (_, Some(rank)) if !giving => spade_or_several(view, rank)?,
        _ => match (&typed.cards_numbering(deck, several_owed)?[..], typed.spade_or_plural()) {
            (&[Named::Several(rank)], _) | (_, Some(rank)) if several_owed.is_some() => {
                Named::pick(&vec![Named::Rank(rank); owes], view.hand)?
            }
            (&[Named::Several(rank)], _) if !giving => several(view, rank)?,
            (named, _) => Named::pick(named, view.hand)?,
        },
    };
    if !giving {
        Ok(Move::Play(cards))
    } else if owes <= 1 && cards.len() > 1 {
        Err(ambiguous(cards.iter().map(|card| Move::Give(card.into()))))
    } else {
        Ok(Move::Give(cards))
    }
}

fn cannot_play(typed: &Typed) -> bool {
    let mut rest = typed.clone();
    rest.take_verb(CANNOT) && (rest.end().is_ok() || (rest.take(BEAT) && rest.end().is_ok()))
}

/// `all my nines`, `all 9s`.
fn all_of_a_rank(typed: &Typed, deck: CardSet) -> Option<Rank> {
    let mut rest = typed.clone();
    rest.take(&["all"]).then_some(())?;
    match rest.cards(deck).ok()?[..] {
        [Named::Several(rank)] => Some(rank),
        _ => rest.spade_or_plural(),
    }
}

/// `my 8s`, from someone who has several.
fn my_plural(view: &View, typed: &Typed) -> Option<Rank> {
    let mut rest = typed.clone();
    (rest.take(&["my"]) && rest.is_at_number()).then_some(())?;
    rest.spade_or_plural().filter(|&rank| view.hand.of_rank(rank).len() > 1)
}

/// Reads `my 8s` as several eights, or as ambiguous if the eight of spades could be played alone.
fn spade_or_several(view: &View, rank: Rank) -> Result<CardSet, Misread> {
    let (spade, held) = (Card::new(rank, Suit::Spades), view.hand.of_rank(rank));
    if !held.contains(spade) || view.top().is_some_and(|top| top.cards.len() > 1) {
        return several(view, rank);
    }
    let sets = (2..=held.len()).map(|count| held.take(count));
    Err(ambiguous([spade.into()].into_iter().chain(sets).map(Move::Play)))
}

/// `queens` means as many as the trick needs. On a lead it is clear only if two are held.
fn several(view: &View, rank: Rank) -> Result<CardSet, Misread> {
    let held = view.hand.of_rank(rank);
    let wanted = view.top().map_or(2, |top| top.cards.len().max(2));
    if held.len() < wanted {
        Err(Misread::TooFew { rank, held: held.len(), wanted })
    } else if view.top().is_none() && held.len() > wanted {
        Err(ambiguous((wanted..=held.len()).map(|count| Move::Play(held.take(count)))))
    } else {
        Ok(held.take(wanted))
    }
}

fn ambiguous(moves: impl Iterator<Item = Move>) -> Misread {
    Misread::Ambiguous(moves.take(MAX_CANDIDATES).map(|candidate| candidate.to_string()).collect())
}
