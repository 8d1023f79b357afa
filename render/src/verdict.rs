//! The picture that ends a deal or a match.

use crate::context::DrawContext;
use crate::error::PaintError;
use crate::ranks;
use crate::scene::{RankRow, Ranks, Verdict, VerdictRow};

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Verdict) -> Result<(), PaintError> {
    let last = |cells: &[String]| cells[cells.len().saturating_sub(4)..].to_vec();
    let row = |(rank, row): (usize, &VerdictRow)| RankRow {
        rank: row.place.unwrap_or(rank),
        player: row.player.clone(),
        cells: last(&row.cells),
        own: row.own,
    };
    let (heading, caption) = (scene.heading.clone(), scene.headline.clone());
    let rows = (1..).zip(&scene.rows).map(row).collect();
    ranks::draw(ctx, &Ranks { heading, caption, columns: last(&scene.columns), rows })
}
