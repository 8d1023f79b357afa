//! Sheepshead as search sees it. A playout runs on the rules' own [`Round`] to the payment.

mod bidding;
mod evidence;
mod observation;
mod playing;
mod textbook;

use std::sync::LazyLock;

use serde_json::json;

use self::evidence::Evidence;
use self::observation::Observation;
use super::strength::StrengthTable;
use crate::card::Card;
use crate::card_set::CardSet;
use crate::game::Game;
use crate::network::{Inputs, Weights};
use crate::options::Settings;
use crate::search::{Hidden, Model, Places};
use crate::seat::Seat;
use crate::sheepshead::score::multiplier;
use crate::sheepshead::{
    DECK, MAX_SEATS, Move, NoPick, Phase, Round, Rules, Sheepshead, View, house,
};

/// A picker chooses the bury from at least this many more cards than it must bury.
const SPARE_TO_BURY: usize = 2;

/// The rules, and look-up tables that follow from them.
pub(crate) struct SheepsheadModel {
    pub(super) rules: Rules,
    /// By card, the better cards of its suit.
    above: [CardSet; 52],
    /// By card, its points on a scale from 0 to 5 that is the same for every rule set.
    point_level: [u8; 52],
    /// The cards at the top of that scale: usually the aces and tens.
    high_point_cards: CardSet,
    /// The card points in the deck.
    total: usize,
    /// The points with which a side is out of schneider, wins, and has the other in schneider: first
    /// for the defenders, and then for the picker's side.
    marks: [[usize; 3]; 2],
    strengths: StrengthTable,
}

/// A deal, and what every player can infer from the play so far.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub(super) round: Round,
    /// By seat, the suits that it has failed to follow.
    lacks: [CardSet; MAX_SEATS],
    /// By seat, how much its play has looked like a partner's.
    partner_signals: [i8; MAX_SEATS],
    /// How many trump the picker has played.
    picker_spent: u8,
    /// Who has taken the face-down card.
    took_under: Option<Seat>,
}

impl State {
    fn new(round: Round) -> State {
        let (lacks, partner_signals) = Default::default();
        State { round, lacks, partner_signals, picker_spent: 0, took_under: None }
    }
}

impl SheepsheadModel {
    fn above(&self, card: Card) -> CardSet {
        self.above[usize::from(card.0)]
    }

    fn point_level(&self, card: Card) -> usize {
        self.point_level[usize::from(card.0)].into()
    }

    fn points(&self, card: Card) -> usize {
        self.rules.ranking.points(card).into()
    }

    /// `points` as a share of all card points, on a scale from 0 to `steps`.
    fn share(&self, points: usize, steps: usize) -> usize {
        points * steps / self.total
    }

    fn infer_from_play(&self, state: &mut State, seat: Seat, card: Card) {
        let (round, at) = (&state.round, seat.index());
        state.picker_spent +=
            u8::from(round.picker == Some(seat) && self.rules.trump().contains(card));
        if round.pile.count == 0 {
            state.partner_signals[at] += if self.rules.trump().contains(card) { 2 } else { -1 };
            return;
        }
        if !round.pile.suit.contains(card) {
            state.lacks[at] = state.lacks[at] | round.pile.suit;
        }
        let picker_ahead = round.picker == Some(round.pile.winner);
        if picker_ahead && self.is_ahead(round, card) {
            state.partner_signals[at] -= 1;
        } else if self.high_point_cards.contains(card) && !self.is_ahead(round, card) {
            state.partner_signals[at] += if picker_ahead { 1 } else { -1 };
        }
    }

    /// Adds the buries worth considering: of fail cards, and if those are few, also of the lowest
    /// trump and those with the most points.
    fn buries(&self, round: &Round, seat: Seat, moves: &mut Vec<Move>) {
        let (rules, hand) = (&self.rules, round.hand(seat) - round.under);
        let mut pool = hand - rules.trump();
        while pool.len() < rules.blind_size() + SPARE_TO_BURY
            && let Some(card) = rules.ranking.weakest(hand - pool)
        {
            pool.insert(card);
            pool = pool | (hand & self.high_point_cards);
        }
        let sized = pool.subsets_of(rules.blind_size());
        moves.extend(sized.map(Move::Bury).filter(|&bury| round.check(rules, seat, bury).is_ok()));
    }
}

impl Model for SheepsheadModel {
    type Game = Sheepshead;
    type State = State;
    type Observation = Observation;
    type Evidence = Evidence;

    const BANKS: usize = bidding::BANKS + playing::BANKS;
    const WORK_PER_PLAYOUT: u64 = 180;

