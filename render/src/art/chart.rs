//! The lines of a plot, which differ in dashes and markers as well as in colour.

use tiny_skia::Pixmap;

use super::pen::{Pen, circle, polyline};
use crate::palette::{Colour, GOLD, PAPER, SKY, SLATE, STEEL};

/// Pixels left on every side of a chart for markers.
pub(crate) const OVERHANG: i32 = 18;
/// The least distance along the time axis between two markers of a line.
const MARKER_GAP: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LineStyle {
    Solid,
    Dashed,
    Dotted,
}

impl LineStyle {
    pub(crate) const ALL: [LineStyle; 3] = [LineStyle::Solid, LineStyle::Dashed, LineStyle::Dotted];

    fn colour(self) -> Colour {
        match self {
            LineStyle::Solid => GOLD,
            LineStyle::Dashed => SKY,
            LineStyle::Dotted => PAPER,
        }
    }

    fn line(self, pen: &mut Pen, points: &[(f32, f32)]) {
        let (line, colour) = (polyline(points), self.colour());
        match self {
            LineStyle::Solid => pen.stroke(line, 6.0, colour),
            LineStyle::Dashed => pen.dash(line, 6.0, colour, [15.0, 13.0]),
            LineStyle::Dotted => pen.dash(line, 6.0, colour, [0.5, 10.5]),
        }
    }

    fn marker(self, pen: &mut Pen, (x, y): (f32, f32)) {
        for (scale, colour) in [(1.25, SLATE), (1.0, self.colour())] {
            pen.at(x, y, scale, |pen| match self {
                LineStyle::Solid => pen.fill(circle(0.0, 0.0, 11.0), colour),
                LineStyle::Dashed => pen.fill("M-10-10H10V10H-10Z", colour),
                LineStyle::Dotted => pen.fill("M0-14L13 9H-13Z", colour),
            });
        }
    }
}

/// A short stretch of a line, for the legend.
pub(crate) fn sample(style: LineStyle) -> Option<Pixmap> {
    let mut pen = Pen::new(76, 2 * OVERHANG)?;
    let y = OVERHANG as f32;
    for end in [3.0, 73.0] {
        style.line(&mut pen, &[(end, y), (38.0, y)]);
    }
    style.marker(&mut pen, (38.0, y));
    Some(pen.finish())
}

/// Draws `lines` over horizontal grid lines at the heights in `grid_lines`. All are in pixels from
/// the chart's top left corner. The first line is drawn on top.
pub(crate) fn chart(
    size: (i32, i32),
    grid_lines: &[i32],
    lines: &[Vec<(f32, f32)>],
) -> Option<Pixmap> {
    let mut pen = Pen::new(size.0 + 2 * OVERHANG, size.1 + 2 * OVERHANG)?;
    pen.at(OVERHANG as f32, OVERHANG as f32, 1.0, |pen| {
        for &y in grid_lines {
            pen.stroke(polyline(&[(0.0, y as f32), (size.0 as f32, y as f32)]), 2.0, STEEL);
        }
        let styled = || lines.iter().zip(LineStyle::ALL).rev();
        styled().for_each(|(points, style)| style.line(pen, points));
        for (points, style) in styled() {
            let mut marked = f32::INFINITY;
            for &point in points.iter().rev() {
                if marked - point.0 >= MARKER_GAP {
                    style.marker(pen, point);
                    marked = point.0;
                }
            }
        }
    });
    Some(pen.finish())
}
