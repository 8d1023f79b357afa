//! The tables that are in memory, each with its task.

use std::collections::{BTreeMap, HashMap};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::port::Place;
use bettler_core::table::{
    CommittedTable, Input, Step, Table, TableEvent, TableRefusal, TableSpec,
};
use dashmap::{DashMap, DashSet};
use futures::FutureExt;
use tokio::sync::Semaphore;

use super::finished::FinishedTables;
use super::load::profiles_of;
use super::task::{TableTask, keyed_notices};
use super::{Services, TableHandle, TaskMessage};
use crate::refusal::{Refusal, Result};
use crate::store::{Changes, Commit, CommitError, StoreError};

const SUSPEND_RETRY: Duration = Duration::from_secs(5);

pub(crate) struct LiveTables {
    pub(super) services: Arc<Services>,
    tables: DashMap<TableId, TableHandle>,
    suspended: DashSet<TableId>,
    /// Resumed tables draw their screens one at a time, which leaves a core for those who press.
    first_screens: Semaphore,
    finished: FinishedTables,
}

impl LiveTables {
    /// Starts every stored table that has not closed. One that cannot be read is suspended.
    pub(crate) async fn open(services: Arc<Services>) -> Result<Arc<LiveTables>, StoreError> {
        let live = Arc::new(LiveTables {
            services: services.clone(),
            tables: DashMap::new(),
            suspended: DashSet::new(),
            first_screens: Semaphore::new(1),
            finished: FinishedTables::new(services.settings.finished_tables),
        });
        let store = &services.store;
        let (tables, members) =
            tokio::try_join!(store.resumable_tables(), store.member_profiles())?;
        // The process ran at least until its last commit, and until its last heartbeat.
        let commits = tables.values().flatten().map(|(stored, _)| stored.changed_at);
        let stopped_at = commits.chain(store.last_heartbeat().await?).max().unwrap_or_default();
        let old = tables.values().flatten().filter(|(stored, _)| stored.has_old_rows);
        store.relist(&old.map(|(stored, _)| &stored.table).collect::<Vec<_>>()).await?;
        for (id, stored) in tables {
            match TableTask::resume(services.clone(), stored, stopped_at, &members).await {
                Ok((task, handle)) => live.run(task, handle),
                Err(error @ StoreError::Unreadable(_)) => {
                    tracing::error!(table = id.0, %error, "a table is suspended");
                    live.suspended.insert(id);
                    store.suspend_table(id).await?;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(live)
    }

    /// Stores a new table along with `changes`, and starts its task.
    pub(crate) async fn create(
        self: &Arc<LiveTables>,
        spec: TableSpec,
        changes: &Changes,
    ) -> Result<TableHandle, CommitError> {
        let services = &self.services;
        let (now, input) = (services.clock.now(), &Input::Open);
        let opened = Table::open(spec, now);
        let step = opened.and_then(|table| table.step(input, now, &services.settings).ok());
        let unfit = || StoreError::Unreadable("a lineup that its table cannot seat".into());
        let (Step { table, entries, notices, .. }, _) = step.ok_or_else(unfit)?;
        let notices = &keyed_notices(notices, &table, 1, services);
        let profiles = profiles_of(&services.store, &table, notices, &HashMap::new()).await?;
        let commit = Commit { entries: &entries, notices, ..Commit::whole(&table, 1, now, input) };
        let fault = match services.store.commit_with(commit, changes).await {
            Ok(()) => None,
            Err(fault @ CommitError::Fault(_)) => Some(fault),
            Err(conflict) => return Err(conflict),
        };
        let seq = if fault.is_some() { 0 } else { 1 };
        let current = CommittedTable::new(table, profiles, seq);
        let (task, handle) = TableTask::new(services.clone(), current, notices.clone(), None);
        self.run(task, handle.clone());
        handle.settle().await;
        fault.filter(|_| handle.current().seq == 0).map_or(Ok(handle), Err)
    }

    fn run(self: &Arc<LiveTables>, mut task: TableTask, handle: TableHandle) {
        let id = handle.current().table.id;
        self.tables.insert(id, handle);
        let live = self.clone();
        tokio::spawn(async move {
            let running = task.run(&live.first_screens, &live.finished);
            if !matches!(AssertUnwindSafe(running).catch_unwind().await, Ok(Ok(()))) {
                let table = id.0;
                tracing::error!(table, "a table failed, and is suspended until the next start");
                live.suspended.insert(id);
                while let Err(error) = Box::pin(live.services.store.suspend_table(id)).await {
                    tracing::error!(table, %error, "a suspended table's players are not free yet");
                    tokio::time::sleep(SUSPEND_RETRY).await;
                }
            }
            live.tables.remove(&id);
            // This closes its mailbox, which wakes whoever waits for the table to end.
            drop(task);
        });
    }

    /// Notes that the process runs. Slow tables may commit nothing for days, and a restart would give
    /// all that time back to their clocks.
    pub(crate) async fn heartbeat(&self) {
        if self.committed().any(|it| it.table.waits_long())
            && let Err(error) = self.services.store.heartbeat(self.services.clock.now()).await
        {
            tracing::warn!(%error, "a restart may give slow clocks more time than they lost");
        }
    }

    pub(crate) fn get(&self, id: TableId) -> Result<TableHandle> {
        if self.suspended.contains(&id) {
            return Err(Refusal::Suspended);
        }
        Ok(self.tables.get(&id).ok_or(TableRefusal::Closed)?.clone())
    }

    /// Gives `place` back to the live table that lost it, unless another has it now.
    pub(crate) async fn restore(&self, place: &Place) -> Result<Option<TableHandle>, StoreError> {
        let id = self.services.store.table_that_lost(place).await?;
        let Some(table) = id.and_then(|id| self.get(id).ok()) else { return Ok(None) };
        table.tell(TaskMessage::Event(TableEvent::PlaceBack(place.clone()))).await;
        Ok(Some(table))
    }

    /// The tables that name `player`, or that they watch.
    pub(crate) fn naming(&self, player: PlayerId) -> Vec<TableHandle> {
        let has = |table: &Table| table.named_players().contains(&player);
        self.all().into_iter().filter(|handle| has(&handle.current().table)).collect()
    }

    /// Every table as last committed.
    pub(crate) fn committed(&self) -> impl Iterator<Item = Arc<CommittedTable>> {
        self.all().into_iter().map(|handle| handle.current())
    }

    pub(crate) fn all(&self) -> Vec<TableHandle> {
        let by_id: BTreeMap<_, _> = self.tables.iter().map(|it| (*it.key(), it.clone())).collect();
        by_id.into_values().collect()
    }
}
