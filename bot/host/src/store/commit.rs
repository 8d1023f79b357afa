//! The one transaction in which a table changes.

use bettler_core::ids::PlayerId;
use bettler_core::port::Place;
use bettler_core::table::{Ending, Input, LogEntry, Presence, Stage, Table, TableNotice};
use bettler_engine::Time;

use super::batch::{Statement, Write};
use super::changes::add_event;
use super::{Changes, Store, StoreError};

/// The version of the snapshots that this release writes.
pub(super) const SNAPSHOT_FORMAT: i64 = 3;
const RELISTED_AT_ONCE: usize = 200;

pub(crate) struct Commit<'a> {
    /// `None` if the table holds no seat or place yet.
    pub(crate) before: Option<&'a Table>,
    pub(crate) table: &'a Table,
    /// One more than the stored sequence number; 1 creates the table.
    pub(crate) seq: i64,
    pub(crate) now: Time,
    pub(crate) input: &'a Input,
    pub(crate) entries: &'a [LogEntry],
    pub(crate) notices: &'a [(String, TableNotice)],
    pub(crate) ending: Option<&'a Ending>,
    /// The table may still be marked as asleep.
    pub(crate) wakes: bool,
}

impl<'a> Commit<'a> {
    /// For a table that holds no seat or place yet: a new one, or one that was suspended.
    pub(crate) fn whole(table: &'a Table, seq: i64, now: Time, input: &'a Input) -> Commit<'a> {
        Commit {
            before: None,
            table,
            seq,
            now,
            input,
            entries: &[],
            notices: &[],
            ending: None,
            wakes: false,
        }
    }
}

#[derive(Debug)]
pub(crate) enum CommitError {
    /// The event behind the input was committed before.
    Repeat,
    /// The stored table is not the one that was changed.
    Outdated,
    /// The id or the code of a new table, or the tag of a new player, is in use.
    NameTaken,
    SeatedElsewhere,
    PlaceTaken,
    /// It is not known whether the commit took effect.
    Fault(StoreError),
}

impl<E: Into<StoreError>> From<E> for CommitError {
    fn from(error: E) -> CommitError {
        CommitError::Fault(error.into())
    }
}

impl Store {
    pub(crate) async fn commit(&self, commit: Commit<'_>) -> Result<(), CommitError> {
        self.commit_with(commit, &Changes::default()).await
    }

    /// Makes `changes` in the same transaction.
    pub(crate) async fn commit_with(
        &self,
        commit: Commit<'_>,
        changes: &Changes,
    ) -> Result<(), CommitError> {
        let snapshot = serde_json::to_string(commit.table)?;
        let following = changes.following.as_ref().map(|it| it.statement(commit.table.id));
        self.commit_after(changes.statements()?, commit, snapshot, following).await
    }

    /// For a caller who has serialised the table already.
    pub(crate) async fn commit_as(
        &self,
        commit: Commit<'_>,
        snapshot: String,
    ) -> Result<(), CommitError> {
        self.commit_after(Vec::new(), commit, snapshot, None).await
    }

    /// Lists the players and places of `tables` anew, whose rows were written by older rules.
    pub(crate) async fn relist(&self, tables: &[&Table]) -> Result<(), StoreError> {
        for some in tables.chunks(RELISTED_AT_ONCE) {
            let statements = some.iter().flat_map(|table| write_members_and_places(None, table));
            self.batched(statements.collect()).await?;
        }
        Ok(())
    }

    async fn commit_after(
        &self,
        mut statements: Vec<Statement>,
        commit: Commit<'_>,
        snapshot: String,
        following: Option<Statement>,
    ) -> Result<(), CommitError> {
        let Commit { before, table, seq, now, input, entries, notices, ending, wakes } = commit;
        if let Input::Command(actor, _) = input {
            statements.push(add_event(&actor.place.platform, &actor.event, now));
        }
        statements.push(write_snapshot(&commit, snapshot));
        statements.extend(following);
        statements
            .extend(wakes.then(|| super::sleepers::mark_awake(table.id)).into_iter().flatten());
        statements.extend(write_members_and_places(before, table));
        statements.extend(super::strikes::for_leaving(before, table, now));
        statements.push(
            Statement::new("INSERT INTO log (table_id, seq, match_number, at, input, entries) VALUES ($1, $2, $3, $4, $5, $6)")
                .bind(table.id.0)
                .bind(seq)
                .bind(i64::from(table.match_number))
                .bind(now.0)
                .bind(serde_json::to_string(input)?)
                .bind(serde_json::to_string(entries)?),
        );
        for (part, notice) in notices {
            let add =
                Statement::new("INSERT INTO letters (table_id, part, body) VALUES ($1, $2, $3)");
            statements.push(add.bind(table.id.0).bind(part).bind(serde_json::to_string(notice)?));
        }
        let ending = ending.map(|ending| Box::new((table.clone(), ending.clone(), now)));
        self.write(Write { statements, ending }).await?;
        #[cfg(test)]
        self.fail_points.after_commit.check()?;
        Ok(())
    }
}

