//! The daily deal's commands and jobs.
//!
//! A day's deal is chosen when its first player asks for it, so there is nothing to know before. An
//! attempt is an arranged table that no place shows, and a job scores it when its match has ended.

mod deals;
mod morning;
mod play;
mod results;
mod scoring;
mod sheets;

use bettler_core::ids::GameKind;

use crate::refusal::{DailyRefusal, Result};
use crate::request::{Context, State};
use crate::store::{Changes, DailyJob};

pub(crate) use morning::here;
pub(crate) use play::play;
pub(crate) use results::results;

pub(crate) async fn run_job(state: &State, job: DailyJob, changes: Changes) -> Result<()> {
    match job {
        DailyJob::Expert { day, game, moves } => {
            deals::move_expert(state, day, game, moves, changes).await
        }
        DailyJob::Score { attempt, platform } => {
            scoring::score_and_tell(state, attempt, &platform, changes).await
        }
        DailyJob::Post { server, day } => morning::post(state, &server, day, changes).await,
    }
}

/// The game that the request names, if any. Refuses where there is no daily deal of it, or of any.
fn named_game(cx: &Context) -> Result<Option<GameKind>, DailyRefusal> {
    match cx.parsed.game {
        _ if !cx.locale.can(|it| it.other_places) => Err(DailyRefusal::NeedsChat),
        Some(game) if !game.has_daily() => Err(DailyRefusal::NoSuchGame),
        game => Ok(game),
    }
}
