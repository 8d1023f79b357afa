//! One player's totals, in words and as a picture's cells.

use bettler_core::games::{Ranking, seconds};
use bettler_core::port::Text;
use bettler_core::prose::{Locale, say};

use crate::store::{Highscore, MIN_RANKED_HANDS, MIN_RANKED_ROUNDS, ShownRating};

/// Such as `1053`, or `1053?` while it is provisional.
fn marked(rating: ShownRating) -> String {
    format!("{}{}", rating.number, if rating.provisional { "?" } else { "" })
}

fn average(row: &Highscore, locale: Locale) -> String {
    locale.decimal(&format!("{:+.2}", row.points as f64 / row.hands.max(1) as f64))
}

/// Such as `62.5%`.
fn share(row: &Highscore, locale: Locale) -> Text {
    let number = format!("{:.1}", 100.0 * row.earned as f64 / row.possible.max(1) as f64);
    say!(locale, "record-percent", number = Text::plain(locale.decimal(&number)))
}

/// Says why `rows` are not simply in the order of their shares, if they may not be.
pub(super) fn order_note<'a>(
    mut rows: impl Iterator<Item = &'a Highscore>,
    locale: Locale,
) -> Option<Text> {
    let too_few = |row: &Highscore| row.hands < MIN_RANKED_ROUNDS;
    (locale.game().ranking() == Ranking::Share && rows.any(too_few))
        .then(|| say!(locale, "highscores-few-rounds", rounds = MIN_RANKED_ROUNDS))
}

/// The picture's columns: each one's heading, and what `row` has there.
pub(super) fn cells(row: &Highscore, rated: bool, locale: Locale) -> Vec<(&'static str, String)> {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "–".to_owned());
    let (points, wins) =
        (("column-points", row.points.to_string()), ("column-wins", row.wins.to_string()));
    let cells = match locale.game().ranking() {
        Ranking::BestMatch => [("column-best", row.best.to_string()), points, wins],
        Ranking::PointsAHand => [("column-average", average(row, locale)), points, wins],
        Ranking::Share => {
            let rounds = ("column-rounds", row.hands.to_string());
            [("column-share", share(row, locale).to_string()), rounds, wins]
        }
        Ranking::Wins => {
            let median = or_dash(row.reaction_ms.map(|ms| seconds(ms as u32, locale).to_string()));
            [wins, ("column-matches", row.matches.to_string()), ("column-median", median)]
        }
    };
    let rating = rated.then(|| ("column-rating", or_dash(row.rating.map(marked))));
    cells.into_iter().chain(rating).collect()
}

pub(in crate::room) fn record(row: &Highscore, locale: Locale) -> Text {
    let Highscore { best, times, points, wins, matches, hands, reaction_ms, rating, .. } = *row;
    let totals =
        [say!(locale, "record-best", best, times), say!(locale, "seat-points", count = points)];
    let mut facts = match locale.game().ranking() {
        Ranking::BestMatch => totals.into(),
        Ranking::PointsAHand => {
            let (average, telling) = (Text::plain(average(row, locale)), hands >= MIN_RANKED_HANDS);
            let average = say!(locale, "record-average", average, hands, telling);
            [average].into_iter().chain(totals).collect()
        }
        Ranking::Share => {
            let (share, earned, possible) = (share(row, locale), row.earned, row.possible);
            let telling = hands >= MIN_RANKED_ROUNDS;
            vec![say!(locale, "record-share", share, earned, possible, rounds = hands, telling)]
        }
        Ranking::Wins => Vec::new(),
    };
    facts.push(say!(locale, "record-wins", wins, matches));
    let time = reaction_ms.map(|ms| seconds(ms as u32, locale));
    facts.extend(time.map(|time| say!(locale, "record-reaction", time)));
    facts.extend(rating.map(|it| say!(locale, "record-rating", rating = Text::plain(marked(it)))));
    Text::join(facts, " · ")
}
