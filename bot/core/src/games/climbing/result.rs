//! The end of a round.

use bettler_engine::climbing::{Phase, Role, STANDARD_ROUNDS, Variant, View};
use bettler_render::Verdict;

use super::{picture, words};
use crate::games::verdict::scored;
use crate::games::{DealResult, Scorecard};
use crate::port::Text;
use crate::prose::{Locale, Score, SeatNames, say};

pub(super) fn scorecard(view: &View) -> Scorecard {
    let (seats, variant) = (view.options.seats, view.options.rules.variant);
    let points = |round| view.seats.iter().map(|seat| seat.points.get(round).copied()).collect();
    Scorecard {
        deals: (0..view.results.len()).map(points).collect(),
        seats,
        dealt: matches!(view.phase, Phase::Giving | Phase::Playing),
        planned: view.options.rounds,
        full: STANDARD_ROUNDS,
        by_hand: false,
        counts: view.options.counts(),
        possible: (variant == Variant::President).then(|| variant.points(1, seats)),
    }
}

pub(super) fn result(view: &View, names: &SeatNames, locale: Locale) -> DealResult {
    let order = view.results.last().map_or(&[][..], Vec::as_slice);
    let (round, rounds) = (view.round, view.options.rounds);
    let (variant, seats) = (view.options.rules.variant, view.options.seats);
    let heading = say!(locale, "climbing-result", round, rounds);
    let mut scene = scored(&scorecard(view), names, locale);
    let mut places = Vec::new();
    for (place, &seat) in (1..).zip(order) {
        let earned = variant.role(place, seats);
        let points = names.score(seat).map_or(variant.points(place, seats), Score::last);
        let total = names.total(seat, view.seats[seat.index()].total);
        let role = words::role(earned, locale);
        let row = &mut scene.rows[seat.index()];
        (row.place, row.won) = (Some(place), earned == Role::President);
        row.role = Some(picture::badge(earned, locale));
        places.push(say!(
            locale,
            "climbing-result-seat",
            role,
            name = names.name(seat),
            points,
            total
        ));
    }
    let text = heading.clone().with_lines(places);
    let (Some(&first), Some(&last)) = (order.first(), order.last()) else {
        return DealResult { text, brief: Text::default(), scene: None };
    };
    let president = |name: Text| say!(locale, "climbing-result-president", name);
    let beggar = |name: Text| say!(locale, "climbing-result-beggar", name);
    let roles = Text::join([president(names.name(first)), beggar(names.name(last))], " · ");
    let scene = Verdict {
        heading: say!(locale, "climbing-heading", round, rounds).to_string(),
        headline: president(Text::plain(names.bare(first))).to_string(),
        detail: beggar(Text::plain(names.bare(last))).to_string(),
        ..scene
    };
    DealResult { text, brief: heading.with_lines([roles]), scene: Some(scene) }
}
