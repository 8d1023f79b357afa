//! What a table needs of the computer players: their random numbers, and who may ask for hints.

use bettler_engine::{Seat, Seed};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};

use super::Table;

/// A computer's random numbers for one decision, which `occasion` identifies.
pub fn computer_rng<const N: usize>(seed: Seed, seat: Seat, occasion: [u32; N]) -> ChaCha8Rng {
    let mut hash =
        Sha256::new().chain_update(b"computer").chain_update(seed.0).chain_update([seat.0]);
    occasion.iter().for_each(|number| hash.update(number.to_le_bytes()));
    ChaCha8Rng::from_seed(hash.finalize().into())
}

impl Table {
    /// The seats in which people choose the moves.
    pub fn seats_of_people(&self) -> Vec<Seat> {
        self.seats().filter(|(_, chair)| chair.player().is_some()).map(|(seat, _)| seat).collect()
    }

    /// On by default only where one person plays.
    pub fn gives_hints(&self, seat: Seat) -> bool {
        let player = self.chairs[seat.index()].player();
        self.game.mode().has_advice
            && !self.is_arranged()
            && player.is_some_and(|it| self.is_solo() || it.hints)
    }
}
