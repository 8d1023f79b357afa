//! Sample tables of President: up to eight seats, full hands, jokers and revolutions.

use bettler_render::{Emblem, Role, Table};

use crate::tables::{cards, holding, table};
use crate::tricks::badge;

pub(crate) const ENGLISH: [&str; 5] =
    ["President", "Vice-President", "Citizen", "Vice-Beggar", "Beggar"];
pub(crate) const GERMAN: [&str; 5] =
    ["Präsident", "Vizepräsident", "Bürger", "Vizebettler", "Bettler"];

/// The role of whoever finished at `place`, counted from 0.
pub(crate) fn role(labels: [&str; 5], place: usize, seats: usize) -> Role {
    use Emblem::{Bowl, Crown, House, Medal, Spoon};
    let index = match (place, seats - place) {
        (0, _) => 0,
        (_, 1) => 4,
        (1, 3..) => 1,
        (2.., 2) => 3,
        _ => 2,
    };
    badge([Crown, Medal, House, Spoon, Bowl][index], labels[index])
}

/// Seat 0 is on turn, and the last seat is President.
fn president(seats: usize, caption: &str, plays: &[(u8, &str)], notes: &[(usize, &str)]) -> Table {
    let mut scene = table(seats, caption, 0, plays);
    for (n, seat) in scene.seats.iter_mut().enumerate() {
        let place = (n + 1) % seats;
        (seat.role, seat.cards) = (Some(role(ENGLISH, place, seats)), 54 / seats - n % 3);
        seat.score = (seats - 1 - place).to_string();
    }
    for &(seat, note) in notes {
        scene.seats[seat].note = Some(note.to_owned());
    }
    scene
}

fn reversed(scene: Table, words: &str) -> Table {
    Table { reversed: Some(words.to_owned()), ..scene }
}

fn hinted(mut scene: Table, hinted: &str, chosen: &str) -> Table {
    for held in scene.hand.iter_mut().flat_map(|hand| &mut hand.cards) {
        held.hinted = cards(hinted).contains(&held.card);
        held.chosen = cards(chosen).contains(&held.card);
    }
    scene
}

pub(crate) fn all() -> Vec<(String, Table)> {
    let mut scenes = Vec::new();
    for (seats, size) in (5..=8).flat_map(|seats| (1..=4).map(move |size| (seats, size))) {
        let set = |rank: &str| -> String {
            "CDHS".chars().take(size).map(|suit| format!("{rank}{suit} ")).collect()
        };
        let sets = ["3", "5", "6", "8", "10", "J", "Q"].map(set);
        // The play to beat moves round the table from one picture to the next.
        let plays = Vec::from_iter(
            (1..=seats as u8 + 1 - size.max(2) as u8).zip(sets.iter().map(String::as_str)),
        );
        let notes =
            [(1, "Skipped"), (2, "Out 1st"), (seats / 2, "Loses turn"), (seats - 1, "Skipped")];
        let scene = president(seats, "Anna to play", &plays, &notes);
        scenes.push((format!("president-{seats}-by-{size}"), scene));
    }

    let full = "3C 3H 4D 5S 6C 6D 8H 9S 10C 10D 10H JC JH QS KD AS 2H XB XR";
    let giving = holding(&president(3, "Give a card", &[], &[]), 0, full, Some(full), "XR");
    let pair = president(3, "Your turn: beat 9 9", &[(1, "7C 7H"), (2, "9C 9D")], &[]);
    let pair = holding(&pair, 0, full, Some("10C 10D 10H JC JH XB XR"), "");
    let mut both = president(4, "Give two cards", &[], &[]);
    both.seats[3].on_turn = true;
    let sixteen = "3C 3H 4D 5S 6C 8H 9S 10C 10D JC JH QS KD AS 2H XB";
    let both = holding(&both, 0, sixteen, Some(sixteen), "2H XB");
    let joker = [(2, "KC KD KH"), (4, "2C 2D 2S"), (5, "XR")];
    let joker = president(6, "Дмитрий wins the trick", &joker, &[(0, "Skipped"), (3, "Skipped")]);
    let fours = [(5, "9C 9D 9H 9S")];
    let notes = [(3, "Als 1. fertig"), (4, "Setzt aus"), (6, "Gepasst"), (7, "Gepasst")];
    let mut german = president(8, "Du bist dran: schlage 9 9 9 9", &fours, &notes);
    for (n, seat) in german.seats.iter_mut().enumerate() {
        seat.role = Some(role(GERMAN, n, 8));
    }
    let german = holding(&german, 0, "AS JD 5C 5D 5H 5S XB", Some("5C 5D 5H 5S XB"), "");
    let low = president(4, "To beat: 4", &[(1, "QH"), (2, "8S"), (3, "4D")], &[]);
    let named = [
        ("give-19", hinted(giving, "4D", "3H")),
        ("hand-19", hinted(pair, "JC JH", "")),
        ("give-16", hinted(both, "4D 5S", "4D")),
        ("joker", holding(&joker, 0, "4C JS JH XB", None, "")),
        ("revolution-8", reversed(german, "Revolution: Niedrig sticht")),
        ("revolution-4", reversed(low, "Revolution: low beats high")),
    ];
    scenes.extend(named.map(|(name, scene)| (format!("president-{name}"), scene)));
    scenes
}
