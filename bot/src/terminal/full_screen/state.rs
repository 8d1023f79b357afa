//! What is on the screen, and whose it is.

use std::time::Duration;

use bettler_host::{Action, Content, Emphasis, Form, Label, Text};
use tokio::time::Instant;

use super::choices::{Act, Choice, Choices};
use super::input_line::InputLine;
use super::messages::{Message, Messages};
use crate::terminal::keywords::command_of;

/// The longest that a new screen ignores Enter, which may have been meant for the one before.
const MAX_GUARD: Duration = Duration::from_millis(600);
const MAX_NOTE_CHARS: usize = 180;
/// Buttons that only a chat has a use for, by their commands.
const FOR_A_CHAT: [&str; 4] = ["create", "hand", "join", "say"];

/// Puts a label into the player's language.
pub(super) type Say<'a> = &'a dyn Fn(Label) -> Text;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    /// Before and after a match.
    #[default]
    Lobby,
    /// The table as everyone may see it.
    Table,
    /// The same, until this person takes the keyboard.
    HandOver(usize),
    /// The table with this person's cards.
    Hand(usize),
    /// The last move of a deal, for a moment.
    LastMove,
    Verdict,
}

/// Something to read, which covers the table.
pub(super) enum Page {
    Answer(Content),
    Log,
}

pub(super) struct State {
    pub(super) messages: Messages,
    pub(super) mode: Mode,
    /// When the mode began.
    since: Instant,
    /// Until then the choices are disabled.
    guarded_until: Option<Instant>,
    pub(super) page: Option<Page>,
    /// The first line in view, of a page or of anything else that is too long.
    pub(super) scroll: usize,
    /// The answer to the last request, if it is short.
    pub(super) note: Text,
    pub(super) form: Option<Form>,
    pub(super) line: InputLine,
    pub(super) choices: Choices,
    /// The cursor was put on the current hint.
    follows_hint: bool,
    /// Whose cards may be shown at a shared keyboard.
    holder: Option<usize>,
    /// Who had the keyboard last.
    speaker: usize,
    /// The countdown is to be cut short.
    pub(super) hurries: bool,
    pub(super) too_small: bool,
    /// The pause before a computer's move, and the time for a person's.
    pause: Duration,
    turn: Duration,
}

impl State {
    pub(super) fn new(people: usize, pause: Duration, turn: Duration) -> State {
        State {
            messages: Messages::new(people),
            mode: Mode::default(),
            since: Instant::now(),
            guarded_until: None,
            page: None,
            scroll: 0,
            note: Text::default(),
            form: None,
            line: InputLine::default(),
            choices: Choices::default(),
            follows_hint: false,
            holder: None,
            speaker: 0,
            hurries: false,
            too_small: false,
            pause,
            turn,
        }
    }

    pub(super) fn people(&self) -> usize {
        self.messages.hands.len()
    }

    pub(super) fn is_shared(&self) -> bool {
        self.people() > 1
    }

    /// Whom a request counts for.
    pub(super) fn speaker(&self) -> usize {
        if self.messages.in_play && !self.messages.is_race() { self.speaker } else { 0 }
    }

    /// Whether an answer may be read by someone whose cards it does not name.
    pub(super) fn is_overheard(&self) -> bool {
        let has_hands = self.messages.in_play && !self.messages.is_race();
        self.is_shared() && has_hands && self.holder.is_none()
    }

    /// The message that the screen is drawn from.
    pub(super) fn message(&self) -> &Message {
        let own = |person: usize| &self.messages.hands[person];
        match self.mode {
            Mode::Hand(person) => own(person),
            Mode::LastMove if !self.is_shared() && own(0).hand().is_some() => own(0),
            _ => &self.messages.public,
        }
    }

    /// The seat that is drawn at the bottom: that of whoever has the keyboard, or is to take it.
    pub(super) fn viewer(&self) -> usize {
        let person = if let Mode::HandOver(person) = self.mode { person } else { self.speaker };
        self.messages.hands[person].hand().map_or(0, |hand| hand.seat.index())
    }

