//! Replays, highscores and ratings.

use bettler_engine::Rank;
use bettler_render::{HandCard, OpenHands, OpenSeat, Plot, RankRow, Ranks, Series};
use rand::Rng;
use rand::rngs::SmallRng;

use super::games::is_trump;
use super::{deck, name, pick, player};

pub(super) fn replay(rng: &mut SmallRng) -> OpenHands {
    let (seats, lowest) = pick(rng, &[(4, Rank::Six), (5, Rank::Seven)]);
    let (mut deck, turn) = (deck(rng, lowest), rng.random_range(0..seats));
    let held = rng.random_range(1..=deck.len() / seats);
    let seat = |seat: usize| {
        let mut cards = deck.split_off(deck.len() - held);
        let played = cards.drain(..usize::from(seat < turn)).map(Some).collect();
        let hold = |card| HandCard { trump: seats == 5 && is_trump(card), ..HandCard::new(card) };
        OpenSeat {
            player: player(rng, seat),
            note: format!("{:+}", rng.random_range(-12..=12)),
            cards: cards.into_iter().map(hold).collect(),
            played,
            best: seat + 1 == turn,
            on_turn: seat == turn,
        }
    };
    let seats: Vec<_> = (0..seats).map(seat).collect();
    OpenHands {
        heading: format!("Step {} of 48", rng.random_range(1..=48)),
        caption: format!("{} to play", seats[turn].player.name),
        seats,
        reversed: None,
    }
}

pub(super) fn highscores(rng: &mut SmallRng) -> Ranks {
    let row = |n: usize| RankRow {
        rank: n + 1,
        own: false,
        player: player(rng, n),
        cells: [12, 900, 90, 1400].map(|most| rng.random_range(most / 2..most).to_string()).into(),
    };
    Ranks {
        heading: "Highscores".to_owned(),
        caption: "Bettler on this server".to_owned(),
        columns: ["Best", "Points", "Wins", "Rating"].map(str::to_owned).into(),
        rows: (0..10).map(row).collect(),
    }
}

pub(super) fn ratings(rng: &mut SmallRng) -> Plot {
    let games = &["Bettler", "Sheepshead", "American Karuta"][..rng.random_range(1..=3)];
    let series = |label: &&str| {
        let (count, mut rating) = (rng.random_range(1..=200_i64), 1000);
        let point = |n: i64| {
            rating += rng.random_range(-15..=15);
            (n * 1_000_000 / count, rating)
        };
        Series { label: (*label).to_owned(), points: (0..count).map(point).collect() }
    };
    Plot {
        in_tenths: false,
        series: games.iter().map(series).collect(),
        heading: "Rating".to_owned(),
        caption: name(rng),
        first: format!("2026-11-{}", rng.random_range(10..=30)),
        last: format!("2026-12-{}", rng.random_range(10..=31)),
    }
}
