//! Merging two players into one, and unlinking their accounts again.

use bettler_core::ids::PlayerId;
use bettler_core::port::Platform;
use sqlx::AssertSqlSafe;

use super::privacy::anonymise;
use super::results::{ADD_ON_CONFLICT, INTO_TOTALS};
use super::{Store, StoreError, is_duplicate};

/// They move the rows of player `$2` to player `$1`.
const MERGE_STATEMENTS: [&str; 17] = [
    // In a match that both played, the second result stays where it is.
    "UPDATE results SET player_id = $1 WHERE player_id = $2 AND NOT EXISTS (SELECT 1 FROM results own
         WHERE own.player_id = $1 AND own.table_id = results.table_id AND own.match_number = results.match_number)",
    // Of two ratings, the more certain one is kept.
    "INSERT INTO ratings (player_id, game, skill, uncertainty) SELECT $1, game, skill, uncertainty FROM ratings WHERE player_id = $2
         ON CONFLICT (player_id, game) DO UPDATE SET skill = excluded.skill, uncertainty = excluded.uncertainty
         WHERE excluded.uncertainty < ratings.uncertainty",
    "INSERT INTO visits (server, player_id, seen_at, nickname, likeness)
         SELECT server, $1, seen_at, nickname, likeness FROM visits WHERE player_id = $2 ON CONFLICT DO NOTHING",
    "INSERT INTO blocks (player_id, mark) SELECT $1, mark FROM blocks WHERE player_id = $2 ON CONFLICT DO NOTHING",
    // A ban or block of one account covers both, also after they are unlinked.
    "INSERT INTO bans (server, mark) SELECT server, other.mark FROM bans JOIN accounts own ON own.mark = bans.mark, accounts other
         WHERE own.player_id IN ($1, $2) AND other.player_id IN ($1, $2) ON CONFLICT DO NOTHING",
    "INSERT INTO blocks (player_id, mark) SELECT blocks.player_id, other.mark FROM blocks JOIN accounts own ON own.mark = blocks.mark, accounts other
         WHERE own.player_id IN ($1, $2) AND other.player_id IN ($1, $2) ON CONFLICT DO NOTHING",
    "DELETE FROM blocks WHERE player_id = $1 AND mark IN (SELECT mark FROM accounts WHERE player_id IN ($1, $2))",
    "INSERT INTO notify (server, player_id) SELECT server, $1 FROM notify WHERE player_id = $2 ON CONFLICT DO NOTHING",
    "INSERT INTO notified (player_id, at) SELECT $1, at FROM notified WHERE player_id = $2 ON CONFLICT DO NOTHING",
    "UPDATE reports SET reporter = $1 WHERE reporter = $2",
    "UPDATE rule_sets SET author = $1 WHERE author = $2",
    "UPDATE whispers SET sender = $1 WHERE sender = $2",
    "UPDATE whispers SET recipient = $1 WHERE recipient = $2",
    "UPDATE post SET sender = $1 WHERE sender = $2",
    "UPDATE post SET recipient = $1 WHERE recipient = $2",
    "UPDATE players SET merged_into = $1 WHERE id = $2 OR merged_into = $2",
    "INSERT INTO rule_sets (server, game, name, body, author) SELECT 'player:' || CAST($1 AS BIGINT), game, name, body, author
         FROM rule_sets WHERE server = 'player:' || CAST($2 AS BIGINT) ON CONFLICT DO NOTHING",
];

impl Store {
    /// Gives all that is `gone`'s to `kept`, but for the name and the preferences. Returns `false`
    /// if both have an account on one platform.
    pub(crate) async fn merge_players(
        &self,
        kept: PlayerId,
        gone: PlayerId,
    ) -> Result<bool, StoreError> {
        let mut transaction = self.writer.begin().await?;
        let both = |sql: &str| sqlx::query(AssertSqlSafe(sql.to_owned())).bind(kept.0).bind(gone.0);
        let accounts = both("UPDATE accounts SET player_id = $1 WHERE player_id = $2")
            .execute(&mut *transaction)
            .await;
        if is_duplicate(&accounts) {
            return Ok(false);
        }
        accounts?;
        let totals = format!(
            "{INTO_TOTALS} SELECT $1, game, scope, solo, best, times, points, wins, matches, hands, reaction_ms, earned, possible
             FROM totals WHERE player_id = $2 {ADD_ON_CONFLICT}"
        );
        let statements = MERGE_STATEMENTS.into_iter().chain(super::daily::MERGE_STATEMENTS);
        for sql in statements.chain([totals.as_str()]) {
            both(sql).execute(&mut *transaction).await?;
        }
        anonymise(&mut transaction, gone).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// Leaves `player` with their account on `platform` alone.
    pub(crate) async fn unlink(
        &self,
        player: PlayerId,
        platform: &Platform,
    ) -> Result<(), StoreError> {
        let mut transaction = self.writer.begin().await?;
        for sql in [
            "INSERT INTO former_accounts (player_id, mark)
             SELECT player_id, mark FROM accounts WHERE player_id = $1 AND platform <> $2 ON CONFLICT DO NOTHING",
            "DELETE FROM seeks WHERE mark IN (SELECT mark FROM accounts WHERE player_id = $1 AND platform <> $2)",
            "DELETE FROM invitees WHERE mark IN (SELECT mark FROM accounts WHERE player_id = $1 AND platform <> $2)",
            "DELETE FROM accounts WHERE player_id = $1 AND platform <> $2",
        ] {
            sqlx::query(sql).bind(player.0).bind(&platform.0).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        // Listed now, since the database no longer shows the unlinking once they link again.
        self.update_forgotten_list().await?;
        Ok(())
    }
}
