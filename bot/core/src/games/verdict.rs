//! The end of a deal, and the scorecard as a picture shows it.

use bettler_engine::Seat;
use bettler_render::{Verdict, VerdictRow};

use super::{Ranking, Scorecard};
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

/// As many as fit beside the names and the totals.
const DEALS_IN_A_PICTURE: usize = 4;

pub struct DealResult {
    /// All of it, for a reader who gets no picture.
    pub text: Text,
    /// A few lines that go with the picture.
    pub(crate) brief: Text,
    /// It has a row for each seat, in their order. A deal that was thrown in has no picture.
    pub(crate) scene: Option<Verdict>,
}

/// A picture of the scorecard, in which nobody has won yet.
pub(super) fn scored(card: &Scorecard, names: &SeatNames, locale: Locale) -> Verdict {
    let row = |seat: Seat| {
        let of_seat = || card.deals.iter().map(|deal| *deal.get(seat.index())?).collect();
        let points = names.score(seat).map_or_else(of_seat, |score| score.points.clone());
        let (player, cells) = (names.player(seat, locale), score_cells(&points, locale));
        VerdictRow { player, cells, ..VerdictRow::default() }
    };
    Verdict {
        caption: locale.of_game("title").to_string(),
        columns: score_columns(card.deals.len(), locale),
        rows: names.seats().take(card.seats).map(row).collect(),
        ..Verdict::default()
    }
}

/// The numbers of the last few `deals`, and the total.
pub(crate) fn score_columns(deals: usize, locale: Locale) -> Vec<String> {
    let shown = (1..=deals).skip(deals.saturating_sub(DEALS_IN_A_PICTURE)).filter(|_| deals > 1);
    let total = say!(locale, "column-total", deals).to_string();
    shown.map(|number| number.to_string()).chain([total]).collect()
}

/// One person's line under [`score_columns`].
pub(crate) fn score_cells(points: &[Option<i32>], locale: Locale) -> Vec<String> {
    let write = |number: i32| match number > 0 && locale.game().ranking() == Ranking::PointsAHand {
        true => format!("+{number}"),
        false => number.to_string(),
    };
    let shown = points.iter().skip(points.len().saturating_sub(DEALS_IN_A_PICTURE));
    let shown = shown.filter(|_| points.len() > 1).map(|it| it.map_or("·".to_owned(), write));
    shown.chain([write(points.iter().flatten().sum())]).collect()
}

/// Such as "Ann & Ben win", for a picture.
pub(crate) fn headline(names: &[&str], locale: Locale) -> String {
    let (count, names) = (names.len(), Text::plain(names.join(" & ")));
    say!(locale, "verdict-headline", count, names).to_string()
}
