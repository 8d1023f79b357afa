//! What an adapter needs to keep a person's text from reversing the text around it.

use unicode_bidi::BidiClass::{AL, AN, FSI, LRE, LRI, LRO, PDF, PDI, R, RLE, RLI, RLO};
use unicode_bidi::bidi_class;
use unicode_bidi::format_chars::{ALM, LRM, RLM};

/// Whether `c` is one of the invisible marks that set the direction of text.
pub fn steers_direction(c: char) -> bool {
    matches!(c, ALM | LRM | RLM)
        || matches!(bidi_class(c), LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI)
}

/// Whether `c` is a letter or digit of a right-to-left script.
pub fn runs_right_to_left(c: char) -> bool {
    matches!(bidi_class(c), R | AL | AN)
}
