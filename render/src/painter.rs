//! [`Painter`], which turns a scene into a picture.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use image::RgbImage;

use crate::animation::Gif;
use crate::avatar::Avatars;
use crate::canvas::{Canvas, MAX_FILE_BYTES};
use crate::context::DrawContext;
use crate::error::PaintError;
use crate::field;
use crate::open;
use crate::plot;
use crate::ranks;
use crate::scene::Scene;
use crate::sprite_cache::SpriteCache;
use crate::style::Style;
use crate::table;
use crate::text::Typesetter;
use crate::tricks;
use crate::verdict;

/// Each canvas takes 0.9 MB. With more threads than this, the others allocate one for each frame.
const MAX_SPARE_CANVASES: usize = 4;

/// Draws scenes. Share one between threads, so that they share its bounded cache of sprites.
pub struct Painter {
    sprites: SpriteCache,
    spare: Mutex<Vec<Canvas>>,
}

impl Painter {
    /// A painter that falls back on the machine's fonts for scripts that the embedded font lacks.
    /// Nothing is loaded or drawn until a picture needs it.
    pub fn new() -> Painter {
        Painter { sprites: SpriteCache::new(Typesetter::new(true)), spare: Mutex::default() }
    }

    /// A painter whose pictures do not depend on which fonts are installed.
    pub fn without_system_fonts() -> Painter {
        Painter { sprites: SpriteCache::new(Typesetter::new(false)), spare: Mutex::default() }
    }

    /// The scene as a PNG file, in the default style.
    pub fn paint(&self, scene: &Scene) -> Result<Vec<u8>, PaintError> {
        self.paint_in(scene, Style::default())
    }

    /// The scene as a PNG file. One scene and style give the same bytes whatever was drawn before.
    pub fn paint_in(&self, scene: &Scene, style: Style) -> Result<Vec<u8>, PaintError> {
        Ok(self.draw(scene, style, &|_| None, Canvas::to_png)??)
    }

    /// As [`paint_in`](Painter::paint_in), with the avatars that are at hand in place of initials.
    /// They are left out of a picture so crowded that they would take it past 100 KB.
    pub fn paint_with(
        &self,
        scene: &Scene,
        style: Style,
        avatars: Avatars,
    ) -> Result<Vec<u8>, PaintError> {
        let file = self.draw(scene, style, avatars, Canvas::to_png)??;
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
        let ending = self.draw(&last.0, style, avatars, |canvas| canvas.indices().to_vec())?;
        let mut gif = Gif::new(ending.len())?;
        for (scene, time) in frames {
            self.draw(&scene, style, avatars, |canvas| gif.push(canvas.indices(), time))??;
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
        self.draw(scene, style, &|_| None, Canvas::to_image)
    }

    /// Whether the fonts have every character of `text`.
    pub fn can_write(&self, text: &str) -> bool {
        self.sprites.typesetter().covers(text)
    }

    fn draw<T>(
        &self,
        scene: &Scene,
        style: Style,
        avatars: Avatars,
        export: impl FnOnce(&Canvas) -> T,
    ) -> Result<T, PaintError> {
        let spare = self.spare().pop();
        let mut canvas = spare.unwrap_or_else(Canvas::new);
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
        let picture = export(&canvas);
        let mut spare = self.spare();
        if spare.len() < MAX_SPARE_CANVASES {
            spare.push(canvas);
        }
        Ok(picture)
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Canvas>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Painter {
    fn default() -> Painter {
        Painter::new()
    }
}
