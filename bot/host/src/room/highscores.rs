//! `highscores`.

use bettler_core::command::{Button, Verb};
use bettler_core::games::{Ranking, seconds};
use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Answer, Content, Emphasis, Text};
use bettler_core::prose::{Locale, say, tell_apart};
use bettler_render::{Player, RankRow, Ranks};

use crate::refusal::Result;
use crate::request::Context;
use crate::store::{Board, Highscore, MIN_RANKED_HANDS, ShownRating};

const SHOWN: i64 = 10;
/// A word in the ids of a board's buttons: the next board replaces the message.
const INSTEAD: &str = "instead";

/// `choice` may hold `overall`, and `computers` or `people`.
pub(crate) async fn highscores(cx: &Context<'_>, choice: &str) -> Result<Answer> {
    let (locale, readers) = (cx.locale, cx.readers());
    let here = readers.server.filter(|_| !choice.contains("overall"));
    let mut board = Board { game: locale.game(), server: here, solo: choice.contains("computers") };
    let mut rows = cx.store.highscores(board, SHOWN).await?;
    if rows.is_empty() && !board.solo && !choice.contains("people") {
        // Someone who has only played computers wants to see that.
        rows = cx.store.highscores(Board { solo: true, ..board }, SHOWN).await?;
        board.solo = !rows.is_empty();
    }
    let nameless = || say!(locale, "nameless").to_string();
    let (mut names, mut hidden) = (Vec::new(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        let name = cx.store.name_for(row.player, readers).await?.filter(|it| !it.is_empty());
        hidden.extend(name.is_none().then_some(index));
        names.push(name.unwrap_or_else(nameless));
    }
    tell_apart(&mut names);
    // The nameless are not told apart.
    hidden.iter().for_each(|&index| names[index] = nameless());

    let title = say!(locale, "highscores", game = locale.of_game("title"));
    let scope = say!(locale, "highscores-scope", overall = here.is_none(), solo = board.solo);
    let lines = rows.iter().zip(&names).map(|(row, name)| {
        let (name, record) = (Text::quoted(name), record(row, locale));
        say!(locale, "highscores-line", rank = row.rank, name, record)
    });
    let list = if rows.is_empty() { say!(locale, "highscores-none") } else { Text::lines(lines) };
    let head = Text::lines([Text::join([title.clone(), scope.clone()], " · "), list]);
    let switch = |overall: bool, solo: bool, label| {
        let scope = if overall { "overall" } else { "here" };
        let company = if solo { "computers" } else { "people" };
        let choice = [locale.game().name(), scope, company, INSTEAD].join(" ");
        let label = say!(locale, label, overall, solo);
        Button::of_room(Verb::Highscores, choice).labelled(label, Emphasis::Quiet)
    };
    let mut buttons = Vec::new();
    buttons.extend(readers.server.map(|_| switch(here.is_some(), board.solo, "button-scope")));
    buttons.push(switch(here.is_none(), !board.solo, "button-company"));
    let provisional = rows.iter().any(|row| row.rating.is_some_and(|it| it.provisional));
    let mut notes = Vec::from_iter(provisional.then(|| say!(locale, "highscores-provisional")));
    notes.extend((!hidden.is_empty()).then(|| say!(locale, "highscores-nameless")));
    notes.push(say!(locale, "highscores-how"));
    let content = Content { foot: Text::lines(notes), ..head.clone().into() }.with_actions(buttons);

    let row = |(row, name): (&Highscore, String)| RankRow {
        rank: row.rank,
        own: false,
        player: Player { name, fallback_name: nameless(), ..Player::default() },
        cells: cells(row, board.solo, locale).into_iter().map(|(_, cell)| cell).collect(),
    };
    let picture = rows.first().and_then(|first| {
        let keys = cells(first, board.solo, locale).into_iter().map(|(key, _)| key);
        let columns = keys.map(|key| say!(locale, key).to_string()).collect();
        let rows = rows.iter().zip(names).map(row).collect();
        let (heading, caption) = (title.to_string(), scope.to_string());
        Picture::new(Ranks { heading, caption, columns, rows }, &head, locale)
    });
    let content = cx.services.outbox.draw(&Unpainted { picture, ..content.into() }).await;
    Ok(if choice.contains(INSTEAD) { Answer::Menu(content) } else { Answer::Note(content) })
}

/// Such as `1053`, or `1053?` while it is provisional.
fn marked(rating: ShownRating) -> String {
    format!("{}{}", rating.number, if rating.provisional { "?" } else { "" })
}

fn average(row: &Highscore, locale: Locale) -> String {
    locale.decimal(&format!("{:+.2}", row.points as f64 / row.hands.max(1) as f64))
}

/// The picture's columns: each one's heading, and what `row` has there.
fn cells(row: &Highscore, solo: bool, locale: Locale) -> Vec<(&'static str, String)> {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "–".to_owned());
    let (points, wins) =
        (("column-points", row.points.to_string()), ("column-wins", row.wins.to_string()));
    let cells = match locale.game().ranking() {
        Ranking::BestMatch => [("column-best", row.best.to_string()), points, wins],
        Ranking::PointsAHand => [("column-average", average(row, locale)), points, wins],
        Ranking::Wins => {
            let median = or_dash(row.reaction_ms.map(|ms| seconds(ms as u32, locale).to_string()));
            [wins, ("column-matches", row.matches.to_string()), ("column-median", median)]
        }
    };
    let rating = (!solo).then(|| ("column-rating", or_dash(row.rating.map(marked))));
    cells.into_iter().chain(rating).collect()
}

pub(super) fn record(row: &Highscore, locale: Locale) -> Text {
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
        Ranking::Wins => Vec::new(),
    };
    facts.push(say!(locale, "record-wins", wins, matches));
    let time = reaction_ms.map(|ms| seconds(ms as u32, locale));
    facts.extend(time.map(|time| say!(locale, "record-reaction", time)));
    facts.extend(rating.map(|it| say!(locale, "record-rating", rating = Text::plain(marked(it)))));
    Text::join(facts, " · ")
}
