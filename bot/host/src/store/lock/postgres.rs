//! Advisory locks, which Postgres frees when their session ends.
//!
//! One session holds [`OWNER`], and then a random *process key*. Every other connection shares
//! [`WRITERS`], and is used only if the process key was still held after it got that. A new owner
//! takes [`WRITERS`] exclusively once, and so knows that no connection of an earlier owner is left
//! and that none can come. The process key is also stored, in the column `mark`: it tells a process
//! that was cut off whether another has had the database meanwhile.
//!
//! A standby shares [`STANDBYS`] while it tries for [`OWNER`], and ends the session of an owner that
//! has gone silent. An owner that expects a standby gives up before that, when its [`Lease`] ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sqlx::{AnyConnection, Executor};
use tokio::sync::Mutex;

use super::lease::{Lease, Moment, SILENCE};
use crate::store::driver::within;
use crate::store::postgres::{KEEP_ALIVE, refuse_read_only};
use crate::store::{Database, StoreError};

/// "Bettler" in ASCII, and a digit.
const OWNER: i64 = 0x4265_7474_6c65_7231;
const WRITERS: i64 = OWNER + 1;
const STANDBYS: i64 = OWNER + 2;

const HEARTBEAT: Duration = Duration::from_millis(500);
const STANDBY_TRIES_EVERY: Duration = Duration::from_millis(200);
/// A process that stood still past its lease has this long to find that it still has the lock.
const LAST_CHANCE: Duration = Duration::from_secs(1);
const HOLDERS: &str = "FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 1
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    AND (classid::bigint << 32 | objid::bigint) = $1";

pub(super) struct Session {
    database: Database,
    connection: Mutex<AnyConnection>,
    process_key: i64,
    held: AtomicBool,
    lease: Lease,
    /// It was a standby itself, so the other machine may be one by now.
    was_standby: bool,
    sees_standby: AtomicBool,
}

impl Session {
    pub(super) async fn take(database: &Database) -> Result<Session, StoreError> {
        let mut connection = database.connect().await?;
        take_owner_lock(&mut connection).await?;
        Session::owning(database, connection, false).await
    }

    /// `is_taken` is called each time that the lock is found to be another's.
    pub(super) async fn wait_for(
        database: &Database,
        is_taken: impl Fn(),
    ) -> Result<Session, StoreError> {
        let mut connection = database.connect().await?;
        prepare(&mut connection).await?;
        call_void(&mut connection, "SELECT pg_advisory_lock_shared($1)", STANDBYS).await?;
        let mut has_warned = false;
        while !try_owner_lock(&mut connection).await? {
            is_taken();
            if !has_warned && is_owner_hidden(&mut connection).await? {
                has_warned = true;
                tracing::warn!(
                    "this standby cannot replace a frozen leader; give both the same Postgres role"
                );
            }
            let silent = format!(
                "pid IN (SELECT pid FROM pg_stat_activity WHERE state_change < now() - interval '{} s')",
                SILENCE.as_secs()
            );
            evict(&mut connection, OWNER, &silent).await;
            tokio::time::sleep(STANDBY_TRIES_EVERY).await;
        }
        call_void(&mut connection, "SELECT pg_advisory_unlock_shared($1)", STANDBYS).await?;
        Session::owning(database, connection, true).await
    }

    async fn owning(
        database: &Database,
        mut connection: AnyConnection,
        was_standby: bool,
    ) -> Result<Session, StoreError> {
        // An owner that is frozen or cut off would never close its connections.
        evict(&mut connection, WRITERS, "true").await;
        for sql in ["SELECT pg_advisory_lock($1)", "SELECT pg_advisory_unlock($1)"] {
            call_void(&mut connection, sql, WRITERS).await?;
        }
        Ok(Session {
            database: database.clone(),
            connection: Mutex::new(connection),
            process_key: rand::random_range(1..i64::MAX),
            held: AtomicBool::new(true),
            lease: Lease::default(),
            was_standby,
            sees_standby: AtomicBool::new(false),
        })
    }

    /// Lets connections in. This is the first write.
    pub(super) async fn begin(&self) -> Result<(), StoreError> {
        let connection = &mut *self.connection.lock().await;
        connection
            .execute("CREATE TABLE IF NOT EXISTS _bettler_owner (mark BIGINT NOT NULL)")
            .await?;
        connection.execute("DELETE FROM _bettler_owner").await?;
        let store = sqlx::query("INSERT INTO _bettler_owner (mark) VALUES ($1)");
        store.bind(self.process_key).execute(&mut *connection).await?;
        Ok(call_void(connection, "SELECT pg_advisory_lock($1)", self.process_key).await?)
    }

    /// Whether a new connection may be used.
    pub(super) async fn admits(&self, connection: &mut AnyConnection) -> sqlx::Result<bool> {
        call_void(connection, "SELECT pg_advisory_lock_shared($1)", WRITERS).await?;
        let is_free = sqlx::query_scalar("SELECT pg_try_advisory_xact_lock_shared($1)");
        is_free.bind(self.process_key).fetch_one(connection).await.map(|free: bool| !free)
    }

    pub(super) fn is_held(&self) -> bool {
        self.held.load(Ordering::Relaxed)
    }

    /// Whether no standby can have taken over.
    pub(super) fn is_sure(&self) -> bool {
        !self.lease.left().is_zero() && (self.is_held() || !self.expects_standby())
    }

    fn expects_standby(&self) -> bool {
        self.was_standby || self.sees_standby.load(Ordering::Relaxed)
    }

