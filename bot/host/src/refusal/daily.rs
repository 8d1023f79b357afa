//! Why a `daily` command is turned down.

use bettler_core::daily;
use bettler_core::ids::GameKind;
use bettler_core::port::Text;
use bettler_core::prose::{Locale, say};

use super::Refusal;

pub(crate) enum DailyRefusal {
    /// Everyone shares one screen.
    NeedsChat,
    NoSuchGame,
    /// Their account has had its attempt, as a player who is gone or no longer linked to it.
    Used(GameKind),
    BadDay,
    BadTime,
    NothingToShare,
}

impl From<DailyRefusal> for Refusal {
    fn from(refusal: DailyRefusal) -> Refusal {
        Refusal::Daily(refusal)
    }
}

impl DailyRefusal {
    pub(super) fn worded(self, locale: Locale) -> Text {
        match self {
            DailyRefusal::NeedsChat => say!(locale, "refused-daily-needs-chat"),
            DailyRefusal::NoSuchGame => {
                let games = Text::join(daily::games().map(|it| Text::code(it.name())), ", ");
                say!(locale, "refused-daily-game", games)
            }
            DailyRefusal::Used(game) => {
                say!(locale, "refused-daily-used", game = locale.about(game).of_game("title"))
            }
            DailyRefusal::BadDay => say!(locale, "refused-daily-day"),
            DailyRefusal::BadTime => say!(locale, "refused-daily-time"),
            DailyRefusal::NothingToShare => say!(locale, "refused-daily-no-result"),
        }
    }
}
