//! A game's networks as a value that can be stored.
//!
//! The bytes are a header line, the networks, and the SHA-256 of both. A network is a byte for its
//! number of parts, and their rows. A row is an exponent of two, and its weights as `i8` multiples
//! of that power. Version 2 has two networks of one part each, and no such byte.

use std::fmt;

use sha2::{Digest, Sha256};

use super::{Net, Part, ROWS, Units, WIDTH};

const VERSION: u32 = 3;
const MAGIC: &str = "bettler-weights";
const MAX_EXPONENT: u8 = 8;

/// The networks of one game.
#[derive(Clone, PartialEq)]
pub struct Weights {
    game: &'static str,
    /// The way of playing that these weights stand for.
    pub(crate) own: Net,
    /// Copies of `normal` and of `easy`, which predict other players. Those that are missing are
    /// taken from the shipped weights.
    pub(crate) copies: Vec<Net>,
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

fn header(version: u32, game: &str) -> String {
    format!("{MAGIC} {version} {game}\n")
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
    pub(crate) fn new(game: &'static str, mut own: Net, mut copies: Vec<Net>) -> Weights {
        let parts = copies.iter_mut().chain([&mut own]).flat_map(|net| &mut net.parts);
        parts.flat_map(|part| &mut part.rows).for_each(|row| *row = unpack(&pack(*row)));
        Weights { game, own, copies }
    }

    /// The [`NAME`](crate::Game::NAME) of their game.
    pub fn game(&self) -> &'static str {
        self.game
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = header(VERSION, self.game).into_bytes();
        for net in [&self.own].into_iter().chain(&self.copies) {
            bytes.push(net.parts.len() as u8);
            bytes.extend(net.parts.iter().flat_map(|part| &part.rows).copied().flat_map(pack));
        }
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
        let read = |version: u32, &(game, banks): &(&'static str, usize)| {
            let numbers = body.strip_prefix(header(version, game).as_bytes())?;
            let mut nets = read_nets(numbers, banks, version)?.into_iter();
            Some(Weights { game, own: nets.next()?, copies: nets.collect() })
        };
        let mut readings = games.iter().flat_map(|game| [read(VERSION, game), read(2, game)]);
        readings.find_map(|weights| weights).ok_or(BadWeights::Version)
    }
}

fn read_nets(mut numbers: &[u8], banks: usize, version: u32) -> Option<Vec<Net>> {
    let mut nets = Vec::new();
    while !numbers.is_empty() {
        let count =
            if version == 2 { 1 } else { *numbers.split_off_first().filter(|n| **n > 0)? };
        let mut part = || {
            let bytes = numbers.split_off(..banks * ROWS * (1 + WIDTH))?;
            Some(Part { rows: bytes.as_chunks().0.iter().map(unpack).collect() })
        };
        nets.push(Net { parts: (0..count).map(|_| part()).collect::<Option<_>>()? });
    }
    Some(nets)
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({})", self.game)
    }
}
