//! The arguments of `substitute` and `correct`.

use bettler_engine::Typed;

use crate::club::ClubRefusal;
use crate::command::{Fields, first_word};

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
    /// The code of the night. Empty for the latest.
    pub night: String,
}

impl Correcting {
    /// In a line, the points are the first number with a sign, or else the first number.
    pub fn read(given: &Fields) -> Result<Correcting, ClubRefusal> {
        let number =
            |word: &str| Typed::plain(word).trim_end_matches([',', ':', '.']).parse::<i32>().ok();
        if given.line.is_empty() {
            let points =
                number(&given.get("points").replace(' ', "")).ok_or(ClubRefusal::BadCorrection)?;
            let [person, reason, night] =
                ["person", "reason", "night"].map(|key| given.get(key).to_owned());
            return Ok(Correcting { person, points, reason, night });
        }
        let mut words: Vec<_> = given.line.split_whitespace().map(str::to_owned).collect();
        let code = |word: &str| {
            let (key, code) = word.split_once(['=', ':'])?;
            (key.eq_ignore_ascii_case("night") && !code.is_empty()).then(|| code.to_owned())
        };
        let night = words.iter().find_map(|word| code(word)).unwrap_or_default();
        words.retain(|word| code(word).is_none());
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
        Ok(Correcting {
            person: words[..at].join(" "),
            points,
            reason: words[at + 1..].join(" "),
            night,
        })
    }
}
