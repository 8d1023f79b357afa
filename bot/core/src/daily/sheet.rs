//! The ranks of one day in one game, in words and as a picture.

use std::cmp::Ordering;

use bettler_render::{Player, RankRow, Ranks};

use super::{Day, Ranked, Score};
use crate::games::Ranking;
use crate::ids::GameKind;
use crate::port::Text;
use crate::prose::{Locale, say, tell_apart};

const NOT_PLAYED: &str = "–";

/// One daily, as some readers may see it.
pub struct Sheet {
    pub day: Day,
    pub game: GameKind,
    /// `None` until it has played.
    pub expert: Option<Score>,
    /// How many have a rank, in any server.
    pub field: usize,
    /// How many are on the list of which `rows` are a part.
    pub listed: usize,
    pub rows: Vec<Row>,
    /// Points would tell someone who has yet to play what the cards are worth.
    pub shows_points: bool,
}

pub struct Row {
    /// Its rank is that on this list.
    pub ranked: Ranked,
    /// `None` if the readers may not know it.
    pub name: Option<String>,
    pub is_own: bool,
}

impl Sheet {
    pub(super) fn title(&self, locale: Locale) -> Text {
        locale.about(self.game).of_game("title")
    }

    /// A sign for each deal, which says how it went beside `expert`'s and nothing of the cards.
    pub(super) fn signs(&self, score: &Score) -> String {
        let Some(expert) = &self.expert else { return String::new() };
        let sign = |(points, order): (&Option<i32>, Ordering)| match order {
            _ if points.is_none() => "×",
            Ordering::Greater => "▲",
            Ordering::Equal => "=",
            Ordering::Less => "▼",
        };
        score.0.iter().zip(score.against(expert)).map(sign).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn points(&self, points: Option<i32>) -> String {
        match points {
            None => NOT_PLAYED.to_owned(),
            Some(points @ 1..) if self.game.ranking() == Ranking::PointsAHand => {
                format!("+{points}")
            }
            Some(points) => points.to_string().replace('-', "−"),
        }
    }

    /// A line for each row, and how many more there are. `own_mark` follows the reader's.
    pub(super) fn lines(&self, own_mark: &Text, locale: Locale) -> Text {
        let line = |(row, name): (&Row, String)| {
            let Ranked { score, rank, percent, .. } = &row.ranked;
            let points = self.shows_points.then(|| match score.total() {
                Some(total) => {
                    let points = Text::plain(self.points(Some(total)));
                    say!(locale, "daily-points", points, count = total.abs())
                }
                None => say!(locale, "daily-unfinished"),
            });
            let (share, signs) = (share(*percent, locale), Text::plain(self.signs(score)));
            let record = Text::join([share, points.unwrap_or_default(), signs], " · ");
            let name = Text::quoted(name);
            let line = say!(locale, "highscores-line", rank = *rank, name, record);
            Text::join([line, if row.is_own { own_mark.clone() } else { Text::default() }], " ")
        };
        let count = self.listed - self.rows.len();
        let more = (count > 0).then(|| say!(locale, "daily-more", count));
        Text::lines(self.rows.iter().zip(self.names(locale)).map(line).chain(more))
    }

    /// Those who share a name are told apart, but not the nameless.
    pub(super) fn names(&self, locale: Locale) -> Vec<String> {
        let mut known: Vec<_> = self.rows.iter().filter_map(|row| row.name.clone()).collect();
        tell_apart(&mut known);
        let mut known = known.into_iter();
        let name = |row: &Row| row.name.as_ref().and_then(|_| known.next());
        let nameless = || say!(locale, "nameless").to_string();
        self.rows.iter().map(name).map(|name| name.unwrap_or_else(nameless)).collect()
    }
}

/// Such as `75%`, or nothing.
pub(super) fn share(percent: Option<usize>, locale: Locale) -> Text {
    percent.map(|number| say!(locale, "record-percent", number)).unwrap_or_default()
}

/// One picture of `sheets`, which are of one day. `None` if they have no rows.
pub(super) fn scene(sheets: &[Sheet], locale: Locale) -> Option<Ranks> {
    let first = sheets.first().filter(|it| !it.rows.is_empty())?;
    let is_mixed = sheets.len() > 1;
    let columns = [
        ("daily-column-game", is_mixed),
        ("column-points", first.shows_points && !is_mixed),
        ("daily-column-expert", true),
        ("daily-column-share", true),
    ];
    let fallback_name = say!(locale, "nameless").to_string();
    let mut rows = Vec::new();
    for sheet in sheets {
        let mut game = Some(sheet.title(locale).to_string());
        for (row, name) in sheet.rows.iter().zip(sheet.names(locale)) {
            let Ranked { score, rank, percent, .. } = &row.ranked;
            let cells = [
                game.take().unwrap_or_default(),
                sheet.points(score.total()),
                sheet.signs(score),
                percent.map_or(NOT_PLAYED.to_owned(), |_| share(*percent, locale).to_string()),
            ];
            let cells = cells.into_iter().zip(columns).filter(|(_, (_, is_shown))| *is_shown);
            rows.push(RankRow {
                rank: *rank,
                player: Player { name, fallback_name: fallback_name.clone(), ..Player::default() },
                cells: cells.map(|(cell, _)| cell).collect(),
                own: row.is_own,
            });
        }
    }
    let columns = columns.into_iter().filter(|(_, is_shown)| *is_shown);
    let heading = match is_mixed {
        true => say!(locale, "daily-deal"),
        false => say!(locale, "daily-of-game", game = first.title(locale)),
    };
    Some(Ranks {
        heading: heading.to_string(),
        caption: first.day.to_string(),
        columns: columns.map(|(key, _)| say!(locale, key).to_string()).collect(),
        rows,
    })
}
