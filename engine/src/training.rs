//! Training a network from nothing, by self-play.
//!
//! It first copies `normal`, to learn the conventions that people expect, and that copy is kept
//! to foresee other players. From then on, at each decision of a game against itself and the copy,
//! every move is played out, and those that end better gain.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::catalog::{NotSearched, for_game};
use crate::fairness::{Proof, Seed};
use crate::game::Game;
use crate::level::Level;
use crate::network::{Net, Weights, draw};
use crate::optimiser::{Decision, Optimiser};
use crate::search::{Mind, Model, MoveOf, Policy};
use crate::seat::{Seat, Viewer};
use crate::time::Time;

/// One match in so many is spent on copying `normal`.
const COPYING: u64 = 16;
/// How often a match of copying goes on with any move, so that the copy knows others' games too.
const DETOURS: f32 = 0.05;
/// What the copy's weights are multiplied by for self-play, which needs it less sure of itself.
const LOOSENING: f32 = 0.5;
/// In stakes, what it is worth to keep several moves in play, and to stay near the copy.
const VARIETY: f32 = 0.02;
const CONVENTION: f32 = 0.003;
/// Moves that the copy makes less often than this are all about equally unconventional.
const UNUSUAL: f32 = 0.03;
/// The share of seats that the copy plays, so that the network can play with and against others.
const STRANGERS: f32 = 0.4;
/// Each of them is more or less erratic.
const STRANGERS_HEAT: Range<f32> = 0.5..2.5;
/// A move with less chance than this is not always played out.
const RARE: f32 = 0.1;
const BATCH: usize = 2048;
const COPYING_RATE: f32 = 0.008;
const RATE: f32 = 0.005;

/// All that decides a training run. The same plan gives the same weights on the same machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// In Sheepshead a match is one hand.
    pub matches: u64,
    pub seed: u64,
}

impl Plan {
    /// The plan that made the shipped weights of `game`.
    pub fn shipped(game: &str) -> Plan {
        Plan { matches: if game == "bettler" { 240_000 } else { 4_000_000 }, seed: 0 }
    }
}

/// Trains the network of `game`. `progress` hears of each match that has been played.
pub fn train(game: &str, plan: Plan, progress: &mut dyn FnMut()) -> Result<Weights, NotSearched> {
    for_game!(game, run(plan, progress))
}

fn run<M: Model>(plan: Plan, progress: &mut dyn FnMut()) -> Weights {
    let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
    let tables: Vec<(M, M::Game)> = (M::tables().iter())
        .map(|settings| M::Game::new(settings).expect("a table to train on is playable"))
        .map(|game| (M::of(&game), game))
        .collect();
    let mut trainer = Trainer { optimiser: Optimiser::random(M::BANKS, &mut rng), rng };
    let copying = plan.matches.div_ceil(COPYING);
    for number in 0..copying {
        let rate = COPYING_RATE * (1.0 - number as f32 / copying as f32);
        trainer.copy(&tables[number as usize % tables.len()]);
        trainer.optimiser.step(BATCH / 4, rate);
        progress();
    }
    let copy = trainer.optimiser.net.clone();
    trainer.optimiser = Optimiser::new(&copy, LOOSENING);
    for number in copying..plan.matches {
        let rate = RATE * (1.0 - number as f32 / plan.matches as f32);
        trainer.improve(&tables[number as usize % tables.len()], &copy);
        trainer.optimiser.step(BATCH, rate);
        progress();
    }
    Weights::new(M::Game::NAME, trainer.optimiser.net, copy)
}

struct Trainer {
    optimiser: Optimiser,
    rng: ChaCha8Rng,
}

impl Trainer {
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

    fn copy<M: Model>(&mut self, table: &(M, M::Game)) {
        self.play(table, |Trainer { optimiser, rng }, game, state, seat, moves| {
            let advice = M::Game::advise(&game.view(Viewer::Seat(seat)), Level::Normal, rng);
            let made = advice.and_then(|a| moves.iter().position(|&m| M::alike(m, a.chosen)));
            let decision = Decision::new(&table.0, state, seat, moves);
            let chances = decision.chances(&optimiser.net, 1.0);
            let Some(made) = made else { return draw(&chances, rng) };
            optimiser
                .push(&decision, (0..moves.len()).map(|at| f32::from(at == made) - chances[at]));
            if rng.random::<f32>() < DETOURS { rng.random_range(0..moves.len()) } else { made }
        });
    }

    fn improve<M: Model>(&mut self, table: &(M, M::Game), copy: &Net) {
        let (model, mut mind) = (&table.0, Mind::new(&table.0));
        let strangers: [Option<f32>; 8] = std::array::from_fn(|_| {
            (self.rng.random::<f32>() < STRANGERS).then(|| self.rng.random_range(STRANGERS_HEAT))
        });
        self.play(table, |Trainer { optimiser, rng }, _, state, seat, moves| {
            let decision = Decision::new(model, state, seat, moves);
            if let Some(heat) = strangers[seat.index()] {
                return draw(&decision.chances(copy, heat), rng);
            }
            let chances = decision.chances(&optimiser.net, 1.0);
            // An unlikely move is tried only now and then, and then counts for more.
            let share = |&chance: &f32| {
                if chance > RARE * rng.random::<f32>() { chance.max(RARE) } else { 0.0 }
            };
            let shares: Vec<f32> = chances.iter().map(share).collect();
            if shares.iter().filter(|&&share| share > 0.0).count() > 1 {
                let usual = decision.chances(copy, 1.0);
                let policy = |seat: Seat| {
                    Policy::Net(strangers[seat.index()].map_or(&optimiser.net, |_| copy))
                };
                let worth = |at: usize| match shares[at] {
                    0.0 => 0.0,
                    _ => {
                        mind.play_out(policy, *state, seat, moves[at]) / model.stake(state)
                            + CONVENTION * (usual[at] + UNUSUAL).ln()
                            - VARIETY * chances[at].ln()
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
