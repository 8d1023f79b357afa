//! `settings`, and `polls` as the short way to one of them.

use bettler_engine::Typed;

use crate::command::{Button, Verb, nearest};
use crate::names::clean_name;
use crate::port::{Answer, Content, Emphasis, Text};
use crate::preferences::{SETTINGS, Setting};
use crate::prose::{Words, say};
use crate::router::Call;
use crate::store::Profile;
use crate::table::{Refusal, Wish};

pub(crate) async fn settings(
    call: &Call<'_>,
    changes: &[(String, String)],
) -> Result<Answer, Refusal> {
    let profile = change(call, changes).await?;
    let words = call.words.read_by(&profile.preferences);
    let offered = || SETTINGS.iter().filter(|setting| words.can(setting.suits));
    let index = |setting: &Setting| (setting.get)(&profile.preferences);
    let lines = offered().map(|setting| {
        let values = Text::join(setting.values.iter().map(|value| Text::code(*value)), "/");
        let help = words.of_game(&format!("setting-{}-help", setting.key));
        say!(
            words,
            "settings-line",
            setting = shown(setting, index(setting), words),
            key = Text::plain(setting.key),
            values = values,
            help = help
        )
    });
    // The id names the next value, so a double tap does no harm.
    let buttons = offered().map(|setting| {
        let next = setting.values[(index(setting) + 1) % setting.values.len()];
        Button::of_room(Verb::Settings, format!("{}={next}", setting.key))
            .labelled(shown(setting, index(setting), words), Emphasis::Main)
    });
    let text = Text::paragraphs([
        Text::lines([say!(words, "settings")].into_iter().chain(lines)),
        say!(words, "settings-how"),
    ]);
    Ok(call.page(Content::from(text).with_actions(buttons.collect())))
}

pub(crate) async fn polls(call: &Call<'_>, choice: &str) -> Result<Answer, Refusal> {
    if !call.words.can(|it| it.polls) {
        return Err(Refusal::NoPolls);
    }
    let changes =
        Vec::from_iter((!choice.is_empty()).then(|| ("polls".to_owned(), choice.to_owned())));
    let profile = change(call, &changes).await?;
    let note = say!(call.words, "polls", on = profile.preferences.polls);
    let seated =
        call.own_tables().await?.into_iter().find(|(_, seated)| *seated && !changes.is_empty());
    // The turn that is open comes again, in its new form.
    if let Some((table, _)) = seated
        && table.ask(call.asker.clone(), Wish::Hand, profile).await.is_ok()
    {
        return call.hand(&table, note, true);
    }
    Ok(Answer::Note(note.into()))
}

/// Makes all of `changes` or none.
async fn change(call: &Call<'_>, changes: &[(String, String)]) -> Result<Profile, Refusal> {
    let (words, mut profile) = (call.words, call.profile.clone());
    for (key, typed) in changes {
        let Some(setting) = SETTINGS.iter().find(|setting| setting.key == *key) else {
            let keys = || SETTINGS.iter().map(|setting| setting.key);
            let typed = Text::quoted(clean_name(key));
            return Err(Refusal::Worded(match nearest(key, keys()) {
                Some(near) => {
                    say!(words, "refused-near-option", typed = typed, key = Text::plain(near))
                }
                None => say!(
                    words,
                    "refused-unknown-option",
                    typed = typed,
                    keys = Text::join(keys().map(Text::code), ", ")
                ),
            }));
        };
        (setting.set)(&mut profile.preferences, choose(setting.key, setting.values, typed, words)?);
    }
    if profile != call.profile {
        call.around.store.save_player(&profile).await?;
        call.recast(profile.id).await;
    }
    Ok(profile)
}

/// The index of the value that `typed` means, by its key or its label.
pub(super) fn choose(
    key: &str,
    values: &[&'static str],
    typed: &str,
    words: Words,
) -> Result<usize, Refusal> {
    let meant = match typed {
        "yes" | "true" => "on",
        "no" | "false" => "off",
        "german" => "de",
        typed => typed,
    };
    let is_meant =
        |value: &&str| *value == meant || Typed::fold(&label(value, words).to_string()) == meant;
    values.iter().position(is_meant).ok_or_else(|| {
        let allowed = say!(
            words,
            "one-of",
            values = Text::join(values.iter().map(|value| Text::code(*value)), ", ")
        );
        Refusal::Worded(say!(
            words,
            "refused-bad-value",
            key = Text::plain(key),
            typed = Text::quoted(clean_name(typed)),
            given = !typed.is_empty(),
            allowed = allowed
        ))
    })
}

pub(super) fn label(value: &str, words: Words) -> Text {
    words.of_game(&format!("value-{value}"))
}

/// Such as "Large cards: on".
fn shown(setting: &Setting, index: usize, words: Words) -> Text {
    say!(
        words,
        "option",
        name = words.of_game(&format!("setting-{}", setting.key)),
        value = label(setting.values[index], words)
    )
}
