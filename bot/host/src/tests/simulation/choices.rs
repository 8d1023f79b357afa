//! The check that no move is made for a person which they did not choose, but by the rules for an
//! only move, a forced move and a turn that has run out.

use std::collections::{BTreeMap, HashMap};

use bettler_core::ids::{PlayerId, PromptId, TableId};
use bettler_core::table::{LogEntry, Table};
use bettler_engine::Time;
use serde_json::Value;

use super::trace::Trace;

/// The premoves that are made more than once.
const REPEATED: [&str; 2] = ["skip", "decline"];

/// One row of a table's log.
pub(super) struct Logged<'a> {
    pub(super) table: TableId,
    pub(super) at: Time,
    pub(super) input: &'a Value,
    pub(super) entries: &'a [LogEntry],
    /// The table just before, if that state was read.
    pub(super) before: Option<&'a Table>,
}

impl Logged<'_> {
    /// The prompt at `path` in its input.
    pub(super) fn prompt(&self, path: &str) -> Option<PromptId> {
        serde_json::from_value(self.input.pointer(path)?.clone()).ok()
    }
}

/// What people have asked for. It is kept apart from the premoves in the snapshots, which it checks.
#[derive(Default)]
pub(super) struct Choices {
    /// By event: the move that it chooses ahead, or `None` if it takes all back.
    pub(super) sent: HashMap<String, Option<String>>,
    /// Those that were committed in this deal, and not taken back or made.
    standing: BTreeMap<(TableId, PlayerId), Vec<String>>,
}

impl Choices {
    pub(super) fn check(&mut self, row: &Logged, trace: &Trace) {
        let Logged { table, input, entries, .. } = *row;
        let asker = input.pointer("/Asked/0/player").and_then(Value::as_i64).map(PlayerId);
        if let Some(player) = asker {
            self.follow_command(input, (table, player), trace);
        }
        for entry in entries {
            match entry {
                LogEntry::Deal(_) => self.standing.retain(|(id, _), _| *id != table),
                LogEntry::OwnMove(player, made) if input.get("Premove").is_some() => {
                    let chosen = self.standing.entry((table, *player)).or_default();
                    assert!(chosen.contains(&made.notation), "{made:?} was not chosen ahead");
                    chosen.retain(|it| *it != made.notation || REPEATED.contains(&it.as_str()));
                    trace.count("premove made");
                }
                LogEntry::OwnMove(player, _) => assert_eq!(Some(*player), asker),
                _ => {}
            }
        }
        if let Some(before) = row.before {
            check_automatic(row, before, trace);
        }
    }

    fn follow_command(&mut self, input: &Value, seat: (TableId, PlayerId), trace: &Trace) {
        let word = |path| input.pointer(path).and_then(Value::as_str).unwrap_or_default();
        match word("/Asked/1") {
            "Leave" | "Aside" => drop(self.standing.remove(&seat)),
            "Premove" => match self.sent[word("/Asked/0/event")].clone() {
                Some(notation) => self.standing.entry(seat).or_default().push(notation),
                None => {
                    self.standing.remove(&seat);
                    trace.count("premove taken back");
                }
            },
            _ => {}
        }
    }
}

fn check_automatic(row: &Logged, before: &Table, trace: &Trace) {
    let Some(play) = before.ongoing() else { return };
    if let Some(PromptId { seat, .. }) = row.prompt("/OnlyMove") {
        assert_eq!(play.game.choices(seat).len(), 1, "it was not their only move");
        trace.count("only move made");
    } else if let Some(PromptId { seat, .. }) = row.prompt("/Computer/prompt") {
        let chair = &before.chairs[seat.index()];
        // A restart only ever adds time to what is stored.
        let is_late = before.timeout(chair).is_none_or(|timeout| timeout <= row.at);
        assert!(chair.question().is_none() || is_late, "a computer moved before time was up");
    }
}
