//! What must be true once a run is over.

use bettler_core::ids::{PartId, TableId};
use bettler_core::message::Purpose;
use bettler_core::table::{Ending, LogEntry};
use bettler_engine::record::{self, RecordedMove};

use super::cards::all_of;
use super::network::is_plain;
use super::run::Run;
use super::screens::offers;

/// Each query finds the rows that break an invariant.
const VIOLATIONS: [(&str, &str); 6] = [
    (
        "a seek, an offer or a job is left",
        "SELECT COUNT(*) FROM (SELECT mark FROM seeks UNION SELECT code FROM offers
             UNION SELECT offer FROM invitees UNION SELECT name FROM jobs) AS rest HAVING COUNT(*) > 0",
    ),
    ("a table is not closed", "SELECT id FROM tables WHERE state <> 'closed'"),
    (
        "a closed table holds a player or a place",
        "SELECT table_id FROM members UNION SELECT table_id FROM places
         UNION SELECT table_id FROM sleeper_tags UNION SELECT id FROM tables WHERE wake_at IS NOT NULL",
    ),
    (
        "a log has a gap",
        "SELECT id FROM tables
         WHERE snapshot <> '' AND seq <> (SELECT COUNT(*) FROM log WHERE table_id = id)",
    ),
    (
        "a match has not one result for each person",
        "SELECT table_id FROM matches WHERE people <> (SELECT COUNT(*) FROM results
             WHERE (table_id, match_number) = (matches.table_id, matches.match_number))",
    ),
    (
        "the totals are not the sums of the results",
        "SELECT player_id FROM (
             SELECT COALESCE(merged_into, id) AS player_id, game, 6 AS matches, 6 * points AS points,
                 6 * won AS wins FROM results JOIN players ON id = player_id
                 WHERE counts = 1 AND COALESCE(merged_into, id) IN (SELECT player_id FROM accounts)
             UNION ALL SELECT player_id, game, -matches, -points, -wins FROM totals) AS sums
         GROUP BY player_id, game HAVING SUM(matches) <> 0 OR SUM(points) <> 0 OR SUM(wins) <> 0",
    ),
];

impl Run {
    pub(super) async fn final_checks(mut self) {
        for (violation, sql) in VIOLATIONS {
            let found: Vec<(i64,)> = self.committed.rows(sql).await;
            assert!(found.is_empty(), "{violation}: {found:x?}");
        }
        self.check_matches().await;
        self.check_results().await;
        self.check_messages();
        self.check_offers();
        self.check_club().await;
        self.check_dailies().await;
        self.check_stored_identities().await;
        self.host.stop().await;
        self.disk.store.close().await;
    }

    /// Every match that was dealt is stored once, with the moves that were committed on the way.
    async fn check_matches(&mut self) {
        let mut stored: Vec<(i64, i64, String)> = self
            .committed
            .rows("SELECT table_id, match_number, ending FROM matches ORDER BY 1, 2")
            .await;
        stored.retain(|(id, ..)| !self.committed.erased.contains(&TableId(*id)));
        let dealt = self.committed.entries.iter().filter(|(_, entries)| !entries.is_empty());
        let ended: Vec<_> =
            stored.iter().map(|(id, number, _)| (TableId(*id), *number as u32)).collect();
        assert_eq!(dealt.map(|(id, _)| *id).collect::<Vec<_>>(), ended);
        for (id, (.., ending)) in ended.iter().zip(&stored) {
            let ending: Ending = serde_json::from_str(ending).unwrap();
            let made = self.committed.entries[id].iter().filter_map(|entry| match entry {
                LogEntry::Move(made) | LogEntry::OwnMove(_, made) => Some(made.clone()),
                _ => None,
            });
            assert_eq!(ending.record.moves, made.collect::<Vec<RecordedMove>>());
            let replay = record::replay(&ending.record).unwrap();
            assert!(replay.proof_checked);
            assert_eq!(replay.outcome, ending.outcome, "{id:x?} replays to another end");
            let end = if ending.outcome.is_some() { "played out" } else { "closed early" };
            self.trace.count(&format!("{} {end}", ending.record.game));
        }
    }

    fn check_messages(&self) {
        let network = &self.network;
        for (table, key) in self.committed.notices.iter().cloned() {
            let id = PartId { table, key };
            let sent = network.messages.iter().filter(|it| it.part == id).count();
            let refused = sent == 0 && network.refused.contains_key(&id);
            assert!(sent == 1 || refused, "{id:x?} was sent {sent} times");
        }
        for (text, (from, to, accepted)) in &self.whispers {
            // What waits to be sent goes with whoever is forgotten.
            let accepted = *accepted && [from, to].iter().all(|it| self.has_always_been(it));
            let holds = |content| all_of(content).contains(text);
            let sent = network.messages.iter().filter(|it| holds(&it.content)).count();
            let settled =
                sent == 1 || (sent == 0 && (!accepted || network.refused.values().any(holds)));
            assert!(settled, "{text} was sent {sent} times");
            (0..sent).for_each(|_| self.trace.count("whisper"));
        }
        let kept = network.messages.iter().filter(|it| it.tracked && !it.deleted && it.has_token);
        for message in kept.filter(|it| !is_plain(&it.id.place.platform)) {
            let done = offers(&message.content).is_empty() && message.purpose != Purpose::Reminder;
            assert!(done, "message {} still asks for a move", message.id.id);
        }
    }
}
