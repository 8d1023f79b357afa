//! Dealing the cards that a viewer cannot see.

use rand::RngCore;
use rand::seq::{IteratorRandom, SliceRandom};

use super::by_seat::BySeat;
use super::round::Round;
use super::rules::Match;
use super::trade::{best, better_than};
use super::view::Traders;
use super::{Order, Phase, Role, Trade, View};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;

pub(super) fn sample(view: &View, rng: &mut dyn RngCore) -> Match {
    let (results, history) = (view.results.clone(), view.history.clone());
    let game = Match { results, history, ..Match::new(view.options) };
    let turn = match view.phase {
        Phase::Giving => view.holder_of(Role::Beggar),
        Phase::Playing => view.turn,
        _ => view.results.last().and_then(|order| order.last().copied()),
    };
    let Some(turn) = turn else { return game };

    let mut round = Round::new(deal_unseen(view, rng), turn, view.options.rules);
    let [trade, vice_trade] = view.traders().map(|traders| {
        let traders = traders?;
        let own = view.trade.filter(|trade| trade.beggar == traders.beggar);
        Some(own.unwrap_or_else(|| sample_trade(view, traders, &mut round, rng)))
    });
    (round.top, round.order, round.passed_over) = (view.top(), view.order(), view.passed_over());
    round.skipped = view.seats.iter().map(|seat| seat.skipped).collect();
    round.places = view.seats.iter().map(|seat| seat.place.map(|place| place as u8)).collect();
    Match { round: Some(round), trade, vice_trade, ..game }
}

/// Each deal that agrees with what the viewer knows of the hands is as likely as any other.
fn deal_unseen(view: &View, rng: &mut dyn RngCore) -> BySeat<CardSet> {
    let seats = Seat::all(view.seats.len());
    let mut hands: BySeat<CardSet> = seats.clone().map(|seat| view.surely_holds(seat)).collect();
    let mut pool = hands.iter().fold(view.unseen(), |pool, &hand| pool - hand);
    // The beggar may hold the fewest of the cards, and so is served first.
    for seat in view.trade.map(|trade| trade.beggar).into_iter().chain(seats) {
        let hand = &mut hands[seat.index()];
        let mut cards: Vec<Card> = (pool & view.may_hold(seat)).iter().collect();
        cards.shuffle(rng);
        cards.truncate(view.seats[seat.index()].cards.saturating_sub(hand.len()));
        *hand = *hand | cards.into_iter().collect();
        pool = pool - *hand;
    }
    hands
}

/// A trade that could have led to these hands, for a viewer who saw none of it.
fn sample_trade(view: &View, traders: Traders, round: &mut Round, rng: &mut dyn RngCore) -> Trade {
    let Traders { beggar, president, count, open } = traders;
    let had = |round: &Round, seat: Seat| round.hand(seat) | view.played_by(seat);

    // The best cards of the two hands must be the president's before any have been given back, and
    // nearly always are afterwards.
    let top = best(had(round, beggar) | had(round, president), count);
    for card in (top & round.hand(beggar)).iter() {
        if let Some(other) = (round.hand(president) - top).iter().choose(rng) {
            round.hand_over(card.into(), beggar, president);
            round.hand_over(other.into(), president, beggar);
        }
    }

    let beggars = had(round, beggar);
    let above = better_than(had(round, president), beggars);
    let (tribute, returned) = match above.len() >= count {
        true => (
            above.iter().choose_multiple(rng, count).into_iter().collect(),
            Order::Usual.lowest(beggars, count),
        ),
        false => (best(beggars, count), best(beggars, count)),
    };
    Trade { beggar, president, tribute, returned: if open { CardSet::EMPTY } else { returned } }
}
