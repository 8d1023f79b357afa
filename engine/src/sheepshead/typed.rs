//! Sheepshead's moves as people type them.

use super::call::call_of;
use super::{DECK, Move, Partnership, Phase, View};
use crate::card::{Card, Rank, Suit};
use crate::card_set::CardSet;
use crate::game::Misread;
use crate::typed::{MAX_CANDIDATES, Named, Typed};

const UNDER: &[&str] = &[
    "under",
    "unknown",
    "the under",
    "the unknown",
    "under card",
    "the under card",
    "my under card",
    "face down",
];
const CALL: &[&str] = &["call", "calling", "call for", "partner is", "my partner is"];
const BURY: &[&str] = &["bury", "burying", "discard", "discarding"];
const PLAY: &[&str] =
    &["play", "playing", "lead", "leading", "lead with", "follow with", "schmear", "smear"];
/// These verbs mean whatever the cards alone would mean in the current phase.
const PUT: &[&str] = &["put", "put down", "lay", "lay down", "throw", "toss", "drop"];

const PICK: &[&str] = &[
    "pick",
    "picking",
    "pick it",
    "pick up",
    "picking up",
    "pick it up",
    "picking it up",
    "pick them up",
    "pick em up",
    "pick the blind",
    "pick up the blind",
    "take the blind",
    "take it",
    "taking it",
];
const PASS: &[&str] = &["pass", "passing", "pass it", "pass on it", "pass the blind"];
const ALONE: &[&str] = &[
    "alone",
    "go alone",
    "going alone",
    "go it alone",
    "going it alone",
    "play alone",
    "playing alone",
    "play it alone",
    "call alone",
    "solo",
    "go solo",
    "going solo",
    "play solo",
    "loner",
    "on my own",
    "by myself",
];
const CALL_UP: &[&str] = &["call up", "calling up", "call it up"];
const FIRST_TRICK: &[&str] = &["call first trick", "call the first trick"];
const BLITZ: &[&str] = &["blitz", "blitzing", "blitz it"];
const MISDEAL: &[&str] =
    &["misdeal", "mis deal", "call misdeal", "call a misdeal", "redeal", "re deal", "throw it in"];
const CRACK: &[&str] = &["crack", "cracking", "crack it", "crack that", "crack you"];
const RECRACK: &[&str] = &[
    "recrack",
    "recracking",
    "recrack it",
    "re crack",
    "re crack it",
    "crack back",
    "crack it back",
    "redouble",
];
const YES: &[&str] = &["yes", "yeah", "yep", "yup", "sure", "ja"];
const NO: &[&str] = &["no", "nope", "nah", "nein", "not this time"];

pub(super) fn interpret(view: &View, text: &str) -> Result<Move, Misread> {
    let mut typed = Typed::new(text);
    if let Some(chosen) = answer(view.phase, &typed) {
        return Ok(chosen);
    }
    if let Some(chosen) = in_words(view.phase, &mut typed) {
        return typed.end().map(|()| chosen);
    }
    typed.take_please();
    let picking_up = view.phase.is_draft() && view.turn == view.seat();
    if typed.take_verb(CALL) {
        typed.take(&["partner"]);
        call(view, typed)
    } else if typed.take_verb(BURY) {
        typed.take(&["cards"]);
        bury(view, &typed)
    } else if typed.take_verb(UNDER) {
        match typed.end() {
            Ok(()) if view.phase != Phase::Under => Ok(Move::PlayUnder),
            _ => one_card(view, typed, Move::Under),
        }
    } else if typed.take_verb(PLAY) {
        play(view, typed, true)
    } else {
        let has_verb = typed.take_verb(PUT);
        match view.phase {
            _ if !picking_up => play(view, typed, has_verb),
            Phase::Under => {
                typed.take_last(UNDER);
                one_card(view, typed, Move::Under)
            }
            Phase::Calling if !has_verb => {
                // Cards from the hand are a bury that comes too early, and its refusal will say so.
                let own = |cards: CardSet| (cards - view.held()).is_empty();
                match bury(view, &typed) {
                    Ok(Move::Bury(cards)) if cards.len() > 1 && own(cards) => Ok(Move::Bury(cards)),
                    _ => call(view, typed),
                }
            }
            _ => bury(view, &typed),
        }
    }
}

/// Where a question is open, reads a whole line such as `yes`, `no, I pass` or `I won't pick`.
fn answer(phase: Phase, typed: &Typed) -> Option<Move> {
    let (yes, no) = match phase {
        Phase::Picking => (Move::Pick, Move::Pass),
        _ => (phase.offer()?, Move::Decline),
    };
    let declines = |line: &Typed| {
        wordings(phase).into_iter().any(|(words, chosen)| chosen == yes && line.declines(words))
    };
    if declines(typed) {
        return Some(no);
    }
    let mut rest = typed.clone();
    let said = if rest.take(YES) { yes } else { rest.take(NO).then_some(no)? };
    if rest.has_only_closings() || (said == no && declines(&rest)) {
        return Some(said);
    }
    // `no pass` is the opposite of `no, pass`.
    let negates = typed.clone().take(&["no pass", "no passing", "no decline"]);
    let agrees = (!negates || rest.follows_pause()) && in_words(phase, &mut rest) == Some(said);
    (agrees && rest.end().is_ok()).then_some(said)
}

