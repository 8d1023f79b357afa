//! Shaping and rasterising, on cosmic-text.

use std::ops::Range;
use std::sync::Arc;

use bettler_engine::Suit;
use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{
    Attrs, AttrsList, CacheKey, CacheKeyFlags, Family, FontSystem, Hinting, LayoutGlyph, ShapeLine,
    Shaping, SwashCache, SwashContent, SwashImage, Weight, Wrap,
};

use super::Line;
use crate::cache::Cache;
use crate::palette::{self, Colour, INK};
use crate::sprite::Sprite;
use crate::tint::Tint;

/// Enough for the letters of a few alphabets in all sizes.
const GLYPH_BYTES: usize = 4 << 20;
/// Enough for the lines of a few pictures. Each line is measured and then drawn, and is shaped only
/// once.
const SHAPE_BYTES: usize = 512 << 10;

/// Pixels on either side of a line, for glyphs that lean out of their advance.
const MARGIN: i32 = 3;

/// The font's suits are no taller than its small letters, and hard to tell apart on a phone.
const SUIT_SCALE: f32 = 1.4;

const SUITS: [(char, Suit); 4] =
    [('♣', Suit::Clubs), ('♦', Suit::Diamonds), ('♥', Suit::Hearts), ('♠', Suit::Spades)];

pub(super) struct Fonts {
    system: FontSystem,
    rasteriser: SwashCache,
    images: Cache<CacheKey, Option<Arc<SwashImage>>>,
    shapes: Cache<String, Arc<Shaped>>,
}

/// Glyphs in visual order, measured in ems.
pub(super) struct Shaped {
    glyphs: Vec<LayoutGlyph>,
    /// Where in the text each suit starts.
    suits: Vec<(usize, Suit)>,
    left: f32,
    right: f32,
}

impl Shaped {
    pub(super) fn is_whole(&self) -> bool {
        !self.lacks(0..usize::MAX)
    }

    /// Whether a glyph for these bytes of the text is missing from every font.
    pub(super) fn lacks(&self, bytes: Range<usize>) -> bool {
        self.glyphs.iter().any(|g| g.glyph_id == 0 && g.start < bytes.end && bytes.start < g.end)
    }

    pub(super) fn width(&self, size: i32) -> i32 {
        ((self.right - self.left) * size as f32).ceil() as i32 + 2 * MARGIN
    }
}

impl Fonts {
    pub(super) fn embedded() -> Fonts {
        Fonts::load(|_| {})
    }

    pub(super) fn with_system() -> Fonts {
        Fonts::load(Database::load_system_fonts)
    }

    fn load(add_more: fn(&mut Database)) -> Fonts {
        let mut database = Database::new();
        database.load_font_source(Source::Binary(Arc::new(notosans::BOLD_TTF)));
        add_more(&mut database);
        let system = FontSystem::new_with_locale_and_db("en-US".to_owned(), database);
        Fonts {
            system,
            rasteriser: SwashCache::new(),
            images: Cache::new(GLYPH_BYTES),
            shapes: Cache::new(SHAPE_BYTES),
        }
    }

    /// The text must be one paragraph: cosmic-text panics on two that differ in direction.
    pub(super) fn shape(&mut self, text: &str) -> Arc<Shaped> {
        self.shapes.get(text).unwrap_or_else(|| {
            let shaped = Arc::new(self.shape_uncached(text));
            let bytes = text.len() + shaped.glyphs.capacity() * size_of::<LayoutGlyph>();
            self.shapes.insert(text.to_owned(), Arc::clone(&shaped), bytes);
            shaped
        })
    }

