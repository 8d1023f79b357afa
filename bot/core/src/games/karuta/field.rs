//! The field as a picture, as buttons and as text.

use bettler_engine::karuta::{Move, Phase, Position, Side, Verdict, View};
use bettler_engine::{Card, Suit};
use bettler_render::{Count, Field, FieldSide, Narrator};

use super::{counts, last_reading, reveal_in};
use crate::games::{BoardSide, MoveButton, card_words};
use crate::port::{Emphasis, Text};
use crate::prose::{Locale, SeatNames, say};

/// A side has this many spots at the start at most, which is what one message holds.
const MOST_AT_FIRST: usize = 25;
/// Draws nothing and is not trimmed. Labels of one length keep buttons in their columns.
const BLANK: char = '\u{2800}';

/// Every place of `side`, in whole rows and no fewer than `least`.
fn places(side: &Side, least: usize) -> impl Iterator<Item = (Position, Option<Card>)> {
    let count = side.places.len().next_multiple_of(Position::PER_ROW).max(least);
    let card = |position: Position| Some(side.places.get(position.index())?.as_ref()?.card);
    Position::all(side.owner).take(count).map(move |position| (position, card(position)))
}

pub(super) fn scene(view: &View, names: &SeatNames, locale: Locale) -> Field {
    let taken_at = match last_reading(view).map(|last| last.verdict) {
        Some(Verdict::Taken { at, .. }) => Some(at),
        _ => None,
    };
    let count = |value, key| Count { value, label: say!(locale, key).to_string() };
    let side = |side: &Side| FieldSide {
        player: names.player(side.owner, locale),
        counts: vec![
            count(side.left(), "karuta-left"),
            count(side.acquired as usize, "karuta-acquired"),
            count(side.stolen as usize, "karuta-stolen"),
        ],
        columns: Position::columns(side.owner).unwrap_or_default(),
        slots: places(side, 0).map(|(_, card)| card).collect(),
        highlight: taken_at
            .filter(|at| at.owner() == side.owner && view.card_at(*at).is_none())
            .map(Position::index),
    };
    let task = match view.phase {
        Phase::BeforeDeal | Phase::Study { .. } => "study",
        Phase::Reading { .. } => "find",
        Phase::Pause { .. } | Phase::Sending { .. } => "send",
        Phase::Over { .. } => "over",
        Phase::Between | Phase::Countdown { .. } | Phase::Stalled => "wait",
    };
    // The last card is not drawn again, since someone would take it for the next.
    let narrator = match (view.phase, reveal_in(view)) {
        (Phase::Reading { card }, _) => Narrator::Card(card),
        (_, Some(wait)) if !locale.can(|it| it.buttons) => {
            Narrator::Text(say!(locale, "seconds", count = wait.as_secs()).to_string())
        }
        _ => Narrator::FaceDown,
    };
    Field {
        heading: say!(locale, "karuta-picture-heading", readings = view.readings).to_string(),
        caption: say!(locale, "karuta-caption", task).to_string(),
        sides: view.sides.each_ref().map(side),
        narrator,
        narrator_note: say!(locale, "karuta-deck", deck = view.deck).to_string(),
    }
}

/// With a spare row from the start, so that a card that is sent seldom moves the buttons.
pub(super) fn buttons(view: &View, side: &Side, names: &SeatNames, locale: Locale) -> BoardSide {
    let usual = (view.options.cards.next_multiple_of(Position::PER_ROW) + Position::PER_ROW)
        .min(MOST_AT_FIRST);
    let sending = side.owed > 0 && matches!(view.phase, Phase::Sending { .. });
    let spot = |(position, card): (Position, Option<Card>)| {
        let face = card_words(card).to_string();
        let label = face.chars().chain([BLANK; 3]).take(3).collect();
        let notation =
            if sending { Move::Send(position) } else { Move::Claim(position) }.to_string();
        let emphasis = match card.map(Card::suit) {
            Some(_) if sending => Emphasis::Go,
            Some(Suit::Hearts | Suit::Diamonds) => Emphasis::Danger,
            _ => Emphasis::Quiet,
        };
        let (typed, enabled) = (position.to_string(), card.is_some());
        let cards = card.into_iter().collect();
        (MoveButton { label, typed, notation, enabled, cards }, emphasis)
    };
    let name = names.name(side.owner);
    let head = say!(locale, "karuta-side", name = name.clone(), held = names.is_held(side.owner));
    BoardSide {
        head: Text::lines([head, counts(side, locale)]),
        spots: places(side, usual).map(spot).collect(),
        usual,
        more: say!(locale, "karuta-side-more", name),
    }
}

pub(super) fn listed(view: &View, names: &SeatNames, locale: Locale) -> Vec<Text> {
    let side = |side: &Side| {
        let cards = side.cards().map(|(at, it)| format!("{at} {}", card_words([it.card])));
        let cards = Text::join(cards.map(Text::plain), ", ");
        say!(locale, "karuta-listed", name = names.name(side.owner), cards)
    };
    view.sides.iter().filter(|side| side.left() > 0).map(side).collect()
}

/// Each card beside its position, so that it reads in any font and lines up in a fixed one.
pub(super) fn grid(view: &View, names: &SeatNames) -> Text {
    let cell = |(at, card): (Position, Option<Card>)| match card {
        Some(card) => format!("{at} {:<3}", card_words([card]).to_string()),
        None => format!("{:<6}", "·"),
    };
    let row = |cells: &[String]| Text::plain(cells.join("  ").trim_end());
    let side = |side: &Side| {
        let cells: Vec<_> = places(side, 0).map(cell).collect();
        names.name(side.owner).with_lines(cells.chunks(Position::PER_ROW).map(row))
    };
    Text::paragraphs(view.sides.iter().map(side))
}
