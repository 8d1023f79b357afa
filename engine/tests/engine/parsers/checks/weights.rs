//! Files of learned weights. They are large and end in a checksum, so an input is also taken as a
//! short form of one.

use bettler_engine::search::Weights;
use sha2::{Digest, Sha256};

use super::assert_short;

/// The weights for one kind of decision: 576 rows, each an exponent and 64 numbers.
const BANK_BYTES: usize = 576 * 65;
const MAX_BANKS: usize = 16;

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let seeds = [
        "bettler-weights 2 bettler\n******",
        "bettler-weights 3 bettler\n\x02******\x01***",
        "bettler-weights 3 president\n\x01***",
        "bettler-weights 3 sheepshead\n\x01*******",
    ];
    seeds.map(Vec::from).into()
}

/// Puts a bank that repeats the input in place of each `*`, and adds the checksum.
pub(crate) fn file(input: &[u8]) -> Vec<u8> {
    let bank: Vec<u8> = input.iter().copied().cycle().take(BANK_BYTES).collect();
    let pieces: Vec<&[u8]> = input.splitn(MAX_BANKS + 1, |&byte| byte == b'*').collect();
    let body = pieces.join(bank.as_slice());
    [&body[..], &Sha256::digest(&body)[..]].concat()
}

pub(crate) fn check(input: &[u8]) {
    for bytes in [input, file(input).as_slice()] {
        let Ok(weights) = Weights::from_bytes(bytes).inspect_err(assert_short) else { continue };
        // Writing may round a row that no training has made, but only once.
        let written = Weights::from_bytes(&weights.to_bytes()).unwrap();
        assert_eq!(written.game(), weights.game());
        assert_eq!(Weights::from_bytes(&written.to_bytes()), Ok(written));
    }
}
