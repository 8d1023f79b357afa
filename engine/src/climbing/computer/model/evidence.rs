//! What a seat has seen of a round, and that round played again with other hidden cards.

use super::State;
use crate::card_set::CardSet;
use crate::climbing::round::Round;
use crate::climbing::trade::{best, better_than};
use crate::climbing::view::Traders;
use crate::climbing::{Event, Move, Trade, View};
use crate::search::{Hidden, PLACES, Places};
use crate::seat::Seat;

/// The relative chance of hands that fit only if a card of the tribute went straight back.
const GAVE_IT_BACK: f32 = 0.01;

pub(crate) struct Evidence {
    /// The round before its first play, with only the cards that have since been played.
    start: Round,
    moves: Vec<(Seat, Move)>,
    traders: [Option<Traders>; 2],
    /// The trade that the seat saw.
    trade: Option<Trade>,
}

impl Evidence {
    /// `sample` is a round that fits the view.
    pub(super) fn of(view: &View, sample: Option<Round>) -> (Hidden, Evidence) {
        let made = |event: &Event| match *event {
            Event::Played { seat, cards } => Some((seat, Move::Play(cards))),
            Event::Skipped { seat } => Some((seat, Move::Skip)),
            _ => None,
        };
        let moves: Vec<_> = view.history.iter().filter_map(made).collect();
        let seats = Seat::all(view.seats.len());
        let played = seats.clone().map(|seat| view.played_by(seat)).collect();
        let leader = moves.first().map(|&(seat, _)| seat).or(sample.map(|round| round.turn));
        let start = Round::new(played, leader.unwrap_or(Seat(0)), view.options.rules);

        let mut hidden = Hidden {
            places: Places::default(),
            possible: Places::default(),
            deciders: [0; PLACES],
            latent_deciders: 0,
        };
        for seat in seats {
            let at = seat.index();
            hidden.places[at] = sample.map_or(CardSet::EMPTY, |round| round.hand(seat));
            hidden.deciders[at] = 1 << at;
            hidden.possible[at] = view.may_hold(seat);
        }
        let traders = view.traders();
        for Traders { beggar, president, .. } in traders.into_iter().flatten() {
            if view.trade.is_none_or(|trade| trade.beggar != beggar) {
                hidden.latent_deciders |= 1 << president.0;
                hidden.deciders[beggar.index()] |= 1 << president.0;
            }
        }
        (hidden, Evidence { start, moves, traders, trade: view.trade })
    }

    pub(super) fn replay(
        &self,
        places: &Places,
        mut latent: u32,
        mut visit: impl FnMut(&State, Seat, Move),
    ) -> Option<(State, f32)> {
        let mut state = State { round: self.start, giving: [None; 2] };
        for (hand, &held) in state.round.hands.iter_mut().zip(places) {
            *hand = *hand | held;
        }
        let mut prior = 1.0;
        for (at, traders) in self.traders.into_iter().enumerate() {
            let Some(traders) = traders else { continue };
            let trade = match self.trade.filter(|trade| trade.beggar == traders.beggar) {
                Some(seen) => seen,
                None => {
                    prior *= ways_to_pay(&state.round, traders)?;
                    guess(&state.round, traders, &mut latent)
                }
            };
            let mut before = state;
            before.giving[at] = Some(Trade { returned: CardSet::EMPTY, ..trade });
            if trade.is_open() {
                state = before;
            } else {
                before.round.hand_over(trade.returned, trade.beggar, trade.president);
                visit(&before, trade.president, Move::Give(trade.returned));
            }
        }
        for &(seat, made) in &self.moves {
            visit(&state, seat, made);
            state.apply(seat, made);
        }
        Some((state, prior))
    }
}

/// Any of the president's cards above the beggar's best may have been the tribute. `None` if there
/// are too few of them, although nothing has been given back.
fn ways_to_pay(round: &Round, traders: Traders) -> Option<f32> {
    let above = better_than(round.hand(traders.president), round.hand(traders.beggar));
    match traders.count.saturating_sub(above.len()) {
        0 => Some(above.subsets_of(traders.count).count() as f32),
        missing => (!traders.open).then(|| GAVE_IT_BACK.powi(missing as i32)),
    }
}

/// An unseen trade, in which the digits of `latent` pick what was given back. Of its tribute only
/// the size matters.
fn guess(round: &Round, traders: Traders, latent: &mut u32) -> Trade {
    let Traders { beggar, president, count, open } = traders;
    let mut returned = CardSet::EMPTY;
    for _ in (0..count).filter(|_| !open) {
        let rest = round.hand(beggar) - returned;
        let base = rest.len().max(1) as u32;
        returned = returned | rest.iter().skip((*latent % base) as usize).take(1).collect();
        *latent /= base;
    }
    Trade { beggar, president, tribute: best(round.hand(president), count), returned }
}
