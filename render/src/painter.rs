//! [`Painter`], which turns a scene into a picture.

use std::sync::{Mutex, MutexGuard, PoisonError};

use image::RgbImage;

use crate::canvas::Canvas;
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

/// Each canvas takes 0.7 MB. With more threads than this, the others allocate one for each frame.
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
        Ok(self.draw(scene, style, Canvas::to_png)??)
    }

    /// The pixels that [`paint_in`](Painter::paint_in) encodes, to scale, crop or animate with the
    /// `image` crate.
    pub fn paint_image(&self, scene: &Scene, style: Style) -> Result<RgbImage, PaintError> {
        self.draw(scene, style, Canvas::to_image)
    }

    /// Whether the fonts have every character of `text`.
    pub fn can_write(&self, text: &str) -> bool {
        self.sprites.typesetter().covers(text)
    }

    fn draw<T>(
        &self,
        scene: &Scene,
        style: Style,
        export: fn(&Canvas) -> T,
    ) -> Result<T, PaintError> {
        let spare = self.spare().pop();
        let mut canvas = spare.unwrap_or_else(Canvas::new);
        let mut ctx = DrawContext::new(&self.sprites, &mut canvas, style);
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
