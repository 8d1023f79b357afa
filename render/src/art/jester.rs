//! The jokers' figure, 57 units by 128 and centred on the origin, like a court figure.

use super::court::{SHOULDERS, head};
use super::icon::STAR;
use super::pen::{Pen, circle, oval};
use crate::palette::{BLUE, Colour, FELT, GOLD, INK, PAPER, RED, SKIN, WINE};

/// The red one has painted cheeks, and the black one a mask.
pub(super) fn jester(pen: &mut Pen, is_red: bool, ink: Colour) {
    let motley = if is_red { [RED, FELT] } else { [INK, BLUE] };
    coat(pen, motley);
    // The hood, which the collar and the cap are part of.
    halves(pen, motley, "M0-36H14Q19-20 16-8Q13 4 0 6Z");
    head(pen, SKIN);
    if is_red {
        pen.mirrored(|pen| pen.fill_alpha(&circle(8.8, -13.0, 3.0), RED, 130));
    } else {
        mask(pen);
    }
    pen.fill_outlined("M-8-9.5Q0-6.5 8-9.5Q6-2 0-2Q-6-2-8-9.5Z", WINE);
    pen.fill("M-6.6-8.5Q0-6.2 6.6-8.5L5.6-6.2Q0-4.4-5.6-6.2Z", PAPER);
    pen.fill_outlined(circle(0.0, -13.0, 2.7), RED);
    cap(pen, motley);
    pen.fill_outlined(circle(0.0, 46.0, 13.5), GOLD);
    pen.fill(circle(0.0, 46.0, 11.0), PAPER);
    pen.at(0.0, 46.0, 0.6, |pen| pen.fill(STAR, ink));
}

fn coat(pen: &mut Pen, [one, other]: [Colour; 2]) {
    pen.fill_outlined(SHOULDERS, one);
    pen.fill_outlined("M0 4H9Q29 9 32 24V46H0Z", other);
    pen.fill_outlined("M-32 46H0V66H-32Z", other);
    pen.mirrored(|pen| {
        pen.stroke("M21 30V66", 1.3, GOLD);
        pen.fill_outlined("M8 1Q20 4 26 17Q18 14 10 13Z", GOLD);
        pen.fill_outlined("M0 3H12Q17 13 15 25Q8 18 1 15Z", PAPER);
        bell(pen, 25.0, 19.5);
        bell(pen, 15.0, 27.0);
    });
    pen.fill_outlined("M-7 3H7Q7 15 0 24Q-7 15-7 3Z", GOLD);
    bell(pen, 0.0, 26.0);
}

fn cap(pen: &mut Pen, motley: [Colour; 2]) {
    pen.fill_outlined("M-9-36C-10-50-4-61 10-59C3-55 8-46 9-36Z", GOLD);
    halves(pen, motley, "M0-30V-37C5-53 25-56 25-36C21-43 15-39 16-27Z");
    pen.fill_outlined("M-16.5-31Q0-37 16.5-31L15.5-25.5Q0-31-15.5-25.5Z", GOLD);
    bell(pen, 12.0, -58.0);
    pen.mirrored(|pen| bell(pen, 24.3, -33.0));
}

fn mask(pen: &mut Pen) {
    pen.fill(
        "M0-21.5Q6-26 14-24Q14-14 6-14.5Q3-15 0-17Q-3-15-6-14.5Q-14-14-14-24Q-6-26 0-21.5Z",
        INK,
    );
    pen.mirrored(|pen| {
        pen.fill(oval(6.6, -19.4, 3.4, 2.3), PAPER);
        pen.fill(circle(6.2, -19.4, 1.5), INK);
    });
}

/// A shape on the right in the first colour, and mirrored on the left in the second.
fn halves(pen: &mut Pen, [right, left]: [Colour; 2], shape: &str) {
    pen.fill_outlined(shape, right);
    pen.scaled(-1.0, 1.0, |pen| pen.fill_outlined(shape, left));
}

fn bell(pen: &mut Pen, x: f32, y: f32) {
    pen.fill_outlined(circle(x, y, 3.0), GOLD);
    pen.at(x, y, 1.0, |pen| pen.stroke("M0 .6V2.8", 0.9, INK));
}
