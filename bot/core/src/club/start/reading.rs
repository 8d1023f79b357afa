//! The words in which people write a day and a time.

use bettler_engine::Typed;
use jiff::civil::{self, Weekday};

const WEEKDAYS: [&[&str]; 7] = [
    &["monday", "montag", "mon", "mo"],
    &["tuesday", "dienstag", "tue", "tues", "di"],
    &["wednesday", "mittwoch", "wed", "mi"],
    &["thursday", "donnerstag", "thu", "thur", "thurs", "do"],
    &["friday", "freitag", "fri", "fr"],
    &["saturday", "samstag", "sonnabend", "sat", "sa"],
    &["sunday", "sonntag", "sun", "so"],
];
/// Three letters of a name are enough.
const MONTHS: [&[&str]; 12] = [
    &["january", "jänner"],
    &["february"],
    &["march", "märz", "maerz", "mrz"],
    &["april"],
    &["may", "mai"],
    &["june", "juni"],
    &["july", "juli"],
    &["august"],
    &["september"],
    &["october", "oktober"],
    &["november"],
    &["december", "dezember"],
];
const EACH_WEEK: [&str; 7] = ["weekly", "every", "each", "jeden", "jede", "immer", "wöchentlich"];
const EVENING: [&str; 8] =
    ["pm", "tonight", "evening", "afternoon", "abend", "abends", "nachmittag", "nachmittags"];
const MORNING: [&str; 4] = ["morning", "morgens", "vormittag", "vormittags"];
/// After them, the hours count to 24.
const FULL_CLOCK: [&str; 2] = ["uhr", "h"];
const FILLERS: [&str; 21] = [
    "at",
    "on",
    "the",
    "of",
    "in",
    "this",
    "next",
    "week",
    "o'clock",
    "oclock",
    "st",
    "nd",
    "rd",
    "th",
    "am",
    "um",
    "den",
    "diesen",
    "nächsten",
    "kommenden",
    "woche",
];
const DAYS_AHEAD: [(&str, i64); 6] =
    [("today", 0), ("tonight", 0), ("heute", 0), ("tomorrow", 1), ("morgen", 1), ("übermorgen", 2)];
const NOON: [&str; 2] = ["noon", "mittags"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadTime {
    UnknownWord(String),
    NoTime,
    NoDate,
    /// With the hour.
    MorningOrEvening(i8),
    /// As in `3/4`.
    DayOrMonthFirst,
    NoSuchDate,
    WrongWeekday,
    Past,
    TooFar,
}

#[derive(Clone, Copy)]
pub(super) enum Day {
    In(i64),
    Date { year: Option<i16>, month: i8, day: i8 },
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) day: Option<Day>,
    pub(super) weekday: Option<Weekday>,
    pub(super) is_weekly: bool,
    clock: Option<(i8, i8)>,
    is_afternoon: Option<bool>,
    counts_to_24: bool,
}

/// Folded words, with numbers and letters apart: `7:30p.m.` is `7:30` and `pm`.
pub(super) fn split(typed: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in Typed::fold(typed).chars() {
        if letter == '.' && last.is_alphabetic() {
            continue;
        } else if letter.is_alphabetic() != last.is_alphabetic() && ![letter, last].contains(&'\'')
        {
            spaced.push(' ');
        }
        spaced.push(letter);
        last = letter;
    }
    let words = spaced.split([' ', ',', ';', '@', '!', '"']).map(|it| it.trim_matches(['-', ':']));
    words.filter(|it| it.contains(char::is_alphanumeric)).map(str::to_owned).collect()
}

fn weekday(word: &str) -> Option<Weekday> {
    let index = WEEKDAYS.iter().position(|names| names.contains(&word))?;
    Weekday::from_monday_zero_offset(index as i8).ok()
}

/// As in `fridays` and `freitags`.
fn each_weekday(word: &str) -> Option<Weekday> {
    weekday(word.strip_suffix('s').filter(|name| name.len() > 4)?)
}

fn month(word: &str) -> Option<i8> {
    let fits = |name: &&str| word.chars().count() >= 3 && name.starts_with(word);
    MONTHS.iter().position(|names| names.iter().any(fits)).map(|index| index as i8 + 1)
}

/// Whether all of `typed` could be part of a day and a time.
pub(in crate::club) fn is_time_word(typed: &str) -> bool {
    let lists =
        [&EACH_WEEK[..], &EVENING, &MORNING, &FULL_CLOCK, &FILLERS, &NOON, &["now", "jetzt"]];
    split(typed).iter().map(String::as_str).all(|word| {
        word.starts_with(|it: char| it.is_ascii_digit())
            || lists.iter().any(|list| list.contains(&word))
            || DAYS_AHEAD.iter().any(|(name, _)| *name == word)
            || weekday(word).or(each_weekday(word)).is_some()
            || month(word).is_some()
    })
}

fn date(year: Option<i16>, month: i16, day: i16) -> Result<Day, BadTime> {
    let small = |number| i8::try_from(number).or(Err(BadTime::NoSuchDate));
    let year = year.map(|year| if year < 100 { year + 2000 } else { year });
    Ok(Day::Date { year, month: small(month)?, day: small(day)? })
}

impl Reading {
    pub(super) fn of(words: &[String]) -> Result<Reading, BadTime> {
        Reading::read(words, true)
    }

