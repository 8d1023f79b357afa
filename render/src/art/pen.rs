//! A short way to draw with tiny-skia. Shapes are written as SVG path data.

use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash,
    Transform,
};

use crate::palette::{Colour, INK};

/// A path. An empty one draws nothing.
pub(super) struct Shape(Option<Path>);

impl From<&str> for Shape {
    fn from(data: &str) -> Shape {
        let mut path = PathBuilder::new();
        for segment in SimplifyingPathParser::from(data) {
            match segment.expect("path data is written in this crate, and drawn by its tests") {
                Segment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
                Segment::LineTo { x, y } => path.line_to(x as f32, y as f32),
                Segment::Quadratic { x1, y1, x, y } => {
                    path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
                }
                Segment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
                }
                Segment::ClosePath => path.close(),
            }
        }
        Shape(path.finish())
    }
}

pub(super) fn polyline(points: &[(f32, f32)]) -> Shape {
    let mut path = PathBuilder::new();
    for &(x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    Shape(path.finish())
}

pub(super) fn circle(x: f32, y: f32, radius: f32) -> Shape {
    oval(x, y, radius, radius)
}

pub(super) fn oval(x: f32, y: f32, rx: f32, ry: f32) -> Shape {
    Shape(Rect::from_xywh(x - rx, y - ry, 2.0 * rx, 2.0 * ry).and_then(PathBuilder::from_oval))
}

pub(super) fn rounded(x: f32, y: f32, width: f32, height: f32, r: f32) -> Shape {
    let (across, down) = (width - 2.0 * r, height - 2.0 * r);
    let turn = |x: f32, y: f32| format!("a{r} {r} 0 0 1 {} {}", x * r, y * r);
    let [a, b, c, d] = [turn(1.0, 1.0), turn(-1.0, 1.0), turn(-1.0, -1.0), turn(1.0, -1.0)];
    let data = format!("M{} {y}h{across}{a}v{down}{b}h{}{c}v{}{d}Z", x + r, -across, -down);
    data.as_str().into()
}

pub(super) struct Pen {
    pixmap: Pixmap,
    transform: Transform,
    clip: Option<Mask>,
}

impl Pen {
    pub(super) fn new(width: i32, height: i32) -> Option<Pen> {
        let pixmap = Pixmap::new(width.try_into().ok()?, height.try_into().ok()?)?;
        Some(Pen { pixmap, transform: Transform::identity(), clip: None })
    }

    pub(super) fn finish(self) -> Pixmap {
        self.pixmap
    }

    /// Draws with the origin moved to a point and the units scaled.
    pub(super) fn at(&mut self, x: f32, y: f32, scale: f32, draw: impl FnOnce(&mut Pen)) {
        self.transformed(Transform::from_row(scale, 0.0, 0.0, scale, x, y), draw);
    }

    pub(super) fn scaled(&mut self, across: f32, down: f32, draw: impl FnOnce(&mut Pen)) {
        self.transformed(Transform::from_scale(across, down), draw);
    }

    pub(super) fn rotated(&mut self, degrees: f32, draw: impl FnOnce(&mut Pen)) {
        self.transformed(Transform::from_rotate(degrees), draw);
    }

    /// Draws once as given and once mirrored in the vertical axis.
    pub(super) fn mirrored(&mut self, draw: impl Fn(&mut Pen)) {
        draw(self);
        self.transformed(Transform::from_scale(-1.0, 1.0), draw);
    }

    fn transformed(&mut self, transform: Transform, draw: impl FnOnce(&mut Pen)) {
        let before = self.transform;
        self.transform = before.pre_concat(transform);
        draw(self);
        self.transform = before;
    }

    /// Draws only inside a shape.
    pub(super) fn clipped(&mut self, shape: Shape, draw: impl FnOnce(&mut Pen)) {
        let mask = Mask::new(self.pixmap.width(), self.pixmap.height());
        let (Some(path), Some(mut mask)) = (shape.0, mask) else { return };
        mask.fill_path(&path, FillRule::Winding, true, self.transform);
        let before = self.clip.replace(mask);
        draw(self);
        self.clip = before;
    }

    pub(super) fn fill(&mut self, shape: impl Into<Shape>, colour: Colour) {
        self.fill_alpha(&shape.into(), colour, 255);
    }

    /// Fills with a colour that lets what is below show through.
    pub(super) fn fill_alpha(&mut self, shape: &Shape, colour: Colour, alpha: u8) {
        let Some(path) = &shape.0 else { return };
        let (paint, clip) = (paint(colour, alpha), self.clip.as_ref());
        self.pixmap.fill_path(path, &paint, FillRule::EvenOdd, self.transform, clip);
    }

    pub(super) fn stroke(&mut self, shape: impl Into<Shape>, width: f32, colour: Colour) {
        self.stroke_with(shape.into(), width, colour, None);
    }

    pub(super) fn dash(&mut self, shape: Shape, width: f32, colour: Colour, on_off: [f32; 2]) {
        self.stroke_with(shape, width, colour, StrokeDash::new(on_off.to_vec(), 0.0));
    }

    /// Fills a shape and gives it a thin dark outline, as on the court figures.
    pub(super) fn fill_outlined(&mut self, shape: impl Into<Shape>, colour: Colour) {
        let shape = shape.into();
        self.fill_alpha(&shape, colour, 255);
        self.stroke(shape, 0.9, INK);
    }

    fn stroke_with(&mut self, shape: Shape, width: f32, colour: Colour, dash: Option<StrokeDash>) {
        let Some(path) = &shape.0 else { return };
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
        let (paint, clip) = (paint(colour, 255), self.clip.as_ref());
        self.pixmap.stroke_path(path, &paint, &stroke, self.transform, clip);
    }
}

fn paint(Colour([red, green, blue]): Colour, alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
