//! The buttons, and the input line with the names of the keys.

use bettler_host::{Emphasis, Label};
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::super::choices::{Act, Choice, Hit};
use super::super::input_line::InputLine;
use super::canvas::{Canvas, centred};
use super::{lines, palette};

const PROMPT: &str = "> ";

/// Buttons by their index among the choices, in rows.
pub(super) struct Buttons(Vec<Vec<(usize, Line<'static>)>>);

impl Buttons {
    /// Those about cards are left out unless `with_cards` is set.
    pub(super) fn lay_out(canvas: &Canvas, room: u16, with_cards: bool) -> Buttons {
        let (mut rows, mut used) = (Vec::<Vec<_>>::new(), 0);
        for (index, choice) in canvas.choices.list.iter().enumerate() {
            if with_cards || choice.cards.is_empty() {
                let face = lines::fit(&face(choice, canvas.choices.cursor == Some(index)), room);
                let width = lines::width(&face) + 1;
                match rows.last_mut() {
                    Some(row) if used + width <= room + 1 => row.push((index, face)),
                    _ => {
                        rows.push(vec![(index, face)]);
                        used = 0;
                    }
                }
                used += width;
            }
        }
        Buttons(rows)
    }

    pub(super) fn height(&self) -> u16 {
        self.0.len() as u16
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        for (row, buttons) in area.rows().zip(&self.0) {
            let width: u16 = buttons.iter().map(|(_, face)| lines::width(face) + 1).sum();
            let mut x = centred(row, width - 1, 1).x;
            for (index, face) in buttons {
                let place = Rect { x, width: lines::width(face), ..row };
                canvas.put(place, face);
                canvas.targets.push((place, Hit::Choice(*index)));
                x = place.right() + 1;
            }
        }
    }
}

fn face(choice: &Choice, selected: bool) -> Line<'static> {
    let label = choice.label.trim_end_matches('\u{2800}');
    let style = match choice.emphasis {
        _ if !choice.enabled => return Line::styled(format!("  {label}  "), palette::QUIET),
        _ if selected => return Line::styled(format!("► {label} ◄"), palette::LIT.bold()),
        Emphasis::Main => palette::MAIN_BUTTON,
        Emphasis::Go => palette::GO_BUTTON,
        Emphasis::Quiet => palette::PLATE,
        Emphasis::Danger => palette::DANGER_BUTTON,
    };
    Line::styled(format!("[ {label} ]"), style)
}

/// What is typed, or else the keys, of which the first give way in a narrow window. Returns where
/// the terminal's cursor goes.
pub(super) fn draw_input(
    canvas: &mut Canvas,
    row: Rect,
    line: &InputLine,
    keys: &[(&'static str, Label, Option<Act>)],
) -> Position {
    let (before, after) = line.halves();
    let [before, after] = [before, after].map(|half| Line::from(half.replace('\n', "↵")));
    let before =
        lines::join([Line::styled(PROMPT, palette::CODE), lines::tail(&before, row.width - 8)], "");
    let cursor = Position::new(row.x + lines::width(&before), row.y);
    if !line.is_empty() || keys.is_empty() {
        canvas.put(row, &lines::join([before, after], ""));
        return cursor;
    }
    let invitation = Line::styled(canvas.label(Label::TypeHere), palette::QUIET);
    let left = lines::join([before, invitation], "");
    canvas.put(row, &left);
    let mut right = row.right();
    for (key, label, act) in keys.iter().rev() {
        let words = Span::raw(format!(" {}", canvas.label(label.clone())));
        let name = Line::from(vec![Span::styled(*key, palette::CODE), words]);
        let x = right.saturating_sub(lines::width(&name));
        if x < row.x + lines::width(&left) + 2 {
            break;
        }
        let place = Rect { x, width: lines::width(&name), ..row };
        canvas.put(place, &name);
        canvas.targets.extend(act.clone().map(|act| (place, Hit::Key(act))));
        right = x - 2;
    }
    cursor
}