    pub(super) fn of_date(words: &[String]) -> Result<Day, BadTime> {
        Reading::read(words, false)?.day.ok_or(BadTime::NoDate)
    }

    fn read(words: &[String], has_time: bool) -> Result<Reading, BadTime> {
        let mut reading = Reading::default();
        let mut words: Vec<_> = words.iter().map(String::as_str).collect();
        reading.take_named_month(&mut words)?;
        let mut numbers = Vec::new();
        for (index, &word) in words.iter().enumerate() {
            let is_number = |word: &str| word.starts_with(|it: char| it.is_ascii_digit());
            if is_number(word) {
                numbers.push(word);
                continue;
            }
            let is_morning = word == "am" && index > 0 && is_number(words[index - 1]);
            // In `19:30 am Freitag` it is German.
            let is_german = words.get(index + 1).and_then(|it| weekday(it)).is_some()
                && words[index + 1].ends_with(['g', 'h', 'd']);
            reading.take_word(if is_morning && !is_german { MORNING[0] } else { word })?;
        }
        for (index, number) in numbers.iter().enumerate() {
            let is_last = index + 1 == numbers.len();
            reading.take_number(number, has_time && is_last && reading.clock.is_none())?;
        }
        Ok(reading)
    }

    /// Takes `8 jan`, `jan 8th` or `8. Januar 2027` out of `words`.
    fn take_named_month(&mut self, words: &mut Vec<&str>) -> Result<(), BadTime> {
        words.retain(|word| !["st", "nd", "rd", "th", "of", "the"].contains(word));
        let Some((at, month)) = (0..words.len()).find_map(|at| Some((at, month(words[at])?)))
        else {
            return Ok(());
        };
        let number = |at: usize| words.get(at)?.trim_end_matches('.').parse::<i16>().ok();
        let (first, day) = match (at.checked_sub(1).and_then(number), number(at + 1)) {
            (Some(day), _) => (at - 1, day),
            (None, Some(day)) => (at, day),
            (None, None) => return Err(BadTime::NoDate),
        };
        let year = number(first + 2).filter(|year| *year > 2000);
        self.day = Some(date(year, month.into(), day)?);
        words.drain(first..first + 2 + usize::from(year.is_some()));
        Ok(())
    }

    fn take_word(&mut self, word: &str) -> Result<(), BadTime> {
        let ahead = DAYS_AHEAD.iter().find(|(name, _)| *name == word).map(|(_, days)| *days);
        let named = weekday(word).or(each_weekday(word));
        let is_second =
            (named.is_some() && self.weekday.is_some()) || (ahead.is_some() && self.day.is_some());
        if is_second || !is_time_word(word) {
            return Err(BadTime::UnknownWord(word.to_owned()));
        }
        self.day = self.day.or(ahead.map(Day::In));
        self.weekday = self.weekday.or(named);
        self.is_weekly |= EACH_WEEK.contains(&word) || each_weekday(word).is_some();
        self.counts_to_24 |= FULL_CLOCK.contains(&word);
        self.clock = self.clock.or(NOON.contains(&word).then_some((12, 0)));
        if EVENING.contains(&word) || MORNING.contains(&word) {
            self.is_afternoon = Some(EVENING.contains(&word));
        }
        Ok(())
    }

    /// `is_time` says that nothing else can be the time of day, which settles what `8.10` is.
    fn take_number(&mut self, word: &str, is_time: bool) -> Result<(), BadTime> {
        let unknown = || BadTime::UnknownWord(word.to_owned());
        let sign = word.chars().find(|it| !it.is_ascii_digit()).unwrap_or(':');
        let parts = word.trim_end_matches('.').split(sign).map(str::parse::<i16>);
        let parts: Vec<_> = parts.collect::<Result<_, _>>().map_err(|_| unknown())?;
        let has_day = self.day.is_some() || self.weekday.is_some();
        let day = match (sign, &parts[..]) {
            ('-' | '/' | '.', &[year @ 2000..=9999, month, day]) => date(Some(year), month, day)?,
            ('.', &[day, month, year]) => date(Some(year), month, day)?,
            ('.', &[day, month @ 1..=12]) if !is_time || (word.ends_with('.') && !has_day) => {
                date(None, month, day)?
            }
            ('/', &[one, other] | &[one, other, _]) => match parts.get(2).copied() {
                year if one > 12 || one == other => date(year, other, one)?,
                year if other > 12 => date(year, one, other)?,
                _ => return Err(BadTime::DayOrMonthFirst),
            },
            (':' | '.', &[hour @ 0..24] | &[hour @ 0..24, 0..60]) if self.clock.is_none() => {
                self.clock = Some((hour as i8, parts.get(1).map_or(0, |it| *it as i8)));
                self.counts_to_24 |= word.starts_with('0');
                return Ok(());
            }
            _ => return Err(unknown()),
        };
        self.day.replace(day).map_or(Ok(()), |_| Err(unknown()))
    }

    pub(super) fn time_of_day(&self) -> Result<civil::Time, BadTime> {
        let (hour, minute) = self.clock.ok_or(BadTime::NoTime)?;
        let hour = match (self.is_afternoon, hour) {
            (Some(is_afternoon), 1..=12) => hour % 12 + 12 * i8::from(is_afternoon),
            (None, 1..12) if !self.counts_to_24 => return Err(BadTime::MorningOrEvening(hour)),
            _ => hour,
        };
        Ok(civil::time(hour, minute, 0, 0))
    }
}
