//! What the players can do only if they all agree.

use serde::{Deserialize, Serialize};

use super::{Notice, Response, Step, Table};
use crate::ids::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    /// End the match after this deal.
    Stop,
    /// End it now and unrated, since someone cannot be reached.
    CallOff,
    /// Pause, for someone who has used up their own pauses.
    Pause,
    Remove(PlayerId),
}

impl Table {
    /// Those who have to agree.
    pub(crate) fn voters(&self, motion: Motion) -> Vec<PlayerId> {
        let votes = |player: &PlayerId| match motion {
            Motion::Stop | Motion::Pause => true,
            Motion::CallOff => !self.cut_off().contains(player),
            Motion::Remove(other) => *player != other,
        };
        self.players().map(|person| person.id).filter(votes).collect()
    }

    /// Those who have agreed. Votes lapse at the end of a deal.
    pub(crate) fn votes_for(&self, motion: Motion) -> Vec<PlayerId> {
        let votes = self.ongoing().into_iter().flat_map(|play| &play.votes);
        votes.filter(|(it, _)| *it == motion).map(|(_, player)| *player).collect()
    }

    /// The motions that have a vote and are not carried yet.
    pub(crate) fn open_motions(&self) -> Vec<Motion> {
        let mut open = Vec::new();
        for &(motion, _) in self.ongoing().into_iter().flat_map(|play| &play.votes) {
            if !open.contains(&motion) && !self.is_carried(motion) {
                open.push(motion);
            }
        }
        open
    }

    pub(super) fn is_carried(&self, motion: Motion) -> bool {
        let votes = self.votes_for(motion);
        if votes.is_empty() {
            return false;
        }
        let voters = self.voters(motion);
        !voters.is_empty() && voters.iter().all(|voter| votes.contains(voter))
    }

    pub(super) fn drop_votes(&mut self, motion: Motion) {
        let Some(play) = self.ongoing_mut() else { return };
        play.votes.retain(|(it, _)| *it != motion);
    }
}

impl Step<'_> {
    /// Returns [`Response::Done`] if that carries the motion. The first vote asks the other voters.
    pub(super) fn vote(&mut self, player: PlayerId, motion: Motion) -> Response {
        let votes = self.table.votes_for(motion);
        if let Some(play) = self.table.ongoing_mut().filter(|_| !votes.contains(&player)) {
            play.votes.push((motion, player));
        }
        if votes.is_empty() {
            for voter in self.table.voters(motion).into_iter().filter(|voter| *voter != player) {
                self.notify(voter, Notice::Proposed { by: player, motion });
            }
        }
        if self.table.is_carried(motion) { Response::Done } else { Response::Proposed }
    }
}
