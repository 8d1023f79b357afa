//! How the players in a playout move. Each uses only their own cards and what lies face up.

use super::model::{Model, MoveOf};
use crate::effort::Effort;
use crate::game::Game;
use crate::network::{Inputs, Net, highest};
use crate::seat::Seat;

/// The assumed chance that a player moves at random, so that no odd move rules a deal out.
const RANDOM_MOVE_CHANCE: f32 = 0.02;
/// The softmax temperatures with which a player is taken to follow the copy of `normal`, and the
/// computer's own network: closely, and loosely.
const CLOSE: [f32; 2] = [0.9, 1.2];
const LOOSE: [f32; 2] = [2.5, 2.0];
/// The likelihood of a move that [`Model::moves`] does not list.
const UNLISTED_MOVE_CHANCE: f32 = 0.001;
/// The score of the baseline player's move, where the others have 0.
const BASELINE_SCORE: f32 = 2.0;

/// Search assumes that each other player is of one of these kinds.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Normal,
    /// Loosely follows now the copy of `normal`, and now the computer's own network.
    Loose,
    Strong,
    Easy,
    /// Plays as the people do from whom the computer has learned.
    Local,
}

pub(super) const KINDS: [Kind; 5] =
    [Kind::Normal, Kind::Loose, Kind::Strong, Kind::Easy, Kind::Local];

/// A number for each of the [`KINDS`].
pub(super) type ByKind = [f64; KINDS.len()];

#[derive(Clone, Copy)]
pub(crate) enum Policy<'a> {
    Net(&'a Net),
    Baseline,
}

/// How a searching seat plays, and how it expects the others to.
#[derive(Clone, Copy)]
pub(crate) struct Policies<'a> {
    pub(super) own: Policy<'a>,
    pub(super) normal: Policy<'a>,
    easy: Policy<'a>,
    pub(super) learned: Option<Policy<'a>>,
    people: &'a [Seat],
}

impl<'a> Policies<'a> {
    pub(crate) const BASELINE: Policies<'a> = Policies {
        own: Policy::Baseline,
        normal: Policy::Baseline,
        easy: Policy::Baseline,
        learned: None,
        people: &[],
    };

    pub(crate) fn of<M: Model>(effort: &Effort<'a>) -> Policies<'a> {
        let [given, learned] = [effort.weights, effort.learned]
            .map(|weights| weights.filter(|weights| weights.game() == M::Game::NAME));
        let (shipped, weights) = (M::shipped_weights(), given.unwrap_or(M::shipped_weights()));
        let copy = |at: usize| Policy::Net(weights.copies.get(at).unwrap_or(&shipped.copies[at]));
        Policies {
            own: Policy::Net(&weights.own),
            normal: copy(0),
            easy: copy(1),
            learned: learned.map(|weights| Policy::Net(&weights.own)),
            people: effort.people,
        }
    }

    /// What has been learned of the player in `seat`.
    pub(super) fn learned_of(self, seat: Seat) -> Option<Policy<'a>> {
        self.learned.filter(|_| self.people.contains(&seat))
    }

    /// The policy of a player of this kind in one playout. `coin` is tossed for each.
    pub(super) fn of_kind(self, kind: Kind, coin: bool) -> Policy<'a> {
        match (kind, coin) {
            (Kind::Normal, _) | (Kind::Loose, false) => self.normal,
            (Kind::Strong, _) | (Kind::Loose, true) => self.own,
            (Kind::Easy, _) => self.easy,
            (Kind::Local, _) => self.learned.unwrap_or(self.normal),
        }
    }
}

/// Scores a model's moves, in buffers that are reused to avoid allocating.
pub(crate) struct MoveScorer<'a, M: Model> {
    pub(super) model: &'a M,
    pub(super) moves: Vec<MoveOf<M>>,
    /// One for each of `moves`.
    pub(super) scores: Vec<f32>,
    /// The network's inputs for the position and for `moves`.
    situation: Inputs,
    inputs: Vec<Inputs>,
    /// A measure of the time spent, which is the same on every machine.
    pub(super) work: u64,
}

