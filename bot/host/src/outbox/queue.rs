//! One platform's pending sends, most urgent first.

use std::collections::BTreeMap;

use bettler_core::ids::PartId;
use bettler_core::message::Purpose;

use super::Shortage;

/// The purpose, and then a number that rises with arrival.
pub(super) type Position = (Purpose, u64);

type Sends = BTreeMap<Position, PartId>;

#[derive(Default)]
pub(super) struct Queue {
    ready: Sends,
    /// The sends that wait for each [`Shortage`] to end. There may be thousands, so they are kept
    /// apart and skipped while it lasts.
    over_budget: Sends,
    without_direct: Sends,
}

impl Queue {
    pub(super) fn insert(&mut self, position: Position, part: PartId) {
        self.ready.insert(position, part);
    }

    pub(super) fn remove(&mut self, position: &Position) -> Option<PartId> {
        let all = [&mut self.ready, &mut self.over_budget, &mut self.without_direct];
        all.into_iter().find_map(|sends| sends.remove(position))
    }

    pub(super) fn set_aside(&mut self, held_up: Vec<(Position, Shortage)>) {
        for (position, shortage) in held_up {
            let send = self.remove(&position).map(|part| (position, part));
            match shortage {
                Shortage::Budget => self.over_budget.extend(send),
                Shortage::NewDirects => self.without_direct.extend(send),
            }
        }
    }

    /// Has a send that waited for a new DM offered as any other.
    pub(super) fn bring_back(&mut self, position: Position) {
        self.ready.extend(self.without_direct.remove_entry(&position));
    }

    pub(super) fn get(&self, position: &Position) -> Option<&PartId> {
        let all = [&self.ready, &self.over_budget, &self.without_direct];
        all.into_iter().find_map(|sends| sends.get(position))
    }

    /// All but the sends that wait for one of `shortages`.
    pub(super) fn in_order(
        &self,
        shortages: &[Shortage],
    ) -> impl Iterator<Item = (&Position, &PartId)> {
        let unless = |shortage, sends| (!shortages.contains(&shortage)).then_some(sends);
        let mut heads = [
            Some(&self.ready),
            unless(Shortage::Budget, &self.over_budget),
            unless(Shortage::NewDirects, &self.without_direct),
        ]
        .map(|sends| sends.into_iter().flatten().peekable());
        std::iter::from_fn(move || {
            let firsts = heads.iter_mut().filter_map(|head| Some((*head.peek()?.0, head)));
            firsts.min_by_key(|(position, _)| *position)?.1.next()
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
        let (budget, directs) = (Shortage::Budget, Shortage::NewDirects);
        let held_up = [(0, budget), (2, budget), (3, budget), (5, budget), (2, directs)];
        queue.set_aside(held_up.map(|(number, it)| ((Purpose::Table, number), it)).into());
        queue.remove(&(Purpose::Table, 3));
        let order = |it: &[_]| Vec::from_iter(queue.in_order(it).map(|((_, number), _)| *number));
        assert_eq!(order(&[budget, directs]), [1, 4]);
        assert_eq!(order(&[directs]), [0, 1, 4, 5]);
        assert_eq!(order(&[]), [0, 1, 2, 4, 5]);
    }
}
