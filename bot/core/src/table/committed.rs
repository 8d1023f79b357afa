//! A table as it was last committed, which is all that screens and requests see of it.

use super::Table;
use crate::ids::PlayerId;
use crate::player::Profiles;

const REMARKS_SHOWN: usize = 3;

/// A table as last committed, and the people it names.
#[derive(Clone)]
pub struct CommittedTable {
    pub table: Table,
    pub profiles: Profiles,
    pub seq: i64,
    /// What was said last, oldest first. It is never stored.
    pub remarks: Vec<Remark>,
}

#[derive(Clone)]
pub struct Remark {
    pub speaker: PlayerId,
    pub text: String,
    /// Those who have blocked the speaker.
    pub blocked_by: Vec<PlayerId>,
    /// The match, and each seat's [`repost_count`](super::Chair::repost_count), when it was said.
    pub match_number: u32,
    pub repost_count: Vec<u32>,
}

impl CommittedTable {
    pub fn new(table: Table, profiles: Profiles, seq: i64) -> CommittedTable {
        CommittedTable { table, profiles, seq, remarks: Vec::new() }
    }

    pub fn add_remark(&mut self, remark: Remark) {
        self.remarks.drain(..self.remarks.len().saturating_sub(REMARKS_SHOWN - 1));
        self.remarks.push(remark);
    }
}
