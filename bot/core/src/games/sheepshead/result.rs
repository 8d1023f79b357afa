//! The summary after a hand, with the scorecard.

use bettler_engine::Seat;
use bettler_engine::sheepshead::{Mauer, Role, Sheepshead, Summary, Verdict, View};
use bettler_render::{self as render, Emblem, Pile};

use super::house::too_strong;
use super::signed;
use super::story::{no_pick_key, tell};
use super::table::{hidden_cards, role_words, terms};
use crate::games::verdict::{headline, scored};
use crate::games::{DealResult, Presenter, card_words};
use crate::port::Text;
use crate::prose::{Locale, Score, SeatNames, say};

/// As many as fit a line on a phone.
const HANDS_ON_THE_CARD: usize = 5;

pub(super) fn result(view: &View, names: &SeatNames, locale: Locale) -> DealResult {
    let Some(summary) = &view.summary else {
        let why = view.history.last().map(|event| tell(event, view, names, locale));
        let text = say!(locale, "sheepshead-thrown-in").with_lines(why);
        return DealResult { text, brief: Text::default(), scene: None };
    };
    let heading =
        say!(locale, "sheepshead-result", hand = view.number, hands = view.rules.options.hands);
    let seats = names.seats().zip(&view.seats).zip(&summary.points);
    let takers = seats.filter(|((_, known), _)| known.tricks > 0);
    let points =
        takers.map(|((seat, _), &total)| say!(locale, "total", name = names.name(seat), total));
    let buried = (!summary.bury.is_empty()).then(|| view.rules.points(summary.bury));
    let buried = buried.map(|points| say!(locale, "sheepshead-points-buried", points));
    let outcome = heading
        .with_lines([verdict(view, summary, names, locale), mauers(view, summary, names, locale)]);
    let hidden = hidden_cards(summary.blind, summary.bury, summary.under, locale);
    let details = [
        Text::join(terms(view, locale), " · "),
        hidden.clone(),
        say!(locale, "sheepshead-points-taken", points = Text::join(points, " · ")),
        buried.unwrap_or_default(),
    ];
    DealResult {
        text: Text::paragraphs([
            outcome.clone().with_lines(details),
            scorecard(view, names, locale),
        ]),
        brief: outcome.with_lines([hidden]),
        scene: Some(scene(view, summary, names, locale)),
    }
}

fn scene(view: &View, summary: &Summary, names: &SeatNames, locale: Locale) -> render::Verdict {
    let mut scene = scored(&Sheepshead::scorecard(view), names, locale);
    for (index, row) in scene.rows.iter_mut().enumerate() {
        let known = &view.seats[index];
        let penalty = summary.penalties.get(index).copied().unwrap_or(0);
        row.won = summary.payments.get(index).is_some_and(|paid| paid - penalty > 0);
        row.role = match known.role {
            Some(role @ Role::Picker) => Some((Emblem::Crown, role)),
            Some(role @ Role::Partner) => Some((Emblem::Rings, role)),
            Some(Role::Defender) | None => None,
        }
        .map(|(emblem, role)| render::Role { emblem, label: role_words(role, locale).to_string() });
        let taken = summary.points.get(index).filter(|_| !known.sits_out);
        let taken = taken.map(|&points| say!(locale, "sheepshead-result-taken", points));
        let mauer = summary.mauers.iter().find(|mauer| mauer.seat.index() == index);
        let mauer = mauer.map(|_| say!(locale, "sheepshead-result-mauer"));
        row.note = Text::join(mauer.into_iter().chain(taken), " · ").to_string();
    }
    let taken =
        |seat: Seat| say!(locale, "sheepshead-result-taken", points = summary.points[seat.index()]);
    // The picture shows the winners, so its headline names them.
    let (headline, margin) = match summary.verdict {
        Verdict::Sides { won: true, level, points, against, .. } => {
            let side: Vec<_> = side(view).map(|seat| names.bare(seat)).collect();
            (
                headline(&side, locale),
                say!(locale, "sheepshead-result-margin", points, against, level),
            )
        }
        Verdict::Sides { won: false, level, points: against, against: points, .. } => (
            say!(locale, "sheepshead-result-defenders").to_string(),
            say!(locale, "sheepshead-result-margin", points, against, level),
        ),
        Verdict::Fewest(seat) | Verdict::EveryTrick(seat) => {
            (headline(&[names.bare(seat)], locale), taken(seat))
        }
        Verdict::Most(seat) => {
            let name = Text::plain(names.bare(seat));
            (say!(locale, "sheepshead-result-others", name).to_string(), taken(seat))
        }
        Verdict::Tie | Verdict::TooFewTricks => {
            (verdict(view, summary, names, locale).to_string(), Text::default())
        }
    };
    let passed = view.all_passed().filter(|_| view.picker.is_none());
    let kind = passed.map(|then| locale.of_game(&format!("value-{}", no_pick_key(then))));
    let times = view.multiplier();
    let stake = (times > 1).then(|| say!(locale, "sheepshead-stake", times));
    let last = view.last_trick.iter().flat_map(|trick| &trick.plays).filter_map(|play| play.card);
    let piles = [
        ("sheepshead-pile-blind", summary.blind.iter().collect::<Vec<_>>()),
        ("sheepshead-pile-bury", summary.bury.iter().collect()),
        ("sheepshead-pile-last", last.collect()),
    ];
    let piles = piles.into_iter().filter(|(_, cards)| !cards.is_empty());
    let (hand, hands) = (view.number, view.rules.options.hands);
    render::Verdict {
        heading: say!(locale, "sheepshead-heading", hand, hands).to_string(),
        headline,
        detail: Text::join(kind.into_iter().chain([margin]).chain(stake), " · ").to_string(),
        footnotes: mauer_footnotes(view, summary, names, locale),
        piles: piles
            .map(|(key, cards)| Pile { label: say!(locale, key).to_string(), cards })
            .collect(),
        ..scene
    }
}

