//! Opens the tables of a round, and brings them into line with their night.

use bettler_core::club::{News, Night, Phase, Status, TableState};
use bettler_core::ids::PlayerId;
use bettler_core::prose::{Locale, say};
use bettler_core::table::{Chair, Direction, Table, TableEvent, TableRefusal, TableSpec};
use bettler_engine::{Seat, Time};

use super::held::{Held, NOBODY};
use crate::live::{TableHandle, TaskMessage};
use crate::refusal::{Refusal, Result};
use crate::store::{Changes, Job};

/// Those of `players` who are present and in reach, and have room for one more table.
pub(super) async fn free(held: &Held<'_>, players: &[PlayerId]) -> Result<Vec<PlayerId>> {
    let (present, mut free) = (held.with_status(Status::Present), Vec::new());
    for &player in players.iter().filter(|it| present.contains(it) && is_in_reach(held, **it)) {
        match held.state.check_room(player, !held.night.format.is_league(), None).await {
            Ok(()) => free.push(player),
            Err(Refusal::Fault) => return Err(Refusal::Fault),
            Err(_) => {}
        }
    }
    Ok(free)
}

fn is_in_reach(held: &Held, player: PlayerId) -> bool {
    let connections = &held.state.services.connections;
    held.night.entry(player).is_some_and(|entry| connections.down_since(&entry.platform).is_none())
}

/// Tells those of `players` who get no seat only because they have one elsewhere.
pub(super) fn tell_the_busy(
    held: &Held,
    players: &[PlayerId],
    free: &[PlayerId],
    changes: &mut Changes,
) {
    for player in held.with_status(Status::Present) {
        if players.contains(&player) && !free.contains(&player) && is_in_reach(held, player) {
            held.tell(changes, &News::Busy, player);
        }
    }
}

/// Opens the planned table with `index`, or first its thread.
pub(super) async fn open(held: &mut Held<'_>, index: usize, mut changes: Changes) -> Result<()> {
    let (state, number) = (held.state, held.night.rounds.len());
    let (services, home) = (&state.services, held.night.home().clone());
    let locale = Locale::neutral().speaking(home.language);
    let Some(round) = held.night.round() else { return Ok(()) };
    let (players, lacks_threads) = (round.tables[index].players(), round.lacks_threads);
    let is_there =
        |it: &PlayerId| held.night.entry(*it).is_some_and(|it| it.from == held.night.threads_in);
    let channel =
        held.night.threads_in.clone().filter(|_| !lacks_threads && players.iter().any(is_there));
    let name = |key| {
        say!(locale, key, title = held.night.title(locale), round = number, table = index + 1)
            .to_string()
    };
    match (held.night.thread(index), channel) {
        // Someone has opened a table of their own there.
        (Some(thread), _) if services.store.table_in(thread).await?.is_some() => {
            held.night.set_thread(index, None);
            return held.commit(changes).await;
        }
        (None, Some(channel)) => {
            let thread =
                services.connections.open_thread(&channel, &name("club-thread-name")).await;
            held.night.rounds[number - 1].lacks_threads = thread.is_none();
            held.night.set_thread(index, thread);
            return held.commit(changes).await;
        }
        _ => {}
    }
    let (free, format) = (free(held, &players).await?, &held.night.format);
    let spec = state.new_table(format.game, format.options.clone(), held.night.server.clone());
    let spec = TableSpec { name: Some(name("club-table-name")), ..spec };
    let withheld_until = Time(if format.is_duplicate { i64::MAX } else { 0 });
    tell_the_busy(held, &players, &free, &mut changes);
    let Some(spec) = held.night.open_table(index, &free, spec, services.clock.now()) else {
        return held.commit(changes).await;
    };
    let ended = Job::NightTable { id: held.night.id, round: number, index };
    changes.follow_table(&held.night.event(), &Night::slot(number, index), &ended, withheld_until);
    held.call_to_thread(&mut changes, index, &free);
    held.save(&mut changes);
    match state.open_table(spec, changes).await {
        // That has changed since it was checked, so the job is tried again.
        Err(Refusal::Table(TableRefusal::SeatedElsewhere | TableRefusal::PlaceTaken)) => {
            Err(Refusal::Busy)
        }
        opened => opened.map(drop),
    }
}

