//! Frames as one GIF file. All share the pictures' palette, and each holds only what has changed.

use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::layout::WIDTH;
use crate::palette::{self, NIGHT};

const ACROSS: usize = WIDTH as usize;
/// The palette leaves this index free.
const UNCHANGED: u8 = 255;

pub(crate) struct Gif {
    encoder: Encoder<Vec<u8>>,
    /// What a viewer sees after the frames so far.
    shown: Vec<u8>,
}

impl Gif {
    /// An endless loop, whose frames have this many pixels.
    pub(crate) fn new(pixels: usize) -> Result<Gif, EncodingError> {
        let mut colours = palette::bytes();
        colours.resize(3 * 256, 0);
        let mut encoder =
            Encoder::new(Vec::new(), WIDTH as u16, (pixels / ACROSS) as u16, &colours)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Gif { encoder, shown: vec![UNCHANGED; pixels] })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.encoder.get_ref().len()
    }

    /// Shows `picture` for `time`. One that is less high lies in the middle, and one that is higher
    /// loses its bottom.
    pub(crate) fn push(&mut self, picture: &[u8], time: Duration) -> Result<(), EncodingError> {
        let picture = &picture[..picture.len().min(self.shown.len())];
        let above = (self.shown.len() - picture.len()) / ACROSS / 2 * ACROSS;
        let mut next = vec![palette::nearest(NIGHT); self.shown.len()];
        next[above..][..picture.len()].copy_from_slice(picture);

        let rows = || next.chunks(ACROSS).zip(self.shown.chunks(ACROSS));
        // If nothing has changed, one row is written for the sake of its time.
        let top = rows().position(|(new, old)| new != old).unwrap_or(0);
        let bottom = rows().rposition(|(new, old)| new != old).unwrap_or(0) + 1;
        let changed = top * ACROSS..bottom * ACROSS;
        let pixels = next[changed.clone()].iter().zip(&self.shown[changed]);
        let buffer = pixels.map(|(&new, &old)| if new == old { UNCHANGED } else { new }).collect();
        self.shown = next;
        self.encoder.write_frame(&Frame {
            delay: (time.as_millis() / 10).try_into().unwrap_or(u16::MAX),
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: WIDTH as u16,
            height: (bottom - top) as u16,
            buffer,
            ..Frame::default()
        })
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}
