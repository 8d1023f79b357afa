//! A frame: the title, the screen of the current mode, and the input line.

mod palette;
mod lines;
mod canvas;
mod cards;
mod hand;
mod seats;
mod field;
mod verdict;
mod controls;
mod reading;
mod play;

use std::io;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use bettler_host::{Label, Phrase, Span, Text};
use bettler_render::{Scene, Verdict};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::choices::Act;
use super::state::{Mode, State};
use super::tty::Tty;
use crate::terminal::adapter::TerminalAdapter;
use canvas::{Canvas, centred, take_bottom, take_top};
use controls::Buttons;

/// Columns and rows.
const SMALLEST: (u16, u16) = (60, 20);
const LARGEST: (u16, u16) = (132, 38);
/// Longer lines are hard to read.
const READING_WIDTH: u16 = 98;

/// Returns how soon a countdown in it changes.
pub(super) fn frame(
    tty: &mut Tty,
    state: &mut State,
    adapter: &TerminalAdapter,
) -> io::Result<Option<Duration>> {
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let mut ticks_in = None;
    tty.draw(|frame| {
        let window = frame.area();
        state.too_small = window.width < SMALLEST.0 || window.height < SMALLEST.1;
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            choices: &state.choices,
            targets: Vec::new(),
            say: &|label| adapter.phrase(Phrase::Label(label)),
            deck: state.message().style,
            has_colour,
            now: adapter.time.now(),
            ticks_in: None,
        };
        let drawn = match state.too_small {
            true => too_small(&mut canvas, window),
            false => {
                Some(screen(&mut canvas, centred(window, LARGEST.0, LARGEST.1), state, adapter))
            }
        };
        if !has_colour {
            palette::remove_colours(canvas.buffer);
        }
        (ticks_in, state.choices.targets) = (canvas.ticks_in, canvas.targets);
        if let Some((cursor, scroll)) = drawn {
            frame.set_cursor_position(cursor);
            state.scroll = scroll;
        }
    })?;
    Ok(ticks_in.map(Duration::from_millis))
}

/// For the normal screen.
pub(super) fn plain(verdict: &Verdict) -> Vec<String> {
    verdict::plain(verdict, 78)
}

fn too_small<T>(canvas: &mut Canvas, window: Rect) -> Option<T> {
    let (columns, rows) = SMALLEST;
    let text = canvas.wrapped(&(canvas.say)(Label::TooSmall { columns, rows }), window.width);
    let block = centred(window, window.width, text.len() as u16);
    block.rows().zip(&text).for_each(|(row, line)| canvas.centre(row, line));
    None
}

