//! Deflate (RFC 1951) for flat artwork, in one block.
//!
//! General compressors spend most of a frame's time searching for what is known here: that a
//! stretch of pixels most likely repeats the row above.

mod huffman;
mod matches;

use huffman::{Code, codes};
pub(crate) use matches::Token;
use matches::{LONGEST, SHORTEST};

const END_OF_BLOCK: usize = 256;
const SYMBOLS: usize = 286;
const DISTANCES: usize = 30;
/// The order in which a block's header gives the code for code lengths.
const HEADER_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// Appends the deflated `data`, whose rows are `STRIDE` bytes long. `tokens` is scratch space.
pub(crate) fn deflate<const STRIDE: usize>(
    data: &[u8],
    tokens: &mut Vec<Token>,
    out: &mut Vec<u8>,
) {
    let counts = matches::find::<STRIDE>(data, tokens);
    let mut symbols = [0; SYMBOLS];
    symbols[..256].copy_from_slice(&counts.heads[..256]);
    symbols[END_OF_BLOCK] = 1;
    for length in SHORTEST..=LONGEST {
        symbols[length_symbol(length).0] += counts.heads[Token::head_of(length)];
    }
    let symbols = codes(symbols, 15);
    let distances: [Code; DISTANCES] = codes(std::array::from_fn(|n| counts.distances[n]), 15);

    let mut heads = [Code::default(); Token::HEADS];
    heads[..256].copy_from_slice(&symbols[..256]);
    for length in SHORTEST..=LONGEST {
        let (symbol, extra) = length_symbol(length);
        heads[Token::head_of(length)] = symbols[symbol].then(extra);
    }
    // Each distance's code, and its length with the extra bits.
    let mut tails = [(Code::default(), 0); Token::TAILS];
    for (symbol, code) in distances.into_iter().enumerate() {
        tails[symbol] = (code, code.length + (symbol as u32 / 2).saturating_sub(1));
    }

    let head_bits = heads.iter().zip(counts.heads).map(|(code, count)| code.length * count);
    let tail_bits = tails.iter().zip(counts.distances).map(|((_, length), count)| length * count);
    let start = out.len();
    out.resize(start + head_bits.chain(tail_bits).sum::<u32>() as usize / 8 + Writer::SPARE, 0);
    let mut writer = Writer { out, at: start, waiting: 0, count: 0 };
    header(&mut writer, &symbols, &distances);
    for token in tokens {
        let (head, (tail, length)) = (heads[token.head()], tails[token.tail()]);
        let tail = u64::from(tail.bits | token.extra() << tail.length);
        writer.put(u64::from(head.bits) | tail << head.length, head.length + length);
    }
    writer.code(symbols[END_OF_BLOCK]);
    let end = writer.at + usize::from(writer.count > 0);
    out.truncate(end);
}

/// The symbol for a match's length, and the extra bits after it.
fn length_symbol(length: usize) -> (usize, Code) {
    if length == LONGEST {
        return (SYMBOLS - 1, Code::default());
    }
    let over = length - SHORTEST;
    let extra = (over | 4).ilog2() - 2;
    (257 + 4 * extra as usize + (over >> extra), Code::new(over & ((1 << extra) - 1), extra))
}

/// Gives every code length singly: the symbols for repeats would save a few bytes only.
#[inline(always)]
fn header(writer: &mut Writer, symbols: &[Code], distances: &[Code]) {
    let lengths = || symbols.iter().chain(distances).map(|code| code.length as usize);
    let mut counts = [0; HEADER_ORDER.len()];
    lengths().for_each(|length| counts[length] += 1);
    let codes = codes(counts, 7);
    let (last, dynamic) = (Code::new(1, 1), Code::new(2, 2));
    let sizes = Code::new(SYMBOLS - 257, 5).then(Code::new(DISTANCES - 1, 5));
    writer.code(last.then(dynamic).then(sizes).then(Code::new(HEADER_ORDER.len() - 4, 4)));
    for symbol in HEADER_ORDER {
        writer.put(codes[symbol].length.into(), 3);
    }
    for length in lengths() {
        writer.code(codes[length]);
    }
}

struct Writer<'a> {
    out: &'a mut [u8],
    at: usize,
    /// The bits of the byte that is not yet full.
    waiting: u64,
    count: u32,
}

impl Writer<'_> {
    /// Room for the longest header, the end of the block, and the last write of eight bytes.
    const SPARE: usize = 320;

    /// At most 56 bits.
    #[inline(always)]
    fn put(&mut self, bits: u64, length: u32) {
        self.waiting |= bits << self.count;
        self.count += length;
        self.out[self.at..self.at + 8].copy_from_slice(&self.waiting.to_le_bytes());
        self.at += self.count as usize / 8;
        self.waiting >>= self.count & !7;
        self.count &= 7;
    }

    #[inline(always)]
    fn code(&mut self, code: Code) {
        self.put(code.bits.into(), code.length);
    }
}
