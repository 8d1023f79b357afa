//! One platform's parcels in line, most urgent first.

use std::collections::BTreeMap;

use bettler_core::ids::PartId;
use bettler_core::message::Purpose;

/// The purpose, and then a number that rises with arrival.
pub(super) type Position = (Purpose, u64);

#[derive(Default)]
pub(super) struct Queue {
    open: BTreeMap<Position, PartId>,
    /// Those that wait for the platform's budget. There may be thousands, and while it is spent
    /// nobody looks at them.
    aside: BTreeMap<Position, PartId>,
}

impl Queue {
    pub(super) fn insert(&mut self, position: Position, part: PartId) {
        self.open.insert(position, part);
    }

    pub(super) fn remove(&mut self, position: &Position) {
        self.open.remove(position).or_else(|| self.aside.remove(position));
    }

    pub(super) fn set_aside(&mut self, positions: Vec<Position>) {
        self.aside.extend(positions.iter().filter_map(|it| self.open.remove_entry(it)));
    }

    pub(super) fn in_order(&self, with_aside: bool) -> impl Iterator<Item = (&Position, &PartId)> {
        let mut open = self.open.iter().peekable();
        let mut aside = self.aside.iter().take_while(move |_| with_aside).peekable();
        std::iter::from_fn(move || {
            let first = open.peek().map(|(position, _)| **position);
            aside.next_if(|(it, _)| first.is_none_or(|first| **it < first)).or_else(|| open.next())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bettler_core::ids::TableId;

    #[test]
    fn what_is_set_aside_keeps_its_place_in_line() {
        let mut queue = Queue::default();
        for number in 0..6 {
            queue
                .insert((Purpose::Table, number), PartId { table: TableId(1), key: String::new() });
        }
        queue.set_aside([0, 2, 3, 5].map(|number| (Purpose::Table, number)).into());
        queue.remove(&(Purpose::Table, 3));
        let line = |all| queue.in_order(all).map(|((_, number), _)| *number).collect::<Vec<_>>();
        assert_eq!((line(false), line(true)), (vec![1, 4], vec![0, 1, 2, 4, 5]));
    }
}
