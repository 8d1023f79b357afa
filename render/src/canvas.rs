//! A frame as a list of sprites, which becomes pixels only for the rows that are asked for.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::ops::Range;
use std::sync::Arc;

use image::{Rgb, RgbImage};

use crate::layout::{HEIGHT, WIDTH};
use crate::palette::{self, NIGHT};
use crate::sprite::{Rows, Sprite};

pub(crate) struct Canvas {
    height: i32,
    /// From the lowest to the topmost, each with its left and top.
    stamps: Vec<(Arc<Sprite>, i32, i32)>,
}

impl Canvas {
    pub(crate) fn new() -> Canvas {
        Canvas { height: HEIGHT, stamps: Vec::new() }
    }

    /// Makes it `height` high, and dark all over.
    pub(crate) fn clear(&mut self, height: i32) {
        self.height = height;
        self.stamps.clear();
    }

    pub(crate) fn height(&self) -> i32 {
        self.height
    }

    pub(crate) fn stamp(&mut self, sprite: Arc<Sprite>, left: i32, top: i32) {
        self.stamps.push((sprite, left, top));
    }

    fn stamps_in(&self, rows: Range<i32>) -> impl Iterator<Item = &(Arc<Sprite>, i32, i32)> {
        self.stamps.iter().filter(move |(sprite, _, top)| {
            let inked = sprite.inked_rows();
            top + inked.start < rows.end && rows.start < top + inked.end
        })
    }

    /// Equal for rows that have the same sprites in the same places, and so the same pixels.
    pub(crate) fn digest(&self, rows: Range<i32>, keys: &RandomState) -> u64 {
        let mut hasher = keys.build_hasher();
        rows.len().hash(&mut hasher);
        for (sprite, left, top) in self.stamps_in(rows.clone()) {
            (sprite.digest(), left, top - rows.start).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Replaces `indices` with the palette indices of `rows`, each row after `padding` zeros.
    pub(crate) fn paint(&self, rows: Range<i32>, padding: usize, indices: &mut Vec<u8>) {
        indices.clear();
        for _ in rows.clone() {
            indices.resize(indices.len() + padding, 0);
            indices.resize(indices.len() + WIDTH as usize, palette::nearest(NIGHT));
        }
        for (sprite, left, top) in self.stamps_in(rows.clone()) {
            sprite.stamp(Rows { indices, padding }, *left, top - rows.start);
        }
    }

    /// The palette indices of the whole frame, row by row.
    pub(crate) fn indices(&self) -> Vec<u8> {
        let mut indices = Vec::with_capacity((WIDTH * self.height) as usize);
        self.paint(0..self.height, 0, &mut indices);
        indices
    }

    pub(crate) fn to_image(&self) -> RgbImage {
        let mut image = RgbImage::new(WIDTH as u32, self.height as u32);
        let colours = palette::colours();
        for (pixel, index) in image.pixels_mut().zip(self.indices()) {
            *pixel = Rgb(colours[usize::from(index)].0);
        }
        image
    }
}
