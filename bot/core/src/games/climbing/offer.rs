//! The buttons under a hand.

use bettler_engine::climbing::{Move, View};

use super::words::{self, ranks};
use crate::games::picking::Picking;
use crate::games::{Draft, MoveButton, Offer};
use crate::port::Text;
use crate::prose::{Locale, say};

pub(super) fn offer(view: &View, draft: &Draft, locale: Locale) -> Offer {
    if let owes @ 2.. = view.seat().map_or(0, |seat| view.owed_by(seat)) {
        return give_several(view, owes, draft, locale);
    }
    let choices = view.distinct_choices();
    let button = |label: String, typed: String, chosen: Move| MoveButton {
        label,
        typed,
        notation: chosen.to_string(),
        enabled: choices.contains(&chosen),
        cards: chosen.cards(),
    };
    let moves = choices.iter().filter_map(|&chosen| match chosen {
        Move::Play(cards) => Some(button(ranks(cards), ranks(cards), chosen)),
        Move::Give(card) => {
            let label = say!(locale, "climbing-button-give", cards = Text::plain(ranks(card)));
            Some(button(label.to_string(), format!("give {}", ranks(card)), chosen))
        }
        Move::Skip => None,
    });
    let skip =
        button(say!(locale, "climbing-skip").to_string(), Move::Skip.to_string(), Move::Skip);
    Offer { moves: moves.collect(), fixed: vec![skip], how: None }
}

fn give_several(view: &View, owes: usize, draft: &Draft, locale: Locale) -> Offer {
    let label = match owes.saturating_sub(draft.cards.len()) {
        0 => say!(locale, "climbing-button-give", cards = words::cards(draft.cards)),
        missing => say!(locale, "climbing-button-choose", missing),
    };
    let hand = view.order().cards(view.hand);
    let lowest: Vec<_> = hand.clone().take(owes).map(|card| card.rank().symbol()).collect();
    let example = Text::plain(format!("give {}", lowest.join(" ").to_lowercase()));
    let legal: Vec<_> = view.choices().into_iter().map(Move::cards).collect();
    let picking = Picking { draft, legal: &legal, to_move: Move::Give };
    picking.offer(hand, label, say!(locale, "climbing-how-give", example), locale)
}
