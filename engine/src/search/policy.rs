//! How the players in a playout move. Each goes by their own cards and what lies face up.

use super::model::{Model, MoveOf};
use crate::effort::Effort;
use crate::game::Game;
use crate::network::{Net, Units, highest};
use crate::seat::Seat;

/// How often a player is taken to make any move at all, so that no surprise rules a deal out.
const WHIM: f32 = 0.04;
/// How much less sure of its moves than the copy of `normal` a player of its kind is taken to be.
const USUAL_HEAT: f32 = 1.5;
/// Likewise for a stranger, beside that copy and beside the computer's own network.
const STRANGE_HEATS: [f32; 2] = [2.0, 1.5];
/// The chance of a move that the model does not think worth a thought.
const UNTHINKABLE: f32 = 0.001;
/// The score of the baseline player's move, where the others have 0.
const BY_RULE: f32 = 2.0;

/// The kinds of player that search reckons with: one who goes by `normal`'s rules of thumb, a
/// stranger who loosely follows now those and now the computer's ways, and one like the computer.
pub(super) const KINDS: usize = 3;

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
        Policies { own: Policy::Net(&weights.own), others: Policy::Net(&weights.usual) }
    }

    /// The policy of each seat, where those with a bit in `adept` play as the computer does.
    pub(super) fn seated(self, adept: u8) -> impl Fn(Seat) -> Policy<'a> + Copy {
        move |seat| if adept >> seat.0 & 1 == 1 { self.own } else { self.others }
    }
}

/// A model, and room to weigh moves without allocating.
pub(crate) struct Mind<'a, M: Model> {
    pub(super) model: &'a M,
    pub(super) moves: Vec<MoveOf<M>>,
    /// One for each of `moves`.
    pub(super) scores: Vec<f32>,
}

impl<'a, M: Model> Mind<'a, M> {
    pub(crate) fn new(model: &'a M) -> Mind<'a, M> {
        Mind { model, moves: Vec::new(), scores: Vec::new() }
    }

    fn list(&mut self, state: &M::State, seat: Seat) {
        self.moves.clear();
        self.scores.clear();
        self.model.moves(state, seat, &mut self.moves);
    }

    /// Fills `scores` with those of each of `nets` in turn.
    fn score<const N: usize>(&mut self, nets: [&Net; N], state: &M::State, seat: Seat) {
        let (sight, situation) = self.model.situation(state, seat);
        let sums = nets.map(|net| net.add(Units::default(), &situation));
        self.scores.resize(N * self.moves.len(), 0.0);
        for (at, &chosen) in self.moves.iter().enumerate() {
            let mut inputs = situation.following();
            self.model.describe(state, &sight, chosen, &mut inputs);
            for net in 0..N {
                self.scores[net * self.moves.len() + at] = nets[net].score(sums[net], &inputs);
            }
        }
    }

    /// Fills `moves` and `scores`.
    pub(super) fn weigh(&mut self, policy: Policy, state: &M::State, seat: Seat) {
        self.list(state, seat);
        match policy {
            _ if self.moves.len() == 1 => self.scores.push(0.0),
            Policy::Net(net) => self.score([net], state, seat),
            Policy::Baseline => {
                let chosen = self.model.baseline(state, seat, &self.moves);
                let score = |&other: &MoveOf<M>| if other == chosen { BY_RULE } else { 0.0 };
                self.scores.extend(self.moves.iter().map(score));
            }
        }
    }

    pub(super) fn favourite(&mut self, policy: Policy, state: &M::State, seat: Seat) -> MoveOf<M> {
        self.weigh(policy, state, seat);
        self.moves[highest(&self.scores)]
    }

    /// The chance of this move from each of the [`KINDS`] of player.
    pub(super) fn likelihoods(
        &mut self,
        policies: Policies,
        state: &M::State,
        seat: Seat,
        made: MoveOf<M>,
    ) -> [f32; KINDS] {
        self.list(state, seat);
        let Some(at) = self.moves.iter().position(|&other| M::alike(other, made)) else {
            return [UNTHINKABLE; KINDS];
        };
        let chance = |scores: &[f32], heat: f32| {
            let odds = scores.iter().map(|score| ((score - scores[at]) / heat).min(30.0).exp());
            (1.0 - WHIM) / odds.sum::<f32>() + WHIM / scores.len() as f32
        };
        match (policies.others, policies.own) {
            _ if self.moves.len() == 1 => [1.0; KINDS],
            (Policy::Net(usual), Policy::Net(own)) => {
                self.score([usual, own], state, seat);
                let (usual, own) = self.scores.split_at(self.moves.len());
                let strange = chance(usual, STRANGE_HEATS[0]) + chance(own, STRANGE_HEATS[1]);
                [chance(usual, USUAL_HEAT), strange / 2.0, chance(own, 1.0)]
            }
            _ => {
                self.weigh(policies.others, state, seat);
                [chance(&self.scores, 1.0); KINDS]
            }
        }
    }

    /// What `seat` scores if it makes the move `first` and then everyone makes their favourite.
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
            let chosen = self.favourite(policy(actor), &state, actor);
            self.model.apply(&mut state, actor, chosen);
        }
    }
}
