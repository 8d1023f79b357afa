//! The tasks that run beside the tables for as long as the host does.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::AbortHandle;

use crate::clock::{Clock, READ_EVERY};
use crate::club;
use crate::jobs;
use crate::live::{Services, learning};
use crate::request::State;
use crate::store::StoreError;

const EXPIRE_EVERY: Duration = Duration::from_secs(10 * 60);
/// After the tables of a start have drawn their screens.
const FIRST_EXPIRY: Duration = Duration::from_secs(15);
const LEARN_EVERY: Duration = Duration::from_secs(10 * 60);
/// What is sent within this time is saved in one transaction. No game depends on it.
const SAVE_AFTER: Duration = Duration::from_millis(500);
/// A larger transaction would hold up the moves that come meanwhile.
const SAVED_AT_ONCE: usize = 32;
const SAVE_RETRY: Duration = Duration::from_secs(2);

pub(super) fn start(state: &Arc<State>) -> [AbortHandle; 7] {
    let tasks = [
        tokio::spawn(keep_saving(state.clone())),
        tokio::spawn(keep_expiring(state.clone())),
        tokio::spawn(keep_learning(state.services.clone())),
        tokio::spawn(keep_running_jobs(state.clone())),
        tokio::spawn(tend_sleepers(state.clone())),
        tokio::spawn(club::follow_places(state.clone())),
        tokio::spawn(watch_for_freezes(state.services.clock.clone())),
    ];
    tasks.map(|task| task.abort_handle())
}

pub(super) async fn save(state: &State) -> Result<(), StoreError> {
    state.services.outbox.save().await?;
    state.talk.process_receipts().await
}

async fn keep_saving(state: Arc<State>) {
    loop {
        state.services.outbox.unsaved(1).await;
        tokio::time::timeout(SAVE_AFTER, state.services.outbox.unsaved(SAVED_AT_ONCE)).await.ok();
        if let Err(error) = save(&state).await {
            tracing::error!(%error, "the outbox could not be saved");
            tokio::time::sleep(SAVE_RETRY).await;
        }
    }
}

async fn keep_running_jobs(state: Arc<State>) {
    loop {
        state.services.jobs.due(&state.services.clock).await;
        jobs::run_due(&state).await;
    }
}

/// On a manual clock, [`Host::settle`] does this.
async fn tend_sleepers(state: Arc<State>) {
    if !state.services.clock.is_manual() {
        state.tables.clone().tend_sleepers().await;
    }
}

async fn keep_expiring(state: Arc<State>) {
    let mut wait = if state.services.clock.is_manual() { EXPIRE_EVERY } else { FIRST_EXPIRY };
    loop {
        tokio::time::sleep(std::mem::replace(&mut wait, EXPIRE_EVERY)).await;
        state.tables.heartbeat().await;
        if let Err(error) = state.expire().await {
            tracing::warn!(%error, "what has expired could not be removed");
        }
    }
}

async fn keep_learning(services: Arc<Services>) {
    loop {
        tokio::time::sleep(LEARN_EVERY).await;
        if let Err(error) = learning::learn(&services).await {
            tracing::warn!(%error, "the computers could not learn");
        }
    }
}

/// Reads the clock regularly, so that it can tell a frozen process from an idle one.
async fn watch_for_freezes(clock: Clock) {
    loop {
        tokio::time::sleep(READ_EVERY).await;
        clock.now();
    }
}
