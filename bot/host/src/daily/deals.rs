//! Choosing a day's deal, and having `expert` play it.

use bettler_core::daily::{Day, Deal, Trial, choose};
use bettler_core::ids::GameKind;
use bettler_engine::Level;
use bettler_engine::search::Effort;

use crate::refusal::{Refusal, Result};
use crate::request::State;
use crate::store::{Changes, DailyJob, Job};

/// The deal of `day`, which is chosen now if nobody has asked for it before.
pub(super) async fn deal_of(state: &State, day: Day, game: GameKind) -> Result<Deal> {
    let services = &state.services;
    let stored = async || Ok::<_, Refusal>(services.store.daily_deal(day, game).await?);
    if let Some((deal, _)) = stored().await? {
        return Ok(deal);
    }
    // Those who ask at the same moment wait for one choice.
    let _alone = state.choosing_deal.lock().await;
    if let Some((deal, _)) = stored().await? {
        return Ok(deal);
    }
    let (seed, settings) = (state.new_seed(), services.settings.clone());
    let chosen = tokio::task::spawn_blocking(move || choose(game, seed, &settings)).await;
    let Ok(Some(deal)) = chosen else {
        tracing::error!(game = game.name(), "no daily deal could be chosen");
        return Err(Refusal::Fault);
    };
    let mut changes = Changes::default();
    changes.add_daily_deal(day, &deal);
    plan_expert(state, &mut changes, day, game, Vec::new());
    state.commit(changes).await.map(|()| deal)
}

fn plan_expert(state: &State, changes: &mut Changes, day: Day, game: GameKind, moves: Vec<String>) {
    let (name, now) = (format!("daily:expert:{day}:{}", game.name()), state.services.clock.now());
    changes.schedule(&name, now, None, &Job::Daily(DailyJob::Expert { day, game, moves }));
}

/// The job. It makes one move, so that other jobs wait for no more than one search.
pub(super) async fn move_expert(
    state: &State,
    day: Day,
    game: GameKind,
    mut moves: Vec<String>,
    mut changes: Changes,
) -> Result<()> {
    let services = &state.services;
    let Some((deal, _)) = services.store.daily_deal(day, game).await? else { return Ok(()) };
    let share = services.settings.effort;
    let work = move |full: &Effort| {
        let mut trial = Trial::begin(&deal)?;
        moves.iter().try_for_each(|notation| trial.decide(notation))?;
        if trial.score().is_none() {
            let effort = Effort { playouts: full.playouts * share / 100, ..*full };
            moves.push(trial.advice(Level::Expert, &effort)?);
            trial.decide(moves.last()?)?;
        }
        Some((trial.score(), moves))
    };
    match services.computers.think_exactly(Level::Expert, work).await.flatten() {
        Some((Some(score), _)) => changes.set_expert_score(day, game, &score),
        Some((None, moves)) => plan_expert(state, &mut changes, day, game, moves),
        None => tracing::error!(game = game.name(), "`expert` could not play the daily deal"),
    }
    state.commit(changes).await
}
