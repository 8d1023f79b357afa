//! What is truly committed, read through a connection of its own.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::port::{Account, Platform};
use bettler_core::table::{Ending, LogEntry, Stage, Table};
use bettler_engine::CardSet;
use serde_json::Value;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Connection, FromRow};

use super::absences::Absences;
use super::cards::named_in;
use super::choices::{Choices, Logged};
use super::identities::Passwords;
use super::trace::Trace;
use crate::Time;

/// One stored state of a table.
pub(super) struct StoredState {
    pub(super) seq: i64,
    pub(super) table: Table,
    /// What was public as it closed, if that followed a deal's end so fast that the end was not read.
    pub(super) last_public: CardSet,
}

pub(super) struct Committed {
    connection: AnyConnection,
    last_row: i64,
    /// The states that were seen, oldest first.
    pub(super) tables: BTreeMap<TableId, Vec<Rc<StoredState>>>,
    /// For each event that changed a table, the table at which it made a move, if it did.
    pub(super) events: HashMap<String, Option<TableId>>,
    pub(super) choices: Choices,
    pub(super) absences: Absences,
    /// By table and match.
    pub(super) entries: BTreeMap<(TableId, u32), Vec<LogEntry>>,
    /// Every one-off message that was ever stored.
    pub(super) notices: BTreeSet<(TableId, String)>,
    pub(super) passwords: Passwords,
    /// The player that each account is, or last was.
    pub(super) players: HashMap<Account, PlayerId>,
    /// The accounts that have one now.
    pub(super) present: HashSet<Account>,
    /// The platform whose people cannot get through.
    pub(super) down: Option<Platform>,
    /// The host knows that it cannot write in the chat where it is a guest.
    pub(super) is_out_of_reach: bool,
    /// The tables that `forget` has closed and emptied at once, so that their end was never read.
    pub(super) erased: HashSet<TableId>,
}

impl Committed {
    pub(super) async fn open(url: &str) -> Committed {
        Committed {
            connection: AnyConnection::connect(url).await.unwrap(),
            last_row: 0,
            tables: BTreeMap::new(),
            events: HashMap::new(),
            choices: Choices::default(),
            absences: Absences::default(),
            entries: BTreeMap::new(),
            notices: BTreeSet::new(),
            passwords: Passwords::default(),
            players: HashMap::new(),
            present: HashSet::new(),
            down: None,
            is_out_of_reach: false,
            erased: HashSet::new(),
        }
    }

