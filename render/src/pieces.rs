//! Everything a picture is put together from, drawn on first use and kept for the next.

use std::sync::{Arc, Mutex, PoisonError};

use bettler_engine::{Card, Rank, Suit};

use crate::art::{self, Cloth, Face, Icon, Panel, Plain, Trace};
use crate::cache::Cache;
use crate::palette::Colour;
use crate::sprite::Sprite;
use crate::style::Back;
use crate::text::{Line, Typesetter};

/// Holds all that decides a sprite's pixels, which is why the cache cannot change a picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    /// The room and the table.
    Backdrop(Cloth),
    /// A blank card, for the next four to lie on.
    Paper {
        dimmed: bool,
        width: i32,
        height: i32,
    },
    Face {
        face: Face,
        width: i32,
    },
    Rank {
        rank: Rank,
        plain: Plain,
    },
    Suit {
        suit: Suit,
        trump: bool,
        plain: Plain,
    },
    /// A card too small for more than its index.
    Tile {
        card: Card,
        ink: Colour,
        width: i32,
        height: i32,
    },
    Back {
        back: Back,
        width: i32,
        height: i32,
    },
    /// The backs of a seat's cards, spread upwards or downwards.
    Fan {
        back: Back,
        cards: usize,
        width: i32,
        upwards: bool,
    },
    Panel {
        panel: Panel,
        width: i32,
        height: i32,
    },
    Icon {
        icon: Icon,
        size: i32,
        colour: Colour,
    },
    /// A line of a plot, as its legend shows it.
    Sample(Trace),
    Text(Line),
}

/// Room for the artwork of all games in all styles.
const ART_BYTES: usize = 24 << 20;
/// Room for the words that all tables share. A name is quicker set again than kept.
const TEXT_BYTES: usize = 3 << 20;

pub(crate) struct Pieces {
    typesetter: Typesetter,
    art: Mutex<Cache<Piece, Arc<Sprite>>>,
    /// Apart, so that ever new names cannot push out the artwork.
    text: Mutex<Cache<Piece, Arc<Sprite>>>,
}

impl Pieces {
    pub(crate) fn new(typesetter: Typesetter) -> Pieces {
        let [art, text] = [ART_BYTES, TEXT_BYTES].map(|bytes| Mutex::new(Cache::new(bytes)));
        Pieces { typesetter, art, text }
    }

    pub(crate) fn typesetter(&self) -> &Typesetter {
        &self.typesetter
    }

    pub(crate) fn get(&self, piece: Piece) -> Arc<Sprite> {
        let (cache, key_bytes) = match &piece {
            Piece::Text(line) => (&self.text, line.bytes()),
            _ => (&self.art, 0),
        };
        let cache = || cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sprite) = cache().get(&piece) {
            return sprite;
        }
        // Drawn outside the lock: two threads may do the same work, but neither waits.
        let sprite = Arc::new(self.draw(&piece));
        cache().insert(piece, Arc::clone(&sprite), key_bytes + sprite.bytes());
        sprite
    }

    fn draw(&self, piece: &Piece) -> Sprite {
        let pixmap = match *piece {
            Piece::Backdrop(cloth) => art::backdrop(cloth),
            Piece::Face { face, width } => art::face(face, width),
            Piece::Paper { dimmed, width, height } => art::paper(dimmed, width, height),
            Piece::Rank { rank, plain } => art::plain_rank(rank, plain),
            Piece::Suit { suit, trump, plain } => art::plain_suit(suit, trump, plain),
            Piece::Tile { card, ink, width, height } => art::tile(card, ink, width, height),
            Piece::Back { back, width, height } => art::face_down(back, width, height),
            Piece::Fan { back, cards, width, upwards } => art::fan(back, cards, width, upwards),
            Piece::Sample(trace) => art::sample(trace),
            Piece::Panel { panel, width, height } => art::panel(panel, width, height),
            Piece::Icon { icon, size, colour } => art::icon(icon, size, colour),
            Piece::Text(ref line) => return self.typesetter.set(line).unwrap_or_default(),
        };
        pixmap.as_ref().map(Sprite::new).unwrap_or_default()
    }
}
