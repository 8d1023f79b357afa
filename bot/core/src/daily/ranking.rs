//! Matchpoints, streaks and head-to-head records.

use std::cmp::{Ordering, Reverse};

use super::{Day, Score};
use crate::ids::PlayerId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranked {
    pub player: PlayerId,
    pub score: Score,
    /// From 1. Those with equal matchpoints share a rank.
    pub rank: usize,
    /// Their share of the possible matchpoints; `None` if nobody else has played.
    pub percent: Option<usize>,
}

/// The best first, and otherwise in the order given. On each deal, a player gets a matchpoint for
/// everyone whom they beat, and half of one for a tie.
pub fn rank(field: Vec<(PlayerId, Score)>) -> Vec<Ranked> {
    let deals = field.iter().map(|(_, score)| score.0.len()).max().unwrap_or_default();
    let points_in = |score: &Score, deal: usize| score.0.get(deal).copied().flatten();
    let mut halves = vec![0; field.len()];
    for deal in 0..deals {
        let mut all: Vec<_> = field.iter().map(|(_, score)| points_in(score, deal)).collect();
        all.sort_unstable();
        for ((_, score), halves) in field.iter().zip(&mut halves) {
            let own = points_in(score, deal);
            *halves +=
                all.partition_point(|it| *it < own) + all.partition_point(|it| *it <= own) - 1;
        }
    }
    let possible = 2 * deals * field.len().saturating_sub(1);
    let mut field: Vec<_> = halves.into_iter().zip(field).collect();
    field.sort_by_key(|(halves, _)| Reverse(*halves));
    let ranked = |(halves, (player, score)): &(usize, (PlayerId, Score))| Ranked {
        player: *player,
        score: score.clone(),
        rank: 1 + field.partition_point(|(other, _)| other > halves),
        percent: (100 * halves + possible / 2).checked_div(possible),
    };
    field.iter().map(ranked).collect()
}

/// Runs of days on which someone has played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    pub current: usize,
    pub longest: usize,
    pub days: usize,
}

impl Streak {
    /// As it stands on `day`, which does not break it yet. `days` rise.
    pub fn on(day: Day, days: &[Day]) -> Streak {
        let days = &days[..days.partition_point(|it| *it <= day)];
        let runs = || days.chunk_by(|one, other| one.next() == *other).map(<[Day]>::len);
        let is_alive = days.last().is_some_and(|last| last.next() >= day);
        Streak {
            current: runs().next_back().filter(|_| is_alive).unwrap_or_default(),
            longest: runs().max().unwrap_or_default(),
            days: days.len(),
        }
    }
}

/// One player's record in the dailies that another has played too. A daily goes to whoever did better
/// in more of its deals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Duels {
    pub won: usize,
    pub tied: usize,
    pub lost: usize,
}

impl Duels {
    /// Each pair is their own score and the other's.
    pub fn of(pairs: &[(Score, Score)]) -> Duels {
        let count = |wanted| {
            pairs.iter().filter(|(own, other)| own.lead_over(other).cmp(&0) == wanted).count()
        };
        Duels {
            won: count(Ordering::Greater),
            tied: count(Ordering::Equal),
            lost: count(Ordering::Less),
        }
    }
}
