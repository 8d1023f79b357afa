//! Who has been where, who knows whom, and who wants to hear from whom.

use bettler_engine::Time;
use sqlx::AssertSqlSafe;

use super::batch::Statement;
use super::{Mark, PlayerId, Store, StoreError};
use crate::names::likeness;

/// Whether the player `$2` knows the one in the row: they share a server in which `$2` is not
/// banned, or a table, or that one has whispered to them.
const KNOWN: &str = "(players.id = $2
    OR EXISTS (SELECT 1 FROM visits own JOIN visits other ON own.server = other.server
               WHERE own.player_id = $2 AND other.player_id = players.id AND own.server NOT IN
                   (SELECT server FROM bans JOIN accounts ON accounts.mark = bans.mark WHERE player_id = $2))
    OR EXISTS (SELECT 1 FROM members own JOIN members other ON own.table_id = other.table_id
               WHERE own.player_id = $2 AND other.player_id = players.id)
    OR EXISTS (SELECT 1 FROM whispers WHERE recipient = $2 AND sender = players.id AND private = 1))";

impl Store {
    /// Notes that `player` is in `server`. A time that is earlier than the stored one changes nothing.
    pub(crate) async fn note_visit(
        &self,
        server: &str,
        player: PlayerId,
        at: Time,
    ) -> Result<(), StoreError> {
        let note = Statement::new(
            "INSERT INTO visits (server, player_id, seen_at) VALUES ($1, $2, $3)
             ON CONFLICT (server, player_id) DO UPDATE SET seen_at = $3 WHERE visits.seen_at < $3",
        );
        self.batched(vec![note.bind(server).bind(player.0).bind(at.0)]).await
    }

    pub(crate) async fn servers_of(&self, player: PlayerId) -> Result<Vec<String>, StoreError> {
        let servers = sqlx::query_scalar("SELECT server FROM visits WHERE player_id = $1");
        Ok(servers.bind(player.0).fetch_all(&self.reader).await?)
    }

    /// The latest first, with their names.
    pub(crate) async fn visitors(
        &self,
        server: &str,
        since: Time,
        most: i64,
    ) -> Result<Vec<(PlayerId, String, Time)>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT id, name, seen_at FROM visits JOIN players ON id = player_id
             WHERE server = $1 AND seen_at >= $2 ORDER BY seen_at DESC, id LIMIT $3",
        );
        let rows = rows.bind(server).bind(since.0).bind(most).fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(id, name, at)| (PlayerId(id), name, Time(at))).collect())
    }

    pub(crate) async fn player_by_tag(&self, tag: &str) -> Result<Option<PlayerId>, StoreError> {
        let id = sqlx::query_scalar("SELECT COALESCE(merged_into, id) FROM players WHERE tag = $1");
        Ok(id.bind(tag).fetch_optional(&self.reader).await?.map(PlayerId))
    }

    /// A few of those whom `asker` knows by a name like this.
    pub(crate) async fn known_as(
        &self,
        name: &str,
        asker: PlayerId,
    ) -> Result<Vec<PlayerId>, StoreError> {
        let query = format!(
            "SELECT id FROM players WHERE likeness = $1 AND likeness <> '' AND {KNOWN} ORDER BY id LIMIT 6"
        );
        let ids = sqlx::query_scalar(AssertSqlSafe(query)).bind(likeness(name)).bind(asker.0);
        Ok(ids.fetch_all(&self.reader).await?.into_iter().map(PlayerId).collect())
    }

    pub(crate) async fn knows(&self, asker: PlayerId, other: PlayerId) -> Result<bool, StoreError> {
        let query =
            sqlx::query(AssertSqlSafe(format!("SELECT id FROM players WHERE id = $1 AND {KNOWN}")));
        Ok(query.bind(other.0).bind(asker.0).fetch_optional(&self.reader).await?.is_some())
    }

    pub(crate) async fn set_block(
        &self,
        player: PlayerId,
        marks: &[Mark],
        blocked: bool,
    ) -> Result<(), StoreError> {
        let sql = match blocked {
            true => "INSERT INTO blocks (player_id, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            false => "DELETE FROM blocks WHERE player_id = $1 AND mark = $2",
        };
        let mut transaction = self.writer.begin().await?;
        for mark in marks {
            sqlx::query(sql).bind(player.0).bind(&mark.0).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The players who have blocked `sender`.
    pub(crate) async fn blockers_of(&self, sender: PlayerId) -> Result<Vec<PlayerId>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT blocks.player_id FROM blocks JOIN accounts ON accounts.mark = blocks.mark WHERE accounts.player_id = $1",
        );
        Ok(ids.bind(sender.0).fetch_all(&self.reader).await?.into_iter().map(PlayerId).collect())
    }

    /// The players whom `player` has blocked.
    pub(crate) async fn blocked_by(&self, player: PlayerId) -> Result<Vec<PlayerId>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT DISTINCT accounts.player_id FROM blocks JOIN accounts ON accounts.mark = blocks.mark
             WHERE blocks.player_id = $1 ORDER BY 1",
        );
        Ok(ids.bind(player.0).fetch_all(&self.reader).await?.into_iter().map(PlayerId).collect())
    }

    /// The players who get shouts by DM.
    pub(crate) async fn listeners(&self) -> Result<Vec<PlayerId>, StoreError> {
        let ids = sqlx::query_scalar("SELECT id FROM players WHERE listens = 1 ORDER BY id");
        Ok(ids.fetch_all(&self.reader).await?.into_iter().map(PlayerId).collect())
    }
}
