//! Huffman codes as deflate wants them: canonical, of limited length, and lowest bit first.

/// Bits to write, of which the lowest goes first.
#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    pub bits: u32,
    pub length: u32,
}

impl Code {
    pub(super) fn new(bits: usize, length: u32) -> Code {
        Code { bits: bits as u32, length }
    }

    pub(super) fn then(self, next: Code) -> Code {
        Code { bits: self.bits | next.bits << self.length, length: self.length + next.length }
    }
}

/// A code of at most `longest` bits for each symbol that occurs.
pub(super) fn codes<const N: usize>(mut counts: [u32; N], longest: u32) -> [Code; N] {
    // A code is complete only with two symbols or more, and some decoders insist on that.
    counts[..2].iter_mut().for_each(|count| *count = (*count).max(1));
    let mut rarest_first: Vec<usize> = (0..N).filter(|&symbol| counts[symbol] > 0).collect();
    rarest_first.sort_by_key(|&symbol| counts[symbol]);
    let mut weights: Vec<u32> = rarest_first.iter().map(|&symbol| counts[symbol]).collect();
    // Raising the rarest weights flattens the tree, at next to no cost in size.
    let mut least = weights.iter().sum::<u32>() >> longest;
    let depths = loop {
        weights.iter_mut().for_each(|weight| *weight = (*weight).max(least));
        let depths = depths(&weights);
        if depths.iter().all(|&depth| depth <= longest) {
            break depths;
        }
        least = 2 * least + 1;
    };
    let (mut codes, mut next) = ([Code::default(); N], [0_u32; 17]);
    for (&symbol, &depth) in rarest_first.iter().zip(&depths) {
        codes[symbol].length = depth;
        next[depth as usize + 1] += 2;
    }
    for length in 1..next.len() {
        next[length] += 2 * next[length - 1];
    }
    for code in codes.iter_mut().filter(|code| code.length > 0) {
        code.bits = next[code.length as usize].reverse_bits() >> (32 - code.length);
        next[code.length as usize] += 1;
    }
    codes
}

/// The depth of each leaf in the Huffman tree of these rising weights.
fn depths(leaves: &[u32]) -> Vec<u32> {
    let (mut weights, nodes) = (leaves.to_vec(), 2 * leaves.len() - 1);
    let mut parents = vec![0; nodes];
    // Branches arise in rising order too, so the lightest node heads one of two queues.
    let (mut leaf, mut branch) = (0, leaves.len());
    for parent in leaves.len()..nodes {
        let mut weight = 0;
        for _ in 0..2 {
            let is_leaf =
                leaf < leaves.len() && (branch == parent || weights[leaf] <= weights[branch]);
            let child = if is_leaf { &mut leaf } else { &mut branch };
            parents[*child] = parent;
            weight += weights[*child];
            *child += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; nodes];
    for node in (0..nodes - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves.len());
    depths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_that_want_a_deep_tree_get_a_complete_code_within_the_limit() {
        let mut counts = [1; 30];
        (2..30).for_each(|n| counts[n] = counts[n - 1] + counts[n - 2]);
        for longest in [7, 15] {
            let lengths = codes(counts, longest).map(|code| code.length);
            assert!(lengths.iter().all(|length| (1..=longest).contains(length)), "{lengths:?}");
            assert_eq!(lengths.iter().map(|length| 1 << (15 - length)).sum::<u32>(), 1 << 15);
        }
    }
}
