//! Who was first. All times are data, and the order in which claims arrive decides nothing.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Position, Refusal, SEATS, Verdict, Void, opponent};
use crate::seat::Seat;
use crate::time::Time;

/// One press or typed position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub position: Position,
    /// The time from the reveal's delivery to this player until the claim. Only this ranks claims.
    pub reaction_ms: u32,
    /// When the claim reached the table. It is only used to start the [`WINDOW`](Race::WINDOW).
    pub arrived: Time,
}

/// One reading, from its reveal to its close.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Race {
    /// Where the card lies; `None` if it is dead.
    target: Option<Position>,
    revealed: Time,
    shown: [Option<Time>; 2],
    /// Each seat's claims by rising reaction time, at most one for each position.
    claims: [Vec<Claim>; 2],
}

impl Race {
    /// How long a claim may be on its way after a rival's has arrived.
    pub const WINDOW: Duration = Duration::from_millis(400);
    /// Times that differ by no more than this are a tie.
    pub const TIE_MS: u32 = 50;
    /// How many positions a seat may try in one reading.
    pub const MAX_CLAIMS: usize = 5;
    /// How long the reveal may take to reach both seats.
    pub const DELIVERY: Duration = Duration::from_secs(10);
    /// How long both seats get to look for a dead card.
    pub const DEAD_WAIT: Duration = Duration::from_secs(5);
    /// How long both seats get to look for a live card.
    pub const LIVE_WAIT: Duration = Duration::from_secs(60);

    /// `target` is where the card lies, or `None` if it is dead.
    pub fn new(target: Option<Position>, revealed: Time) -> Race {
        Race { target, revealed, shown: [None; 2], claims: Default::default() }
    }

    /// Notes that the reveal has reached a seat. Only the first time counts.
    pub fn show(&mut self, seat: Seat, now: Time) {
        if let Some(shown) = self.shown.get_mut(seat.index()) {
            shown.get_or_insert(now);
        }
    }

    /// When the reveal reached a seat.
    pub fn shown(&self, seat: Seat) -> Option<Time> {
        *self.shown.get(seat.index())?
    }

    /// A seat's claims that count, by rising reaction time.
    pub fn claims(&self, seat: Seat) -> &[Claim] {
        self.claims.get(seat.index()).map_or(&[], Vec::as_slice)
    }

    /// Takes a claim. A refusal changes nothing.
    ///
    /// A seat's fastest claims are the ones that count. So a faster claim that arrives late
    /// replaces a slower one on the same position, or the slowest if the seat has no claims left.
    pub fn enter(&mut self, seat: Seat, claim: Claim) -> Result<(), Refusal> {
        self.shown(seat).ok_or(Refusal::NoReading)?;
        let claims = &mut self.claims[seat.index()];
        let earlier = claims.partition_point(|made| made.reaction_ms <= claim.reaction_ms);
        if claims[..earlier].iter().any(|made| made.position == claim.position) {
            return Err(Refusal::AlreadyClaimed { position: claim.position });
        }
        if earlier >= Race::MAX_CLAIMS {
            return Err(Refusal::OutOfClaims);
        }
        claims.retain(|made| made.position != claim.position);
        claims.insert(earlier, claim);
        claims.truncate(Race::MAX_CLAIMS);
        Ok(())
    }

    /// When the reading closes, unless more claims arrive. The time reveals whether the card is
    /// dead and whether it has been found, so no player may learn it.
    pub fn closes(&self) -> Time {
        let [Some(first), Some(second)] = self.shown else {
            return self.revealed + Race::DELIVERY;
        };
        let window_of = |seat: Seat| {
            let claim = self.right_claim(seat)?;
            let reaction = Duration::from_millis(claim.reaction_ms.into()).min(Race::LIVE_WAIT);
            // The rival gets the same time to look, and then the whole window for their claim to
            // arrive.
            let rival_has_had_as_long = self.shown(opponent(seat))? + reaction;
            Some(claim.arrived.max(rival_has_had_as_long) + Race::WINDOW)
        };
        let wait = if self.target.is_some() { Race::LIVE_WAIT } else { Race::DEAD_WAIT };
        SEATS.into_iter().filter_map(window_of).min().unwrap_or(first.max(second) + wait)
    }

    /// What comes of the reading if it closes now.
    pub fn verdict(&self) -> Verdict {
        if self.shown.contains(&None) {
            return Verdict::Void(Void::Undelivered);
        }
        let Some(at) = self.target else { return Verdict::Dead };
        let (owner, rival) = (at.owner(), opponent(at.owner()));
        let (by, tie) = match (self.time_ms(owner), self.time_ms(rival)) {
            (None, None) => return Verdict::Void(Void::Unfound),
            (Some(own), Some(other)) if own.abs_diff(other) <= Race::TIE_MS => (owner, true),
            (Some(own), Some(other)) if other < own => (rival, false),
            (Some(_), _) => (owner, false),
            (None, Some(_)) => (rival, false),
        };
        Verdict::Taken { by, at, tie }
    }

    /// The reaction time of a seat's right claim.
    pub fn time_ms(&self, seat: Seat) -> Option<u32> {
        self.right_claim(seat).map(|claim| claim.reaction_ms)
    }

    /// The position of a seat's first wrong claim, whether it came before or after a right one.
    pub fn fault(&self, seat: Seat) -> Option<Position> {
        self.claims(seat).iter().map(|claim| claim.position).find(|&at| Some(at) != self.target)
    }

    fn right_claim(&self, seat: Seat) -> Option<&Claim> {
        self.claims(seat).iter().find(|claim| Some(claim.position) == self.target)
    }
}