    fn shipped_weights() -> &'static Weights {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../search/weights/sheepshead.bin");
            Weights::parse(bytes, &[(Sheepshead::NAME, SheepsheadModel::BANKS)])
                .expect("the shipped weights are valid")
        });
        &WEIGHTS
    }

    /// Two tables in three have the default options for five.
    fn tables() -> Vec<Settings> {
        let options = [
            json!({"seats": 3}),
            json!({"seats": 3, "crack": true, "no-pick": "forced"}),
            json!({"seats": 4}),
            json!({"seats": 4, "partner": "black-queens"}),
            json!({"seats": 6}),
            json!({"seats": 7}),
            json!({"seats": 8}),
            json!({"partner": "jack-of-diamonds"}),
            json!({"no-pick": "moster", "double-on-bump": false}),
            json!({"no-pick": "doubler", "misdeal": true}),
            json!({"crack": true, "blitz": true, "red-blitz": true, "around-the-corner": true}),
        ];
        let options = options.into_iter().filter_map(|o| serde_json::from_value(o).ok());
        let sets = house::FILES.built_in.iter().filter_map(|text| (house::FILES.read)(text).ok());
        let others = options.chain(sets.map(|set| set.settings));
        let mut tables: Vec<_> =
            others.flat_map(|other| [Settings::new(), Settings::new(), other]).collect();
        tables.iter_mut().for_each(|table| drop(table.insert("hands".into(), 1.into())));
        tables
    }

    fn of(game: &Sheepshead) -> SheepsheadModel {
        let (rules, ranking) = (game.rules.clone(), &game.rules.ranking);
        let total = usize::from(rules.points(DECK));
        let (mut above, mut point_level) = ([CardSet::EMPTY; 52], [0; 52]);
        for card in DECK.iter() {
            let points = (usize::from(ranking.points(card)) * 120).div_ceil(total);
            above[usize::from(card.0)] = ranking.above(card, ranking.suit_of(card));
            point_level[usize::from(card.0)] =
                [0, 2, 3, 7, 10].iter().filter(|&&step| points > step).count() as u8;
        }
        let high_point_cards =
            DECK.iter().filter(|card| point_level[usize::from(card.0)] > 3).collect();
        let scoring = rules.scoring();
        let [to_win, picker_safe, defenders_safe] =
            [scoring.to_win, scoring.picker_safe, scoring.defenders_safe].map(usize::from);
        let denying = |points| total + 1 - points;
        SheepsheadModel {
            marks: [
                [defenders_safe, denying(to_win), denying(picker_safe)],
                [picker_safe, to_win, denying(defenders_safe)],
            ],
            strengths: StrengthTable::of(&rules),
            rules,
            above,
            point_level,
            high_point_cards,
            total,
        }
    }

    fn state(&self, game: &Sheepshead) -> Option<State> {
        let dealt = game.dealt.as_ref()?;
        let mut hands = [CardSet::EMPTY; MAX_SEATS];
        hands[..dealt.deal.hands.len()].copy_from_slice(&dealt.deal.hands);
        let (eldest, blind) = (dealt.round.eldest, dealt.deal.blind);
        let mut state = State::new(Round::new(&self.rules, eldest, hands, blind, dealt.doubled));
        dealt.moves.iter().for_each(|made| self.apply(&mut state, made.seat, made.chosen));
        Some(state)
    }

    fn actor(&self, State { round, .. }: &State) -> Option<Seat> {
        round.turn().or_else(|| round.asked.clockwise(round.eldest).next())
    }

    fn moves(&self, State { round, .. }: &State, seat: Seat, moves: &mut Vec<Move>) {
        match round.phase {
            Phase::Playing => {
                for card in round.legal(&self.rules).iter() {
                    let face_down = round.under.contains(card);
                    moves.push(if face_down { Move::PlayUnder } else { Move::Play(card) });
                }
            }
            Phase::Picking if self.rules.is_mauer(round.hand(seat)) => moves.push(Move::Pick),
            Phase::Burying => self.buries(round, seat, moves),
            _ => moves.extend(round.choices(&self.rules, seat)),
        }
    }

    fn apply(&self, state: &mut State, seat: Seat, chosen: Move) {
        if let Move::Play(card) = chosen {
            self.infer_from_play(state, seat, card);
        }
        state.round.apply(&self.rules, seat, chosen);
        if !(state.round.gone & state.round.under).is_empty() {
            state.took_under.get_or_insert(state.round.turn);
        }
    }

    fn payoff(&self, State { round, .. }: &State, seat: Seat) -> Option<f32> {
        match round.phase {
            Phase::HandOver => {
                Some(round.tally(&self.rules).settle().payments[seat.index()] as f32)
            }
            Phase::ThrownIn => Some(0.0),
            _ => None,
        }
    }

    fn payoff_scale(&self, State { round, .. }: &State) -> f32 {
        let scoring = self.rules.scoring();
        // 1 with the usual stakes.
        let stake = match (round.phase, round.call, self.rules.options.no_pick) {
            (Phase::Playing, None, NoPick::Moster) => scoring.moster_stake.into(),
            (Phase::Playing, None, _) => scoring.leaster_stake.into(),
            _ => f32::from(scoring.win_stake + scoring.schneider_stake) / 3.0,
        };
        0.4 * round.playing.len() as f32 * multiplier(round.doubles.into()) as f32 * stake
    }

    fn situation(&self, state: &State, seat: Seat) -> (Observation, Inputs) {
        let observation = self.observation(state, seat);
        let inputs = match state.round.phase {
            Phase::Playing => self.trick_inputs(state, &observation),
            _ => self.hand_inputs(&state.round, &observation),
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
        match state.round.phase {
            Phase::Playing => self.describe_play(state, observation, chosen, inputs),
            _ => self.describe_bid(&state.round, observation, chosen, inputs),
        }
    }

    fn baseline(&self, state: &State, seat: Seat, moves: &[Move]) -> Move {
        textbook::choose(self, state, &self.observation(state, seat), moves)
    }

    fn evidence(&self, view: &View, sample: &Sheepshead) -> (Hidden, Evidence) {
        Evidence::of(view, sample)
    }

    fn replay(
        &self,
        evidence: &Evidence,
        places: &Places,
        latent: u32,
        visit: impl FnMut(&State, Seat, Move),
    ) -> Option<(State, f32)> {
        evidence.replay(self, places, latent, visit).map(|state| (state, 1.0))
    }
}
