//! The shuffle that anyone can check.
//!
//! Every step is specified in `docs/records.md`. Changing one would break the proof in every
//! record ever exported, so nothing here leans on an algorithm that `rand` is free to change.

use std::fmt;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const DOMAIN: &[u8] = b"bettler-shuffle-v1";

/// The secret behind all deals of one match. `Display` and serde reveal it; `Debug` does not.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(#[serde(with = "hex")] pub [u8; 32]);

impl Seed {
    /// What is shown before play: the SHA-256 of the 32 bytes, in lower-case hex.
    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

/// Everything that decides the deals of a match. It must stay secret until the match is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub seed: Seed,
    /// The hash that was shown before anyone was ready.
    pub hash: String,
    /// The ids of the Ready events, in order. They come after the hash, so whoever chose the seed
    /// could not choose the cards.
    pub ready: Vec<String>,
}

impl Proof {
    pub fn new(seed: Seed, ready: Vec<String>) -> Proof {
        Proof { seed, hash: seed.hash(), ready }
    }

    /// The random numbers for a deal; the first deal of a match has index 0.
    pub fn shuffler(&self, deal_index: usize) -> Shuffler {
        let mut key = Sha256::new().chain_update(DOMAIN).chain_update(self.seed.0);
        for id in &self.ready {
            key.update((id.len() as u64).to_be_bytes());
            key.update(id);
        }
        let mut stream = ChaCha20Rng::from_seed(key.finalize().into());
        stream.set_stream(deal_index as u64);
        Shuffler(stream)
    }
}

/// The random number generator of one deal.
pub struct Shuffler(ChaCha20Rng);

impl Shuffler {
    /// A number from 0 to `bound - 1`, each as likely. Panics if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        // Words past the last whole multiple of `bound` would favour the low numbers.
        let limit = (1 << 32) - (1 << 32) % u64::from(bound);
        loop {
            let word = self.0.next_u32();
            if u64::from(word) < limit {
                return word % bound;
            }
        }
    }

    /// Fisher-Yates, from the last position down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