    /// Whether the game's time stands still, since nobody can see the table or is ready to play.
    pub(super) fn holds_time(&self) -> bool {
        match self.mode {
            // At a shared keyboard, reading must not win anyone time.
            _ if self.too_small || (self.page.is_some() && !self.is_shared()) => true,
            Mode::HandOver(_) => self.since.elapsed() < self.turn,
            Mode::Lobby | Mode::LastMove | Mode::Verdict => true,
            Mode::Table | Mode::Hand(_) => false,
        }
    }

    /// When [`refresh`](Self::refresh) or [`holds_time`](Self::holds_time) changes by itself.
    pub(super) fn next_change(&self) -> Option<Instant> {
        let ends = match self.mode {
            Mode::LastMove => Some(self.since + self.pause),
            Mode::HandOver(_) if self.since.elapsed() < self.turn => Some(self.since + self.turn),
            _ => None,
        };
        ends.into_iter().chain(self.guarded_until).min()
    }

    /// Begins the guard, or makes it last for as long as Enter is held down.
    pub(super) fn guard(&mut self) {
        self.guarded_until = Some(Instant::now() + MAX_GUARD.min(self.pause / 2));
    }

    /// Whether the screen is a text that may scroll.
    pub(super) fn is_reading(&self) -> bool {
        self.page.is_some()
            || self.mode == Mode::Verdict
            || self.message().scene.is_none()
            || self.mode == Mode::Lobby
    }

    /// Whether the page is a lesson's question, with its answers as buttons.
    pub(super) fn is_in_lesson(&self) -> bool {
        let Some(Page::Answer(content)) = &self.page else { return false };
        content.actions.iter().flatten().filter(|it| command_of(&it.id) == "tutorial").count() > 1
    }

    pub(super) fn offers_hints(&self) -> bool {
        self.message().content.actions.iter().flatten().any(|it| command_of(&it.id) == "hint")
    }

    pub(super) fn is_guarded(&self) -> bool {
        self.guarded_until.is_some() && self.page.is_none()
    }

    /// Shows an answer or a notice: as a note if it is short, and else on a page.
    pub(super) fn show(&mut self, content: Content, say: Say) {
        if is_note(&content) {
            self.note = content.text();
        } else {
            self.open(Page::Answer(content), say);
        }
    }

    pub(super) fn open(&mut self, page: Page, say: Say) {
        let before = self.page.as_ref().map(|_| (self.choices.list.len(), self.choices.cursor));
        self.scroll = if matches!(page, Page::Log) { usize::MAX } else { 0 };
        self.page = Some(page);
        self.choices = Choices { list: self.offered(say), ..Choices::default() };
        self.choices.cursor = match before {
            // Such as the next step of a replay, or a setting that was changed.
            Some((count, cursor)) if count == self.choices.list.len() => cursor,
            None if !self.is_in_lesson() => self.choices.first(|it| it.act == Act::Continue),
            _ => self.choices.first(|_| true),
        };
    }

    pub(super) fn close_page(&mut self) {
        if self.page.take().is_some() {
            (self.scroll, self.choices) = (0, Choices::default());
        }
    }

    /// Does what [`Act::Continue`] stands for.
    pub(super) fn go_on(&mut self) {
        match self.mode {
            _ if self.page.is_some() => self.close_page(),
            Mode::HandOver(person) => (self.holder, self.speaker) = (Some(person), person),
            Mode::Verdict => {
                self.messages.unread.pop_front();
                self.scroll = 0;
            }
            Mode::Table => self.hurries = true,
            Mode::Lobby | Mode::Hand(_) | Mode::LastMove => {}
        }
    }

    /// Works out the mode and the choices, after anything has happened.
    pub(super) fn refresh(&mut self, say: Say) {
        let hands = &self.messages.hands;
        if self.holder.take_if(|person| !hands[*person].asks).is_some() {
            // Any of these could name a card.
            self.close_page();
            (self.note, self.form, self.line) = Default::default();
        }
        self.hurries &= self.messages.counts_down;
        let mode = self.next_mode();
        if mode != self.mode {
            (self.mode, self.since, self.guarded_until) = (mode, Instant::now(), None);
            if self.page.is_none() {
                (self.scroll, self.choices) = (0, Choices::default());
            }
            if matches!(mode, Mode::HandOver(_) | Mode::Verdict | Mode::Lobby) {
                self.guard();
            }
        }
        self.guarded_until.take_if(|until| *until <= Instant::now());
        self.update_choices(say);
    }

