//! Keys, clicks and pasted text: what they change on the screen, and what they ask of the host.

use bettler_host::{Label, Request};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::choices::{Act, Hit};
use super::state::{Mode, Page, Say, State};
use crate::terminal::keywords::{self, Keyword};

const PAGE_LINES: isize = 12;
const WHEEL_LINES: isize = 3;

/// What an event leaves for the loop to do.
pub(super) enum Order {
    /// A request in this person's name.
    Send(usize, Request),
    Redraw,
    Quit,
}

pub(super) fn handle(state: &mut State, event: Event, say: Say) -> Option<Order> {
    match event {
        _ if state.too_small => None,
        Event::Key(key) if key.kind != KeyEventKind::Release => on_key(state, key, say),
        Event::Mouse(mouse) => on_mouse(state, mouse, say),
        Event::Paste(text) => {
            state.line.insert(&text);
            None
        }
        _ => None,
    }
}

fn on_key(state: &mut State, key: KeyEvent, say: Say) -> Option<Order> {
    let typing = !state.line.is_empty() || state.form.is_some();
    let control = key.modifiers == KeyModifiers::CONTROL;
    let reading = state.is_reading();
    match key.code {
        // A line feed arrives as Ctrl-J.
        KeyCode::Enter | KeyCode::Char('j') if key.code == KeyCode::Enter || control => {
            return on_enter(state, typing, say);
        }
        KeyCode::Char('l') if control => return Some(Order::Redraw),
        KeyCode::Char('d') if control && !typing => return Some(Order::Quit),
        KeyCode::Char('?') if !typing => return on_line(state, "help", say),
        KeyCode::F(1) => return on_line(state, "help", say),
        KeyCode::Tab if state.page.is_none() => return on_line(state, "hint", say),
        KeyCode::Esc if typing => (state.line, state.form) = Default::default(),
        KeyCode::Esc => {
            state.close_page();
            state.note = Default::default();
        }
        KeyCode::PageUp if state.page.is_none() && state.scroll == 0 => state.open(Page::Log, say),
        KeyCode::PageUp => scroll(state, -PAGE_LINES),
        KeyCode::PageDown if reading => scroll(state, PAGE_LINES),
        KeyCode::Up if reading => scroll(state, -1),
        KeyCode::Down if reading => scroll(state, 1),
        KeyCode::Home if reading && !typing => state.scroll = 0,
        KeyCode::End if reading && !typing => state.scroll = usize::MAX,
        KeyCode::Up | KeyCode::Down => state.choices.climb(key.code == KeyCode::Down),
        KeyCode::Left | KeyCode::Right if !typing => state.choices.step(key.code == KeyCode::Right),
        _ => state.line.edit(key),
    }
    None
}

/// Drawing keeps it within the text.
fn scroll(state: &mut State, lines: isize) {
    state.scroll = state.scroll.saturating_add_signed(lines);
}

fn on_enter(state: &mut State, typing: bool, say: Say) -> Option<Order> {
    let line = state.line.take();
    if let Some(form) = state.form.take() {
        return Some(Order::Send(state.speaker(), Request::Form { id: form.id, value: line }));
    } else if typing {
        return on_line(state, &line, say);
    } else if state.is_guarded() {
        state.guard();
    }
    let act = state.choices.selected().filter(|choice| choice.enabled)?.act.clone();
    on_act(state, act, state.speaker(), say)
}

fn on_line(state: &mut State, line: &str, say: Say) -> Option<Order> {
    let send = |person, line: &str| Some(Order::Send(person, Request::Text(line.to_owned())));
    let keyword = Keyword::of(line);
    let explain = |state: &mut State| {
        state.note = say(Label::Sharing);
        None
    };
    if let Some(choice) = state.choices.named(line).filter(|_| state.page.is_some()) {
        return on_act(state, choice.act.clone(), state.speaker(), say);
    }
    match keyword {
        _ if line.is_empty() => None,
        Some(Keyword::Quit) => Some(Order::Quit),
        // It must not be taken for a move in the match.
        None if state.is_in_lesson() => {
            state.note = say(Label::InLesson);
            None
        }
        _ if keywords::has_person_prefix(line) => {
            match keywords::out_of_turn(line, state.people(), state.messages.is_race()) {
                Some((person, line)) => send(person, line),
                None => explain(state),
            }
        }
        Some(Keyword::Help | Keyword::Rules | Keyword::Back) => send(state.speaker(), line),
        // Probably typed by whoever has just moved.
        _ if matches!(state.mode, Mode::HandOver(_)) => explain(state),
        _ => send(state.speaker(), line),
    }
}

fn on_act(state: &mut State, act: Act, person: usize, say: Say) -> Option<Order> {
    match act {
        Act::Press(id) => Some(Order::Send(person, Request::Press(id))),
        Act::Type(line) => on_line(state, line, say),
        Act::Continue => {
            state.note = Default::default();
            state.go_on();
            None
        }
    }
}

fn on_mouse(state: &mut State, mouse: MouseEvent, say: Say) -> Option<Order> {
    let hit = state.choices.at(Position::new(mouse.column, mouse.row));
    let racing = state.messages.is_race() && !state.is_reading();
    // The choice under the pointer, and whether a click can mean nothing else.
    let pointed = match &hit {
        Some(Hit::Choice(index)) => Some((*index, true)),
        Some(Hit::Card(held)) if held.playable != Some(false) => state.choices.with_card(held.card),
        _ => None,
    };
    let pointed = pointed.filter(|(index, _)| state.choices.list[*index].enabled);
    match (mouse.kind, pointed, hit) {
        (MouseEventKind::ScrollUp, ..) if state.is_reading() => scroll(state, -WHEEL_LINES),
        (MouseEventKind::ScrollDown, ..) if state.is_reading() => scroll(state, WHEEL_LINES),
        (MouseEventKind::Moved, Some((index, _)), _) if !racing => {
            state.choices.cursor = Some(index)
        }
        (MouseEventKind::Down(MouseButton::Left), Some((index, is_clear)), _) => {
            let was_on_it = !racing && state.choices.cursor.replace(index) == Some(index);
            if is_clear || was_on_it {
                let person = if racing && state.is_shared() { 1 } else { state.speaker() };
                return on_act(state, state.choices.list[index].act.clone(), person, say);
            }
        }
        (MouseEventKind::Down(MouseButton::Left), _, Some(Hit::Key(act))) => {
            return on_act(state, act, state.speaker(), say);
        }
        // The game says why it cannot be played.
        (MouseEventKind::Down(MouseButton::Left), _, Some(Hit::Card(held)))
            if held.playable == Some(false) =>
        {
            return on_line(state, &held.card.to_string(), say);
        }
        _ => {}
    }
    None
}
