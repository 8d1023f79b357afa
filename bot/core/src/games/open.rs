//! Any game with all hands open, put together from what each seat is shown.

use bettler_engine::{Seat, Viewer};
use bettler_render::{HandCard, OpenHands, OpenSeat, Scene};

use super::{AnyMatch, card_words};
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

/// The picture, and a line for each seat. Never for a match that is still in play.
pub fn open_hands(game: &AnyMatch, names: &SeatNames, locale: Locale) -> (Scene, Text) {
    let mut public = game.show(Viewer::Public, None, names, locale);
    let (mut seats, mut lines) = (Vec::new(), Vec::new());
    for shown in &public.seats {
        let (seat, facts) = (shown.seat, Text::join(shown.facts.clone(), " · "));
        let (hand, played, best) = match game.show(Viewer::Seat(seat), None, names, locale).scene {
            Scene::Table(table) => {
                let play = table.trick.into_iter().find(|play| play.seat == seat);
                let best = play.as_ref().is_some_and(|play| play.best);
                (table.hand, play.into_iter().flat_map(|play| play.cards).map(Some).collect(), best)
            }
            Scene::Tricks(table) => {
                let play = table.trick.into_iter().find(|play| play.seat == seat);
                let best = play.is_some_and(|play| play.best);
                (table.hand, Vec::from_iter(play.map(|play| play.card)), best)
            }
            _ => (None, Vec::new(), false),
        };
        let cards: Vec<HandCard> = hand.iter().flat_map(|hand| hand.cards.clone()).collect();
        let note = short_note(&public.scene, seat).unwrap_or_else(|| facts.to_string());
        let on_turn = shown.on_turn;
        let facts = Text::join([card_words(cards.iter().map(|it| it.card)), facts], " · ");
        lines.push(say!(locale, "seat", name = names.name(seat), facts, turn = on_turn));
        let player = names.player(seat, locale);
        seats.extend(hand.map(|_| OpenSeat { player, note, cards, played, best, on_turn }));
    }
    let (heading, caption) = (public.heading.to_string(), public.scene.caption_mut().clone());
    let reversed = match &public.scene {
        Scene::Table(table) => table.reversed.clone(),
        _ => None,
    };
    let scene = match seats.is_empty() {
        true => public.scene,
        false => OpenHands { heading, caption, seats, reversed }.into(),
    };
    (scene, Text::lines(lines))
}

/// With more than four hands the note stands beside the cards, where only a role and a score fit.
fn short_note(scene: &Scene, seat: Seat) -> Option<String> {
    let Scene::Table(table) = scene else { return None };
    let plate = table.seats.get(seat.index()).filter(|_| table.seats.len() > 4)?;
    Some(format!("{} · {}", plate.role.as_ref()?.label, plate.score))
}