    fn shape_uncached(&mut self, text: &str) -> Shaped {
        let attrs = Attrs::new()
            .family(Family::Name("Noto Sans"))
            .weight(Weight::BOLD)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let attrs = AttrsList::new(&attrs);
        let mut glyphs: Vec<_> =
            ShapeLine::new(&mut self.system, text, &attrs, Shaping::Advanced, 1)
                .layout(1.0, None, Wrap::None, None, None, Hinting::Disabled)
                .into_iter()
                .flat_map(|line| line.glyphs)
                .collect();
        let found = |(sign, suit)| text.match_indices(sign).map(move |(start, _)| (start, suit));
        let suits: Vec<_> = SUITS.into_iter().flat_map(found).collect();
        for &(start, _) in &suits {
            enlarge(&mut glyphs, start);
        }
        let left = glyphs.iter().map(|g| g.x).reduce(f32::min).unwrap_or(0.0);
        let right = glyphs.iter().map(|g| g.x + g.w).reduce(f32::max).unwrap_or(0.0);
        Shaped { glyphs, suits, left, right }
    }

    /// Draws a line with its capitals centred vertically, and clips tall stacks of combining marks.
    /// `None` if no pixel is visible.
    pub(super) fn draw(&mut self, shaped: &Shaped, size: i32, line: &Line) -> Option<Sprite> {
        let (em, width) = (size as f32, shaped.width(size));
        let mut tints = vec![Tint::default(); width as usize * (em * 1.4) as usize];
        let origin = (MARGIN as f32 - shaped.left * em, (em * 1.06).round());
        for glyph in shaped.glyphs.iter().filter(|glyph| glyph.glyph_id != 0) {
            let placed = glyph.physical(origin, em);
            if let Some(image) = self.image(placed.cache_key) {
                let (x, y) = (placed.x + image.placement.left, placed.y - image.placement.top);
                let colour = match shaped.suits.iter().find(|(start, _)| *start == glyph.start) {
                    Some(&(_, suit)) if line.colour == INK => palette::ink(suit, line.four_colour),
                    _ => line.colour,
                };
                overlay(&mut tints, width, &image, (x, y), Tint::new(colour));
            }
        }
        Sprite::from_tints(width, &tints)
    }

    fn image(&mut self, key: CacheKey) -> Option<Arc<SwashImage>> {
        self.images.get(&key).unwrap_or_else(|| {
            let image = self.rasteriser.get_image_uncached(&mut self.system, key).map(Arc::new);
            let bytes = image.as_ref().map_or(0, |it| size_of::<SwashImage>() + it.data.capacity());
            self.images.insert(key, image.clone(), bytes);
            image
        })
    }
}

/// Scales up the glyph that starts at this byte, and moves those to its right out of the way.
fn enlarge(glyphs: &mut [LayoutGlyph], start: usize) {
    let Some(suit) = glyphs.iter_mut().find(|glyph| glyph.start == start) else { return };
    let (x, extra) = (suit.x, suit.w * (SUIT_SCALE - 1.0));
    suit.font_size *= SUIT_SCALE;
    suit.w += extra;
    glyphs.iter_mut().filter(|glyph| glyph.x > x).for_each(|glyph| glyph.x += extra);
}

fn overlay(tints: &mut [Tint], width: i32, image: &SwashImage, (left, top): (i32, i32), ink: Tint) {
    let depth = if image.content == SwashContent::Mask { 1 } else { 4 };
    let across = image.placement.width.max(1) as usize * depth;
    let sources = image.data.chunks(across).skip((-top).max(0) as usize);
    for (row, source) in tints.chunks_mut(width as usize).skip(top.max(0) as usize).zip(sources) {
        let row = row.get_mut(left.max(0) as usize..).unwrap_or_default();
        let source = source.get((-left).max(0) as usize * depth..).unwrap_or_default();
        if depth == 1 {
            row.iter_mut()
                .zip(source)
                .for_each(|(tint, &alpha)| *tint = tint.combine(ink.with_alpha(alpha)));
        } else {
            for (tint, &[red, green, blue, alpha]) in row.iter_mut().zip(source.as_chunks().0) {
                *tint = tint.combine(Tint::new(Colour([red, green, blue])).with_alpha(alpha));
            }
        }
    }
}
