//! Who has been where, who knows whom, and who wants to hear from whom.

use bettler_core::ids::PlayerId;
use bettler_core::player::Preferences;
use bettler_core::prose::likeness;
use bettler_engine::Time;
use sqlx::AssertSqlSafe;

use super::batch::Statement;
use super::{AccountHash, Store, StoreError};

/// Whether the player `$2` knows the one in the row: they share a server in which `$2` is not
/// banned, or a table, or that one has whispered to them.
const KNOWN: &str = "(players.id = $2
    OR EXISTS (SELECT 1 FROM visits own JOIN visits other ON own.server = other.server
               WHERE own.player_id = $2 AND other.player_id = players.id AND own.server NOT IN
                   (SELECT server FROM bans JOIN accounts ON accounts.mark = bans.mark WHERE player_id = $2))
    OR EXISTS (SELECT 1 FROM members own JOIN members other ON own.table_id = other.table_id
               WHERE own.player_id = $2 AND other.player_id = players.id)
    OR EXISTS (SELECT 1 FROM whispers WHERE recipient = $2 AND sender = players.id AND private = 1))";

/// Who is going to read a name.
#[derive(Clone, Copy)]
pub(crate) struct Readers<'a> {
    /// Where it is asked for.
    pub(crate) server: Option<&'a str>,
    /// The one player who reads it, unless the whole place does.
    pub(crate) player: Option<PlayerId>,
}

impl Store {
    /// The name of `player`, unless `readers` share no server and no table with them, and they have
    /// not made it public.
    pub(crate) async fn name_for(
        &self,
        player: PlayerId,
        readers: Readers<'_>,
    ) -> Result<Option<String>, StoreError> {
        let row = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT CASE WHEN chosen = 0 AND nickname <> '' THEN nickname ELSE name END, preferences,
                 CAST(CASE WHEN here.server IS NOT NULL OR {KNOWN}
                     OR EXISTS (SELECT 1 FROM totals WHERE totals.player_id = $1 AND scope = $3)
                     OR EXISTS (SELECT 1 FROM results own JOIN results other
                                    ON other.table_id = own.table_id AND other.match_number = own.match_number
                                WHERE own.player_id = $2 AND other.player_id = $1)
                 THEN 1 ELSE 0 END AS BIGINT)
             FROM players LEFT JOIN visits here ON here.player_id = id AND here.server = $3 WHERE id = $1"
        )));
        let row = row.bind(player.0).bind(readers.player.map_or(-1, |reader| reader.0));
        let (name, preferences, shared): (String, String, i64) =
            row.bind(readers.server.unwrap_or_default()).fetch_one(&self.reader).await?;
        let public = serde_json::from_str::<Preferences>(&preferences)?.public_name;
        Ok((public || shared == 1).then_some(name))
    }

    /// An empty nickname removes it.
    pub(crate) async fn set_nickname(
        &self,
        server: &str,
        player: PlayerId,
        nickname: &str,
    ) -> Result<(), StoreError> {
        let set = Statement::new(
            "INSERT INTO visits (server, player_id, seen_at, nickname, likeness) VALUES ($1, $2, 0, $3, $4)
             ON CONFLICT (server, player_id) DO UPDATE SET nickname = $3, likeness = $4",
        );
        let set =
            set.bind(server).bind(player.0).bind(nickname).bind(likeness(player.untag(nickname)));
        self.batched(vec![set]).await
    }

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
            "SELECT id, CASE WHEN chosen = 0 AND nickname <> '' THEN nickname ELSE name END, seen_at
             FROM visits JOIN players ON id = player_id WHERE server = $1 AND seen_at >= $2 ORDER BY seen_at DESC, id LIMIT $3",
        );
        let rows = rows.bind(server).bind(since.0).bind(most).fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(id, name, at)| (PlayerId(id), name, Time(at))).collect())
    }

    pub(crate) async fn player_by_tag(&self, tag: &str) -> Result<Option<PlayerId>, StoreError> {
        let id = sqlx::query_scalar("SELECT COALESCE(merged_into, id) FROM players WHERE tag = $1");
        Ok(id.bind(tag).fetch_optional(&self.reader).await?.map(PlayerId))
    }

    /// A few of those whom `actor` knows by a name like this, or by such a nickname in a server
    /// that they share.
    pub(crate) async fn known_as(
        &self,
        name: &str,
        actor: PlayerId,
    ) -> Result<Vec<PlayerId>, StoreError> {
        let query = format!(
            "SELECT id FROM players WHERE $1 <> '' AND {KNOWN} AND id IN (
                 SELECT id FROM players WHERE likeness = $1
                 UNION SELECT player_id FROM visits WHERE likeness = $1
                     AND server IN (SELECT server FROM visits WHERE player_id = $2))
             ORDER BY id LIMIT 6"
        );
        let ids = sqlx::query_scalar(AssertSqlSafe(query)).bind(likeness(name)).bind(actor.0);
        Ok(ids.fetch_all(&self.reader).await?.into_iter().map(PlayerId).collect())
    }

    pub(crate) async fn knows(&self, actor: PlayerId, other: PlayerId) -> Result<bool, StoreError> {
        let query =
            sqlx::query(AssertSqlSafe(format!("SELECT id FROM players WHERE id = $1 AND {KNOWN}")));
        Ok(query.bind(other.0).bind(actor.0).fetch_optional(&self.reader).await?.is_some())
    }

    pub(crate) async fn set_block(
        &self,
        player: PlayerId,
        hashes: &[AccountHash],
        blocked: bool,
    ) -> Result<(), StoreError> {
        let sql = match blocked {
            true => "INSERT INTO blocks (player_id, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            false => "DELETE FROM blocks WHERE player_id = $1 AND mark = $2",
        };
        let mut transaction = self.writer.begin().await?;
        for hash in hashes {
            sqlx::query(sql).bind(player.0).bind(&hash.0).execute(&mut *transaction).await?;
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
