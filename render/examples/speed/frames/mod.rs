//! Frames as a busy host paints them. Each is from another table, with new names, a new deal and
//! a style drawn at random, at a random point of its game.

mod games;
mod records;

use std::io::Cursor;
use std::sync::LazyLock;

use bettler_engine::{Card, Rank, Suit};
use bettler_render::{Avatar, AvatarKey, Back, Player, Scene, Style};
use image::{ImageFormat, Rgb, RgbImage};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

const AVATARS: u64 = 24;

pub(crate) struct Frame {
    pub kind: &'static str,
    pub scene: Scene,
    pub style: Style,
}

type Kind = (&'static str, fn(&mut SmallRng) -> Scene);

const PLAY: [Kind; 7] = [
    ("Bettler table", |rng| games::bettler(rng, false).into()),
    ("Bettler hand", |rng| games::bettler(rng, true).into()),
    ("President table", |rng| games::president(rng, false).into()),
    ("President hand", |rng| games::president(rng, true).into()),
    ("Sheepshead table", |rng| games::sheepshead(rng, false).into()),
    ("Sheepshead hand", |rng| games::sheepshead(rng, true).into()),
    ("Karuta field", |rng| games::karuta(rng).into()),
];
const RECORDS: [Kind; 3] = [
    ("Replay", |rng| records::replay(rng).into()),
    ("Highscores", |rng| records::highscores(rng).into()),
    ("Ratings", |rng| records::ratings(rng).into()),
];

/// Frame `n` of the stream. The first ten are one of each kind, and three in every 38 are
/// replays, highscores or plots.
pub(crate) fn nth(n: u64) -> Frame {
    let mut kinds = RECORDS.iter().chain(PLAY.iter().cycle());
    let (kind, scene) = *kinds.nth((n % 38) as usize).expect("a cycle has no end");
    let rng = &mut SmallRng::seed_from_u64(n);
    let style =
        Style { back: pick(rng, &Back::ALL), four_colour: rng.random(), large: rng.random() };
    Frame { kind, scene: scene(rng), style }
}

/// Soft waves of colour, which have as few flat areas as a photograph.
pub(crate) fn avatar(key: AvatarKey) -> Option<Avatar> {
    static ALL: LazyLock<Vec<Avatar>> = LazyLock::new(|| (0..AVATARS).map(waves).collect());
    ALL.get(key.0 as usize).cloned()
}

fn waves(seed: u64) -> Avatar {
    let waves: [[f32; 3]; 3] = SmallRng::seed_from_u64(seed).random();
    let picture = RgbImage::from_fn(128, 128, |x, y| {
        let angle = |[across, down, shift]: [f32; 3]| {
            (across * x as f32 + down * y as f32) / 16.0 + shift * 6.0
        };
        Rgb(waves.map(|wave| (128.0 + 100.0 * angle(wave).sin()) as u8))
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).expect("a Vec takes any write");
    Avatar::decode(file.get_ref()).expect("it is small enough")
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
    let (name, fallback_name) = (name(rng), format!("Seat {}", seat + 1));
    // Two in three have an avatar.
    let avatar = Some(AvatarKey(rng.random_range(0..AVATARS * 3 / 2)));
    Player { name, fallback_name, computer: false, avatar }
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
