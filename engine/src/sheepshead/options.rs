//! What a table may choose.

use serde::{Deserialize, Serialize};

use super::MAX_SEATS;
use crate::options::{OptionError, OptionKind, OptionSpec, Settings};

const fn flag(key: &'static str, default: bool) -> OptionSpec {
    OptionSpec { key, kind: OptionKind::Flag { default, solo: default } }
}

const fn choice(key: &'static str, values: &'static [&'static str]) -> OptionSpec {
    OptionSpec { key, kind: OptionKind::Choice { values, default: values[0] } }
}

pub(super) const SEATS: OptionSpec = OptionSpec {
    key: "seats",
    kind: OptionKind::Number {
        min: 3,
        max: MAX_SEATS as u32,
        default: 5,
        usual: &[3, 4, 5, 6, 7, 8],
    },
};
/// Its default here, like that of [`PARTNER`], is the one for five seats.
const HANDS: OptionSpec = OptionSpec {
    key: "hands",
    kind: OptionKind::Number { min: 1, max: 100, default: 5, usual: &[1, 5, 10, 20] },
};
pub(super) const PARTNER: OptionSpec =
    choice("partner", &["called-ace", "jack-of-diamonds", "black-queens", "none"]);
const NO_PICK: OptionSpec = choice("no-pick", NO_PICK_NAMES);
const NO_PICK_NAMES: &[&str] = &["leaster", "moster", "doubler", "forced"];
const DOUBLE_ON_BUMP: OptionSpec = flag("double-on-bump", true);
const CALL_UP: OptionSpec = flag("call-up", true);
const CRACK: OptionSpec = flag("crack", false);
const AROUND_THE_CORNER: OptionSpec = flag("around-the-corner", false);
const BLITZ: OptionSpec = flag("blitz", false);
const RED_BLITZ: OptionSpec = flag("red-blitz", false);
const MISDEAL: OptionSpec = flag("misdeal", false);
const DEALER_SITS_OUT: OptionSpec = flag("dealer-sits-out", false);

pub(super) const SPECS: &[OptionSpec] = &[
    SEATS,
    HANDS,
    PARTNER,
    NO_PICK,
    DOUBLE_ON_BUMP,
    CALL_UP,
    CRACK,
    AROUND_THE_CORNER,
    BLITZ,
    RED_BLITZ,
    MISDEAL,
    DEALER_SITS_OUT,
];

/// What happens when everybody passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoPick {
    Leaster,
    Moster,
    Doubler,
    /// The last player may not pass.
    Forced,
}

/// The options of a sitting, except `partner`, which is [`Rules::partnership`](super::Rules). An
/// option that does not apply keeps its value, since it may apply after a seat is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub seats: usize,
    /// How many hands are played. A deal that is thrown in does not count.
    pub hands: usize,
    pub no_pick: NoPick,
    pub double_on_bump: bool,
    pub call_up: bool,
    pub crack: bool,
    /// Applies with `crack`.
    pub around_the_corner: bool,
    pub blitz: bool,
    /// Applies with `blitz`.
    pub red_blitz: bool,
    pub misdeal: bool,
    /// Applies with six seats.
    pub dealer_sits_out: bool,
}

impl Options {
    pub(super) fn read(settings: &Settings) -> Result<Options, OptionError> {
        let seats = SEATS.number(settings)? as usize;
        let hands = HANDS.number(settings)? as usize;
        Ok(Options {
            seats,
            hands: if settings.contains_key(HANDS.key) { hands } else { seats },
            no_pick: match NO_PICK.choice(settings)? {
                "moster" => NoPick::Moster,
                "doubler" => NoPick::Doubler,
                "forced" => NoPick::Forced,
                _ => NoPick::Leaster,
            },
            double_on_bump: DOUBLE_ON_BUMP.flag(settings)?,
            call_up: CALL_UP.flag(settings)?,
            crack: CRACK.flag(settings)?,
            around_the_corner: AROUND_THE_CORNER.flag(settings)?,
            blitz: BLITZ.flag(settings)?,
            red_blitz: RED_BLITZ.flag(settings)?,
            misdeal: MISDEAL.flag(settings)?,
            dealer_sits_out: DEALER_SITS_OUT.flag(settings)?,
        })
    }

    pub(super) fn write(self) -> Settings {
        let values = [
            (SEATS, self.seats.into()),
            (HANDS, self.hands.into()),
            (NO_PICK, NO_PICK_NAMES[self.no_pick as usize].into()),
            (DOUBLE_ON_BUMP, self.double_on_bump.into()),
            (CALL_UP, self.call_up.into()),
            (CRACK, self.crack.into()),
            (AROUND_THE_CORNER, self.around_the_corner.into()),
            (BLITZ, self.blitz.into()),
            (RED_BLITZ, self.red_blitz.into()),
            (MISDEAL, self.misdeal.into()),
            (DEALER_SITS_OUT, self.dealer_sits_out.into()),
        ];
        values.into_iter().map(|(spec, value)| (spec.key.to_owned(), value)).collect()
    }

    /// How many seats get cards.
    pub fn players(self) -> usize {
        if self.seats == 6 && self.dealer_sits_out { 5 } else { self.seats }
    }
}
