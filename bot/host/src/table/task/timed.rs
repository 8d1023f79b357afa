//! The inputs that time and the platforms' connections bring.

use std::time::Duration;

use bettler_engine::Time;

use super::{Broken, Surroundings};
use crate::table::thinker::Thinker;
use crate::table::{Input, Outage, Report, Table};

/// Connections drop and come back all day. A table hears of a shorter outage only if it matters.
const BRIEF_OUTAGE: Duration = Duration::from_secs(30);

/// When [`next`] has something, unless a platform goes down or comes back first.
pub(super) fn due(around: &Surroundings, table: &Table) -> Option<Time> {
    let outage = outage_news(around, table).map(|(at, _)| at);
    [outage, table.deadline(), table.computer_turn().map(|it| it.play_at)]
        .into_iter()
        .flatten()
        .min()
}

/// The next input that no person brings. It is safe to cancel.
pub(super) async fn next(
    around: &Surroundings,
    table: &Table,
    thinker: &mut Thinker,
) -> Result<Input, Broken> {
    loop {
        let changed = around.connections.changed();
        let (due, report) = outage_news(around, table).unzip();
        tokio::select! {
            biased;
            () = around.clock.reach(due) => return report.map(Input::Reported).ok_or(Broken),
            input = next_in_play(around, table, thinker) => return input,
            () = changed => {}
        }
    }
}

async fn next_in_play(
    around: &Surroundings,
    table: &Table,
    thinker: &mut Thinker,
) -> Result<Input, Broken> {
    let clock = &around.clock;
    let wake = async {
        clock.reach(table.deadline()).await;
        let objection = match table.expiry().filter(|at| *at <= clock.now()) {
            Some(at) => checked_objection(around, table, at).await,
            // A race cannot wait for a check. Its adapter reports a gap instead.
            None if table.running().is_some_and(|play| play.race.is_some()) => {
                objection(around, table)
            }
            None => None,
        };
        objection.unwrap_or(Input::Wake)
    };
    let computer = async {
        let Some(turn) = table.computer_turn() else { return std::future::pending().await };
        if !turn.think_early {
            clock.reach(Some(turn.play_at)).await;
            if let Some(objection) = checked_objection(around, table, turn.play_at).await {
                return Ok(objection);
            }
        }
        thinker.start(table, turn.prompt, &around.minds);
        clock.reach(Some(turn.play_at)).await;
        Ok(Input::Computer { prompt: turn.prompt, notation: thinker.finish().await.ok_or(Broken)? })
    };
    tokio::select! {
        biased;
        input = wake => Ok(input),
        input = computer => input,
    }
}

/// What the table does not know of outages that last or lasted, and when to tell it.
fn outage_news(around: &Surroundings, table: &Table) -> Option<(Time, Report)> {
    match (outage(around, table), &table.outage) {
        (Some(outage), None) => Some((outage.since + BRIEF_OUTAGE, Report::Outage(outage))),
        (Some(outage), Some(known)) => {
            (outage.platforms != known.platforms).then_some((Time(0), Report::Outage(outage)))
        }
        (None, Some(known)) => {
            Some((Time(0), Report::Interrupted { from: known.since, to: around.clock.now() }))
        }
        (None, None) => None,
    }
}

fn outage(around: &Surroundings, table: &Table) -> Option<Outage> {
    let down = table
        .needed_platforms()
        .into_iter()
        .filter_map(|platform| Some((around.connections.down_since(platform)?, platform.clone())));
    let (times, platforms): (Vec<_>, _) = down.unzip();
    Some(Outage { since: times.into_iter().min()?, platforms })
}

/// A dead connection looks like people who do nothing, so the platforms are asked before anyone's
/// time runs out `at` that moment.
async fn checked_objection(around: &Surroundings, table: &Table, at: Time) -> Option<Input> {
    for platform in table.needed_platforms() {
        around.connections.check(platform, at).await;
    }
    objection(around, table)
}

/// An outage that the table has to hear of before it counts time against anyone.
fn objection(around: &Surroundings, table: &Table) -> Option<Input> {
    if table.outage.is_some() {
        return None;
    }
    let platforms = table.needed_platforms().into_iter();
    let past = platforms.flat_map(|platform| around.connections.past_outages(platform));
    let past = past.filter(|(_, to)| *to > table.made_up_to).min_by_key(|(_, to)| *to);
    let past = past.map(|(from, to)| Report::Interrupted { from, to });
    past.or_else(|| outage(around, table).map(Report::Outage)).map(Input::Reported)
}
