//! Finds a table wherever it is: in memory with its task, or asleep in the store.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::port::Place;
use bettler_core::table::{
    CommittedTable, Downtime, DowntimeCause, Input, Step, Table, TableEvent, TableRefusal,
    TableSpec,
};
use bettler_engine::Time;
use dashmap::DashSet;
use futures::FutureExt;
use tokio::sync::{Mutex, Semaphore};

use super::load::{loaded_table, profiles_of};
use super::registry::Registry;
use super::task::{Exit, TableTask, keyed_notices};
use super::{Services, TableHandle, TaskMessage};
use crate::outbox::Shown;
use crate::refusal::{Refusal, Result};
use crate::store::{Changes, Commit, CommitError, StoreError, Tag};

const SUSPEND_RETRY: Duration = Duration::from_secs(5);
const WOKEN_AT_ONCE: usize = 16;

pub(crate) struct LiveTables {
    pub(super) services: Arc<Services>,
    pub(super) registry: Registry,
    suspended: DashSet<TableId>,
    /// Resumed tables draw their screens one at a time, which leaves a core for those who press.
    first_screens: Semaphore,
    /// A table is woken under the lock that its id picks, and so only once.
    waking: [Mutex<()>; WOKEN_AT_ONCE],
    started_at: Time,
    is_stopped: AtomicBool,
}

impl LiveTables {
    /// Starts every stored table that is awake. One that cannot be read is suspended.
    pub(crate) async fn open(services: Arc<Services>) -> Result<Arc<LiveTables>, StoreError> {
        let (store, now) = (&services.store, services.clock.now());
        let live = Arc::new(LiveTables {
            services: services.clone(),
            registry: Registry::default(),
            suspended: DashSet::new(),
            first_screens: Semaphore::new(1),
            waking: Default::default(),
            started_at: now,
            is_stopped: AtomicBool::new(false),
        });
        let (tables, members) =
            tokio::try_join!(store.resumable_tables(), store.member_profiles())?;
        // The process ran at least until its last commit, and until its last heartbeat.
        let commits = tables.values().flatten().map(|(stored, _)| stored.changed_at);
        let stopped_at = commits.chain(store.last_heartbeat().await?).max().unwrap_or_default();
        let old = tables.values().flatten().filter(|(stored, _)| stored.has_old_rows);
        store.relist(&old.map(|(stored, _)| &stored.table).collect::<Vec<_>>()).await?;
        let mut tasks = Vec::new();
        for (id, stored) in tables {
            match TableTask::resume(services.clone(), stored, stopped_at, &members).await {
                Ok(task) => tasks.push(task),
                Err(error) => live.suspend_if_unreadable(id, error).await?,
            }
        }
        let (from, to) = (stopped_at.min(now), services.clock.now());
        services.downtimes.add(Downtime { cause: DowntimeCause::Restart, from, to });
        services.downtimes.save(store).await?;
        tasks.into_iter().for_each(|(task, handle)| live.run(task, handle));
        Ok(live)
    }

    /// Any other `error` is handed back.
    async fn suspend_if_unreadable(
        &self,
        id: TableId,
        error: StoreError,
    ) -> Result<(), StoreError> {
        if !matches!(error, StoreError::Unreadable(_)) {
            return Err(error);
        }
        tracing::error!(table = id.0, %error, "a table is suspended");
        self.services.store.suspend_table(id).await?;
        self.suspended.insert(id);
        Ok(())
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
        let (task, handle) =
            TableTask::new(services.clone(), current, notices.clone(), Shown::Nothing);
        self.run(task, handle.clone());
        handle.settle().await;
        fault.filter(|_| handle.current().seq == 0).map_or(Ok(handle), Err)
    }

    fn run(self: &Arc<LiveTables>, mut task: TableTask, handle: TableHandle) {
        let id = handle.current().table.id;
        self.registry.insert(handle, self.services.clock.now());
        let live = self.clone();
        tokio::spawn(async move {
            let running = task.run(&live.first_screens, &live.registry);
            match AssertUnwindSafe(running).catch_unwind().await {
                // It may have been woken again by now.
                Ok(Ok(Exit::Asleep)) => return,
                Ok(Ok(Exit::Ended)) => {}
                Ok(Err(_)) | Err(_) => Box::pin(live.suspend_after_a_fault(id)).await,
            }
            live.registry.remove(id);
            // This closes its mailbox, which wakes whoever waits for the table to end.
            drop(task);
        });
    }

    async fn suspend_after_a_fault(&self, id: TableId) {
        let table = id.0;
        tracing::error!(table, "a table failed, and is suspended until the next start");
        self.suspended.insert(id);
        while let Err(error) = self.services.store.suspend_table(id).await {
            tracing::error!(table, %error, "a suspended table's players are not free yet");
            tokio::time::sleep(SUSPEND_RETRY).await;
        }
    }