/// The moves that name no card. One whose words begin with another's comes before it.
fn wordings(phase: Phase) -> [(&'static [&'static str], Move); 11] {
    let crack = if phase.offer() == Some(Move::Recrack) { Move::Recrack } else { Move::Crack };
    [
        (PICK, Move::Pick),
        (PASS, if phase.is_window() { Move::Decline } else { Move::Pass }),
        (&["decline"], Move::Decline),
        (ALONE, Move::Alone),
        (CALL_UP, Move::CallUp),
        (FIRST_TRICK, Move::CallFirstTrick),
        (BLITZ, Move::Blitz),
        (MISDEAL, Move::Misdeal),
        (RECRACK, Move::Recrack),
        (CRACK, crack),
        // Outside the crack window, `double` may mean a blitz or begin `double aces`.
        (if phase == Phase::Crack { &["double", "double it"] } else { &[] }, Move::Crack),
    ]
}

/// Takes the words of a move that names no card.
fn in_words(phase: Phase, typed: &mut Typed) -> Option<Move> {
    let calls: [(&[&str], Move); 3] = [
        (&["up"], Move::CallUp),
        (&["first trick"], Move::CallFirstTrick),
        (&["no partner"], Move::Alone),
    ];
    let found = wordings(phase).into_iter().find(|(words, _)| typed.take_verb(words));
    let call = || calls.into_iter().find(|(words, _)| phase == Phase::Calling && typed.take(words));
    found.or_else(call).map(|(_, chosen)| chosen)
}

/// A hand allows only one kind of call for each card, so `under` and the rank may be left out.
fn call(view: &View, mut typed: Typed) -> Result<Move, Misread> {
    let under = typed.take_last(UNDER) || typed.take(UNDER);
    typed.take_article(DECK);
    let fixed =
        if let Partnership::Card(card) = view.rules.partnership { Some(card) } else { None };
    let open = view.choices();
    let move_for = |card: Card| match card {
        _ if under || open.contains(&Move::CallUnder(card)) => Move::CallUnder(card),
        _ if fixed == Some(card) => call_of(card),
        _ => Move::Call(card),
    };
    // If no fitting card can be called, return the likeliest call, so that the refusal explains
    // that one.
    let calls = |fitting: CardSet, likeliest: CardSet| {
        let legal: Vec<Move> = fitting.iter().map(move_for).filter(|m| open.contains(m)).collect();
        if legal.is_empty() { likeliest.iter().map(move_for).collect() } else { legal }
    };
    let by_suit = |suit: Suit| calls(of_suit(DECK, suit), Card::new(Rank::Ace, suit).into());
    let by_name = |named: Named| match named {
        Named::Card(card) => vec![move_for(card)],
        Named::Rank(Rank::Jack) if !under && fixed.is_none_or(|it| it.rank() != Rank::Jack) => {
            vec![Move::CallJack]
        }
        Named::Rank(rank) | Named::Several(rank) => {
            let partner = fixed.filter(|card| card.rank() == rank).map(CardSet::from);
            calls(DECK.of_rank(rank), partner.unwrap_or(DECK.of_rank(rank) - view.rules.trump()))
        }
    };
    let each: Vec<Vec<Move>> = match (typed.suits(), typed.cards(DECK)) {
        (Some(suits), _) => suits.into_iter().map(by_suit).collect(),
        (_, Err(Misread::NoCards)) if typed.end().is_ok() => vec![calls(DECK, CardSet::EMPTY)],
        (_, named) => named?.into_iter().map(by_name).collect(),
    };
    let mut candidates = Vec::new();
    for &candidate in each.iter().flatten() {
        if !candidates.contains(&candidate) {
            candidates.push(candidate);
        }
    }
    // If two things were named and give one call, refuse rather than ignore one of them.
    if each.len() > 1 && candidates.len() == 1 { Err(Misread::NoCards) } else { one_of(candidates) }
}

fn of_suit(cards: CardSet, suit: Suit) -> CardSet {
    cards.iter().filter(|card| card.suit() == suit).collect()
}

fn play(view: &View, mut typed: Typed, has_verb: bool) -> Result<Move, Misread> {
    if typed.take(UNDER) {
        return typed.end().map(|()| Move::PlayUnder);
    }
    let face_down = view.under.filter(|_| view.under_is_down());
    let make = |card| if face_down == Some(card) { Move::PlayUnder } else { Move::Play(card) };
    match typed.suits().as_deref() {
        // `a heart` means a fail heart if the hand has one, and otherwise a trump heart.
        Some(&[suit]) if has_verb => {
            let held = of_suit(view.held(), suit);
            let fail = held - view.rules.trump();
            let meant = if fail.is_empty() { held } else { fail };
            one_of(view.rules.sorted(meant).into_iter().map(make).collect())
        }
        _ => one_card(view, typed, make),
    }
}

fn one_card(view: &View, mut typed: Typed, make: impl Fn(Card) -> Move) -> Result<Move, Misread> {
    typed.take(&["card"]);
    typed.take_article(DECK);
    let cards = readings(view, &typed)?.into_iter().fold(CardSet::EMPTY, |all, cards| all | cards);
    one_of(view.rules.sorted(cards).into_iter().map(make).collect())
}

fn bury(view: &View, typed: &Typed) -> Result<Move, Misread> {
    one_of(readings(view, typed)?.into_iter().map(Move::Bury).collect())
}

/// Every set of cards that may be meant. A named card counts even if it is not held; a rank is any
/// held card of that rank, and a plural is all of them.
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
