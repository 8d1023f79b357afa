//! What a night plays, and at which tables.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ClubRefusal;
use super::limits::{LEAGUE, NIGHT, Pace};
use crate::command::pairs;
use crate::ids::GameKind;
use crate::prose::clean;
use crate::settings::{MAX_HANDS_A_ROUND, MAX_ROUNDS, MAX_TABLE_NAME_GRAPHEMES};
use crate::table::{Options, read_span};

const USUAL_ROUNDS: u32 = 3;
const LEAGUE_LENGTH: u64 = 7 * 24 * 60 * 60;
const LEAGUE_CLOCK: &str = "12h";
/// What a night allows for each hand, if only one of the hands and the length is given.
const SECONDS_A_HAND: u64 = 6 * 60;

#[derive(Clone, Serialize, Deserialize)]
pub struct Format {
    pub game: GameKind,
    /// Of a table of the usual size, with its seats and its deals.
    pub options: Options,
    pub rounds: usize,
    pub(super) length_seconds: u64,
    pub(super) by_standing: bool,
    pub is_duplicate: bool,
}

/// What an organiser has asked for.
#[derive(Default)]
pub struct SetUp {
    pub game: Option<GameKind>,
    pub name: Option<String>,
    pub start: String,
    /// The table's options.
    pub changes: Vec<(String, String)>,
    is_league: bool,
    rounds: Option<u32>,
    hands: Option<u32>,
    length: Option<u64>,
    by_standing: bool,
    is_duplicate: bool,
}

impl SetUp {
    pub fn read(fields: &[(String, String)], is_league: bool) -> Result<SetUp, ClubRefusal> {
        let mut it = SetUp { is_league, ..SetUp::default() };
        it.changes.extend(is_league.then(|| ("clock".to_owned(), LEAGUE_CLOCK.to_owned())));
        for (key, value) in fields {
            let number = |key, most| {
                let number = value.parse().ok().filter(|it| (1..=most).contains(it));
                number.map(Some).ok_or(ClubRefusal::BadNumber { key, typed: value.clone(), most })
            };
            match (key.as_str(), value.as_str()) {
                ("game", name) => it.game = GameKind::named(name),
                ("name", name) => {
                    it.name =
                        Some(clean(name, MAX_TABLE_NAME_GRAPHEMES)).filter(|it| !it.is_empty())
                }
                ("start", words) => it.start = [&it.start, words].join(" "),
                ("rounds", _) => it.rounds = number("rounds", MAX_ROUNDS)?,
                ("hands", _) => it.hands = number("hands", MAX_HANDS_A_ROUND)?,
                ("length", typed) => {
                    // A number alone counts minutes, or in a league days.
                    let unit = match is_league {
                        _ if typed.contains(char::is_alphabetic) => "",
                        true => "d",
                        false => "m",
                    };
                    let length = read_span(&format!("{typed}{unit}"));
                    let length = length.filter(|length| pace(is_league).lengths.contains(length));
                    it.length = Some(length.ok_or(ClubRefusal::BadLength { is_league })?);
                }
                ("seating", "mixed") => it.by_standing = false,
                ("seating", "standing" | "standings" | "swiss") => it.by_standing = true,
                ("seating", typed) => return Err(ClubRefusal::BadSeating(typed.to_owned())),
                ("duplicate", on) => it.is_duplicate = matches!(on, "on" | "yes" | "true"),
                ("changes", line) => it.changes.extend(pairs(line).map_err(ClubRefusal::Command)?),
                _ => it.changes.push((key.clone(), value.clone())),
            }
        }
        Ok(it)
    }

    /// `options` are what its `changes` have led to.
    pub fn format(&self, game: GameKind, options: Options) -> Result<Format, ClubRefusal> {
        let most = Options::most_deals(game).ok_or(ClubRefusal::NoSuchGame)?.min(MAX_HANDS_A_ROUND);
        if options.is_slow(game) != self.is_league {
            return Err(ClubRefusal::BadClock { is_league: self.is_league });
        } else if self.is_duplicate && game.may_throw_in(options.chosen()) {
            return Err(ClubRefusal::ThrowsIn);
        }
        let seats = options.seats(game);
        let hands = match (self.hands, self.length.filter(|_| !self.is_league)) {
            (Some(hands), _) if hands > most => {
                return Err(ClubRefusal::BadNumber {
                    key: "hands",
                    typed: hands.to_string(),
                    most,
                });
            }
            (Some(hands), _) => hands,
            // Twice as many as it allows for, since the limit is to end a slow table only.
            (None, Some(length)) => ((2 * length / SECONDS_A_HAND) as u32).clamp(1, most),
            (None, None) => options.deals(game) as u32,
        };
        let usual = if self.is_league { LEAGUE_LENGTH } else { u64::from(hands) * SECONDS_A_HAND };
        Ok(Format {
            game,
            options: options.with_seats(seats).with_deals(game, hands as usize),
            rounds: self.rounds.unwrap_or(USUAL_ROUNDS) as usize,
            length_seconds: self.length.unwrap_or(usual),
            by_standing: self.by_standing,
            is_duplicate: self.is_duplicate,
        })
    }
}

