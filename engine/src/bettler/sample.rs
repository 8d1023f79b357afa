//! Dealing the cards that a viewer cannot see.

use rand::RngCore;
use rand::seq::{IteratorRandom, SliceRandom};

use super::round::Round;
use super::trade::{highest, worth};
use super::{Bettler, MAX_SEATS, Phase, Role, Trade, View, view};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;

type Hands = [CardSet; MAX_SEATS];

pub(super) fn sample(view: &View, rng: &mut dyn RngCore) -> Bettler {
    let mut game = Bettler {
        options: view.options,
        results: view.results.clone(),
        round: None,
        trade: None,
        history: view.history.clone(),
    };
    if view.phase == Phase::BeforeDeal {
        return game;
    }

    let mut hands = deal_unseen(view, rng);
    game.trade = view.trade.or_else(|| sample_trade(view, &mut hands, rng));
    let turn = match view.phase {
        Phase::Giving => view.holder_of(Role::Beggar),
        Phase::Playing => view.turn,
        _ => view.results.last().and_then(|order| order.last().copied()),
    };
    game.round = turn.map(|turn| {
        let mut round = Round::new(hands, turn, view.options.skip_locks);
        round.top = view.top();
        for (index, seat) in view.seats.iter().enumerate() {
            round.skipped[index] = seat.skipped;
            round.places[index] = seat.place.map(|place| place as u8);
        }
        round
    });
    game
}

/// Each deal that agrees with what the viewer saw of the trade is as likely as any other.
fn deal_unseen(view: &View, rng: &mut dyn RngCore) -> Hands {
    let mut hands = Hands::default();
    if let Some(hand) = view.seat().and_then(|seat| hands.get_mut(seat.index())) {
        *hand = view.hand;
    }
    let mut pool = view.unseen();
    let mut fill = |seat: Seat, allowed: &dyn Fn(Card) -> bool| {
        let hand = &mut hands[seat.index()];
        let mut cards: Vec<Card> = pool.iter().filter(|&card| allowed(card)).collect();
        cards.shuffle(rng);
        cards.truncate(view.seats[seat.index()].cards.saturating_sub(hand.len()));
        *hand = *hand | cards.into_iter().collect();
        pool = pool - *hand;
    };
    if let Some(trade) = view.trade {
        fill(trade.beggar, &|card| Some(card) == trade.returned);
        fill(trade.president, &|card| card == trade.tribute);
        fill(trade.beggar, &|card| worth(card) < worth(trade.tribute));
    }
    for seat in Seat::all(view.seats.len()) {
        fill(seat, &|_| true);
    }
    hands
}

/// A trade that could have led to these hands, for a viewer who saw none of it.
fn sample_trade(view: &View, hands: &mut Hands, rng: &mut dyn RngCore) -> Option<Trade> {
    let (beggar, president) = (view.holder_of(Role::Beggar)?, view.holder_of(Role::President)?);
    let had = |hands: &Hands, seat: Seat| {
        let played = view::plays(&view.history).filter(|play| play.seat == seat);
        played.fold(hands[seat.index()], |cards, play| cards | play.cards)
    };

    // The best card of the two hands must be the president's before a card has been given back, and
    // nearly always is afterwards.
    let best = highest(had(hands, beggar) | had(hands, president))?;
    if hands[beggar.index()].contains(best)
        && let Some(other) = hands[president.index()].iter().choose(rng)
    {
        for (seat, lost, gained) in [(beggar, best, other), (president, other, best)] {
            hands[seat.index()].remove(lost);
            hands[seat.index()].insert(gained);
        }
    }

    let beggars = had(hands, beggar);
    let beggars_best = highest(beggars)?;
    let above = had(hands, president).iter().filter(|&card| worth(card) > worth(beggars_best));
    let (tribute, returned) = match above.choose(rng) {
        Some(tribute) => (tribute, beggars.lowest()?),
        None => (beggars_best, beggars_best),
    };
    let returned = (view.phase != Phase::Giving).then_some(returned);
    Some(Trade { beggar, president, tribute, returned })
}
