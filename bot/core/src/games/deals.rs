//! What each deal of a record came to. A deal that is thrown in has no row in the scorecard.

use bettler_engine::record::{self, Record};
use bettler_engine::{Seat, Viewer};

use super::Presenter;

pub struct DealOutcome {
    /// The index of its first move in the record.
    pub first_move: usize,
    /// Its row in the scorecard, or else the row of the next deal that is scored.
    pub row: usize,
    pub end: DealEnd,
    /// What equal players average in it.
    pub(super) par: f32,
}

pub enum DealEnd {
    /// The points of each seat; `None` for one that sat out.
    Scored(Vec<Option<i32>>),
    ThrownIn,
    /// The match ended first.
    Unfinished,
}

impl DealOutcome {
    pub fn points(&self, seat: Seat) -> Option<i32> {
        let DealEnd::Scored(points) = &self.end else { return None };
        *points.get(seat.index())?
    }
}

/// Of every deal in which a move was made.
pub(super) fn outcomes<G: Presenter>(record: &Record) -> Vec<DealOutcome> {
    let Ok((game, replay)) = record::restore::<G>(record) else { return Vec::new() };
    let card = G::scorecard(&game.view(Viewer::Public));
    let (mut starts, mut indexes) = (Vec::new(), 0..);
    let followed = record::follow::<G>(record, &mut |game, _, _| {
        let index = indexes.next().filter(|index| replay.deal_starts.contains(index));
        starts.extend(index.map(|it| (it, G::scorecard(&game.view(Viewer::Public)).deals.len())));
    });
    let outcome = |(deal, &(first_move, row)): (usize, &(usize, usize))| {
        let rows_after = starts.get(deal + 1).map_or(card.deals.len(), |(_, row)| *row);
        let end = match card.deals.get(row).filter(|_| row < rows_after) {
            Some(points) => DealEnd::Scored(points.clone()),
            None if deal < replay.deal_scores.len() => DealEnd::ThrownIn,
            None => DealEnd::Unfinished,
        };
        let points = card.deals.get(row).or(card.deals.last()).into_iter().flatten().flatten();
        let par = points.clone().sum::<i32>() as f32 / points.count().max(1) as f32;
        DealOutcome { first_move, row, end, par }
    };
    followed.map_or_else(|_| Vec::new(), |_| starts.iter().enumerate().map(outcome).collect())
}