fn pace(is_league: bool) -> &'static Pace {
    if is_league { &LEAGUE } else { &NIGHT }
}

/// A table of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) seats: usize,
    pub(super) people: usize,
}

impl Format {
    pub fn is_league(&self) -> bool {
        self.options.is_slow(self.game)
    }

    pub(super) fn pace(&self) -> &'static Pace {
        pace(self.is_league())
    }

    pub(super) fn length(&self) -> Duration {
        Duration::from_secs(self.length_seconds)
    }

    pub fn tables_for(&self, people: usize) -> usize {
        self.sizes(people).len()
    }

    /// The tables for so many people, those with the most first. Spare people make larger tables at
    /// which the dealer sits out, if that comes out even. Otherwise computers fill up. In duplicate,
    /// every table needs another of its size.
    pub(super) fn sizes(&self, people: usize) -> Vec<Size> {
        let seats = self.options.seats(self.game).max(1);
        let (full, spare) = (people / seats, people % seats);
        let is_alone = |tables| self.is_duplicate && tables == 1;
        let fits = spare <= full && !is_alone(spare) && !is_alone(full - spare);
        if fits && (spare == 0 || self.options.with_dealer_out(self.game).is_some()) {
            let size = |table| seats + usize::from(table < spare);
            return (0..full).map(|it| Size { seats: size(it), people: size(it) }).collect();
        }
        let tables = people.div_ceil(seats).max(1 + usize::from(self.is_duplicate)).min(people);
        let share = |table| people / tables + usize::from(table < people % tables);
        (0..tables).map(|table| Size { seats, people: share(table) }).collect()
    }

    /// A larger table has more deals, so that each of its players has as many hands.
    pub(super) fn options_for(&self, seats: usize) -> Options {
        let (usual, deals) = (self.options.seats(self.game), self.options.deals(self.game));
        match self.options.with_dealer_out(self.game).filter(|_| seats > usual) {
            Some(options) => options.with_deals(self.game, (deals * seats + usual / 2) / usual),
            None => self.options.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::club::{FEWEST_PLAYERS, MOST_PLAYERS};
    use crate::settings::HostSettings;

    fn format(game: &str, is_duplicate: bool) -> Format {
        let (game, options) =
            (GameKind::named(game).unwrap(), Options::new(&HostSettings::default()));
        SetUp { is_duplicate, ..SetUp::default() }.format(game, options).ok().unwrap()
    }

    #[test]
    fn any_number_is_seated_and_computers_fill_up_only_where_sixes_do_not_fit() {
        let (mut with_computers, sheepshead) = (Vec::new(), format("sheepshead", false));
        for people in FEWEST_PLAYERS..=MOST_PLAYERS {
            for game in ["bettler", "president", "sheepshead"] {
                for format in [format(game, false), format(game, true)] {
                    let sizes = format.sizes(people);
                    assert_eq!(sizes.iter().map(|it| it.people).sum::<usize>(), people);
                    assert!(sizes.is_sorted_by(|one, next| one.people >= next.people));
                    for size in &sizes {
                        assert!((1..=size.seats).contains(&size.people));
                        assert_eq!(format.options_for(size.seats).seats(format.game), size.seats);
                        let alike = sizes.iter().filter(|it| it.seats == size.seats).count();
                        assert!(alike > 1 || !format.is_duplicate, "{game} {people}");
                    }
                }
            }
            let has_computers = sheepshead.sizes(people).iter().any(|it| it.people < it.seats);
            with_computers.extend(has_computers.then_some(people));
        }
        assert_eq!(with_computers, [3, 4, 7, 8, 9, 13, 14, 19]);
        assert_eq!(sheepshead.options_for(6).deals(sheepshead.game), 6);
    }
}
