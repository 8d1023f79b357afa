//! Which changes are worth a new message, where messages are appended instead of edited.

use std::mem::discriminant;

use super::{Chair, Presence, Table};

impl Table {
    /// Raises the repost counts for what has changed since `before`. A computer's move raises none:
    /// it is listed in the next message.
    pub(super) fn count_reposts(&mut self, before: &Table) {
        let chapter = |table: &Table| {
            (discriminant(&table.stage), table.ongoing().map(|play| play.deals), table.chairs.len())
        };
        let turned = chapter(self) != chapter(before);
        let resumed = self.running().is_some() && before.running().is_none();
        let mut repost_count = turned || self.running().is_some() != before.running().is_some();
        for (index, chair) in self.chairs.iter_mut().enumerate() {
            let old = before.chairs.get(index);
            let question = |chair: &Chair| chair.question().map(|_| chair.prompts);
            let presence =
                |chair: &Chair| chair.person().map(|person| (person.id, person.presence));
            let asked =
                question(chair).is_some() && (resumed || question(chair) != old.and_then(question));
            let moved = presence(chair) != old.and_then(presence);
            // Whoever leaves knows it.
            let removed = moved
                && chair.person().is_some_and(|person| {
                    matches!(person.presence, Presence::TimedOut | Presence::Kicked)
                });
            let present = chair.player().is_some();
            let draft = |chair: &Chair| chair.question().map(|prompt| prompt.draft.clone());
            let drafted = draft(chair).is_some() && draft(chair) != old.and_then(draft);
            chair.repost_count +=
                u32::from(asked || drafted || removed || (present && (turned || moved)));
            repost_count |= asked || moved;
        }
        self.repost_count += u32::from(repost_count);
    }
}
