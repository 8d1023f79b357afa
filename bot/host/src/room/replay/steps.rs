//! The steps of a recorded match.

use bettler_engine::record::Record;
use bettler_engine::{Tick, record};

/// The points at which a replay can stand: before the first move of each deal, and after each move.
pub(in crate::room) struct Steps {
    /// The step at which each deal begins.
    pub(super) deals: Vec<usize>,
    pub(super) last: usize,
}

impl Steps {
    pub(in crate::room) fn of(record: &Record) -> Option<Steps> {
        let starts = record::replay(record).ok()?.deal_starts;
        let last = record.moves.len() + starts.len().checked_sub(1)?;
        let deals = starts.iter().enumerate().map(|(deal, start)| start + deal).collect();
        Some(Steps { deals, last })
    }

    /// The step at which the move with this index is about to be made.
    pub(in crate::room) fn before(&self, index: usize) -> usize {
        let later_deals = self.deals.iter().enumerate().skip(1);
        index + later_deals.filter(|(deal, start)| **start - deal <= index).count()
    }

    /// The index of the move that leads to `step`. The start of a deal has none.
    pub(super) fn move_to(&self, step: usize) -> Option<usize> {
        let deals = self.deals.iter().filter(|start| **start <= step).count();
        (!self.deals.contains(&step)).then(|| step - deals)
    }

    /// The record up to `step`. In a race that includes the wait which settles the last move.
    pub(in crate::room) fn cut(&self, record: &Record, step: usize) -> Record {
        let mut cut = record.clone();
        let deals = self.deals.iter().filter(|start| **start <= step).count();
        cut.deals.truncate(deals);
        cut.moves.truncate(step + 1 - deals);
        let made = cut.moves.len();
        let mut ticks = cut.ticks.iter();
        let settles =
            ticks.position(|it| it.after > made || (it.after == made && it.tick == Tick::Wake));
        if let Some(index) = settles.filter(|_| step < self.last) {
            cut.ticks.truncate(index + usize::from(made > 0 && cut.ticks[index].after == made));
        }
        cut
    }

    /// The record up to the very moment before the move that leads to `step`, in a match of one deal.
    pub(super) fn about_to(&self, record: &Record, step: usize) -> Record {
        let mut cut = self.cut(record, step.saturating_sub(1));
        let made = cut.moves.len();
        cut.ticks = record.ticks.iter().filter(|it| it.after <= made).cloned().collect();
        cut
    }

    pub(super) fn ends_a_deal(&self, step: usize) -> bool {
        step == self.last || self.deals.contains(&(step + 1))
    }

    /// Every step of as many of the last deals as have at most `steps` together, after the ends of
    /// at most `ends` earlier deals. If even the last deal has more, its beginning is left out.
    pub(super) fn chosen(&self, steps: usize, ends: usize) -> Vec<usize> {
        let earliest = (self.last + 1).saturating_sub(steps);
        let first = self.deals.iter().copied().find(|start| *start >= earliest).unwrap_or(earliest);
        let earlier = Vec::from_iter((0..first).filter(|step| self.ends_a_deal(*step)));
        earlier[earlier.len().saturating_sub(ends)..]
            .iter()
            .copied()
            .chain(first..=self.last)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_match_keeps_its_last_deals_whole_and_the_ends_of_some_before_them() {
        let steps = Steps { deals: vec![0, 3, 6, 9], last: 11 };
        assert_eq!(steps.chosen(12, 2), Vec::from_iter(0..=11));
        assert_eq!(steps.chosen(8, 2), [2, 5, 6, 7, 8, 9, 10, 11]);
        assert_eq!(steps.chosen(3, 2), [5, 8, 9, 10, 11]);
        assert_eq!(steps.chosen(2, 1), [8, 10, 11]);
    }
}
