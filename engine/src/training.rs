//! Training a network from nothing, by self-play.
//!
//! The network first imitates `normal`, to learn the conventions that people expect. That imitator
//! is kept, to predict other players, and so is one of `easy`. The network is then widened, and plays
//! against itself and the imitator of `normal`: at each decision the moves are played out, and the scores of those that end better are raised.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::catalog::{NotSearched, for_game};
use crate::fairness::{Proof, Seed};
use crate::game::Game;
use crate::level::Level;
use crate::network::{Net, Weights, draw};
use crate::optimiser::{Decision, Optimiser, random_part, scaled};
use crate::search::{Model, MoveOf, MoveScorer, Policy};
use crate::seat::{Seat, Viewer};
use crate::time::Time;

/// The levels that are imitated, and one in how many matches is spent on each.
const IMITATED: [(Level, u64); 2] = [(Level::Normal, 32), (Level::Easy, 128)];
/// The share of random moves during imitation, so that the imitator also sees positions that
/// its level would not reach.
const IMITATION_RANDOM_MOVES: f32 = 0.05;
/// Self-play starts from the imitator's scores times this, which makes it try more moves.
const SELF_PLAY_SCALE: f32 = 0.25;
/// The rewards for spreading probability over several moves, and for staying near the imitator, in
/// units of [`Model::payoff_scale`]. The first falls from one end of its range to the other.
const ENTROPY_BONUS: Range<f32> = 0.02..0.06;
const IMITATION_BONUS: f32 = 0.003;
/// Added to the imitator's probability of a move, to bound the penalty for one that it never makes.
const IMITATION_FLOOR: f32 = 0.03;
/// The share of seats that the imitator plays, so that the network learns to play with and against
/// other kinds of player.
const IMITATOR_SHARE: f32 = 0.25;
/// Each such seat draws its softmax temperature from this range.
const IMITATOR_TEMPERATURES: Range<f32> = 0.5..2.5;
/// A move with less chance than this is not always played out.
const RARE: f32 = 0.1;
const BATCH: usize = 2048;
const IMITATION_RATE: f32 = 0.008;
const SELF_PLAY_RATE: f32 = 0.006;

/// Everything that decides a training run. The same plan gives the same weights on the same
/// machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// In Sheepshead a match is one hand.
    pub matches: u64,
    pub seed: u64,
}

impl Plan {
    /// The plan that made the shipped weights of `game`.
    pub fn shipped(game: &str) -> Plan {
        let matches = match game {
            "bettler" => 900_000,
            "president" => 500_000,
            _ => 15_000_000,
        };
        Plan { matches, seed: 0 }
    }
}

/// Trains the network of `game`. `progress` is called after each match.
pub fn train(game: &str, plan: Plan, progress: &mut dyn FnMut()) -> Result<Weights, NotSearched> {
    for_game!(game, run(plan, progress))
}

fn run<M: Model>(plan: Plan, progress: &mut dyn FnMut()) -> Weights {
    let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
    let tables: Vec<(M, M::Game)> = (M::tables().iter())
        .map(|settings| M::Game::new(settings).expect("a table to train on is playable"))
        .map(|game| (M::of(&game), game))
        .collect();
    let (mut left, mut copies) = (plan.matches, Vec::new());
    for (level, every) in IMITATED {
        let optimiser = Optimiser::new(vec![random_part(M::BANKS, 0.3, &mut rng)]);
        let mut trainer = Trainer { optimiser, rng: &mut rng };
        let matches = plan.matches.div_ceil(every).min(left);
        for (number, table) in (0..matches).zip(tables.iter().cycle()) {
            trainer.imitate(table, level);
            let to_go = 1.0 - number as f32 / matches as f32;
            trainer.optimiser.step(BATCH / 4, IMITATION_RATE * to_go);
            progress();
        }
        left -= matches;
        copies.push(trainer.optimiser.net);
    }
    let imitator = &copies[0];
    let parts =
        [scaled(&imitator.parts[0], SELF_PLAY_SCALE), random_part(M::BANKS, 0.05, &mut rng)];
    let mut trainer = Trainer { optimiser: Optimiser::new(parts.into()), rng: &mut rng };
    for (number, table) in (0..left).zip(tables.iter().cycle()) {
        let to_go = 1.0 - number as f32 / left as f32;
        let entropy_bonus = ENTROPY_BONUS.start + (ENTROPY_BONUS.end - ENTROPY_BONUS.start) * to_go;
        trainer.self_play(table, imitator, entropy_bonus);
        trainer.optimiser.step(BATCH, SELF_PLAY_RATE * to_go);
        progress();
    }
    Weights::new(M::Game::NAME, trainer.optimiser.net, copies)
}

