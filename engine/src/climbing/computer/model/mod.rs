//! A climbing game as search sees it. A playout runs to the end of the round.

mod evidence;
mod inputs;
mod observation;

use std::sync::LazyLock;

use self::evidence::Evidence;
use self::observation::Observation;
use crate::card_set::CardSet;
use crate::climbing::moves::Decision;
use crate::climbing::round::Round;
use crate::climbing::{Bettler, Climbing, Move, Order, President, Trade, View};
use crate::game::Game;
use crate::network::{Inputs, Weights};
use crate::options::Settings;
use crate::search::{Hidden, Model, Places};
use crate::seat::Seat;

/// Two cards to give back are sought among so many of the lowest ranks in the hand.
const RANKS_TO_GIVE: usize = 7;

pub(crate) struct ClimbingModel<const PRESIDENT: bool> {
    pub(super) seats: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    pub(super) round: Round,
    /// The trades in which cards have still to be given back.
    giving: [Option<Trade>; 2],
}

impl State {
    fn decision(&self, seat: Seat) -> Decision {
        let owed = self.giving.into_iter().flatten().find(|trade| trade.president == seat);
        Decision::in_round(&self.round, seat, owed)
    }

    fn apply(&mut self, seat: Seat, chosen: Move) {
        match (chosen, self.round.top) {
            (Move::Play(cards), _) => drop(self.round.play(cards)),
            (Move::Skip, Some(top)) => drop(self.round.skip(top.seat)),
            (Move::Skip, None) => {}
            (Move::Give(cards), _) => {
                let own = |open: &mut Option<Trade>| open.take_if(|it| it.president == seat);
                if let Some(mut trade) = self.giving.iter_mut().find_map(own) {
                    trade.close(&mut self.round, cards);
                }
            }
        }
    }
}

fn parsed(game: &'static str, bytes: &[u8]) -> Weights {
    Weights::parse(bytes, &[(game, inputs::BANKS)]).expect("the shipped weights are valid")
}

fn table(seats: u32, options: &[(&str, serde_json::Value)]) -> Settings {
    let options = options.iter().map(|(key, value)| ((*key).to_owned(), value.clone()));
    options.chain([("seats".to_owned(), seats.into())]).collect()
}

/// Every size with the default rules, and as often with each mix of the others.
fn president_tables() -> Vec<Settings> {
    const SEATS: [u32; 11] = [4, 5, 6, 3, 5, 7, 4, 5, 8, 6, 4];
    let mixed = |number: usize| {
        let flag = |bit: usize| (number >> bit & 1 == 1).into();
        let equal = ["no", "yes", "skips"][number % 3].into();
        [("jokers", flag(0)), ("revolution", flag(1)), ("skip-locks", flag(2)), ("equal", equal)]
    };
    let tables = (0..24 * SEATS.len()).zip(SEATS.into_iter().cycle());
    tables.flat_map(|(number, seats)| [table(seats, &[]), table(seats, &mixed(number))]).collect()
}

impl<const PRESIDENT: bool> Model for ClimbingModel<PRESIDENT> {
    type Game = Climbing<PRESIDENT>;
    type State = State;
    type Observation = Observation;
    type Evidence = Evidence;

    const BANKS: usize = inputs::BANKS;
    const WORK_PER_PLAYOUT: u64 = 360;

