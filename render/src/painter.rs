//! [`Painter`], which turns a scene into a picture.

use std::time::Duration;

use image::RgbImage;

use crate::animation::Gif;
use crate::avatar::Avatars;
use crate::canvas::Canvas;
use crate::context::DrawContext;
use crate::error::PaintError;
use crate::field;
use crate::open;
use crate::plot;
use crate::png_file::{MAX_FILE_BYTES, PngWriter};
use crate::ranks;
use crate::scene::Scene;
use crate::sprite_cache::SpriteCache;
use crate::style::Style;
use crate::table;
use crate::text::Typesetter;
use crate::tricks;
use crate::verdict;

/// Draws scenes. Share one between threads, so that they share its bounded caches.
pub struct Painter {
    sprites: SpriteCache,
    files: PngWriter,
}

impl Painter {
    /// A painter that falls back on the machine's fonts for scripts that the embedded font lacks.
    /// Nothing is loaded or drawn until a picture needs it.
    pub fn new() -> Painter {
        Painter { sprites: SpriteCache::new(Typesetter::new(true)), files: PngWriter::new() }
    }

    /// A painter whose pictures do not depend on which fonts are installed.
    pub fn without_system_fonts() -> Painter {
        Painter { sprites: SpriteCache::new(Typesetter::new(false)), files: PngWriter::new() }
    }

    /// The scene as a PNG file, in the default style.
    pub fn paint(&self, scene: &Scene) -> Result<Vec<u8>, PaintError> {
        self.paint_in(scene, Style::default())
    }

    /// The scene as a PNG file. One scene and style give the same bytes whatever was drawn before.
    pub fn paint_in(&self, scene: &Scene, style: Style) -> Result<Vec<u8>, PaintError> {
        Ok(self.files.write(&self.draw(scene, style, &|_| None)?)?)
    }

    /// As [`paint_in`](Painter::paint_in), with the avatars that are at hand in place of initials.
    /// They are left out of a picture so crowded that they would take it past 100 KB.
    pub fn paint_with(
        &self,
        scene: &Scene,
        style: Style,
        avatars: Avatars,
    ) -> Result<Vec<u8>, PaintError> {
        let file = self.files.write(&self.draw(scene, style, avatars)?)?;
        if file.len() <= MAX_FILE_BYTES { Ok(file) } else { self.paint_in(scene, style) }
    }

    /// A GIF file that shows `frames` and then `last`, each for its time, in an endless loop. It is
    /// as high as `last`. Once it has `enough_bytes`, the remaining `frames` are left out.
    pub fn animate(
        &self,
        frames: impl IntoIterator<Item = (Scene, Duration)>,
        last: (Scene, Duration),
        style: Style,
        avatars: Avatars,
        enough_bytes: usize,
    ) -> Result<Vec<u8>, PaintError> {
        let ending = self.draw(&last.0, style, avatars)?.indices();
        let mut gif = Gif::new(ending.len())?;
        for (scene, time) in frames {
            gif.push(&self.draw(&scene, style, avatars)?.indices(), time)?;
            if gif.bytes() >= enough_bytes {
                break;
            }
        }
        gif.push(&ending, last.1)?;
        Ok(gif.finish()?)
    }

    /// The pixels that [`paint_in`](Painter::paint_in) encodes, to scale or crop with the
    /// `image` crate.
    pub fn paint_image(&self, scene: &Scene, style: Style) -> Result<RgbImage, PaintError> {
        Ok(self.draw(scene, style, &|_| None)?.to_image())
    }

    /// Whether the fonts have every character of `text`.
    pub fn can_write(&self, text: &str) -> bool {
        self.sprites.typesetter().covers(text)
    }

    fn draw(&self, scene: &Scene, style: Style, avatars: Avatars) -> Result<Canvas, PaintError> {
        let mut canvas = Canvas::new();
        let mut ctx = DrawContext::new(&self.sprites, &mut canvas, avatars, style);
        match scene {
            Scene::Table(scene) => table::draw(&mut ctx, scene)?,
            Scene::Tricks(scene) => tricks::draw(&mut ctx, scene)?,
            Scene::Field(scene) => field::draw(&mut ctx, scene)?,
            Scene::Ranks(scene) => ranks::draw(&mut ctx, scene)?,
            Scene::Plot(scene) => plot::draw(&mut ctx, scene)?,
            Scene::Open(scene) => open::draw(&mut ctx, scene)?,
            Scene::Verdict(scene) => verdict::draw(&mut ctx, scene)?,
        }
        Ok(canvas)
    }
}

impl Default for Painter {
    fn default() -> Painter {
        Painter::new()
    }
}
