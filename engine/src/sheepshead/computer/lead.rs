//! Leading to a trick.

use super::{Odds, best};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::sheepshead::Move;

/// The best card of a suit is led if its side has at least this chance of the trick.
const WORTH_CASHING: f32 = 0.35;
/// What counts against a low lead, in card points: each point on the card, and each step of power.
const POINT_RISKED: f32 = 1.0;
const POWER_SPENT: f32 = 0.6;

pub(super) fn lead(odds: &Odds, choices: &[Move]) -> Option<Move> {
    let face_up = |chosen: &Move| if let Move::Play(card) = *chosen { Some(card) } else { None };
    let legal: CardSet = choices.iter().filter_map(face_up).collect();
    let trump = legal & odds.rules.trump();
    let called = odds.open_call.map_or(CardSet::EMPTY, |card| odds.rules.ranking.suit_of(card));

    let by_convention =
        if odds.attacking { draw_trump(odds, trump) } else { cheapest(odds, legal & called) };
    // The picker's side keeps the called suit back while the defenders can trump it.
    let spared = if odds.attacking { called } else { CardSet::EMPTY };
    let plain =
        [legal - trump - spared, legal - trump, legal].into_iter().find(|c| !c.is_empty())?;
    by_convention.or_else(|| winner(odds, plain)).or_else(|| cheapest(odds, plain)).map(Move::Play)
}

/// The trump to lead: the best one left if the player has it, or else a cheap one, to force the
/// high ones out.
fn draw_trump(odds: &Odds, trump: CardSet) -> Option<Card> {
    if !odds.opponents_may_trump() {
        return None;
    }
    let top = odds.rules.ranking.strongest(trump)?;
    if odds.better_out(top) == 0 { Some(top) } else { cheapest(odds, trump) }
}

/// Of the cards that no other in their suit can beat, the one with the most to gain.
fn winner(odds: &Odds, cards: CardSet) -> Option<Card> {
    let chance = |card: Card| odds.prospect(Move::Play(card)).ours;
    let likely = |&card: &Card| odds.better_out(card) == 0 && chance(card) >= WORTH_CASHING;
    best(cards.iter().filter(likely), |&card| chance(card) * odds.pot(Move::Play(card)))
}

/// The card that gives away least: few points, low, and in a suit that the own side may take.
fn cheapest(odds: &Odds, cards: CardSet) -> Option<Card> {
    best(cards.iter(), |&card| {
        let (chosen, power) = (Move::Play(card), odds.rules.ranking.power(card));
        let gain = (2.0 * odds.prospect(chosen).ours - 1.0) * odds.pot(chosen);
        gain - POINT_RISKED * odds.points(chosen) - POWER_SPENT * f32::from(power)
    })
}
