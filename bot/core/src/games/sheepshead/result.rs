//! The summary after a hand, with the scorecard.

use bettler_engine::Seat;
use bettler_engine::sheepshead::{Role, Summary, Verdict, View};

use super::signed;
use super::story::tell;
use super::table::{hidden_cards, terms};
use crate::port::Text;
use crate::prose::{Locale, Score, SeatNames, say};

/// As many as fit a line on a phone.
const HANDS_ON_THE_CARD: usize = 5;

pub(super) fn result(view: &View, names: &SeatNames, locale: Locale) -> Text {
    let Some(summary) = &view.summary else {
        let why = view.history.last().map(|event| tell(event, view, names, locale));
        return Text::lines([say!(locale, "sheepshead-thrown-in")].into_iter().chain(why));
    };
    let heading =
        say!(locale, "sheepshead-result", hand = view.number, hands = view.rules.options.hands);
    let takers = names
        .seats()
        .zip(&view.seats)
        .zip(&summary.points)
        .filter(|((_, known), _)| known.tricks > 0);
    let points = takers.map(|((seat, _), &points)| {
        say!(locale, "total", name = names.name(seat), total = u32::from(points))
    });
    let buried = (!summary.bury.is_empty()).then(|| {
        say!(
            locale,
            "sheepshead-points-buried",
            points = u32::from(view.rules.points(summary.bury))
        )
    });
    Text::paragraphs([
        Text::lines([
            heading,
            verdict(view, summary, names, locale),
            Text::join(terms(view, locale), " · "),
            hidden_cards(summary.blind, summary.bury, summary.under, locale),
            say!(locale, "sheepshead-points-taken", points = Text::join(points, " · ")),
            buried.unwrap_or_default(),
        ]),
        scorecard(view, names, locale),
    ])
}

fn verdict(view: &View, summary: &Summary, names: &SeatNames, locale: Locale) -> Text {
    let by = |key, seat: Seat| {
        say!(locale, key, name = names.name(seat), points = u32::from(summary.points[seat.index()]))
    };
    match summary.verdict {
        Verdict::Sides { won, level, bumped, points, against } => {
            let side: Vec<_> = view.picker.into_iter().chain(view.partners()).collect();
            let picked =
                side.iter().any(|seat| view.seats[seat.index()].role == Some(Role::Picker));
            let names = Text::join(side.iter().map(|&seat| names.name(seat)), " & ");
            let outcome = say!(
                locale,
                "sheepshead-verdict",
                names,
                count = side.len(),
                won,
                points = u32::from(points),
                against = u32::from(against)
            );
            let price = say!(
                locale,
                "sheepshead-price",
                level,
                bumped = bumped && picked,
                won,
                stake = summary.stake
            );
            Text::lines([outcome, price])
        }
        Verdict::Fewest(seat) => by("sheepshead-verdict-fewest", seat),
        Verdict::Most(seat) => by("sheepshead-verdict-most", seat),
        Verdict::EveryTrick(seat) => by("sheepshead-verdict-every-trick", seat),
        Verdict::Tie => say!(locale, "sheepshead-verdict-tie"),
    }
}

fn scorecard(view: &View, names: &SeatNames, locale: Locale) -> Text {
    let skipped = view.scorecard.len().saturating_sub(HANDS_ON_THE_CARD);
    let by_seat = |seat: Seat| Score {
        seat,
        name: names.name(seat),
        points: view.scorecard.iter().map(|row| row.payment(seat)).collect(),
    };
    let scores = match names.scores() {
        [] => names.seats().map(by_seat).collect(),
        by_person => by_person.to_vec(),
    };
    let lines = scores.into_iter().map(|score| {
        let cells = score.points.iter().skip(skipped);
        let mut paid: Vec<_> = cells.map(|points| points.map_or("·".to_owned(), signed)).collect();
        let last = Text::plain(paid.pop().unwrap_or_default());
        let earlier: String = (skipped > 0)
            .then(|| "…".to_owned())
            .into_iter()
            .chain(paid)
            .map(|it| it + " ")
            .collect();
        say!(
            locale,
            "sheepshead-scorecard-line",
            name = score.name.clone(),
            earlier = Text::plain(earlier),
            last,
            hands = view.scorecard.len(),
            total = Text::plain(signed(score.total()))
        )
    });
    Text::lines([say!(locale, "sheepshead-scorecard")].into_iter().chain(lines))
}
