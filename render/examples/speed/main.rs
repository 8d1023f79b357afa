//! Paints an endless stream of different frames on one painter. `against_pillow.py` drives it.
//!
//! Each line of input, `FIRST COUNT`, asks for that stretch of the stream. The answer is a line of
//! the last frame's kind, its style, the CPU nanoseconds of all the paints and the length of the
//! last file, separated by tabs, and then that file.

mod frames;

use std::error::Error;
use std::io::{Write, stdin, stdout};
use std::time::Duration;

use bettler_render::Painter;
use cpu_time::ThreadTime;

fn main() -> Result<(), Box<dyn Error>> {
    let (painter, mut out) = (Painter::new(), stdout().lock());
    for line in stdin().lines() {
        let line = line?;
        let (first, count) = line.split_once(' ').ok_or("expected FIRST COUNT")?;
        let (mut spent, mut last) = (Duration::ZERO, None);
        for frame in (first.parse()?..).take(count.parse()?).map(frames::nth) {
            let start = ThreadTime::now();
            let file = painter.paint_with(&frame.scene, frame.style, &frames::avatar)?;
            spent += start.elapsed();
            last = Some((frame, file));
        }
        let (frame, file) = last.ok_or("COUNT must be at least 1")?;
        let style = ["classic", "four-colour", "large", "large four-colour"]
            [usize::from(frame.style.four_colour) + 2 * usize::from(frame.style.large)];
        writeln!(out, "{}\t{style}\t{}\t{}", frame.kind, spent.as_nanos(), file.len())?;
        out.write_all(&file)?;
        out.flush()?;
    }
    Ok(())
}
