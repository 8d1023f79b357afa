//! Bettler as search sees it. A playout runs to the end of the round.

mod evidence;
mod inputs;

use std::sync::LazyLock;

use self::evidence::Evidence;
use self::inputs::Observation;
use crate::bettler::round::Round;
use crate::bettler::{Bettler, Move, Phase, Role, Trade, View};
use crate::card_set::CardSet;
use crate::game::Game;
use crate::network::{Inputs, Weights};
use crate::options::Settings;
use crate::search::{Hidden, Model, Places};
use crate::seat::Seat;

pub(crate) struct BettlerModel {
    seats: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    round: Round,
    /// The trade, while the president has still to give a card back.
    giving: Option<Trade>,
}

impl Model for BettlerModel {
    type Game = Bettler;
    type State = State;
    type Observation = Observation;
    type Evidence = Evidence;

    const BANKS: usize = inputs::BANKS;

    fn shipped_weights() -> &'static Weights {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../search/weights/bettler.bin");
            Weights::parse(bytes, &[(Bettler::NAME, BettlerModel::BANKS)])
                .expect("the shipped weights are valid")
        });
        &WEIGHTS
    }

    fn tables() -> Vec<Settings> {
        let table = |(seats, locks): (u32, bool)| {
            Settings::from([("seats".into(), seats.into()), ("skip-locks".into(), locks.into())])
        };
        [(4, false), (3, false), (4, false), (4, true), (4, false), (3, false), (3, true)]
            .map(table)
            .into()
    }

    fn of(game: &Bettler) -> BettlerModel {
        BettlerModel { seats: game.options.seats }
    }

    fn state(&self, game: &Bettler) -> Option<State> {
        let giving = game.trade.filter(|_| game.phase() == Phase::Giving);
        Some(State { round: game.round?, giving })
    }

    fn actor(&self, state: &State) -> Option<Seat> {
        let turn = state.round.turn;
        match state.giving {
            Some(trade) => Some(trade.president),
            None => state.round.places[turn.index()].is_none().then_some(turn),
        }
    }

    /// One move for each rank and count, by rising rank and falling count, with the skip last.
    fn moves(&self, state: &State, seat: Seat, moves: &mut Vec<Move>) {
        let (hand, top) = (state.round.hand(seat), state.round.top);
        let Some(top) = top.and_then(|top| Some((top.cards.lowest()?.rank(), top.cards.len())))
        else {
            for set in hand.sets() {
                match state.giving {
                    Some(_) => moves.extend(set.lowest().map(Move::Give)),
                    None => moves.extend((1..=set.len()).rev().map(|n| Move::Play(set.take(n)))),
                }
            }
            return;
        };
        let (rank, count) = top;
        let higher = (hand & CardSet::from_rank_up(rank)) - hand.of_rank(rank);
        let fitting = higher.sets().filter(|set| set.len() >= count);
        moves.extend(fitting.map(|set| Move::Play(set.take(count))));
        moves.push(Move::Skip);
    }

    fn alike(one: Move, other: Move) -> bool {
        match (one, other) {
            (Move::Play(one), Move::Play(other)) => {
                one.len() == other.len() && one.rank() == other.rank()
            }
            (Move::Give(one), Move::Give(other)) => one.rank() == other.rank(),
            _ => one == other,
        }
    }

    fn apply(&self, state: &mut State, _seat: Seat, chosen: Move) {
        match (chosen, state.round.top, state.giving.take()) {
            (Move::Play(cards), ..) => drop(state.round.play(cards)),
            (Move::Skip, Some(top), _) => drop(state.round.skip(top.seat)),
            (Move::Give(card), _, Some(mut trade)) => trade.close(&mut state.round, card),
            _ => {}
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> Option<f32> {
        let role = match usize::from(state.round.places[seat.index()]?) {
            1 => Role::President,
            place if place == self.seats => Role::Beggar,
            _ => Role::Citizen,
        };
        Some(role.points() as f32)
    }

    fn payoff_scale(&self, _state: &State) -> f32 {
        0.6
    }

    fn situation(&self, state: &State, seat: Seat) -> (Observation, Inputs) {
        inputs::situation(self.seats, state, seat)
    }

    fn describe(
        &self,
        _state: &State,
        observation: &Observation,
        chosen: Move,
        inputs: &mut Inputs,
    ) {
        observation.describe(chosen, inputs);
    }

    /// Plays the lowest legal whole set or else skips, and gives back the lowest card.
    fn baseline(&self, state: &State, seat: Seat, moves: &[Move]) -> Move {
        let whole = |chosen: &Move| match *chosen {
            Move::Play(cards) => super::is_whole(cards, state.round.hand(seat)),
            Move::Skip | Move::Give(_) => true,
        };
        moves.iter().copied().find(whole).unwrap_or(moves[0])
    }

    fn evidence(&self, view: &View, sample: &Bettler) -> (Hidden, Evidence) {
        Evidence::of(view, sample)
    }

    fn replay(
        &self,
        evidence: &Evidence,
        places: &Places,
        latent: u32,
        visit: impl FnMut(&State, Seat, Move),
    ) -> Option<(State, f32)> {
        evidence.replay(self, places, latent, visit)
    }
}
