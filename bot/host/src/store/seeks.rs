//! Who seeks which game.

use bettler_core::ids::{GameKind, PlayerId};
use bettler_core::opponents::Wish;
use bettler_core::port::Account;
use bettler_core::table::PlaceSpec;
use bettler_engine::Time;
use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AssertSqlSafe};

use super::batch::Statement;
use super::offers::json;
use super::{AccountHash, Changes, Job, Store, StoreError};

const ROWS: &str =
    "SELECT body, player_id, talk FROM seeks JOIN accounts ON accounts.mark = seeks.mark";

/// It is stored as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Seek {
    pub(crate) account: Account,
    pub(crate) wish: Wish,
    /// It keeps its place from then, even if it is made again.
    pub(crate) since: Time,
    /// When it was last made.
    pub(crate) renewed_at: Time,
    /// The shared place whose server it is made in, and whose rules it goes by.
    pub(crate) home: Option<PlaceSpec>,
    pub(crate) everywhere: bool,
    /// They have declined a table with computers at it.
    pub(crate) no_computers: bool,
    pub(crate) was_offered_computers: bool,
    /// The code of that offer, while it is open.
    pub(crate) computers: Option<String>,
    /// They were asked to accept the bot's DM.
    pub(crate) reminded: bool,
}

/// A seek as it was read.
#[derive(Clone)]
pub(crate) struct Seeker {
    pub(crate) seek: Seek,
    pub(crate) player: PlayerId,
    /// Their DM is known to work.
    pub(crate) is_reached: bool,
}

/// Someone who seeks, as others in their server may know it.
pub(crate) struct Seeking {
    pub(crate) player: PlayerId,
    pub(crate) game: GameKind,
    pub(crate) slow: bool,
}

impl Seek {
    pub(crate) fn new(
        account: Account,
        wish: Wish,
        since: Time,
        home: Option<PlaceSpec>,
        everywhere: bool,
    ) -> Seek {
        let (no_computers, was_offered_computers, computers, reminded) = Default::default();
        Seek {
            account,
            wish,
            since,
            renewed_at: since,
            home,
            everywhere,
            no_computers,
            was_offered_computers,
            computers,
            reminded,
        }
    }

    pub(crate) fn server(&self) -> Option<&str> {
        self.home.as_ref()?.server.as_deref()
    }

    pub(crate) fn until(&self) -> Time {
        self.renewed_at + self.wish.seek_lasts()
    }

    fn statement(&self, sql: &'static str) -> Statement {
        let statement = Statement::new(sql).bind(AccountHash::of(&self.account).0);
        statement.bind(self.wish.game.name()).bind(i64::from(self.wish.slow))
    }
}

impl Changes {
    /// If it `is_probed`, it waits for the message that was added last, and ends if that fails.
    pub(crate) fn add_seek(&mut self, seek: &Seek, is_probed: bool) {
        let add = seek.statement(
            "INSERT INTO seeks (mark, game, slow, server, since, talk, body) VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (mark, game, slow) DO UPDATE SET server = $4, since = $5, talk = $6, body = $7",
        );
        let key = self.talk.last().filter(|_| is_probed).map(|(key, _)| key.clone());
        let add = add.bind(seek.server().unwrap_or_default()).bind(seek.since.0);
        self.add(add.bind(key.unwrap_or_default()).bind(json(seek)));
    }

    pub(crate) fn update_seek(&mut self, seek: &Seek) {
        let sql = "UPDATE seeks SET body = $4 WHERE mark = $1 AND game = $2 AND slow = $3";
        self.add(seek.statement(sql).bind(json(seek)));
    }

    pub(crate) fn remove_seek(&mut self, seek: &Seek) {
        self.add(seek.statement("DELETE FROM seeks WHERE mark = $1 AND game = $2 AND slow = $3"));
        seek.computers.iter().for_each(|code| self.remove_offer(code));
    }

    /// Ends the offer to play alone if that is open, and stores `seek` without it.
    pub(crate) fn remove_computers(&mut self, seek: &mut Seek) {
        seek.computers.take().iter().for_each(|code| self.remove_offer(code));
        self.update_seek(seek);
    }

    /// `nonce` tells this job from one for the same time that is just ending.
    pub(crate) fn look_at_seeks(&mut self, slow: bool, due: Time, nonce: i64) {
        self.schedule(job_name(slow), due, None, &Job::Seeks { slow, nonce });
    }

    pub(crate) fn stop_looking_at_seeks(&mut self, slow: bool) {
        self.cancel(job_name(slow));
    }
}

fn job_name(slow: bool) -> &'static str {
    if slow { "seeks:slow" } else { "seeks:fast" }
}

/// Follows the talk with this `key`, which was delivered `at` that time or has failed. Nobody seeks
/// whose DM is closed.
pub(super) async fn note_receipt(
    connection: &mut AnyConnection,
    key: &str,
    at: Option<Time>,
) -> Result<(), StoreError> {
    let sql = match at {
        Some(_) => "UPDATE seeks SET talk = '' WHERE talk = $1",
        None => {
            "DELETE FROM seeks WHERE talk = $1 OR mark IN
                 (SELECT mark FROM invitees JOIN offers ON code = offer WHERE invitees.talk = $1 AND sought = 1)"
        }
    };
    sqlx::query(sql).bind(key).execute(&mut *connection).await?;
    if let Some(at) = at {
        let reached = sqlx::query("UPDATE invitees SET reached_at = $2 WHERE talk = $1");
        reached.bind(key).bind(at.0).execute(connection).await?;
    }
    Ok(())
}

fn read(rows: Vec<(String, i64, String)>) -> Result<Vec<Seeker>, StoreError> {
    let seeker = |(body, player, talk): (String, i64, String)| {
        let (seek, player) = (serde_json::from_str(&body)?, PlayerId(player));
        Ok(Seeker { seek, player, is_reached: talk.is_empty() })
    };
    rows.into_iter().map(seeker).collect()
}

/// Each list has the oldest first.
impl Store {
    pub(crate) async fn seekers(&self, slow: bool) -> Result<Vec<Seeker>, StoreError> {
        let sql = AssertSqlSafe(format!("{ROWS} WHERE slow = $1 ORDER BY since, player_id, game"));
        read(sqlx::query_as(sql).bind(i64::from(slow)).fetch_all(&self.reader).await?)
    }

    pub(crate) async fn seeks_of(&self, player: PlayerId) -> Result<Vec<Seeker>, StoreError> {
        let sql = AssertSqlSafe(format!("{ROWS} WHERE player_id = $1 ORDER BY since, game, slow"));
        read(sqlx::query_as(sql).bind(player.0).fetch_all(&self.reader).await?)
    }

    /// The seeks that were made in `server`, also those that look everywhere.
    pub(crate) async fn seeking_in(&self, server: &str) -> Result<Vec<Seeking>, StoreError> {
        let sql = format!("{ROWS} WHERE server = $1 AND talk = '' ORDER BY since, player_id, game");
        let rows = sqlx::query_as(AssertSqlSafe(sql)).bind(server).fetch_all(&self.reader).await?;
        let seeking = |Seeker { seek: Seek { wish, .. }, player, .. }| Seeking {
            player,
            game: wish.game,
            slow: wish.slow,
        };
        Ok(read(rows)?.into_iter().map(seeking).collect())
    }
}
