//! A move of several cards, which are picked out one tap at a time.

use std::fmt::Display;

use bettler_engine::{Card, CardSet};

use super::{Draft, MoveButton, Offer, card_words};
use crate::port::Text;
use crate::prose::{Locale, say};

pub(super) struct Picking<'a, M> {
    pub(super) draft: &'a Draft,
    /// The cards of each legal move.
    pub(super) legal: &'a [CardSet],
    pub(super) to_move: fn(CardSet) -> M,
}

impl<M: Display> Picking<'_, M> {
    /// Each card of `hand` is picked out or put back by its button, and one labelled `confirm` makes
    /// the move. In a poll, where each tap costs a message, the last card makes it too.
    pub(super) fn offer(
        &self,
        hand: impl Iterator<Item = Card>,
        confirm: Text,
        how: Text,
        locale: Locale,
    ) -> Offer {
        let Picking { draft, legal, to_move } = *self;
        let toggle = |card: Card| {
            let chosen = draft.cards.contains(card);
            let cards = if chosen { draft.cards - card.into() } else { draft.cards | card.into() };
            let intent = match !locale.can(|it| it.buttons) && legal.contains(&cards) {
                true => draft.ended_by(to_move(cards)),
                false => draft.holding(cards),
            };
            let label = say!(locale, "button-toggle", card = card_words([card]), chosen);
            let enabled = can_pick(draft, legal, card);
            MoveButton { enabled, cards: card.into(), ..MoveButton::new(label, intent) }
        };
        let confirm = MoveButton::new(confirm, draft.ended_by(to_move(draft.cards)));
        let fixed = vec![MoveButton { enabled: legal.contains(&draft.cards), ..confirm }];
        Offer { moves: hand.map(toggle).collect(), fixed, how: Some(how) }
    }
}

/// Whether `card` can be put back, or is in one of the `legal` moves with those picked out so far.
pub(super) fn can_pick(draft: &Draft, legal: &[CardSet], card: Card) -> bool {
    let wanted = draft.cards | card.into();
    draft.cards.contains(card) || legal.iter().any(|&cards| (wanted - cards).is_empty())
}

/// The cards that are picked out, where no buttons show them.
pub(super) fn so_far(draft: &Draft, locale: Locale) -> Option<Text> {
    let is_unseen = !draft.cards.is_empty() && !locale.can(|it| it.buttons);
    is_unseen.then(|| say!(locale, "picked-so-far", cards = card_words(draft.cards.iter())))
}
