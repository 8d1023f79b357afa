//! Who pays whom.

use serde::{Deserialize, Serialize};

use super::{MAX_SEATS, Scoring, Seats};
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
    /// The seats that passed with too strong a hand.
    pub mauers: Seats,
    pub scoring: Scoring,
}

/// How a hand came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Sides {
        /// Whether the picker's side won.
        won: bool,
        /// 1 for a plain result, 2 for schneider, 3 if the losers took no trick that counts.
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
    /// Nobody has the tricks that are needed to win a leaster, and nobody pays.
    TooFewTricks,
}

/// The result of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub verdict: Verdict,
    /// What each defender pays or gets; in a leaster or a moster, each of the others.
    pub stake: i32,
    /// By seat, with the penalties for mauers. They sum to zero.
    pub payments: [i32; MAX_SEATS],
}

impl Tally {
    pub fn settle(&self) -> Settlement {
        let mut settled = self.settle_play();
        for (payment, penalty) in settled.payments.iter_mut().zip(self.penalties()) {
            *payment += penalty;
        }
        settled
    }

    /// By seat, what it pays for its own mauer and gets for those of others. They sum to zero.
    pub(super) fn penalties(&self) -> [i32; MAX_SEATS] {
        let mut penalties = [0; MAX_SEATS];
        if let Some(rule) = self.scoring.mauer {
            self.mauers
                .iter()
                .for_each(|seat| self.collect(&mut penalties, seat, -i32::from(rule.stake)));
        }
        penalties
    }

    /// `seat` gets `each` from every other player.
    fn collect(&self, payments: &mut [i32; MAX_SEATS], seat: Seat, each: i32) {
        for other in self.playing.without(seat).iter() {
            payments[other.index()] -= each;
            payments[seat.index()] += each;
        }
    }

    fn settle_play(&self) -> Settlement {
        match self.contest {
            Contest::Picked { picker, partner, bump } => {
                let side = [picker].into_iter().chain(partner).collect();
                let (mut settled, pot) = self.between_sides(side, bump);
                let defenders = (self.playing - side).len() as i32;
                let mut share = 0;
                if let Some(partner) = partner.filter(|_| self.has_a_trick(side)) {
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

    /// Whether `side` has taken a trick, and enough points in its tricks for that to count.
    fn has_a_trick(&self, side: Seats) -> bool {
        side.iter().any(|seat| self.tricks[seat.index()] > 0)
            && self.points_of(side) >= self.scoring.trick_points
    }

    fn points_of(&self, seats: Seats) -> u16 {
        seats.iter().map(|seat| self.points[seat.index()]).sum()
    }

    /// The result with the defenders' payments filled in, and what `side` has to share.
    fn between_sides(&self, side: Seats, bump: bool) -> (Settlement, i32) {
        let defenders = self.playing - side;
        let (scoring, took_a_trick) = (&self.scoring, self.has_a_trick(side));
        let points = self.points_of(side) + if took_a_trick { self.bury } else { 0 };
        let against = self.points_of(defenders);
        let (won, level, stake) = match points >= scoring.to_win {
            _ if !self.has_a_trick(defenders) => (true, 3, scoring.no_trick_stake),
            _ if !took_a_trick => (false, 3, scoring.no_trick_stake),
            true if against < scoring.defenders_safe => (true, 2, scoring.schneider_stake),
            false if points < scoring.picker_safe => (false, 2, scoring.schneider_stake),
            won => (won, 1, scoring.win_stake),
        };
        let bumped = bump && !won;
        let stake = (i32::from(stake) << u8::from(bumped)) * multiplier(self.doubles.into());
        let each = if won { -stake } else { stake };
        let mut payments = [0; MAX_SEATS];
        defenders.iter().for_each(|seat| payments[seat.index()] = each);
        let verdict = Verdict::Sides { won, level, bumped, points, against };
        (Settlement { verdict, stake, payments }, -each * defenders.len() as i32)
    }

    fn each_alone(&self) -> Settlement {
        let with_tricks = |needed: u8| -> Seats {
            self.playing.iter().filter(|seat| self.tricks[seat.index()] >= needed).collect()
        };
        let (scoring, leaster) = (&self.scoring, self.contest == Contest::Leaster);
        let (takers, points) = (with_tricks(1), |seat: Seat| self.points[seat.index()]);
        let swept = takers.len() == 1;
        let rivals = if leaster && !swept { with_tricks(scoring.leaster_tricks) } else { takers };
        let counts = rivals.iter().map(points);
        let extreme = if leaster { counts.min() } else { counts.max() };
        let mut level = rivals.iter().filter(|&seat| Some(points(seat)) == extreme);
        let mut payments = [0; MAX_SEATS];
        let (Some(seat), None) = (level.next(), level.next()) else {
            let verdict = if rivals.is_empty() { Verdict::TooFewTricks } else { Verdict::Tie };
            return Settlement { verdict, stake: 0, payments };
        };
        let stake = i32::from(if leaster { scoring.leaster_stake } else { scoring.moster_stake });
        let (verdict, gain) = match (swept, leaster) {
            (true, _) => (Verdict::EveryTrick(seat), stake),
            (_, true) => (Verdict::Fewest(seat), stake),
            (_, false) => (Verdict::Most(seat), -stake),
        };
        self.collect(&mut payments, seat, gain);
        Settlement { verdict, stake, payments }
    }
}
