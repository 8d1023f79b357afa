//! The table and the hand as a scene.

use bettler_engine::Seat;
use bettler_engine::bettler::{Move, Role, Step, View};
use bettler_render::{self as render, Emblem, Hand, HandCard};

use super::role_words;
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

pub(super) fn scene(
    view: &View,
    asked: bool,
    [heading, caption]: [&Text; 2],
    names: &SeatNames,
    locale: Locale,
) -> render::Table {
    render::Table {
        heading: heading.to_string(),
        caption: caption.to_string(),
        seats: names.seats().map(|seat| plate(view, seat, names, locale)).collect(),
        trick: trick(view),
        reversed: None,
        hand: hand(view, asked),
    }
}

fn plate(view: &View, seat: Seat, names: &SeatNames, locale: Locale) -> render::Plate {
    let known = &view.seats[seat.index()];
    let role = known.role.map(|role| render::Role {
        emblem: match role {
            Role::President => Emblem::Crown,
            Role::Citizen => Emblem::House,
            Role::Beggar => Emblem::Bowl,
        },
        label: role_words(role, locale).to_string(),
    });
    let note = match known.place {
        Some(place) if known.cards == 0 => Some(say!(locale, "bettler-note-out", place)),
        _ if known.skipped && view.turn != Some(seat) => Some(say!(locale, "bettler-note-skipped")),
        _ => None,
    };
    let render::Player { name, fallback_name, computer, avatar } = names.player(seat, locale);
    render::Plate {
        name,
        fallback_name,
        computer,
        avatar,
        role,
        cards: known.cards,
        score: names.total(seat, known.total).to_string(),
        on_turn: view.turn == Some(seat),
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

fn hand(view: &View, asked: bool) -> Option<Hand> {
    let seat = view.seat()?;
    let choices = view.choices();
    let usable = |card| {
        choices.iter().any(|choice| match *choice {
            Move::Play(cards) => cards.contains(card),
            Move::Give(given) => given == card,
            Move::Skip => false,
        })
    };
    let received = view.trade.and_then(|trade| {
        if seat == trade.president { Some(trade.tribute) } else { trade.returned }
    });
    let show = |card| HandCard {
        playable: asked.then(|| usable(card)),
        marked: Some(card) == received,
        ..HandCard::new(card)
    };
    Some(Hand { seat, cards: view.hand.iter().map(show).collect() })
}