/// Who has paid for a mauer and why, and the hands that they passed with.
fn mauers(view: &View, summary: &Summary, names: &SeatNames, locale: Locale) -> Text {
    let Some(rule) = view.rules.scoring().mauer.filter(|_| !summary.mauers.is_empty()) else {
        return Text::default();
    };
    let passed = |mauer: &Mauer| {
        let cards = card_words(view.rules.sorted(mauer.hand));
        say!(locale, "sheepshead-mauer-passed", name = names.name(mauer.seat), cards)
    };
    let hands = Text::join(summary.mauers.iter().map(passed), ", ");
    let (count, strong) = (summary.mauers.len(), too_strong(&view.rules, locale));
    say!(locale, "sheepshead-verdict-mauer", hands, count, strong, stake = rule.stake)
}

fn mauer_footnotes(
    view: &View,
    summary: &Summary,
    names: &SeatNames,
    locale: Locale,
) -> Vec<String> {
    let Some(rule) = view.rules.scoring().mauer.filter(|_| !summary.mauers.is_empty()) else {
        return Vec::new();
    };
    // Several names may not fit, and their rows are marked.
    let (count, name) = (summary.mauers.len(), Text::plain(names.bare(summary.mauers[0].seat)));
    let lines = [
        say!(locale, "sheepshead-result-mauer-pays", count, name, stake = rule.stake),
        say!(locale, "sheepshead-result-mauer-why", strong = too_strong(&view.rules, locale)),
    ];
    lines.iter().map(Text::to_string).collect()
}

/// The picker and the partners.
fn side(view: &View) -> impl Iterator<Item = Seat> {
    view.picker.into_iter().chain(view.partners())
}

fn verdict(view: &View, summary: &Summary, names: &SeatNames, locale: Locale) -> Text {
    let scoring = view.rules.scoring();
    let by = |key, seat: Seat| {
        let (name, points) = (names.name(seat), summary.points[seat.index()]);
        let (stake, won) = (summary.stake, !matches!(summary.verdict, Verdict::Most(_)));
        let price = (stake > 1).then(|| say!(locale, "sheepshead-price-alone", stake, won));
        say!(locale, key, name, points, tricks = scoring.leaster_tricks).with_lines(price)
    };
    match summary.verdict {
        Verdict::Sides { won, level, bumped, points, against } => {
            let side: Vec<_> = side(view).collect();
            let picked =
                side.iter().any(|seat| view.seats[seat.index()].role == Some(Role::Picker));
            let names = Text::join(side.iter().map(|&seat| names.name(seat)), " & ");
            let (count, bumped, stake) = (side.len(), bumped && picked, summary.stake);
            let outcome = say!(locale, "sheepshead-verdict", names, count, won, points, against);
            let price = say!(locale, "sheepshead-price", level, bumped, won, stake);
            let mut losers =
                view.seats.iter().filter(|it| (it.role == Some(Role::Defender)) == won);
            let too_few = (level == 3 && losers.any(|it| it.tricks > 0))
                .then(|| say!(locale, "sheepshead-price-too-few", least = scoring.trick_points));
            Text::lines([outcome, price]).with_lines(too_few)
        }
        Verdict::Fewest(seat) => by("sheepshead-verdict-fewest", seat),
        Verdict::Most(seat) => by("sheepshead-verdict-most", seat),
        Verdict::EveryTrick(seat) => by("sheepshead-verdict-every-trick", seat),
        Verdict::Tie => say!(locale, "sheepshead-verdict-tie", mauer = !summary.mauers.is_empty()),
        Verdict::TooFewTricks => {
            say!(locale, "sheepshead-verdict-too-few-tricks", tricks = scoring.leaster_tricks)
        }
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