async fn tell(table: &TableHandle, direction: Direction) {
    table.tell(TaskMessage::Event(TableEvent::Directed(direction))).await;
}

/// The table with `index` in the latest round.
async fn find(held: &Held<'_>, index: usize) -> Result<Result<TableHandle>> {
    let (event, slot) = (held.night.event(), Night::slot(held.night.rounds.len(), index));
    let id = held.state.services.store.event_table(&event, &slot).await?;
    let Some(id) = id else { return Ok(Err(TableRefusal::Closed.into())) };
    match held.state.tables.get(id).await {
        Err(Refusal::Fault) => Err(Refusal::Fault),
        found => Ok(found),
    }
}

/// The tables of the round that are playing, each with its index.
pub(super) async fn playing(held: &Held<'_>) -> Result<Vec<(usize, Result<TableHandle>)>> {
    let mut found = Vec::new();
    for (index, table) in held.night.round().into_iter().flat_map(|it| it.tables.iter().enumerate())
    {
        if matches!(table.state, TableState::Playing) {
            found.push((index, find(held, index).await?));
        }
    }
    Ok(found)
}

/// Tells the tables what they have yet to do. It goes by how they are, so whatever a crash has lost is
/// told again. Returns whether the night has changed.
pub(super) async fn direct(held: &mut Held<'_>, changes: &mut Changes) -> Result<bool> {
    if held.night.format.is_duplicate && held.night.phase != Phase::Round {
        reveal(held).await?;
    }
    let (mut tables, mut is_complete) = (Vec::new(), true);
    for (index, table) in playing(held).await? {
        match table {
            Ok(table) if table.current().table.is_live() => tables.push((index, table)),
            // It would keep the others waiting until the next start.
            Err(Refusal::Suspended) => {
                held.night.score_table(held.night.rounds.len(), index, None);
                held.announce(changes, &News::TableLost(index), NOBODY);
                return Ok(true);
            }
            // Its match has ended, and the job that tells of that is still to run.
            _ => is_complete = false,
        }
    }
    let is_paused = held.night.paused_at.is_some();
    for (_, table) in &tables {
        let current = table.current();
        let Some(play) = current.table.ongoing() else { continue };
        if play.paused_at.is_some() != is_paused {
            tell(table, if is_paused { Direction::Pause } else { Direction::Resume }).await;
        }
        let home = &held.night.home().place.platform;
        let elsewhere =
            current.table.outage.as_ref().filter(|it| !is_paused && !it.platforms.contains(home));
        if held.night.is_ending
            || elsewhere.is_some_and(|it| held.night.gives_up_on(it.since, held.now()))
        {
            tell(table, Direction::LastDeal).await;
        }
    }
    let has_changed = take_out(held, &tables, changes).await?;
    let is_planned = |it: &TableState| matches!(it, TableState::Planned);
    if is_complete
        && !held.night.round().is_some_and(|it| it.tables.iter().any(|it| is_planned(&it.state)))
    {
        seat_latecomers(held, &tables, changes).await?;
    }
    Ok(has_changed)
}

/// Shows the matches of a duplicate round that all its tables have played.
async fn reveal(held: &Held<'_>) -> Result<()> {
    for index in 0..held.night.round().map_or(0, |round| round.tables.len()) {
        let (event, slot) = (held.night.event(), Night::slot(held.night.rounds.len(), index));
        if let Ok(table) = find(held, index).await?
            && table.current().table.is_concealed()
            && let Some(ending) = held.state.services.store.event_match(&event, &slot).await?
        {
            tell(&table, Direction::Reveal(Box::new(ending))).await;
        }
    }
    Ok(())
}

/// Whether `player` has had a seat in this round, or is about to.
pub(super) fn is_seated(night: &Night, tables: &[(usize, TableHandle)], player: PlayerId) -> bool {
    let sits = |table: &Table| table.has_played(player) || table.is_waiting(player);
    night.round().is_some_and(|round| round.tables.iter().any(|it| it.players().contains(&player)))
        || tables.iter().any(|(_, table)| sits(&table.current().table))
}

