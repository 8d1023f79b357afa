//! Which changes are worth a new message, where messages are appended instead of edited.

use std::mem::discriminant;

use super::{Chair, Presence, Table};

impl Table {
    /// Raises the repost counts for what has changed since `before`. A computer's move raises none:
    /// it is listed in the next message.
    pub(super) fn count_reposts(&mut self, before: &Table) {
        let progress = |table: &Table| {
            (discriminant(&table.stage), table.ongoing().map(|play| play.deals), table.chairs.len())
        };
        let question = |chair: &Chair| chair.question().map(|_| chair.prompts);
        let presence = |chair: &Chair| chair.person().map(|person| (person.id, person.presence));
        // A turn that a premove answers gets its player no message. The table gets the usual one.
        let own_question =
            |chair: &Chair| question(chair).filter(|_| chair.due_premove().is_none());
        let draft = |chair: &Chair| {
            own_question(chair).and(chair.question()).map(|prompt| prompt.draft.clone())
        };
        let advanced = progress(self) != progress(before);
        // Nobody at a slow table has noticed an outage, and its end must not ping them again.
        let unnoticed = self.waits_long() && before.outage.is_some();
        let resumed = self.running().is_some() && before.running().is_none() && !unnoticed;
        let mut repost_table = advanced || self.running().is_some() != before.running().is_some();
        for (index, chair) in self.chairs.iter_mut().enumerate() {
            let old = before.chairs.get(index);
            let is_new = |now: Option<u32>, was| now.is_some() && (resumed || now != was);
            let asked = is_new(own_question(chair), old.and_then(own_question));
            let moved = presence(chair) != old.and_then(presence);
            // Whoever leaves of their own accord needs no message about it.
            let removed =
                matches!(presence(chair), Some((_, Presence::TimedOut | Presence::Kicked)));
            let drafted = draft(chair).is_some() && draft(chair) != old.and_then(draft);
            let changed = chair.player().is_some() && (advanced || moved);
            chair.repost_count += u32::from(asked || drafted || changed || (moved && removed));
            repost_table |= is_new(question(chair), old.and_then(question)) || moved;
        }
        self.repost_count += u32::from(repost_table);
    }
}