    pub(super) async fn rows<T>(&mut self, sql: &'static str) -> Vec<T>
    where
        T: for<'row> FromRow<'row, AnyRow> + Send + Unpin,
    {
        sqlx::query_as(sql).fetch_all(&mut self.connection).await.unwrap()
    }

    /// The text at `path` in each JSON value that `sql` selects.
    pub(super) async fn texts_at(&mut self, sql: &'static str, path: &str) -> Vec<String> {
        let read = |(body,): (String,)| {
            let body: Value = serde_json::from_str(&body).unwrap();
            body.pointer(path).and_then(Value::as_str).unwrap().to_owned()
        };
        self.rows(sql).await.into_iter().map(read).collect()
    }

    /// Reads what was committed since the last call. Returns whether there was anything.
    pub(super) async fn catch_up(&mut self, trace: &Trace) -> bool {
        let rows: Vec<(i64, i64, i64, i64, i64, String, String)> = sqlx::query_as(
            "SELECT rowid, table_id, seq, match_number, at, input, entries FROM log
             WHERE rowid > $1 ORDER BY table_id, seq",
        )
        .bind(self.last_row)
        .fetch_all(&mut self.connection)
        .await
        .unwrap();
        let mut changed = BTreeMap::new();
        for (row, id, seq, match_number, at, input, entries) in rows {
            trace.log(format!("  table {id:x} #{seq}: {input} {entries}"));
            trace.count("commit");
            let entries: Vec<LogEntry> = serde_json::from_str(&entries).unwrap();
            let input: Value = serde_json::from_str(&input).unwrap();
            if let Some(event) = input.pointer("/Asked/0/event").and_then(Value::as_str) {
                let moved = entries.iter().any(|it| matches!(it, LogEntry::OwnMove(..)));
                let before = self.events.insert(event.to_owned(), moved.then_some(TableId(id)));
                assert!(before.is_none(), "{event} was applied twice");
            }
            let known = self.tables.get(&TableId(id)).and_then(|states| states.last());
            let before = known.filter(|it| it.seq == seq - 1).map(|it| &it.table);
            let (table, at) = (TableId(id), Time(at));
            let logged = Logged { table, at, input: &input, entries: &entries, before };
            self.choices.check(&logged, trace);
            self.passwords.check(&logged, trace);
            self.absences.check_timeout(&logged, trace);
            if self.is_out_of_reach {
                super::guests::check_rest(&logged);
            }
            self.entries.entry((TableId(id), match_number as u32)).or_default().extend(entries);
            self.last_row = self.last_row.max(row);
            changed.insert(TableId(id), (seq, at, input == "Wake"));
        }
        for (&id, &(seq, at, by_time)) in &changed {
            self.read_table(id, seq).await;
            let latest = self.latest(id).clone();
            self.absences.note_questions(&latest.table, at);
            if let [.., before, after] = &self.tables[&id][..] {
                count_rare_steps(&before.table, &after.table, trace);
            }
            if let ([.., before, after], Some(down)) = (&self.tables[&id][..], &self.down) {
                super::outages::check_step(&before.table, &after.table, by_time, down);
            }
        }
        self.drop_erased().await;
        if !changed.is_empty() {
            self.check_seats(trace);
        }
        !changed.is_empty()
    }

    async fn drop_erased(&mut self) {
        // SQLite gives the numbers of deleted rows out again.
        let last = self.rows::<(i64,)>("SELECT COALESCE(MAX(rowid), 0) FROM log").await[0].0;
        self.last_row = self.last_row.min(last);
        let emptied = "SELECT id, seq FROM tables WHERE state = 'closed' AND snapshot = ''";
        for (id, seq) in self.rows::<(i64, i64)>(emptied).await {
            let id = TableId(id);
            if !self.erased.contains(&id) && self.latest(id).seq < seq {
                self.tables.remove(&id);
                self.notices.retain(|(table, _)| *table != id);
                self.entries.retain(|(table, _), _| *table != id);
                self.erased.insert(id);
            }
        }
    }

    async fn read_table(&mut self, id: TableId, logged: i64) {
        let (seq, snapshot, notices): (i64, String, Option<String>) = sqlx::query_as(
            "SELECT seq, snapshot, (SELECT string_agg(part, ' ') FROM letters WHERE table_id = id)
             FROM tables WHERE id = $1",
        )
        .bind(id.0)
        .fetch_one(&mut self.connection)
        .await
        .unwrap();
        assert_eq!(seq, logged, "the snapshot and the log of {id:x?} differ");
        let notices = notices.iter().flat_map(|keys| keys.split(' '));
        self.notices.extend(notices.map(|key| (id, key.to_owned())));
        let table: Table = serde_json::from_str(&snapshot).unwrap();
        let before = self.tables.get(&id).and_then(|states| states.last());
        let was_missed = before.is_some_and(|it| it.table.ongoing().is_some() && it.seq < seq - 1);
        let last_public = match table.stage {
            Stage::Closed(_) if was_missed => self.public_at_end(&table).await,
            _ => CardSet::EMPTY,
        };
        self.tables.entry(id).or_default().push(Rc::new(StoredState { seq, table, last_public }));
    }

    async fn public_at_end(&mut self, table: &Table) -> CardSet {
        const LAST: &str =
            "SELECT ending FROM matches WHERE table_id = $1 ORDER BY match_number DESC";
        let last = sqlx::query_scalar(LAST).bind(table.id.0).fetch_optional(&mut self.connection);
        let last: Option<String> = last.await.unwrap();
        let ending = last.map(|it| serde_json::from_str::<Ending>(&it).unwrap());
        let game = ending.and_then(|it| table.game.replay(&it.record));
        game.map_or(CardSet::EMPTY, |it| named_in(&it.public_view().to_string()))
    }

    /// Learns who the accounts are. The table of accounts must be readable.
    pub(super) async fn read_players(&mut self) {
        let rows: Vec<(String, String, i64)> =
            self.rows("SELECT platform, account, player_id FROM accounts").await;
        for (platform, id, player) in rows {
            let account = Account { platform: Platform(platform), id };
            self.present.insert(account.clone());
            self.players.insert(account, PlayerId(player));
        }
    }

    pub(super) fn player(&self, account: &Account) -> PlayerId {
        self.players[account]
    }

    pub(super) fn latest(&self, id: TableId) -> &Rc<StoredState> {
        self.tables.get(&id).and_then(|states| states.last()).expect("the table is stored")
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Table> {
        self.tables.keys().map(|&id| &self.latest(id).table)
    }

    pub(super) fn unclosed(&self) -> impl Iterator<Item = &Table> {
        self.all().filter(|table| !matches!(table.stage, Stage::Closed(_)))
    }
}

/// Counts what only some runs get to.
fn count_rare_steps(before: &Table, after: &Table, trace: &Trace) {
    let giving = |table: &Table| {
        let choices = |seat| table.ongoing().map(|it| it.game.choices(seat)).unwrap_or_default();
        let asked = table.seats().filter(|(_, chair)| chair.question().is_some());
        asked.filter(|(seat, _)| choices(*seat).iter().any(|it| it.starts_with("give"))).count()
    };
    let lapsed = |table: &Table| serde_json::to_string(&table.chairs).unwrap().contains("lapsed");
    let steps = [
        ("premove lapsed", lapsed(after) && !lapsed(before)),
        ("lobby switched", before.game != after.game),
        ("lobby grown", before.game.grows() && after.seat_count() > before.seat_count()),
        ("two giving at once", giving(before) < 2 && giving(after) == 2),
    ];
    steps.into_iter().filter(|(_, is_one)| *is_one).for_each(|(kind, _)| trace.count(kind));
}
