//! The end of a round.

use bettler_engine::bettler::{Bettler, Role, View};
use bettler_render::{self as render, Emblem, Verdict};

use super::role_words;
use crate::games::verdict::scored;
use crate::games::{DealResult, Presenter};
use crate::port::Text;
use crate::prose::{Locale, Score, SeatNames, say};

pub(super) fn result(view: &View, names: &SeatNames, locale: Locale) -> DealResult {
    let order = view.results.last().map_or(&[][..], Vec::as_slice);
    let (round, rounds) = (view.round, view.options.rounds);
    let heading = say!(locale, "bettler-result", round, rounds);
    let mut scene = scored(&Bettler::scorecard(view), names, locale);
    let mut places = Vec::new();
    for (place, &seat) in (1..).zip(order) {
        let earned = Role::earned(order, seat);
        let points = names.score(seat).map_or(earned.points(), Score::last);
        let total = names.total(seat, view.seats[seat.index()].total);
        let role = role_words(earned, locale);
        let emblem = match earned {
            Role::President => Emblem::Crown,
            Role::Citizen => Emblem::House,
            Role::Beggar => Emblem::Bowl,
        };
        let row = &mut scene.rows[seat.index()];
        (row.place, row.won) = (Some(place), earned == Role::President);
        row.role = Some(render::Role { emblem, label: role.to_string() });
        places.push(say!(
            locale,
            "bettler-result-seat",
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
    let president = |name: Text| say!(locale, "bettler-result-president", name);
    let beggar = |name: Text| say!(locale, "bettler-result-beggar", name);
    let roles = Text::join([president(names.name(first)), beggar(names.name(last))], " · ");
    let scene = Verdict {
        heading: say!(locale, "bettler-heading", round, rounds).to_string(),
        headline: president(Text::plain(names.bare(first))).to_string(),
        detail: beggar(Text::plain(names.bare(last))).to_string(),
        ..scene
    };
    DealResult { text, brief: heading.with_lines([roles]), scene: Some(scene) }
}
