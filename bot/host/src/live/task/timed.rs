//! The inputs that time and the platforms' connections bring.

use bettler_core::table::{CommittedTable, Input, Outage, Table, TableEvent};
use bettler_engine::Time;

use super::Broken;
use crate::connections::BRIEF_OUTAGE;
use crate::live::Services;
use crate::live::pending_move::PendingMove;

/// When [`next`] has something, unless a platform goes down or comes back first.
pub(super) fn due(services: &Services, current: &CommittedTable) -> Option<Time> {
    let (table, automatic) = (&current.table, current.automatic_move(&services.platforms));
    let outage = event(services, current).map(|(at, _)| at);
    let computer = table.computer_turn().map(|turn| turn.play_at);
    [outage, table.deadline(), computer, automatic.map(|(_, at)| at)].into_iter().flatten().min()
}

/// The next input that no person brings. It is safe to cancel.
pub(super) async fn next(
    services: &Services,
    current: &CommittedTable,
    pending_move: &mut PendingMove,
) -> Result<Input, Broken> {
    let table = &current.table;
    let (automatic, automatic_at) = current.automatic_move(&services.platforms).unzip();
    loop {
        let changed = services.connections.changed();
        let (due, event) = event(services, current).unzip();
        tokio::select! {
            biased;
            () = services.clock.sleep_until(due) => return event.map(Input::Event).ok_or(Broken),
            () = services.clock.sleep_until(automatic_at) => return automatic.ok_or(Broken),
            input = next_in_play(services, table, pending_move) => return input,
            () = changed => {}
        }
    }
}

async fn next_in_play(
    services: &Services,
    table: &Table,
    pending_move: &mut PendingMove,
) -> Result<Input, Broken> {
    let clock = &services.clock;
    let wake = async {
        clock.sleep_until(table.deadline()).await;
        let outage = match table.expiry().filter(|at| *at <= clock.now()) {
            Some(at) => outage_after_check(services, table, at).await,
            // A race cannot wait for a check. Its adapter reports a gap instead.
            None if table.is_racing() => unreported_outage(services, table),
            None => None,
        };
        outage.unwrap_or(Input::Wake)
    };
    let computer = async {
        let Some(turn) = table.computer_turn() else { return std::future::pending().await };
        if !turn.think_early {
            clock.sleep_until(Some(turn.play_at)).await;
            if let Some(outage) = outage_after_check(services, table, turn.play_at).await {
                return Ok(outage);
            }
        }
        pending_move.start(table, turn.prompt, &services.computers);
        clock.sleep_until(Some(turn.play_at)).await;
        let notation = pending_move.finish().await.ok_or(Broken)?;
        Ok(Input::Computer { prompt: turn.prompt, notation })
    };
    tokio::select! {
        biased;
        input = wake => Ok(input),
        input = computer => input,
    }
}

/// The next event that the table has to hear of, and when.
fn event(services: &Services, current: &CommittedTable) -> Option<(Time, TableEvent)> {
    let schedule = current.schedule_event().map(|event| (Time(0), event));
    schedule.or_else(|| outage_event(services, &current.table))
}

/// The event that brings the table up to date on outages, and when to give it.
fn outage_event(services: &Services, table: &Table) -> Option<(Time, TableEvent)> {
    match (outage(services, table), &table.outage) {
        (Some(outage), None) => Some((outage.since + BRIEF_OUTAGE, TableEvent::Outage(outage))),
        (Some(outage), Some(known)) => {
            (outage.platforms != known.platforms).then_some((Time(0), TableEvent::Outage(outage)))
        }
        (None, Some(known)) => {
            Some((Time(0), TableEvent::Interrupted { from: known.since, to: services.clock.now() }))
        }
        (None, None) => None,
    }
}

fn outage(services: &Services, table: &Table) -> Option<Outage> {
    let needed = table.needed_platforms().into_iter();
    let down = needed.filter_map(|it| Some((services.connections.down_since(it)?, it.clone())));
    let (times, platforms): (Vec<_>, _) = down.unzip();
    Some(Outage { since: times.into_iter().min()?, platforms })
}

/// A dead connection looks like people who do nothing, so the platforms are asked before anyone's
/// time runs out `at` that moment.
async fn outage_after_check(services: &Services, table: &Table, at: Time) -> Option<Input> {
    for platform in table.needed_platforms() {
        services.connections.check(platform, at).await;
    }
    unreported_outage(services, table)
}

/// An outage that the table has to hear of before it counts time against anyone.
fn unreported_outage(services: &Services, table: &Table) -> Option<Input> {
    if table.outage.is_some() {
        return None;
    }
    let platforms = table.needed_platforms().into_iter();
    let past = platforms.flat_map(|platform| services.connections.past_outages(platform));
    let past = past.filter(|(_, to)| *to > table.made_up_to).min_by_key(|(_, to)| *to);
    let past = past.map(|(from, to)| TableEvent::Interrupted { from, to });
    past.or_else(|| outage(services, table).map(TableEvent::Outage)).map(Input::Event)
}
