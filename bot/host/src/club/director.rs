//! The jobs that run a night. Each run does one thing.

use bettler_core::club::{Due, NIGHT_CODE_LENGTH, News, Night, OUTAGE_GRACE, Phase, Status};
use bettler_engine::{Seed, Time};

use super::held::{Held, add_night, look_at};
use super::{boards, tables};
use crate::refusal::Result;
use crate::request::State;
use crate::store::Changes;

/// An id, a code and a seed for a new night.
pub(super) async fn draw(state: &State) -> Result<(i64, String, Seed)> {
    loop {
        let (id, code) = (state.new_id(), state.new_code(NIGHT_CODE_LENGTH));
        if state.services.store.night_by_code(&code).await?.is_none() {
            return Ok((id, code, state.new_seed()));
        }
    }
}

/// Since when people have been able to reach the night at its home, if they can. A round also waits a
/// little for any other platform that its people are on.
fn up_since(held: &Held) -> Option<Time> {
    let (connections, home) = (&held.state.services.connections, &held.night.home().place.platform);
    let mut others = held.night.entrants().filter_map(|it| connections.down_since(&it.platform));
    if connections.down_since(home).is_some()
        || others.any(|since| held.now() < since + OUTAGE_GRACE)
    {
        return None;
    }
    connections.past_outages(home).map(|(_, end)| end).chain([held.state.started_at]).max()
}

/// `ending` ends the job, and fails if a command has replaced that meanwhile. A step is committed all
/// the same, since it may have opened a thread, and saving the night replaces the job anyway.
pub(crate) async fn look(state: &State, id: i64, mut ending: Changes) -> Result<()> {
    let Some(mut held) = Held::load(state, id).await? else { return Ok(()) };
    boards::show(&held);
    let mut changes = Changes::default();
    if tables::direct(&mut held, &mut changes).await? || !changes.talk.is_empty() {
        return held.commit(changes).await;
    }
    let (now, present) = (held.now(), held.with_status(Status::Present));
    let free = match held.night.phase {
        Phase::Break { until } if until <= now => tables::free(&held, &present).await?,
        _ => Vec::new(),
    };
    match held.night.due(now, up_since(&held), free.len()) {
        Due::Nothing => return Ok(()),
        Due::Wait(until) => {
            look_at(state, &mut ending, id, until);
            return state.commit(ending).await;
        }
        Due::OpenTable(index) => return tables::open(&mut held, index, changes).await,
        Due::Remind => {
            held.night.phase = Phase::SignUp { is_reminded: true };
            held.ping(&mut changes, &News::Reminder, &held.with_status(Status::SignedUp));
        }
        Due::OpenCheckIn => {
            held.night.phase = Phase::CheckIn { since: now };
            held.ping(&mut changes, &News::CheckIn, &held.with_status(Status::SignedUp));
        }
        Due::Begin => held.night.start(now)?,
        Due::BeginRound => {
            held.night.begin_round(&free, now);
            tables::tell_the_busy(&held, &present, &free, &mut changes);
        }
        Due::EndRound => {
            held.night.end_round(now, &state.services.settings);
            changes.release_matches(&held.night.event());
        }
        Due::EndEarly => held.night.end_early(),
        Due::Finish => held.night.finish(),
        Due::CallOff { had_too_few } => held.night.close(Phase::CalledOff { had_too_few }),
    }
    tell_of_the_end(&held, &mut changes);
    add_next_week(state, &held.night, &mut changes).await?;
    held.commit(changes).await
}

/// Reaches those who would wait in vain for a night that has ended, or not see how it did.
pub(super) fn tell_of_the_end(held: &Held, changes: &mut Changes) {
    match held.night.phase {
        Phase::CalledOff { .. } => {
            let entrants: Vec<_> = held.night.entrants().map(|entry| entry.player).collect();
            if !entrants.is_empty() {
                held.ping(changes, &News::CalledOff, &entrants);
            }
        }
        Phase::Over => {
            for player in held.night.standings().into_iter().map(|line| line.player) {
                if held.night.entry(player).is_some_and(|entry| entry.from.is_none()) {
                    held.tell(changes, &News::Over(player), player);
                }
            }
        }
        _ => {}
    }
}

/// For a night that has just changed: if it has ended, and is weekly, opens the next one's sign-up.
pub(super) async fn add_next_week(
    state: &State,
    night: &Night,
    changes: &mut Changes,
) -> Result<()> {
    if night.is_open() || night.weekly.is_none() {
        return Ok(());
    }
    let (policy, home) = (state.services.store.policy(&night.server).await?, night.home());
    let is_allowed =
        policy.allows_games(&home.place, home.parent.as_ref()) && state.is_listed(&night.server);
    let (zone, now) = (policy.zone.unwrap_or_default(), state.services.clock.now());
    if let Some(next) = night.next_week(draw(state).await?, zone, now).filter(|_| is_allowed) {
        add_night(state, changes, &next);
    }
    Ok(())
}

/// The match of the table with `index` in the round with `number` has ended.
pub(crate) async fn score_table(
    state: &State,
    id: i64,
    (number, index): (usize, usize),
    mut changes: Changes,
) -> Result<()> {
    let Some(mut held) = Held::load(state, id).await? else { return Ok(()) };
    let ending =
        state.services.store.event_match(&held.night.event(), &Night::slot(number, index)).await?;
    let absent = held.night.score_table(number, index, ending.as_ref());
    if number < held.night.format.rounds && !held.night.is_ending {
        absent.into_iter().for_each(|player| held.tell(&mut changes, &News::Absent, player));
    }
    held.commit(changes).await
}
