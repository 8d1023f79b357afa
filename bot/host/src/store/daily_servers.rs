//! Who is in a server's ranks of the daily deal, and where and when those are posted.

use std::collections::BTreeSet;

use bettler_core::daily::{Day, PostTime};
use bettler_core::ids::PlayerId;
use bettler_core::port::{Language, Place};
use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::batch::Statement;
use super::daily::to_json;
use super::{Changes, CommitError, Store, StoreError};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MorningPost {
    pub(crate) place: Place,
    /// By the clocks of the server's zone.
    pub(crate) time: PostTime,
    /// Unless the server has chosen one.
    pub(crate) language: Language,
}

impl Changes {
    pub(crate) fn list_in(&mut self, server: &str, day: Day, player: PlayerId) {
        let add = Statement::new(
            "INSERT INTO daily_listings (server, day, player_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        self.add(add.bind(server).bind(day.0).bind(player.0));
    }

    /// `None` ends the posts.
    pub(crate) fn set_morning_post(&mut self, server: &str, post: Option<&MorningPost>) {
        self.add(match post {
            Some(post) => Statement::new(
                "INSERT INTO daily_posts (server, body, posted_day) VALUES ($1, $2, 0)
                 ON CONFLICT (server) DO UPDATE SET body = $2",
            )
            .bind(server)
            .bind(to_json(post)),
            None => Statement::new("DELETE FROM daily_posts WHERE server = $1").bind(server),
        });
    }

    /// They fail as a [`CommitError::Repeat`] if the ranks of `day` were posted before.
    pub(crate) fn note_posted(&mut self, server: &str, day: Day) {
        let sql = "UPDATE daily_posts SET posted_day = $2 WHERE server = $1 AND posted_day < $2";
        self.add(Statement::new(sql).bind(server).bind(day.0).if_no_row(|| CommitError::Repeat));
    }
}

impl Store {
    pub(crate) async fn morning_post(
        &self,
        server: &str,
    ) -> Result<Option<MorningPost>, StoreError> {
        let body =
            sqlx::query_scalar::<_, String>("SELECT body FROM daily_posts WHERE server = $1");
        let body = body.bind(server).fetch_optional(&self.reader).await?;
        Ok(body.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    /// The servers in which `player` has been active `since` then, the latest first.
    pub(crate) async fn recent_servers(
        &self,
        player: PlayerId,
        since: Time,
        most: i64,
    ) -> Result<Vec<String>, StoreError> {
        let servers = sqlx::query_scalar(
            "SELECT server FROM visits WHERE player_id = $1 AND seen_at >= $2 ORDER BY seen_at DESC, server LIMIT $3",
        );
        Ok(servers.bind(player.0).bind(since.0).bind(most).fetch_all(&self.reader).await?)
    }

    /// Those in the ranks of `server` on `day`, less any whom it has banned since.
    pub(crate) async fn listed_in(
        &self,
        server: &str,
        day: Day,
    ) -> Result<BTreeSet<PlayerId>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT player_id FROM daily_listings WHERE server = $1 AND day = $2 AND player_id NOT IN
                 (SELECT player_id FROM bans JOIN accounts ON accounts.mark = bans.mark WHERE server = $1)",
        );
        let ids = ids.bind(server).bind(day.0).fetch_all(&self.reader).await?;
        Ok(ids.into_iter().map(PlayerId).collect())
    }

    /// The days on which someone has played for `server`, in their order.
    pub(crate) async fn days_played_in(&self, server: &str) -> Result<Vec<Day>, StoreError> {
        let days = "SELECT DISTINCT day FROM daily_listings WHERE server = $1 ORDER BY day";
        let days = sqlx::query_scalar(days).bind(server).fetch_all(&self.reader).await?;
        Ok(days.into_iter().map(Day).collect())
    }

    /// Those who have most often played the same daily as `player` `since` that day, and were in the
    /// same ranks: those of `server`, or without one of any.
    pub(crate) async fn rivals(
        &self,
        player: PlayerId,
        server: Option<&str>,
        since: Day,
        most: i64,
    ) -> Result<Vec<PlayerId>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT other.player_id FROM daily_listings own
             JOIN daily_listings other ON other.server = own.server AND other.day = own.day
             JOIN daily_attempts mine ON mine.player_id = own.player_id AND mine.day = own.day
             JOIN daily_attempts theirs ON theirs.player_id = other.player_id AND theirs.day = own.day AND theirs.game = mine.game
             WHERE own.player_id = $1 AND other.player_id <> $1 AND $2 IN ('', own.server) AND own.day >= $3
             GROUP BY other.player_id ORDER BY COUNT(DISTINCT theirs.id) DESC, other.player_id LIMIT $4",
        );
        let ids = ids.bind(player.0).bind(server.unwrap_or_default()).bind(since.0).bind(most);
        Ok(ids.fetch_all(&self.reader).await?.into_iter().map(PlayerId).collect())
    }
}
