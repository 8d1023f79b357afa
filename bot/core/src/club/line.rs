//! The arguments of a club's commands, from a typed line or from the menu's fields.

use bettler_engine::Typed;

use super::start::{is_time_word, read_date};
use super::{ClubRefusal, SeasonWish};
use crate::command::{Fields, chosen_name, first_word, quotation};
use crate::ids::GameKind;
use crate::table::{TableOption, read_span};

/// The most words that a length has, as in `1 hour and 30 minutes`.
const LONGEST_SPAN: usize = 5;
const FLAG_WORDS: [&str; 6] = ["on", "off", "yes", "no", "true", "false"];
const NIGHT_KEYS: [&str; 7] =
    ["game", "start", "rounds", "hands", "length", "seating", "duplicate"];

struct Word<'a> {
    /// Without the punctuation around it.
    folded: String,
    typed: &'a str,
    /// `=` or `:` follows it.
    is_key: bool,
}

/// The words of `line`. A quotation is one, and so are the key and the value of `rounds=3` each.
fn split(mut line: &str) -> Vec<Word<'_>> {
    let mut words = Vec::<Word>::new();
    while let Some(start) = line.find(|it: char| !it.is_whitespace()) {
        line = &line[start..];
        if let Some((typed, rest)) = quotation(line) {
            words.push(Word { folded: String::new(), typed, is_key: false });
            line = rest;
            continue;
        }
        let piece = line.split(char::is_whitespace).next().unwrap_or(line);
        let sign = piece
            .char_indices()
            .find(|(_, it)| ["=", ":"].contains(&&*Typed::plain(&it.to_string())));
        let sign =
            sign.filter(|(at, _)| piece[..*at].chars().all(|it| it.is_alphabetic() || it == '-'));
        let (typed, end) =
            sign.map_or((piece, piece.len()), |(at, it)| (&piece[..at], at + it.len_utf8()));
        let folded = first_word(typed).0;
        match words.last_mut() {
            Some(last) if folded.is_empty() => last.is_key |= sign.is_some(),
            _ if folded.is_empty() || ["please", "pls"].contains(&&*folded) => {}
            _ => words.push(Word { folded, typed, is_key: sign.is_some() }),
        }
        line = &line[end..];
    }
    words
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.typed).collect::<Vec<_>>().join(" ")
}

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

