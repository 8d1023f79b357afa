//! A table's options and a player's settings, typed in one line.

use bettler_engine::{OptionKind, Typed};

use super::CommandRefusal;
use super::catalog::{LAST, NAME, PASSWORD, PUBLIC};
use super::words::{CLOSING, PLEASE, QUOTES, chosen_name, is_blank, is_sign, quotation};
use crate::ids::GameKind;
use crate::player::SETTINGS;
use crate::table::{TableOption, read_span};

const FLAG_WORDS: [&str; 6] = ["on", "off", "yes", "no", "true", "false"];
const JOINING_WORDS: [&str; 3] = ["and", "with", "-"];
/// Keys that people also call a table by, as in `The Jokers`.
const KEYS_IN_NAMES: [&str; 3] = ["jokers", "equal", "revolution"];
const SIGNS: &str = "=:";
/// As in `double on bump`.
const MOST_WORDS_IN_A_KEY: usize = 3;

struct Word {
    /// Folded.
    text: String,
    /// Where it stands in the line.
    start: usize,
    end: usize,
    /// One of [`SIGNS`] stands before it.
    signed: bool,
}

fn split(line: &str) -> Vec<Word> {
    let is_digit = |letter: char| letter.is_numeric();
    let separates = |&(at, letter): &(usize, char)| {
        // `2.5` is one wrong value, not two right ones.
        let in_number = matches!(letter, '.' | ',' | ':')
            && line[..at].ends_with(is_digit)
            && line[at + 1..].starts_with(is_digit);
        let is_punctuation = [CLOSING, QUOTES, SIGNS].iter().any(|signs| is_sign(letter, signs));
        letter.is_whitespace() || (is_punctuation && !in_number)
    };
    let (mut words, mut start, mut signed) = (Vec::new(), 0, false);
    for (end, separator) in line.char_indices().filter(separates).chain([(line.len(), ' ')]) {
        let text = Typed::fold(&line[start..end]);
        let is_filler = JOINING_WORDS.iter().chain(&PLEASE).any(|filler| *filler == text);
        if !text.is_empty() && (signed || !is_filler) {
            words.push(Word { text, start, end, signed: std::mem::take(&mut signed) });
        }
        signed |= is_sign(separator, SIGNS);
        start = end + separator.len_utf8();
    }
    words
}

/// The longest of `known` with which `words` begin, and how many words it has. Its hyphens may be
/// typed as spaces or left out.
fn known_at(words: &[Word], known: &[&'static str]) -> Option<(&'static str, usize)> {
    let joined = words.iter().skip(1).take_while(|word| !word.signed).count() + 1;
    (1..=joined.min(words.len()).min(MOST_WORDS_IN_A_KEY)).rev().find_map(|count| {
        let typed: String = words[..count].iter().map(|word| word.text.as_str()).collect();
        let typed = typed.replace(['-', '_'], "").replace("color", "colour");
        known.iter().find(|name| name.replace('-', "") == typed).map(|&name| (name, count))
    })
}

/// What is left of a line.
struct Reader<'a> {
    line: &'a str,
    words: &'a [Word],
    keys: Vec<&'static str>,
}

