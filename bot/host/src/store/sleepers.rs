//! The tables that have left memory: when each is to come back, and the tags that it is found by.
//!
//! A table that was woken stays marked as asleep until it commits, so reading one writes nothing.

use std::collections::BTreeSet;

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::port::{Place, Platform};
use bettler_core::table::{Stage, Table};
use bettler_engine::Time;

use super::batch::Statement;
use super::{Store, StoreError};

/// Has the tables that name player `$1` woken, whether or not the process lives to tell them.
pub(super) const WAKE_TABLES_OF_PLAYER: &str = "UPDATE tables SET wake_at = 0
    WHERE wake_at IS NOT NULL AND id IN (SELECT table_id FROM sleeper_tags
        WHERE kind = 'player' AND name = CAST(CAST($1 AS BIGINT) AS TEXT))";

/// More than any time, so that in a list the stage counts before the time.
const STAGE_APART: i64 = 1 << 50;

#[derive(Clone, Copy)]
pub(crate) enum Tag<'a> {
    /// It names them.
    Player(PlayerId),
    /// It is shown there.
    Place(&'a Place),
    /// It is from that server, or shown there.
    Server(&'a str),
    Public,
    /// It stands still while that platform is down.
    Needs(&'a Platform),
    /// It counts against that server's limit, until the time in its `ordinal`.
    CountsIn(&'a str),
}

impl Tag<'_> {
    fn kind_and_name(self) -> (&'static str, String) {
        match self {
            Tag::Player(player) => ("player", player.0.to_string()),
            Tag::Place(place) => ("place", format!("{}:{}", place.platform.0, place.id)),
            Tag::Server(server) => ("server", server.to_owned()),
            Tag::Public => ("public", String::new()),
            Tag::Needs(platform) => ("needs", platform.0.clone()),
            Tag::CountsIn(server) => ("counts", server.to_owned()),
        }
    }
}

/// Each with its ordinal: lobbies come first, then matches in play, and within those the latest used.
fn tags(table: &Table, now: Time) -> BTreeSet<((&'static str, String), i64)> {
    let stage = match table.stage {
        Stage::Open => 0,
        Stage::Ongoing(_) => 1,
        Stage::Finished(_) | Stage::Closed(_) => 2,
    };
    let servers = table.places.iter().filter_map(|attached| attached.server.as_deref());
    let listed = (table.named_players().into_iter().map(Tag::Player))
        .chain(table.places.iter().map(|attached| Tag::Place(&attached.place)))
        .chain(servers.chain([&*table.server]).map(Tag::Server))
        .chain(table.public.then_some(Tag::Public))
        .chain(table.needed_platforms().into_iter().map(Tag::Needs))
        .map(|tag| (tag, stage * STAGE_APART - table.active_at.0));
    let counts = (table.is_live() && !table.is_dormant(now))
        .then(|| (Tag::CountsIn(&table.server), table.dormant_at().map_or(i64::MAX, |at| at.0)));
    listed.chain(counts).map(|(tag, ordinal)| (tag.kind_and_name(), ordinal)).collect()
}

fn untag(id: TableId) -> Statement {
    Statement::new("DELETE FROM sleeper_tags WHERE table_id = $1").bind(id.0)
}

pub(super) fn mark_awake(id: TableId) -> [Statement; 2] {
    let mark = "UPDATE tables SET wake_at = NULL WHERE id = $1 AND wake_at IS NOT NULL";
    [Statement::new(mark).bind(id.0), untag(id)]
}

impl Store {
    pub(crate) async fn mark_asleep(
        &self,
        table: &Table,
        now: Time,
        wake_at: Time,
    ) -> Result<(), StoreError> {
        let (id, mark) = (table.id.0, "UPDATE tables SET wake_at = $2 WHERE id = $1");
        let mut statements = vec![Statement::new(mark).bind(id).bind(wake_at.0), untag(table.id)];
        for ((kind, name), ordinal) in tags(table, now) {
            let add = Statement::new(
                "INSERT INTO sleeper_tags (kind, name, ordinal, table_id) VALUES ($1, $2, $3, $4)",
            );
            statements.push(add.bind(kind).bind(name).bind(ordinal).bind(id));
        }
        self.batched(statements).await
    }

    pub(crate) async fn mark_awake(&self, ids: &[TableId]) -> Result<(), StoreError> {
        self.batched(ids.iter().copied().flat_map(mark_awake).collect()).await
    }

    /// The first `most` tables to wake `until` then, and when, less those that need a platform which is `left_out`.
    pub(crate) async fn next_sleepers(
        &self,
        left_out: &[&Platform],
        until: Time,
        most: i64,
    ) -> Result<Vec<(TableId, Time)>, StoreError> {
        // `|| ''` keeps the search on the index by table; that by kind has a row for every table.
        let rows = sqlx::query_as(
            "SELECT id, wake_at FROM tables WHERE wake_at <= $3 AND ($1 = ' ' OR NOT EXISTS
                 (SELECT 1 FROM sleeper_tags WHERE table_id = id AND kind || '' = 'needs'
                      AND $1 LIKE '% ' || name || ' %'))
             ORDER BY wake_at, id LIMIT $2",
        );
        let left_out = left_out.iter().fold(" ".to_owned(), |list, it| list + &it.0 + " ");
        let rows = rows.bind(left_out).bind(most).bind(until.0).fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(id, at)| (TableId(id), Time(at))).collect())
    }

    /// The first `most` that have `tag`. Some may be awake.
    pub(crate) async fn sleepers(
        &self,
        tag: Tag<'_>,
        most: i64,
    ) -> Result<Vec<TableId>, StoreError> {
        self.sleepers_after(tag, i64::MIN, most).await
    }

    /// Those that count against the limit of `server`. Some may be awake.
    pub(crate) async fn sleepers_counted_in(
        &self,
        server: &str,
        now: Time,
    ) -> Result<Vec<TableId>, StoreError> {
        self.sleepers_after(Tag::CountsIn(server), now.0, i64::MAX).await
    }

    async fn sleepers_after(
        &self,
        tag: Tag<'_>,
        ordinal: i64,
        most: i64,
    ) -> Result<Vec<TableId>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT table_id FROM sleeper_tags WHERE kind = $1 AND name = $2 AND ordinal > $3
             ORDER BY ordinal, table_id LIMIT $4",
        );
        let (kind, name) = tag.kind_and_name();
        let ids = ids.bind(kind).bind(name).bind(ordinal).bind(most);
        Ok(ids.fetch_all(&self.reader).await?.into_iter().map(TableId).collect())
    }

    pub(crate) async fn platforms_of_sleepers(&self) -> Result<Vec<Platform>, StoreError> {
        // One step through the index for each, where DISTINCT would read a row for every table.
        let next = "SELECT MIN(name) FROM sleeper_tags WHERE kind = 'needs' AND name > $1";
        let mut found: Vec<Platform> = Vec::new();
        loop {
            let last = found.last().map(|it| it.0.clone()).unwrap_or_default();
            match sqlx::query_scalar(next).bind(last).fetch_one(&self.reader).await? {
                Some(name) => found.push(Platform(name)),
                None => return Ok(found),
            }
        }
    }
}
