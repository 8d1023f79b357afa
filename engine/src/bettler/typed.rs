//! Bettler's moves as people type them.

use super::{DECK, Move, Phase, View};
use crate::typed::MAX_CANDIDATES;
use crate::{CardSet, Misread, Named, Rank, Typed};

pub(super) fn interpret(view: &View, text: &str) -> Result<Move, Misread> {
    let mut typed = Typed::new(text);
    if typed.take(&["skip", "pass"]) {
        return typed.end().map(|()| Move::Skip);
    }
    let giving = if typed.take(&["give"]) {
        typed.take(&["back"]);
        true
    } else {
        !typed.take(&["play"]) && view.phase == Phase::Giving && view.is_on_turn()
    };

    let named = typed.cards(DECK)?;
    let cards = match named[..] {
        [Named::Several(rank)] if !giving => several(view, rank)?,
        _ => Named::pick(&named, view.hand)?,
    };
    match cards.lowest() {
        Some(card) if giving && cards.len() == 1 => Ok(Move::Give(card)),
        _ if giving => Err(ambiguous(cards.iter().map(Move::Give))),
        _ => Ok(Move::Play(cards)),
    }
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
