//! What has happened in a hand, line by line.

use bettler_engine::sheepshead::{Call, Event, NoPick, View};

use super::face;
use crate::games::card_words;
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

pub(super) fn tell(event: &Event, view: &View, names: &SeatNames, locale: Locale) -> Text {
    let by = |key, seat| say!(locale, key, name = names.name(seat));
    let shows = |key, seat, cards: Text| say!(locale, key, name = names.name(seat), cards);
    match *event {
        Event::Misdeal { seat, cards } => {
            shows("sheepshead-misdealt", seat, card_words(cards.iter()))
        }
        Event::Passed { seat } => by("sheepshead-passed", seat),
        Event::AllPassed { then } => {
            let tricks = view.rules.scoring().leaster_tricks;
            say!(locale, "sheepshead-all-passed", then = no_pick_key(then), tricks)
        }
        Event::Picked { seat, forced: false } => by("sheepshead-picked", seat),
        Event::Picked { seat, forced: true } => by("sheepshead-picked-forced", seat),
        Event::Buried { seat } => by("sheepshead-buried", seat),
        Event::Called { call } => call_words("sheepshead-called", call, locale),
        Event::Blitzed { seat, cards } => {
            shows("sheepshead-blitzed", seat, card_words(cards.iter()))
        }
        Event::Cracked { seat } => by("sheepshead-cracked", seat),
        Event::Recracked { seat } => by("sheepshead-recracked", seat),
        Event::Played { seat, card } => shows("sheepshead-played", seat, face(card, locale)),
        Event::TrickWon { seat, points } => {
            say!(locale, "sheepshead-trick-won", name = names.name(seat), points)
        }
        Event::PartnerShown { seat } => {
            let picked = view.picker.is_some();
            say!(locale, "sheepshead-partner-shown", name = names.name(seat), picked)
        }
        Event::AloneShown { seat } => by("sheepshead-alone-shown", seat),
    }
}

/// The message `key`, which has a variant for each kind of call.
pub(super) fn call_words(key: &str, call: Call, locale: Locale) -> Text {
    let kind = match call {
        Call::Alone => "alone",
        Call::Ace(_) | Call::Ten(_) => "fail",
        Call::Under(_) => "under",
        Call::Card(_) => "card",
        Call::Up(_) => "up",
        Call::FirstTrick => "trick",
        Call::Pair { extra: None, .. } => "pair",
        Call::Pair { extra: Some(_), .. } => "extra",
    };
    let (cards, extra) = match call {
        Call::Pair { cards, extra } => (cards, extra),
        _ => (call.marks(), None),
    };
    say!(locale, key, kind, cards = card_words(cards.iter()), extra = card_words(extra))
}

pub(super) fn no_pick_key(then: NoPick) -> &'static str {
    match then {
        NoPick::Leaster => "leaster",
        NoPick::Moster => "moster",
        NoPick::Doubler | NoPick::Forced => "doubler",
    }
}