impl<'a, M: Model> MoveScorer<'a, M> {
    pub(crate) fn new(model: &'a M) -> MoveScorer<'a, M> {
        let (moves, scores, inputs) = Default::default();
        MoveScorer { model, moves, scores, situation: Inputs::new(0), inputs, work: 0 }
    }

    /// Fills `moves`, and their inputs if there are several.
    fn list_moves(&mut self, state: &M::State, seat: Seat) {
        self.moves.clear();
        self.model.moves(state, seat, &mut self.moves);
        if self.moves.len() > 1 {
            let (observation, situation) = self.model.situation(state, seat);
            self.inputs.clear();
            self.inputs.resize(self.moves.len(), situation.following());
            for (inputs, &chosen) in self.inputs.iter_mut().zip(&self.moves) {
                self.model.describe(state, &observation, chosen, inputs);
            }
            self.situation = situation;
            self.work += 2 * (2 + self.moves.len() as u64);
        }
        self.work += 1;
    }

    /// Fills `scores` for the moves that are listed.
    fn score(&mut self, policy: Policy, state: &M::State, seat: Seat) {
        self.scores.clear();
        self.scores.resize(self.moves.len(), 0.0);
        match policy {
            _ if self.moves.len() == 1 => {}
            Policy::Net(net) => {
                net.score(&self.situation, &self.inputs, &mut self.scores);
                self.work += (net.parts.len() * (2 + self.moves.len())) as u64;
            }
            Policy::Baseline => {
                let chosen = self.model.baseline(state, seat, &self.moves);
                let scored = self.moves.iter().zip(&mut self.scores);
                scored.filter(|(it, _)| **it == chosen).for_each(|(_, it)| *it = BASELINE_SCORE);
            }
        }
    }

    /// Fills `moves` and `scores`.
    pub(super) fn score_moves(&mut self, policy: Policy, state: &M::State, seat: Seat) {
        self.list_moves(state, seat);
        self.score(policy, state, seat);
    }

    /// The chance of this move from each of the [`KINDS`] of player.
    pub(super) fn likelihoods(
        &mut self,
        policies: Policies,
        state: &M::State,
        seat: Seat,
        made: MoveOf<M>,
    ) -> ByKind {
        self.list_moves(state, seat);
        let at = match self.moves.iter().position(|&other| M::alike(other, made)) {
            None => return [UNLISTED_MOVE_CHANCE.into(); KINDS.len()],
            Some(_) if self.moves.len() == 1 => return [1.0; KINDS.len()],
            Some(at) => at,
        };
        self.score(policies.normal, state, seat);
        let (normal, loosely_normal) = (self.chance(at, CLOSE[0]), self.chance(at, LOOSE[0]));
        self.score(policies.own, state, seat);
        let (strong, loosely_strong) = (self.chance(at, CLOSE[1]), self.chance(at, LOOSE[1]));
        let mut chance_by = |policy| {
            self.score(policy, state, seat);
            self.chance(at, 1.0)
        };
        let (easy, local) = (chance_by(policies.easy), policies.learned_of(seat).map(chance_by));
        [normal, (loosely_normal + loosely_strong) / 2.0, strong, easy, local.unwrap_or(0.0)]
    }

    /// The chance of one of `moves`, by `scores`.
    fn chance(&mut self, at: usize, temperature: f32) -> f64 {
        let odds = |score: &f32| ((score - self.scores[at]) / temperature).min(30.0).exp();
        let total: f32 = self.scores.iter().map(odds).sum();
        self.work += 1;
        f64::from(
            (1.0 - RANDOM_MOVE_CHANCE) / total + RANDOM_MOVE_CHANCE / self.scores.len() as f32,
        )
    }

    /// One playout: what `seat` scores if it makes the move `first`, and every later move is the
    /// one that its seat's policy scores highest.
    pub(crate) fn play_out<'p>(
        &mut self,
        policy: impl Fn(Seat) -> Policy<'p>,
        state: M::State,
        seat: Seat,
        first: MoveOf<M>,
    ) -> f32 {
        let model = self.model;
        self.play_out_by(policy, state, (seat, first), |state, seat, chosen| {
            model.apply(state, seat, chosen);
        })
    }

    /// Like [`play_out`](Self::play_out), where `apply` makes each move.
    pub(super) fn play_out_by<'p>(
        &mut self,
        policy: impl Fn(Seat) -> Policy<'p>,
        mut state: M::State,
        (seat, first): (Seat, MoveOf<M>),
        mut apply: impl FnMut(&mut M::State, Seat, MoveOf<M>),
    ) -> f32 {
        apply(&mut state, seat, first);
        loop {
            if let Some(payoff) = self.model.payoff(&state, seat) {
                return payoff;
            }
            let Some(actor) = self.model.actor(&state) else { return 0.0 };
            self.score_moves(policy(actor), &state, actor);
            apply(&mut state, actor, self.moves[highest(&self.scores)]);
        }
    }
}
