//! The buttons under a hand.

use bettler_engine::sheepshead::{Move, Phase, View};
use bettler_engine::{Card, CardSet};

use crate::games::picking::Picking;
use crate::games::{Draft, Intent, MoveButton, Offer, card_words};
use crate::port::Text;
use crate::prose::{Locale, say};

pub(super) fn offer(view: &View, draft: &Draft, locale: Locale) -> Offer {
    let choices = view.choices();
    let mut offer = match view.phase {
        Phase::Burying if !choices.is_empty() => bury(view, &choices, draft, locale),
        _ => Offer {
            moves: choices.iter().map(|&chosen| choice(view, chosen, draft, locale)).collect(),
            ..Offer::default()
        },
    };
    if !draft.steps.is_empty() {
        let anew = Intent::Draft(Draft::default());
        offer.fixed.push(MoveButton::new(say!(locale, "sheepshead-button-anew"), anew));
        if view.phase == Phase::Under {
            let card = view.hand.last().map(Card::to_string).unwrap_or_default().to_lowercase();
            offer.how = Some(say!(locale, "sheepshead-how-under", card = Text::plain(card)));
        }
    }
    offer
}

fn choice(view: &View, chosen: Move, draft: &Draft, locale: Locale) -> MoveButton {
    let naming = |key, card: Option<Card>| say!(locale, key, card = card_words(card));
    let label = match chosen {
        Move::Pick => say!(locale, "sheepshead-button-pick"),
        Move::Pass => say!(locale, "sheepshead-button-pass"),
        Move::Call(card) => naming("sheepshead-button-call", Some(card)),
        Move::CallUnder(card) => naming("sheepshead-button-call-under", Some(card)),
        Move::CallJack => say!(locale, "sheepshead-button-call-jack"),
        Move::CallUp => say!(locale, "sheepshead-button-call-up"),
        Move::CallFirstTrick => say!(locale, "sheepshead-button-call-trick"),
        Move::Alone => say!(locale, "sheepshead-button-alone"),
        Move::Under(card) | Move::Play(card) => card_words([card]),
        Move::Bury(cards) => card_words(cards.iter()),
        Move::PlayUnder => naming("sheepshead-button-under", view.under),
        Move::Blitz => say!(locale, "sheepshead-button-blitz"),
        Move::Crack => say!(locale, "sheepshead-button-crack"),
        Move::Recrack => say!(locale, "sheepshead-button-recrack"),
        Move::Misdeal => say!(locale, "sheepshead-button-misdeal"),
        Move::Decline => say!(locale, "sheepshead-button-decline"),
    };
    let intent = if view.phase.is_draft() { draft.then(chosen) } else { draft.ended_by(chosen) };
    let typed = if let Move::Play(card) = chosen { card.to_string() } else { chosen.to_string() };
    let cards = match chosen {
        Move::Under(card) | Move::Play(card) => card.into(),
        Move::Bury(cards) => cards,
        _ => CardSet::EMPTY,
    };
    MoveButton { typed: typed.to_lowercase(), cards, ..MoveButton::new(label, intent) }
}

/// The cards of each bury among `choices`.
pub(super) fn buries(choices: &[Move]) -> Vec<CardSet> {
    let cards = |choice: &Move| if let Move::Bury(cards) = *choice { Some(cards) } else { None };
    choices.iter().filter_map(cards).collect()
}

fn bury(view: &View, choices: &[Move], draft: &Draft, locale: Locale) -> Offer {
    let missing = view.rules.blind_size().saturating_sub(draft.cards.len());
    let label =
        say!(locale, "sheepshead-button-bury", cards = card_words(draft.cards.iter()), missing);
    let fewest_trump = choices.iter().min_by_key(|choice| match choice {
        Move::Bury(cards) => (*cards & view.rules.trump()).len(),
        _ => usize::MAX,
    });
    let example = fewest_trump.map(Move::to_string).unwrap_or_default().to_lowercase();
    let called = !draft.steps.is_empty();
    let how = say!(locale, "sheepshead-how-bury", example = Text::plain(example), called);
    let picking = Picking { draft, legal: &buries(choices), to_move: Move::Bury };
    picking.offer(view.hand.iter().copied(), label, how, locale)
}
