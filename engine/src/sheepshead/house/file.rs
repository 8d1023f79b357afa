//! A rule set as TOML.

use std::ops::Range;

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::pasted::tidy;
use super::stakes::HEADINGS;
use super::{House, Invalid, OFF, PARTS, Part, find_part, invalid, unknown, write_off};
use crate::house_rules::{RuleSet, RuleSetError};
use crate::options::{OptionKind, Settings};
use crate::quote::{abridged, quoted};
use crate::sheepshead::Rules;
use crate::sheepshead::options::{PARTNER, SEATS, SPECS};

/// The keys of a file beside [`PARTS`].
const OWN_KEYS: [&str; 3] = ["name", "about", "options"];
const MAX_NAME: usize = 32;
const MAX_ABOUT: usize = 120;
/// How deep lists and tables may nest. A valid set needs two levels.
const MAX_DEPTH: usize = 8;

pub(super) fn read(text: &str) -> Result<RuleSet, RuleSetError> {
    let text = &*tidy(text);
    let refuse = |offset: usize, cause: String| {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        RuleSetError { line, cause: abridged(cause) }
    };
    if text.len() > RuleSet::MAX_BYTES {
        let cause = format!("a rule set holds at most {} bytes", RuleSet::MAX_BYTES);
        return Err(refuse(RuleSet::MAX_BYTES, cause));
    }
    let too_deep = || format!("lists and tables nest more than {MAX_DEPTH} deep");
    let document = DeTable::parse(text).map_err(|error| {
        // The parser has a limit of its own, which is higher and which it does not name.
        let cause = match error.message() {
            message if message.contains("recursion") => too_deep(),
            message => message.into(),
        };
        refuse(error.span().map_or(0, |span| span.start), cause)
    })?;
    let document = DeValue::Table(document.into_inner());
    if let Some(offset) = first_too_deep(&document, MAX_DEPTH) {
        return Err(refuse(offset, too_deep()));
    }
    check(as_json(&document))
        .map_err(|invalid| refuse(locate(&document, &invalid.path), invalid.cause))
}

/// The offset of the first value that lies within more than `depth` lists and tables.
fn first_too_deep(value: &DeValue, depth: usize) -> Option<usize> {
    let descend = |inner: &Spanned<DeValue>| match depth.checked_sub(1) {
        Some(depth) => first_too_deep(inner.get_ref(), depth),
        None => Some(inner.span().start),
    };
    match value {
        DeValue::Array(items) => items.iter().find_map(descend),
        DeValue::Table(entries) => entries.values().find_map(descend),
        _ => None,
    }
}

fn as_json(value: &DeValue) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix()).ok().into(),
        DeValue::Float(number) => number.as_str().parse::<f64>().ok().into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(items) => items.iter().map(|item| as_json(item.get_ref())).collect(),
        DeValue::Table(entries) => {
            entries.iter().map(|(k, v)| (k.get_ref().as_ref(), as_json(v.get_ref()))).collect()
        }
    }
}

/// The offset in the text of the deepest key of `path` that exists.
fn locate(mut value: &DeValue, path: &[String]) -> usize {
    let mut offset = 0;
    for step in path {
        let found = match value {
            DeValue::Table(entries) => {
                let entry = entries.iter().find(|(key, _)| key.get_ref() == step);
                entry.map(|(key, inner)| (key.span(), inner))
            }
            DeValue::Array(items) => {
                let item = step.parse::<usize>().ok().and_then(|index| items.get(index));
                item.map(|item| (item.span(), item))
            }
            _ => None,
        };
        let Some((span, inner)) = found else { break };
        (offset, value) = (span.start, inner.get_ref());
    }
    offset
}

