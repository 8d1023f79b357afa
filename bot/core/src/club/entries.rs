//! Who takes part in a night: signing up, checking in, dropping out and substitutes.

use serde::{Deserialize, Serialize};

use super::limits::{MOST_ENTRIES, MOST_PLAYERS};
use super::{ClubRefusal, Night, Phase};
use crate::ids::PlayerId;
use crate::port::{Place, Platform};
use crate::table::{DmStatus, Entrant};

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub player: PlayerId,
    /// Where they play.
    pub platform: Platform,
    /// The one of the night's places that they have joined from.
    pub from: Option<Place>,
    /// The id of the event with which they joined. It goes into the shuffles.
    pub event: String,
    pub dm_status: DmStatus,
    pub likes_panel: bool,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// They have not checked in, and get no seat until they do.
    SignedUp,
    Present,
    /// They have dropped out, and their table has yet to hear of it.
    Leaving,
    /// The organiser has taken them out, and this round's seat is to go to that player or a computer.
    Replaced(Option<PlayerId>),
    Out,
}

/// What a Join has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joined {
    SignedUp,
    /// The check-in is still to come.
    Early,
    CheckedIn,
    Late,
}

impl Entry {
    pub fn is_in(&self) -> bool {
        matches!(self.status, Status::SignedUp | Status::Present)
    }

    /// As they sit down at a table that `thread` shows, if they can see that.
    pub fn entrant(&self, night: &Night, thread: Option<&Place>) -> Entrant {
        let thread = thread.filter(|_| self.from.is_some() && self.from == night.threads_in);
        Entrant {
            player: self.player,
            platform: self.platform.clone(),
            from: thread.or(self.from.as_ref()).cloned(),
            dm_status: self.dm_status,
            likes_panel: self.likes_panel,
            ready: Some(self.event.clone()),
        }
    }
}

impl Night {
    pub fn entry(&self, player: PlayerId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.player == player)
    }

    pub fn set_status(&mut self, player: PlayerId, status: Status) {
        self.entries.iter_mut().filter(|it| it.player == player).for_each(|it| it.status = status);
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.status == status)
    }

    /// Those who are signed up or present.
    pub fn entrants(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_in())
    }

    /// Signs someone up, checks them in, or lets them in late or again.
    pub fn join(&mut self, mut entry: Entry) -> Result<Joined, ClubRefusal> {
        let known = self.entries.iter().position(|it| it.player == entry.player);
        let is_in = known.is_some_and(|index| self.entries[index].is_in());
        let is_crowded = known.is_none() && self.entries.len() >= MOST_ENTRIES;
        if !self.is_open() || self.is_ending {
            return Err(ClubRefusal::Over);
        } else if is_crowded || (!is_in && self.entrants().count() >= MOST_PLAYERS) {
            return Err(ClubRefusal::Full { most: MOST_PLAYERS });
        }
        let joined = match self.phase {
            Phase::SignUp { .. } if self.starts_at.is_some() => Joined::Early,
            Phase::SignUp { .. } => Joined::SignedUp,
            Phase::CheckIn { .. } => Joined::CheckedIn,
            _ => Joined::Late,
        };
        entry.status = if joined == Joined::Early { Status::SignedUp } else { Status::Present };
        match known {
            Some(index) => {
                let old = &mut self.entries[index];
                // A word in their DM does not take them away from the channel.
                entry.from =
                    entry.from.or(old.from.take().filter(|it| it.platform == entry.platform));
                *old = entry;
            }
            None => self.entries.push(entry),
        }
        Ok(joined)
    }

    pub fn leave(&mut self, player: PlayerId) -> Result<(), ClubRefusal> {
        if !self.is_open() {
            return Err(ClubRefusal::Over);
        } else if !self.entry(player).is_some_and(Entry::is_in) {
            return Err(ClubRefusal::NotIn { is_own: true });
        }
        match self.has_begun() {
            true => self.set_status(player, Status::Leaving),
            false => self.entries.retain(|entry| entry.player != player),
        }
        Ok(())
    }

    /// Takes `out` out of the night. A substitute has to have joined, which is their consent, and takes
    /// over their seat and their place in the plan. Each keeps their own points.
    pub fn substitute(&mut self, out: PlayerId, by: Option<PlayerId>) -> Result<(), ClubRefusal> {
        if !self.is_open() {
            return Err(ClubRefusal::Over);
        } else if self.entry(out).is_none() {
            return Err(ClubRefusal::NotIn { is_own: false });
        }
        if let Some(by) = by {
            if by == out || !self.entry(by).is_some_and(Entry::is_in) {
                return Err(ClubRefusal::SubstituteNotIn);
            }
            self.set_status(by, Status::Present);
            let planned = self.plan.iter_mut().flatten().flatten();
            planned.filter(|player| **player == out).for_each(|player| *player = by);
        }
        match self.has_begun() {
            true => self.set_status(out, Status::Replaced(by)),
            false => self.entries.retain(|entry| entry.player != out),
        }
        Ok(())
    }
}
