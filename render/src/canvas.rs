//! The frame that sprites are stamped on, and its conversion to a PNG file or an RGB image.

use image::{Rgb, RgbImage};

use crate::layout::{HEIGHT, MAX_HEIGHT, WIDTH};
use crate::palette::{self, NIGHT};
use crate::sprite::Sprite;

pub(crate) const MAX_FILE_BYTES: usize = 100_000;
/// The zlib levels that are tried until a file is small enough. Level 2 gives files a quarter
/// smaller than level 1, but makes a whole frame take a quarter longer.
const LEVELS: [u8; 3] = [1, 2, 7];
/// With more [`detail`](Canvas::detail) than this, level 1 is seldom enough, and is not tried.
const MOST_DETAIL_FOR_LEVEL_1: usize = 2500;

/// One frame as palette indices, row by row.
pub(crate) struct Canvas {
    indices: Vec<u8>,
}

impl Canvas {
    pub(crate) fn new() -> Canvas {
        let mut canvas = Canvas { indices: Vec::with_capacity((WIDTH * MAX_HEIGHT) as usize) };
        canvas.clear(HEIGHT);
        canvas
    }

    /// Makes it `height` high, and dark all over.
    pub(crate) fn clear(&mut self, height: i32) {
        self.indices.clear();
        self.indices.resize((WIDTH * height) as usize, palette::nearest(NIGHT));
    }

    pub(crate) fn indices(&self) -> &[u8] {
        &self.indices
    }

    fn height(&self) -> u32 {
        self.indices.len() as u32 / WIDTH as u32
    }

    pub(crate) fn stamp(&mut self, sprite: &Sprite, left: i32, top: i32) {
        sprite.stamp(&mut self.indices, left, top);
    }

    pub(crate) fn to_image(&self) -> RgbImage {
        let (mut image, colours) = (RgbImage::new(WIDTH as u32, self.height()), palette::colours());
        for (pixel, &index) in image.pixels_mut().zip(&self.indices) {
            *pixel = Rgb(colours[usize::from(index)].0);
        }
        image
    }

    /// Uses `png` directly, because `image` cannot write a PNG file with a palette.
    pub(crate) fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        for &level in &LEVELS[usize::from(self.detail() > MOST_DETAIL_FOR_LEVEL_1)..] {
            file = self.encode(level)?;
            if file.len() <= MAX_FILE_BYTES {
                break;
            }
        }
        Ok(file)
    }

    /// How many pixels of every 16th row differ from both the one before and the one above.
    fn detail(&self) -> usize {
        let across = WIDTH as usize;
        let count = |rows: &[u8]| {
            let (above, row) = (&rows[1..across], &rows[across..2 * across]);
            let pixels = row[1..].iter().zip(row).zip(above);
            pixels
                .map(|((it, before), above)| u16::from((it != before) & (it != above)))
                .sum::<u16>()
        };
        self.indices.chunks_exact(16 * across).map(count).map(usize::from).sum()
    }

    fn encode(&self, level: u8) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, self.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette::bytes());
        encoder.set_deflate_compression(png::DeflateCompression::Level(level));
        // Filters predict from neighbouring values, which does not work for palette indices.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.indices)?;
        writer.finish()?;
        // The caller may hold the file for long, and the last write can double its capacity.
        file.shrink_to_fit();
        Ok(file)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_frame_that_is_too_large_is_compressed_harder_and_keeps_its_pixels() {
        let (mut canvas, mut rng) = (Canvas::new(), SmallRng::seed_from_u64(0));
        canvas.indices.fill_with(|| rng.random_range(0..2));
        let (fast, file) = (canvas.encode(LEVELS[0]).unwrap(), canvas.to_png().unwrap());
        assert!(fast.len() > MAX_FILE_BYTES && file.len() < fast.len());
        assert!(image::load_from_memory(&file).unwrap().into_rgb8() == canvas.to_image());
    }
}
