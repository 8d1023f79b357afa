//! Which list of highscores is asked for: the words after the command, which its buttons hold too.

use bettler_core::command::{Button, PAGE, PERIOD, POST, Verb};
use bettler_core::ids::GameKind;
use bettler_core::port::Text;
use bettler_core::prose::{Locale, say};
use bettler_engine::Time;

use crate::refusal::{Refusal, Result};
use crate::store::Period;

/// The next list replaces the message whose button was pressed.
const INSTEAD: &str = "instead";
const MONTHS_OFFERED: usize = 18;
const YEARS_OFFERED: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Query {
    pub(super) overall: bool,
    /// Against computers alone. `None` leaves that to whichever list has rows.
    pub(super) solo: Option<bool>,
    pub(super) period: Period,
    pub(super) page: usize,
    pub(super) post: bool,
    pub(super) instead: bool,
}

impl Query {
    /// Other words are passed over, but what is meant as a period has to be one.
    pub(super) fn read(typed: &str, now: Time) -> Result<Query> {
        let [_, year, month] = Period::around(now);
        let words: Vec<_> = typed.split([' ', ':', '=']).filter(|it| !it.is_empty()).collect();
        let solo = typed.contains("computers");
        let mut query = Query {
            overall: typed.contains("overall"),
            solo: (solo || typed.contains("people")).then_some(solo),
            post: words.contains(&POST),
            instead: words.contains(&INSTEAD),
            ..Query::default()
        };
        for (before, word) in [""].iter().chain(&words).zip(&words) {
            let relative = |this: Period| if *before == "last" { this.previous() } else { this };
            match (*before, *word, Period::read(word), word.parse::<usize>()) {
                // `top 10` names no page.
                ("top", ..) | (_, "this" | "last", ..) if !matches!(*word, "month" | "year") => {}
                (PAGE, _, _, Ok(page)) => query.page = page,
                (_, "month" | "monat", ..) => query.period = relative(month),
                (_, "year" | "jahr", ..) => query.period = relative(year),
                (_, _, Some(period), _) => query.period = period,
                (PERIOD, ..) => return Err(Refusal::BadPeriod),
                (.., Ok(page)) => query.page = page,
                _ if word.starts_with(|it: char| it.is_ascii_digit()) => {
                    return Err(Refusal::BadPeriod);
                }
                _ => {}
            }
        }
        Ok(query)
    }

    /// The words that choose this list, less the page.
    pub(super) fn words(self) -> String {
        let company = self.solo.map(|solo| if solo { "computers" } else { "people" });
        let period = (self.period != Period::AllTime).then(|| self.period.to_string());
        let words = [self.overall.then_some("overall"), company, period.as_deref()];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn button(self, game: GameKind) -> Button {
        let then = if self.post { POST } else { INSTEAD };
        let words = format!("{} {} {PAGE} {} {then}", game.name(), self.words(), self.page);
        Button::of_room(Verb::Highscores, words)
    }
}

/// Such as "November 2026".
pub(super) fn period_name(period: Period, locale: Locale) -> Text {
    match period {
        Period::AllTime => say!(locale, "period-all"),
        Period::Year(year) => Text::plain(year.to_string()),
        Period::Month(year, month) => {
            say!(locale, "period-month", month, year = Text::plain(year.to_string()))
        }
    }
}

/// This month and this year, and then those before them, each with a few words about it.
pub(in crate::room) fn periods(now: Time, locale: Locale) -> Vec<(String, Text)> {
    let [_, year, month] = Period::around(now);
    let earlier =
        |this: Period| std::iter::successors(Some(this), |it| Some(it.previous())).skip(1);
    let these = [(month, "button-period-month"), (year, "button-period-year")];
    let these = these.map(|(period, key)| (period.to_string(), say!(locale, key)));
    let months =
        earlier(month).take(MONTHS_OFFERED).map(|it| (it.to_string(), period_name(it, locale)));
    let years = earlier(year).take(YEARS_OFFERED).map(|it| (it.to_string(), Text::default()));
    these.into_iter().chain(months).chain(years).collect()
}
