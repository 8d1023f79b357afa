//! The summary after a hand, with the scorecard.

use bettler_engine::Seat;
use bettler_engine::sheepshead::{Role, Summary, Verdict, View};

use super::signed;
use super::story::tell;
use super::table::{hidden_cards, terms};
use crate::names::{Company, Score};
use crate::port::Text;
use crate::prose::{Words, say};

/// As many as fit a line on a phone.
const HANDS_ON_THE_CARD: usize = 5;

pub(super) fn result(view: &View, company: &Company, words: Words) -> Text {
    let Some(summary) = &view.summary else {
        let why = view.history.last().map(|event| tell(event, view, company, words));
        return Text::lines([say!(words, "sheepshead-thrown-in")].into_iter().chain(why));
    };
    let heading =
        say!(words, "sheepshead-result", hand = view.number, hands = view.rules.options.hands);
    let takers = company
        .seats()
        .zip(&view.seats)
        .zip(&summary.points)
        .filter(|((_, known), _)| known.tricks > 0);
    let points = takers.map(|((seat, _), &points)| {
        say!(words, "total", name = company.name(seat), total = u32::from(points))
    });
    let buried = (!summary.bury.is_empty()).then(|| {
        say!(words, "sheepshead-points-buried", points = u32::from(view.rules.points(summary.bury)))
    });
    Text::paragraphs([
        Text::lines([
            heading,
            verdict(view, summary, company, words),
            Text::join(terms(view, words), " · "),
            hidden_cards(summary.blind, summary.bury, summary.under, words),
            say!(words, "sheepshead-points-taken", points = Text::join(points, " · ")),
            buried.unwrap_or_default(),
        ]),
        scorecard(view, company, words),
    ])
}

fn verdict(view: &View, summary: &Summary, company: &Company, words: Words) -> Text {
    let by = |key, seat: Seat| {
        say!(
            words,
            key,
            name = company.name(seat),
            points = u32::from(summary.points[seat.index()])
        )
    };
    match summary.verdict {
        Verdict::Sides { won, level, bumped, points, against } => {
            let side: Vec<_> = view.picker.into_iter().chain(view.partners()).collect();
            let picked =
                side.iter().any(|seat| view.seats[seat.index()].role == Some(Role::Picker));
            let names = Text::join(side.iter().map(|&seat| company.name(seat)), " & ");
            let outcome = say!(
                words,
                "sheepshead-verdict",
                names = names,
                count = side.len(),
                won = won,
                points = u32::from(points),
                against = u32::from(against)
            );
            let price = say!(
                words,
                "sheepshead-price",
                level = level,
                bumped = bumped && picked,
                won = won,
                stake = summary.stake
            );
            Text::lines([outcome, price])
        }
        Verdict::Fewest(seat) => by("sheepshead-verdict-fewest", seat),
        Verdict::Most(seat) => by("sheepshead-verdict-most", seat),
        Verdict::EveryTrick(seat) => by("sheepshead-verdict-every-trick", seat),
        Verdict::Tie => say!(words, "sheepshead-verdict-tie"),
    }
}

fn scorecard(view: &View, company: &Company, words: Words) -> Text {
    let skipped = view.scorecard.len().saturating_sub(HANDS_ON_THE_CARD);
    let by_seat = |seat: Seat| Score {
        seat,
        name: company.name(seat),
        points: view.scorecard.iter().map(|row| row.payment(seat)).collect(),
    };
    let scores = match company.scores() {
        [] => company.seats().map(by_seat).collect(),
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
            words,
            "sheepshead-scorecard-line",
            name = score.name.clone(),
            earlier = Text::plain(earlier),
            last = last,
            hands = view.scorecard.len(),
            total = Text::plain(signed(score.total()))
        )
    });
    Text::lines([say!(words, "sheepshead-scorecard")].into_iter().chain(lines))
}
