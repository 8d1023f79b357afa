//! What counts against an account for a day: sought tables that it let down, and challenges that
//! were not accepted. Like a ban, a strike goes by the account's mark, and so outlasts `forget`.

use bettler_core::ids::PlayerId;
use bettler_core::opponents::STRIKE_LASTS;
use bettler_core::port::Account;
use bettler_core::table::{Origin, Presence, Table};
use bettler_engine::Time;

use super::batch::Statement;
use super::{AccountHash, Changes, Store, StoreError};

/// Without a `target` it is about a sought table.
fn mark(target: Option<&Account>) -> String {
    target.map(|it| AccountHash::of(it).0).unwrap_or_default()
}

fn add(player: PlayerId, target: Option<&Account>, cause: &str, now: Time) -> Statement {
    let add = Statement::new(
        "INSERT INTO strikes (mark, target, cause, at) SELECT mark, $2, $3, $4 FROM accounts WHERE player_id = $1
         ON CONFLICT (mark, target, cause) DO UPDATE SET at = excluded.at",
    );
    add.bind(player.0).bind(mark(target)).bind(cause).bind(now.0)
}

/// For a step of a table. Whoever leaves a sought match that other people are playing has a strike
/// until they come back. A rematch was not sought, and nobody has to sit out a pause or an outage.
pub(super) fn for_leaving(before: Option<&Table>, table: &Table, now: Time) -> Vec<Statement> {
    let is_sought = |it: &&Table| it.origin == Origin::Seek && it.match_number == 1;
    let Some(before) = before.filter(is_sought).filter(|it| it.ongoing().is_some()) else {
        return Vec::new();
    };
    let lets_down = before.running().is_some() && table.players().next().is_some();
    let strike = |player: PlayerId, was: Presence| {
        let cause = format!("{:x}", table.id.0);
        match (was, table.person(player)?.presence) {
            (Presence::Here, Presence::Left | Presence::TimedOut | Presence::Resigned) => {
                lets_down.then(|| add(player, None, &cause, now))
            }
            (Presence::Left | Presence::TimedOut, Presence::Here) => {
                let sql = "DELETE FROM strikes WHERE target = '' AND cause = $2
                    AND mark IN (SELECT mark FROM accounts WHERE player_id = $1)";
                Some(Statement::new(sql).bind(player.0).bind(cause))
            }
            _ => None,
        }
    };
    before.people().filter_map(|person| strike(person.id, person.presence)).collect()
}

impl Changes {
    /// For a challenge to `target`, or else for a sought table that was not confirmed.
    pub(crate) fn add_strike(
        &mut self,
        player: PlayerId,
        target: Option<&Account>,
        code: &str,
        now: Time,
    ) {
        self.add(add(player, target, code, now));
    }

    /// `target` wants to play with `player`, whose earlier challenges no longer count.
    pub(crate) fn clear_strikes(&mut self, player: PlayerId, target: &Account) {
        let clear = Statement::new(
            "DELETE FROM strikes WHERE target = $2 AND mark IN (SELECT mark FROM accounts WHERE player_id = $1)",
        );
        self.add(clear.bind(player.0).bind(mark(Some(target))));
    }
}

impl Store {
    /// The times of those that still count.
    pub(crate) async fn strikes(
        &self,
        player: PlayerId,
        target: Option<&Account>,
        now: Time,
    ) -> Result<Vec<Time>, StoreError> {
        let times = sqlx::query_scalar(
            "SELECT MAX(at) FROM strikes JOIN accounts ON accounts.mark = strikes.mark
             WHERE player_id = $1 AND target = $2 AND at > $3 GROUP BY cause",
        );
        let times = times.bind(player.0).bind(mark(target)).bind(oldest(now).0);
        Ok(times.fetch_all(&self.reader).await?.into_iter().map(Time).collect())
    }

    pub(crate) async fn forget_old_strikes(&self, now: Time) -> Result<(), StoreError> {
        self.delete_before("DELETE FROM strikes WHERE at <= $1", oldest(now)).await
    }
}

fn oldest(now: Time) -> Time {
    Time(now.0 - STRIKE_LASTS.as_millis() as i64)
}
