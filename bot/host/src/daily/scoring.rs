//! From an attempt's match to its score.

use std::time::Duration;

use bettler_core::daily::{Day, Score};
use bettler_core::port::Platform;
use bettler_core::table::TableRefusal;
use bettler_engine::Time;

use super::results::own_card;
use crate::live::TableHandle;
use crate::refusal::Result;
use crate::request::{Context, State};
use crate::room::direct_note;
use crate::store::{Attempt, AttemptState, Changes};

/// A table closes on time unless the bot or its platform is down.
const LATE: Duration = Duration::from_secs(60);

pub(super) async fn table_of(state: &State, attempt: &Attempt) -> Result<TableHandle> {
    let (event, slot) = attempt.slot();
    let id = state.services.store.event_table(&event, &slot).await?;
    state.tables.get(id.ok_or(TableRefusal::Closed)?).await
}

/// The actor's attempts from `first` to `last`, the latest first. One whose match has just ended is
/// scored now, since they may be quicker than its job.
pub(super) async fn attempts(cx: &Context<'_>, first: Day, last: Day) -> Result<Vec<Attempt>> {
    let mut attempts = cx.store.attempts(cx.profile.id, first, last).await?;
    for attempt in &mut attempts {
        score(cx.state, attempt).await?;
    }
    Ok(attempts)
}

/// Scores `attempt` if it is open and its match has ended. It can be repeated without harm.
async fn score(state: &State, attempt: &mut Attempt) -> Result<()> {
    let (store, (event, slot)) = (&state.services.store, attempt.slot());
    if attempt.state == AttemptState::Open
        && let Some((ending, at)) = store.event_ending(&event, &slot).await?
        && let Some((deal, _)) = store.daily_deal(attempt.day, attempt.game).await?
    {
        let (score, mut changes) = (Score::of(&ending, deal.length()), Changes::default());
        attempt.state = outcome(&score, at, attempt.day);
        changes.end_attempt(attempt, &score, at);
        state.commit(changes).await?;
    }
    Ok(())
}

fn outcome(score: &Score, ended_at: Time, day: Day) -> AttemptState {
    match score.total() {
        _ if ended_at > day.closes() + LATE => AttemptState::Void,
        Some(_) => AttemptState::Finished,
        None => AttemptState::Unfinished,
    }
}

/// The job. Where the table has no button for the result, it comes by DM, but nobody is woken because
/// their day has closed.
pub(super) async fn score_and_tell(
    state: &State,
    id: i64,
    platform: &Platform,
    mut changes: Changes,
) -> Result<()> {
    let services = &state.services;
    let Some(mut attempt) = services.store.attempt(id).await? else { return Ok(()) };
    score(state, &mut attempt).await?;
    let reader = services.store.profile(attempt.player, Some(platform)).await?;
    let Some(locale) = services.locale_on(&reader.account.platform) else { return Ok(()) };
    if !locale.can(|it| it.buttons) && services.clock.now() < attempt.day.closes() {
        let card = own_card(state, &attempt, locale.read_by(&reader.preferences)).await?;
        state.add_talk(&mut changes, vec![direct_note(&reader, card.into())]);
    }
    state.commit(changes).await
}
