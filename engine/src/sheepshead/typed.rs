//! Sheepshead's moves as people type them.

use super::call::call_of;
use super::{DECK, Move, Partnership, Phase, View};
use crate::typed::MAX_CANDIDATES;
use crate::{Card, CardSet, Misread, Named, Rank, Suit, Typed};

const UNDER: &[&str] = &["under", "unknown"];
/// In the order of [`Suit::ALL`].
const SUITS: [&[&str]; 4] = [
    &["clubs", "club", "c", "♣", "♧"],
    &["diamonds", "diamond", "d", "♦", "♢"],
    &["hearts", "heart", "h", "♥", "♡", "❤"],
    &["spades", "spade", "s", "♠", "♤"],
];

pub(super) fn interpret(view: &View, text: &str) -> Result<Move, Misread> {
    let mut typed = Typed::new(text);
    if let Some(chosen) = in_words(view.phase, &mut typed) {
        return typed.end().map(|()| chosen);
    }
    let picking_up = view.phase.is_draft() && view.turn == view.seat();
    if typed.take(&["call"]) {
        call(view, typed)
    } else if typed.take(&["bury", "discard"]) {
        bury(view, &typed)
    } else if typed.take(UNDER) {
        match typed.end() {
            Ok(()) if view.phase != Phase::Under => Ok(Move::PlayUnder),
            _ => one_card(view, &typed, Move::Under),
        }
    } else if typed.take(&["play", "lead"]) || !picking_up {
        play(view, typed)
    } else if view.phase == Phase::Under {
        one_card(view, &typed, Move::Under)
    } else if view.phase == Phase::Calling {
        // Cards from the hand are a bury that comes too early, and its refusal will say so.
        let own = |cards: CardSet| (cards - view.held()).is_empty();
        match bury(view, &typed) {
            Ok(Move::Bury(cards)) if cards.len() > 1 && own(cards) => Ok(Move::Bury(cards)),
            _ => call(view, typed),
        }
    } else {
        bury(view, &typed)
    }
}

/// Takes the words of a move that names no card.
fn in_words(phase: Phase, typed: &mut Typed) -> Option<Move> {
    let answering = phase.is_window() || phase == Phase::Picking;
    let no = if phase.is_window() { Move::Decline } else { Move::Pass };
    let crack = if phase.offer() == Some(Move::Recrack) { Move::Recrack } else { Move::Crack };
    let phrases = [
        ("pick it up", Move::Pick),
        ("pick up", Move::Pick),
        ("pick", Move::Pick),
        ("pass", no),
        ("decline", Move::Decline),
        ("alone", Move::Alone),
        ("go alone", Move::Alone),
        ("play alone", Move::Alone),
        ("call alone", Move::Alone),
        ("solo", Move::Alone),
        ("call up", Move::CallUp),
        ("call first trick", Move::CallFirstTrick),
        ("blitz", Move::Blitz),
        ("misdeal", Move::Misdeal),
        ("recrack", Move::Recrack),
        ("re crack", Move::Recrack),
        ("crack back", Move::Recrack),
        ("crack", crack),
    ];
    let yes = phase.offer().unwrap_or(Move::Pick);
    let answers = [("no thanks", no), ("no", no), ("yes", yes)].into_iter().filter(|_| answering);
    let calls = [("up", Move::CallUp), ("first trick", Move::CallFirstTrick)];
    let calls = calls.into_iter().filter(|_| phase == Phase::Calling);
    phrases.into_iter().chain(answers).chain(calls).find_map(|(phrase, chosen)| {
        let mut rest = typed.clone();
        phrase.split(' ').all(|word| rest.take(&[word])).then(|| {
            *typed = rest;
            chosen
        })
    })
}

