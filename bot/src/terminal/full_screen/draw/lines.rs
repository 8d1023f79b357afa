//! Styled lines: wrapped at spaces and cut to fit, by the width that a terminal gives them.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

/// One span for each character as it is seen, less those that steer a terminal or draw nothing.
fn letters(line: &Line) -> Vec<Span<'static>> {
    let letters = line.styled_graphemes(Style::new());
    let letters = letters.map(|it| Span::styled(it.symbol.to_owned(), it.style));
    letters.filter(|it| it.width() > 0 && !it.content.contains(char::is_control)).collect()
}

pub(super) fn width(line: &Line) -> u16 {
    line.width().try_into().unwrap_or(u16::MAX)
}

/// Only a word that is longer than a whole line is broken. A list is broken between its items.
pub(super) fn wrap(line: &Line, room: u16) -> Vec<Line<'static>> {
    let letters = letters(line);
    let items = letters.split(|letter| letter.content == "·");
    let items: Vec<_> =
        items.flat_map(|item| wrap_words(&item.to_vec().into(), u16::MAX)).collect();
    if width(line) <= room || items.len() < 3 || items.iter().any(|item| width(item) > room) {
        return wrap_words(line, room);
    }
    let mut lines: Vec<Line> = Vec::new();
    for mut item in items {
        item.spans.drain(..item.spans.iter().take_while(|it| it.content == " ").count());
        match lines.last_mut() {
            Some(last) if width(last) + 3 + width(&item) <= room => {
                *last = join([last.clone(), item], " · ")
            }
            _ => lines.push(item),
        }
    }
    lines
}

fn wrap_words(line: &Line, room: u16) -> Vec<Line<'static>> {
    let (letters, room) = (letters(line), usize::from(room));
    let is_space = |letter: &Span| letter.content == " ";
    let (mut lines, mut current, mut used) = (Vec::new(), Vec::new(), 0);
    let mut end_line = |current: &mut Vec<Span<'static>>| {
        while current.pop_if(|letter| is_space(letter)).is_some() {}
        lines.push(Line::from(std::mem::take(current)));
    };
    for word in letters.split_inclusive(is_space) {
        let length: usize = word.iter().filter(|it| !is_space(it)).map(Span::width).sum();
        for (index, letter) in word.iter().enumerate() {
            let needed = if index == 0 && length <= room { length } else { letter.width() };
            if used > 0 && used + needed > room && !is_space(letter) {
                end_line(&mut current);
                used = 0;
            }
            used += letter.width();
            current.push(letter.clone());
        }
    }
    end_line(&mut current);
    lines
}

/// Ends in `…` if it is too long.
pub(super) fn fit(line: &Line, room: u16) -> Line<'static> {
    let mut letters = letters(line);
    let mut used: usize = letters.iter().map(Span::width).sum();
    if used > room.into() {
        while used >= room.into()
            && let Some(last) = letters.pop()
        {
            used -= last.width();
        }
        letters.extend(letters.last().map(|last| Span::styled("…", last.style)));
    }
    letters.into()
}

/// The last of it that fits.
pub(super) fn tail(line: &Line, room: u16) -> Line<'static> {
    let (letters, mut used) = (letters(line), 0);
    let cut = letters.iter().rposition(|letter| {
        used += letter.width();
        used > room.into()
    });
    letters[cut.map_or(0, |cut| cut + 1)..].to_vec().into()
}

/// Those of `parts` that are not empty, with `between` between them.
pub(super) fn join(
    parts: impl IntoIterator<Item = Line<'static>>,
    between: &'static str,
) -> Line<'static> {
    let mut spans = Vec::new();
    for part in parts.into_iter().filter(|part| part.width() > 0) {
        if !spans.is_empty() {
            spans.push(Span::raw(between));
        }
        spans.extend(
            part.spans.into_iter().map(|it| Span::styled(it.content, part.style.patch(it.style))),
        );
    }
    spans.into()
}

/// Exactly `room` wide, with `left` cut short if both do not fit.
pub(super) fn spread(left: &Line, right: &Line, room: u16) -> Line<'static> {
    let right = fit(right, room);
    let left = fit(left, room.saturating_sub(width(&right) + u16::from(width(&right) > 0)));
    let gap = room.saturating_sub(width(&left) + width(&right));
    join([left, " ".repeat(gap.into()).into(), right], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(text: &str, room: u16) -> Vec<String> {
        wrap(&text.into(), room).iter().map(Line::to_string).collect()
    }

    #[test]
    fn words_wrap_whole_by_their_width_on_the_screen() {
        assert_eq!(wrapped("take the trick now", 8), ["take the", "trick", "now"]);
        assert_eq!(wrapped("a 花子花子 b", 8), ["a", "花子花子", "b"]);
        assert_eq!(wrapped("seal 0123456789", 8), ["seal 012", "3456789"]);
        assert_eq!(wrapped("a: 1 · b: 2 · c: 3", 16), ["a: 1 · b: 2", "c: 3"]);
        assert_eq!(wrapped("", 8), [""]);
    }

    #[test]
    fn a_name_is_cut_to_fit_and_cannot_steer_the_terminal() {
        assert_eq!(fit(&"花子花子".into(), 6).to_string(), "花子…");
        assert_eq!(fit(&"a\u{1b}[2J\u{202e}\u{9b}b".into(), 9).to_string(), "a[2Jb");
        assert_eq!(spread(&"花子花子".into(), &"+4".into(), 9).to_string(), "花子…  +4");
    }
}
