//! The parts of a name plate. Each takes its room from the row that it is given.

use crate::art::{Icon, Panel};
use crate::easel::Easel;
use crate::layout::Rect;
use crate::palette::{Colour, GOLD, INK, MIST, NIGHT, PAPER};
use crate::pieces::Piece;
use crate::scene::Player;
use crate::text::Line;

const ROW: i32 = 37;
pub(crate) const ICON: i32 = 30;

/// The colours of a plate's words, which are dark on the bright plate of the seat on turn.
#[derive(Clone, Copy)]
pub(crate) struct Inks {
    pub main: Colour,
    pub quiet: Colour,
    pub accent: Colour,
}

/// Draws an empty plate.
pub(crate) fn blank(easel: &mut Easel, at: Rect, on_turn: bool) -> Inks {
    if on_turn {
        easel.panel(Panel::PlateOnTurn, at);
        Inks { main: INK, quiet: INK, accent: INK }
    } else {
        easel.panel(Panel::Plate, at);
        Inks { main: PAPER, quiet: MIST, accent: GOLD }
    }
}

/// As many rows as the plate's height allows.
pub(crate) fn rows(plate: Rect) -> Vec<Rect> {
    let count = plate.height / ROW;
    let block = plate.centred(plate.width - 26, count * ROW);
    (0..count).map(|n| Rect { y: block.y + n * ROW, height: ROW, ..block }).collect()
}

/// A person or a computer at the left end of a wide plate.
pub(crate) fn portrait(
    easel: &mut Easel,
    plate: Rect,
    rows: &mut [Rect],
    computer: bool,
    on_turn: bool,
) {
    let face = if computer { Icon::Computer } else { Icon::Person };
    let centre = (plate.x + 44, plate.centre().1);
    easel.icon(Icon::Disc, 64, NIGHT, centre);
    easel.icon(face, 42, if on_turn { GOLD } else { MIST }, centre);
    for row in rows {
        (row.x, row.width) = (row.x + 74, row.width - 78);
    }
}

pub(crate) fn name(easel: &mut Easel, mut row: Rect, name: &str, fallback: &str, inks: Inks) {
    let name = Line::new(name, 33, row.width, inks.main).or(fallback);
    easel.put_left(&mut row, Piece::Text(name), 0);
}

/// The name, after a computer's sign if it is one.
pub(crate) fn player(easel: &mut Easel, mut row: Rect, player: &Player, inks: Inks) {
    computer(easel, &mut row, player.computer, inks);
    name(easel, row, &player.name, &player.fallback_name, inks);
}

pub(crate) fn icon(icon: Icon, colour: Colour) -> Piece {
    Piece::Icon { icon, size: ICON, colour }
}

pub(crate) fn figure(count: usize, inks: Inks) -> Line {
    Line::new(&count.to_string(), 31, 56, inks.main)
}

pub(crate) fn score(easel: &mut Easel, row: &mut Rect, score: &str, inks: Inks) {
    if !score.is_empty() {
        easel.put_right(row, Piece::Text(Line::new(score, 31, 74, inks.accent)), 0);
        easel.put_right(row, icon(Icon::Star, inks.accent), 5);
    }
}

pub(crate) fn count(easel: &mut Easel, row: &mut Rect, of: Icon, count: usize, inks: Inks) {
    easel.put_right(row, Piece::Text(figure(count, inks)), 0);
    easel.put_right(row, icon(of, inks.main), 4);
}

pub(crate) fn computer(easel: &mut Easel, row: &mut Rect, computer: bool, inks: Inks) {
    if computer {
        easel.put_left(row, icon(Icon::Computer, inks.quiet), 3);
    }
}
