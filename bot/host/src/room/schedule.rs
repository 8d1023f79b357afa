//! `timezone`, `quiet` and `away`.

use std::time::Duration;

use bettler_core::command::{Button, Verb};
use bettler_core::player::{
    DAYS_TO_REFILL, MOST_DAYS_AWAY, MOST_QUIET_HOURS, QuietHours, Schedule, Zone,
};
use bettler_core::port::{Action, Answer, Content, Emphasis, Text};
use bettler_core::prose::say;
use bettler_core::table::read_span;

use crate::refusal::{Result, SlowRefusal};
use crate::request::Context;

const DAY_SECONDS: u64 = 24 * 60 * 60;
const OFF: [&str; 10] = ["off", "no", "none", "0", "-", "end", "stop", "back", "aus", "keine"];
const USUAL_HOURS: [&str; 3] = ["22-7", "23-8", "0-9"];
const USUAL_DAYS: [u32; 3] = [1, 3, 7];

pub(crate) async fn timezone(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let mut schedule = own_schedule(cx)?;
    if !typed.is_empty() {
        let unknown = || SlowRefusal::NoSuchZone(typed.to_owned());
        let zone = (!OFF.contains(&typed)).then(|| Zone::read(typed).ok_or_else(unknown));
        schedule.set_zone(zone.transpose()?, cx.now());
    }
    save(cx, &schedule).await?;
    Ok(privately(cx, hours_page(cx, &schedule)))
}

pub(crate) async fn quiet(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let mut schedule = own_schedule(cx)?;
    let typed = typed.strip_prefix("hours").unwrap_or(typed).trim();
    if !typed.is_empty() {
        let hours = (!OFF.contains(&typed)).then(|| QuietHours::read(typed));
        schedule.set_hours(hours.transpose().map_err(SlowRefusal::BadHours)?, cx.now());
    }
    save(cx, &schedule).await?;
    Ok(privately(cx, hours_page(cx, &schedule)))
}

pub(crate) async fn away(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (mut schedule, now) = (own_schedule(cx)?, cx.now());
    if !typed.is_empty() && !schedule.set_away(length_away(typed)?, now) {
        return Err(SlowRefusal::TooFewDays { possible: schedule.days_possible(now) }.into());
    }
    save(cx, &schedule).await?;
    Ok(privately(cx, away_page(cx, &schedule)))
}

/// A number alone counts days.
fn length_away(typed: &str) -> Result<Duration, SlowRefusal> {
    let typed = typed.strip_prefix("for ").or(typed.strip_prefix("für ")).unwrap_or(typed);
    let seconds = match OFF.contains(&typed) {
        true => return Ok(Duration::ZERO),
        false if typed.contains(char::is_alphabetic) => read_span(typed),
        false => read_span(&format!("{typed}d")),
    };
    let allowed = DAY_SECONDS..=DAY_SECONDS * u64::from(MOST_DAYS_AWAY);
    seconds.filter(|it| allowed.contains(it)).map(Duration::from_secs).ok_or(SlowRefusal::BadDays)
}

fn own_schedule(cx: &Context) -> Result<Schedule, SlowRefusal> {
    let is_chat = cx.locale.can(|it| it.other_places);
    is_chat.then(|| cx.profile.preferences.schedule.clone()).ok_or(SlowRefusal::NoPings)
}

/// Their slow tables take the new schedule from their profile.
async fn save(cx: &Context<'_>, schedule: &Schedule) -> Result<()> {
    if *schedule != cx.profile.preferences.schedule {
        let mut profile = cx.profile.clone();
        profile.preferences.schedule = schedule.clone();
        cx.save_profile(&profile).await?;
    }
    Ok(())
}

/// Where someone lives and when they sleep is nobody else's business.
fn privately(cx: &Context, content: Content) -> Answer {
    if cx.is_private() { cx.page(content) } else { Answer::Private(content) }
}

fn hours_page(cx: &Context, schedule: &Schedule) -> Content {
    let (locale, now) = (cx.locale, cx.now());
    let zone = match schedule.zone() {
        Some(zone) => {
            let (name, time) = (Text::plain(zone.name()), Text::plain(zone.time_of_day(now)));
            say!(locale, "zone-is", name, time)
        }
        None => say!(locale, "zone-unset"),
    };
    let hours = match schedule.hours() {
        Some(hours) => say!(locale, "quiet-is", hours = Text::plain(hours.to_string())),
        None => say!(locale, "quiet-unset", most = MOST_QUIET_HOURS),
    };
    let pending = schedule.change_counts_from(now).map(|from| {
        let zone = schedule.zone().cloned().unwrap_or_default();
        let (date, time) = (Text::plain(zone.date(from)), Text::plain(zone.time_of_day(from)));
        say!(locale, "quiet-pending", date, time, quiet = schedule.hours().is_some())
    });
    let button = |word, label| Button::of_room(Verb::Quiet, word).labelled(label, Emphasis::Quiet);
    let usual = |typed| Some(button(typed, Text::plain(QuietHours::read(typed).ok()?.to_string())));
    let buttons: Vec<Action> = match schedule.hours() {
        Some(_) => vec![button("off", say!(locale, "button-quiet-off"))],
        None => USUAL_HOURS.into_iter().filter_map(usual).collect(),
    };
    Content::from(Text::lines([zone, hours, pending.unwrap_or_default()])).with_actions(buttons)
}

fn away_page(cx: &Context, schedule: &Schedule) -> Content {
    let (locale, now) = (cx.locale, cx.now());
    let (count, most, every) = (schedule.days_left(now), MOST_DAYS_AWAY, DAYS_TO_REFILL);
    let left = say!(locale, "away-left", count, most, every);
    let (state, buttons) = match schedule.away_until(now) {
        Some(until) => {
            let zone = schedule.zone().cloned().unwrap_or_default();
            let (date, time) =
                (Text::plain(zone.date(until)), Text::plain(zone.time_of_day(until)));
            let back = say!(locale, "button-away-off");
            let back = Button::of_room(Verb::Away, "off").labelled(back, Emphasis::Go);
            (say!(locale, "away-until", date, time, zone = Text::plain(zone.name())), vec![back])
        }
        None => {
            let button = |days: u32| {
                let label = say!(locale, "button-away", count = days);
                Button::of_room(Verb::Away, days).labelled(label, Emphasis::Main)
            };
            let buttons = USUAL_DAYS.into_iter().filter(|days| *days <= count).map(button);
            (say!(locale, "away-unset"), buttons.collect())
        }
    };
    Content::from(Text::lines([state, left])).with_actions(buttons)
}
