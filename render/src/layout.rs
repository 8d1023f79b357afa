//! The measures and arrangements that all pictures share.

pub(crate) const WIDTH: i32 = 960;
pub(crate) const HEIGHT: i32 = 720;
/// A hand or a long scorecard makes a picture higher. Chat apps would shrink one that is higher
/// than it is wide.
pub(crate) const MAX_HEIGHT: i32 = WIDTH;
pub(crate) const MARGIN: i32 = 16;
pub(crate) const HEADER: Rect = Rect::new(MARGIN + 6, 4, WIDTH - 2 * MARGIN - 12, 56);
pub(crate) const NOTE_HEIGHT: i32 = 40;

pub(crate) const fn card_height(width: i32) -> i32 {
    width * 7 / 5
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub(crate) const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    pub(crate) const fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) const fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub(crate) const fn grown(self, by: i32) -> Rect {
        Rect::new(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)
    }

    pub(crate) const fn overlaps(self, other: Rect) -> bool {
        let across = self.x < other.right() && other.x < self.right();
        across && self.y < other.bottom() && other.y < self.bottom()
    }

    /// A rectangle of the given size about the same centre.
    pub(crate) const fn centred(self, width: i32, height: i32) -> Rect {
        let (x, y) = self.centre();
        Rect::new(x - width / 2, y - height / 2, width, height)
    }
}

/// The smallest rectangle around all of `rects`.
pub(crate) fn hull(rects: &[Rect]) -> Option<Rect> {
    rects.iter().copied().reduce(|a, b| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        Rect::new(x, y, a.right().max(b.right()) - x, a.bottom().max(b.bottom()) - y)
    })
}

/// Cards side by side in the middle of `room`, overlapping if they must.
pub(crate) fn spread(room: Rect, count: usize, width: i32, widest_step: i32) -> Vec<Rect> {
    let gaps = count.saturating_sub(1) as i32;
    let step = widest_step.min((room.width - width) / gaps.max(1));
    let all = room.centred(width + gaps * step, card_height(width));
    (0..count as i32).map(|n| Rect { x: all.x + n * step, width, ..all }).collect()
}

/// How much of the width of each card in a spread shows.
pub(crate) fn visible_width(spread: &[Rect]) -> i32 {
    match spread {
        [] => 0,
        [only] => only.width,
        [first, second, ..] => first.width.min(second.x - first.x),
    }
}

/// Narrows the widest of `widths` until their sum fits in `room`.
pub(crate) fn fit_widths(widths: &[i32], room: i32) -> Vec<i32> {
    let cut = |most: i32| widths.iter().map(move |&width| width.min(most));
    let most = (0..=room).rev().find(|&most| cut(most).sum::<i32>() <= room);
    cut(most.unwrap_or(0)).collect()
}

#[cfg(test)]
pub(crate) mod checks {
    use crate::layout::{HEIGHT, Rect, WIDTH};

    pub(crate) fn inside(a: Rect, b: Rect) -> bool {
        a.x >= b.x && a.y >= b.y && a.right() <= b.right() && a.bottom() <= b.bottom()
    }

    /// Asserts that every rectangle lies in the picture and that no two overlap.
    pub(crate) fn assert_apart(rects: &[Rect]) {
        for (n, &a) in rects.iter().enumerate() {
            assert!(inside(a, Rect::new(0, 0, WIDTH, HEIGHT)), "{a:?} of {rects:?}");
            for &b in &rects[..n] {
                assert!(!a.overlaps(b), "{a:?} and {b:?} of {rects:?}");
            }
        }
    }

    pub(crate) fn assert_clockwise(plates: impl Iterator<Item = Rect>) {
        let centres: Vec<_> = plates.map(Rect::centre).collect();
        for n in 0..centres.len() {
            let [a, b, c] = [0, 1, 2].map(|k| centres[(n + k) % centres.len()]);
            assert!((b.0 - a.0) * (c.1 - b.1) >= (b.1 - a.1) * (c.0 - b.0), "{centres:?}");
        }
    }
}
