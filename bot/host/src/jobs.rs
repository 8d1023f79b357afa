//! Runs the stored jobs as they come due, one at a time and each once.
//!
//! A handler has its effect in one commit, made of [`Changes::ending`] its job. So after a crash the
//! job has either had its whole effect and is gone, or had none and runs again. A job that was due
//! while the process was down runs at the next start, so a handler goes by the time at which it runs.
//! A job that is added just as one of its name ends has to differ from it, in its time or its body.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::FutureExt;

use crate::club;
use crate::live::JOB_RETRY;
use crate::opponents;
use crate::refusal::{Refusal, Result};
use crate::request::State;
use crate::store::{Changes, CommitError, Job, StoreError, StoredJob};

const AFTER_A_PANIC: Duration = Duration::from_secs(60 * 60);

/// `changes` end the job. If the handler commits nothing, the job ends all the same, unless it fails
/// in a way that may pass.
async fn dispatch(state: &State, job: Job, mut changes: Changes) -> Result<()> {
    match job {
        Job::Notify(announcement) => crate::room::announce(state, &announcement, changes).await,
        Job::Talk(message) => {
            state.add_talk(&mut changes, vec![*message]);
            state.commit(changes).await
        }
        Job::Daily(job) => crate::daily::run_job(state, job, changes).await,
        Job::Night { id, .. } => club::look(state, id, changes).await,
        Job::NightTable { id, round, index } => {
            club::score_table(state, id, (round, index), changes).await
        }
        Job::Offer(code) => opponents::look_at_offer(state, &code, changes).await,
        Job::Seeks { slow, .. } => opponents::look_at_seeks(state, slow).await,
    }
}

/// Runs all that is due by now.
pub(crate) async fn run_due(state: &State) {
    let (stopped, clock) = (state.services.jobs.stopped.lock().await, &state.services.clock);
    while state.services.jobs.next().is_some_and(|next| next <= clock.now()) {
        state.services.jobs.clear();
        if !*stopped && let Err(error) = run_next(state).await {
            tracing::warn!(%error, "jobs wait for the database");
            state.services.jobs.look_after_a_fault(clock.now());
        }
    }
}

async fn run_next(state: &State) -> Result<(), StoreError> {
    state.talk.settle_doubts().await?;
    let Some(job) = state.services.store.next_job().await? else { return Ok(()) };
    if job.due <= state.services.clock.now() {
        run(state, &job).await?;
    }
    state.services.jobs.look_by(Some(job.due));
    Ok(())
}

async fn run(state: &State, stored: &StoredJob) -> Result<(), StoreError> {
    let (store, ending) = (&state.services.store, Changes::ending(stored));
    match stored.read() {
        Ok(job) => {
            let running = AssertUnwindSafe(dispatch(state, job, ending.clone()));
            let Ok(outcome) = running.catch_unwind().await else {
                tracing::error!(job = stored.name, "a job failed, and makes way for the others");
                return store
                    .postpone_job(stored, state.services.clock.now() + AFTER_A_PANIC)
                    .await;
            };
            if matches!(outcome, Err(Refusal::Fault | Refusal::Busy | Refusal::Outdated)) {
                return store.postpone_job(stored, state.services.clock.now() + JOB_RETRY).await;
            }
        }
        Err(error) => {
            tracing::error!(job = stored.name, %error, "a job that cannot be read is dropped")
        }
    }
    match store.change(&ending).await {
        Err(CommitError::Fault(error)) => Err(error),
        _ => Ok(()),
    }
}