/// Returns the place of the terminal's cursor, and how far the text is scrolled.
fn screen(
    canvas: &mut Canvas,
    window: Rect,
    state: &State,
    adapter: &TerminalAdapter,
) -> (Position, usize) {
    let mut area = window.inner(Margin::new(1, 0));
    let message = state.message();
    let scene = message.scene.as_ref().filter(|_| !state.is_reading());
    if scene.is_none() {
        area = centred(area, READING_WIDTH, area.height);
    }
    let (top, bottom) = (take_top(&mut area, 1), take_bottom(&mut area, 1));
    let (title, notes) = first_line(&message.content.head);
    let verdict = match state.mode {
        Mode::Verdict => state.messages.unread.front(),
        Mode::Lobby => state.messages.result(),
        _ => None,
    };
    let title = title.to_string();
    let heading = scene.map(heading).filter(|it| !title.contains(it)).unwrap_or_default();
    let title = lines::join([title.into(), heading.to_owned().into()], " · ");
    let title = verdict.map_or(title, verdict::title);
    let facts = canvas.with_pips(&scene.map(facts).unwrap_or_default(), Style::new());
    let facts = scene.and_then(reversal).unwrap_or(facts);
    canvas.put(top, &header(&title.style(palette::STRONG), &facts, top.width));

    let asked = match state.mode {
        Mode::HandOver(person) => {
            let name = state.messages.hands[person].owner();
            adapter
                .phrase(Phrase::HandOver(name.map_or_else(|| adapter.name(person), str::to_owned)))
        }
        Mode::Lobby if state.is_shared() && verdict.is_none() => {
            Text::paragraphs([message.content.foot.clone(), (canvas.say)(Label::Sharing)])
        }
        Mode::Verdict => Text::default(),
        Mode::LastMove if !state.messages.in_play => Text::default(),
        _ => message.content.foot.clone(),
    };
    let mut scroll = 0;
    if let Some(scene) = scene {
        play::draw(canvas, area, state, scene, &Text::lines([notes, asked]));
    } else {
        let buttons = Buttons::lay_out(canvas, area.width, true);
        let height = buttons.height().min(area.height - 6);
        buttons.draw(canvas, take_bottom(&mut area, height));
        let note = play::note(canvas, &state.note, area.width);
        let rows = take_bottom(&mut area, note.len().min(5) as u16).rows();
        rows.zip(&note).for_each(|(row, line)| canvas.centre(row, line));
        scroll = match (&state.page, verdict) {
            (Some(page), _) => {
                reading::draw_page(canvas, area, page, &state.messages, state.scroll)
            }
            (None, Some(verdict)) => {
                reading::draw_verdict(canvas, area, verdict, &asked, state.scroll)
            }
            _ => reading::draw_lobby(canvas, area, &Text::paragraphs([notes, asked]), state.scroll),
        };
    }
    (controls::draw_input(canvas, bottom, &state.line, &keys(state)), scroll)
}

/// The title keeps a third of the row at least.
fn header(title: &Line, facts: &Line, room: u16) -> Line<'static> {
    let kept = lines::width(title).min(room / 3) + 2;
    lines::spread(title, &lines::fit(facts, room - kept), room)
}

fn heading(scene: &Scene) -> &str {
    match scene {
        Scene::Table(table) => &table.heading,
        Scene::Tricks(tricks) => &tricks.heading,
        Scene::Field(field) => &field.heading,
        _ => "",
    }
}

fn facts(scene: &Scene) -> String {
    match scene {
        Scene::Table(table) => table.caption.clone(),
        Scene::Tricks(tricks) => tricks.facts.join(" · "),
        Scene::Field(field) => field.caption.clone(),
        _ => String::new(),
    }
}

/// Takes the place of the caption, which the text below the table says again.
fn reversal(scene: &Scene) -> Option<Line<'static>> {
    let Scene::Table(table) = scene else { return None };
    let words = table.reversed.as_ref()?;
    Some(Line::styled(format!(" ↑↓ {words} "), palette::LIT.bold()))
}

fn keys(state: &State) -> Vec<(&'static str, Label, Option<Act>)> {
    let choose = ("←→ Enter", Label::Choose, None);
    let help = ("?", Label::Help, Some(Act::Type("help")));
    let quit = ("Ctrl-C", Label::Quit, None);
    let hint = ("Tab", Label::Hint, Some(Act::Type("hint")));
    match state.mode {
        _ if state.form.is_some() => Vec::new(),
        _ if state.page.is_some() => {
            vec![choose, ("↑↓", Label::Scroll, None), ("Esc", Label::Close, Some(Act::Continue))]
        }
        Mode::Hand(_) if state.offers_hints() => vec![choose, hint, help, quit],
        _ => vec![choose, help, quit],
    }
}

/// The first line of `text`, and the rest.
fn first_line(text: &Text) -> (Text, Text) {
    let (mut first, mut spans) = (Vec::new(), text.0.iter().cloned());
    while let Some(span) = spans.next() {
        match &span {
            Span::Plain(words) if let Some((before, after)) = words.split_once('\n') => {
                first.push(Span::Plain(before.to_owned()));
                let after = Span::Plain(after.trim_start_matches('\n').to_owned());
                return (Text(first), Text([after].into_iter().chain(spans).collect()));
            }
            _ => first.push(span),
        }
    }
    (Text(first), Text::default())
}
