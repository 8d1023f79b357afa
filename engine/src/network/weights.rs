//! A game's two networks as a value that can be stored.
//!
//! The bytes are a header line, the rows, and the SHA-256 of both. A row is an exponent of two, and
//! its weights as `i8` multiples of that power.

use std::fmt;

use sha2::{Digest, Sha256};

use super::{Net, ROWS, Units, WIDTH};

/// Rises whenever an input changes its meaning, since older weights are then of no use.
const VERSION: u32 = 2;
const MAGIC: &str = "bettler-weights";
const MAX_EXPONENT: u8 = 8;

/// The networks of one game.
#[derive(Clone, PartialEq)]
pub struct Weights {
    game: &'static str,
    /// Scores the computer's own moves.
    pub(crate) own: Net,
    /// Predicts the moves of other players.
    pub(crate) others: Net,
}

/// Why bytes could not be read as [`Weights`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadWeights {
    #[error("these are not weights of a Bettler network")]
    Foreign,
    #[error("the weights are damaged or cut short")]
    Damaged,
    #[error("the weights are for another version of Bettler")]
    Version,
}

fn header(game: &str) -> String {
    format!("{MAGIC} {VERSION} {game}\n")
}

fn pack(row: Units) -> [u8; 1 + WIDTH] {
    let values = row.values();
    let fits = |&exponent: &u8| values.iter().all(|value| value.unsigned_abs() <= 127 << exponent);
    let exponent = (0..MAX_EXPONENT).find(fits).unwrap_or(MAX_EXPONENT);
    let byte = |value: i16| (f32::from(value) / f32::from(1i16 << exponent)).round() as i8 as u8;
    std::array::from_fn(|at| if at == 0 { exponent } else { byte(values[at - 1]) })
}

fn unpack(&[exponent, ref bytes @ ..]: &[u8; 1 + WIDTH]) -> Units {
    Units::new(bytes.map(|byte| i16::from(byte as i8) << exponent.min(MAX_EXPONENT)))
}

impl Weights {
    /// Rounds the networks to what bytes can hold.
    pub(crate) fn new(game: &'static str, mut own: Net, mut others: Net) -> Weights {
        for row in own.rows.iter_mut().chain(&mut others.rows) {
            *row = unpack(&pack(*row));
        }
        Weights { game, own, others }
    }

    /// The [`NAME`](crate::Game::NAME) of their game.
    pub fn game(&self) -> &'static str {
        self.game
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = header(self.game).into_bytes();
        bytes.extend(self.own.rows.iter().chain(&self.others.rows).copied().flat_map(pack));
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }

    /// Reads the weights of one of `games`, each given as its name and its number of banks.
    pub(crate) fn parse(
        bytes: &[u8],
        games: &[(&'static str, usize)],
    ) -> Result<Weights, BadWeights> {
        if !bytes.starts_with(MAGIC.as_bytes()) {
            return Err(BadWeights::Foreign);
        }
        let (body, hash) = bytes.split_last_chunk::<32>().ok_or(BadWeights::Damaged)?;
        if Sha256::digest(body)[..] != hash[..] {
            return Err(BadWeights::Damaged);
        }
        let headed =
            |&(game, banks)| Some((game, banks, body.strip_prefix(header(game).as_bytes())?));
        let (game, banks, numbers) = games.iter().find_map(headed).ok_or(BadWeights::Version)?;
        if numbers.len() != 2 * banks * ROWS * (1 + WIDTH) {
            return Err(BadWeights::Version);
        }
        let net = |bytes: &[u8]| Net { rows: bytes.as_chunks().0.iter().map(unpack).collect() };
        let (own, others) = numbers.split_at(numbers.len() / 2);
        Ok(Weights { game, own: net(own), others: net(others) })
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({})", self.game)
    }
}