impl Reader<'_> {
    fn take(&mut self, count: usize) {
        self.words = &self.words[count..];
    }

    fn key_at(&self, at: usize) -> Option<(&'static str, usize)> {
        known_at(self.words.get(at..)?, &self.keys)
    }

    /// A key that is not known comes as it was typed.
    fn key(&mut self) -> Option<String> {
        let first = self.words.first()?;
        let (key, count) = self.key_at(0).unwrap_or((first.text.as_str(), 1));
        let key = key.to_owned();
        self.take(count);
        Some(key)
    }

    /// The next word, unless it begins the next option.
    fn next_value(&self) -> Option<&Word> {
        let first = self.words.first()?;
        let has_own_value = |count: usize| self.words.get(count).is_some_and(|next| next.signed);
        match self.key_at(0) {
            Some((_, count)) if !first.signed || has_own_value(count) => None,
            _ => Some(first),
        }
    }

    fn value(&mut self, known: &[&'static str]) -> Option<String> {
        let mut value = self.next_value()?.text.clone();
        if let Some((value, count)) = known_at(self.words, known) {
            self.take(count);
            return Some(value.to_owned());
        }
        self.take(1);
        // A keyboard may have put a space after a hyphen.
        while let Some(more) = self.words.first().filter(|_| value.ends_with('-')) {
            value.push_str(&more.text);
            self.take(1);
        }
        Some(value)
    }

    /// A flag alone is on, and the `4` of `crack 4` is not its value.
    fn flag(&mut self, key: &str) -> String {
        let is_own = |word: &Word| word.signed || FLAG_WORDS.contains(&word.text.as_str());
        // As in `auto-skip own`.
        let is_unset = |word: &Word| option(key).is_some_and(|it| it.is_idle_at(&word.text));
        // In `crack no blitz` the `no` may belong to either, so it is left to be refused.
        let is_doubtful = |word: &Word| {
            let has_value = |count: usize| self.words.get(1 + count).is_some_and(is_own);
            let is_bare_flag = |(key, count)| is_flag(key) && !has_value(count);
            word.text == "no" && !word.signed && self.key_at(1).is_some_and(is_bare_flag)
        };
        let is_value = |word: &Word| is_unset(word) || (is_own(word) && !is_doubtful(word));
        let given = self.next_value().is_some_and(is_value);
        given.then(|| self.value(&[])).flatten().unwrap_or_else(|| "on".to_owned())
    }

    /// Whether an option begins at this word. One of [`KEYS_IN_NAMES`] needs its value for that.
    fn ends_name(&self, at: usize) -> bool {
        self.key_at(at).is_some_and(|(key, count)| {
            let is_value = |word: &Word| match option(key) {
                Some(TableOption::Game(spec)) => word.signed || spec.parse(&word.text).is_some(),
                _ => word.signed,
            };
            !KEYS_IN_NAMES.contains(&key) || self.words.get(at + count).is_some_and(is_value)
        })
    }

    /// What is in quotes, or else all up to the next option. The key ends at `from`.
    fn name(&mut self, from: usize) -> String {
        let typed = self.line[from..].trim_start_matches(is_blank);
        let typed = typed.strip_prefix(|it| is_sign(it, SIGNS)).unwrap_or(typed);
        let typed = typed.trim_start_matches(is_blank);
        let start = self.line.len() - typed.len();
        let (name, end) = match quotation(typed) {
            Some((name, rest)) => (name, self.line.len() - rest.len()),
            None => {
                let first = usize::from(self.next_value().is_some());
                let stands_apart = |word: &Word| {
                    let before = self.line[..word.start]
                        .trim_end_matches(|it: char| is_blank(it) && !it.is_whitespace());
                    before.ends_with(|it: char| it.is_whitespace() || is_sign(it, ",;."))
                };
                let mut later = self.words.iter().enumerate().skip(first);
                let next = later.find(|(at, it)| stands_apart(it) && self.ends_name(*at));
                let end = next.map_or(self.line.len(), |(_, word)| word.start.max(start));
                (chosen_name(&self.line[start..end]), end)
            }
        };
        self.take(self.words.iter().take_while(|word| word.end <= end).count());
        name.to_owned()
    }

    /// What a number that stands alone counts: in `3 rounds` the rounds, in `3 rounds 5` the seats.
    fn counted(&mut self) -> &'static str {
        let is_seats = |word: &Word| matches!(word.text.as_str(), "seats" | "players");
        let key = match self.words {
            [word, ..] if word.text == "players" => Some("seats"),
            [_, value, ..] if value.signed => None,
            [word, ..] if is_seats(word) => Some("seats"),
            [_, _, unit, ..] if is_seats(unit) => self.key_at(0).map(|(key, _)| key),
            [_, _, ..] if self.key_at(1).is_none() => None,
            _ => self.key_at(0).map(|(key, _)| key),
        };
        let key = key.filter(|key| matches!(option_kind(key), Some(OptionKind::Number { .. })));
        self.take(usize::from(key.is_some()));
        key.unwrap_or("seats")
    }

    fn value_of(&mut self, key: &str) -> String {
        let known = match option_kind(key) {
            Some(&OptionKind::Choice { values, .. }) => values,
            _ => &[],
        };
        let mut value = self.value(known).unwrap_or_default();
        if option(key) == Some(TableOption::Clock) {
            // It ends with a unit, so the `4` of `clock 2 h 4` is not part of it.
            let with = |count: usize| {
                let more = self.words[..count].iter().map(|word| word.text.as_str());
                let all = [value.as_str()].into_iter().chain(more).collect::<Vec<_>>().join(" ");
                let unit = all.rsplit(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
                let is_unit = !unit.is_empty() && read_span(&format!("1{unit}")).is_some();
                (is_unit && read_span(&all).is_some()).then_some((all, count))
            };
            if let Some((all, count)) = (1..=self.words.len().min(7)).rev().find_map(with) {
                let joined = all.replace(' ', "");
                value = if read_span(&joined) == read_span(&all) { joined } else { all };
                self.take(count);
            }
        }
        value
    }
}

