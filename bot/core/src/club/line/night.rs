//! The arguments of `night` and `league`.

use bettler_engine::Typed;

use super::{Word, joined, split};
use crate::club::start::is_time_word;
use crate::command::{Fields, chosen_name};
use crate::ids::GameKind;
use crate::table::{TableOption, read_span};

/// The most words that a length has, as in `1 hour and 30 minutes`.
const LONGEST_SPAN: usize = 5;
const FLAG_WORDS: [&str; 6] = ["on", "off", "yes", "no", "true", "false"];
const NIGHT_KEYS: [&str; 7] =
    ["game", "start", "rounds", "hands", "length", "seating", "duplicate"];

/// How many of `words` a length with its unit takes.
fn span_at(words: &[Word]) -> Option<usize> {
    let is_span = |count: &usize| {
        let (typed, last) = (Typed::fold(&joined(&words[..*count])), &words[count - 1].folded);
        let has_unit =
            last.contains(char::is_alphabetic) && !["and", "und", "a"].contains(&&**last);
        has_unit && read_span(&typed).is_some()
    };
    (1..=words.len().min(LONGEST_SPAN)).rev().find(is_span)
}

/// What a number before `word` counts.
fn counted(word: Option<&Word>) -> Option<&'static str> {
    match word.filter(|word| !word.is_key)?.folded.as_str() {
        "round" | "rounds" | "runde" | "runden" => Some("rounds"),
        "hand" | "hands" | "deals" | "spiele" => Some("hands"),
        _ => None,
    }
}

fn is_option(word: &Word) -> Option<TableOption> {
    GameKind::all().find_map(|game| TableOption::find(game, &word.folded))
}

/// How many of `words` belong to a start.
fn start_at(words: &[Word]) -> usize {
    if words.first().is_some_and(|word| word.folded == "in") {
        return 1 + span_at(&words[1..]).unwrap_or(0);
    }
    let belongs = |at: &usize| {
        let (word, next) = (&words[*at], words.get(at + 1));
        let is_length = span_at(&words[*at..])
            .is_some_and(|count| !is_time_word(&joined(&words[*at..at + count])));
        let is_count = counted(next).is_some()
            && words.get(at + 2).is_none_or(|it| {
                it.folded.parse::<u32>().is_err() || counted(words.get(at + 3)).is_some()
            });
        is_time_word(word.typed) && !is_length && !(word.folded.parse::<u32>().is_ok() && is_count)
    };
    (0..words.len()).take_while(belongs).count()
}

/// The arguments of `night` and `league` as the menu has them.
pub fn night_fields(given: &Fields) -> Vec<(String, String)> {
    let (words, mut fields, mut changes) = (split(&given.line), given.pairs.clone(), Vec::new());
    let mut rest = &words[..];
    while let [word, after @ ..] = rest {
        let (key, value) = (word.folded.as_str(), after.first().map_or("", |it| &it.folded));
        let ends_name = |it: &Word| it.is_key || NIGHT_KEYS.contains(&it.folded.as_str());
        let (key, value, taken) = match key {
            "game" | "changes" | "with" | "and" | "of" | "mit" | "und" => ("", String::new(), 1),
            _ if GameKind::named(key).is_some() => ("game", key.to_owned(), 1),
            "" => ("name", word.typed.to_owned(), 1),
            "name" if value.is_empty() => ("", String::new(), 1),
            "name" => {
                let count = 1 + after[1..].iter().take_while(|it| !ends_name(it)).count();
                (key, chosen_name(&joined(&after[..count])).to_owned(), 1 + count)
            }
            "length" if counted(after.get(1)) == Some("hands") && after.len() == 2 => {
                ("", String::new(), 1)
            }
            "length" if let Some(count) = span_at(after) => {
                (key, Typed::fold(&joined(&after[..count])), 1 + count)
            }
            "rounds" | "hands" | "length" | "seating" => (key, value.to_owned(), 2),
            "duplicate" if FLAG_WORDS.contains(&value) => (key, value.to_owned(), 2),
            "duplicate" => (key, "on".to_owned(), 1),
            "start" if value.is_empty() && !after.is_empty() => (key, after[0].typed.to_owned(), 2),
            // Its first word is taken in any case, so that a typo is refused as a time.
            "start" => (
                key,
                joined(&after[..start_at(after).max(1).min(after.len())]),
                1 + start_at(after).max(1),
            ),
            _ if let Some(option) = is_option(word) => {
                let count = match option {
                    TableOption::Clock => span_at(after).unwrap_or(1),
                    _ if option.is_flag() => {
                        usize::from(word.is_key || FLAG_WORDS.contains(&value))
                    }
                    _ => 1,
                };
                ("changes", joined(&rest[..rest.len().min(1 + count)]), 1 + count)
            }
            number
                if number.parse::<u32>().is_ok()
                    && let Some(key) = counted(after.first()) =>
            {
                (key, number.to_owned(), 2)
            }
            _ if let Some(count) = span_at(rest) => {
                ("length", Typed::fold(&joined(&rest[..count])), count)
            }
            number if number.parse::<u32>().is_ok() && start_at(rest) == 1 => {
                ("changes", joined(&rest[..1]), 1)
            }
            _ if let count @ 1.. = start_at(rest) => ("start", joined(&rest[..count]), count),
            _ => ("changes", word.typed.to_owned(), 1),
        };
        match key {
            "" => {}
            "changes" => changes.push(value),
            _ => fields.push((key.to_owned(), value)),
        }
        rest = rest.get(taken..).unwrap_or_default();
    }
    fields.extend((!changes.is_empty()).then(|| ("changes".to_owned(), changes.join(" "))));
    fields
}
