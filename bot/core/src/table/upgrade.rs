//! Reads snapshots of format 1, in which a match had no history.

use serde::Deserialize;
use serde_json::Value;

use super::history::{Change, History};
use super::{Chair, End, Presence, Stage, Table};
use crate::games::Scorecard;
use crate::ids::{Occupant, PlayerId};

/// A person's sum over the hands of a sitting.
#[derive(Deserialize)]
struct Share {
    player: PlayerId,
    hands: usize,
    points: i32,
}

impl Table {
    pub fn from_format_1(snapshot: &str) -> serde_json::Result<Table> {
        let old: Value = serde_json::from_str(snapshot)?;
        let mut table = Table::deserialize(&old)?;
        let (play, old) = match &mut table.stage {
            Stage::Ongoing(play) => (play, &old["stage"]["Ongoing"]),
            Stage::Finished(play) => (play, &old["stage"]["Finished"]),
            Stage::Open | Stage::Closed(_) => return Ok(table),
        };
        let (shares, leavers) =
            (Vec::deserialize(&old["shares"])?, Vec::deserialize(&old["leavers"])?);
        play.history = history(&table.chairs, &shares, &leavers, &play.game.scorecard());
        play.end = play.game.outcome().map(|_| End::PlayedOut);
        Ok(table)
    }
}

/// A history that gives everyone the points and the standing that they had.
fn history(chairs: &[Chair], shares: &[Share], leavers: &[PlayerId], card: &Scorecard) -> History {
    let (mut history, scored) = (History::default(), card.deals.len());
    let seat_of = |player| chairs.iter().position(|chair| chair.who() == Occupant::Person(player));
    let seat = |index: usize| Change::Seated(bettler_engine::Seat(index as u8));
    // Those whose seat was taken over. Which one it was is not known.
    for share in shares.iter().filter(|share| seat_of(share.player).is_none()) {
        let who = Occupant::Person(share.player);
        history.add(who, seat(0), 0, true);
        history.add(who, Change::Left, 0, true);
    }
    for (index, chair) in chairs.iter().enumerate() {
        history.add(chair.who(), seat(index), 0, false);
    }
    // The count was not kept, and too low a one would take a win from those who stay.
    history.moves = u32::MAX / 2;
    for &player in leavers.iter().filter(|&&player| seat_of(player).is_some()) {
        // Outside a sitting, whoever was away scored nothing at all.
        let nothing = (!card.by_hand).then(|| Change::PointsFromFormat1(vec![Some(0); scored]));
        for what in [Change::Left, Change::StandIn].into_iter().chain(nothing) {
            history.add(Occupant::Person(player), what, scored, card.dealt);
        }
    }
    for person in chairs.iter().filter_map(Chair::person) {
        if person.presence == Presence::Kicked && !leavers.contains(&person.id) {
            let removed = Change::Removed { by: Vec::new() };
            history.add(Occupant::Person(person.id), removed, scored, card.dealt);
        }
    }
    for share in shares {
        // Their seat's last hands, with the first making up for whatever was not theirs.
        let paid = |row: &Vec<Option<i32>>| *row.get(seat_of(share.player)?)?;
        let own = card.deals.iter().skip(scored.saturating_sub(share.hands));
        let mut own: Vec<_> = own.map(|row| paid(row).unwrap_or(0)).collect();
        let missing = share.points - own.iter().sum::<i32>();
        own.iter_mut().take(1).for_each(|first| *first += missing);
        let points = vec![None; scored - own.len()].into_iter().chain(own.into_iter().map(Some));
        let carried = Change::PointsFromFormat1(points.collect());
        history.add(Occupant::Person(share.player), carried, scored, card.dealt);
    }
    history
}
