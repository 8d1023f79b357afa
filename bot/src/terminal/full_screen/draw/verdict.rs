//! A verdict as lines, for the felt, the log and the normal screen.

use bettler_render::{Style, Verdict, VerdictRow};
use ratatui::text::{Line, Span};

use super::cards::{self, Look};
use super::{lines, palette, seats};

/// No line is wider than `room`. They are meant to be centred.
pub(super) fn lines_of(verdict: &Verdict, room: u16, deck: Style) -> Vec<Line<'static>> {
    let mut all = lines::wrap(&Line::styled(verdict.headline.clone(), palette::FELT_LOUD), room);
    if !verdict.detail.is_empty() {
        all.extend(lines::wrap(&verdict.detail.as_str().into(), room));
    }
    all.push(Line::default());
    all.extend(scorecard(verdict, room));
    all.extend(verdict.footnotes.iter().flat_map(|it| lines::wrap(&it.as_str().into(), room)));
    let piles = verdict.piles.iter().map(|pile| {
        let chips = pile.cards.iter().map(|&card| cards::chip(Some(card), Look::Plain, 4, deck));
        lines::join([pile.label.clone().into()].into_iter().chain(chips.map(Line::from)), " ")
    });
    let piles: Vec<_> = piles.collect();
    let in_one = lines::join(piles.clone(), "    ");
    all.extend((!piles.is_empty()).then(Line::default));
    match lines::width(&in_one) {
        0 => {}
        width if width <= room => all.push(in_one),
        _ => all.extend(piles.iter().map(|pile| lines::fit(pile, room))),
    }
    all
}

pub(super) fn title(verdict: &Verdict) -> Line<'static> {
    lines::join([&verdict.caption, &verdict.heading].map(|it| Line::from(it.clone())), " · ")
}

/// With its title and no colours, to be set flush left.
pub(super) fn plain(verdict: &Verdict, room: u16) -> Vec<String> {
    let all = [title(verdict)].into_iter().chain(lines_of(verdict, room, Style::default()));
    all.map(|line| lines::fit(&line, room).to_string().trim_end().to_owned()).collect()
}

/// Lines of one width. Where room is short, names are cut, and then the first columns left out.
fn scorecard(verdict: &Verdict, room: u16) -> Vec<Line<'static>> {
    let has_places = verdict.rows.iter().any(|row| row.place.is_some());
    let who = |row: &VerdictRow| {
        let place = row.place.map_or("   ".to_owned(), |place| format!("{place}. "));
        let lead = format!(
            "{}{}",
            if row.won { "🏆 " } else { "   " },
            if has_places { &place } else { "" }
        );
        let name = lines::fit(&seats::name(&row.player.name, row.player.computer, false), room / 3);
        lines::join([lead.into(), name], "")
    };
    let about = |row: &VerdictRow| {
        let role = row.role.iter().map(|role| role.label.clone());
        lines::join(role.chain([row.note.clone()]).map(Line::from), " · ")
    };
    let widest = |of: &dyn Fn(&VerdictRow) -> Line<'static>| {
        verdict.rows.iter().map(|row| lines::width(&of(row))).max().unwrap_or_default()
    };
    let (who_width, about_width) = (widest(&who), widest(&about).min(room / 3));
    let left_width = who_width + if about_width > 0 { about_width + 2 } else { 0 };
    let cell = |cells: &[String], column: usize| {
        Line::from(cells.get(column).cloned().unwrap_or_default())
    };
    let mut columns: Vec<_> = (0..verdict.columns.len())
        .map(|at| {
            (
                at,
                widest(&|row| cell(&row.cells, at)).max(lines::width(&cell(&verdict.columns, at)))
                    + 2,
            )
        })
        .collect();
    while columns.len() > 1 && left_width + columns.iter().map(|it| it.1).sum::<u16>() > room {
        columns.remove(0);
    }
    let line = |left: Line<'static>, cells: &[String]| {
        let cells = columns.iter().map(|&(at, width)| {
            let style =
                if at + 1 == verdict.columns.len() { palette::STRONG } else { Default::default() };
            lines::spread(&Line::default(), &cell(cells, at).style(style), width)
        });
        lines::join(
            [lines::spread(&left, &Line::default(), left_width)].into_iter().chain(cells),
            "",
        )
    };
    let row = |row: &VerdictRow| {
        let who = lines::spread(&who(row), &Line::default(), who_width);
        let left = lines::join([who, about(row)], "  ");
        line(left, &row.cells).style(if row.won { palette::FELT_LOUD } else { Default::default() })
    };
    let titles = line(Span::default().into(), &verdict.columns).style(palette::FELT_QUIET);
    let titles = (!verdict.columns.is_empty()).then_some(titles);
    titles.into_iter().chain(verdict.rows.iter().map(row)).collect()
}
