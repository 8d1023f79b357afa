//! A person's picture, cut to a circle and brought into the palette.

use std::io::Cursor;
use std::sync::Arc;

use image::imageops::{self, ColorMap, FilterType};
use image::{ImageReader, Limits, Rgb, RgbImage, Rgba};
use tiny_skia::{ColorU8, Pixmap};

use crate::error::AvatarError;
use crate::palette::{self, Colour, MIST};
use crate::scene::AvatarKey;
use crate::sprite::Sprite;

/// The largest picture takes half of this at 16 bits a channel.
const MAX_DECODER_BYTES: u64 = 16 << 20;

/// Finds the picture for a key, if it is at hand. It is called while drawing, and must not wait.
pub type Avatars<'a> = &'a dyn Fn(AvatarKey) -> Option<Avatar>;

/// A picture that is ready to be drawn. It takes about 17 KB, which clones share.
#[derive(Clone)]
pub struct Avatar([Arc<Sprite>; 3]);

#[derive(Clone, Copy)]
pub(crate) enum AvatarSize {
    Small,
    Medium,
    Large,
}

impl AvatarSize {
    pub(crate) const fn pixels(self) -> i32 {
        [44, 66, 112][self as usize]
    }
}

impl Avatar {
    /// The largest file that [`decode`](Avatar::decode) takes.
    pub const MAX_BYTES: usize = 512 << 10;
    /// The greatest width and height that it takes.
    pub const MAX_PIXELS_ACROSS: u32 = 1024;

    /// Reads a PNG or JPEG file, which need not be trusted, and keeps the square in its middle.
    pub fn decode(file: &[u8]) -> Result<Avatar, AvatarError> {
        if file.len() > Avatar::MAX_BYTES {
            return Err(AvatarError::TooLarge(file.len()));
        }
        let mut limits = Limits::default();
        limits.max_image_width = Some(Avatar::MAX_PIXELS_ACROSS);
        limits.max_image_height = Some(Avatar::MAX_PIXELS_ACROSS);
        limits.max_alloc = Some(MAX_DECODER_BYTES);
        let mut reader = ImageReader::with_format(Cursor::new(file), image::guess_format(file)?);
        reader.limits(limits);
        let whole = reader.decode()?.into_rgba8();
        let side = whole.width().min(whole.height());
        let (left, top) = ((whole.width() - side) / 2, (whole.height() - side) / 2);
        let square = RgbImage::from_fn(side, side, |x, y| {
            let Rgba([red, green, blue, alpha]) = *whole.get_pixel(left + x, top + y);
            Rgb(MIST.towards(Colour([red, green, blue]), alpha.into(), 255).0)
        });
        let sizes = [AvatarSize::Small, AvatarSize::Medium, AvatarSize::Large];
        Ok(Avatar(sizes.map(|size| disc(&square, size.pixels()).unwrap_or_default().into())))
    }

    /// Its edge is hard, and a little inside `size`: a ring is drawn over it.
    pub(crate) fn sprite(&self, size: AvatarSize) -> Arc<Sprite> {
        self.0[size as usize].clone()
    }
}

fn disc(square: &RgbImage, size: i32) -> Option<Sprite> {
    let mut scaled = imageops::resize(square, size as u32, size as u32, FilterType::CatmullRom);
    // The palette has few colours for a photograph. On a phone, the dots blend.
    imageops::dither(&mut scaled, &Palette);
    let mut pixmap = Pixmap::new(size as u32, size as u32)?;
    for (to, (x, y, &Rgb([red, green, blue]))) in
        pixmap.pixels_mut().iter_mut().zip(scaled.enumerate_pixels())
    {
        let [x, y] = [x, y].map(|n| 2 * n as i32 + 1 - size);
        if x * x + y * y <= (size - 3).pow(2) {
            *to = ColorU8::from_rgba(red, green, blue, 255).premultiply();
        }
    }
    Some(Sprite::new(&pixmap))
}

struct Palette;

impl ColorMap for Palette {
    type Color = Rgb<u8>;

    fn index_of(&self, colour: &Rgb<u8>) -> usize {
        palette::nearest(Colour(colour.0)).into()
    }

    fn map_color(&self, colour: &mut Rgb<u8>) {
        *colour = Rgb(palette::colours()[self.index_of(colour)].0);
    }
}
