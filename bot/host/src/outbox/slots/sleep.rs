//! Letting a table go while it sleeps.

use bettler_core::ids::{PartId, TableId};

use super::Slots;

impl Slots {
    /// Whether the table has nothing to send. Any change after this keeps it from being let go.
    pub(in crate::outbox) fn note_if_idle(&mut self, table: TableId) -> bool {
        let Some(screen) = self.tables.get_mut(&table) else { return false };
        let mut slots = screen.entries.values().map(|entry| &entry.slot);
        screen.is_idle =
            !screen.awaits_screen && slots.all(|slot| !slot.in_flight && slot.needs().is_none());
        screen.is_idle
    }

    /// Forgets the table and leaves its stored messages as they are, if it is still idle.
    pub(in crate::outbox) fn let_go(&mut self, table: TableId) -> bool {
        let is_idle = self.tables.get(&table).is_some_and(|screen| screen.is_idle);
        let Some(screen) = is_idle.then(|| self.tables.remove(&table)).flatten() else {
            return false;
        };
        for (key, entry) in screen.entries {
            let id = PartId { table, key };
            if let Some(place) = &entry.place {
                super::unlist(&mut self.by_place, place, &id);
            }
            if let Some(due) = entry.retry {
                self.retries.remove(&(due, id));
            }
        }
        true
    }
}
