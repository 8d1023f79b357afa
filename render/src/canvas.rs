//! The frame that sprites are stamped on, and its PNG file.

use crate::deflate::{Token, deflate};
use crate::layout::{HEIGHT, WIDTH};
use crate::palette;
use crate::sprite::Sprite;

/// A larger file is compressed again, far more slowly.
const MOST_BYTES: usize = 100_000;
/// Each row begins with PNG's byte for no filter: filters only scramble palette indices.
const STRIDE: usize = 1 + WIDTH as usize;
/// Deflate with a window of 32 KB, at its fastest.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];

/// One frame, with the space to encode it in. It serves again for the next, whose backdrop covers it.
pub(crate) struct Canvas {
    rows: Vec<u8>,
    tokens: Vec<Token>,
    stream: Vec<u8>,
}

impl Canvas {
    pub(crate) fn new() -> Canvas {
        Canvas { rows: vec![0; STRIDE * HEIGHT as usize], tokens: Vec::new(), stream: Vec::new() }
    }

    pub(crate) fn stamp(&mut self, sprite: &Sprite, left: i32, top: i32) {
        sprite.stamp::<STRIDE>(&mut self.rows[1..], left, top);
    }

    pub(crate) fn encode(&mut self) -> Result<Vec<u8>, png::EncodingError> {
        let quick = self.encode_quickly()?;
        if quick.len() <= MOST_BYTES {
            return Ok(quick);
        }
        let indices: Vec<u8> =
            self.rows.chunks(STRIDE).flat_map(|row| &row[1..]).copied().collect();
        file(MOST_BYTES, |writer| writer.write_image_data(&indices))
    }

    fn encode_quickly(&mut self) -> Result<Vec<u8>, png::EncodingError> {
        self.stream.clear();
        self.stream.extend(ZLIB_HEADER);
        deflate::<STRIDE>(&self.rows, &mut self.tokens, &mut self.stream);
        self.stream.extend(simd_adler32::adler32(&&self.rows[..]).to_be_bytes());
        file(self.stream.len(), |writer| writer.write_chunk(png::chunk::IDAT, &self.stream))
    }
}

fn file(
    pixel_bytes: usize,
    write_pixels: impl FnOnce(&mut png::Writer<&mut Vec<u8>>) -> Result<(), png::EncodingError>,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::with_capacity(pixel_bytes + 1024);
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette::colours().iter().flat_map(|c| c.0).collect::<Vec<u8>>());
    encoder.set_deflate_compression(png::DeflateCompression::Level(7));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    write_pixels(&mut writer)?;
    writer.finish()?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    /// Noise in `colours` colours, mixed with repeats of up to `longest` from near and far.
    fn scribbled(seed: u64, colours: u8, longest: usize) -> Canvas {
        let (mut canvas, mut rng) = (Canvas::new(), SmallRng::seed_from_u64(seed));
        let mut at = 0;
        while at < canvas.rows.len() {
            let far = 1 << rng.random_range(0..17);
            let distance = [0, 1, STRIDE, far, rng.random_range(1..=far)][rng.random_range(0..5)];
            let length = if distance == 0 { 3 } else { rng.random_range(0..=longest) };
            for at in (at..canvas.rows.len()).take(length).filter(|at| at % STRIDE > 0) {
                let earlier = at.checked_sub(distance).filter(|_| distance > 0);
                canvas.rows[at] =
                    earlier.map_or_else(|| rng.random_range(0..colours), |at| canvas.rows[at]);
            }
            at += length;
        }
        canvas
    }

    #[test]
    fn any_frame_decodes_to_its_pixels() {
        let mut sizes = Vec::new();
        for (seed, (colours, longest)) in (0..).zip(
            [1, 2, 17, 250]
                .into_iter()
                .flat_map(|colours| [0, 5, 40, 600].map(|longest| (colours, longest))),
        ) {
            let mut canvas = scribbled(seed, colours, longest);
            let quick = canvas.encode_quickly().unwrap();
            sizes.push(quick.len());
            for file in [quick].into_iter().chain((longest == 40).then(|| canvas.encode().unwrap()))
            {
                let mut decoder = png::Decoder::new(Cursor::new(file));
                decoder.ignore_checksums(false);
                let (mut reader, mut indices) = (decoder.read_info().unwrap(), vec![0; 960 * 720]);
                reader.next_frame(&mut indices).unwrap();
                reader.finish().unwrap();
                let rows = canvas.rows.chunks(STRIDE).map(|row| &row[1..]);
                assert!(rows.eq(indices.chunks(960)), "{colours} colours, repeats to {longest}");
            }
        }
        assert!(sizes[0] < 6000 && sizes[14] > MOST_BYTES, "{sizes:?}");
    }
}
