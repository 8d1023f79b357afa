//! What all requests share.

use std::sync::{Arc, Mutex};

use bettler_core::ids::{CODE_LETTERS, PlayerId};
use bettler_engine::{Seed, Time};
use dashmap::DashMap;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::limits::Limits;
use super::links::Links;
use super::nights::Nights;
use super::questions::Questions;
use super::talk_queue::TalkQueue;
use crate::live::{LiveTables, Services};
use crate::store::StoreError;
use crate::threads::lock;

pub(crate) struct State {
    pub(crate) services: Arc<Services>,
    pub(crate) tables: Arc<LiveTables>,
    pub(crate) talk: TalkQueue,
    /// Held while challenges and seeks are read and changed.
    pub(crate) offers: tokio::sync::Mutex<()>,
    pub(crate) nights: Nights,
    pub(crate) started_at: Time,
    /// Held while a daily deal is chosen.
    pub(crate) choosing_deal: tokio::sync::Mutex<()>,
    pub(crate) limits: Limits,
    pub(crate) links: Links,
    pub(crate) questions: Questions,
    /// When each player's visit to a server was last stored, which saves a write on most requests.
    pub(super) visits: DashMap<(String, PlayerId), Time>,
    rng: Mutex<ChaCha20Rng>,
}

impl State {
    /// Resumes the stored tables, and queues the stored talk.
    pub(crate) async fn open(services: Arc<Services>) -> Result<State, StoreError> {
        let seed = services.settings.seed;
        let rng = seed.map_or_else(ChaCha20Rng::from_os_rng, ChaCha20Rng::seed_from_u64);
        Ok(State {
            tables: LiveTables::open(services.clone()).await?,
            talk: TalkQueue::open(services.clone()).await?,
            offers: tokio::sync::Mutex::default(),
            nights: Nights::new(),
            started_at: services.clock.now(),
            choosing_deal: tokio::sync::Mutex::default(),
            limits: Limits::default(),
            links: Links::default(),
            questions: Questions::default(),
            visits: DashMap::new(),
            rng: Mutex::new(rng),
            services,
        })
    }

    pub(crate) fn new_id(&self) -> i64 {
        lock(&self.rng).random_range(1..=i64::MAX)
    }

    pub(crate) fn new_seed(&self) -> Seed {
        Seed(lock(&self.rng).random())
    }

    pub(crate) fn new_code(&self, length: usize) -> String {
        let letter = |_| CODE_LETTERS.choose(&mut *lock(&self.rng)).copied().map(char::from);
        (0..length).filter_map(letter).collect()
    }
}
