//! The rule that a move broke. The host adds the moves that are open.

use bettler_engine::sheepshead::{CallRule, PlayRule, Refusal};
use bettler_engine::{Card, CardSet};

use super::table::{led_key, phase_key};
use crate::games::card_words;
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

pub(super) fn explain(refusal: &Refusal, names: &SeatNames, locale: Locale) -> Text {
    let about = |key, card: &Card| say!(locale, key, card = card_words([*card]));
    let all = |cards: &CardSet| card_words(cards.iter());
    let key = match refusal {
        Refusal::NotYourTurn { turn } => {
            return say!(locale, "sheepshead-refused-not-your-turn", name = names.name(*turn));
        }
        Refusal::NotAsked { window } => {
            return say!(locale, "sheepshead-window", task = phase_key(*window));
        }
        Refusal::NotNow { due } => {
            return say!(locale, "sheepshead-refused-not-now", task = phase_key(*due));
        }
        Refusal::NotHeld { cards } => {
            return say!(locale, "sheepshead-refused-not-held", cards = all(cards));
        }
        Refusal::BuryCount { wanted, named } => {
            return say!(locale, "sheepshead-refused-bury-count", wanted = *wanted, named = *named);
        }
        Refusal::BuryTied { called, keep } => {
            return say!(
                locale,
                "sheepshead-refused-bury-tied",
                card = card_words([*called]),
                keep = all(keep),
                count = keep.len()
            );
        }
        Refusal::FaceDown { card } => return about("sheepshead-refused-face-down", card),
        Refusal::NoBlitz { red } => return say!(locale, "sheepshead-refused-no-blitz", red = *red),
        Refusal::Call { rule, .. } => match rule {
            CallRule::UpNeedsCard(card) => return about("sheepshead-refused-call-up", card),
            CallRule::NotAtThisTable => "sheepshead-refused-call-table",
            CallRule::NotCallable => "sheepshead-refused-call-card",
            CallRule::OwnCard => "sheepshead-refused-call-own",
            CallRule::NeedsHoldCard => "sheepshead-refused-call-hold",
            CallRule::MustBeUnder => "sheepshead-refused-call-must-be-under",
            CallRule::UnderNotNeeded => "sheepshead-refused-call-not-under",
            CallRule::TenNeedsAllAces => "sheepshead-refused-call-ten",
        },
        Refusal::Play { rule, .. } => {
            return match rule {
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
            };
        }
        Refusal::NoHand => "sheepshead-refused-no-hand",
        Refusal::SittingOut => "sheepshead-refused-sitting-out",
        Refusal::MustPick => "sheepshead-refused-must-pick",
        Refusal::NoUnderCard => "sheepshead-refused-no-under",
        Refusal::NoMisdeal => "sheepshead-refused-no-misdeal",
        Refusal::PartnerCannotCrack => "sheepshead-refused-partner-cracks",
        Refusal::OnlyPartnerRecracks => "sheepshead-refused-only-partner",
    };
    say!(locale, key)
}
