//! What a process must have for itself before it serves: the database, the Matrix folder and the
//! monitoring port. A standby waits for the first.

use std::sync::Arc;

use anyhow::Context;
use bettler_host::{Database, DatabaseLock, FileLock, Standby};
use futures::future::select_all;
use tokio::sync::watch;

use crate::config::Config;
use crate::monitor::{self, Role};
use crate::platforms::Adapter;

pub(super) struct Locks {
    pub(super) database: DatabaseLock,
    matrix: Option<FileLock>,
}

impl Locks {
    /// `adapters` must not be empty.
    pub(super) async fn take(
        config: &Config,
        is_standby: bool,
        adapters: &mut [Box<dyn Adapter>],
        role: &watch::Sender<Role>,
    ) -> anyhow::Result<Locks> {
        let database = config.database()?;
        log_notices(&database);
        if !is_standby {
            let database = config.lock_database().await?;
            return Ok(Locks { database, matrix: take_folder_and_port(config, role).await? });
        }
        let standby = Arc::new(Standby::of(&database).context(
            "--standby needs Postgres; set DATABASE_URL, or `url` under [database], as for the \
             process that it stands by for",
        )?);
        let connected = adapters.iter().filter(|adapter| adapter.stands_by());
        let platforms = connected.map(|adapter| adapter.abilities().platform).collect();
        role.send_replace(Role::StandingBy(standby.clone(), platforms));
        let matrix = take_folder_and_port(config, role).await?;
        let lock = tokio::select! {
            lock = standby.take_over() => lock.with_context(|| format!("cannot open {database}"))?,
            never = standby.keep_forgotten(config.open_forgotten_list()?) => match never {},
            (error, ..) = select_all(adapters.iter_mut().map(|it| it.stand_by())) => return Err(error),
        };
        tracing::info!("taking over");
        role.send_replace(Role::Starting);
        Ok(Locks { database: lock, matrix })
    }

    /// Returns when one is lost, with the cause.
    pub(super) async fn keep(&self) -> String {
        tokio::select! {
            cause = self.database.keep() => cause,
            Some(cause) = async { Some(self.matrix.as_ref()?.keep().await) } => cause,
        }
    }
}

/// Returns the lock of the Matrix folder.
async fn take_folder_and_port(
    config: &Config,
    role: &watch::Sender<Role>,
) -> anyhow::Result<Option<FileLock>> {
    let matrix = match config.matrix {
        Some(_) => Some(config.lock_matrix_folder().await?),
        None => None,
    };
    if let Some(port) = config.monitoring_port {
        monitor::serve(port, role.subscribe()).await?;
    }
    Ok(matrix)
}

fn log_notices(database: &Database) {
    for notice in database.notices() {
        match &notice.remedy {
            Some(remedy) => tracing::warn!("{}; {remedy}", notice.what),
            None => tracing::info!("{}", notice.what),
        }
    }
}