fn option(key: &str) -> Option<TableOption> {
    GameKind::all().find_map(|game| TableOption::find(game, key))
}

fn option_kind(key: &str) -> Option<&'static OptionKind> {
    if let TableOption::Game(spec) = option(key)? { Some(&spec.kind) } else { None }
}

fn is_flag(key: &str) -> bool {
    [PASSWORD, PUBLIC, LAST].contains(&key) || option(key).is_some_and(TableOption::is_flag)
}

/// Reads `seats=3`, `seats: 3`, `seats 3`, a flag alone, and a number alone as the seats.
pub fn pairs(line: &str) -> Result<Vec<(String, String)>, CommandRefusal> {
    // `last` is read as a flag but is no known key, since that would end a name like `The last hand`.
    let table_options = GameKind::all().flat_map(TableOption::all).map(TableOption::key);
    let (words, keys) = (split(line), table_options.chain([NAME, PASSWORD, PUBLIC]).collect());
    let (mut reader, mut pairs) = (Reader { line, words: &words, keys }, Vec::new());
    while let Some(key) = reader.key() {
        let (key, value) = match key.clone().as_str() {
            NAME => (key, reader.name(words[words.len() - reader.words.len() - 1].end)),
            // Whatever follows may be the password itself.
            PASSWORD => (key, reader.value(&[]).unwrap_or_else(|| "on".to_owned())),
            number if number.parse::<u32>().is_ok() => (reader.counted().to_owned(), key),
            flag if is_flag(flag) => (key, reader.flag(flag)),
            other => (key, reader.value_of(other)),
        };
        pairs.push(match key.as_str() {
            _ if FLAG_WORDS.contains(&value.as_str()) => (key, value),
            PASSWORD => return Err(CommandRefusal::PasswordInTheOpen),
            // No option checks this value, so the whole is refused as an unknown one.
            PUBLIC | LAST => (format!("{key}={value}"), String::new()),
            _ => (key, value),
        });
    }
    Ok(pairs)
}

/// Reads `language=de`, `language de`, and a switch alone as on.
pub(super) fn settings(line: &str) -> Vec<(String, String)> {
    let (words, keys) = (split(line), SETTINGS.iter().map(|setting| setting.key).collect());
    let (mut reader, mut pairs) = (Reader { line, words: &words, keys }, Vec::new());
    while let Some(key) = reader.key() {
        pairs.push((key, reader.value(&[]).unwrap_or_else(|| "on".to_owned())));
    }
    pairs
}
