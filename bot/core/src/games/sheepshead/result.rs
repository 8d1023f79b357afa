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
        return say!(locale, "sheepshead-thrown-in").with_lines(why);
    };
    let heading =
        say!(locale, "sheepshead-result", hand = view.number, hands = view.rules.options.hands);
    let seats = names.seats().zip(&view.seats).zip(&summary.points);
    let takers = seats.filter(|((_, known), _)| known.tricks > 0);
    let points =
        takers.map(|((seat, _), &total)| say!(locale, "total", name = names.name(seat), total));
    let buried = (!summary.bury.is_empty()).then(|| view.rules.points(summary.bury));
    let buried = buried.map(|points| say!(locale, "sheepshead-points-buried", points));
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
        say!(locale, key, name = names.name(seat), points = summary.points[seat.index()])
    };
    match summary.verdict {
        Verdict::Sides { won, level, bumped, points, against } => {
            let side: Vec<_> = view.picker.into_iter().chain(view.partners()).collect();
            let picked =
                side.iter().any(|seat| view.seats[seat.index()].role == Some(Role::Picker));
            let names = Text::join(side.iter().map(|&seat| names.name(seat)), " & ");
            let (count, bumped, stake) = (side.len(), bumped && picked, summary.stake);
            let outcome = say!(locale, "sheepshead-verdict", names, count, won, points, against);
            Text::lines([outcome, say!(locale, "sheepshead-price", level, bumped, won, stake)])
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
        let cut = (skipped > 0).then(|| "…".to_owned());
        let earlier =
            Text::plain(String::from_iter(cut.into_iter().chain(paid).map(|it| it + " ")));
        let (total, hands) = (Text::plain(signed(score.total())), view.scorecard.len());
        say!(locale, "sheepshead-scorecard-line", name = score.name, earlier, last, hands, total)
    });
    say!(locale, "sheepshead-scorecard").with_lines(lines)
}
