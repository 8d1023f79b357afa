//! Who wants to hear of new tables and seeks, how often they have, and who is free to play.

use bettler_core::ids::{GameKind, PlayerId, TableId};
use bettler_core::player::Preferences;
use bettler_core::port::Place;
use bettler_engine::Time;
use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;

use super::batch::Statement;
use super::{Changes, Store, StoreError};

/// Whether the player in the row is not banned from the server `$1`, and sits at no fast table.
const FREE: &str =
    "NOT EXISTS (SELECT 1 FROM members WHERE members.player_id = players.id AND fast = 1)
    AND NOT EXISTS (SELECT 1 FROM bans JOIN accounts ON accounts.mark = bans.mark
                    WHERE bans.server = $1 AND accounts.player_id = players.id)";

/// Something that those who asked for it are to be pinged about.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Announcement {
    pub(crate) server: String,
    /// Where it happened. Only those who can see that place hear of it.
    pub(crate) place: Place,
    pub(crate) by: PlayerId,
    pub(crate) occasion: Occasion,
    /// It is for this one reader, who was quiet when the others were pinged.
    pub(crate) only_for: Option<PlayerId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Occasion {
    Table(TableId),
    /// `button` is an id, and `typed` the same as a command.
    Seek {
        game: GameKind,
        slow: bool,
        button: String,
        typed: String,
        until: Time,
    },
}

impl Changes {
    pub(crate) fn subscribe(&mut self, server: &str, player: PlayerId) {
        let sql = "INSERT INTO notify (server, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.add(Statement::new(sql).bind(server).bind(player.0));
    }

    /// Without a `server`, from all.
    pub(crate) fn unsubscribe(&mut self, server: Option<&str>, player: PlayerId) {
        let sql = "DELETE FROM notify WHERE player_id = $2 AND (server = $1 OR $1 = '')";
        self.add(Statement::new(sql).bind(server.unwrap_or_default()).bind(player.0));
    }

    pub(crate) fn note_notified(&mut self, player: PlayerId, now: Time) {
        let sql = "INSERT INTO notified (player_id, at) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.add(Statement::new(sql).bind(player.0).bind(now.0));
    }
}

impl Store {
    pub(crate) async fn has_subscribers(&self, server: &str) -> Result<bool, StoreError> {
        let one = sqlx::query("SELECT player_id FROM notify WHERE server = $1 LIMIT 1");
        Ok(one.bind(server).fetch_optional(&self.reader).await?.is_some())
    }

    /// The free subscribers of `server`, or just the one that it is `only_for`. Each comes with how often
    /// they were pinged `since` then, and when last; those who have waited longest come first.
    pub(crate) async fn subscribers(
        &self,
        server: &str,
        only_for: Option<PlayerId>,
        since: Time,
        most: i64,
    ) -> Result<Vec<(PlayerId, i64, Time)>, StoreError> {
        let rows = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT players.id, COUNT(notified.at), COALESCE(MAX(notified.at), 0)
             FROM notify JOIN players ON players.id = notify.player_id
             LEFT JOIN notified ON notified.player_id = players.id AND notified.at > $3
             WHERE notify.server = $1 AND ($2 = 0 OR players.id = $2) AND {FREE}
             GROUP BY players.id ORDER BY 3, 1 LIMIT $4"
        )));
        let rows = rows.bind(server).bind(only_for.map_or(0, |it| it.0)).bind(since.0).bind(most);
        let rows: Vec<(i64, i64, i64)> = rows.fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(id, pings, last)| (PlayerId(id), pings, Time(last))).collect())
    }

    /// The free players who have subscribed to `server`, seek there, or were active there `since` then.
    pub(crate) async fn free_players(
        &self,
        server: &str,
        since: Time,
        most: i64,
    ) -> Result<Vec<(PlayerId, Preferences)>, StoreError> {
        let rows = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT players.id, preferences FROM visits JOIN players ON players.id = visits.player_id
             WHERE visits.server = $1 AND {FREE} AND (seen_at >= $2 OR players.id IN
                 (SELECT notify.player_id FROM notify WHERE notify.server = $1
                  UNION SELECT accounts.player_id FROM seeks JOIN accounts ON accounts.mark = seeks.mark
                        WHERE seeks.server = $1))
             ORDER BY seen_at DESC, players.id LIMIT $3"
        )));
        let rows = rows.bind(server).bind(since.0).bind(most);
        let rows: Vec<(i64, String)> = rows.fetch_all(&self.reader).await?;
        rows.into_iter().map(|(id, it)| Ok((PlayerId(id), serde_json::from_str(&it)?))).collect()
    }

    pub(crate) async fn forget_pings_before(&self, time: Time) -> Result<(), StoreError> {
        self.delete_before("DELETE FROM notified WHERE at < $1", time).await
    }
}
