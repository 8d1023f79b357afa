//! The screen during play: the table, the hand, what is asked, and the log.

use bettler_host::{Label, Text};
use bettler_render::Scene;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::super::messages::Entry;
use super::super::state::{Mode, State};
use super::canvas::{Canvas, take_bottom, take_top};
use super::controls::Buttons;
use super::{field, hand, lines, palette, seats};

/// From this width on, the log has a panel beside the table.
const WIDE: u16 = 112;
const LOG_WIDTH: u16 = 32;

/// `text` is what is asked.
pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, state: &State, scene: &Scene, text: &Text) {
    let has_panel = area.width >= WIDE;
    if has_panel {
        area.width -= LOG_WIDTH + 1;
        log_panel(canvas, Rect { x: area.right() + 1, width: LOG_WIDTH, ..area }, state);
    }
    let is_field = matches!(scene, Scene::Field(_));
    let buttons = Buttons::lay_out(canvas, area.width, !is_field && !canvas.choices.are_cards());
    // A race tells only of its last reading, since an older card could be taken for the new one.
    let reading = state.message().content.moves.iter().filter(|_| is_field);
    let reading = Text::join(reading.map(|line| line.text.clone()), " · ");
    let mut words = canvas.wrapped(&Text::lines([reading, text.clone()]), area.width);
    words.extend(note(canvas, &state.note, area.width));

    // The text has a fixed share, so that cards stay where they are while it changes.
    let (hand_height, least_text) = match area.height {
        _ if is_field => (0, 4),
        ..=19 => (4, 4),
        20..=27 => (5, 4),
        _ => (6, 6),
    };
    let needed = (words.len() as u16 + buttons.height()).max(least_text);
    // With no last trick to show, the strip is the first to make room.
    let has_strip = matches!(scene, Scene::Tricks(_)) || (!is_field && needed == least_text);
    let strip_height = u16::from(has_strip);
    let least_above = seats::LEAST_HEIGHT + strip_height + hand_height;
    let height = needed.min(area.height.saturating_sub(least_above));
    let mut below = take_bottom(&mut area, height);
    let (hand_area, strip) =
        (take_bottom(&mut area, hand_height), take_bottom(&mut area, strip_height));
    draw_scene(canvas, [area, strip, hand_area], state, scene);

    buttons.draw(canvas, take_bottom(&mut below, buttons.height()));
    let words = &words[words.len().saturating_sub(below.height.into())..];
    take_bottom(&mut below, words.len() as u16)
        .rows()
        .zip(words)
        .for_each(|(row, line)| canvas.centre(row, line));
    if !has_panel && !is_field {
        last_moves(canvas, take_top(&mut below, 2), state);
    }
}

/// Set off by a mark, since it is neither a move nor a question.
pub(super) fn note(canvas: &mut Canvas, note: &Text, room: u16) -> Vec<Line<'static>> {
    let mut wrapped = canvas.wrapped(note, room - 4);
    if let Some(first) = wrapped.first_mut() {
        *first = lines::join([Line::styled(" ! ", palette::LIT.bold()), first.clone()], " ");
    }
    wrapped
}

fn draw_scene(
    canvas: &mut Canvas,
    [table, strip, hand_area]: [Rect; 3],
    state: &State,
    scene: &Scene,
) {
    let own = state.message().hand();
    let viewer = state.viewer();
    match scene {
        Scene::Table(scene) => {
            seats::draw_table(canvas, table, scene, viewer);
            hand::draw_strip(canvas, strip, None, own);
        }
        Scene::Tricks(scene) => {
            seats::draw_tricks(canvas, table, scene, viewer);
            hand::draw_strip(canvas, strip, Some(scene), own);
        }
        Scene::Field(scene) => field::draw(canvas, table, scene),
        _ => {}
    }
    match (own, state.mode) {
        (Some(own), _) => hand::draw(canvas, hand_area, own),
        (None, Mode::HandOver(_)) => hand::draw_face_down(canvas, hand_area, 5),
        _ => {}
    }
}

fn summary(canvas: &mut Canvas, entry: &Entry) -> Line<'static> {
    match entry {
        Entry::Move(text) => lines::join(canvas.styled(text), " "),
        Entry::Verdict(verdict) => Line::styled(verdict.headline.clone(), palette::STRONG),
    }
}

/// As many as fit, the newest last.
fn last_moves(canvas: &mut Canvas, area: Rect, state: &State) {
    let mut rows: Vec<Line> = Vec::new();
    for entry in state.messages.log.iter().rev().take(12) {
        let told = summary(canvas, entry);
        match rows.last_mut() {
            Some(row) if lines::width(&told) + 3 + lines::width(row) <= area.width => {
                *row = lines::join([told, row.clone()], " · ");
            }
            _ => rows.push(told),
        }
    }
    rows.truncate(area.height.into());
    for (row, line) in area.rows().zip(rows.into_iter().rev()) {
        canvas.centre(row, &line.style(palette::QUIET));
    }
}

fn log_panel(canvas: &mut Canvas, area: Rect, state: &State) {
    let frame = Block::bordered().border_type(BorderType::Rounded).border_style(palette::QUIET);
    frame.title(format!(" {} ", canvas.label(Label::Log))).render(area, canvas.buffer);
    let inside = area.inner(Margin::new(2, 1));
    let (log, height) = (&state.messages.log, usize::from(inside.height));
    let recent = log.iter().skip(log.len().saturating_sub(height));
    let text: Vec<_> =
        recent.flat_map(|entry| lines::wrap(&summary(canvas, entry), inside.width)).collect();
    let text = &text[text.len().saturating_sub(height)..];
    inside.rows().zip(text).for_each(|(row, line)| canvas.put(row, line));
}
