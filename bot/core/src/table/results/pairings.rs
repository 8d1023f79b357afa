//! What a match means for ratings, one pair of people at a time.

use std::cmp::Ordering;

use super::attendance::Attendance;
use super::{End, Match};
use crate::ids::PlayerId;

/// A match weighs no more than one against this many people. A place says much the same about each
/// of them, so seven at full weight would fix a newcomer's rating in a single match.
const MOST_OPPONENTS: usize = 4;

/// How one person did against another. Their pairing the other way round may be missing or weigh
/// less: a loss need not be anybody's gain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pairing {
    pub player: PlayerId,
    pub opponent: PlayerId,
    /// `Greater` if `player` did better.
    pub outcome: Ordering,
    /// How far it moves the rating, where 1 is a whole match.
    pub weight: f64,
    /// How much the two really played, on the same scale. Only that makes a rating more certain.
    pub played: f64,
}

impl Match<'_> {
    pub(super) fn pairing(&self, own: &Attendance, other: &Attendance) -> Option<Pairing> {
        let (player, opponent) = own.who.player().zip(other.who.player())?;
        let (from, until) = (own.from.max(other.from), own.until.min(other.until));
        if player == opponent || from >= until {
            return None;
        }
        let weigh =
            |deals: usize| (deals as f64 / self.card.full as f64).min(1.0) * self.dilution();
        let played = if self.really_played(own, other) { weigh(until - from) } else { 0.0 };
        let (outcome, weight) = match (own.forfeit, other.forfeit) {
            (None, None) => (self.on_the_cards(own, other, from)?, played),
            // Giving up early must not make the loss any smaller.
            _ if self.gave_up_before(own, other) => {
                (Ordering::Less, weigh(self.card.planned - from))
            }
            _ if self.gave_up_before(other, own) && self.may_gain(own) => {
                (Ordering::Greater, played)
            }
            _ => return None,
        };
        (weight > 0.0).then_some(Pairing { player, opponent, outcome, weight, played })
    }

    /// It goes by those who began the match, so that nobody changes it by coming or going.
    fn dilution(&self) -> f64 {
        let opponents = self.people().filter(|it| it.from == 0).count().saturating_sub(1);
        MOST_OPPONENTS as f64 / opponents.max(MOST_OPPONENTS) as f64
    }

    fn gave_up_before(&self, own: &Attendance, other: &Attendance) -> bool {
        own.forfeit.is_some_and(|own_forfeit| {
            self.is_held_against(own) && other.forfeit.is_none_or(|it| own_forfeit.index < it.index)
        })
    }

    /// Two who did not give up are compared over the deals since both were there.
    fn on_the_cards(&self, own: &Attendance, other: &Attendance, from: usize) -> Option<Ordering> {
        if self.end == End::CalledOff {
            return None;
        }
        match (&own.removed_by, &other.removed_by) {
            (None, None) => Some(own.total(from..).cmp(&other.total(from..))),
            (Some(_), None) => removed_against(own, other, from).filter(|it| it.is_gt()),
            (None, Some(_)) => removed_against(other, own, from).map(Ordering::reverse),
            (Some(_), Some(_)) => None,
        }
    }
}

/// `removed` wins if they led when they were put out, or after that deal, or at the end. They
/// are beaten only by someone who led them throughout and had no hand in it.
fn removed_against(removed: &Attendance, other: &Attendance, from: usize) -> Option<Ordering> {
    let deal = removed.gone?.deal;
    let standings = [deal, deal + 1, usize::MAX]
        .map(|until| removed.total(from..until).cmp(&other.total(from..until)));
    let asked_for_it = removed.removed_by.as_ref()?.contains(&other.who.player()?);
    if standings.contains(&Ordering::Greater) {
        Some(Ordering::Greater)
    } else {
        (standings == [Ordering::Less; 3] && !asked_for_it).then_some(Ordering::Less)
    }
}
