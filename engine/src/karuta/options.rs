//! What a table may choose.

use serde::{Deserialize, Serialize};

use crate::options::{OptionError, OptionKind, OptionSpec, Settings};

const CARDS: OptionSpec = OptionSpec {
    key: "cards",
    kind: OptionKind::Number { min: 10, max: 25, default: 15, usual: &[10, 15, 20, 25] },
};
const COUNTDOWN: OptionSpec = OptionSpec {
    key: "countdown",
    kind: OptionKind::Number { min: 5, max: 10, default: 5, usual: &[5, 7, 10] },
};

pub(super) const SPECS: &[OptionSpec] = &[CARDS, COUNTDOWN];

/// The options of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// How many cards each side is dealt.
    pub cards: usize,
    pub countdown_seconds: u32,
}

impl Options {
    pub(super) fn read(settings: &Settings) -> Result<Options, OptionError> {
        Ok(Options {
            cards: CARDS.number(settings)? as usize,
            countdown_seconds: COUNTDOWN.number(settings)?,
        })
    }

    pub(super) fn write(self) -> Settings {
        let values = [(CARDS, self.cards.into()), (COUNTDOWN, self.countdown_seconds.into())];
        values.into_iter().map(|(spec, value)| (spec.key.to_owned(), value)).collect()
    }
}