struct Trainer<'a> {
    optimiser: Optimiser,
    rng: &'a mut ChaCha8Rng,
}

impl Trainer<'_> {
    /// Plays a match, in which `decide` gives the index of the move wherever there are several.
    fn play<M: Model>(
        &mut self,
        (model, game): &(M, M::Game),
        mut decide: impl FnMut(&mut Trainer, &M::Game, &M::State, Seat, &[MoveOf<M>]) -> usize,
    ) {
        let (mut game, mut moves) = (game.clone(), Vec::new());
        while game.wants_deal() {
            let proof = Proof::new(Seed(self.rng.random()), Vec::new());
            let deal = game.shuffle(&mut proof.shuffler(0));
            game.deal(&deal, Time(0)).expect("a shuffled deal is valid");
            let mut state = model.state(&game).expect("it has been dealt");
            while let Some(seat) = model.actor(&state) {
                moves.clear();
                model.moves(&state, seat, &mut moves);
                let at =
                    if moves.len() > 1 { decide(self, &game, &state, seat, &moves) } else { 0 };
                model.apply(&mut state, seat, moves[at]);
                assert!(game.act(seat, &moves[at], Time(0)).is_ok(), "{} is illegal", moves[at]);
            }
        }
    }

    fn imitate<M: Model>(&mut self, table: &(M, M::Game), level: Level) {
        self.play(table, |Trainer { optimiser, rng }, game, state, seat, moves| {
            let advice = M::Game::advise(&game.view(Viewer::Seat(seat)), level, rng);
            let made = advice.and_then(|a| moves.iter().position(|&m| M::alike(m, a.chosen)));
            let decision = Decision::new(&table.0, state, seat, moves);
            let chances = decision.chances(&optimiser.net, 1.0);
            let Some(made) = made else { return draw(&chances, rng) };
            optimiser
                .push(&decision, (0..moves.len()).map(|at| f32::from(at == made) - chances[at]));
            if rng.random::<f32>() < IMITATION_RANDOM_MOVES {
                rng.random_range(0..moves.len())
            } else {
                made
            }
        });
    }

    fn self_play<M: Model>(&mut self, table: &(M, M::Game), imitator: &Net, entropy_bonus: f32) {
        let (model, mut scorer) = (&table.0, MoveScorer::new(&table.0));
        let imitator_seats: [Option<f32>; 8] = std::array::from_fn(|_| {
            (self.rng.random::<f32>() < IMITATOR_SHARE)
                .then(|| self.rng.random_range(IMITATOR_TEMPERATURES))
        });
        self.play(table, |Trainer { optimiser, rng }, _, state, seat, moves| {
            let decision = Decision::new(model, state, seat, moves);
            if let Some(temperature) = imitator_seats[seat.index()] {
                return draw(&decision.chances(imitator, temperature), rng);
            }
            let chances = decision.chances(&optimiser.net, 1.0);
            // Importance sampling: an unlikely move is played out only sometimes, and then weighs
            // more.
            let share = |&chance: &f32| {
                if chance > RARE * rng.random::<f32>() { chance.max(RARE) } else { 0.0 }
            };
            let shares: Vec<f32> = chances.iter().map(share).collect();
            if shares.iter().filter(|&&share| share > 0.0).count() > 1 {
                let imitated = decision.chances(imitator, 1.0);
                let policy = |seat: Seat| {
                    Policy::Net(imitator_seats[seat.index()].map_or(&optimiser.net, |_| imitator))
                };
                let worth = |at: usize| match shares[at] {
                    0.0 => 0.0,
                    _ => {
                        scorer.play_out(policy, *state, seat, moves[at]) / model.payoff_scale(state)
                            + IMITATION_BONUS * (imitated[at] + IMITATION_FLOOR).ln()
                            - entropy_bonus * chances[at].ln()
                    }
                };
                let values: Vec<f32> = (0..moves.len()).map(worth).collect();
                let tried = shares.iter().zip(&values);
                let mean = tried.clone().map(|(share, value)| share * value).sum::<f32>()
                    / shares.iter().sum::<f32>();
                optimiser.push(&decision, tried.map(|(share, value)| share * (value - mean)));
            }
            draw(&chances, rng)
        });
    }
}
