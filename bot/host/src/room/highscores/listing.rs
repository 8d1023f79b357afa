//! One page of highscores with the asker's own row, as text and as a picture.

use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Content, Text};
use bettler_core::prose::{Locale, say, tell_apart};
use bettler_render::{Player, RankRow, Ranks};

use super::query::{Query, period_name};
use super::record::{cells, order_note, record};
use crate::refusal::Result;
use crate::request::Context;
use crate::room::paging::Page;
use crate::store::{Board, Highscore, Period, Readers};

const ROWS_A_PAGE: usize = 10;

pub(super) struct Listing {
    /// As it was answered: every choice is made, and the page is one that exists.
    pub(super) query: Query,
    pub(super) page: Page,
    pub(super) more: bool,
    rows: Vec<Row>,
}

struct Row {
    score: Highscore,
    /// `None` if the readers may not know it.
    name: Option<String>,
    is_own: bool,
    /// It is the asker's, from another page.
    is_added: bool,
}

impl Listing {
    pub(super) async fn read(
        cx: &Context<'_>,
        query: Query,
        readers: Readers<'_>,
    ) -> Result<Listing> {
        let (store, me) = (cx.store, cx.profile.id);
        let (game, server) = (cx.locale.game(), readers.server.filter(|_| !query.overall));
        let mut board =
            Board { game, server, solo: query.solo == Some(true), period: query.period };
        if query.solo.is_none() && store.highscores(board, 0, 1).await?.is_empty() {
            // Someone who has only played computers wants to see that.
            board.solo = !store.highscores(Board { solo: true, ..board }, 0, 1).await?.is_empty();
        }
        let mut page = Page::new(query.page, ROWS_A_PAGE);
        if page.skipped() > 0 {
            page = page.within(store.players_on(board).await?);
        }
        let mut scores = store.highscores(board, page.skipped(), ROWS_A_PAGE + 1).await?;
        let more = scores.len() > ROWS_A_PAGE;
        scores.truncate(ROWS_A_PAGE);
        let is_listed = scores.iter().any(|it| it.player == me);
        if !is_listed && let Some(mut own) = store.own_totals(board, me).await? {
            own.rank = store.rank(board, &own).await?;
            scores.insert(scores.partition_point(|it| it.rank <= own.rank), own);
        }

        let mut rows = Vec::new();
        for mut score in scores {
            let is_own = score.player == me;
            let name = match store.name_for(score.player, readers).await? {
                None if is_own => Some(cx.profile.name.clone()),
                name => name,
            };
            // A rating is today's, and says nothing of a period.
            score.rating.take_if(|_| query.period != Period::AllTime);
            let name = name.filter(|it| !it.is_empty());
            rows.push(Row { score, name, is_own, is_added: is_own && !is_listed });
        }
        let (overall, solo) = (server.is_none(), Some(board.solo));
        Ok(Listing {
            query: Query { overall, solo, page: page.number(), ..query },
            page,
            more,
            rows,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn has_own_row(&self) -> bool {
        self.rows.iter().any(|row| row.is_own)
    }

    /// `own_mark` follows the asker's own line.
    pub(super) fn draw(&self, own_mark: &Text, locale: Locale) -> Unpainted {
        let Query { overall, period, .. } = self.query;
        let (solo, names) = (self.query.solo == Some(true), self.names(locale));
        let title = say!(locale, "highscores", game = locale.of_game("title"));
        let when = (period != Period::AllTime).then(|| period_name(period, locale));
        let scope = [say!(locale, "highscores-scope", overall, solo), when.unwrap_or_default()];
        let scope = Text::join(scope, ", ");

        let mut lines = vec![Text::join([title.clone(), scope.clone()], " · ")];
        for (index, (row, name)) in self.rows.iter().zip(&names).enumerate() {
            let is_apart = index > 0 && (row.is_added || self.rows[index - 1].is_added);
            lines.extend(is_apart.then(|| Text::plain("…")));
            let (name, record) = (Text::quoted(name), record(&row.score, locale));
            let line = say!(locale, "highscores-line", rank = row.score.rank, name, record);
            lines.push(if row.is_own { Text::join([line, own_mark.clone()], " ") } else { line });
        }
        lines.extend(self.is_empty().then(|| match period {
            Period::AllTime => say!(locale, "highscores-none"),
            _ => say!(locale, "highscores-none-then"),
        }));
        let head = Text::lines(lines);
        let provisional =
            self.rows.iter().any(|row| row.score.rating.is_some_and(|it| it.provisional));
        let nameless = self.rows.iter().any(|row| row.name.is_none());
        let notes = [
            order_note(self.rows.iter().map(|row| &row.score), locale),
            provisional.then(|| say!(locale, "highscores-provisional")),
            nameless.then(|| say!(locale, "highscores-nameless")),
        ];

        let cells = |row: &Row| cells(&row.score, !solo && period == Period::AllTime, locale);
        let fallback_name = say!(locale, "nameless").to_string();
        let drawn = |(row, name): (&Row, String)| RankRow {
            rank: row.score.rank,
            player: Player { name, fallback_name: fallback_name.clone(), ..Player::default() },
            cells: cells(row).into_iter().map(|(_, cell)| cell).collect(),
            own: row.is_own,
        };
        let picture = self.rows.first().and_then(|first| {
            let columns = cells(first).into_iter().map(|(key, _)| say!(locale, key).to_string());
            let (columns, rows) =
                (columns.collect(), self.rows.iter().zip(names).map(drawn).collect());
            let (heading, caption) = (title.to_string(), scope.to_string());
            Picture::new(Ranks { heading, caption, columns, rows }, &head, locale)
        });
        let content = Content { foot: Text::lines(notes.into_iter().flatten()), ..head.into() };
        Unpainted { picture, ..content.into() }
    }

    /// Those who share a name are told apart, but not the nameless.
    fn names(&self, locale: Locale) -> Vec<String> {
        let nameless = || say!(locale, "nameless").to_string();
        let mut names: Vec<_> =
            self.rows.iter().map(|row| row.name.clone().unwrap_or_else(nameless)).collect();
        tell_apart(&mut names);
        let kept = |(name, row): (String, &Row)| if row.name.is_some() { name } else { nameless() };
        names.into_iter().zip(&self.rows).map(kept).collect()
    }
}
