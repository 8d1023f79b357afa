//! What a table may choose.

use serde::{Deserialize, Serialize};

use super::{MAX_SEATS, Order, Variant, is_default};
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::options::{OptionError, OptionKind, OptionSpec, Settings};

/// The usual length of a match. In Bettler no other counts for the high score.
pub const STANDARD_ROUNDS: usize = 3;

const fn seats(max: usize, usual: &'static [u32]) -> OptionSpec {
    let kind = OptionKind::Number { min: 3, max: max as u32, default: 4, usual };
    OptionSpec { key: "seats", kind }
}

const fn flag(key: &'static str, solo: bool) -> OptionSpec {
    OptionSpec { key, kind: OptionKind::Flag { default: false, solo } }
}

const BETTLER_SEATS: OptionSpec = seats(4, &[3, 4]);
const PRESIDENT_SEATS: OptionSpec = seats(MAX_SEATS, &[3, 4, 5, 6, 7, 8]);
const ROUNDS: OptionSpec = OptionSpec {
    key: "rounds",
    kind: OptionKind::Number { min: 1, max: 9, default: STANDARD_ROUNDS as u32, usual: &[1, 3, 5] },
};
const JOKERS: OptionSpec = flag("jokers", false);
/// In the order of [`Equal`].
const EQUAL_VALUES: [&str; 3] = ["no", "yes", "skips"];
const EQUAL: OptionSpec =
    OptionSpec { key: "equal", kind: OptionKind::Choice { values: &EQUAL_VALUES, default: "no" } };
const REVOLUTION: OptionSpec = flag("revolution", false);
const SKIP_LOCKS: OptionSpec = flag("skip-locks", false);
const AUTO_SKIP: OptionSpec = flag("auto-skip", true);

pub(super) const fn specs(variant: Variant) -> &'static [OptionSpec] {
    match variant {
        Variant::Bettler => &[BETTLER_SEATS, ROUNDS, SKIP_LOCKS, AUTO_SKIP],
        Variant::President => {
            &[PRESIDENT_SEATS, ROUNDS, JOKERS, EQUAL, REVOLUTION, SKIP_LOCKS, AUTO_SKIP]
        }
    }
}

/// The options of one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub seats: usize,
    pub rounds: usize,
    #[serde(flatten)]
    pub rules: Rules,
    /// Whoever has no legal play is skipped without being asked.
    pub auto_skip: bool,
}

/// Those options that decide how a round is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: Variant,
    /// Whoever skips stays out of the rest of the trick.
    pub skip_locks: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jokers: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub equal: Equal,
    /// Four of a kind reverses the ranks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub revolution: bool,
}

/// Whether a rank may be played on itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Equal {
    #[default]
    No,
    Yes,
    /// It may, and costs the next player their turn.
    Skips,
}

impl Options {
    pub(super) fn read(variant: Variant, settings: &Settings) -> Result<Options, OptionError> {
        let mut rules = Rules { variant, ..Rules::default() };
        let seats = match variant {
            Variant::Bettler => BETTLER_SEATS,
            Variant::President => {
                rules.jokers = JOKERS.flag(settings)?;
                rules.equal = match EQUAL.choice(settings)? {
                    "yes" => Equal::Yes,
                    "skips" => Equal::Skips,
                    _ => Equal::No,
                };
                rules.revolution = REVOLUTION.flag(settings)?;
                PRESIDENT_SEATS
            }
        };
        Ok(Options {
            seats: seats.number(settings)? as usize,
            rounds: ROUNDS.number(settings)? as usize,
            rules: Rules { skip_locks: SKIP_LOCKS.flag(settings)?, ..rules },
            auto_skip: AUTO_SKIP.flag(settings)?,
        })
    }

    pub(super) fn write(self) -> Settings {
        let values = [
            (PRESIDENT_SEATS.key, self.seats.into()),
            (ROUNDS.key, self.rounds.into()),
            (JOKERS.key, self.rules.jokers.into()),
            (EQUAL.key, EQUAL_VALUES[self.rules.equal as usize].into()),
            (REVOLUTION.key, self.rules.revolution.into()),
            (SKIP_LOCKS.key, self.rules.skip_locks.into()),
            (AUTO_SKIP.key, self.auto_skip.into()),
        ];
        let has = |key: &str| specs(self.rules.variant).iter().any(|spec| spec.key == key);
        values.into_iter().filter(|(key, _)| has(key)).map(|(k, v)| (k.to_owned(), v)).collect()
    }
}

impl Rules {
    pub fn deck(self) -> CardSet {
        match self.variant {
            Variant::Bettler => CardSet::from_rank_up(Rank::Six),
            Variant::President if self.jokers => CardSet::from_rank_up(Rank::Two) | CardSet::JOKERS,
            Variant::President => CardSet::from_rank_up(Rank::Two),
        }
    }

    /// The cards of the deck whose rank may go on `rank`.
    pub(super) fn answers(self, order: Order, rank: Rank) -> CardSet {
        let deck = self.deck();
        match self.equal {
            Equal::Yes | Equal::Skips if rank != Rank::Joker => {
                (deck & order.above(rank)) | deck.of_rank(rank)
            }
            _ => deck & order.above(rank),
        }
    }

    /// The order once `cards` are played.
    pub(super) fn order_after(self, order: Order, cards: CardSet) -> Order {
        if self.revolution && cards.len() == 4 { order.opposite() } else { order }
    }
}
