//! How Bettler and President are shown.

mod lesson;
mod offer;
mod picture;
mod premove;
mod result;
mod words;

use bettler_engine::climbing::{Climbing, President, Refusal, Role, View};
use bettler_engine::{CardSet, Game, Misread};
use bettler_render as render;

use super::presenter::{numbered, played_by};
use super::{
    DealResult, Draft, Example, MoveCommand, Offer, Outlook, Premove, PremoveOffer, Presentation,
    Presenter, Ranking, Scorecard, card_words,
};
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

impl<const PRESIDENT: bool> Presenter for Climbing<PRESIDENT> {
    const MOVES: &'static [MoveCommand] = &[
        MoveCommand { name: "play", argument: Some("cards") },
        MoveCommand { name: "skip", argument: None },
        MoveCommand { name: "give", argument: Some(if PRESIDENT { "cards" } else { "card" }) },
    ];
    const TERMS: &'static [&'static str] =
        if PRESIDENT { lesson::PRESIDENT_TERMS } else { lesson::BETTLER_TERMS };
    const LESSON: &'static [Example] = if PRESIDENT { lesson::PRESIDENT } else { lesson::BETTLER };
    const RANKING: Ranking = if PRESIDENT { Ranking::Share } else { Ranking::BestMatch };
    const DEALS: Option<&'static str> = Some("rounds");
    const GROWS: bool = PRESIDENT;
    const LARGER: Option<&'static str> = if PRESIDENT { None } else { Some(President::NAME) };
    const DAILY: &'static [(&'static str, u32)] =
        if PRESIDENT { &[("seats", 6), ("rounds", 1)] } else { &[("seats", 4), ("rounds", 2)] };

    fn show(view: &View, draft: Option<&Draft>, names: &SeatNames, locale: Locale) -> Presentation {
        let (status, caption) = words::status(view, draft.is_some(), names, locale);
        let heading =
            say!(locale, "climbing-heading", round = view.round, rounds = view.options.rounds);
        let table = picture::scene(view, draft, [&heading, &caption], names, locale);
        let played = |play: &render::Play| {
            played_by(card_words(play.cards.iter().copied()), play.seat, names, locale)
        };
        let (told, cards) = words::private(view, names, locale);
        Presentation {
            heading,
            seats: names.seats().map(|seat| words::seat(view, seat, names, locale)).collect(),
            facts: Text::default(),
            moves: numbered(&view.history, locale, |event| {
                words::event(view, event, names, locale)
            }),
            private: Text::lines([told.clone(), cards.clone()]),
            cards,
            told,
            status,
            on_table: table.trick.iter().map(played).collect(),
            scene: table.into(),
            instead: Text::default(),
        }
    }

    fn offer(view: &View, draft: &Draft, locale: Locale) -> Offer {
        offer::offer(view, draft, locale)
    }

    fn scorecard(view: &View) -> Scorecard {
        result::scorecard(view)
    }

    fn clear_table(view: &mut View) {
        view.last_trick = None;
    }

    fn role(view: &View) -> Option<(u8, &'static str)> {
        Some(match view.seats.get(view.seat()?.index())?.role {
            None => (0, "none"),
            Some(Role::President) => (1, "president"),
            Some(Role::VicePresident) => (2, "vice-president"),
            Some(Role::Citizen) => (3, "citizen"),
            Some(Role::ViceBeggar) => (4, "vice-beggar"),
            Some(Role::Beggar) => (5, "beggar"),
        })
    }

    fn outlook(view: &View) -> Outlook {
        premove::outlook(view)
    }

    fn read_premoves(view: &View, text: &str) -> Result<Vec<Premove>, Misread> {
        premove::read::<Self>(view, text)
    }

    fn offer_premoves(view: &View, locale: Locale) -> PremoveOffer {
        premove::offer(view, locale)
    }

    fn tell_premove(_view: &View, premove: &Premove, locale: Locale) -> Text {
        premove::tell(premove, locale)
    }

    fn result(view: &View, names: &SeatNames, locale: Locale) -> DealResult {
        result::result(view, names, locale)
    }

    fn explain(refusal: &Refusal, names: &SeatNames, locale: Locale) -> Text {
        let about =
            |key, top: CardSet| say!(locale, key, top = card_words(top.iter()), count = top.len());
        match *refusal {
            Refusal::NoRound => say!(locale, "climbing-refused-no-round"),
            Refusal::NotYourTurn { turn } => {
                say!(locale, "climbing-refused-not-your-turn", name = names.name(turn))
            }
            Refusal::AlreadyOut => say!(locale, "climbing-refused-already-out"),
            Refusal::Locked => say!(locale, "climbing-refused-locked"),
            Refusal::MustGiveFirst => say!(locale, "climbing-refused-must-give"),
            Refusal::NothingToGive => say!(locale, "climbing-refused-nothing-to-give"),
            Refusal::GiveCount { owes } => {
                say!(locale, "climbing-refused-give-count", count = owes)
            }
            Refusal::LeaderMustPlay => say!(locale, "climbing-refused-leader-must-play"),
            Refusal::NoCards => say!(locale, "refused-no-cards"),
            Refusal::NotHeld { cards } => {
                say!(locale, "climbing-refused-not-held", cards = card_words(cards.iter()))
            }
            Refusal::JokerAlone => say!(locale, "climbing-refused-joker-alone"),
            Refusal::MixedRanks => say!(locale, "climbing-refused-mixed-ranks"),
            Refusal::WrongCount { top, .. } => about("climbing-refused-wrong-count", top),
            Refusal::EqualRank { top } => about("climbing-refused-equal-rank", top),
            Refusal::LowerRank { top } => about("climbing-refused-lower-rank", top),
            Refusal::NotEvenEqual { top } => about("climbing-refused-not-even-equal", top),
            Refusal::Reversed { top } => about("climbing-refused-reversed", top),
        }
    }
}
