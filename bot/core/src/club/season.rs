//! Seasons: the nights of a server between two dates, added up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bettler_engine::Time;
use jiff::civil::{self, Date};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::limits::LONGEST_SEASON_DAYS;
use super::standings::rank;
use super::start::read_date;
use super::{ClubRefusal, Line};
use crate::ids::{GameKind, PlayerId};
use crate::player::Zone;
use crate::prose::{clean, likeness};
use crate::settings::MAX_TABLE_NAME_GRAPHEMES;

const MOST_BEST: u32 = 999;

#[derive(Clone, Serialize, Deserialize)]
pub struct Season {
    pub name: String,
    /// Its first and last day, such as `2027-01-31`.
    pub(super) days: [String; 2],
    /// A night counts if it began between these.
    pub begins: Time,
    pub ends: Time,
    /// Only so many of each player's nights count.
    pub(super) best: Option<usize>,
    /// Only the nights of this game count.
    pub game: Option<GameKind>,
    /// A night is worth its points, and not its place.
    pub(super) by_points: bool,
}

/// What is asked of `season`.
#[derive(Default)]
pub struct SeasonWish {
    pub name: String,
    pub page: usize,
    pub exports: bool,
    pub removes: bool,
    pub(super) days: [String; 2],
    pub(super) best: String,
    pub(super) game: Option<GameKind>,
    pub(super) by_points: bool,
}

pub struct SeasonLine {
    pub player: PlayerId,
    pub(super) place: usize,
    pub(super) score: i32,
    pub(super) nights: usize,
    pub(super) wins: usize,
    /// Of all their nights.
    pub(super) points: i32,
    pub(super) hands: usize,
}

impl SeasonWish {
    pub fn defines_one(&self) -> bool {
        !self.days.concat().is_empty() || !self.best.is_empty() || self.by_points
    }

    pub fn season(&self, zone: &Zone, now: Time) -> Result<Season, ClubRefusal> {
        if self.days.iter().any(String::is_empty) {
            return Err(ClubRefusal::BadSeason);
        }
        let first = read_date(&self.days[0], zone.day(now), false)?;
        let last = read_date(&self.days[1], first, true)?;
        if !(0..LONGEST_SEASON_DAYS).contains(&(last - first).get_days()) {
            return Err(ClubRefusal::BadSeason);
        }
        let best = self.best.parse().ok().filter(|it| (1..=MOST_BEST).contains(it));
        if best.is_none() && !self.best.is_empty() {
            let typed = self.best.clone();
            return Err(ClubRefusal::BadNumber { key: "best", typed, most: MOST_BEST });
        }
        let (name, days) =
            (clean(&self.name, MAX_TABLE_NAME_GRAPHEMES), [first, last].map(|it| it.to_string()));
        let midnight = |day: Date| zone.at(day, civil::Time::midnight());
        let (begins, ends) = (midnight(first), midnight(last.tomorrow().unwrap_or(last)));
        // The calendar's last day has no end, and a zone may have skipped a day.
        if begins >= ends {
            return Err(ClubRefusal::BadSeason);
        }
        Ok(Season {
            name: if name.is_empty() { days[0].clone() } else { name },
            days,
            begins,
            ends,
            best: best.map(|it| it as usize),
            game: self.game,
            by_points: self.by_points,
        })
    }
}

impl Season {
    /// What buttons call it, since its name may have any letters.
    pub fn key(&self) -> String {
        format!("S{}", hex::encode_upper(&Sha256::digest(likeness(&self.name))[..4]))
    }

    /// `nights` are the standings of each. A night is worth a point, and one more for each player
    /// placed behind, so that nights of any game or length can be added.
    pub fn standings(&self, nights: &[Vec<Line>]) -> Vec<SeasonLine> {
        let mut results = BTreeMap::<PlayerId, Vec<(i32, &Line)>>::new();
        for night in nights {
            for (index, line) in night.iter().enumerate() {
                // Two players who have since been merged may both have played.
                if night[..index].iter().all(|better| better.player != line.player) {
                    let behind = night.iter().filter(|other| other.place > line.place).count();
                    let worth = if self.by_points { line.points } else { 1 + behind as i32 };
                    results.entry(line.player).or_default().push((worth, line));
                }
            }
        }
        let line = |(player, mut nights): (PlayerId, Vec<(i32, &Line)>)| {
            nights.sort_by_key(|(worth, _)| Reverse(*worth));
            SeasonLine {
                player,
                place: 0,
                score: nights.iter().take(self.best.unwrap_or(usize::MAX)).map(|it| it.0).sum(),
                nights: nights.len(),
                wins: nights.iter().filter(|(_, line)| line.place == 1).count(),
                points: nights.iter().map(|(_, line)| line.points).sum(),
                hands: nights.iter().map(|(_, line)| line.hands).sum(),
            }
        };
        let mut lines: Vec<_> = results.into_iter().map(line).collect();
        rank(&mut lines, |it| (it.score, it.wins), |line| &mut line.place);
        lines
    }
}
