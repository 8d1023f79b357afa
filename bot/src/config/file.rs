//! Reads the file's TOML key by key, so that each fault has its key, its line and its cause.

use toml::de::{DeTable, DeValue};

use super::Draft;
use super::keys::{self, Key};
use crate::text_file;

/// A longer "key" is more likely a secret on a line of its own, and is not repeated.
const LONGEST_NAME: usize = 24;
const NEAR_ENOUGH: f64 = 0.8;

pub(super) struct Fault {
    pub(super) line: usize,
    pub(super) cause: String,
}

pub(super) fn apply(text: &str, draft: &mut Draft) -> Result<(), Fault> {
    let line_of = |offset: usize| text.bytes().take(offset).filter(|b| *b == b'\n').count() + 1;
    let document = DeTable::parse(text).map_err(|error| {
        let line = line_of(error.span().map_or(0, |span| span.start));
        Fault { line, cause: unreadable(text.lines().nth(line - 1).unwrap_or(""), error.message()) }
    })?;

    let mut entries = Vec::new();
    for (name, value) in document.get_ref() {
        match value.get_ref() {
            DeValue::Table(inner) if is_section(name.get_ref()) => {
                entries.extend(inner.iter().map(|(key, value)| (&**name.get_ref(), key, value)));
            }
            _ => entries.push(("", name, value)),
        }
    }
    // Only the first fault is told, so no other is worked out.
    entries.sort_by_key(|(_, name, _)| name.span().start);
    entries.into_iter().try_for_each(|(section, name, value)| {
        set(section, name.get_ref(), value.get_ref(), draft)
            .map_err(|cause| Fault { line: line_of(name.span().start), cause })
    })
}

fn set(section: &str, name: &str, value: &DeValue<'_>, draft: &mut Draft) -> Result<(), String> {
    let Some(key) = keys::ALL.iter().find(|key| key.section == section && key.name == name) else {
        return Err(match (section, value) {
            ("", _) if is_section(name) => format!("`{name}` is a section: write [{name}]"),
            ("", DeValue::Table(_)) => unknown_section(name),
            _ => unknown_key(section, name),
        });
    };
    let outcome = match value {
        DeValue::String(text) => key.set_text(draft, text),
        DeValue::Integer(number) => match i128::from_str_radix(number.as_str(), number.radix()) {
            Ok(number) => key.set_number(draft, number),
            Err(_) => Err(key.wanted()),
        },
        DeValue::Array(items) => {
            let texts: Option<Vec<_>> = items.iter().map(|item| item.get_ref().as_str()).collect();
            texts.map_or_else(|| Err(key.wanted()), |texts| key.set_list(draft, &texts))
        }
        _ => Err(key.wanted()),
    };
    outcome.map_err(|cause| format!("{} {cause}", key.described()))
}

/// Explains a line that is not TOML, without quoting its value.
fn unreadable(line: &str, cause: &str) -> String {
    let (name, value) = line.split_once(['=', ':']).unwrap_or((line, ""));
    let copied = copying_flaw(line);
    let Some(key) = keys::ALL.iter().find(|key| key.name == name.trim()) else {
        let advice = copied.map(|advice| format!(" ({advice})")).unwrap_or_default();
        return format!("this is not valid TOML: {cause}{advice}");
    };
    let advice = match copied {
        Some(advice) => advice.to_owned(),
        None if value.contains('\\') => "put text with backslashes in 'single quotes'".to_owned(),
        None => format!("it comes once, as `{} = …`, and {}", key.name, key.wanted()),
    };
    format!("`{}` cannot be read: {cause} ({advice})", key.name)
}

/// What a web page, a chat or a word processor has done to a line that was copied from it.
fn copying_flaw(line: &str) -> Option<&'static str> {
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
    let here = format!("there is no key {} {}", quoted(name), keys::position(section));
    let likeness = |key: &&Key| {
        let full = format!("{}_{}", key.section, key.name);
        let home = if key.section == section { 0.01 } else { 0.0 };
        likeness(name, key.name).max(likeness(name, &full) - 0.02) + home
    };
    match nearest(keys::ALL.iter(), likeness) {
        Some(key) if key.name == name => {
            format!("{here}; it belongs {}", keys::position(key.section))
        }
        Some(key) => format!("{here}; did you mean {}?", key.described()),
        None => {
            let beside = keys::ALL.iter().filter(|key| key.section == section);
            let names: Vec<String> = beside.map(|key| format!("`{}`", key.name)).collect();
            format!("{here}; the keys there are {}", names.join(", "))
        }
    }
}

fn unknown_section(name: &str) -> String {
    let here = format!("there is no section {}", quoted(name));
    match nearest(sections(), |section| likeness(name, section)) {
        Some(section) => format!("{here}; did you mean [{section}]?"),
        None => {
            let mut names: Vec<String> = sections().map(|name| format!("[{name}]")).collect();
            names.dedup();
            format!("{here}; the sections are {}", names.join(", "))
        }
    }
}

fn sections() -> impl Iterator<Item = &'static str> {
    keys::ALL.iter().map(|key| key.section).filter(|section| !section.is_empty())
}

fn is_section(name: &str) -> bool {
    sections().any(|section| section == name)
}

fn likeness(written: &str, real: &str) -> f64 {
    let written = written.to_lowercase().replace(['-', ' '], "_");
    // `bot_token` is far from `token` letter by letter.
    let contained = if written.ends_with(&format!("_{real}")) { NEAR_ENOUGH } else { 0.0 };
    strsim::jaro_winkler(&written, real).max(contained)
}

fn nearest<T>(candidates: impl Iterator<Item = T>, likeness: impl Fn(&T) -> f64) -> Option<T> {
    let near = candidates.filter(|candidate| likeness(candidate) >= NEAR_ENOUGH);
    near.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

fn quoted(name: &str) -> String {
    match name.chars().count() {
        ..=LONGEST_NAME => format!("`{}`", name.escape_debug()),
        _ => "of this name".to_owned(),
    }
}
