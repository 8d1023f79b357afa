//! Frames as a busy host paints them. Each is from another table, with new names, a new deal and
//! a style drawn at random, at a random point of its game.

mod games;
mod records;

use bettler_engine::{Card, Rank, Suit};
use bettler_render::{Back, Player, Scene, Style};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

pub(crate) struct Frame {
    pub kind: &'static str,
    pub scene: Scene,
    pub style: Style,
}

type Kind = (&'static str, fn(&mut SmallRng) -> Scene);

const PLAY: [Kind; 5] = [
    ("Bettler table", |rng| games::bettler(rng, false).into()),
    ("Bettler hand", |rng| games::bettler(rng, true).into()),
    ("Sheepshead table", |rng| games::sheepshead(rng, false).into()),
    ("Sheepshead hand", |rng| games::sheepshead(rng, true).into()),
    ("Karuta field", |rng| games::karuta(rng).into()),
];
const RECORDS: [Kind; 3] = [
    ("Replay", |rng| records::replay(rng).into()),
    ("Highscores", |rng| records::highscores(rng).into()),
    ("Ratings", |rng| records::ratings(rng).into()),
];

/// Frame `n` of the stream. The first eight are one of each kind, and three in every 33 are
/// replays, highscores or plots.
pub(crate) fn nth(n: u64) -> Frame {
    let mut kinds = RECORDS.iter().chain(PLAY.iter().cycle());
    let (kind, scene) = *kinds.nth((n % 33) as usize).expect("a cycle has no end");
    let rng = &mut SmallRng::seed_from_u64(n);
    let style =
        Style { back: pick(rng, &Back::ALL), four_colour: rng.random(), large: rng.random() };
    Frame { kind, scene: scene(rng), style }
}

fn pick<T: Copy>(rng: &mut SmallRng, among: &[T]) -> T {
    *among.choose(rng).expect("something to pick")
}

/// The cards from `lowest` up, shuffled.
fn deck(rng: &mut SmallRng, lowest: Rank) -> Vec<Card> {
    let ranks = Rank::ALL.into_iter().filter(|&rank| rank >= lowest);
    let mut deck: Vec<_> =
        ranks.flat_map(|rank| Suit::ALL.map(|suit| Card::new(rank, suit))).collect();
    deck.shuffle(rng);
    deck
}

fn player(rng: &mut SmallRng, seat: usize) -> Player {
    Player { name: name(rng), fallback_name: format!("Seat {}", seat + 1), computer: false }
}

/// One name in five is not plain Latin, and one in ten needs the machine's fonts.
fn name(rng: &mut SmallRng) -> String {
    const LATIN: [&str; 2] = ["bcdfghjklmnprstvwxz", "aaeeiioouuyäé"];
    let letter = |rng: &mut SmallRng, first: u32, count: u32| {
        char::from_u32(first + rng.random_range(0..count)).expect("a letter")
    };
    match rng.random_range(0..100) {
        0..45 => word(rng, LATIN),
        45..60 => format!("{}_{}", word(rng, LATIN).to_lowercase(), rng.random_range(0..1000)),
        60..80 => format!("{} {}", word(rng, LATIN), word(rng, LATIN)),
        80..87 => word(rng, ["бвгджзклмнпрстфхчш", "аеиоуыя"]),
        87..90 => word(rng, ["βγδζθκλμνπρστφχ", "αεηιουω"]),
        90..95 => format!("{} {}", word(rng, LATIN), letter(rng, 0x1f400, 60)),
        95..97 => word(rng, ["بتجحدرزسعفقكلمن", "اوي"]),
        _ => (0..3).map(|_| letter(rng, 0x4e00, 3000)).collect(),
    }
}

fn word(rng: &mut SmallRng, alphabets: [&str; 2]) -> String {
    let alphabets = alphabets.map(|letters| Vec::from_iter(letters.chars()));
    let letters: Vec<char> =
        (0..rng.random_range(3..11)).map(|n| pick(rng, &alphabets[n % 2])).collect();
    letters[0].to_uppercase().chain(letters[1..].iter().copied()).collect()
}
