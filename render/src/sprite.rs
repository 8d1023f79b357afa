//! Drawings as palette indices, ready to be stamped on a frame.

use tiny_skia::{Pixmap, PremultipliedColorU8};

use crate::layout::WIDTH;
use crate::palette::{self, Colour};
use crate::tint::Tint;

/// Artwork is stored as opaque `runs` to copy and translucent `edges` to blend. Text is mostly
/// translucent, so it is stored as one tint for each pixel instead.
#[derive(Default)]
pub(crate) struct Sprite {
    pub width: i32,
    pub height: i32,
    indices: Vec<u8>,
    runs: Vec<Run>,
    edges: Vec<Edge>,
    /// For text: the rows that are not clear, starting at row `tints_top`.
    tints: Vec<Tint>,
    tints_top: i32,
}

struct Run {
    x: u16,
    y: u16,
    length: u16,
    /// The offset of the run's pixels in `Sprite::indices`.
    start: u32,
}

struct Edge {
    x: u16,
    y: u16,
    tint: Tint,
}

impl Sprite {
    pub(crate) fn new(pixmap: &Pixmap) -> Sprite {
        let (width, height) = (pixmap.width() as i32, pixmap.height() as i32);
        let mut sprite = Sprite { width, height, ..Sprite::default() };
        let mut last: &[PremultipliedColorU8] = &[];
        for (y, row) in (0..).zip(pixmap.pixels().chunks(width as usize)) {
            let mut x = 0;
            while let Some(skipped) = row[x..].iter().position(|pixel| pixel.alpha() > 0) {
                x += skipped;
                let length = row[x..].iter().take_while(|pixel| pixel.is_opaque()).count();
                if length == 0 {
                    let p = row[x].demultiply();
                    let tint =
                        Tint::new(Colour([p.red(), p.green(), p.blue()])).with_alpha(p.alpha());
                    sprite.edges.push(Edge { x: x as u16, y, tint });
                    x += 1;
                    continue;
                }
                // Most rows of a panel are like the one before, and share its bytes.
                if row[x..x + length] != *last {
                    last = &row[x..x + length];
                    let colours = last.iter().map(|p| Colour([p.red(), p.green(), p.blue()]));
                    sprite.indices.extend(colours.map(palette::nearest));
                }
                let start = (sprite.indices.len() - length) as u32;
                sprite.runs.push(Run { x: x as u16, y, length: length as u16, start });
                x += length;
            }
        }
        sprite.indices.shrink_to_fit();
        sprite.runs.shrink_to_fit();
        sprite.edges.shrink_to_fit();
        sprite
    }

    /// From a tint for each pixel, row by row. `None` if all are clear.
    pub(crate) fn from_tints(width: i32, tints: &[Tint]) -> Option<Sprite> {
        let rows = || tints.chunks(width as usize);
        let visible = |row: &[Tint]| row.iter().fold(0, |all, tint| all | tint.opacity()) > 0;
        let (top, bottom) = (rows().position(visible)?, rows().rposition(visible)? + 1);
        let tints = tints[top * width as usize..bottom * width as usize].to_vec();
        let height = rows().len() as i32;
        Some(Sprite { width, height, tints, tints_top: top as i32, ..Sprite::default() })
    }

    /// The sprite's size in memory.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Sprite>()
            + self.indices.len()
            + size_of_val(&self.runs[..])
            + size_of_val(&self.edges[..])
            + size_of_val(&self.tints[..])
    }

    /// Draws on a frame of palette indices, with the sprite's top left corner at the given point.
    /// What falls outside the frame is cut off.
    pub(crate) fn stamp(&self, frame: &mut [u8], left: i32, top: i32) {
        let height = frame.len() as i32 / WIDTH;
        // The range in `frame` of a horizontal span, and how many of its first pixels are cut off.
        let place = |x: i32, y: i32, length: i32| {
            let (start, end) = (x.max(0), (x + length).min(WIDTH));
            ((0..height).contains(&y) && start < end).then(|| {
                let row = (y * WIDTH) as usize;
                (row + start as usize..row + end as usize, (start - x) as usize)
            })
        };
        for run in &self.runs {
            let (x, y) = (left + i32::from(run.x), top + i32::from(run.y));
            if let Some((to, cut)) = place(x, y, run.length.into()) {
                let source = &self.indices[run.start as usize + cut..][..to.len()];
                frame[to].copy_from_slice(source);
            }
        }
        for edge in &self.edges {
            let (x, y) = (left + i32::from(edge.x), top + i32::from(edge.y));
            if (0..WIDTH).contains(&x) && (0..height).contains(&y) {
                let index = &mut frame[(y * WIDTH + x) as usize];
                *index = edge.tint.over(*index);
            }
        }
        for (y, row) in (top + self.tints_top..).zip(self.tints.chunks(self.width.max(1) as usize))
        {
            if let Some((to, cut)) = place(left, y, self.width) {
                for (index, tint) in frame[to].iter_mut().zip(&row[cut..]) {
                    *index = tint.over(*index);
                }
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn tint_rows(&self) -> impl Iterator<Item = &[Tint]> {
        self.tints.chunks(self.width as usize)
    }
}
