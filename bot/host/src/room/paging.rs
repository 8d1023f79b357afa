//! Long lists, a page at a time.

use bettler_core::command::{Button, COMMANDS, Verb};
use bettler_core::port::{Content, Emphasis, Text};
use bettler_core::prose::{Locale, say};

/// More than any list has, and small enough for the offset of a query.
const LAST_PAGE: usize = 10_000;

pub(crate) struct Page {
    /// From 1.
    number: usize,
    length: usize,
}

impl Page {
    /// The first page, unless `typed` has a number.
    pub(crate) fn read(typed: &str, length: usize) -> Page {
        let number = typed.split(' ').find_map(|word| word.parse::<usize>().ok());
        Page::new(number.unwrap_or(1), length)
    }

    pub(crate) fn new(number: usize, length: usize) -> Page {
        Page { number: number.clamp(1, LAST_PAGE), length }
    }

    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// This page, or the last one if a list of `entries` ends before it.
    pub(crate) fn within(self, entries: usize) -> Page {
        Page { number: self.number.min(entries.div_ceil(self.length).max(1)), ..self }
    }

    pub(crate) fn skipped(&self) -> usize {
        (self.number - 1) * self.length
    }

    /// Its entries, and whether more follow.
    pub(crate) fn of<'a, T>(&self, all: &'a [T]) -> (&'a [T], bool) {
        let rest = all.get(self.skipped()..).unwrap_or_default();
        (&rest[..rest.len().min(self.length)], rest.len() > self.length)
    }

    /// Adds the buttons and the command for the pages before and after this one.
    pub(crate) fn with_page_buttons(
        &self,
        content: Content,
        verb: Verb,
        more: bool,
        locale: Locale,
    ) -> Content {
        let name = COMMANDS.iter().find(|spec| spec.verb == verb).map_or("", |spec| spec.name);
        self.with_turns(content, name, |number| Button::of_room(verb, number), more, locale)
    }

    /// The same for a list that takes more than a page's number: that follows `command`.
    pub(crate) fn with_turns(
        &self,
        mut content: Content,
        command: &str,
        button: impl Fn(usize) -> Button,
        more: bool,
        locale: Locale,
    ) -> Content {
        if more || self.number > 1 {
            let (number, command) = (self.number, Text::plain(command));
            let note = say!(locale, "page", number, more, command, next = number + 1);
            content.foot = Text::lines([content.foot, note]);
        }
        let turn =
            |number: usize, label| button(number).labelled(say!(locale, label), Emphasis::Quiet);
        let back = (self.number > 1).then(|| turn(self.number - 1, "button-page-back"));
        let next = more.then(|| turn(self.number + 1, "button-page-on"));
        content.with_actions(back.into_iter().chain(next).collect())
    }
}
