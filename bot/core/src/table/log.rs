//! The pieces of a match's record. Each is stored with the step that made it.

use bettler_engine::record::{RecordedMove, RecordedTick};
use bettler_engine::{Tick, Time};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Ending;
use crate::ids::PlayerId;

#[derive(Clone, Serialize, Deserialize)]
pub enum LogEntry {
    Deal(Value),
    Move(RecordedMove),
    /// A move that a person chose.
    OwnMove(PlayerId, RecordedMove),
    Tick(Time, Tick),
    /// A seat was added.
    Arrival,
}

impl LogEntry {
    pub(super) fn add_to(self, ending: &mut Ending) {
        let record = &mut ending.record;
        match self {
            LogEntry::OwnMove(player, made) => {
                ending.chosen_by.entry(player).or_default().push(record.moves.len());
                record.moves.push(made);
            }
            LogEntry::Deal(deal) => record.deals.push(deal),
            LogEntry::Move(made) => record.moves.push(made),
            LogEntry::Tick(at, tick) => {
                record.ticks.push(RecordedTick { after: record.moves.len(), at, tick })
            }
            LogEntry::Arrival => record.arrivals.push(record.deals.len()),
        }
    }
}
