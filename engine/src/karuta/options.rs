//! What a table may choose.

use serde::{Deserialize, Serialize};

use super::DECK;
use crate::options::{OptionError, OptionKind, OptionSpec, Settings};

const CARDS: OptionSpec = OptionSpec {
    key: "cards",
    kind: OptionKind::Number { min: 10, max: 25, default: 15, usual: &[10, 15, 20, 25] },
};
const COUNTDOWN: OptionSpec = OptionSpec {
    key: "countdown",
    kind: OptionKind::Number { min: 5, max: 10, default: 5, usual: &[5, 7, 10] },
};
const QUICK: OptionSpec =
    OptionSpec { key: "quick", kind: OptionKind::Flag { default: false, solo: false } };

pub(super) const SPECS: &[OptionSpec] = &[CARDS, COUNTDOWN, QUICK];

/// A quick game has one dead card for this many on the field.
const FIELD_CARDS_PER_DEAD: usize = 6;

/// The options of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// How many cards each side is dealt.
    pub cards: usize,
    pub countdown_seconds: u32,
    /// The narrator has only a few dead cards.
    #[serde(default)]
    pub quick: bool,
}

impl Options {
    pub(super) fn read(settings: &Settings) -> Result<Options, OptionError> {
        Ok(Options {
            cards: CARDS.number(settings)? as usize,
            countdown_seconds: COUNTDOWN.number(settings)?,
            quick: QUICK.flag(settings)?,
        })
    }

    /// How many of the narrator's cards are not on the field.
    pub fn dead_cards(self) -> usize {
        let (field, rest) = (2 * self.cards, DECK.len() - 2 * self.cards);
        if self.quick { rest.min(field / FIELD_CARDS_PER_DEAD) } else { rest }
    }

    pub(super) fn write(self) -> Settings {
        let values = [
            (CARDS, self.cards.into()),
            (COUNTDOWN, self.countdown_seconds.into()),
            (QUICK, self.quick.into()),
        ];
        values.into_iter().map(|(spec, value)| (spec.key.to_owned(), value)).collect()
    }
}
