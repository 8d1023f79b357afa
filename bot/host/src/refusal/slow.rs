//! Why a time zone, quiet hours, days away or `notify` are turned down.

use bettler_core::command::span;
use bettler_core::player::{BadHours, DAYS_TO_REFILL, MOST_DAYS_AWAY, MOST_QUIET_HOURS};
use bettler_core::port::Text;
use bettler_core::prose::{Locale, say};
use bettler_core::screen::echo;

use super::Refusal;

pub(crate) enum SlowRefusal {
    /// Everyone shares one screen.
    NoPings,
    NoSuchZone(String),
    BadHours(BadHours),
    BadDays,
    TooFewDays {
        possible: u32,
    },
    NotifyNeedsServer,
}

impl From<SlowRefusal> for Refusal {
    fn from(refusal: SlowRefusal) -> Refusal {
        Refusal::Slow(refusal)
    }
}

impl SlowRefusal {
    pub(super) fn worded(self, locale: Locale) -> Text {
        match self {
            SlowRefusal::NoPings => say!(locale, "refused-no-pings"),
            SlowRefusal::NoSuchZone(typed) => say!(locale, "refused-zone", typed = echo(&typed)),
            SlowRefusal::BadHours(BadHours::Unreadable) => say!(locale, "refused-hours"),
            SlowRefusal::BadHours(BadHours::TooLong(length)) => {
                let (length, most) = (span(length, locale), MOST_QUIET_HOURS);
                say!(locale, "refused-hours-too-long", length, most)
            }
            SlowRefusal::BadDays => say!(locale, "refused-days", most = MOST_DAYS_AWAY),
            SlowRefusal::TooFewDays { possible } => {
                say!(locale, "refused-too-few-days", count = possible, every = DAYS_TO_REFILL)
            }
            SlowRefusal::NotifyNeedsServer => say!(locale, "refused-notify-needs-server"),
        }
    }
}
