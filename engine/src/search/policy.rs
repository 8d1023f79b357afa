//! How the players in a playout move. Each uses only their own cards and what lies face up.

use super::model::{Model, MoveOf};
use crate::effort::Effort;
use crate::game::Game;
use crate::network::{Net, Units, highest};
use crate::seat::Seat;

/// The assumed chance that a player moves at random, so that no odd move rules a deal out.
const RANDOM_MOVE_CHANCE: f32 = 0.04;
/// The softmax temperature for the kind of player that plays like `normal`.
const NORMAL_TEMPERATURE: f32 = 1.5;
/// The temperatures for the mixed kind: on the network that imitates `normal`, and on the
/// computer's own.
const MIXED_TEMPERATURES: [f32; 2] = [2.0, 1.5];
/// The likelihood of a move that [`Model::moves`] does not list.
const UNLISTED_MOVE_CHANCE: f32 = 0.001;
/// The score of the baseline player's move, where the others have 0.
const BASELINE_SCORE: f32 = 2.0;

/// Search assumes that each other player is of one of three kinds: one plays like `normal`, one
/// loosely mixes that with the computer's own play, and one plays like the computer.
pub(super) const PLAYER_KINDS: usize = 3;

#[derive(Clone, Copy)]
pub(crate) enum Policy<'a> {
    Net(&'a Net),
    Baseline,
}

/// How a searching seat plays, and how it expects the others to.
#[derive(Clone, Copy)]
pub(crate) struct Policies<'a> {
    pub(super) own: Policy<'a>,
    pub(super) others: Policy<'a>,
}

impl<'a> Policies<'a> {
    pub(crate) const BASELINE: Policies<'a> =
        Policies { own: Policy::Baseline, others: Policy::Baseline };

    pub(crate) fn of<M: Model>(effort: &Effort<'a>) -> Policies<'a> {
        let given = effort.weights.filter(|weights| weights.game() == M::Game::NAME);
        let weights = given.unwrap_or_else(|| M::shipped_weights());
        Policies { own: Policy::Net(&weights.own), others: Policy::Net(&weights.others) }
    }

    /// The policy of each seat, where those with a bit in `own_policy` play as the computer does.
    pub(super) fn by_seat(self, own_policy: u8) -> impl Fn(Seat) -> Policy<'a> + Copy {
        move |seat| if own_policy >> seat.0 & 1 == 1 { self.own } else { self.others }
    }
}

/// Scores a model's moves, in buffers that are reused to avoid allocating.
pub(crate) struct MoveScorer<'a, M: Model> {
    pub(super) model: &'a M,
    pub(super) moves: Vec<MoveOf<M>>,
    /// One for each of `moves`.
    pub(super) scores: Vec<f32>,
}

impl<'a, M: Model> MoveScorer<'a, M> {
    pub(crate) fn new(model: &'a M) -> MoveScorer<'a, M> {
        MoveScorer { model, moves: Vec::new(), scores: Vec::new() }
    }

    fn list_moves(&mut self, state: &M::State, seat: Seat) {
        self.moves.clear();
        self.scores.clear();
        self.model.moves(state, seat, &mut self.moves);
    }

    /// Fills `scores` with those of each of `nets` in turn.
    fn score<const N: usize>(&mut self, nets: [&Net; N], state: &M::State, seat: Seat) {
        let (observation, situation) = self.model.situation(state, seat);
        let sums = nets.map(|net| net.add(Units::default(), &situation));
        self.scores.resize(N * self.moves.len(), 0.0);
        for (at, &chosen) in self.moves.iter().enumerate() {
            let mut inputs = situation.following();
            self.model.describe(state, &observation, chosen, &mut inputs);
            for net in 0..N {
                self.scores[net * self.moves.len() + at] = nets[net].score(sums[net], &inputs);
            }
        }
    }

    /// Fills `moves` and `scores`.
    pub(super) fn score_moves(&mut self, policy: Policy, state: &M::State, seat: Seat) {
        self.list_moves(state, seat);
        match policy {
            _ if self.moves.len() == 1 => self.scores.push(0.0),
            Policy::Net(net) => self.score([net], state, seat),
            Policy::Baseline => {
                let chosen = self.model.baseline(state, seat, &self.moves);
                let score = |&other: &MoveOf<M>| if other == chosen { BASELINE_SCORE } else { 0.0 };
                self.scores.extend(self.moves.iter().map(score));
            }
        }
    }

    pub(super) fn top_move(&mut self, policy: Policy, state: &M::State, seat: Seat) -> MoveOf<M> {
        self.score_moves(policy, state, seat);
        self.moves[highest(&self.scores)]
    }

    /// The chance of this move from each of the [`PLAYER_KINDS`] of player.
    pub(super) fn likelihoods(
        &mut self,
        policies: Policies,
        state: &M::State,
        seat: Seat,
        made: MoveOf<M>,
    ) -> [f32; PLAYER_KINDS] {
        self.list_moves(state, seat);
        let Some(at) = self.moves.iter().position(|&other| M::alike(other, made)) else {
            return [UNLISTED_MOVE_CHANCE; PLAYER_KINDS];
        };
        let chance = |scores: &[f32], temperature: f32| {
            let odds =
                scores.iter().map(|score| ((score - scores[at]) / temperature).min(30.0).exp());
            (1.0 - RANDOM_MOVE_CHANCE) / odds.sum::<f32>()
                + RANDOM_MOVE_CHANCE / scores.len() as f32
        };
        match (policies.others, policies.own) {
            _ if self.moves.len() == 1 => [1.0; PLAYER_KINDS],
            (Policy::Net(others), Policy::Net(own)) => {
                self.score([others, own], state, seat);
                let (others, own) = self.scores.split_at(self.moves.len());
                let mixed =
                    chance(others, MIXED_TEMPERATURES[0]) + chance(own, MIXED_TEMPERATURES[1]);
                [chance(others, NORMAL_TEMPERATURE), mixed / 2.0, chance(own, 1.0)]
            }
            _ => {
                self.score_moves(policies.others, state, seat);
                [chance(&self.scores, 1.0); PLAYER_KINDS]
            }
        }
    }

    /// One playout: what `seat` scores if it makes the move `first`, and every later move is the
    /// one that its seat's policy scores highest.
    pub(crate) fn play_out<'p>(
        &mut self,
        policy: impl Fn(Seat) -> Policy<'p>,
        mut state: M::State,
        seat: Seat,
        first: MoveOf<M>,
    ) -> f32 {
        self.model.apply(&mut state, seat, first);
        loop {
            if let Some(payoff) = self.model.payoff(&state, seat) {
                return payoff;
            }
            let Some(actor) = self.model.actor(&state) else { return 0.0 };
            let chosen = self.top_move(policy(actor), &state, actor);
            self.model.apply(&mut state, actor, chosen);
        }
    }
}