    /// Notes that the process runs. Slow tables may commit nothing for days, and a restart would give
    /// all that time back to their clocks.
    pub(crate) async fn heartbeat(&self) {
        let Services { store, clock, connections, downtimes, .. } = &*self.services;
        downtimes.update(connections, clock);
        if let Err(error) = downtimes.save(store).await.and(store.heartbeat(clock.now()).await) {
            tracing::warn!(%error, "a restart may give slow clocks more time than they lost");
        }
    }

    /// Lets each table answer what is waiting, and ends its task. None is woken after this.
    pub(crate) async fn stop(&self) {
        self.is_stopped.store(true, SeqCst);
        for lock in &self.waking {
            drop(lock.lock().await);
        }
        futures::future::join_all(self.awake().iter().map(|table| table.stop())).await;
    }

    /// Wakes the table if it sleeps.
    pub(crate) async fn get(self: &Arc<Self>, id: TableId) -> Result<TableHandle> {
        match self.find(id).await? {
            Some(table) => Ok(table),
            None if self.suspended.contains(&id) => Err(Refusal::Suspended),
            None => Err(TableRefusal::Closed.into()),
        }
    }

    /// Like [`get`](Self::get), with `None` for a table that is closed or suspended.
    pub(crate) async fn find(
        self: &Arc<Self>,
        id: impl Into<Option<TableId>>,
    ) -> Result<Option<TableHandle>, StoreError> {
        let Some(id) = id.into().filter(|id| !self.suspended.contains(id)) else { return Ok(None) };
        match self.registry.get(id, self.services.clock.now()) {
            Some(table) => Ok(Some(table)),
            None => Box::pin(self.wake(id)).await,
        }
    }

    async fn wake(self: &Arc<Self>, id: TableId) -> Result<Option<TableHandle>, StoreError> {
        let services = &self.services;
        let _once = self.waking[id.0.unsigned_abs() as usize % WOKEN_AT_ONCE].lock().await;
        if let Some(table) = self.registry.get(id, services.clock.now()) {
            return Ok(Some(table));
        } else if self.is_stopped.load(SeqCst) {
            return Err(StoreError::Stopping);
        }
        let Some(stored) = services.store.sleeping_table(id).await? else { return Ok(None) };
        let loading = async {
            let (stored, messages) = stored?;
            // What was sent just before a crash may not have been saved.
            let shown = match stored.changed_at > self.started_at {
                true => Shown::Exactly(messages),
                false => Shown::AtLeast(messages),
            };
            let known = services.store.profiles(stored.table.named_players()).await?;
            Ok((loaded_table(services, stored, None, &known).await?.0, shown))
        };
        let (mut current, shown) = match loading.await {
            Ok(loaded) => loaded,
            Err(error) => return self.suspend_if_unreadable(id, error).await.map(|()| None),
        };
        current.remarks = self.registry.take_remarks(id);
        let (task, handle) = TableTask::wake(services.clone(), current, shown);
        self.run(task, handle.clone());
        Ok(Some(handle))
    }

    /// Gives `place` back to the live table that lost it, unless another has it now.
    pub(crate) async fn restore(
        self: &Arc<Self>,
        place: &Place,
    ) -> Result<Option<TableHandle>, StoreError> {
        let id = self.services.store.table_that_lost(place).await?;
        let Some(table) = self.find(id).await? else { return Ok(None) };
        table.tell(TaskMessage::Event(TableEvent::PlaceBack(place.clone()))).await;
        Ok(Some(table))
    }

    /// The tables that name `player`, or that they watch. Those that sleep are woken.
    pub(crate) async fn naming(
        self: &Arc<Self>,
        player: PlayerId,
    ) -> Result<Vec<TableHandle>, StoreError> {
        let names = |it: &CommittedTable| it.table.named_players().contains(&player);
        // Their handles keep these from falling asleep while the others are looked for.
        let mut held = self.awake_where(names);
        for id in self.services.store.sleepers(Tag::Player(player), i64::MAX).await? {
            held.extend(self.find(id).await?);
        }
        Ok(self.awake_where(names))
    }

    /// The table as last committed, if it is awake. A race that is running always is.
    pub(crate) fn if_awake(&self, id: impl Into<Option<TableId>>) -> Option<Arc<CommittedTable>> {
        let id = id.into().filter(|id| !self.suspended.contains(id))?;
        Some(self.registry.look_at(id)?.current())
    }

    pub(crate) fn awake(&self) -> Vec<TableHandle> {
        self.awake_where(|_| true)
    }

    pub(crate) fn awake_where(&self, fits: impl Fn(&CommittedTable) -> bool) -> Vec<TableHandle> {
        self.registry.matching(|current, _| fits(current))
    }

    pub(crate) fn awake_count(&self) -> usize {
        self.registry.len()
    }
}
