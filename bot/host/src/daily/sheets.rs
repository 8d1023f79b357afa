//! Reads the ranks of a day, with the names that their readers may know.

use bettler_core::daily::{Day, Ranked, Row, Sheet, rank};
use bettler_core::ids::{GameKind, PlayerId};

use crate::refusal::Result;
use crate::store::{Readers, Store};

/// As many as a picture holds.
pub(super) const MOST_ROWS: usize = 11;

/// A sheet that has no rows yet and shows no points, and everyone who is ranked.
pub(super) async fn read(store: &Store, day: Day, game: GameKind) -> Result<(Sheet, Vec<Ranked>)> {
    let expert = store.daily_deal(day, game).await?.and_then(|(_, expert)| expert);
    let all = rank(store.daily_field(day, game).await?);
    let (field, rows) = (all.len(), Vec::new());
    Ok((Sheet { day, game, expert, field, listed: 0, rows, shows_points: false }, all))
}

/// Those of `all` who are in the ranks of `server`, ranked among themselves.
pub(super) async fn of_server(
    store: &Store,
    server: &str,
    day: Day,
    mut all: Vec<Ranked>,
) -> Result<Vec<Ranked>> {
    let listed = store.listed_in(server, day).await?;
    all.retain(|it| listed.contains(&it.player));
    let ranks: Vec<_> = all.iter().map(|it| it.rank).collect();
    all.iter_mut().for_each(|it| it.rank = 1 + ranks.partition_point(|rank| *rank < it.rank));
    Ok(all)
}

/// Gives `sheet` the first `most` of `list`, and the row of `own` wherever that is.
pub(super) async fn fill(
    store: &Store,
    sheet: &mut Sheet,
    list: Vec<Ranked>,
    most: usize,
    own: Option<PlayerId>,
    readers: Readers<'_>,
) -> Result<()> {
    sheet.listed = list.len();
    for (index, ranked) in list.into_iter().enumerate() {
        let is_own = Some(ranked.player) == own;
        if index < most || is_own {
            let name = store.name_for(ranked.player, readers).await?.filter(|it| !it.is_empty());
            sheet.rows.push(Row { ranked, name, is_own });
        }
    }
    Ok(())
}