    fn shipped_weights() -> &'static Weights {
        static OF_BETTLER: LazyLock<Weights> = LazyLock::new(|| {
            parsed(Bettler::NAME, include_bytes!("../../../search/weights/bettler.bin"))
        });
        static OF_PRESIDENT: LazyLock<Weights> = LazyLock::new(|| {
            parsed(President::NAME, include_bytes!("../../../search/weights/president.bin"))
        });
        if PRESIDENT { &OF_PRESIDENT } else { &OF_BETTLER }
    }

    fn tables() -> Vec<Settings> {
        if PRESIDENT {
            return president_tables();
        }
        [(4, false), (3, false), (4, false), (4, true), (4, false), (3, false), (3, true)]
            .map(|(seats, locks)| table(seats, &[("skip-locks", locks.into())]))
            .into()
    }

    fn of(game: &Self::Game) -> Self {
        ClimbingModel { seats: game.seats() }
    }

    fn state(&self, Climbing(game): &Self::Game) -> Option<State> {
        let giving = [game.trade, game.vice_trade].map(|trade| trade.filter(Trade::is_open));
        Some(State { round: game.round?, giving })
    }

    fn actor(&self, state: &State) -> Option<Seat> {
        let turn = state.round.turn;
        match state.giving.iter().flatten().next() {
            Some(trade) => Some(trade.president),
            None => state.round.places[turn.index()].is_none().then_some(turn),
        }
    }

    /// One move for each rank and count, by rising rank and falling count, with the skip last.
    fn moves(&self, state: &State, seat: Seat, moves: &mut Vec<Move>) {
        let mut decision = state.decision(seat);
        if decision.owes > 1 {
            let low = || Order::Usual.sets(decision.hand).take(RANKS_TO_GIVE);
            for (at, set) in low().enumerate() {
                let seconds = [set - set.take(1)].into_iter().chain(low().skip(at + 1));
                let seconds = seconds.filter(|second| !second.is_empty());
                moves.extend(seconds.map(|second| Move::Give(set.take(1) | second.take(1))));
            }
            return;
        }
        // One joker is as good as the other.
        decision.hand =
            (decision.hand - CardSet::JOKERS) | (decision.hand & CardSet::JOKERS).take(1);
        for (set, sizes) in decision.playable() {
            match decision.owes {
                0 => moves.extend(sizes.rev().map(|size| Move::Play(set.take(size)))),
                _ => moves.push(Move::Give(set.take(1))),
            }
        }
        moves.extend(state.round.top.map(|_| Move::Skip));
    }

    fn alike(one: Move, other: Move) -> bool {
        let ranks = |chosen: Move| chosen.cards().iter().map(|card| card.rank());
        matches!(one, Move::Give(_)) == matches!(other, Move::Give(_))
            && ranks(one).eq(ranks(other))
    }

    fn essence(cards: CardSet) -> CardSet {
        cards.in_lowest_suits()
    }

    fn apply(&self, state: &mut State, seat: Seat, chosen: Move) {
        state.apply(seat, chosen);
    }

    fn payoff(&self, state: &State, seat: Seat) -> Option<f32> {
        let place = state.round.places[seat.index()]?;
        Some(Self::Game::VARIANT.points(place.into(), self.seats) as f32)
    }

    fn payoff_scale(&self, _state: &State) -> f32 {
        0.3 * Self::Game::VARIANT.points(1, self.seats) as f32
    }

    fn situation(&self, state: &State, seat: Seat) -> (Observation, Inputs) {
        let observation = Observation::new(Self::Game::VARIANT, &state.round, seat);
        let inputs = match PRESIDENT {
            true => inputs::of_president(&observation, self.seats, state, seat),
            false => inputs::of_bettler(&observation, self.seats, state, seat),
        };
        (observation, inputs)
    }

    fn describe(
        &self,
        state: &State,
        observation: &Observation,
        chosen: Move,
        inputs: &mut Inputs,
    ) {
        match PRESIDENT {
            true => inputs::move_of_president(observation, &state.round, chosen, inputs),
            false => inputs::move_of_bettler(observation, chosen, inputs),
        }
    }

    /// Plays the lowest legal whole set or else skips, and gives back the lowest cards.
    fn baseline(&self, state: &State, seat: Seat, moves: &[Move]) -> Move {
        let whole = |chosen: &Move| match *chosen {
            Move::Play(cards) => super::is_whole(cards, state.round.hand(seat)),
            Move::Skip | Move::Give(_) => true,
        };
        moves.iter().copied().find(whole).unwrap_or(moves[0])
    }

    fn evidence(&self, view: &View, Climbing(sample): &Self::Game) -> (Hidden, Evidence) {
        Evidence::of(view, sample.round)
    }

    fn replay(
        &self,
        evidence: &Evidence,
        places: &Places,
        latent: u32,
        visit: impl FnMut(&State, Seat, Move),
    ) -> Option<(State, f32)> {
        evidence.replay(places, latent, visit)
    }
}
