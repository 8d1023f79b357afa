//! The rules for registering commands.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::Checked;
use super::field::Field;

#[rustfmt::skip]
pub(crate) const LOCALES: [&str; 32] = [
    "bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr", "hi", "hr", "hu",
    "id", "it", "ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro", "ru", "sv-SE", "th", "tr", "uk",
    "vi", "zh-CN", "zh-TW",
];

/// Option types.
pub(crate) mod option {
    pub(crate) const SUBCOMMAND: u64 = 1;
    pub(crate) const GROUP: u64 = 2;
    pub(crate) const STRING: u64 = 3;
    pub(crate) const INTEGER: u64 = 4;
    pub(crate) const BOOLEAN: u64 = 5;
    pub(crate) const USER: u64 = 6;
    pub(crate) const MENTIONABLE: u64 = 9;
    pub(crate) const NUMBER: u64 = 10;

    pub(crate) fn is_branch(option: &serde_json::Value) -> bool {
        option["type"] == SUBCOMMAND || option["type"] == GROUP
    }
}

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]+$").expect("the pattern is valid")
});

const TEXTS: [&str; 4] = ["name", "name_localizations", "description", "description_localizations"];

pub(super) fn check(commands: &Field) -> Checked {
    let mut names = [(); 4].map(|()| HashSet::new());
    for command in commands.required()?.list(0..=130)? {
        let more = [
            "id",
            "type",
            "options",
            "default_member_permissions",
            "dm_permission",
            "contexts",
            "integration_types",
            "nsfw",
            "handler",
        ];
        command.only(&[&TEXTS[..], &more].concat())?;
        let kind = command.get("type").integer(1..=4)?.unwrap_or(1) as usize;
        let handler = command.get("handler");
        handler.demand(handler.integer(1..=2)?.is_none() || kind == 4, "is for an Entry Point")?;
        command.get("name").required()?.unique(&mut names[kind - 1])?;
        let most = [100, 15, 15, 1][kind - 1];
        commands
            .demand(names[kind - 1].len() <= most, &format!("may hold {most} of type {kind}"))?;
        command.get("default_member_permissions").snowflake()?;
        for (key, highest) in [("contexts", 2), ("integration_types", 1)] {
            for entry in command.get(key).list(1..=3)? {
                entry.required()?.integer(0..=highest)?;
            }
        }
        if kind == 1 || kind == 4 {
            let size = check_texts(&command)? + check_options(&command, None)?;
            command.demand(size <= 8000, &format!("may hold 8000 characters, not {size}"))?;
        } else {
            longest(&command, "name", 32, false)?;
            command.get("description").text(0..=0)?;
            let translated = command.get("description_localizations");
            translated.demand(translated.entries()?.is_empty(), "needs a description")?;
            command.get("options").list(0..=0)?;
        }
    }
    Ok(())
}

/// Returns the characters that count towards the command's size, as do the functions below.
fn check_options(parent: &Field, parent_kind: Option<u64>) -> Checked<usize> {
    let options = parent.get("options").list(0..=25)?;
    let (mut size, mut names, mut after_optional) = (0, HashSet::new(), false);
    for entry in &options {
        let more = [
            "type",
            "required",
            "choices",
            "options",
            "channel_types",
            "min_value",
            "max_value",
            "min_length",
            "max_length",
            "autocomplete",
        ];
        entry.only(&[&TEXTS[..], &more].concat())?;
        let kind = entry.get("type").required()?.integer(1..=11)?;
        let is_branch = option::is_branch(entry.value);
        let may_nest = match parent_kind {
            None => is_branch == option::is_branch(options[0].value),
            Some(option::GROUP) => kind == Some(option::SUBCOMMAND),
            Some(option::SUBCOMMAND) => !is_branch,
            Some(_) => false,
        };
        entry.get("type").demand(may_nest, "cannot be nested here, or beside these others")?;
        entry.get("name").unique(&mut names)?;
        let required = entry.get("required");
        if required.boolean()? {
            required.demand(!is_branch, "does not apply to subcommands")?;
            required.demand(!after_optional, "required options must come before optional ones")?;
        } else {
            after_optional = true;
        }
        let is_typed = matches!(kind, Some(option::STRING | option::INTEGER | option::NUMBER));
        let autocomplete = entry.get("autocomplete");
        autocomplete.demand(!autocomplete.boolean()? || is_typed, "is for strings and numbers")?;
        entry.get("min_length").integer(0..=6000)?;
        entry.get("max_length").integer(1..=6000)?;
        for (least, most) in [("min_length", "max_length"), ("min_value", "max_value")] {
            let bounds = entry.value[least].as_f64().zip(entry.value[most].as_f64());
            entry.get(least).demand(bounds.is_none_or(|(low, high)| low <= high), "is too high")?;
        }
        size += check_texts(entry)? + check_choices(entry, kind)? + check_options(entry, kind)?;
    }
    Ok(size)
}

fn check_choices(entry: &Field, kind: Option<u64>) -> Checked<usize> {
    let mut size = 0;
    for choice in entry.get("choices").list(0..=25)? {
        choice.only(&["name", "name_localizations", "value"])?;
        choice.demand(!entry.get("autocomplete").boolean()?, "cannot go with autocomplete")?;
        let value = choice.get("value");
        let fits = match kind {
            Some(option::STRING) => value.text(1..=100)?.is_some(),
            Some(option::INTEGER) => value.value.is_i64(),
            Some(option::NUMBER) => value.value.is_number(),
            _ => false,
        };
        value.demand(fits, "does not fit the option's type")?;
        let written = value.value.as_str().map_or_else(|| value.value.to_string(), str::to_owned);
        size += longest(&choice, "name", 100, false)? + written.chars().count();
    }
    Ok(size)
}

/// The `data` of an answer to an autocomplete interaction. The client completes strings only.
pub(super) fn check_suggestions(data: &Field) -> Checked {
    data.only(&["choices"])?;
    data.get("choices").required()?;
    check_choices(data, Some(option::STRING)).map(drop)
}

fn check_texts(entry: &Field) -> Checked<usize> {
    Ok(longest(entry, "name", 32, true)? + longest(entry, "description", 100, false)?)
}

/// Checks a text and its translations, of which only the longest counts.
fn longest(entry: &Field, key: &str, most: usize, is_name: bool) -> Checked<usize> {
    let mut versions = vec![entry.get(key)];
    for (locale, translation) in entry.get(&format!("{key}_localizations")).entries()? {
        translation.demand(LOCALES.contains(&locale), "is no locale of Discord's")?;
        versions.push(translation);
    }
    versions.iter().try_fold(0, |longest, version| {
        let text = version.required()?.text(1..=most)?.unwrap_or_default();
        let fits = !is_name || (NAME.is_match(text) && text == text.to_lowercase());
        version.demand(fits, "must be one word in lower case")?;
        Ok(longest.max(text.chars().count()))
    })
}
