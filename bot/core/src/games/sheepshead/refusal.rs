//! The rule that a move broke. The host adds the moves that are open.

use bettler_engine::Card;
use bettler_engine::sheepshead::{CallRule, PlayRule, Refusal};

use super::house::pair_words;
use super::table::{led_key, phase_key};
use crate::games::card_words;
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

pub(super) fn explain(refusal: &Refusal, names: &SeatNames, locale: Locale) -> Text {
    let about = |key, card: &Card| say!(locale, key, card = card_words([*card]));
    match *refusal {
        Refusal::NotYourTurn { turn } => {
            say!(locale, "sheepshead-refused-not-your-turn", name = names.name(turn))
        }
        Refusal::NotAsked { window } => say!(locale, "sheepshead-window", task = phase_key(window)),
        Refusal::NotNow { due } => {
            say!(locale, "sheepshead-refused-not-now", task = phase_key(due))
        }
        Refusal::NotHeld { cards } => {
            say!(locale, "sheepshead-refused-not-held", cards = card_words(cards.iter()))
        }
        Refusal::BuryCount { wanted, named } => {
            say!(locale, "sheepshead-refused-bury-count", wanted, named)
        }
        Refusal::BuryTied { called, keep } => {
            let (card, count, keep) = (card_words([called]), keep.len(), card_words(keep.iter()));
            say!(locale, "sheepshead-refused-bury-tied", card, keep, count)
        }
        Refusal::FaceDown { card } => about("sheepshead-refused-face-down", &card),
        Refusal::NoBlitz { ref pairs } => say!(
            locale,
            "sheepshead-refused-no-blitz",
            pairs = pair_words(pairs.iter().copied(), locale)
        ),
        Refusal::Call { ref rule, .. } => match rule {
            CallRule::UpNeedsCard(card) => about("sheepshead-refused-call-up", card),
            CallRule::NotAtThisTable => say!(locale, "sheepshead-refused-call-table"),
            CallRule::NotCallable => say!(locale, "sheepshead-refused-call-card"),
            CallRule::OwnCard => say!(locale, "sheepshead-refused-call-own"),
            CallRule::NeedsHoldCard => say!(locale, "sheepshead-refused-call-hold"),
            CallRule::MustBeUnder => say!(locale, "sheepshead-refused-call-must-be-under"),
            CallRule::UnderNotNeeded => say!(locale, "sheepshead-refused-call-not-under"),
            CallRule::TenNeedsAllAces => say!(locale, "sheepshead-refused-call-ten"),
        },
        Refusal::Play { ref rule, .. } => match rule {
            PlayRule::Follow(led) => {
                let suit = say!(locale, "sheepshead-suit", led = led_key(*led));
                say!(locale, "sheepshead-refused-follow", suit, trump = led.fail().is_none())
            }
            PlayRule::PlayCalled(card) => about("sheepshead-refused-play-called", card),
            PlayRule::KeepCalled(card) => about("sheepshead-refused-keep-called", card),
            PlayRule::PlayAce(card) => about("sheepshead-refused-play-ace", card),
            PlayRule::KeepTied(card) => about("sheepshead-refused-keep-tied", card),
            PlayRule::House { text, .. } => {
                say!(locale, "sheepshead-house-rule", rule = Text::quoted(text))
            }
        },
        Refusal::NoHand => say!(locale, "sheepshead-refused-no-hand"),
        Refusal::SittingOut => say!(locale, "sheepshead-refused-sitting-out"),
        Refusal::MustPick => say!(locale, "sheepshead-refused-must-pick"),
        Refusal::NoUnderCard => say!(locale, "sheepshead-refused-no-under"),
        Refusal::NoMisdeal => say!(locale, "sheepshead-refused-no-misdeal"),
        Refusal::PartnerCannotCrack => say!(locale, "sheepshead-refused-partner-cracks"),
        Refusal::OnlyPartnerRecracks => say!(locale, "sheepshead-refused-only-partner"),
    }
}
