//! What counting and the others' play say of the hidden cards.

use super::{Claim, Reason};
use crate::card_set::CardSet;
use crate::climbing::View;
use crate::climbing::round::Round;
use crate::search::{LIKELY, share};
use crate::seat::Seat;

const MOST_INSIGHTS: usize = 4;
/// The shape of a hand is of interest once it has at most this many cards.
const FEW_CARDS: usize = 4;

/// `deals` are drawn for `view`. The players who are nearest to going out come first.
pub(super) fn insights(view: &View, deals: &[Round]) -> Vec<Reason> {
    let Some(top) = view.order().sets(view.unseen()).last().and_then(CardSet::rank) else {
        return Vec::new();
    };
    let top = view.unseen().of_rank(top);
    let cards = |seat: &Seat| view.seats[seat.index()].cards;
    let rivals =
        Seat::all(view.seats.len()).filter(|seat| view.seat() != Some(*seat) && cards(seat) > 0);
    let mut rivals: Vec<_> = rivals.collect();
    rivals.sort_by_key(cards);
    // A single rival holds all that is unseen.
    if let [only] = rivals[..] {
        return vec![Reason::new(Claim::SurelyHolds).seat(only).cards(view.unseen())];
    }
    let of_rivals =
        rivals.into_iter().filter_map(|seat| Some(of_rival(view, deals, seat, top)?.seat(seat)));
    [Reason::new(Claim::HighestUnseen).cards(top)]
        .into_iter()
        .chain(of_rivals)
        .take(MOST_INSIGHTS)
        .collect()
}

fn of_rival(view: &View, deals: &[Round], seat: Seat, top: CardSet) -> Option<Reason> {
    let (order, known) = (view.order(), view.surely_holds(seat));
    let probably =
        |holds: &dyn Fn(CardSet) -> bool| share(deals, |it| holds(it.hand(seat))) >= LIKELY;
    let has_shape = (2..=FEW_CARDS).contains(&view.seats[seat.index()].cards);
    let ceiling = || {
        let mut below_top = order.sets(view.unseen() - top);
        below_top.find(|set| {
            set.rank().is_some_and(|it| probably(&|hand| (hand & order.above(it)).is_empty()))
        })
    };
    if has_shape && probably(&|hand| hand.rank().is_some()) {
        Some(Reason::new(Claim::ProbablyOneSet))
    } else if !known.is_empty() {
        Some(Reason::new(Claim::SurelyHolds).cards(known))
    } else if probably(&|hand| !(hand & top).is_empty()) {
        Some(Reason::new(Claim::ProbablyHolds).cards(top))
    } else if let Some(set) = ceiling() {
        Some(Reason::new(Claim::ProbablyNothingAbove).cards(set))
    } else {
        let is_loose = has_shape && probably(&|hand| hand.by_rank().count() == hand.len());
        is_loose.then(|| Reason::new(Claim::ProbablyNoPair))
    }
}
