//! `settings`, and `polls` as the short way to one of them.

use bettler_core::command::{Button, Verb};
use bettler_core::player::{Profile, SETTINGS, Setting};
use bettler_core::port::{Answer, Content, Emphasis, Text};
use bettler_core::prose::Locale;
use bettler_core::prose::say;
use bettler_core::table::TableCommand;
use bettler_engine::Typed;

use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(crate) async fn settings(cx: &Context<'_>, changes: &[(String, String)]) -> Result<Answer> {
    let profile = change(cx, changes).await?;
    let locale = cx.locale.read_by(&profile.preferences);
    let offered = || SETTINGS.iter().filter(|setting| locale.can(setting.suits));
    let index = |setting: &Setting| (setting.get)(&profile.preferences);
    let lines = offered().map(|setting| {
        let values = Text::join(setting.values.iter().map(|value| Text::code(*value)), "/");
        let help = locale.of_game(&format!("setting-{}-help", setting.key));
        say!(
            locale,
            "settings-line",
            setting = shown(setting, index(setting), locale),
            key = Text::plain(setting.key),
            values,
            help
        )
    });
    // The id names the next value, so a double tap does no harm.
    let buttons = offered().map(|setting| {
        let next = setting.values[(index(setting) + 1) % setting.values.len()];
        Button::of_room(Verb::Settings, format!("{}={next}", setting.key))
            .labelled(shown(setting, index(setting), locale), Emphasis::Main)
    });
    let text = Text::paragraphs([
        Text::lines([say!(locale, "settings")].into_iter().chain(lines)),
        say!(locale, "settings-how"),
    ]);
    Ok(cx.page(Content::from(text).with_actions(buttons.collect())))
}

pub(crate) async fn polls(cx: &Context<'_>, choice: &str) -> Result<Answer> {
    if !cx.locale.can(|it| it.polls) {
        return Err(Refusal::NoPolls);
    }
    let changes =
        Vec::from_iter((!choice.is_empty()).then(|| ("polls".to_owned(), choice.to_owned())));
    let profile = change(cx, &changes).await?;
    let note = say!(cx.locale, "polls", on = profile.preferences.polls);
    let seated =
        cx.own_tables().await?.into_iter().find(|(_, seated)| *seated && !changes.is_empty());
    // The turn that is open comes again, in its new form.
    if let Some((table, _)) = seated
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
        (setting.set)(
            &mut profile.preferences,
            choose(setting.key, setting.values, typed, locale)?,
        );
    }
    if profile != cx.profile {
        cx.services.store.save_player(&profile).await?;
        cx.reload_profiles(profile.id).await;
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

/// Such as "Large cards: on".
fn shown(setting: &Setting, index: usize, locale: Locale) -> Text {
    say!(
        locale,
        "option",
        name = locale.of_game(&format!("setting-{}", setting.key)),
        value = label(setting.values[index], locale)
    )
}
