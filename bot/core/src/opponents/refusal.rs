//! Why a challenge, a seek or an answer to an offer is turned down.

use bettler_engine::Time;

use super::words::ahead;
use super::{MAX_CHALLENGED, MAX_CHALLENGES_GIVEN};
use crate::ids::GameKind;
use crate::port::Text;
use crate::prose::{Locale, say};
use crate::screen::echo;

pub enum OfferRefusal {
    // Everyone here shares one place.
    NobodyElse,
    NeverSlow(GameKind),
    UnknownWord(String),

    NobodyNamed,
    Unknown(String),
    TooManyPeople,
    TooFewSeats(usize),
    TooManyGiven,
    // These hold a name, as far as the reader may know it. The first two stand for a block, a ban
    // and a setting alike, the second where the bot is a guest.
    NotWelcome(Text),
    NotFromHere(Text),
    Outsider(Text),
    Resting(Text),
    AskedAlready(Text),
    AskedTooOften(Text),
    HasTooMany(Text),

    MustWait { until: Time, now: Time },
    NoOutsiders,
    TooManySeeks,

    NoSuchOffer,
    NothingToWithdraw,
    NoOwnChallenge,
}

impl OfferRefusal {
    pub fn worded(self, locale: Locale) -> Text {
        match self {
            OfferRefusal::NobodyElse => say!(locale, "refused-nobody-else"),
            OfferRefusal::NeverSlow(game) => {
                say!(locale, "refused-never-slow", game = locale.about(game).of_game("title"))
            }
            OfferRefusal::UnknownWord(word) => {
                say!(locale, "refused-seek-word", word = echo(&word))
            }
            OfferRefusal::NobodyNamed => say!(locale, "refused-nobody-named"),
            OfferRefusal::Unknown(name) => {
                say!(locale, "refused-unknown-invitee", name = echo(&name))
            }
            OfferRefusal::TooManyPeople => {
                say!(locale, "refused-too-many-invitees", most = MAX_CHALLENGED)
            }
            OfferRefusal::TooFewSeats(seats) => say!(locale, "refused-too-few-seats", seats),
            OfferRefusal::TooManyGiven => {
                say!(locale, "refused-too-many-challenges", most = MAX_CHALLENGES_GIVEN)
            }
            OfferRefusal::NotWelcome(name) => say!(locale, "refused-no-challenges", name),
            OfferRefusal::NotFromHere(name) => say!(locale, "refused-challenge-as-guest", name),
            OfferRefusal::Outsider(name) => say!(locale, "refused-outside-invitee", name),
            OfferRefusal::Resting(name) => say!(locale, "refused-resting", name),
            OfferRefusal::AskedAlready(name) => say!(locale, "refused-challenged-already", name),
            OfferRefusal::AskedTooOften(name) => say!(locale, "refused-challenged-often", name),
            OfferRefusal::HasTooMany(name) => say!(locale, "refused-invitee-is-busy", name),
            OfferRefusal::MustWait { until, now } => {
                say!(locale, "refused-seek-wait", when = ahead(until, now, locale))
            }
            OfferRefusal::NoOutsiders => say!(locale, "refused-seek-everywhere"),
            OfferRefusal::TooManySeeks => say!(locale, "refused-too-many-seeks"),
            OfferRefusal::NoSuchOffer => say!(locale, "refused-no-such-offer"),
            OfferRefusal::NothingToWithdraw => say!(locale, "refused-nothing-to-withdraw"),
            OfferRefusal::NoOwnChallenge => say!(locale, "refused-no-own-challenge"),
        }
    }
}
