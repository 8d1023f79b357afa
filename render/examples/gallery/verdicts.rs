//! Sample ends of deals and matches.

use bettler_render::{Emblem, Pile, Scene, Verdict, VerdictRow};

use crate::crowds::{ENGLISH, GERMAN, role};
use crate::tables::cards;
use crate::tricks::{badge, player};

pub(crate) fn texts(words: &str) -> Vec<String> {
    words.split(' ').map(str::to_owned).collect()
}

fn pile(label: &str, text: &str) -> Pile {
    Pile { label: label.to_owned(), cards: cards(text) }
}

/// A hand of Sheepshead, which the picker and the partner have won.
fn hand(seats: usize) -> Verdict {
    let row = |n: usize| VerdictRow {
        player: player(n),
        role: [badge(Emblem::Crown, "Picker"), badge(Emblem::Rings, "Partner")].get(n).cloned(),
        won: n < 2,
        own: n == 2,
        cells: texts(["-1 +2 +1", "+4 +1 +5", "-2 -1 -3"][n.min(2)]),
        ..VerdictRow::default()
    };
    Verdict {
        heading: "Hand 2 of 5".to_owned(),
        caption: "Sheepshead".to_owned(),
        headline: "Anna & Jonas win".to_owned(),
        detail: "74 to 46 · no schneider".to_owned(),
        columns: texts("1 2 Total"),
        rows: (0..seats).map(row).collect(),
        footnotes: Vec::new(),
        piles: vec![pile("Blind", "QH 8S"), pile("Bury", "AC 10S")],
    }
}

fn result(rows: usize) -> Verdict {
    let row = |n: usize| VerdictRow {
        player: player(n % 8),
        place: Some(n + 1),
        won: n == 0,
        own: n == 1,
        cells: texts(&format!("+2 -12 +4 0 -1 {:+}", 14 - 5 * n as i32)),
        note: if n % 4 == 3 { String::new() } else { format!("15{n}2 (+1{n})") },
        role: None,
    };
    Verdict {
        heading: "Endstand".to_owned(),
        caption: "Sheepshead".to_owned(),
        headline: "Anna gewinnt".to_owned(),
        detail: "Du bist auf Platz 2 · Wertung 1512 (+11)".to_owned(),
        columns: texts("1 2 3 4 5 Gesamt"),
        rows: (0..rows).map(row).collect(),
        footnotes: Vec::new(),
        piles: Vec::new(),
    }
}

/// A round of President for eight.
fn round(labels: [&str; 5], columns: &str) -> Verdict {
    let columns = texts(columns);
    let row = |n: usize| VerdictRow {
        player: player((n + 3) % 8),
        role: Some(role(labels, n, 8)),
        place: Some(n + 1),
        won: n == 0,
        own: n == 5,
        cells: [vec![7 - n; columns.len() - 1], vec![(7 - n) * (columns.len() - 1)]]
            .concat()
            .iter()
            .map(usize::to_string)
            .collect(),
        note: String::new(),
    };
    Verdict {
        heading: format!("Round {} of 5", columns.len() - 1),
        caption: "President".to_owned(),
        headline: "Otto is President".to_owned(),
        detail: "Mira is Beggar".to_owned(),
        rows: (0..8).map(row).collect(),
        columns,
        footnotes: Vec::new(),
        piles: Vec::new(),
    }
}

pub(crate) fn all() -> Vec<(&'static str, Scene)> {
    let mut crowded = hand(8);
    crowded.rows.iter_mut().for_each(|row| (row.won, row.own) = (!row.won, row.own));
    crowded.headline = "The defenders win".to_owned();
    crowded.piles[1] = pile("Gedrückt", "AC 10S KS 9H 8H 7H QD JD");
    crowded.piles.push(pile("Under", "7C"));
    let mut stopped = Verdict { headline: "Nobody wins".to_owned(), ..result(4) };
    stopped.rows.iter_mut().for_each(|row| (row.won, row.place) = (false, None));
    let mut race = Verdict { columns: texts("Taken Stolen Median Left"), ..result(2) };
    race.rows.iter_mut().for_each(|row| row.cells = texts("12 3 1.42\u{a0}s 0"));
    vec![
        ("verdict-hand-3", hand(3).into()),
        ("verdict-hand-5", hand(5).into()),
        ("verdict-hand-8", crowded.into()),
        ("verdict-round-8", round(ENGLISH, "1 2 3 Total").into()),
        ("verdict-round-8-german", round(GERMAN, "1 2 3 4 5 Gesamt").into()),
        ("verdict-match-2", race.into()),
        ("verdict-match-5", result(5).into()),
        ("verdict-match-10", result(10).into()),
        ("verdict-stopped", stopped.into()),
    ]
}
