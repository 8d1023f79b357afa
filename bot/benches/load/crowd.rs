//! What the tables share: who waits to press, and what they have noticed.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tokio::sync::{mpsc, oneshot};

use crate::presses::Press;

/// Tells a table to press now.
pub(crate) struct Cue {
    pub(crate) due: Instant,
    pub(crate) report: mpsc::UnboundedSender<Press>,
}

pub(crate) struct Crowd {
    /// What they open tables with.
    pub(crate) options: String,
    state: Mutex<State>,
}

pub(crate) struct State {
    pub(crate) chance: ChaCha8Rng,
    /// The tables at which a hand asks for a move: the slow ones, and the brisk ones.
    waiting: [Vec<oneshot::Sender<Cue>>; 2],
    pub(crate) noticed: Noticed,
}

/// What happened apart from the answers, since this was last taken.
#[derive(Default)]
pub(crate) struct Noticed {
    /// From a move in Bettler to the next edit of the table in the channel.
    pub(crate) table_lags: Vec<Duration>,
    /// How many such edits began to be awaited.
    pub(crate) tables_awaited: usize,
    /// From a move in Bettler among people alone to the next hand that asks for one.
    pub(crate) prompt_lags: Vec<Duration>,
    /// From a move in Bettler to another person's hand that shows it and asks for none.
    pub(crate) hand_lags: Vec<Duration>,
    /// From a press on a Karuta field to its acknowledgement.
    pub(crate) claims: Vec<Duration>,
    pub(crate) matches_ended: usize,
}

impl Crowd {
    pub(crate) fn new(options: &str) -> Crowd {
        let chance = ChaCha8Rng::seed_from_u64(1);
        let state = State { chance, waiting: Default::default(), noticed: Noticed::default() };
        Crowd { options: options.to_owned(), state: Mutex::new(state) }
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("a table's people have panicked")
    }

    pub(crate) fn take_noticed(&self) -> Noticed {
        std::mem::take(&mut self.state().noticed)
    }

    pub(crate) fn wait_for_cue(&self, brisk: bool) -> oneshot::Receiver<Cue> {
        let (cue, cued) = oneshot::channel();
        self.state().waiting[usize::from(brisk)].push(cue);
        cued
    }

    pub(crate) fn waiting(&self) -> usize {
        self.state().waiting.iter().flatten().filter(|it| !it.is_closed()).count()
    }

    /// Gives `cue` to a table at random, a brisk one half of the time. False if none waits.
    pub(crate) fn cue(&self, mut cue: Cue) -> bool {
        let State { chance, waiting, .. } = &mut *self.state();
        let first = chance.random_range(0..2);
        for kind in [first, 1 - first] {
            while !waiting[kind].is_empty() {
                let index = chance.random_range(0..waiting[kind].len());
                match waiting[kind].swap_remove(index).send(cue) {
                    Ok(()) => return true,
                    Err(unheard) => cue = unheard,
                }
            }
        }
        false
    }
}
