//! Drawings as palette indices, ready to be stamped on a frame.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::LazyLock;

use tiny_skia::{Pixmap, PremultipliedColorU8};

use crate::layout::WIDTH;
use crate::palette::{self, Colour};
use crate::tint::Tint;

/// Artwork is stored as opaque `runs` to copy and translucent `edges` to blend. Text is mostly
/// translucent, so it is stored as one tint for each pixel instead.
#[derive(Default, Hash)]
pub(crate) struct Sprite {
    pub width: i32,
    pub height: i32,
    indices: Vec<u8>,
    runs: Vec<Run>,
    edges: Vec<Edge>,
    /// For text: the rows that are not clear, starting at row `tints_top`.
    tints: Vec<Tint>,
    tints_top: i32,
    digest: u64,
}

/// Rows of palette indices to draw on, each after `padding` bytes that are left alone.
pub(crate) struct Rows<'a> {
    pub indices: &'a mut [u8],
    pub padding: usize,
}

#[derive(Hash)]
struct Run {
    x: u16,
    y: u16,
    length: u16,
    /// The offset of the run's pixels in `Sprite::indices`.
    start: u32,
}

#[derive(Hash)]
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
        sprite.with_digest()
    }

    /// From a tint for each pixel, row by row. `None` if all are clear.
    pub(crate) fn from_tints(width: i32, tints: &[Tint]) -> Option<Sprite> {
        let rows = || tints.chunks(width as usize);
        let visible = |row: &[Tint]| row.iter().fold(0, |all, tint| all | tint.opacity()) > 0;
        let (top, bottom) = (rows().position(visible)?, rows().rposition(visible)? + 1);
        let tints = tints[top * width as usize..bottom * width as usize].to_vec();
        let height = rows().len() as i32;
        Some(
            Sprite { width, height, tints, tints_top: top as i32, ..Sprite::default() }
                .with_digest(),
        )
    }

    fn with_digest(self) -> Sprite {
        static KEYS: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Sprite { digest: KEYS.hash_one(&self), ..self }
    }

    /// Equal for equal sprites, within one process.
    pub(crate) fn digest(&self) -> u64 {
        self.digest
    }

    /// The rows outside these are clear.
    pub(crate) fn inked_rows(&self) -> Range<i32> {
        match self.tints.len() as i32 {
            0 => 0..self.height,
            tints => self.tints_top..self.tints_top + tints / self.width,
        }
    }

    /// The sprite's size in memory.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Sprite>()
            + self.indices.len()
            + size_of_val(&self.runs[..])
            + size_of_val(&self.edges[..])
            + size_of_val(&self.tints[..])
    }

    /// Draws with the sprite's top left corner at the given point. What falls outside is cut off.
    pub(crate) fn stamp(&self, Rows { indices: frame, padding }: Rows, left: i32, top: i32) {
        let stride = WIDTH as usize + padding;
        let shown = -top..(frame.len() / stride) as i32 - top;
        let row_start = |y: i32| (top + y) as usize * stride + padding;
        // The range in `frame` of a horizontal span, and how many of its first pixels are cut off.
        let place = |x: i32, y: i32, length: i32| {
            let (start, end, row) = (x.max(0), (x + length).min(WIDTH), row_start(y));
            (start < end).then(|| (row + start as usize..row + end as usize, (start - x) as usize))
        };
        for run in within(&self.runs, |run| run.y, &shown) {
            if let Some((to, cut)) = place(left + i32::from(run.x), run.y.into(), run.length.into())
            {
                let source = &self.indices[run.start as usize + cut..][..to.len()];
                frame[to].copy_from_slice(source);
            }
        }
        for edge in within(&self.edges, |edge| edge.y, &shown) {
            let x = left + i32::from(edge.x);
            if (0..WIDTH).contains(&x) {
                let index = &mut frame[row_start(edge.y.into()) + x as usize];
                *index = edge.tint.over(*index);
            }
        }
        let rows = (self.tints_top..).zip(self.tints.chunks(self.width.max(1) as usize));
        for (y, row) in rows.filter(|(y, _)| shown.contains(y)) {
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

/// Those of `pieces`, which are in the order of their rows, that lie in `rows`.
fn within<'a, T>(pieces: &'a [T], row: impl Fn(&T) -> u16, rows: &Range<i32>) -> &'a [T] {
    let before = |end: i32| pieces.partition_point(|piece| i32::from(row(piece)) < end);
    &pieces[before(rows.start)..before(rows.end)]
}