/// The ways in which `given` may name a player and their substitute, the likeliest first.
pub fn substitution(given: &Fields) -> Vec<(String, String)> {
    if given.line.is_empty() {
        return vec![(given.get("person").to_owned(), given.get("substitute").to_owned())];
    }
    let spaced = given.line.replace("<@", " <@").replace(',', ", ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let mut readings = vec![(words.join(" "), String::new())];
    for at in 1..words.len() {
        let (before, after) = (words[..at].join(" "), words[at + 1..].join(" "));
        match first_word(words[at]).0.as_str() {
            "for" | "für" => readings.push((after, before.clone())),
            "with" | "by" | "durch" => readings.push((before.clone(), after)),
            _ => {}
        }
        readings.push((before, words[at..].join(" ")));
    }
    readings
}

/// The arguments of `correct`.
pub struct Correcting {
    pub person: String,
    pub points: i32,
    pub reason: String,
}

impl Correcting {
    /// In a line, the points are the first number with a sign, or else the first number.
    pub fn read(given: &Fields) -> Result<Correcting, ClubRefusal> {
        let number =
            |word: &str| Typed::plain(word).trim_end_matches([',', ':', '.']).parse::<i32>().ok();
        if given.line.is_empty() {
            let points =
                number(&given.get("points").replace(' ', "")).ok_or(ClubRefusal::BadCorrection)?;
            let [person, reason] = ["person", "reason"].map(|key| given.get(key).to_owned());
            return Ok(Correcting { person, points, reason });
        }
        let mut words: Vec<_> = given.line.split_whitespace().map(str::to_owned).collect();
        let is_sign = |word: &String| ["+", "-"].contains(&&*Typed::plain(word));
        if let Some(at) =
            (2..words.len()).find(|at| is_sign(&words[at - 1]) && number(&words[*at]).is_some())
        {
            let size = words.remove(at);
            words[at - 1].push_str(&size);
        }
        let numbers = (1..words.len()).filter_map(|at| Some((at, number(&words[at])?)));
        let is_signed = |(at, _): &(usize, i32)| Typed::plain(&words[*at]).starts_with(['+', '-']);
        let found = numbers.clone().find(is_signed).or(numbers.clone().next());
        let (at, points) = found.ok_or(ClubRefusal::BadCorrection)?;
        Ok(Correcting { person: words[..at].join(" "), points, reason: words[at + 1..].join(" ") })
    }
}

/// The arguments of `standings`.
pub struct Showing {
    pub code: String,
    pub page: usize,
    pub exports: bool,
}

fn is_export(word: &str) -> bool {
    ["export", "csv"].contains(&word)
}

impl Showing {
    pub fn read(given: &Fields) -> Showing {
        let mut it = Showing {
            code: given.get("night").to_owned(),
            page: given.get("page").parse().unwrap_or(1),
            exports: given.get("export") == "true",
        };
        for Word { folded, .. } in split(&given.line) {
            match folded.trim_end_matches('?') {
                "" | "page" | "night" | "code" | "true" => {}
                word if is_export(word) => it.exports = true,
                word if word.len() < 4
                    && let Ok(page) = word.parse() =>
                {
                    it.page = page
                }
                word => it.code = word.to_owned(),
            }
        }
        it
    }
}

impl SeasonWish {
    pub fn read(given: &Fields) -> SeasonWish {
        let mut it = SeasonWish {
            name: chosen_name(given.get("season")).to_owned(),
            page: given.get("page").parse().unwrap_or(1),
            exports: given.get("export") == "true",
            removes: given.get("remove") == "true",
            days: ["from", "to"].map(|key| given.get(key).to_owned()),
            best: given.get("best").to_owned(),
            game: GameKind::named(given.get("game")),
            by_points: given.get("scoring") == "points",
        };
        let (words, mut name) = (split(&given.line), Vec::new());
        let is_date = |words: &[Word]| {
            read_date(&joined(words), jiff::civil::date(2000, 1, 1), false).is_ok()
        };
        let date_at =
            |words: &[Word]| (1..=words.len().min(3)).find(|count| is_date(&words[..*count]));
        // The year of `1 March 2027` belongs to it.
        let with_year = |words: &[Word], count: usize| {
            count
                + usize::from(
                    count == 2
                        && words
                            .get(2)
                            .is_some_and(|it| it.folded.parse::<u16>().is_ok_and(|it| it > 2000)),
                )
        };
        let has_dates = (0..words.len()).filter(|at| date_at(&words[*at..]).is_some()).count() > 1;
        let mut rest = &words[..];
        while let [word, after @ ..] = rest {
            let (value, mut taken) = (after.first().map_or("", |it| &it.folded), 1);
            match word.folded.trim_end_matches('?') {
                "new" | "name" | "season" | "scoring" if name.is_empty() || word.is_key => {}
                word if is_export(word) => it.exports = true,
                "remove" | "delete" => it.removes = true,
                "page" => (it.page, taken) = (value.parse().unwrap_or(1), 2),
                "best" if !value.is_empty() && (has_dates || word.is_key) => {
                    (it.best, taken) = (value.to_owned(), 2)
                }
                key @ ("from" | "von" | "vom" | "to" | "until" | "bis")
                    if has_dates || word.is_key =>
                {
                    let count =
                        date_at(after).map_or(after.len().min(1), |count| with_year(after, count));
                    let is_last = ["to", "until", "bis"].contains(&key);
                    (it.days[usize::from(is_last)], taken) = (joined(&after[..count]), 1 + count);
                }
                _ if has_dates
                    && let Some(count) = date_at(rest)
                    && !(count > 1 && date_at(after).is_some_and(|it| it < count)) =>
                {
                    taken = with_year(rest, count);
                    it.days[usize::from(!it.days[0].is_empty())] = joined(&rest[..taken]);
                }
                "points" | "places" | "game" | "by" | "-" if !it.days[0].is_empty() => {
                    it.by_points |= word.folded == "points"
                }
                game if !it.days[0].is_empty() && GameKind::named(game).is_some() => {
                    it.game = GameKind::named(game)
                }
                _ => name.push(word.typed),
            }
            rest = rest.get(taken..).unwrap_or_default();
        }
        if !name.is_empty() {
            it.name = chosen_name(&name.join(" ")).to_owned();
        }
        it
    }
}
