//! What counting and the others' play say of the hidden cards.

use super::{Claim, Reason};
use crate::card::Suit;
use crate::card_set::CardSet;
use crate::search::{LIKELY, share};
use crate::seat::Seat;
use crate::sheepshead::computer::Odds;
use crate::sheepshead::{DECK, Led, Round};

const MOST_INSIGHTS: usize = 5;
/// A seat is named as the likeliest partner from this chance on.
const SUSPECT: f32 = 0.5;

/// `deals` are drawn for the view of `odds`, which is in a trick. The most telling come first.
pub(super) fn insights(odds: &Odds, deals: &[Round]) -> Vec<Reason> {
    let mut insights = Vec::from_iter(partner(odds, deals));
    insights.extend(trump(odds, deals));
    insights.extend(odds.behind.clockwise(odds.me).filter_map(|seat| void(odds, deals, seat)));
    insights.truncate(MOST_INSIGHTS);
    insights
}

fn partner(odds: &Odds, deals: &[Round]) -> Option<Reason> {
    let (view, picker) = (odds.view, odds.view.picker?);
    let unknown = Seat::all(view.seats.len())
        .filter(|&it| it != odds.me && view.seats[it.index()].role.is_none());
    let chances = unknown.map(|seat| (seat, share(deals, |deal| deal.side.contains(seat))));
    let (seat, chance) = chances.max_by(|one, other| one.1.total_cmp(&other.1))?;
    if chance < LIKELY {
        return (chance >= SUSPECT)
            .then(|| Reason::new(Claim::MaybePartner).seat(seat).figure(chance));
    }
    let tricks = view.tricks();
    let led_trump = (tricks.iter().chain([&view.trick]))
        .any(|trick| trick.led == Some(Led::Trump) && trick.plays[0].seat == seat);
    let of_picker = tricks.iter().filter(|trick| trick.winner == Some(picker));
    let mut given = of_picker.flat_map(|trick| &trick.plays[1..]).filter(|play| play.seat == seat);
    let is_rich = |card| f32::from(odds.rules.ranking.points(card)) > 2.0 * odds.usual_points();
    let claim = if led_trump {
        Claim::PartnerLedTrump
    } else if given.any(|play| play.card.is_some_and(is_rich)) {
        Claim::PartnerSchmeared
    } else {
        Claim::ProbablyPartner
    };
    Some(Reason::new(claim).seat(seat))
}

fn unseen(odds: &Odds) -> CardSet {
    let view = odds.view;
    DECK - view.held()
        - view.bury
        - view.plays().filter_map(|it| it.card).chain(view.under).collect()
}

fn trump(odds: &Odds, deals: &[Round]) -> Vec<Reason> {
    let trump = unseen(odds) & odds.rules.trump();
    let Some(top) = odds.rules.ranking.strongest(trump) else { return Vec::new() };
    let mut insights = vec![Reason::new(Claim::TrumpUnseen).figure(trump.len() as f32).cards(top)];
    let mut seats = Seat::all(odds.view.seats.len());
    let holder = seats.find(|&seat| share(deals, |deal| deal.hand(seat).contains(top)) >= LIKELY);
    insights.extend(holder.map(|seat| Reason::new(Claim::ProbablyHolds).seat(seat).cards(top)));
    if let Some(picker) = odds.view.picker.filter(|&it| it != odds.me && trump.len() > 2) {
        let held: usize = deals.iter().map(|deal| (deal.hand(picker) & trump).len()).sum();
        let mean = held as f32 / deals.len() as f32;
        insights.extend(
            (mean >= 0.5).then(|| Reason::new(Claim::PickerTrump).seat(picker).figure(mean)),
        );
    }
    insights
}

/// Of a seat that is still to play, and a suit that may matter in this trick.
fn void(odds: &Odds, deals: &[Round], seat: Seat) -> Option<Reason> {
    let (view, ranking) = (odds.view, &odds.rules.ranking);
    let is_out_of = |cards: CardSet| (odds.may_hold(seat) & cards).is_empty();
    if is_out_of(ranking.trump) {
        let is_news = !(unseen(odds) & ranking.trump).is_empty();
        return is_news.then(|| Reason::new(Claim::OutOfTrump).seat(seat));
    }
    let matters = |&suit: &Suit| {
        let in_play = view.trick.led.map_or(view.held(), |led| ranking.cards_of(led));
        !(ranking.fail(suit) & in_play).is_empty()
            && !(ranking.fail(suit) & unseen(odds)).is_empty()
    };
    let mut suits = Suit::ALL.into_iter().filter(matters);
    let probably = |&suit: &Suit| {
        view.picker == Some(seat)
            && share(deals, |deal| (deal.hand(seat) & ranking.fail(suit)).is_empty()) >= LIKELY
    };
    let (claim, suit) = match suits.clone().find(|&suit| is_out_of(ranking.fail(suit))) {
        Some(suit) => (Claim::OutOfSuit, suit),
        None => (Claim::ProbablyOutOfSuit, suits.find(probably)?),
    };
    Some(Reason::new(claim).seat(seat).suit(suit))
}
