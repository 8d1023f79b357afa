//! A game's two networks as a value that can be stored.
//!
//! The bytes are a header line, the rows, and the SHA-256 of both. A row is an exponent of two, and
//! its weights as `i8` multiples of that power.

use std::fmt;
use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use super::net::{Net, ROWS, Units, WIDTH};
use super::{GAMES, Model, for_game};

/// Rises whenever an input changes its meaning, since older weights are then of no use.
const VERSION: u32 = 2;
const MAGIC: &str = "bettler-weights";
const MAX_EXPONENT: u8 = 8;

/// The networks of one game.
#[derive(Clone, PartialEq)]
pub struct Weights {
    game: &'static str,
    /// Scores the computer's own moves.
    pub(super) own: Net,
    /// Foresees the moves of other players.
    pub(super) usual: Net,
}

/// Why bytes are no [`Weights`].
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

fn banks<M: Model>() -> usize {
    M::BANKS
}

impl Weights {
    /// Rounds the networks to what bytes can hold.
    pub(super) fn new(game: &'static str, mut own: Net, mut usual: Net) -> Weights {
        for row in own.rows.iter_mut().chain(&mut usual.rows) {
            *row = unpack(&pack(*row));
        }
        Weights { game, own, usual }
    }

    /// The weights that come with the program; `None` for a game that has no network.
    pub fn shipped(game: &str) -> Option<&'static Weights> {
        fn read(bytes: &[u8]) -> Weights {
            Weights::from_bytes(bytes).expect("the shipped weights are valid")
        }
        static BETTLER: LazyLock<Weights> =
            LazyLock::new(|| read(include_bytes!("weights/bettler.bin")));
        static SHEEPSHEAD: LazyLock<Weights> =
            LazyLock::new(|| read(include_bytes!("weights/sheepshead.bin")));
        match game {
            "bettler" => Some(&BETTLER),
            "sheepshead" => Some(&SHEEPSHEAD),
            _ => None,
        }
    }

    /// The [`NAME`](crate::Game::NAME) of their game.
    pub fn game(&self) -> &'static str {
        self.game
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = header(self.game).into_bytes();
        bytes.extend(self.own.rows.iter().chain(&self.usual.rows).copied().flat_map(pack));
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, BadWeights> {
        if !bytes.starts_with(MAGIC.as_bytes()) {
            return Err(BadWeights::Foreign);
        }
        let (body, hash) = bytes.split_last_chunk::<32>().ok_or(BadWeights::Damaged)?;
        if Sha256::digest(body)[..] != hash[..] {
            return Err(BadWeights::Damaged);
        }
        let headed = |game| Some((game, body.strip_prefix(header(game).as_bytes())?));
        let (game, numbers) = GAMES.into_iter().find_map(headed).ok_or(BadWeights::Version)?;
        let size = |banks: usize| 2 * banks * ROWS * (1 + WIDTH);
        if for_game!(game, banks()).map(size) != Ok(numbers.len()) {
            return Err(BadWeights::Version);
        }
        let net = |bytes: &[u8]| Net { rows: bytes.as_chunks().0.iter().map(unpack).collect() };
        let (own, usual) = numbers.split_at(numbers.len() / 2);
        Ok(Weights { game, own: net(own), usual: net(usual) })
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({})", self.game)
    }
}
