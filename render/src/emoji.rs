//! The four suits as small files of their own, for a chat's emojis.

use bettler_engine::Suit;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::art::outlined_pip;

const SIZE: i32 = 128;

/// A pip with a light outline, which reads on a dark background and on a light one.
pub struct SuitEmoji {
    /// The character that it stands for, such as `♠`.
    pub symbol: char,
    /// Such as `spades`.
    pub name: &'static str,
    /// 128 pixels square, on a clear ground.
    pub png: Vec<u8>,
}

pub fn suit_emojis() -> Vec<SuitEmoji> {
    let emoji = |(suit, name): (Suit, &'static str)| {
        let pixmap = outlined_pip(suit, SIZE)?;
        let pixels = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
        let bytes: Vec<_> =
            pixels.flat_map(|it| [it.red(), it.green(), it.blue(), it.alpha()]).collect();
        let (mut png, size) = (Vec::new(), SIZE as u32);
        PngEncoder::new(&mut png).write_image(&bytes, size, size, ExtendedColorType::Rgba8).ok()?;
        Some(SuitEmoji { symbol: suit.symbol(), name, png })
    };
    Suit::ALL.into_iter().zip(["clubs", "diamonds", "hearts", "spades"]).filter_map(emoji).collect()
}
