//! Cards and moves, typed and in notation. An input's first byte picks a position in one of the
//! games.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use bettler_engine::{Game, Misread, Seat, Time, Viewer, catalog};

use super::assert_short;
use super::playing::{play, tables};

const SPOKEN: [&str; 20] = [
    "the red joker",
    "give two 3s and XB",
    "queen of hearts and the ten of spades.",
    "a pair of 8s",
    "both kings",
    "triple 9, 2xq",
    "Q♥\u{fe0f} ♠10 🔟♣",
    "give back one six",
    "pick it up",
    "no thanks",
    "call clubs unknown",
    "discard my ace's",
    "lead a jack of diamonds",
    "Send B 3!",
    "OK, I’ll play ٩×２ please",
    "no, I won't pick this time",
    "I call the heart",
    "bury the ace and king of clubs",
    "all my 8s, queens of hearts and spades",
    "I'll take b3 ;D",
];

pub(crate) struct Position {
    /// The legal moves, in notation.
    pub(crate) legal: Vec<String>,
    /// Checks all that must hold for a text, and gives the notation of the move that it means.
    pub(crate) read: Reader,
}

type Reader = Box<dyn Fn(&str) -> Result<String, Misread> + Send + Sync>;

pub(crate) static POSITIONS: LazyLock<Vec<Position>> =
    LazyLock::new(|| catalog!(positions).into_iter().flatten().collect());

/// For each table, one position for each mix of kinds of move, the seat with none included.
fn positions<G: Game>() -> Vec<Position> {
    let mut positions = Vec::new();
    for options in tables::<G>().iter().take(4) {
        let mut seen = BTreeSet::new();
        let mut visit = |game: &G, now| {
            for seat in Seat::all(game.seats()) {
                let legal: Vec<_> = game.choices(seat).iter().map(G::Move::to_string).collect();
                let kind =
                    |notation: &String| notation.replace(|c| !matches!(c, 'f'..='u' | ' '), "");
                if seen.insert(legal.iter().map(kind).collect::<BTreeSet<_>>()) {
                    let (game, view) = (game.clone(), game.view(Viewer::Seat(seat)));
                    let read = Box::new(move |text: &str| read(&game, &view, seat, now, text));
                    positions.push(Position { legal, read });
                }
            }
        };
        for seed in 0..if G::TIMED { 1 } else { 24 } {
            play(options, seed, &mut visit);
        }
    }
    positions
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (index, Position { legal, .. }) in POSITIONS.iter().enumerate() {
        let index = u8::try_from(index).expect("one byte picks a position");
        let notations = legal.first().into_iter().chain(legal.last()).map(String::as_str);
        let texts = notations.chain([SPOKEN[usize::from(index) % SPOKEN.len()]]);
        seeds.extend(texts.map(|text| [&[index], text.as_bytes()].concat()));
    }
    seeds
}

pub(crate) fn check(input: &[u8]) {
    if let [index, text @ ..] = input {
        let position = &POSITIONS[usize::from(*index) % POSITIONS.len()];
        (position.read)(&String::from_utf8_lossy(text)).ok();
    }
}

fn read<G: Game>(
    game: &G,
    view: &G::View,
    seat: Seat,
    now: Time,
    text: &str,
) -> Result<String, Misread> {
    let is_legal_or_refused = |chosen: &G::Move| {
        assert_eq!(chosen.to_string().parse().ok().as_ref(), Some(chosen));
        let made = game.clone().act(seat, chosen, now);
        assert_eq!(made.is_ok(), game.choices(seat).contains(chosen), "{chosen}");
        made.err().iter().for_each(assert_short);
    };
    let shouted = format!(" {} ", text.to_ascii_uppercase().replace(' ', " \t"));

    let written = text.parse::<G::Move>().inspect_err(assert_short).ok();
    assert_eq!(shouted.parse().ok(), written);
    written.iter().for_each(is_legal_or_refused);

    let meant = G::interpret(view, text);
    if text.len() <= 200 {
        assert_eq!(G::interpret(view, &format!("{shouted}.")), meant);
        if let Some(legal) = written.filter(|chosen| game.choices(seat).contains(chosen)) {
            assert_eq!(meant, Ok(legal));
        }
    }
    match &meant {
        Ok(chosen) => is_legal_or_refused(chosen),
        Err(Misread::Ambiguous(candidates)) => {
            assert!((2..=6).contains(&candidates.len()), "{candidates:?}");
            assert_eq!(candidates.iter().collect::<BTreeSet<_>>().len(), candidates.len());
            for candidate in candidates {
                let typed = G::interpret(view, candidate);
                let unknown = matches!(typed, Err(Misread::NoMove | Misread::UnknownWord(_)));
                assert!(!unknown, "{candidate:?} is offered and cannot be typed");
            }
        }
        Err(Misread::UnknownWord(word)) => assert!((1..=24).contains(&word.chars().count())),
        Err(Misread::TooFew { held, wanted, .. }) => assert!(held < wanted),
        Err(Misread::NoMove | Misread::NoCards | Misread::Twice(_) | Misread::TooLong) => {}
    }
    meant.map(|chosen| chosen.to_string())
}