    fn next_mode(&self) -> Mode {
        let Messages { hands, unread, in_play, .. } = &self.messages;
        if !unread.is_empty() {
            return match self.mode {
                Mode::Table | Mode::Hand(_) => Mode::LastMove,
                Mode::LastMove if self.since.elapsed() < self.pause => Mode::LastMove,
                _ => Mode::Verdict,
            };
        }
        match self.holder {
            _ if !in_play => Mode::Lobby,
            Some(person) => Mode::Hand(person),
            None if !self.is_shared() && hands[0].content != Content::default() => Mode::Hand(0),
            None => hands.iter().position(|hand| hand.asks).map_or(Mode::Table, Mode::HandOver),
        }
    }

    fn update_choices(&mut self, say: Say) {
        let list = self.offered(say);
        let is_new = list != self.choices.list;
        let before = self.choices.selected().map(|it| it.cards).unwrap_or_default();
        if is_new {
            self.choices = Choices { list, ..Choices::default() };
        }
        let (message, choices) = (self.message(), &self.choices);
        let hinted = message.hand().and_then(|hand| choices.hinted(hand));
        self.choices.cursor = match self.mode {
            _ if !is_new => hinted.filter(|_| !self.follows_hint).or(choices.cursor),
            _ if self.page.is_some() => choices.first(|_| true),
            Mode::Hand(_) if message.asks => choices.for_turn(message.hand(), before),
            Mode::Table | Mode::Hand(_) => choices
                .first(|it| it.cards.is_empty() && it.emphasis == Emphasis::Go)
                .or(choices.first(|it| !before.is_empty() && it.cards == before)),
            _ => choices.first(|_| true),
        };
        self.follows_hint = hinted.is_some();
    }

    fn offered(&self, say: Say) -> Vec<Choice> {
        let own = |act, label, emphasis| Choice::own(act, &say(label), emphasis);
        let hosts = |content: &Content| -> Vec<Choice> {
            // No file can be sent here.
            let is_of_use = |it: &&Action| {
                !FOR_A_CHAT.contains(&command_of(&it.id)) && !it.id.ends_with(" export")
            };
            // Such as a gap in a field.
            let is_blank = |it: &Action| it.label.chars().all(|letter| letter == '\u{2800}');
            let actions = content.actions.iter().flatten().filter(is_of_use);
            actions.filter(|it| !is_blank(it)).map(Choice::from).collect()
        };
        let close = || vec![own(Act::Continue, Label::Close, Emphasis::Quiet)];
        let mut list = match (&self.page, self.mode) {
            (Some(Page::Answer(content)), _) => {
                // Its cards are not those of the table.
                let plain = |it| Choice { cards: Default::default(), ..it };
                hosts(content).into_iter().map(plain).chain(close()).collect()
            }
            (Some(Page::Log), _) => close(),
            (None, Mode::Lobby) => {
                let quit = own(Act::Type("quit"), Label::Quit, Emphasis::Quiet);
                [hosts(&self.message().content), vec![quit]].concat()
            }
            // With an opponent at the keyboard, it would tell one of them when the card comes.
            (None, Mode::Table) if self.messages.counts_down && !self.is_shared() => {
                let next = own(Act::Continue, Label::NextCard, Emphasis::Go);
                [vec![next], hosts(&self.message().content)].concat()
            }
            (None, Mode::Table | Mode::Hand(_)) => hosts(&self.message().content),
            (None, Mode::HandOver(_)) => vec![own(Act::Continue, Label::ShowCards, Emphasis::Go)],
            (None, Mode::LastMove) => Vec::new(),
            (None, Mode::Verdict) => vec![own(Act::Continue, Label::Continue, Emphasis::Go)],
        };
        list.iter_mut().for_each(|choice| choice.enabled &= !self.is_guarded());
        list
    }
}

/// Whether it is short enough to do without a page.
pub(super) fn is_note(content: &Content) -> bool {
    let words = content.text().to_string();
    let is_short = words.chars().count() <= MAX_NOTE_CHARS && words.lines().count() <= 2;
    is_short && content.actions.is_empty()
}
