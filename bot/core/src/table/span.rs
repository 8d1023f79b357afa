//! Lengths of time, as they are typed.

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
/// From the largest. The first name of each is the one that is written.
const UNITS: [(u64, &[&str]); 5] = [
    (7 * DAY, &["w", "wk", "wks", "week", "weeks", "woche", "wochen"]),
    (DAY, &["d", "day", "days", "t", "tag", "tage", "tagen"]),
    (HOUR, &["h", "hr", "hrs", "hour", "hours", "std", "stunde", "stunden"]),
    (MINUTE, &["m", "min", "mins", "minute", "minutes", "minuten"]),
    (1, &["s", "sec", "secs", "second", "seconds", "sek", "sekunde", "sekunden"]),
];
const ONE: [&str; 6] = ["a", "an", "one", "ein", "eine", "einen"];

/// In the largest unit up to days that takes no fraction.
pub fn write_span(seconds: u64) -> String {
    let whole = UNITS[1..].iter().find(|(unit, _)| seconds.is_multiple_of(*unit));
    let (unit, names) = whole.unwrap_or(&UNITS[4]);
    format!("{}{}", seconds / unit, names[0])
}

/// Reads `90`, `5 min`, `1.5h`, `1h30m`, `a day` or `3 Tage` as seconds.
pub fn read_span(typed: &str) -> Option<u64> {
    let typed = typed.to_lowercase();
    let words = typed.split_whitespace().filter(|word| !["and", "und"].contains(word));
    let words = words.map(|word| word.trim_end_matches(['.', ',']));
    let line =
        words.map(|it| if ONE.contains(&it) { "1" } else { it }).collect::<Vec<_>>().join(" ");
    let (mut rest, mut seconds, mut last_unit) = (line.as_str(), 0.0, None);
    while !rest.is_empty() {
        let (number, after) = split_while(rest, |it| it.is_ascii_digit() || ".,".contains(it));
        let (name, after) = split_while(after, char::is_alphabetic);
        let count: f64 = match number {
            "" if last_unit.is_none() && !name.is_empty() => 1.0,
            number => number.replace(',', ".").parse().ok()?,
        };
        let unit = match (name, last_unit) {
            ("", None) => 1,
            // As in `1h30`.
            ("", Some(HOUR)) if number.len() == 2 => MINUTE,
            _ => UNITS.iter().find(|(_, names)| names.contains(&name))?.0,
        };
        if last_unit.is_some_and(|last| last <= unit) {
            return None;
        }
        (rest, seconds, last_unit) = (after, seconds + count * unit as f64, Some(unit));
    }
    last_unit.map(|_| seconds.round() as u64)
}

/// The letters with which `text` begins that `fit`, and the rest after any space.
fn split_while(text: &str, fits: impl Fn(char) -> bool) -> (&str, &str) {
    let (start, rest) = text.split_at(text.find(|it| !fits(it)).unwrap_or(text.len()));
    (start, rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_read_as_people_type_it_and_as_it_is_written() {
        let typed: [(u64, &[&str]); 6] = [
            (90, &["90", "90s", "1.5m", "1 min 30 s", "90 Sekunden"]),
            (2 * HOUR, &["2h", "2 H.", "2 Stunden", "2 Std.", "120min"]),
            (90 * MINUTE, &["1.5h", "1,5 h", "1h30m", "1h30", "1 hour and 30 minutes"]),
            (36 * HOUR, &["36 h", "1d 12h", "1.5 days"]),
            (DAY, &["day", "a day", "1d", "ein Tag"]),
            (7 * DAY, &["1 week", "1w", "eine Woche", "7 Tage"]),
        ];
        for (seconds, forms) in typed {
            forms.iter().for_each(|form| assert_eq!(read_span(form), Some(seconds), "{form}"));
            assert_eq!(read_span(&write_span(seconds)), Some(seconds));
        }
        for bad in ["", ".", "-1h", "2 parsecs", "1:30", "30m1h", "90 5m", "1h h", "1.2.3h", "2h 4"]
        {
            assert_eq!(read_span(bad), None, "{bad}");
        }
    }
}
