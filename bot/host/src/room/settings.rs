//! `settings`, and `polls` as the short way to one of them.

use bettler_core::command::{Button, Verb};
use bettler_core::player::{Profile, SETTINGS, Setting};
use bettler_core::port::{Answer, Content, Emphasis, Text};
use bettler_core::prose::{Locale, say};
use bettler_core::screen::Urgency;
use bettler_core::table::TableCommand;
use bettler_engine::Typed;

use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(crate) async fn settings(cx: &Context<'_>, changes: &[(String, String)]) -> Result<Answer> {
    let profile = change(cx, changes).await?;
    let locale = cx.locale.read_by(&profile.preferences);
    let offered = || SETTINGS.iter().filter(|setting| locale.can(setting.suits));
    let index = |setting: &Setting| (setting.get)(&profile.preferences);
    // Such as "Large cards: on".
    let shown = |setting: &Setting| {
        let name = locale.of_game(&format!("setting-{}", setting.key));
        say!(locale, "option", name, value = label(setting.values[index(setting)], locale))
    };
    let lines = offered().map(|setting| {
        let values = Text::join(setting.values.iter().map(|value| Text::code(*value)), "/");
        let help = locale.of_game(&format!("setting-{}-help", setting.key));
        let key = Text::plain(setting.key);
        say!(locale, "settings-line", setting = shown(setting), key, values, help)
    });
    // The id names the next value, so a double tap does no harm.
    let buttons = offered().map(|setting| {
        let next = setting.values[(index(setting) + 1) % setting.values.len()];
        let button = Button::of_room(Verb::Settings, format!("{}={next}", setting.key));
        button.labelled(shown(setting), Emphasis::Main)
    });
    let list = Text::lines([say!(locale, "settings"), Text::lines(lines)]);
    let text = Text::paragraphs([list, say!(locale, "settings-how")]);
    Ok(cx.page(Content::from(text).with_actions(buttons.collect())))
}

pub(crate) async fn polls(cx: &Context<'_>, choice: &str) -> Result<Answer> {
    if !cx.locale.can(|it| it.polls) {
        return Err(Refusal::NoPolls);
    }
    let wanted = (!choice.is_empty()).then(|| ("polls".to_owned(), choice.to_owned()));
    let profile = change(cx, wanted.as_slice()).await?;
    let note = say!(cx.locale, "polls", on = profile.preferences.polls);
    // A player's most urgent question is sent again, as a poll or as text.
    let mut tables = cx.seated_tables().await?;
    tables.sort_by_key(|it| Urgency::of(&it.current().table, profile.id));
    if let Some(table) = tables.into_iter().next().filter(|_| wanted.is_some())
        && table.ask(cx.actor.clone(), TableCommand::Hand, profile).await.is_ok()
    {
        return cx.hand(&table, note, true);
    }
    Ok(Answer::Note(note.into()))
}

/// Makes all of `changes` or none.
async fn change(cx: &Context<'_>, changes: &[(String, String)]) -> Result<Profile> {
    let (locale, mut profile) = (cx.locale, cx.profile.clone());
    for (key, typed) in changes {
        let setting = SETTINGS.iter().find(|setting| setting.key == *key);
        let setting = setting.ok_or_else(|| Refusal::UnknownSetting(key.clone()))?;
        let index = choose(setting.key, setting.values, typed, locale)?;
        (setting.set)(&mut profile.preferences, index);
    }
    if profile != cx.profile {
        cx.save_profile(&profile).await?;
    }
    Ok(profile)
}

/// The index of the value that `typed` means, by its key or its label.
pub(super) fn choose(
    key: &'static str,
    values: &'static [&'static str],
    typed: &str,
    locale: Locale,
) -> Result<usize> {
    let meant = match typed {
        "yes" | "true" => "on",
        "no" | "false" => "off",
        "german" => "de",
        typed => typed,
    };
    let is_meant =
        |value: &&str| *value == meant || Typed::fold(&label(value, locale).to_string()) == meant;
    let refusal = || Refusal::BadChoice { key, typed: typed.to_owned(), values };
    values.iter().position(is_meant).ok_or_else(refusal)
}

pub(super) fn label(value: &str, locale: Locale) -> Text {
    locale.of_game(&format!("value-{value}"))
}
