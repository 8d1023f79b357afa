//! Why a club's command is turned down.

use std::time::Duration;

use super::limits::{FEWEST_PLAYERS, LARGEST_CORRECTION, LEAGUE, MOST_NIGHTS_PER_SERVER, NIGHT};
use super::start::BadTime;
use crate::command::{CommandRefusal, span};
use crate::port::Text;
use crate::prose::{Locale, say};
use crate::screen::{bad_value, code_list, command_refusal, echo};

pub enum ClubRefusal {
    Command(CommandRefusal),

    // Setting one up.
    NeedsAChannel,
    OrganiserOnly,
    OneAtATime,
    TooManyNights,
    NoSuchGame,
    BadNumber { key: &'static str, typed: String, most: u32 },
    BadLength { is_league: bool },
    BadClock { is_league: bool },
    BadSeating(String),
    // Duplicate, with options by which a deal can be thrown in.
    ThrowsIn,
    NoZone,
    BadTime(BadTime),

    // Taking part.
    NoNight,
    SeveralNights,
    Over,
    Full { most: usize },
    // With one more player there, a turn would wait this long for its message.
    TooSlow { platform: Text, seconds: u64 },
    NotIn { is_own: bool },

    // Running one.
    TooFew { count: usize },
    NotBegun,
    RoundGoesOn,
    Paused { is_paused: bool },
    NobodyNamed,
    SubstituteNotIn,
    SubstitutePlays,
    BadCorrection,
    NoScore,
    TooManyCorrections,

    // Seasons.
    NoSeason { has_others: bool },
    BadSeason,
    SeasonIsOver,
}

impl From<BadTime> for ClubRefusal {
    fn from(bad: BadTime) -> ClubRefusal {
        ClubRefusal::BadTime(bad)
    }
}

impl ClubRefusal {
    pub fn worded(self, locale: Locale) -> Text {
        use ClubRefusal as R;
        match self {
            R::Command(refusal) => command_refusal(&refusal, None, locale),
            R::NeedsAChannel => say!(locale, "refused-club-channel"),
            R::OrganiserOnly => say!(locale, "refused-club-organiser"),
            R::OneAtATime => say!(locale, "refused-club-one-at-a-time"),
            R::TooManyNights => {
                say!(locale, "refused-club-too-many", most = MOST_NIGHTS_PER_SERVER)
            }
            R::NoSuchGame => say!(locale, "refused-club-game"),
            R::BadNumber { key, typed, most } => {
                bad_value(key, &typed, say!(locale, "number-range", min = 1, max = most), locale)
            }
            R::BadLength { is_league } => {
                let lengths = if is_league { &LEAGUE.lengths } else { &NIGHT.lengths };
                let [least, most] = [lengths.start(), lengths.end()]
                    .map(|it| span(Duration::from_secs(*it), locale));
                say!(locale, "refused-club-length", least, most, league = is_league)
            }
            R::BadClock { is_league } => say!(locale, "refused-club-clock", league = is_league),
            R::BadSeating(typed) => {
                let allowed = say!(locale, "one-of", values = code_list(["mixed", "standing"]));
                bad_value("seating", &typed, allowed, locale)
            }
            R::ThrowsIn => say!(locale, "refused-club-throws-in"),
            R::NoZone => say!(locale, "refused-club-zone"),
            R::BadTime(bad) => bad.worded(locale),
            R::NoNight => say!(locale, "refused-club-none"),
            R::SeveralNights => say!(locale, "refused-club-several"),
            R::Over => say!(locale, "refused-club-over"),
            R::Full { most } => say!(locale, "refused-club-full", most),
            R::TooSlow { platform, seconds } => {
                say!(locale, "refused-club-too-slow", platform, seconds)
            }
            R::NotIn { is_own } => say!(locale, "refused-club-not-in", is_own),
            R::TooFew { count } => {
                say!(locale, "refused-club-too-few", count, fewest = FEWEST_PLAYERS)
            }
            R::NotBegun => say!(locale, "refused-club-not-begun"),
            R::RoundGoesOn => say!(locale, "refused-club-round-goes-on"),
            R::Paused { is_paused } => say!(locale, "refused-club-paused", is_paused),
            R::NobodyNamed => say!(locale, "refused-club-nobody-named"),
            R::SubstituteNotIn => say!(locale, "refused-club-substitute-not-in"),
            R::SubstitutePlays => say!(locale, "refused-club-substitute-plays"),
            R::BadCorrection => say!(locale, "refused-club-correction", most = LARGEST_CORRECTION),
            R::NoScore => say!(locale, "refused-club-no-score"),
            R::TooManyCorrections => say!(locale, "refused-club-corrections"),
            R::NoSeason { has_others } => say!(locale, "refused-club-no-season", has_others),
            R::BadSeason => say!(locale, "refused-club-season"),
            R::SeasonIsOver => say!(locale, "refused-club-season-over"),
        }
    }
}

impl BadTime {
    fn worded(self, locale: Locale) -> Text {
        match self {
            BadTime::UnknownWord(word) => say!(locale, "refused-time-word", word = echo(&word)),
            BadTime::NoTime => say!(locale, "refused-time-missing"),
            BadTime::NoDate => say!(locale, "refused-date-missing"),
            BadTime::MorningOrEvening(hour) => {
                say!(
                    locale,
                    "refused-time-half",
                    hour = i32::from(hour),
                    later = i32::from(hour) + 12
                )
            }
            BadTime::DayOrMonthFirst => say!(locale, "refused-date-order"),
            BadTime::NoSuchDate => say!(locale, "refused-date"),
            BadTime::WrongWeekday => say!(locale, "refused-date-weekday"),
            BadTime::Past => say!(locale, "refused-time-past"),
            BadTime::TooFar => say!(locale, "refused-time-far"),
        }
    }
}
