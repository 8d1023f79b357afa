//! The tables that are in memory, each with its task.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use dashmap::{DashMap, DashSet};
use futures::FutureExt;
use tokio::sync::Semaphore;

use crate::port::Place;
use crate::store::{PlayerId, StoreError};
use crate::table::{Finished, Handle, Refusal, Report, Surroundings, Table, TableId, Task};

const SUSPEND_RETRY: Duration = Duration::from_secs(5);

pub(crate) struct Hall {
    pub(crate) around: Arc<Surroundings>,
    tables: DashMap<TableId, Handle>,
    suspended: DashSet<TableId>,
    /// Resumed tables draw their screens one at a time, which leaves a core for those who press.
    first_screens: Semaphore,
    finished: Finished,
}

impl Hall {
    /// Starts every stored table that is not done with. One that cannot be read is suspended.
    pub(crate) async fn open(around: Surroundings) -> Result<Arc<Hall>, StoreError> {
        let hall = Arc::new(Hall {
            finished: Finished::new(around.settings.finished_tables),
            around: Arc::new(around),
            tables: DashMap::new(),
            suspended: DashSet::new(),
            first_screens: Semaphore::new(1),
        });
        let store = &hall.around.store;
        let (tables, members) = tokio::try_join!(store.resumable_tables(), store.plain_members())?;
        // Nothing notes when the process ends, but it ran at least until its last commit.
        let commits = tables.values().flatten().map(|(stored, _)| stored.changed_at);
        let stopped_at = commits.max().unwrap_or_default();
        for (id, stored) in tables {
            let resumed = async {
                let (table, messages) = stored?;
                Task::resume(hall.around.clone(), table, messages, stopped_at, &members).await
            };
            match resumed.await {
                Ok((task, handle)) => hall.run(task, handle),
                Err(error @ StoreError::Unreadable(_)) => {
                    tracing::error!(table = id.0, %error, "a table is suspended");
                    hall.suspended.insert(id);
                    store.suspend_table(id).await?;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(hall)
    }

    pub(crate) fn run(self: &Arc<Hall>, mut task: Task, handle: Handle) {
        let id = handle.stand().table.id;
        self.tables.insert(id, handle);
        let hall = self.clone();
        tokio::spawn(async move {
            let running = task.run(&hall.first_screens, &hall.finished);
            let sound = matches!(AssertUnwindSafe(running).catch_unwind().await, Ok(Ok(())));
            if !sound {
                tracing::error!(
                    table = id.0,
                    "a table failed, and is suspended until the next start"
                );
                hall.suspended.insert(id);
                while let Err(error) = Box::pin(hall.around.store.suspend_table(id)).await {
                    tracing::error!(table = id.0, %error, "a suspended table's players are not free yet");
                    tokio::time::sleep(SUSPEND_RETRY).await;
                }
            }
            hall.tables.remove(&id);
            // Only now do those who wait on its mailbox go on.
            drop(task);
        });
    }

    pub(crate) fn table(&self, id: TableId) -> Result<Handle, Refusal> {
        if self.suspended.contains(&id) {
            return Err(Refusal::Suspended);
        }
        self.tables.get(&id).map(|handle| handle.clone()).ok_or(Refusal::Closed)
    }

    /// Gives `place` back to the live table that lost it, unless another has it now.
    pub(crate) async fn restore(&self, place: &Place) -> Result<Option<Handle>, StoreError> {
        let id = self.around.store.table_that_lost(place).await?;
        let Some(table) = id.and_then(|id| self.table(id).ok()) else { return Ok(None) };
        table.report(Report::PlaceBack(place.clone())).await;
        Ok(Some(table))
    }

    /// The tables that name `player`, or that they watch.
    pub(crate) fn tables_with(&self, player: PlayerId) -> Vec<Handle> {
        let has = |table: &Table| table.cast().contains(&player);
        self.tables().into_iter().filter(|handle| has(&handle.stand().table)).collect()
    }

    pub(crate) fn tables(&self) -> Vec<Handle> {
        let mut tables: Vec<_> =
            self.tables.iter().map(|entry| (*entry.key(), entry.value().clone())).collect();
        tables.sort_unstable_by_key(|(id, _)| *id);
        tables.into_iter().map(|(_, handle)| handle).collect()
    }
}
