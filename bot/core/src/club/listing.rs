//! The standings of a night or a season, as text and as a picture.

use bettler_render::{Player, RankRow, Ranks};

use super::roster::Names;
use super::season::SeasonLine;
use super::{Line, Night, Phase, Roster, Season};
use crate::ids::PlayerId;
use crate::message::{Picture, Unpainted};
use crate::port::{Content, Text};
use crate::prose::{Locale, say};

pub const ROWS_A_PAGE: usize = 10;
/// As many as a picture holds.
const ROWS_IN_THE_CHANNEL: usize = 30;

pub struct Listing<'a> {
    title: Text,
    caption: Text,
    columns: [&'static str; 3],
    rows: Vec<Row>,
    /// What places go by.
    foot: Text,
    names: Names,
    locale: Locale<'a>,
}

struct Row {
    player: PlayerId,
    place: usize,
    cells: [String; 3],
    /// What the cells say, in words.
    record: Text,
}

pub(super) fn signed(points: i32) -> String {
    if points == 0 { "0".to_owned() } else { format!("{points:+}").replace('-', "−") }
}

impl<'a> Listing<'a> {
    pub fn of_night(night: &Night, roster: &Roster, locale: Locale<'a>) -> Listing<'a> {
        let (lines, duplicate) = (night.standings(), night.format.is_duplicate);
        let row = |line: &Line| {
            let average = match duplicate {
                true => format!("{:.1}%", line.average),
                false => format!("{:+.2}", line.average).replace('-', "−"),
            };
            let marks = [(line.correction != 0, "*"), (line.is_short, "†")];
            let marks: String =
                marks.iter().filter(|(has, _)| *has).map(|(_, mark)| *mark).collect();
            let cells =
                [locale.decimal(&average) + &marks, signed(line.points), line.hands.to_string()];
            let (average, points) = (Text::plain(&cells[0]), Text::plain(&cells[1]));
            let record = say!(locale, "club-record", average, points, hands = line.hands);
            Row { player: line.player, place: line.place, cells, record }
        };
        let round = night.rounds.len();
        let (done, rounds) = (night.round().is_some_and(|it| it.is_done()), night.format.rounds);
        let caption = match night.phase {
            Phase::Over => say!(locale, "club-final"),
            _ if duplicate && !done => {
                say!(locale, "club-after", round = round.saturating_sub(1), rounds)
            }
            _ if done => say!(locale, "club-after", round, rounds),
            _ => say!(locale, "club-round", round, rounds),
        };
        let notes = [
            lines.iter().any(|it| it.correction != 0).then(|| say!(locale, "club-corrected-mark")),
            lines.iter().any(|it| it.is_short).then(|| say!(locale, "club-short-mark")),
        ];
        let foot =
            [say!(locale, "club-order", duplicate)].into_iter().chain(notes.into_iter().flatten());
        let average = if duplicate { "club-column-percent" } else { "club-column-average" };
        Listing {
            title: night.title(locale),
            caption,
            columns: [average, "club-column-points", "club-column-hands"],
            rows: lines.iter().map(row).collect(),
            foot: Text::join(foot, " "),
            names: roster.names(locale),
            locale,
        }
    }

    /// `nights` is how many it has had.
    pub fn of_season(
        season: &Season,
        (lines, nights): (&[SeasonLine], usize),
        roster: &Roster,
        locale: Locale<'a>,
    ) -> Listing<'a> {
        let row = |line: &SeasonLine| {
            let score = if season.by_points { signed(line.score) } else { line.score.to_string() };
            let (nights, wins) = (line.nights, line.wins);
            let record =
                say!(locale, "club-season-record", score = Text::plain(&score), nights, wins);
            let cells = [score, nights.to_string(), wins.to_string()];
            Row { player: line.player, place: line.place, cells, record }
        };
        let [first, last] = season.days.clone().map(Text::plain);
        let game = season.game.map(|game| locale.about(game).of_game("title"));
        let days = Text::join(
            [say!(locale, "club-season-days", first, last), game.unwrap_or_default()],
            " · ",
        );
        let order = say!(
            locale,
            "club-season-order",
            by_points = season.by_points,
            best = season.best.unwrap_or(0)
        );
        Listing {
            title: Text::quoted(&season.name),
            caption: say!(locale, "club-season-nights", nights),
            columns: ["club-column-score", "club-column-nights", "club-column-wins"],
            rows: lines.iter().map(row).collect(),
            foot: Text::lines([days, order]),
            names: roster.names(locale),
            locale,
        }
    }

    pub fn with_note(self, note: Option<Text>) -> Listing<'a> {
        Listing { foot: self.foot.with_lines(note), ..self }
    }

    pub fn players(&self) -> usize {
        self.rows.len()
    }

    /// A page of it, with the row of `reader` even if that is on another.
    pub fn page(&self, skipped: usize, reader: PlayerId) -> Unpainted {
        let is_shown = |(index, row): &(usize, &Row)| {
            (skipped..skipped + ROWS_A_PAGE).contains(index) || row.player == reader
        };
        let rows: Vec<_> =
            self.rows.iter().enumerate().filter(is_shown).map(|(_, it)| it).collect();
        self.draw(&rows, Some(reader))
    }

    /// The top of it, for the channel.
    pub(super) fn top(&self) -> Unpainted {
        let rows: Vec<_> = self.rows.iter().take(ROWS_IN_THE_CHANNEL).collect();
        self.draw(&rows, None)
    }

    /// Those in first place.
    pub(super) fn winners(&self) -> Vec<Text> {
        let first = self.rows.iter().filter(|row| row.place == 1).take(ROWS_A_PAGE);
        first.map(|row| self.names.text(row.player)).collect()
    }

    fn draw(&self, rows: &[&Row], reader: Option<PlayerId>) -> Unpainted {
        let locale = self.locale;
        let line = |row: &&Row| {
            // With every record, a long list would not fit one message.
            let is_long = rows.len() > ROWS_A_PAGE + 1;
            let record = if is_long { Text::plain(&row.cells[0]) } else { row.record.clone() };
            say!(locale, "club-line", place = row.place, name = self.names.text(row.player), record)
        };
        let headline =
            say!(locale, "club-headline", title = self.title.clone(), state = self.caption.clone());
        let listed = match rows {
            [] => say!(locale, "club-no-scores"),
            rows => Text::lines(rows.iter().map(line)),
        };
        let more = self.rows.len().saturating_sub(rows.len());
        let more = (reader.is_none() && more > 0).then(|| say!(locale, "club-more-players", more));
        let head = Text::lines([headline.clone(), listed]);
        let fallback_name = say!(locale, "nameless").to_string();
        let drawn = |row: &&Row| RankRow {
            rank: row.place,
            player: Player {
                name: self.names.bare(row.player).to_owned(),
                fallback_name: fallback_name.clone(),
                ..Player::default()
            },
            cells: row.cells.to_vec(),
            own: Some(row.player) == reader,
        };
        let scene = Ranks {
            heading: self.title.to_string(),
            caption: self.caption.to_string(),
            columns: self.columns.iter().map(|key| say!(locale, key).to_string()).collect(),
            rows: rows.iter().map(drawn).collect(),
        };
        let foot = Text::lines([more.unwrap_or_default(), self.foot.clone()]);
        let picture = Picture::new(scene, &head, locale).filter(|_| !rows.is_empty());
        let picture =
            picture.map(|it| Picture { brief: Text::lines([headline, foot.clone()]), ..it });
        Unpainted { picture, ..Content { foot, ..head.into() }.into() }
    }
}
