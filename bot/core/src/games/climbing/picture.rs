//! The table and the hand as a scene.

use bettler_engine::Seat;
use bettler_engine::climbing::{Move, Order, Role, Step, View};
use bettler_render::{self as render, Emblem, Hand, HandCard};

use super::words;
use crate::games::Draft;
use crate::games::picking::can_pick;
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

pub(super) fn scene(
    view: &View,
    draft: Option<&Draft>,
    [heading, caption]: [&Text; 2],
    names: &SeatNames,
    locale: Locale,
) -> render::Table {
    let reversed = view.order() == Order::Reversed;
    render::Table {
        heading: heading.to_string(),
        caption: caption.to_string(),
        seats: names.seats().map(|seat| plate(view, seat, names, locale)).collect(),
        trick: trick(view),
        reversed: reversed.then(|| say!(locale, "climbing-reversed").to_string()),
        hand: hand(view, draft),
    }
}

pub(super) fn badge(role: Role, locale: Locale) -> render::Role {
    let emblem = match role {
        Role::President => Emblem::Crown,
        Role::VicePresident => Emblem::Medal,
        Role::Citizen => Emblem::House,
        Role::ViceBeggar => Emblem::Spoon,
        Role::Beggar => Emblem::Bowl,
    };
    render::Role { emblem, label: words::role(role, locale).to_string() }
}

fn plate(view: &View, seat: Seat, names: &SeatNames, locale: Locale) -> render::Plate {
    let known = &view.seats[seat.index()];
    let note = match known.place {
        Some(place) if known.cards == 0 => Some(say!(locale, "climbing-note-out", place)),
        _ if known.skipped && view.turn != Some(seat) => {
            Some(say!(locale, "climbing-note-skipped"))
        }
        _ if view.passed_over() == Some(seat) => Some(say!(locale, "climbing-note-passed-over")),
        _ => None,
    };
    let render::Player { name, fallback_name, computer, avatar } = names.player(seat, locale);
    render::Plate {
        name,
        fallback_name,
        computer,
        avatar,
        role: known.role.map(|role| badge(role, locale)),
        cards: known.cards,
        score: names.total(seat, known.total).to_string(),
        on_turn: view.is_asked(seat),
        note: note.map(|note| note.to_string()),
    }
}

/// Each seat's latest play in the trick, or in the one just finished.
fn trick(view: &View) -> Vec<render::Play> {
    let steps = view.last_trick.as_ref().map_or(&view.trick, |trick| &trick.steps);
    let mut plays: Vec<render::Play> = Vec::new();
    for &Step { seat, cards } in steps.iter().rev() {
        if let Some(cards) = cards.filter(|_| plays.iter().all(|play| play.seat != seat)) {
            let best = plays.is_empty();
            plays.push(render::Play { seat, cards: cards.iter().collect(), best });
        }
    }
    plays.reverse();
    plays
}

fn hand(view: &View, draft: Option<&Draft>) -> Option<Hand> {
    let seat = view.seat()?;
    let legal: Vec<_> = view.choices().into_iter().map(Move::cards).collect();
    let received = view.trade.map(|it| if seat == it.president { it.tribute } else { it.returned });
    let show = |card| HandCard {
        playable: draft.map(|draft| can_pick(draft, &legal, card)),
        marked: received.is_some_and(|cards| cards.contains(card)),
        chosen: draft.is_some_and(|draft| draft.cards.contains(card)),
        ..HandCard::new(card)
    };
    Some(Hand { seat, cards: view.order().cards(view.hand).map(show).collect() })
}
