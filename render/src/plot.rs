//! The picture of a [`Plot`].

use crate::art::{self, Backdrop, LineStyle, OVERHANG, Panel};
use crate::context::DrawContext;
use crate::error::{PaintError, one_to};
use crate::layout::{HEIGHT, MARGIN, Rect, WIDTH, fit_widths};
use crate::palette::{MIST, PAPER};
use crate::scene::{Plot, Series};
use crate::sprite_cache::SpriteKey;
use crate::text::{Line, MIN_FONT_SIZE};

const BOARD: Rect = Rect::new(MARGIN, 66, WIDTH - 2 * MARGIN, HEIGHT - 66 - MARGIN);
const LEGEND: Rect = Rect::new(BOARD.x + 16, BOARD.y + 14, BOARD.width - 32, 48);
/// Holds the chart, and the labels of the values to its left.
const CHART_AREA: Rect = Rect::new(BOARD.x + 16, 166, BOARD.width - 52, 464);
const MAX_STEPS: i64 = 6;

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Plot) -> Result<(), PaintError> {
    one_to(LineStyle::ALL.len(), "series", scene.series.len())?;
    for series in &scene.series {
        one_to(200, "points in a series", series.points.len())?;
    }
    ctx.backdrop(Backdrop::None, HEIGHT);
    ctx.header(&scene.heading, &scene.caption);
    ctx.panel(Panel::Plate, BOARD);
    legend(ctx, &scene.series);

    let points = || scene.series.iter().flat_map(|series| &series.points);
    let times = extent(points().map(|&(time, _)| time));
    let ticks = ticks(extent(points().map(|&(_, value)| value.into())));
    let (bottom, top) = extent(ticks.iter().copied());
    let down = |value: i64| (1.0 - share(value, (bottom, top))) * CHART_AREA.height as f32;
    let unit = if scene.in_tenths { 10 } else { 1 };
    let label = |value: i64| Line::new(&(value / unit).to_string(), MIN_FONT_SIZE + 2, 200, MIST);
    let labels = ticks.iter().map(|&value| ctx.width_of(label(value))).fold(0, i32::max);
    let left = labels + OVERHANG;
    let chart = Rect { x: CHART_AREA.x + left, width: CHART_AREA.width - left, ..CHART_AREA };

    let grid_lines: Vec<i32> = ticks.iter().map(|&value| down(value).round() as i32).collect();
    for (&value, y) in ticks.iter().zip(&grid_lines) {
        let mut row = Rect::new(CHART_AREA.x, CHART_AREA.y + y, labels, 0);
        ctx.put_right(&mut row, SpriteKey::Text(label(value)), 0);
    }
    let line = |series: &Series| {
        let order = (0, series.points.len() as i64 - 1);
        let place = |(n, &(time, value)): (i64, &(i64, i32))| {
            let along = if times.0 < times.1 { share(time, times) } else { share(n, order) };
            (along * chart.width as f32, down(value.into()))
        };
        (0..).zip(&series.points).map(place).collect()
    };
    let lines: Vec<_> = scene.series.iter().map(line).collect();
    if let Some(drawing) = art::chart((chart.width, chart.height), &grid_lines, &lines) {
        ctx.put_uncached(&drawing, chart.x - OVERHANG, chart.y - OVERHANG);
    }
    dates(ctx, scene, Rect { y: chart.bottom() + 16, height: 44, ..chart });
    Ok(())
}

fn legend(ctx: &mut DrawContext, series: &[Series]) {
    /// The room that a label's sample and the gap after it take.
    const BESIDE: i32 = 76 + 4 + 16;
    let label = |series: &Series, room| Line::new(&series.label, MIN_FONT_SIZE + 2, room, PAPER);
    let widths: Vec<i32> = series.iter().map(|one| ctx.width_of(label(one, WIDTH))).collect();
    let beside = BESIDE * series.len() as i32 - 16;
    let widths = fit_widths(&widths, LEGEND.width - beside);
    let mut row = LEGEND.centred(widths.iter().sum::<i32>() + beside, LEGEND.height);
    for ((series, style), width) in series.iter().zip(LineStyle::ALL).zip(widths) {
        ctx.put_left(&mut row, SpriteKey::Sample(style), 4);
        ctx.put_left(&mut row, SpriteKey::Text(label(series, width)), 16);
    }
}

/// Labels both ends of the time axis, or its middle if the two labels are the same.
fn dates(ctx: &mut DrawContext, scene: &Plot, mut row: Rect) {
    let room = row.width / 2 - 12;
    let date = |text| Line::new(text, MIN_FONT_SIZE + 2, room, MIST);
    if scene.first == scene.last {
        ctx.text_centred(date(&scene.first), row.centre());
    } else {
        ctx.put_left(&mut row, SpriteKey::Text(date(&scene.first)), 0);
        ctx.put_right(&mut row, SpriteKey::Text(date(&scene.last)), 0);
    }
}

/// The least and the greatest of at least one value.
fn extent(values: impl Iterator<Item = i64>) -> (i64, i64) {
    values.fold((i64::MAX, i64::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

/// Where `value` lies between `low` and `high`, from 0 to 1; 0.5 if they are equal.
fn share(value: i64, (low, high): (i64, i64)) -> f32 {
    if low == high { 0.5 } else { value.abs_diff(low) as f32 / high.abs_diff(low) as f32 }
}

/// Round values, evenly spaced, from below the least rating to above the greatest.
fn ticks((low, high): (i64, i64)) -> Vec<i64> {
    let ends = |step: i64| ((low - 1).div_euclid(step), high.div_euclid(step) + 1);
    let step = (1..10)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)))
        .find(|&step| ends(step).1 - ends(step).0 <= MAX_STEPS)
        .expect("steps of a billion span any two ratings");
    (ends(step).0..=ends(step).1).map(|n| n * step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axis_has_a_few_round_values_around_all_ratings() {
        assert_eq!(ticks((1000, 1000)), [990, 1000, 1010]);
        assert_eq!(ticks((968, 1143)), [950, 1000, 1050, 1100, 1150]);
        assert_eq!(ticks((-15, 3)), [-20, -10, 0, 10]);
        assert_eq!(ticks((i32::MIN.into(), i32::MAX.into())).len(), 7);
    }
}
