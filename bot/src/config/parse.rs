//! Parses the file, and explains the first error in it with its line, key and cause.

use toml::de::{DeTable, Deserializer};

use super::file::{ConfigFile, sections};
use crate::text_file;

/// A longer unknown key may be a secret on a line of its own, so it is not quoted.
const MAX_QUOTED_CHARS: usize = 24;
const MIN_SIMILARITY: f64 = 0.8;

/// An error starts with "line N: ".
pub(super) fn parse(text: &str) -> Result<ConfigFile, String> {
    // TOML itself does not end a line at a CR alone.
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let line_of = |offset: usize| text.bytes().take(offset).filter(|b| *b == b'\n').count() + 1;
    let error_line = |error: &toml::de::Error| line_of(error.span().map_or(0, |span| span.start));
    let document = DeTable::parse(text).map_err(|error| {
        let number = error_line(&error);
        let line = text.lines().nth(number - 1).unwrap_or("");
        format!("line {number}: {}", syntax_error(line, error.message()))
    })?;
    let root = document.get_ref();
    let is_table = |name: &str| root.get(name).is_some_and(|value| value.get_ref().is_table());
    // serde would fill a section from an array, by position.
    if let Some(name) = root.keys().find(|it| is_section(it.get_ref()) && !is_table(it.get_ref())) {
        let line = line_of(name.span().start);
        return Err(format!("line {line}: `{name}` is a section: write [{name}]"));
    }
    serde_path_to_error::deserialize(Deserializer::from(document.clone())).map_err(|error| {
        let mut path = error.path().iter().map(ToString::to_string);
        let first = path.next().unwrap_or_default();
        let (section, name) = match is_section(&first) {
            true => (first.as_str(), path.next().unwrap_or_default()),
            false => ("", first),
        };
        let cause = if keys().any(|key| key == (section, &name)) {
            format!("`{name}` {} {}", position(section), error.inner().message())
        } else if section.is_empty() && is_table(&name) {
            unknown_section(&name)
        } else {
            unknown_key(section, &name)
        };
        format!("line {}: {cause}", error_line(error.inner()))
    })
}

/// Every key, as its section and its name.
pub(super) fn keys() -> impl Iterator<Item = (&'static str, &'static str)> {
    sections().into_iter().flat_map(|(section, keys)| keys.iter().map(move |key| (section, *key)))
}

fn section_names() -> impl Iterator<Item = &'static str> {
    sections().into_iter().map(|(name, _)| name).filter(|name| !name.is_empty())
}

fn is_section(name: &str) -> bool {
    section_names().any(|section| section == name)
}

/// Explains a line that is not TOML, without quoting its value.
fn syntax_error(line: &str, cause: &str) -> String {
    let (name, value) = line.split_once(['=', ':']).unwrap_or((line, ""));
    let Some((section, name)) = keys().find(|(_, key)| *key == name.trim()) else {
        let advice = editing_advice(line).map(|advice| format!(" ({advice})")).unwrap_or_default();
        return format!("this is not valid TOML: {cause}{advice}");
    };
    let advice = match editing_advice(line) {
        Some(advice) => advice.to_owned(),
        None if value.contains('\\') => "put text with backslashes in 'single quotes'".to_owned(),
        None => format!("it comes once, as `{name} = …`, and {}", expected_type(section, name)),
    };
    format!("`{name}` cannot be read: {cause} ({advice})")
}

/// No key takes a boolean, so the error for one says which type the key does take.
fn expected_type(section: &str, name: &str) -> String {
    let header = if section.is_empty() { String::new() } else { format!("[{section}]") };
    let error = toml::from_str::<ConfigFile>(&format!("{header}\n{name} = false")).err();
    error.map(|error| error.message().to_owned()).unwrap_or_default()
}

/// How to undo what a web page, a chat or a word processor has done to a line.
fn editing_advice(line: &str) -> Option<&'static str> {
    if text_file::is_code_fence(line) {
        Some("take out the lines that start with ```")
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        Some("use straight quotes")
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        Some("the line holds a no-break space or the like; type a plain one")
    } else {
        None
    }
}

fn unknown_key(section: &str, name: &str) -> String {
    let score = |&(home, key): &(&str, &str)| {
        let bonus = if home == section { 0.01 } else { 0.0 };
        similarity(name, key).max(similarity(name, &format!("{home}_{key}")) - 0.02) + bonus
    };
    let advice = match closest(keys(), score) {
        Some((home, key)) if key == name => format!("it belongs {}", position(home)),
        Some((home, key)) => format!("did you mean `{key}` {}?", position(home)),
        None => {
            let siblings = keys().filter(|(home, _)| *home == section);
            let names: Vec<_> = siblings.map(|(_, key)| format!("`{key}`")).collect();
            format!("the keys there are {}", names.join(", "))
        }
    };
    format!("there is no key {} {}; {advice}", quoted(name), position(section))
}

fn unknown_section(name: &str) -> String {
    let advice = match closest(section_names(), |section| similarity(name, section)) {
        Some(section) => format!("did you mean [{section}]?"),
        None => format!("the sections are [{}]", Vec::from_iter(section_names()).join("], [")),
    };
    format!("there is no section {}; {advice}", quoted(name))
}

fn similarity(written: &str, real: &str) -> f64 {
    let written = written.to_lowercase().replace(['-', ' '], "_");
    // `bot_token` should suggest `token`, though they differ in many letters.
    let as_suffix = if written.ends_with(&format!("_{real}")) { MIN_SIMILARITY } else { 0.0 };
    strsim::jaro_winkler(&written, real).max(as_suffix)
}

fn closest<T>(candidates: impl Iterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let close = candidates.filter(|candidate| score(candidate) >= MIN_SIMILARITY);
    close.max_by(|a, b| score(a).total_cmp(&score(b)))
}

fn position(section: &str) -> String {
    match section {
        "" => "above the first section".to_owned(),
        section => format!("under [{section}]"),
    }
}

fn quoted(name: &str) -> String {
    match name.chars().count() {
        ..=MAX_QUOTED_CHARS => format!("`{}`", name.escape_debug()),
        _ => "of this name".to_owned(),
    }
}
