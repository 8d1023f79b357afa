//! What a seat has seen of a round, and that round played again with other hidden cards.

use super::{BettlerModel, State};
use crate::bettler::round::Round;
use crate::bettler::trade::{highest, worth};
use crate::bettler::{Bettler, Event, MAX_SEATS, Move, Role, Trade, View, view};
use crate::card_set::CardSet;
use crate::search::{Hidden, Model, PLACES, Places};
use crate::seat::Seat;

/// The relative chance of hands that fit only if the president gave the tribute straight back.
const GAVE_IT_BACK: f32 = 0.01;

pub(crate) struct Evidence {
    /// The round before its first play, with only the cards that have since been played.
    start: Round,
    moves: Vec<(Seat, Move)>,
    /// The beggar and the president.
    traders: Option<(Seat, Seat)>,
    /// The trade, if the seat saw it.
    trade: Option<Trade>,
}

impl Evidence {
    pub(super) fn of(view: &View, sample: &Bettler) -> (Hidden, Evidence) {
        let made = |event: &Event| match *event {
            Event::Played { seat, cards } => Some((seat, Move::Play(cards))),
            Event::Skipped { seat } => Some((seat, Move::Skip)),
            _ => None,
        };
        let moves: Vec<_> = view.history.iter().filter_map(made).collect();
        let mut played = [CardSet::EMPTY; MAX_SEATS];
        for play in view::plays(&view.history) {
            played[play.seat.index()] = played[play.seat.index()] | play.cards;
        }
        let leader = moves.first().map(|&(seat, _)| seat).or(sample.round.map(|round| round.turn));
        let start = Round::new(played, leader.unwrap_or(Seat(0)), view.options.skip_locks);
        let traders = view.holder_of(Role::Beggar).zip(view.holder_of(Role::President));

        let mut hidden = Hidden {
            places: Places::default(),
            possible: Places::default(),
            deciders: [0; PLACES],
            latent_deciders: 0,
        };
        let traded = view.trade.into_iter().flat_map(|t| [t.tribute].into_iter().chain(t.returned));
        let unseen = view.unseen() - traded.collect();
        for seat in Seat::all(view.seats.len()) {
            let at = seat.index();
            hidden.places[at] = sample.round.map_or(CardSet::EMPTY, |round| round.hand(seat));
            hidden.deciders[at] = 1 << at;
            hidden.possible[at] = match view.trade.filter(|trade| trade.beggar == seat) {
                Some(trade) => unseen.iter().filter(|&c| worth(c) < worth(trade.tribute)).collect(),
                None => unseen,
            };
        }
        if let (Some((beggar, president)), None) = (traders, view.trade) {
            hidden.latent_deciders = 1 << president.0;
            hidden.deciders[beggar.index()] |= hidden.latent_deciders;
        }
        (hidden, Evidence { start, moves, traders, trade: view.trade })
    }

    pub(super) fn replay(
        &self,
        model: &BettlerModel,
        places: &Places,
        latent: u32,
        mut visit: impl FnMut(&State, Seat, Move),
    ) -> Option<(State, f32)> {
        let mut state = State { round: self.start, giving: None };
        for (hand, &held) in state.round.hands.iter_mut().zip(places) {
            *hand = *hand | held;
        }
        let mut prior = 1.0;
        if let Some((beggar, president)) = self.traders {
            let beggars = state.round.hand(beggar);
            let best = highest(beggars)?;
            let trade = self.trade.or_else(|| {
                // Any of the president's cards above the beggar's best may have been the tribute.
                let held = state.round.hand(president).iter();
                let tributes = held.filter(|&card| worth(card) > worth(best)).count();
                prior = GAVE_IT_BACK.max(tributes as f32);
                let returned = beggars.iter().nth(latent as usize % beggars.len());
                Some(Trade { beggar, president, tribute: best, returned })
            })?;
            let mut before = State { giving: Some(Trade { returned: None, ..trade }), ..state };
            match trade.returned {
                Some(card) => {
                    before.round.hands[beggar.index()].remove(card);
                    before.round.hands[president.index()].insert(card);
                    visit(&before, president, Move::Give(card));
                }
                None => state = before,
            }
        }
        for &(seat, made) in &self.moves {
            visit(&state, seat, made);
            model.apply(&mut state, seat, made);
        }
        Some((state, prior))
    }
}