fn check(document: Value) -> Result<RuleSet, Invalid> {
    let mut parts = if let Value::Object(parts) = document { parts } else { Map::new() };
    check_key_placement(&parts)?;
    let name = read_name(parts.remove("name"))?;
    let about = read_about(parts.remove("about"))?;
    let mut settings = parts.remove("options").map(read_options).transpose()?.unwrap_or_default();
    let house = House::read(&parts.into())?;
    if house.partner.is_some() && settings.contains_key(PARTNER.key) {
        return Err(invalid(&["options", PARTNER.key], "the set already names its partner above"));
    }
    settings.extend(house.write().map(|written| (RuleSet::KEY.into(), written)));
    Rules::read(&settings).map_err(|error| {
        let blamed: &[&str] = match house.partner {
            Some(_) => &["partner"],
            None if settings.contains_key(PARTNER.key) => &["options", PARTNER.key],
            None => &["trump"],
        };
        let sized = settings.contains_key(SEATS.key) || blamed == ["trump"];
        invalid(
            blamed,
            format!("{error}{}", if sized { "" } else { "; set seats under [options]" }),
        )
    })?;
    Ok(RuleSet { name, about, settings })
}

/// In TOML a line belongs to the heading above it, which is easy to get wrong.
fn check_key_placement(parts: &Map<String, Value>) -> Result<(), Invalid> {
    let keys = [&OWN_KEYS[..], &PARTS].concat();
    if let Some(key) = parts.keys().find(|key| !keys.contains(&key.as_str())) {
        let cause = match SPECS.iter().find(|spec| spec.key == key) {
            Some(_) => format!("{key} is an option; put it under [options]"),
            None => unknown(key, "part of a rule set", &keys),
        };
        return Err(invalid(&[key], cause));
    }
    let headings = [&["options", "points"][..], &HEADINGS.map(Part::key)].concat();
    for &heading in &headings {
        let misplaced = |key: &&str| {
            let belongs = matches!(
                (heading, *key),
                ("options", "partner") | ("mauer", "trump") | ("win" | "no-trick", "points")
            );
            !belongs && parts.get(heading).and_then(|table| table.get(key)).is_some()
        };
        if let Some(key) = keys.iter().copied().find(misplaced) {
            let cause = match headings.contains(&key) {
                true => {
                    format!("{key} is no key of [{heading}], but a heading of its own: [{key}]")
                }
                false => format!("{key} must stand above [{heading}] and every other heading"),
            };
            return Err(invalid(&[heading, key], cause));
        }
    }
    Ok(())
}

fn read_name(written: Option<Value>) -> Result<String, Invalid> {
    let name = written.as_ref().and_then(Value::as_str).map(str::trim).ok_or_else(|| {
        invalid(&["name"], "a rule set needs a name in quotes, as in name = \"friday-night\"")
    })?;
    let typable = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if !typable || !(1..=MAX_NAME).contains(&name.len()) {
        let rule = format!("a name is 1 to {MAX_NAME} letters from a to z, digits and hyphens");
        return Err(invalid(&["name"], format!("{rule}, not {}", quoted(name))));
    }
    Ok(name.to_ascii_lowercase())
}

fn read_about(written: Option<Value>) -> Result<String, Invalid> {
    let Some(written) = written else { return Ok(String::new()) };
    let one_line =
        |text: &&str| text.chars().count() <= MAX_ABOUT && !text.contains(char::is_control);
    // A TOML escape can give a no-break space. `tidy` would replace it once the set is written and
    // read again, so replace it now.
    let spaced = |text: &str| text.replace('\u{a0}', " ");
    written.as_str().map(str::trim).filter(one_line).map(spaced).ok_or_else(|| {
        invalid(
            &["about"],
            format!("about is one line in quotes, of at most {MAX_ABOUT} characters"),
        )
    })
}

