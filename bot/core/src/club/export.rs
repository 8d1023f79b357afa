//! Standings as CSV, for a spreadsheet.

use bettler_engine::Typed;

use super::season::SeasonLine;
use super::{Night, Roster, Season};
use crate::port::Attachment;
use crate::prose::{Locale, say};

/// Without it, Excel reads the file in the computer's own code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A spreadsheet shows a cell that begins with an apostrophe as text. Where it parts cells at a
/// semicolon, what follows one could begin a cell too.
fn as_text(name: &str) -> String {
    let guarded = |piece: &str| {
        let is_formula =
            Typed::plain(piece).trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    name.split_inclusive([';', ',']).map(guarded).collect()
}

fn file(file_name: String, rows: Vec<Vec<String>>, locale: Locale) -> Option<Attachment> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    rows.iter().try_for_each(|row| writer.write_record(row)).ok()?;
    let description = say!(locale, "club-file").to_string();
    Some(Attachment { file_name, bytes: writer.into_inner().ok()?, description })
}

fn titles(line: &str) -> Vec<String> {
    line.split(',').map(str::to_owned).collect()
}

/// With each player's points in each round that counts.
pub fn night_file(night: &Night, roster: &Roster, locale: Locale) -> Option<Attachment> {
    let (names, is_duplicate) = (roster.names(locale), night.format.is_duplicate);
    let rounds: Vec<_> = night.rounds.iter().filter(|it| !is_duplicate || it.is_done()).collect();
    let average = if is_duplicate { "percent" } else { "points_a_hand" };
    let mut rows = vec![titles(&format!("place,name,{average},points,hands,hands_won,correction"))];
    rows[0].extend((1..=rounds.len()).map(|number| format!("round_{number}")));
    for line in night.standings() {
        let mut row = vec![line.place.to_string(), as_text(names.bare(line.player))];
        row.push(format!("{:.3}", line.average));
        row.extend(
            [line.points, line.hands as i32, line.won as i32, line.correction]
                .map(|it| it.to_string()),
        );
        for round in &rounds {
            let people = round.tables.iter().filter_map(|it| it.scores()).flat_map(|it| &it.people);
            let own = people.filter(|it| it.player == line.player).flat_map(|it| &it.points);
            let sum = own.flatten().copied().reduce(|sum, points| sum + points);
            row.push(sum.map(|it| it.to_string()).unwrap_or_default());
        }
        rows.push(row);
    }
    let date = night.zone.date(night.began_at());
    file(format!("{}-{date}.csv", night.format.game.name()), rows, locale)
}

pub fn season_file(
    season: &Season,
    lines: &[SeasonLine],
    roster: &Roster,
    locale: Locale,
) -> Option<Attachment> {
    let (names, mut rows) =
        (roster.names(locale), vec![titles("place,name,score,nights,wins,points,hands")]);
    for line in lines {
        let numbers =
            [line.score, line.nights as i32, line.wins as i32, line.points, line.hands as i32];
        let first = [line.place.to_string(), as_text(names.bare(line.player))];
        rows.push(first.into_iter().chain(numbers.map(|it| it.to_string())).collect());
    }
    file(format!("season-{}.csv", season.days[0]), rows, locale)
}

#[test]
fn a_name_is_never_a_formula() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("+49 170", "'+49 170"),
        ("-Ann-", "'-Ann-"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝1+1", "'＝1+1"),
        ("\"=1+1", "'\"=1+1"),
        ("Ann;=1+1", "Ann;'=1+1"),
        ("Ann-Marie, Jr.", "Ann-Marie, Jr."),
    ] {
        assert_eq!(as_text(name), cell);
    }
}
