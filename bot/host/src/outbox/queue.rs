//! One platform's pending sends, most urgent first.

use std::collections::BTreeMap;

use bettler_core::ids::PartId;
use bettler_core::message::Purpose;

/// The purpose, and then a number that rises with arrival.
pub(super) type Position = (Purpose, u64);

#[derive(Default)]
pub(super) struct Queue {
    ready: BTreeMap<Position, PartId>,
    /// Sends that wait for the platform's budget. There may be thousands, so they are kept apart
    /// and skipped while it is spent.
    over_budget: BTreeMap<Position, PartId>,
}

impl Queue {
    pub(super) fn insert(&mut self, position: Position, part: PartId) {
        self.ready.insert(position, part);
    }

    pub(super) fn remove(&mut self, position: &Position) {
        self.ready.remove(position).or_else(|| self.over_budget.remove(position));
    }

    pub(super) fn set_aside(&mut self, positions: Vec<Position>) {
        self.over_budget.extend(positions.iter().filter_map(|it| self.ready.remove_entry(it)));
    }

    pub(super) fn get(&self, position: &Position) -> Option<&PartId> {
        self.ready.get(position).or_else(|| self.over_budget.get(position))
    }

    pub(super) fn in_order(&self, with_budget: bool) -> impl Iterator<Item = (&Position, &PartId)> {
        let mut ready = self.ready.iter().peekable();
        let mut aside = self.over_budget.iter().take_while(move |_| with_budget).peekable();
        std::iter::from_fn(move || {
            let first = ready.peek().map(|(position, _)| **position);
            aside.next_if(|(it, _)| first.is_none_or(|first| **it < first)).or_else(|| ready.next())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bettler_core::ids::TableId;

    #[test]
    fn a_send_that_is_set_aside_keeps_its_position() {
        let mut queue = Queue::default();
        let part = PartId { table: TableId(1), key: String::new() };
        (0..6).for_each(|number| queue.insert((Purpose::Table, number), part.clone()));
        queue.set_aside([0, 2, 3, 5].map(|number| (Purpose::Table, number)).into());
        queue.remove(&(Purpose::Table, 3));
        let order = |all| queue.in_order(all).map(|((_, number), _)| *number).collect::<Vec<_>>();
        assert_eq!((order(false), order(true)), (vec![1, 4], vec![0, 1, 2, 4, 5]));
    }
}
