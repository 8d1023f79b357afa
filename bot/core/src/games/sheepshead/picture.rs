//! The table and the hand as a scene.

use bettler_engine::sheepshead::{Move, Phase, Play, Raise, Role, Trick, View};
use bettler_engine::{Card, Seat};
use bettler_render::{
    self as render, Emblem, Hand, HandCard, LastTrick, TrickCard, TrickSeat, Tricks,
};

use super::offer::buries;
use super::signed;
use super::table::{role_words, terms, trick_before, trick_in_view};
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
) -> Tricks {
    let unpicked = view.picker.is_none() && view.summary.is_none();
    let last_trick = trick_before(view).map(|(trick, taker)| {
        let label = say!(locale, "sheepshead-last", name = Text::quoted(names.bare(taker)));
        LastTrick { label: label.to_string(), cards: cards(trick) }
    });
    let points = say!(locale, "sheepshead-your-points", points = view.points).to_string();
    Tricks {
        heading: heading.to_string(),
        caption: caption.to_string(),
        seats: Seat::all(view.seats.len()).map(|at| seat(view, at, names, locale)).collect(),
        trick: cards(trick_in_view(view)),
        last_trick,
        facts: terms(view, locale).iter().map(Text::to_string).collect(),
        blind: if unpicked { view.rules.blind_size() } else { 0 },
        hand: hand(view, draft),
        hand_caption: if view.plays().next().is_some() { points } else { String::new() },
    }
}

fn cards(trick: &Trick) -> Vec<TrickCard> {
    let best = |seat| trick.winner == Some(seat);
    let card = |&Play { seat, card, .. }| TrickCard { seat, card, best: best(seat) };
    trick.plays.iter().map(card).collect()
}

fn seat(view: &View, seat: Seat, names: &SeatNames, locale: Locale) -> TrickSeat {
    let known = &view.seats[seat.index()];
    let role = match known.role {
        Some(role @ Role::Picker) => Some((Emblem::Crown, role_words(role, locale))),
        Some(role @ Role::Partner) => Some((Emblem::Rings, role_words(role, locale))),
        Some(Role::Defender) | None => None,
    };
    let raise = view.raises.iter().rev().find_map(|raise| match *raise {
        Raise::Blitz { seat: by, .. } if by == seat => Some("sheepshead-button-blitz"),
        Raise::Crack { seat: by } if by == seat => Some("sheepshead-button-crack"),
        Raise::Recrack { seat: by } if by == seat => Some("sheepshead-button-recrack"),
        _ => None,
    });
    let badges = [
        role,
        raise.map(|key| (Emblem::Bolt, say!(locale, key))),
        (view.dealer == Some(seat)).then(|| (Emblem::Button, say!(locale, "sheepshead-dealer"))),
    ];
    let badge = |(emblem, label): (Emblem, Text)| render::Role { emblem, label: label.to_string() };
    let note = match known {
        _ if known.sits_out => Some("sheepshead-note-out"),
        _ if known.passed && view.plays().next().is_none() => Some("sheepshead-button-pass"),
        _ => None,
    };
    TrickSeat {
        player: names.player(seat, locale),
        badges: badges.into_iter().flatten().map(badge).collect(),
        tricks: known.tricks,
        score: signed(names.total(seat, known.total)).replace('−', "-"),
        on_turn: view.turn == Some(seat),
        note: note.map(|key| say!(locale, key).to_string()),
    }
}

fn hand(view: &View, draft: Option<&Draft>) -> Option<Hand> {
    let seat = view.seat().filter(|seat| seat.index() < view.seats.len())?;
    let choices = view.choices();
    let buries = buries(&choices);
    let show = |&card: &Card| HandCard {
        playable: draft.and_then(|draft| match view.phase {
            Phase::Playing => Some(choices.contains(&Move::Play(card))),
            Phase::Burying => Some(can_pick(draft, &buries, card)),
            _ => None,
        }),
        marked: view.phase.is_draft() && view.blind.contains(card),
        trump: view.is_trump(card),
        chosen: draft.is_some_and(|draft| draft.cards.contains(card)),
        ..HandCard::new(card)
    };
    Some(Hand { seat, cards: view.hand.iter().map(show).collect() })
}
