//! What a match adds to highscores that go by the share of the possible points.
//!
//! A share rises when a bad round is left out. So every round that someone walks away from counts
//! without points, and one that they lose to another's command does not count.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::attendance::Attendance;
use super::{End, Match};

/// One person's points of those that their rounds could have brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub earned: i32,
    pub possible: i32,
    pub rounds: usize,
}

impl Match<'_> {
    /// `None` in a game whose highscores go by something else.
    pub(super) fn share(&self, own: &Attendance) -> Option<Share> {
        let most = self.card.possible?;
        let scored = own.points.iter().enumerate().filter_map(|(round, points)| {
            points.filter(|&points| self.is_own_round(own, round, is_poor(points, most)))
        });
        let scored: Vec<_> = scored.collect();
        let ended_poorly = scored.last().is_some_and(|&points| is_poor(points, most));
        let rounds = scored.len() + self.rounds_forfeited(own, ended_poorly);
        Some(Share { earned: scored.iter().sum(), possible: most * rounds as i32, rounds })
    }

    fn is_own_round(&self, own: &Attendance, round: usize, poor: bool) -> bool {
        match (own.gone.filter(|_| own.removed_by.is_some()), own.forfeit) {
            // They take a good end of the round that they were dealt, and no poor one.
            (Some(removal), _) => round < removal.deal || (round < own.until && !poor),
            (None, Some(forfeit)) if !self.is_held_against(own) => {
                round < self.history.events[forfeit.index].deal
            }
            (None, _) => true,
        }
    }

    /// How many of the rounds that were never scored count for them, without points.
    fn rounds_forfeited(&self, own: &Attendance, ended_poorly: bool) -> usize {
        let unscored = self.card.planned.saturating_sub(self.card.deals.len());
        let walked_away = own.gone.is_some() && self.is_held_against(own);
        if walked_away && !self.may_gain(own) {
            return unscored;
        }
        let next = if walked_away && self.card.dealt {
            // The last one to go may leave the round that another has walked out of.
            let in_this_round =
                |other: &Attendance| other.gone.is_some_and(|it| it.deal == self.card.deals.len());
            !self.others(own).any(in_this_round)
        } else {
            // After a poor round the next begins at a disadvantage, which nobody is there to insist on.
            let chose_to_end = walked_away || (self.end == End::Stopped && own.gone.is_none());
            chose_to_end && ended_poorly && self.is_solo(own)
        };
        unscored.min(next.into())
    }
}

fn is_poor(points: i32, most: i32) -> bool {
    2 * points < most
}