    /// Takes the lock back whenever its session ends. Returns once another process has had it, or a
    /// standby is about to.
    pub(super) async fn keep(&self) -> String {
        self.lease.renew(Moment::now());
        loop {
            let timeout = self.expects_standby().then(|| self.lease.left().max(LAST_CHANCE));
            match within(timeout, self.confirm()).await {
                Ok(Some(asked_at)) => self.lease.renew(asked_at),
                Ok(None) => return "another process has taken it".into(),
                Err(_) => {
                    return "the database is out of reach, and a standby may take over".into();
                }
            }
            tokio::time::sleep(HEARTBEAT).await;
        }
    }

    /// Returns since when the lock is known to be held, or `None` if another process has had it.
    async fn confirm(&self) -> Option<Moment> {
        let connection = &mut *self.connection.lock().await;
        let asked_at = Moment::now();
        if let Ok(sees_standby) = is_held_by_any(connection, STANDBYS).await {
            self.sees_standby.store(sees_standby, Ordering::Relaxed);
            return Some(asked_at);
        }
        self.held.store(false, Ordering::Relaxed);
        tracing::warn!("the connection that holds the database's lock has ended; reconnecting");
        let mut cause = String::new();
        loop {
            let asked_at = Moment::now();
            match self.take_back().await {
                Ok(new) => {
                    *connection = new;
                    self.held.store(true, Ordering::Relaxed);
                    tracing::info!("the database's lock is back");
                    return Some(asked_at);
                }
                Err(StoreError::InUse(_)) => return None,
                Err(error) if error.to_string() == cause => {}
                Err(error) => {
                    cause = error.to_string();
                    tracing::warn!(cause, "the database's lock is not back yet");
                }
            }
            tokio::time::sleep(HEARTBEAT).await;
        }
    }

    async fn take_back(&self) -> Result<AnyConnection, StoreError> {
        let mut connection = self.database.connect().await?;
        // The server may not know yet that our last session is dead. That may hold either key, so
        // it is ended by its name as well.
        let name = format!("bettler {:x}", self.process_key);
        let terminate =
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1";
        sqlx::query(terminate).bind(&name).execute(&mut connection).await?;
        evict(&mut connection, self.process_key, "true").await;
        let set_name = sqlx::query("SELECT set_config('application_name', $1, false)");
        set_name.bind(&name).execute(&mut connection).await?;

        take_owner_lock(&mut connection).await?;
        let ours =
            sqlx::query("SELECT mark FROM _bettler_owner WHERE mark = $1").bind(self.process_key);
        match ours.fetch_optional(&mut connection).await {
            Ok(Some(_)) => {}
            Err(error) if !is_unknown_table(&error) => return Err(error.into()),
            Ok(None) | Err(_) => return Err(StoreError::InUse(None)),
        }
        call_void(&mut connection, "SELECT pg_advisory_lock($1)", self.process_key).await?;
        Ok(connection)
    }
}

pub(super) async fn is_owned(connection: &mut AnyConnection) -> sqlx::Result<bool> {
    is_held_by_any(connection, OWNER).await
}

async fn is_held_by_any(connection: &mut AnyConnection, key: i64) -> sqlx::Result<bool> {
    let holders = sqlx::query(sqlx::AssertSqlSafe(format!("SELECT pid {HOLDERS}")));
    Ok(!holders.bind(key).fetch_all(connection).await?.is_empty())
}

/// Postgres tells no role what another's sessions do.
async fn is_owner_hidden(connection: &mut AnyConnection) -> sqlx::Result<bool> {
    let others = "SELECT pid FROM pg_stat_activity WHERE usename <> current_user AND state IS NULL";
    let hidden = sqlx::AssertSqlSafe(format!("SELECT pid {HOLDERS} AND pid IN ({others})"));
    Ok(sqlx::query(hidden).bind(OWNER).fetch_optional(connection).await?.is_some())
}

async fn prepare(connection: &mut AnyConnection) -> Result<(), StoreError> {
    refuse_read_only(connection).await?;
    connection.execute(KEEP_ALIVE).await?;
    Ok(connection.execute("SET lock_timeout = '10s'").await.map(drop)?)
}

async fn try_owner_lock(connection: &mut AnyConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar("SELECT pg_try_advisory_lock($1)").bind(OWNER).fetch_one(connection).await
}

async fn take_owner_lock(connection: &mut AnyConnection) -> Result<(), StoreError> {
    prepare(connection).await?;
    let deadline = super::deadline();
    while !try_owner_lock(connection).await? {
        if !super::pause_before(deadline).await {
            return Err(StoreError::InUse(None));
        }
    }
    Ok(())
}

/// Ends the sessions that hold `key` and meet `condition`. Those of another role may not be ended,
/// and are waited for.
async fn evict(connection: &mut AnyConnection, key: i64, condition: &str) {
    let end = format!("SELECT pg_terminate_backend(pid) {HOLDERS} AND {condition}");
    sqlx::query(sqlx::AssertSqlSafe(end)).bind(key).execute(connection).await.ok();
}

/// The `Any` driver cannot read the `void` that these functions return.
async fn call_void(connection: &mut AnyConnection, select: &str, key: i64) -> sqlx::Result<()> {
    let sql = sqlx::AssertSqlSafe(format!("{select}::text"));
    sqlx::query(sql).bind(key).execute(connection).await.map(drop)
}

fn is_unknown_table(error: &sqlx::Error) -> bool {
    error.as_database_error().and_then(|it| it.code()).is_some_and(|code| code == "42P01")
}
