//! The arguments of `standings` and `season`.

use super::{Word, joined, split};
use crate::club::SeasonWish;
use crate::club::start::read_date;
use crate::command::{Fields, chosen_name};
use crate::ids::GameKind;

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
