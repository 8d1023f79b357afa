//! Splits a picture into literal bytes and repeats of earlier ones.

use std::hint::select_unpredictable;

pub(super) const SHORTEST: usize = 3;
pub(super) const LONGEST: usize = 258;
/// The longest repeat, in whole words.
const AHEAD: usize = LONGEST.next_multiple_of(8);
const WINDOW: usize = 32_768;
const HASH_BITS: u32 = 13;

/// A head, which is a byte or a repeat's length, then a tail, which is the symbol of its distance,
/// then the distance's extra bits.
#[derive(Clone, Copy)]
pub(crate) struct Token(u32);

impl Token {
    pub(super) const HEADS: usize = 512;
    /// The last is no symbol, and stands after a literal.
    pub(super) const TAILS: usize = 32;

    fn literal(byte: u8) -> Token {
        Token(u32::from(byte) | (Token::TAILS as u32 - 1) << 9)
    }

    fn repeat(length: usize, distance: usize) -> Token {
        let over = distance as u32 - 1;
        let extra = (over | 2).ilog2() - 1;
        let symbol = 2 * extra + (over >> extra);
        Token(Token::head_of(length) as u32 | symbol << 9 | (over & ((1 << extra) - 1)) << 16)
    }

    pub(super) fn head_of(length: usize) -> usize {
        length + 256 - SHORTEST
    }

    pub(super) fn head(self) -> usize {
        self.0 as usize % Token::HEADS
    }

    pub(super) fn tail(self) -> usize {
        (self.0 >> 9) as usize % Token::TAILS
    }

    pub(super) fn extra(self) -> u32 {
        self.0 >> 16
    }
}

/// How often each head and each distance's symbol occurs.
pub(super) struct Counts {
    pub heads: [u32; Token::HEADS],
    pub distances: [u32; Token::TAILS],
}

impl Counts {
    fn literal(&mut self, byte: u8) -> Token {
        self.heads[usize::from(byte)] += 1;
        Token::literal(byte)
    }

    fn repeat(&mut self, length: usize, distance: usize) -> Token {
        let token = Token::repeat(length, distance);
        self.heads[token.head()] += 1;
        self.distances[token.tail()] += 1;
        token
    }
}

/// Tries two places for each repeat: the row above, and where its first four bytes last began one.
pub(super) fn find<const STRIDE: usize>(data: &[u8], found: &mut Vec<Token>) -> Counts {
    // As a local, its length stays in a register.
    let mut tokens = std::mem::take(found);
    let mut counts = Counts { heads: [0; Token::HEADS], distances: [0; Token::TAILS] };
    tokens.clear();
    runs(&data[..STRIDE.min(data.len())], &mut counts, &mut tokens);
    // Positions wrap around. A stale one is harmless, since the bytes there are compared.
    let mut seen = [0_u16; 1 << HASH_BITS];
    let mut at = STRIDE;
    while let Some(near) = data.get(at - STRIDE..at + AHEAD) {
        let here = word(near, STRIDE);
        let seen =
            &mut seen[((here as u32).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS)) as usize];
        let far =
            (usize::from((at as u16).wrapping_sub(*seen).wrapping_sub(1)) % WINDOW + 1).min(at);
        *seen = at as u16;
        let (above, earlier) = (here ^ word(near, 0), here ^ word(data, at - far));
        if (above as u32).min(earlier as u32) != 0 {
            tokens.push(counts.literal(here as u8));
            at += 1;
            continue;
        }
        let prefer_above = above.trailing_zeros() | 7 >= earlier.trailing_zeros();
        let (unlike, distance) =
            select_unpredictable(prefer_above, (above, STRIDE), (earlier, far));
        let length = match unlike {
            0 => extent(&near[STRIDE..], &data[at - distance..]),
            _ => unlike.trailing_zeros() as usize / 8,
        };
        tokens.push(counts.repeat(length, distance));
        at += length;
    }
    runs(&data[at.min(data.len())..], &mut counts, &mut tokens);
    *found = tokens;
    counts
}

/// For the first row and the last bytes, which lack the room around them for the search.
#[inline(always)]
fn runs(data: &[u8], counts: &mut Counts, tokens: &mut Vec<Token>) {
    for run in data.chunk_by(u8::eq).flat_map(|run| run.chunks(1 + LONGEST)) {
        if run.len() > SHORTEST {
            tokens.push(counts.literal(run[0]));
            tokens.push(counts.repeat(run.len() - 1, 1));
        } else {
            run.iter().for_each(|&byte| tokens.push(counts.literal(byte)));
        }
    }
}

fn word(data: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(data[at..at + 8].try_into().expect("eight bytes"))
}

/// The length of a repeat whose first word is known to match.
#[inline(always)]
fn extent(here: &[u8], there: &[u8]) -> usize {
    let (here, there) = (&here[..AHEAD], &there[..AHEAD]);
    for at in (8..AHEAD).step_by(8) {
        let unlike = word(here, at) ^ word(there, at);
        if unlike != 0 {
            return (at + unlike.trailing_zeros() as usize / 8).min(LONGEST);
        }
    }
    LONGEST
}
