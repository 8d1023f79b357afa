//! How a person has done in each role, from records.

use std::collections::BTreeMap;

use bettler_engine::Viewer;
use bettler_engine::record::{self, Record};

use super::Presenter;

#[derive(Clone, Copy, Default)]
pub struct RoleResults {
    pub deals: u32,
    /// The deals in which they scored more than the table's mean.
    pub above_par: u32,
    pub points: i32,
}

#[derive(Default)]
pub struct Roles {
    /// How often they were asked whether to pick, and how often they did.
    pub asked: u32,
    pub picked: u32,
    /// By the role's place and name.
    pub results: BTreeMap<(u8, &'static str), RoleResults>,
}

/// Adds the deals in which they chose one of the `moves`, which are given by index.
pub(super) fn count<G: Presenter>(roles: &mut Roles, record: &Record, moves: &[usize]) {
    let (mut held, mut indexes) = (BTreeMap::new(), 0..);
    let followed = record::follow::<G>(record, &mut |game, seat, made| {
        if !indexes.next().is_some_and(|index| moves.contains(&index)) {
            return;
        }
        if let Some(picks) = G::picks(made).filter(|_| game.choices(seat).len() > 1) {
            (roles.asked, roles.picked) = (roles.asked + 1, roles.picked + u32::from(picks));
        }
        let view = game.view(Viewer::Seat(seat));
        held.extend(G::role(&view).map(|role| (G::scorecard(&view).deals.len(), (seat, role))));
    });
    let Ok((game, _)) = followed else { return };
    let card = G::scorecard(&game.view(Viewer::Public));
    for (deal, (seat, role)) in held {
        let Some(all) = card.deals.get(deal) else { continue };
        let Some(&Some(points)) = all.get(seat.index()) else { continue };
        let (players, total) = (all.iter().flatten().count() as i32, all.iter().flatten().sum());
        let results = roles.results.entry(role).or_default();
        results.deals += 1;
        results.above_par += u32::from(points * players > total);
        results.points += points;
    }
}
