//! Makes a PNG file of a canvas, from bands of rows that are compressed each on its own.
//!
//! A move changes few bands of a picture, and many are alike at all tables. So compressed bands are
//! cached, and one that is found is neither painted nor compressed.

use std::hash::RandomState;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

use crate::cache::Cache;
use crate::canvas::Canvas;
use crate::layout::WIDTH;
use crate::palette;

pub(crate) const MAX_FILE_BYTES: usize = 100_000;
/// What is left for the bands beside the header and the palette.
const MAX_BAND_BYTES: usize = MAX_FILE_BYTES - 1000;
/// The header ends at a multiple of this, and a hand begins at one.
const BAND_ROWS: i32 = 30;
/// The zlib levels that are tried until a file is small enough. Level 2 gives a quarter less than
/// level 1, and takes half as long again.
const LEVELS: [i32; 3] = [1, 2, 7];
const CACHE_BYTES: usize = 16 << 20;
/// With more threads than this, the others set up a compressor for each frame.
const MAX_SPARE_COMPRESSORS: usize = 4;

/// Each row begins with the number of its filter. Filters predict from neighbouring values, which
/// does not work for palette indices, so it is 0.
const FILTER_BYTES: usize = 1;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

struct Band {
    /// Whole blocks of a deflate stream, which refer to nothing before them.
    deflated: Box<[u8]>,
    checksum: u32,
    plain_bytes: usize,
}

#[derive(Default)]
struct Compressor {
    /// One for each of [`LEVELS`], once it is needed.
    deflaters: [Option<Deflate>; LEVELS.len()],
    plain: Vec<u8>,
    deflated: Vec<u8>,
}

impl Compressor {
    fn band(&mut self, canvas: &Canvas, rows: Range<i32>, level: usize) -> Band {
        canvas.paint(rows, FILTER_BYTES, &mut self.plain);
        let deflater =
            self.deflaters[level].get_or_insert_with(|| Deflate::new(LEVELS[level], false, 15));
        deflater.reset();
        self.deflated.resize(zlib_rs::compress_bound(self.plain.len()), 0);
        let flushed = deflater.compress(&self.plain, &mut self.deflated, DeflateFlush::SyncFlush);
        flushed.expect("the buffer has room for any outcome");
        Band {
            deflated: self.deflated[..deflater.total_out() as usize].into(),
            checksum: adler32(1, &self.plain),
            plain_bytes: self.plain.len(),
        }
    }
}

pub(crate) struct PngWriter {
    /// Random, so that nobody can choose a name or an avatar whose band passes for another's.
    keys: RandomState,
    /// By digest and level.
    bands: Mutex<Cache<(u64, usize), Arc<Band>>>,
    spare: Mutex<Vec<Compressor>>,
}

impl PngWriter {
    pub(crate) fn new() -> PngWriter {
        let bands = Mutex::new(Cache::new(CACHE_BYTES));
        PngWriter { keys: RandomState::new(), bands, spare: Mutex::default() }
    }

    pub(crate) fn write(&self, canvas: &Canvas) -> Result<Vec<u8>, png::EncodingError> {
        let mut compressor = lock(&self.spare).pop().unwrap_or_default();
        let mut band = |rows: &Range<i32>, level| {
            let key = (canvas.digest(rows.clone(), &self.keys), level);
            let known = lock(&self.bands).get(&key);
            known.unwrap_or_else(|| {
                let band = Arc::new(compressor.band(canvas, rows.clone(), level));
                lock(&self.bands).insert(key, band.clone(), band.deflated.len());
                band
            })
        };
        let tops = (0..canvas.height()).step_by(BAND_ROWS as usize);
        let rows: Vec<_> = tops.map(|top| top..canvas.height().min(top + BAND_ROWS)).collect();
        let mut bands: Vec<_> = rows.iter().map(|rows| band(rows, 0)).collect();
        // The largest are compressed harder, and no more of them than need be.
        let mut order: Vec<_> = (0..bands.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(bands[index].deflated.len()));
        for (level, &index) in
            (1..LEVELS.len()).flat_map(|it| [it].repeat(order.len()).into_iter().zip(&order))
        {
            if size(&bands) <= MAX_BAND_BYTES {
                break;
            }
            bands[index] = band(&rows[index], level);
        }
        let mut spare = lock(&self.spare);
        if spare.len() < MAX_SPARE_COMPRESSORS {
            spare.push(compressor);
        }
        drop(spare);
        join(&bands, canvas.height())
    }
}

fn size(bands: &[Arc<Band>]) -> usize {
    bands.iter().map(|band| band.deflated.len()).sum()
}

/// Uses `png` directly, because `image` cannot write a PNG file with a palette.
fn join(bands: &[Arc<Band>], height: i32) -> Result<Vec<u8>, png::EncodingError> {
    let mut stream = Vec::with_capacity(size(bands) + 8);
    stream.extend(ZLIB_HEADER);
    bands.iter().for_each(|band| stream.extend_from_slice(&band.deflated));
    stream.extend(EMPTY_LAST_BLOCK);
    let combine = |sum, it: &Arc<Band>| adler32_combine(sum, it.checksum, it.plain_bytes as u64);
    stream.extend(bands.iter().fold(1, combine).to_be_bytes());

    let mut file = Vec::with_capacity(stream.len() + MAX_FILE_BYTES - MAX_BAND_BYTES);
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette::bytes());
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &stream)?;
    writer.finish()?;
    Ok(file)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};
    use tiny_skia::{ColorU8, Pixmap};

    use super::*;
    use crate::layout::HEIGHT;
    use crate::sprite::Sprite;

    fn noise(height: i32, seed: u64) -> Arc<Sprite> {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut pixmap = Pixmap::new(WIDTH as u32, height as u32).unwrap();
        let grey = |level| ColorU8::from_rgba(level, level, level, 255).premultiply();
        pixmap.pixels_mut().fill_with(|| grey(if rng.random() { 255 } else { 0 }));
        Arc::new(Sprite::new(&pixmap))
    }

    fn pixels(file: &[u8]) -> image::RgbImage {
        image::load_from_memory(file).unwrap().into_rgb8()
    }

    #[test]
    fn a_frame_that_is_too_large_is_compressed_harder_and_keeps_its_pixels() {
        let mut canvas = Canvas::new();
        canvas.stamp(noise(HEIGHT * 2 / 3, 0), 0, 0);
        assert!(Compressor::default().band(&canvas, 0..HEIGHT, 0).deflated.len() > MAX_FILE_BYTES);
        let file = PngWriter::new().write(&canvas).unwrap();
        assert!(file.len() <= MAX_FILE_BYTES && pixels(&file) == canvas.to_image());
    }

    #[test]
    fn a_band_is_taken_from_the_cache_only_for_the_same_pixels() {
        let writer = PngWriter::new();
        for (seed, left, top) in [(0, 0, 25), (1, 0, 25), (1, 1, 25), (1, 1, 26), (1, 1, 56)] {
            let mut canvas = Canvas::new();
            canvas.stamp(noise(10, seed), left, top);
            let file = writer.write(&canvas).unwrap();
            assert!(pixels(&file) == canvas.to_image());
            assert_eq!(file, PngWriter::new().write(&canvas).unwrap());
        }
    }
}
