//! From the scores of a night's tables to each player's place.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rounds::{PersonScores, RoundTable};
use super::{Night, Round};
use crate::ids::PlayerId;

/// What a hand is worth in duplicate to someone who has done better than all others with its cards.
const TOP: f64 = 100.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub player: PlayerId,
    /// From 1. Those whom nothing tells apart share theirs.
    pub place: usize,
    /// What the cards have paid. Outside duplicate, corrections are part of it.
    pub points: i32,
    pub hands: usize,
    /// The hands that brought them points.
    pub(super) won: usize,
    pub(super) correction: i32,
    /// Points a hand, or in duplicate a percentage.
    pub(super) average: f64,
    /// They have played fewer than half of the hands, and come after all who have not.
    pub(super) is_short: bool,
}

#[derive(Default)]
struct Sums {
    points: i32,
    hands: usize,
    won: usize,
    /// What the average is taken of.
    worth: f64,
    counted: usize,
    /// Each by the share of its hands that they have played.
    rounds: f64,
}

impl Night {
    /// The best first. A duplicate round counts once all its tables are done, since a score would
    /// tell of the cards.
    pub fn standings(&self) -> Vec<Line> {
        let is_duplicate = self.format.is_duplicate;
        let mut sums = BTreeMap::<PlayerId, Sums>::new();
        for round in self.rounds.iter().filter(|round| !is_duplicate || round.is_done()) {
            for (index, table) in round.tables.iter().enumerate() {
                let Some(scores) = table.scores() else { continue };
                for own in &scores.people {
                    let sums = sums.entry(own.player).or_default();
                    let hands = own.points.iter().flatten().count();
                    let dealt =
                        scores.deals.iter().filter_map(|deal| *deal.get(own.seat.index())?);
                    // A table that its last player leaves is dealt no more.
                    let planned = self.format.options.deals(self.format.game);
                    let due = dealt.count().max(if own.had_left { planned } else { 1 });
                    sums.rounds += hands as f64 / due as f64;
                    for (deal, points) in own.points.iter().enumerate() {
                        let Some(points) = *points else { continue };
                        let worth = match is_duplicate {
                            true => round.compare(index, own, deal, points),
                            false => Some(f64::from(points)),
                        };
                        sums.points += points;
                        sums.hands += 1;
                        sums.won += usize::from(points > 0);
                        sums.worth += worth.unwrap_or_default();
                        sums.counted += usize::from(worth.is_some());
                    }
                }
            }
        }
        let rounds = self.rounds.iter().filter(|round| round.is_done()).count();
        let line = |(player, sums): (PlayerId, Sums)| {
            let corrections = self.corrections.iter().filter(|it| it.player == player);
            let correction: i32 = corrections.map(|it| it.points).sum();
            let Sums { points, hands, won, worth, counted, .. } = sums;
            // Someone whose cards no other table has reached is at the middle.
            let worth = if counted == 0 { TOP / 2.0 } else { worth };
            let average = (worth + f64::from(correction)) / counted.max(1) as f64;
            let points = points + if is_duplicate { 0 } else { correction };
            let is_short = 2.0 * sums.rounds + 1e-6 < rounds as f64;
            Line { player, place: 0, points, hands, won, correction, average, is_short }
        };
        let mut lines: Vec<_> = sums.into_iter().filter(|(_, it)| it.hands > 0).map(line).collect();
        // Equal shares may differ in their last bits.
        let merit =
            |it: &Line| (!it.is_short, (it.average * 1e6).round() as i64, it.points, it.won);
        rank(&mut lines, merit, |line| &mut line.place);
        lines
    }
}

/// Sorts the greatest merit first, and gives those who have the same one place.
pub(super) fn rank<T, M: Ord>(
    all: &mut [T],
    merit: impl Fn(&T) -> M,
    place: fn(&mut T) -> &mut usize,
) {
    all.sort_by_key(|it| Reverse(merit(it)));
    for index in 0..all.len() {
        *place(&mut all[index]) = 1 + all.partition_point(|it| merit(it) > merit(&all[index]));
    }
}

impl Round {
    /// How `points` compare with what the same seat made of that `deal` at the other tables of its
    /// size, a tie counting half. `None` if none of them has played it.
    fn compare(&self, table: usize, own: &PersonScores, deal: usize, points: i32) -> Option<f64> {
        let seats = self.tables[table].lineup.len();
        let alike =
            |(index, it): &(usize, &RoundTable)| *index != table && it.lineup.len() == seats;
        let theirs =
            |(_, it): (usize, &RoundTable)| *it.scores()?.deals.get(deal)?.get(own.seat.index())?;
        let others: Vec<_> =
            self.tables.iter().enumerate().filter(alike).filter_map(theirs).collect();
        let halves: i32 = others.iter().map(|other| 1 + (points - other).signum()).sum();
        (!others.is_empty()).then(|| TOP * f64::from(halves) / (2 * others.len()) as f64)
    }
}