fn read_options(written: Value) -> Result<Settings, Invalid> {
    let Value::Object(entries) = written else {
        let cause = "options is a table: [options], and below it lines such as crack = true";
        return Err(invalid(&["options"], cause));
    };
    let read = |(key, value): (String, Value)| {
        let refuse = |cause| invalid(&["options", &key], cause);
        let spec = SPECS.iter().find(|spec| spec.key == key).ok_or_else(|| {
            refuse(unknown(&key, "option", &SPECS.iter().map(|spec| spec.key).collect::<Vec<_>>()))
        })?;
        let typed = value.as_str().map_or_else(|| value.to_string(), String::from);
        let value = spec.parse(&typed).ok_or_else(|| match spec.kind {
            OptionKind::Choice { values, .. } => {
                refuse(unknown(&typed, &format!("value of {key}"), values))
            }
            kind => refuse(format!("{key} takes {kind}, not {}", quoted(&typed))),
        })?;
        Ok((key, value))
    };
    entries.into_iter().map(read).collect()
}

pub(super) fn write(set: &RuleSet) -> String {
    // A JSON string, number or flag is also one in TOML.
    let mut lines = vec![format!("name = {}", Value::from(set.name.as_str()))];
    if !set.about.is_empty() {
        lines.push(format!("about = {}", Value::from(set.about.as_str())));
    }
    let house = set.settings.get(RuleSet::KEY).unwrap_or(&Value::Null);
    let mut tables = Vec::new();
    for part in PARTS {
        match &house[part] {
            Value::Null => {}
            Value::Array(items) if part == OFF => lines.push(off_line(items.iter().cloned())),
            Value::Array(items) => {
                let items: String = items.iter().map(|item| format!("  {item},\n")).collect();
                lines.push(format!("{part} = [\n{items}]"));
            }
            Value::Object(entries) => {
                tables.push((part, entries.iter().map(|(k, v)| (k.as_str(), v)).collect()));
            }
            value => lines.push(format!("{part} = {value}")),
        }
    }
    // The option does not apply where the set names its partner.
    let names_partner = House::read(house).is_ok_and(|house| house.partner.is_some());
    let applies = |key: &&str| *key != PARTNER.key || !names_partner;
    let keys = SPECS.iter().map(|spec| spec.key).filter(applies);
    let options: Vec<_> = keys.filter_map(|key| Some((key, set.settings.get(key)?))).collect();
    for (heading, entries) in [("options", options)].into_iter().chain(tables) {
        if !entries.is_empty() {
            lines.push(format!("\n[{heading}]"));
            lines.extend(entries.iter().map(|(key, value)| format!("{key} = {value}")));
        }
    }
    lines.join("\n") + "\n"
}

fn off_line(names: impl Iterator<Item = Value>) -> String {
    format!("{OFF} = [{}]", names.map(|name| name.to_string()).collect::<Vec<_>>().join(", "))
}

/// Changes only the entry `off`, so that the author's comments and layout stay.
pub(super) fn switch(text: &str, name: &str, on: bool) -> Result<String, RuleSetError> {
    let set = read(text)?;
    let house = set.settings.get(RuleSet::KEY).and_then(|written| House::read(written).ok());
    let house = house.unwrap_or_default();
    let mut off = house.parts();
    let named = find_part(name, &off).map_err(|cause| RuleSetError { line: 1, cause })?;
    off.retain(|part| if *part == named { !on } else { house.off.contains(part) });

    let mut text = tidy(text);
    let line = if off.is_empty() { String::new() } else { off_line(write_off(&off)) };
    match (span_of(&text, OFF), span_of(&text, "name")) {
        (Some(mut old), _) => {
            old.end += usize::from(off.is_empty() && text[old.end..].starts_with('\n'));
            text.replace_range(old, &line);
        }
        (None, Some(name)) if !off.is_empty() => {
            let end = text[name.end..].find('\n').map_or(text.len(), |at| name.end + at);
            text.insert_str(end, &format!("\n{line}"));
        }
        _ => {}
    }
    read(&text).map(|_| text)
}

/// Where `key = value` stands in a valid set, if it is above the headings.
fn span_of(text: &str, key: &str) -> Option<Range<usize>> {
    let document = DeTable::parse(text).ok()?.into_inner();
    let (key, value) = document.iter().find(|(other, _)| other.get_ref() == key)?;
    Some(key.span().start..value.span().end)
}
