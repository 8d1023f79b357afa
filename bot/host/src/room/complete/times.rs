//! Completions for a clock and for a time zone.

use std::time::Duration;

use bettler_core::command::span;
use bettler_core::player::Zone;
use bettler_core::port::{Completion, Text};
use bettler_core::prose::say;
use bettler_core::table::{SLOW_CLOCK, TableOption, read_clock, write_span};
use bettler_engine::Typed;

use super::{MAX_COMPLETIONS, labelled};
use crate::request::Context;

const USUAL_ZONES: [&str; 9] = [
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/New_York",
    "Europe/London",
    "Europe/Berlin",
    "Asia/Kolkata",
    "Asia/Tokyo",
    "Australia/Sydney",
];

/// What is typed, in each unit if it has none yet. If that is no clock, the usual ones.
pub(super) fn clocks(cx: &Context, typed: &str) -> Vec<Completion> {
    let (locale, settings, typed) = (cx.locale, &cx.services.settings, Typed::fold(typed));
    let read = |typed: String| read_clock(&typed, settings);
    let units: &[&str] = match typed.ends_with(|it: char| it.is_ascii_digit()) {
        true => &["", "m", "h", "d"],
        false => &[""],
    };
    let mut found: Vec<_> = units.iter().filter_map(|it| read(format!("{typed}{it}"))).collect();
    found.dedup();
    if found.is_empty() {
        found
            .extend(TableOption::Clock.steps(locale.game(), settings).into_iter().filter_map(read));
    }
    let completion = |seconds| {
        let clock = Duration::from_secs(seconds);
        let about =
            say!(locale, "clock-is", clock = span(clock, locale), slow = clock >= SLOW_CLOCK);
        labelled(write_span(seconds), about)
    };
    found.into_iter().map(completion).collect()
}

/// Each with the time there, by which people know their own.
pub(super) fn zones(cx: &Context, typed: &str) -> Vec<Completion> {
    let wanted = Typed::fold(typed).replace(' ', "_");
    let mut found: Vec<_> = match wanted.is_empty() {
        true => USUAL_ZONES.into_iter().filter_map(Zone::read).collect(),
        // The database's `Etc/GMT+2` lies west of Greenwich, which nobody expects.
        false => Zone::all()
            .filter(|it| it.name().to_lowercase().contains(&wanted) && !it.name().contains("GMT"))
            .collect(),
    };
    found.sort_by_key(|zone| !zone.city().to_lowercase().starts_with(&wanted));
    if let Some(exact) = Zone::read(typed) {
        found.retain(|zone| *zone != exact);
        found.insert(0, exact);
    }
    let completion =
        |zone: &Zone| labelled(zone.name().to_owned(), Text::plain(zone.time_of_day(cx.now())));
    found.iter().take(MAX_COMPLETIONS).map(completion).collect()
}
