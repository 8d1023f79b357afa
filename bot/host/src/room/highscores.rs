//! `highscores`.

use bettler_render::{Player, RankRow, Ranks};

use crate::command::{Button, Verb};
use crate::games::{Ranking, seconds};
use crate::names::tell_apart;
use crate::outbox::{Picture, Sheet};
use crate::port::{Answer, Content, Emphasis, Text};
use crate::prose::{Words, say};
use crate::store::{Board, Highscore, Readers, ShownRating, TELLING_HANDS};
use crate::table::{Refusal, Surroundings};

const SHOWN: i64 = 10;
/// In the choice of a board's own buttons: the next board takes its place.
const INSTEAD: &str = "instead";

/// `choice` may hold `overall`, and `computers` or `people`.
pub(crate) async fn highscores(
    around: &Surroundings,
    readers: Readers<'_>,
    choice: &str,
    words: Words<'_>,
) -> Result<Answer, Refusal> {
    let server = readers.server;
    let here = server.filter(|_| !choice.contains("overall"));
    let mut board = Board { game: words.game(), server: here, solo: choice.contains("computers") };
    let mut rows = around.store.highscores(board, SHOWN).await?;
    if rows.is_empty() && !board.solo && !choice.contains("people") {
        // Someone who has only played computers wants to see that.
        rows = around.store.highscores(Board { solo: true, ..board }, SHOWN).await?;
        board.solo = !rows.is_empty();
    }
    let nameless = || say!(words, "nameless").to_string();
    let mut names = Vec::new();
    for row in &rows {
        names.push(around.store.name_for(row.player, readers).await?.filter(|it| !it.is_empty()));
    }
    let hidden = names.contains(&None);
    let mut known: Vec<_> =
        names.iter().map(|name| name.clone().unwrap_or_else(nameless)).collect();
    tell_apart(&mut known);
    let names: Vec<_> = names
        .iter()
        .zip(known)
        .map(|(name, known)| name.as_ref().map_or_else(nameless, |_| known))
        .collect();

    let title = say!(words, "highscores", game = words.of_game("title"));
    let scope = say!(words, "highscores-scope", overall = here.is_none(), solo = board.solo);
    let lines = rows.iter().zip(&names).map(|(row, name)| {
        say!(
            words,
            "highscores-line",
            rank = row.rank,
            name = Text::quoted(name),
            record = record(row, words)
        )
    });
    let list = if rows.is_empty() { say!(words, "highscores-none") } else { Text::lines(lines) };
    let head = Text::lines([Text::join([title.clone(), scope.clone()], " · "), list]);
    let switch = |overall: bool, solo: bool, label| {
        let choice = [
            words.game().name(),
            if overall { "overall" } else { "here" },
            if solo { "computers" } else { "people" },
            INSTEAD,
        ];
        Button::of_room(Verb::Highscores, choice.join(" "))
            .labelled(say!(words, label, overall = overall, solo = solo), Emphasis::Quiet)
    };
    let wider = server.map(|_| switch(here.is_some(), board.solo, "button-scope"));
    let buttons =
        wider.into_iter().chain([switch(here.is_none(), !board.solo, "button-company")]).collect();
    let provisional = rows.iter().any(|row| row.rating.is_some_and(|it| it.provisional));
    let notes = [
        ("highscores-provisional", provisional),
        ("highscores-nameless", hidden),
        ("highscores-how", true),
    ];
    let foot =
        Text::lines(notes.into_iter().filter(|(_, shown)| *shown).map(|(key, _)| say!(words, key)));
    let content = Content { foot, ..head.clone().into() }.with_actions(buttons);

    let row = |(row, name): (&Highscore, String)| RankRow {
        rank: row.rank,
        player: Player { name, fallback_name: nameless(), computer: false },
        cells: cells(row, board.solo, words).into_iter().map(|(_, cell)| cell).collect(),
    };
    let picture = rows.first().and_then(|first| {
        let columns = cells(first, board.solo, words)
            .into_iter()
            .map(|(key, _)| say!(words, key).to_string())
            .collect();
        let rows = rows.iter().zip(names).map(row).collect();
        Picture::new(
            Ranks { heading: title.to_string(), caption: scope.to_string(), columns, rows },
            &head,
            words,
        )
    });
    let content = around.outbox.draw(&Sheet { picture, ..content.into() }).await;
    Ok(if choice.contains(INSTEAD) { Answer::Menu(content) } else { Answer::Note(content) })
}

/// Such as `1053`, or `1053?` while it is provisional.
fn marked(rating: ShownRating) -> String {
    format!("{}{}", rating.number, if rating.provisional { "?" } else { "" })
}

fn average(row: &Highscore, words: Words) -> String {
    words.decimal(&format!("{:+.2}", row.points as f64 / row.hands.max(1) as f64))
}

/// The picture's columns: each one's heading, and what `row` has there.
fn cells(row: &Highscore, solo: bool, words: Words) -> Vec<(&'static str, String)> {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "–".to_owned());
    let (points, wins) =
        (("column-points", row.points.to_string()), ("column-wins", row.wins.to_string()));
    let cells = match words.game().ranking() {
        Ranking::BestMatch => [("column-best", row.best.to_string()), points, wins],
        Ranking::PointsAHand => [("column-average", average(row, words)), points, wins],
        Ranking::Wins => {
            let median = or_dash(row.reaction_ms.map(|ms| seconds(ms as u32, words).to_string()));
            [wins, ("column-matches", row.matches.to_string()), ("column-median", median)]
        }
    };
    let rating = (!solo).then(|| ("column-rating", or_dash(row.rating.map(marked))));
    cells.into_iter().chain(rating).collect()
}

pub(super) fn record(row: &Highscore, words: Words) -> Text {
    let Highscore { best, times, points, wins, matches, hands, reaction_ms, rating, .. } = *row;
    let totals = [
        say!(words, "record-best", best = best, times = times),
        say!(words, "seat-points", count = points),
    ];
    let mut facts = match words.game().ranking() {
        Ranking::BestMatch => totals.into(),
        Ranking::PointsAHand => {
            let average = say!(
                words,
                "record-average",
                average = Text::plain(average(row, words)),
                hands = hands,
                telling = hands >= TELLING_HANDS
            );
            [average].into_iter().chain(totals).collect()
        }
        Ranking::Wins => Vec::new(),
    };
    facts.push(say!(words, "record-wins", wins = wins, matches = matches));
    facts.extend(
        reaction_ms.map(|ms| say!(words, "record-reaction", time = seconds(ms as u32, words))),
    );
    facts.extend(
        rating.map(|rating| say!(words, "record-rating", rating = Text::plain(marked(rating)))),
    );
    Text::join(facts, " · ")
}
