//! Reads tables for a list, and wakes none.

use std::collections::BTreeMap;
use std::sync::Arc;

use bettler_core::ids::TableId;
use bettler_core::table::CommittedTable;

use super::LiveTables;
use super::load::loaded_table;
use crate::store::{StoreError, Tag};

impl LiveTables {
    /// The tables that are awake and fit, and for each tag the first so many of those that sleep.
    pub(crate) async fn listed(
        &self,
        fits: impl Fn(&CommittedTable) -> bool,
        tags: &[(Tag<'_>, i64)],
    ) -> Result<Vec<Arc<CommittedTable>>, StoreError> {
        let (store, mut ids) = (&self.services.store, Vec::new());
        let awake = self.awake_where(&fits).into_iter().map(|it| it.current());
        let mut all: BTreeMap<_, _> = awake.map(|it| (it.table.id, it)).collect();
        for &(tag, most) in tags {
            ids.extend(store.sleepers(tag, most).await?);
        }
        ids.retain(|id| !all.contains_key(id));
        all.extend(self.read_sleepers(&ids).await?.into_iter().map(|it| (it.table.id, it)));
        Ok(all.into_values().filter(|it| fits(it)).collect())
    }

    /// Those of `ids` that are marked as asleep, as they would be if they were woken.
    pub(crate) async fn read_sleepers(
        &self,
        ids: &[TableId],
    ) -> Result<Vec<Arc<CommittedTable>>, StoreError> {
        let (store, mut tables) = (&self.services.store, Vec::new());
        let stored = store.sleeping_tables(ids).await?.into_values().flatten();
        let stored: Vec<_> = stored.map(|(stored, _)| stored).collect();
        let players: Vec<_> = stored.iter().flat_map(|it| it.table.named_players()).collect();
        let known = store.profiles(players).await?;
        for stored in stored {
            match loaded_table(&self.services, stored, None, &known).await {
                Ok((table, _)) => tables.push(Arc::new(table)),
                // It is suspended when it is woken, and must not spoil a list until then.
                Err(StoreError::Unreadable(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(tables)
    }
}
