//! Who pays whom.

use serde::{Deserialize, Serialize};

use super::{MAX_SEATS, Seats};
use crate::seat::Seat;

/// Cracks, re-cracks, blitzes and doublers together multiply the stake by 16 at most.
const MAX_DOUBLES: usize = 4;

/// The factor on the stake after it has been doubled `doubles` times.
pub(super) fn multiplier(doubles: usize) -> i32 {
    1 << doubles.min(MAX_DOUBLES)
}

/// Who played against whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// With `bump`, a loss costs the picker's side double.
    Picked {
        picker: Seat,
        partner: Option<Seat>,
        bump: bool,
    },
    /// The one or two holders of the partner cards, who share equally.
    Pair {
        side: Seats,
    },
    Leaster,
    Moster,
}

/// All that the score of a finished hand depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub playing: Seats,
    pub contest: Contest,
    /// By seat, the tricks taken and the card points in them. An unpicked blind is in the last
    /// trick.
    pub tricks: [u8; MAX_SEATS],
    pub points: [u16; MAX_SEATS],
    /// The card points in the bury.
    pub bury: u16,
    /// How many cracks, re-cracks, blitzes and doublers there were.
    pub doubles: u8,
}

/// How a hand came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Sides {
        /// Whether the picker's side won.
        won: bool,
        /// 1 for a plain result, 2 for schneider, 3 if the losers took no trick.
        level: u8,
        /// The stake was doubled because the picker lost.
        bumped: bool,
        /// The card points of the picker's side, with the bury if it took a trick.
        points: u16,
        /// The card points of the defenders.
        against: u16,
    },
    /// This seat wins a leaster.
    Fewest(Seat),
    /// This seat loses a moster.
    Most(Seat),
    /// This seat wins a leaster or a moster by taking every trick.
    EveryTrick(Seat),
    /// A leaster or a moster is tied, and nobody pays.
    Tie,
}

/// The result of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub verdict: Verdict,
    /// What each defender pays or gets; in a leaster or a moster, each of the others.
    pub stake: i32,
    /// By seat. They sum to zero.
    pub payments: [i32; MAX_SEATS],
}

impl Tally {
    pub fn settle(&self) -> Settlement {
        match self.contest {
            Contest::Picked { picker, partner, bump } => {
                let side = [picker].into_iter().chain(partner).collect();
                let (mut settled, pot) = self.between_sides(side, bump);
                let defenders = (self.playing - side).len() as i32;
                let mut share = 0;
                if let Some(partner) = partner.filter(|_| self.tricks_of(side) > 0) {
                    // The whole number of stakes nearest to a third.
                    share = (defenders + 1) / 3 * settled.stake * pot.signum();
                    settled.payments[partner.index()] = share;
                }
                settled.payments[picker.index()] = pot - share;
                settled
            }
            Contest::Pair { side } => {
                let (mut settled, pot) = self.between_sides(side, false);
                side.iter().for_each(|s| settled.payments[s.index()] = pot / side.len() as i32);
                settled
            }
            Contest::Leaster | Contest::Moster => self.each_alone(),
        }
    }

    fn tricks_of(&self, seats: Seats) -> u8 {
        seats.iter().map(|seat| self.tricks[seat.index()]).sum()
    }

    fn points_of(&self, seats: Seats) -> u16 {
        seats.iter().map(|seat| self.points[seat.index()]).sum()
    }

    /// The result with the defenders' payments filled in, and what `side` has to share.
    fn between_sides(&self, side: Seats, bump: bool) -> (Settlement, i32) {
        let defenders = self.playing - side;
        let total = self.points_of(self.playing) + self.bury;
        let took_a_trick = self.tricks_of(side) > 0;
        let points = if took_a_trick { self.points_of(side) + self.bury } else { 0 };
        // In quarters, so that a rule set may change the total: of 120 they need 91, 61 and 31.
        let (won, level) = match 4 * points {
            _ if self.tricks_of(defenders) == 0 => (true, 3),
            _ if !took_a_trick => (false, 3),
            fourfold if fourfold > 3 * total => (true, 2),
            fourfold if fourfold > 2 * total => (true, 1),
            fourfold if fourfold > total => (false, 1),
            _ => (false, 2),
        };
        let bumped = bump && !won;
        let stake = (i32::from(level) << u8::from(bumped)) * multiplier(self.doubles.into());
        let each = if won { -stake } else { stake };
        let mut payments = [0; MAX_SEATS];
        defenders.iter().for_each(|seat| payments[seat.index()] = each);
        let against = self.points_of(defenders);
        let verdict = Verdict::Sides { won, level, bumped, points, against };
        (Settlement { verdict, stake, payments }, -each * defenders.len() as i32)
    }

    fn each_alone(&self) -> Settlement {
        let takers: Seats = self.playing.iter().filter(|s| self.tricks[s.index()] > 0).collect();
        let counts = takers.iter().map(|seat| self.points[seat.index()]);
        let leaster = self.contest == Contest::Leaster;
        let extreme = if leaster { counts.min() } else { counts.max() };
        let mut level = takers.iter().filter(|seat| Some(self.points[seat.index()]) == extreme);
        let mut payments = [0; MAX_SEATS];
        let (Some(seat), None) = (level.next(), level.next()) else {
            return Settlement { verdict: Verdict::Tie, stake: 0, payments };
        };
        let (verdict, gain) = match (takers.len(), leaster) {
            (1, _) => (Verdict::EveryTrick(seat), 1),
            (_, true) => (Verdict::Fewest(seat), 1),
            (_, false) => (Verdict::Most(seat), -1),
        };
        for other in self.playing.without(seat).iter() {
            payments[other.index()] = -gain;
            payments[seat.index()] += gain;
        }
        Settlement { verdict, stake: 1, payments }
    }
}
