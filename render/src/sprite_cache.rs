//! The sprites that pictures are made of, each drawn on first use and then cached.

use std::sync::{Arc, Mutex, PoisonError};

use bettler_engine::{Card, Rank};

use crate::art::{self, Backdrop, Face, Icon, LineStyle, Panel, Pip, Plain};
use crate::cache::Cache;
use crate::palette::Colour;
use crate::sprite::Sprite;
use crate::style::Back;
use crate::text::{Line, Typesetter};

/// Everything that decides a sprite's pixels, so a cached sprite always equals a fresh one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpriteKey {
    /// The table.
    Backdrop(Backdrop),
    /// A blank card, drawn under a `Face`, `Rank`, `Suit` or `Tile`.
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
        pip: Pip,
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
    Sample(LineStyle),
    Text(Line),
}

/// Enough for the artwork of all games in all styles.
const ART_BYTES: usize = 28 << 20;
/// Enough for the text that all tables share. Players' names are cheap to draw again.
const TEXT_BYTES: usize = 6 << 20;

pub(crate) struct SpriteCache {
    typesetter: Typesetter,
    art: Mutex<Cache<SpriteKey, Arc<Sprite>>>,
    /// A cache of its own, so that a stream of new names cannot evict the artwork.
    text: Mutex<Cache<SpriteKey, Arc<Sprite>>>,
}

impl SpriteCache {
    pub(crate) fn new(typesetter: Typesetter) -> SpriteCache {
        let [art, text] = [ART_BYTES, TEXT_BYTES].map(|bytes| Mutex::new(Cache::new(bytes)));
        SpriteCache { typesetter, art, text }
    }

    pub(crate) fn typesetter(&self) -> &Typesetter {
        &self.typesetter
    }

    pub(crate) fn get(&self, key: SpriteKey) -> Arc<Sprite> {
        let (cache, key_bytes) = match &key {
            SpriteKey::Text(line) => (&self.text, line.bytes()),
            _ => (&self.art, 0),
        };
        let cache = || cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sprite) = cache().get(&key) {
            return sprite;
        }
        // Drawn outside the lock: two threads may do the same work, but neither waits.
        let sprite = Arc::new(self.draw(&key));
        cache().insert(key, Arc::clone(&sprite), key_bytes + sprite.bytes());
        sprite
    }

    fn draw(&self, key: &SpriteKey) -> Sprite {
        let pixmap = match *key {
            SpriteKey::Backdrop(kind) => art::backdrop(kind),
            SpriteKey::Face { face, width } => art::face(face, width),
            SpriteKey::Paper { dimmed, width, height } => art::paper(dimmed, width, height),
            SpriteKey::Rank { rank, plain } => art::plain_rank(rank, plain),
            SpriteKey::Suit { pip, trump, plain } => art::plain_suit(pip, trump, plain),
            SpriteKey::Tile { card, ink, width, height } => art::tile(card, ink, width, height),
            SpriteKey::Back { back, width, height } => art::face_down(back, width, height),
            SpriteKey::Sample(style) => art::sample(style),
            SpriteKey::Panel { panel, width, height } => art::panel(panel, width, height),
            SpriteKey::Icon { icon, size, colour } => art::icon(icon, size, colour),
            SpriteKey::Text(ref line) => return self.typesetter.draw(line).unwrap_or_default(),
        };
        pixmap.as_ref().map(Sprite::new).unwrap_or_default()
    }
}
