//! Leaving memory.

use std::time::Duration;

use bettler_core::table::Input;
use bettler_engine::Time;

use super::TableTask;
use crate::live::registry::Registry;
use crate::store::StoreError;

/// A shorter sleep is not worth its writes.
const SHORTEST_SLEEP: Duration = Duration::from_secs(10 * 60);

impl TableTask {
    /// Returns whether the table is asleep, and so whether its task is to end.
    pub(super) async fn try_to_sleep(&mut self, registry: &Registry) -> Result<bool, StoreError> {
        let (services, current) = (self.services.clone(), self.current.clone());
        let (table, now) = (&current.table, services.clock.now());
        let wake_at = self.due().unwrap_or(Time(i64::MAX));
        if !table.may_sleep(now)
            || wake_at < now + SHORTEST_SLEEP
            || !services.outbox.note_if_idle(table.id)
        {
            return Ok(false);
        }
        if self.is_ahead_of_store {
            // Nothing is due, so this only commits the table as it is. A fault is dealt with there.
            self.apply(&Input::Wake).await.ok();
            return Ok(false);
        }
        services.outbox.save().await?;
        self.is_marked_asleep = true;
        services.store.mark_asleep(table, now, wake_at).await?;
        let nothing_waits = || self.mailbox.is_empty() && self.events.is_empty();
        Ok(registry.put_to_sleep(&current, || services.outbox.let_go(table.id, nothing_waits)))
    }
}