/// A hand allows only one kind of call for each card, so `under` and the rank may be left out.
fn call(view: &View, mut typed: Typed) -> Result<Move, Misread> {
    let under = typed.take_last(UNDER);
    let fixed =
        if let Partnership::Card(card) = view.rules.partnership { Some(card) } else { None };
    let open = view.choices();
    let move_for = |card: Card| match card {
        _ if under || open.contains(&Move::CallUnder(card)) => Move::CallUnder(card),
        _ if fixed == Some(card) => call_of(card),
        _ => Move::Call(card),
    };
    let (fitting, otherwise) = match lone_suit(&typed) {
        Some(suit) => {
            let ace = Card::new(Rank::Ace, suit);
            (DECK.iter().filter(|card| card.suit() == suit).collect(), ace.into())
        }
        None => match typed.cards(DECK) {
            Ok(named) if named.len() == 1 => match named[0] {
                Named::Card(card) => return Ok(move_for(card)),
                Named::Rank(Rank::Jack) if fixed.is_none_or(|card| card.rank() != Rank::Jack) => {
                    return Ok(Move::CallJack);
                }
                Named::Rank(rank) | Named::Several(rank) => {
                    let of_rank = DECK.of_rank(rank);
                    let named = fixed.filter(|card| card.rank() == rank).map(CardSet::from);
                    (of_rank, named.unwrap_or(of_rank - view.rules.trump()))
                }
            },
            Ok(_) | Err(Misread::NoCards) => (DECK, CardSet::EMPTY),
            Err(misread) => return Err(misread),
        },
    };
    let legal: Vec<Move> = fitting.iter().map(move_for).filter(|m| open.contains(m)).collect();
    one_of(if legal.is_empty() { otherwise.iter().map(move_for).collect() } else { legal })
}

fn lone_suit(typed: &Typed) -> Option<Suit> {
    Suit::ALL.into_iter().find(|&suit| {
        let mut rest = typed.clone();
        rest.take(SUITS[suit as usize]) && rest.end().is_ok()
    })
}

fn play(view: &View, mut typed: Typed) -> Result<Move, Misread> {
    if typed.take(UNDER) {
        return typed.end().map(|()| Move::PlayUnder);
    }
    let face_down = view.under.filter(|_| view.under_is_down());
    one_card(
        view,
        &typed,
        |card| {
            if face_down == Some(card) { Move::PlayUnder } else { Move::Play(card) }
        },
    )
}

fn one_card(view: &View, typed: &Typed, make: impl Fn(Card) -> Move) -> Result<Move, Misread> {
    let cards = readings(view, typed)?.into_iter().fold(CardSet::EMPTY, |all, cards| all | cards);
    one_of(view.rules.sorted(cards).into_iter().map(make).collect())
}

fn bury(view: &View, typed: &Typed) -> Result<Move, Misread> {
    one_of(readings(view, typed)?.into_iter().map(Move::Bury).collect())
}

/// Every set of cards that may be meant. Named cards stand, held or not; a rank is any held card
/// of that rank, and a plural is all of them.
fn readings(view: &View, typed: &Typed) -> Result<Vec<CardSet>, Misread> {
    let named = typed.cards(DECK)?;
    let one = Named::pick(&named, view.held())?;
    let card = |item: &Named| if let Named::Card(card) = item { Some(*card) } else { None };
    let stated: CardSet = named.iter().filter_map(card).collect();
    let alike = |cards: &CardSet| {
        let same = |(rank, of_rank): (Rank, CardSet)| cards.of_rank(rank).len() == of_rank.len();
        cards.len() == one.len() && one.by_rank().all(same)
    };
    if one == stated {
        return Ok(vec![one]);
    }
    Ok((view.held() - stated).subsets().map(|cards| cards | stated).filter(alike).collect())
}

fn one_of(candidates: Vec<Move>) -> Result<Move, Misread> {
    match candidates[..] {
        [] => Err(Misread::NoCards),
        [only] => Ok(only),
        _ => Err(Misread::Ambiguous(
            candidates.iter().take(MAX_CANDIDATES).map(Move::to_string).collect(),
        )),
    }
}
