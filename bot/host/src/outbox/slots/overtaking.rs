//! What goes ahead of an appended hand, although it is less urgent.
//!
//! Where a platform allows few messages, quick players would use them all for their own turns, and
//! nothing else of their table would ever be sent. So a prompt lets one message of its table pass,
//! or two if the second is someone's own, such as their cards. It lets none pass while another
//! table's prompt waits.

use bettler_core::ids::{PartId, TableId};
use bettler_core::message::{Address, Purpose};

use super::Slots;
use crate::outbox::PendingSend;
use crate::outbox::queue::Queue;

#[derive(Default)]
pub(super) struct Overtaking<'a> {
    /// To be offered first, in this order.
    pub(super) ahead: Vec<&'a PartId>,
    /// The part itself is not to be offered yet.
    pub(super) waits: bool,
}

fn overtakes_a_prompt(pending: &PendingSend) -> bool {
    pending.rank == Purpose::Prompt && pending.purpose != Purpose::Prompt
}

/// It removes or updates a lobby that is over.
fn only_tidies(purpose: Purpose, to: &Address) -> bool {
    matches!((purpose, to), (Purpose::Removal, _) | (Purpose::Hand, Address::Place(_)))
}

impl Slots {
    /// What goes ahead of `id`, which is in `queue` for `purpose`.
    pub(super) fn overtaking<'a>(
        &self,
        queue: &'a Queue,
        purpose: Purpose,
        id: &PartId,
    ) -> Overtaking<'a> {
        let own = self.slot(id).filter(|it| purpose == Purpose::Prompt && it.appended().is_some());
        let Some((own, screen)) = own.zip(self.tables.get(&id.table)) else {
            return Overtaking::default();
        };
        let entries = screen.entries.values().filter(|it| !it.slot.is_optional());
        let mut waiting: Vec<_> = entries
            .filter(|it| it.slot.address.platform() == own.address.platform())
            .filter_map(|it| Some((it.queued?, &it.slot.address)))
            .collect();
        waiting.sort_by_key(|(position, to)| (only_tidies(position.0, to), *position));

        // A result belongs above the next deal's hand.
        let notice_to = |address: &Address| {
            let found = waiting.iter().find(|(it, to)| it.0 == Purpose::Notice && *to == address);
            queue.get(&found?.0)
        };
        if let Some(notice) = notice_to(&own.address) {
            return Overtaking { ahead: vec![notice], waits: true };
        }
        let mut prompts = queue.in_order(&[]).take_while(|(it, _)| it.0 <= Purpose::Prompt);
        if prompts.any(|(_, other)| other.table != id.table) {
            return Overtaking::default();
        }
        let may_pass = |purpose: Purpose, to: &Address| match screen.overtakes {
            _ if purpose > Purpose::Notice && notice_to(to).is_some() => false,
            0 => purpose >= Purpose::Notice,
            1 => purpose >= Purpose::Notice && matches!(to, Address::Direct(_)),
            _ => false,
        };
        let passing = waiting.iter().filter(|(position, to)| may_pass(position.0, to));
        let ahead = passing.filter_map(|(position, _)| queue.get(position)).collect();
        Overtaking { ahead, waits: false }
    }

    pub(super) fn count_taken(&mut self, table: TableId, pending: &PendingSend) {
        if let Some(screen) = self.tables.get_mut(&table).filter(|_| overtakes_a_prompt(pending)) {
            screen.overtakes = screen.overtakes.saturating_add(1);
        }
    }

    pub(super) fn count_finished(&mut self, table: TableId, pending: &PendingSend, tried: bool) {
        let Some(screen) = self.tables.get_mut(&table) else { return };
        if tried && pending.purpose == Purpose::Prompt {
            screen.overtakes = 0;
        } else if !tried && overtakes_a_prompt(pending) {
            screen.overtakes = screen.overtakes.saturating_sub(1);
        }
    }
}
