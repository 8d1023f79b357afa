//! A beginner: plays low, counts nothing, and breaks up a set whenever that lets it play.

use rand::{Rng, RngCore};

use super::is_whole;
use crate::card_set::CardSet;
use crate::climbing::{Move, Order, View};

/// How often the player prefers a higher play that keeps its sets together.
const CARE: f64 = 0.5;

/// `plays` are the legal plays by rising rank.
pub(super) fn choose(view: &View, plays: &[CardSet], rng: &mut dyn RngCore) -> Option<Move> {
    if let owes @ 1.. = view.owed_by(view.seat()?) {
        return Some(Move::Give(Order::Usual.lowest(view.hand, owes)));
    }
    let careful = view.top().is_none() || rng.random_bool(CARE);
    let whole = plays.iter().find(|&&cards| careful && is_whole(cards, view.hand));
    Some(Move::Play(*whole.or(plays.first())?))
}