fn write_snapshot(commit: &Commit<'_>, snapshot: String) -> Statement {
    const INSERT: &str =
        "INSERT INTO tables (id, seq, format, snapshot, changed_at, game, server, code, state)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)";
    const UPDATE: &str = "UPDATE tables
        SET seq = $2, format = $3, snapshot = $4, changed_at = $5, game = $6, server = $7, code = $8, state = $9
        WHERE id = $1 AND seq = $2 - 1";
    // SQLite rewrites the index of every column that is set, so unchanged ones are left out.
    const ADVANCE: &str = "UPDATE tables SET seq = $2, format = $3, snapshot = $4, changed_at = $5
        WHERE id = $1 AND seq = $2 - 1";
    let table = commit.table;
    let write = |sql| {
        let write = Statement::new(sql).bind(table.id.0).bind(commit.seq).bind(SNAPSHOT_FORMAT);
        write.bind(snapshot).bind(commit.now.0).if_no_row(|| CommitError::Outdated)
    };
    let listed @ (game, server, code, state) = listing(table);
    if commit.seq > 1 && commit.before.is_some_and(|before| listing(before) == listed) {
        return write(ADVANCE);
    }
    let write = write(if commit.seq == 1 { INSERT } else { UPDATE }).bind(game).bind(server);
    write.bind(code.map(str::to_owned)).bind(state).if_duplicate(|| CommitError::NameTaken)
}

/// What tables are looked up by: the game, the server, the code and the state.
fn listing(table: &Table) -> (&str, &str, Option<&str>, &str) {
    let state = match table.stage {
        Stage::Open => "open",
        Stage::Ongoing(_) => "ongoing",
        Stage::Finished(_) => "finished",
        Stage::Closed(_) => "closed",
    };
    (table.game.name(), &table.server, (state != "closed").then_some(&*table.code), state)
}

/// Keeps the SQL tables `members`, `places` and `lost_places` equal to the snapshot. Their
/// constraints keep two tables from taking one place, and two fast ones from taking one player.
fn write_members_and_places(before: Option<&Table>, table: &Table) -> Vec<Statement> {
    let (id, mut statements) = (table.id.0, Vec::new());
    if before.is_none_or(|before| members(before) != members(table)) {
        statements.push(Statement::new("DELETE FROM members WHERE table_id = $1").bind(id));
        for (player, seated, fast) in members(table) {
            let insert = Statement::new(
                "INSERT INTO members (table_id, player_id, seated, fast) VALUES ($1, $2, $3, $4)",
            );
            let insert =
                insert.bind(id).bind(player.0).bind(i64::from(seated)).bind(i64::from(fast));
            statements.push(insert.if_duplicate(|| CommitError::SeatedElsewhere));
        }
    }
    let add_place =
        |sql, it: &Place| Statement::new(sql).bind(&it.platform.0).bind(&it.id).bind(id);
    if before.is_none_or(|before| places(before) != places(table)) {
        statements.push(Statement::new("DELETE FROM places WHERE table_id = $1").bind(id));
        let sql = "INSERT INTO places (platform, place, table_id) VALUES ($1, $2, $3)";
        let insert = |place| add_place(sql, place).if_duplicate(|| CommitError::PlaceTaken);
        statements.extend(places(table).into_iter().map(insert));
    }
    if before.is_none_or(|before| lost_places(before) != lost_places(table)) {
        statements.push(Statement::new("DELETE FROM lost_places WHERE table_id = $1").bind(id));
        let sql = "INSERT INTO lost_places (platform, place, table_id) VALUES ($1, $2, $3)";
        statements.extend(lost_places(table).into_iter().map(|place| add_place(sql, place)));
    }
    statements
}

/// Each with whether they sit there, and whether it is their one fast table.
fn members(table: &Table) -> Vec<(PlayerId, bool, bool)> {
    let closed = matches!(table.stage, Stage::Closed(_));
    let people = table
        .people()
        .chain(&table.waiting)
        .filter(|person| !closed && person.presence != Presence::Kicked);
    let sitting = people.map(|it| (it.id, table.is_live() && it.presence == Presence::Here));
    sitting.map(|(player, seated)| (player, seated, seated && table.is_fast())).collect()
}

/// A player's DM is left out, since it shows any number of their tables.
fn places(table: &Table) -> Vec<&Place> {
    table
        .places
        .iter()
        .filter(|it| table.is_live() && it.direct.is_none())
        .map(|attached| &attached.place)
        .collect()
}

fn lost_places(table: &Table) -> Vec<&Place> {
    table.lost.iter().filter(|_| table.is_live()).map(|lost| &lost.attached.place).collect()
}