/// Has `seat` go to `player`, or to a computer, at the next deal.
async fn reseat(
    held: &Held<'_>,
    (index, table): &(usize, TableHandle),
    seat: Seat,
    player: Option<PlayerId>,
    changes: &mut Changes,
) {
    let entry = player.and_then(|player| held.night.entry(player));
    let entrant = entry.map(|entry| entry.entrant(&held.night, held.night.thread(*index)));
    tell(table, Direction::Reseat(seat, entrant)).await;
    if let Some(player) = player.filter(|player| table.current().table.is_waiting(*player)) {
        table.tell(TaskMessage::ReloadProfiles).await;
        held.call_to_thread(changes, *index, &[player]);
    }
}

/// Takes those who have left or were replaced from their tables. Returns whether any is out now.
async fn take_out(
    held: &mut Held<'_>,
    tables: &[(usize, TableHandle)],
    changes: &mut Changes,
) -> Result<bool> {
    let mut has_changed = false;
    for (player, status) in
        held.night.entries.iter().map(|it| (it.player, it.status)).collect::<Vec<_>>()
    {
        let at = tables.iter().find(|(_, table)| table.current().table.anyone(player).is_some());
        let seat = at.and_then(|(_, table)| table.current().table.seat_of(player));
        let is_out = match (status, at, seat) {
            (Status::SignedUp | Status::Present | Status::Out, ..) => continue,
            (_, None, _) => true,
            (Status::Replaced(by), Some(at), Some(seat)) => {
                let by = by.filter(|it| !is_seated(&held.night, tables, *it));
                reseat(held, at, seat, free(held, by.as_slice()).await?.pop(), changes).await;
                let table = &at.1.current().table;
                table.changes_hands(seat) || !table.deals_again() || table.seat_of(player).is_none()
            }
            (_, Some((_, table)), _) => {
                tell(table, Direction::Withdraw(player)).await;
                let table = &table.current().table;
                !table.is_live()
                    || !(table.is_waiting(player) || table.players().any(|it| it.id == player))
            }
        };
        if is_out {
            held.night.set_status(player, Status::Out);
            has_changed = true;
        }
    }
    Ok(has_changed)
}

/// Gives computers' seats to those who have none in this round, where the fewest people sit. The
/// seats of those who have dropped out go last.
async fn seat_latecomers(
    held: &Held<'_>,
    tables: &[(usize, TableHandle)],
    changes: &mut Changes,
) -> Result<()> {
    let mut late = held.with_status(Status::Present);
    late.retain(|player| !tables.is_empty() && !is_seated(&held.night, tables, *player));
    for player in free(held, &late).await? {
        let seats = tables.iter().filter_map(|at| {
            let table = &at.1.current().table;
            let is_open = table.deals_again() && !table.is_deserted();
            let is_spare = |(seat, chair): &(Seat, &Chair)| {
                let entry = chair.person().and_then(|it| held.night.entry(it.id));
                chair.player().is_none()
                    && !table.changes_hands(*seat)
                    && entry.is_none_or(|it| it.status == Status::Out)
            };
            let spare =
                table.seats().filter(is_spare).map(|(seat, it)| (it.person().is_some(), seat));
            let (was_left, seat) = spare
                .min()
                .filter(|_| is_open && !is_next_deal_known(&held.night, tables, at.0))?;
            Some(((was_left, table.players().count() + table.waiting.len()), at, seat))
        });
        let Some((_, at, seat)) = seats.min_by_key(|(order, ..)| *order) else { break };
        reseat(held, at, seat, Some(player), changes).await;
    }
    Ok(())
}

/// Whether another table has had the cards that the one with `index` gets next. A latecomer may have
/// seen them there, as the player that they were before `forget`.
fn is_next_deal_known(night: &Night, tables: &[(usize, TableHandle)], index: usize) -> bool {
    let Some(round) = night.round().filter(|_| night.format.is_duplicate) else { return false };
    let dealt = |index| {
        let current = tables.iter().find(|(it, _)| *it == index).map(|(_, it)| it.current());
        let card = current.and_then(|it| Some(it.table.ongoing()?.game.scorecard()));
        card.map_or(usize::MAX, |card| card.deals.len() + usize::from(card.dealt))
    };
    let is_alike =
        |other: &usize| round.tables[*other].lineup.len() == round.tables[index].lineup.len();
    (0..round.tables.len()).filter(is_alike).any(|other| dealt(other) > dealt(index))
}
