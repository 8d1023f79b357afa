//! Sample highscores, ratings and replays.

use bettler_engine::{Card, Rank, Suit};
use bettler_render::{HandCard, OpenHands, OpenSeat, Plot, RankRow, Ranks, Scene, Series};

use crate::tricks::player;

const DAY: i64 = 86_400_000;

fn ranks(rows: usize, columns: [&str; 4], best: fn(usize) -> String) -> Ranks {
    let row = |n: usize| RankRow {
        rank: n + 1,
        own: false,
        player: player(n % 8),
        cells: vec![
            best(n),
            (412 - 37 * n).to_string(),
            (31 - 3 * n).to_string(),
            (1143 - 21 * n).to_string(),
        ],
    };
    Ranks {
        heading: "Highscores".to_owned(),
        caption: "Bettler on this server".to_owned(),
        columns: columns.map(str::to_owned).into(),
        rows: (0..rows).map(row).collect(),
    }
}

/// Ratings that wander from 1000, over 24 days.
fn plot(series: &[(&str, i64)]) -> Plot {
    let series = (1..).zip(series).map(|(seed, &(label, count)): (i64, _)| {
        let points = (0..count).scan(1000, |rating, n| {
            let point = (n * 24 * DAY / count, *rating);
            *rating += ((n + seed).pow(3) * 7919 % 211 % 33 - 14 - seed) as i32;
            Some(point)
        });
        Series { label: label.to_owned(), points: points.collect() }
    });
    Plot {
        in_tenths: false,
        heading: "Rating".to_owned(),
        caption: "Anna".to_owned(),
        series: series.collect(),
        first: "2026-12-01".to_owned(),
        last: "2026-12-25".to_owned(),
    }
}

/// Seat 1 holds `extra` cards more, and the seat before the last is on turn.
fn open(seats: usize, held: usize, extra: usize, played: usize) -> OpenHands {
    let mut deck =
        (0..).map(|n| n * 23 % 52).map(|n| Card::new(Rank::ALL[n / 4], Suit::ALL[n % 4]));
    let is_trump = |card: Card| {
        played == 1
            && (matches!(card.rank(), Rank::Queen | Rank::Jack) || card.suit() == Suit::Diamonds)
    };
    let seat = |n: usize| {
        let count = held + if n == 1 { extra } else { 0 };
        let hold = |card| HandCard { trump: is_trump(card), ..HandCard::new(card) };
        let mut cards: Vec<_> = deck.by_ref().take(count).map(hold).collect();
        cards.sort_by_key(|held| (!held.trump, held.card.rank()));
        cards[held..].iter_mut().for_each(|held| held.marked = true);
        let played = deck.by_ref().take(if n + 2 == seats { 0 } else { played });
        OpenSeat {
            player: player(n),
            note: ["Geber · −2", "Picker · +4", "Vizepräsidentin · 12", "0"][n % 4].to_owned(),
            cards,
            played: played.map(|card| (n != 4).then_some(card)).collect(),
            best: n == 0,
            on_turn: n + 2 == seats,
        }
    };
    OpenHands {
        heading: "Step 12 of 48".to_owned(),
        caption: "Anna leads the trick".to_owned(),
        seats: (0..seats).map(seat).collect(),
        reversed: (seats == 8 && played == 4).then(|| "Revolution: 3 is high".to_owned()),
    }
}

fn with_jokers(mut scene: OpenHands) -> OpenHands {
    for (seat, joker) in scene.seats.iter_mut().zip([Card::BLACK_JOKER, Card::RED_JOKER]) {
        seat.cards.last_mut().expect("a card").card = joker;
    }
    scene
}

pub(crate) fn all() -> Vec<(&'static str, Scene)> {
    let english = ["Best", "Points", "Wins", "Rating"];
    let mut german =
        ranks(11, ["Bestleistung", "Punkte", "Siege", "Wertung"], |n| format!("1,{} s", 42 + n));
    german.rows[1].player.name = "W".repeat(200);
    german.rows[2].player.name = "\u{202e}\u{200b}".to_owned();
    (german.rows[10].rank, german.rows[10].own) = (1204, true);
    let one = Plot { first: "2026-12-25".to_owned(), ..plot(&[("Bettler", 1)]) };
    vec![
        ("ranks-10", ranks(10, english, |n| (12 - n).to_string()).into()),
        ("ranks-3", ranks(3, english, |n| format!("+0.{}", 35 - n)).into()),
        ("ranks-german", german.into()),
        ("plot-1", plot(&[("Bettler", 9)]).into()),
        ("plot-3", plot(&[("Bettler", 200), ("American Karuta", 14), ("Sheepshead", 40)]).into()),
        ("plot-point", one.into()),
        ("open-2", open(2, 13, 0, 2).into()),
        ("open-3", open(3, 10, 2, 1).into()),
        ("open-3-full", with_jokers(open(3, 18, 1, 4)).into()),
        ("open-8-full", with_jokers(open(8, 7, 2, 4)).into()),
        ("open-4", open(4, 13, 0, 4).into()),
        ("open-5", open(5, 6, 2, 1).into()),
        ("open-6", open(6, 8, 0, 3).into()),
        ("open-8", open(8, 4, 4, 1).into()),
    ]
}
