//! Finding and loading tables.

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::port::{Place, Platform};
use bettler_core::table::{LogEntry, Table, TableNotice};
use bettler_engine::Time;

use super::commit::SNAPSHOT_FORMAT;
use super::{Store, StoreError};

pub(crate) struct StoredTable {
    pub(crate) table: Table,
    pub(crate) seq: i64,
    pub(crate) changed_at: Time,
    /// It gave up its players and places after a fault.
    pub(crate) suspended: bool,
    /// Its rows in `members` and `places` may be from a release with one table for each player.
    pub(crate) has_old_rows: bool,
    /// Still to send, oldest first, each with its part's key.
    pub(crate) notices: Vec<(String, TableNotice)>,
}

/// A table's state, sequence number, time of its last commit, snapshot format and snapshot.
pub(super) type TableRow = (String, i64, i64, i64, String);

impl StoredTable {
    /// Leaves `notices` empty.
    pub(super) fn read((state, seq, at, format, snapshot): TableRow) -> Result<Self, StoreError> {
        let table = match format {
            2..=SNAPSHOT_FORMAT => serde_json::from_str(&snapshot)?,
            1 => Table::from_format_1(&snapshot)?,
            _ => {
                let cause = format!("snapshot format {format} is from a newer release");
                return Err(StoreError::Unreadable(cause));
            }
        };
        let (changed_at, suspended) = (Time(at), state == "suspended");
        let has_old_rows = format < 3 && !suspended;
        Ok(StoredTable { table, seq, changed_at, suspended, has_old_rows, notices: Vec::new() })
    }
}

impl Store {
    pub(crate) async fn load_table(&self, id: TableId) -> Result<StoredTable, StoreError> {
        #[cfg(test)]
        self.fail_points.load_table.check()?;
        let row = sqlx::query_as(
            "SELECT state, seq, changed_at, format, snapshot FROM tables WHERE id = $1",
        );
        let mut stored = StoredTable::read(row.bind(id.0).fetch_one(&self.reader).await?)?;
        let rows: Vec<(String, String)> =
            sqlx::query_as("SELECT part, body FROM letters WHERE table_id = $1 ORDER BY part")
                .bind(id.0)
                .fetch_all(&self.reader)
                .await?;
        for (part, body) in rows {
            stored.notices.push((part, serde_json::from_str(&body)?));
        }
        Ok(stored)
    }

    /// Frees a table's players and places. Its snapshot stays as it is.
    pub(crate) async fn suspend_table(&self, id: TableId) -> Result<(), StoreError> {
        let mut transaction = self.writer.begin().await?;
        for sql in [
            "UPDATE tables SET state = 'suspended', wake_at = NULL WHERE id = $1 AND state <> 'closed'",
            "DELETE FROM sleeper_tags WHERE table_id = $1",
            "DELETE FROM members WHERE table_id = $1",
            "DELETE FROM places WHERE table_id = $1",
        ] {
            sqlx::query(sql).bind(id.0).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn table_in(&self, place: &Place) -> Result<Option<TableId>, StoreError> {
        let id =
            sqlx::query_scalar("SELECT table_id FROM places WHERE platform = $1 AND place = $2");
        let id = id.bind(&place.platform.0).bind(&place.id).fetch_optional(&self.reader).await?;
        Ok(id.map(TableId))
    }

    /// The latest table to have lost `place`, unless another has it now.
    pub(crate) async fn table_that_lost(
        &self,
        place: &Place,
    ) -> Result<Option<TableId>, StoreError> {
        let id = sqlx::query_scalar(
            "SELECT id FROM lost_places JOIN tables ON id = table_id WHERE platform = $1 AND place = $2
                 AND NOT EXISTS (SELECT 1 FROM places WHERE places.platform = $1 AND places.place = $2)
             ORDER BY changed_at DESC LIMIT 1",
        );
        let id = id.bind(&place.platform.0).bind(&place.id).fetch_optional(&self.reader).await?;
        Ok(id.map(TableId))
    }

    pub(crate) async fn table_by_code(&self, code: &str) -> Result<Option<TableId>, StoreError> {
        let id = sqlx::query_scalar("SELECT id FROM tables WHERE code = $1");
        Ok(id.bind(code).fetch_optional(&self.reader).await?.map(TableId))
    }

    /// Where `player` has or had a seat, and whether they sit there: those first, then the latest.
    pub(crate) async fn tables_of(
        &self,
        player: PlayerId,
    ) -> Result<Vec<(TableId, bool)>, StoreError> {
        let rows: Vec<(i64, i64)> = sqlx::query_as(
            "SELECT id, seated FROM members JOIN tables ON id = table_id WHERE player_id = $1
             ORDER BY seated DESC, changed_at DESC, id",
        )
        .bind(player.0)
        .fetch_all(&self.reader)
        .await?;
        Ok(rows.into_iter().map(|(id, seated)| (TableId(id), seated == 1)).collect())
    }

    pub(crate) async fn lobbies_in(&self, server: &str) -> Result<Vec<TableId>, StoreError> {
        let ids = sqlx::query_scalar("SELECT id FROM tables WHERE state = 'open' AND server = $1");
        Ok(ids.bind(server).fetch_all(&self.reader).await?.into_iter().map(TableId).collect())
    }

    pub(crate) async fn live_tables_in(&self, server: &str) -> Result<Vec<TableId>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT id FROM tables WHERE state IN ('open', 'ongoing') AND server = $1",
        );
        Ok(ids.bind(server).fetch_all(&self.reader).await?.into_iter().map(TableId).collect())
    }

    /// How many are open, ongoing and finished.
    pub(crate) async fn table_counts(&self) -> Result<Vec<(&'static str, i64)>, StoreError> {
        let mut counts = Vec::new();
        for state in ["open", "ongoing", "finished"] {
            let count = sqlx::query_scalar("SELECT COUNT(*) FROM tables WHERE state = $1");
            counts.push((state, count.bind(state).fetch_one(&self.reader).await?));
        }
        Ok(counts)
    }

    /// The deals and moves of a match so far.
    pub(crate) async fn entries(
        &self,
        id: TableId,
        match_number: u32,
    ) -> Result<Vec<LogEntry>, StoreError> {
        let rows: Vec<String> = sqlx::query_scalar(
            "SELECT entries FROM log WHERE table_id = $1 AND match_number = $2 AND entries <> '[]' ORDER BY seq",
        )
        .bind(id.0)
        .bind(i64::from(match_number))
        .fetch_all(&self.reader)
        .await?;
        let mut entries = Vec::new();
        for row in rows {
            entries.extend(serde_json::from_str::<Vec<LogEntry>>(&row)?);
        }
        Ok(entries)
    }

    pub(crate) async fn note_event(
        &self,
        platform: &Platform,
        event: &str,
        now: Time,
    ) -> Result<(), StoreError> {
        let note = sqlx::query(
            "INSERT INTO events (platform, event, at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        note.bind(&platform.0).bind(event).bind(now.0).execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn forget_events_before(&self, time: Time) -> Result<(), StoreError> {
        self.delete_before("DELETE FROM events WHERE at < $1", time).await
    }
}
