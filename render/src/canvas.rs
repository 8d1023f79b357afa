//! The frame that sprites are stamped on, and its conversion to a PNG file or an RGB image.

use image::{Rgb, RgbImage};

use crate::layout::{HEIGHT, WIDTH};
use crate::palette;
use crate::sprite::Sprite;

const MAX_FILE_BYTES: usize = 100_000;
/// The zlib level that every frame is compressed at first. Level 2 gives files a quarter smaller,
/// but makes a whole frame take a quarter longer.
const FAST_LEVEL: u8 = 1;
/// The zlib level of a second, slower try for a frame that came out over [`MAX_FILE_BYTES`].
const SMALL_LEVEL: u8 = 7;

/// One frame as palette indices, row by row. It can be reused without clearing, since every scene
/// starts with a backdrop that covers it.
pub(crate) struct Canvas {
    indices: Vec<u8>,
}

impl Canvas {
    pub(crate) fn new() -> Canvas {
        Canvas { indices: vec![0; (WIDTH * HEIGHT) as usize] }
    }

    pub(crate) fn stamp(&mut self, sprite: &Sprite, left: i32, top: i32) {
        sprite.stamp(&mut self.indices, left, top);
    }

    pub(crate) fn to_image(&self) -> RgbImage {
        let (mut image, colours) = (RgbImage::new(WIDTH as u32, HEIGHT as u32), palette::colours());
        for (pixel, &index) in image.pixels_mut().zip(&self.indices) {
            *pixel = Rgb(colours[usize::from(index)].0);
        }
        image
    }

    /// Uses `png` directly, because `image` cannot write a PNG file with a palette.
    pub(crate) fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let file = self.encode(FAST_LEVEL)?;
        if file.len() <= MAX_FILE_BYTES { Ok(file) } else { self.encode(SMALL_LEVEL) }
    }

    fn encode(&self, level: u8) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette::colours().iter().flat_map(|c| c.0).collect::<Vec<u8>>());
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
        let (fast, file) = (canvas.encode(FAST_LEVEL).unwrap(), canvas.to_png().unwrap());
        assert!(fast.len() > MAX_FILE_BYTES && file.len() < fast.len());
        assert!(image::load_from_memory(&file).unwrap().into_rgb8() == canvas.to_image());
    }
}
