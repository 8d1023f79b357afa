//! Keeps the messages of the nights current.

use std::sync::Arc;

use bettler_core::club::board;
use bettler_core::ids::TableId;
use bettler_core::port::Place;
use bettler_core::table::TableEvent;

use super::held::{Held, look_at};
use crate::outbox::Shown;
use crate::refusal::Result;
use crate::request::State;
use crate::store::{Changes, CommitError, NightRow, StoreError};

/// Once a night has ended and that is shown, its messages stay as they are.
pub(super) fn show(held: &Held) {
    let (services, night) = (&held.state.services, &held.night);
    let id = TableId::of_board(night.id);
    if night.is_open() && !services.outbox.serves(id) {
        services.outbox.open(id, held.state.nights.sender.clone(), Shown::Nothing);
    }
    let parts = board(night, &held.roster, &services.platforms);
    services.outbox.publish(id, parts, Vec::new(), !night.is_open());
}

/// Takes up the nights from before a restart.
pub(crate) async fn resume_nights(state: &State) -> Result<(), StoreError> {
    let (services, mut changes) = (&state.services, Changes::default());
    let nights = services.store.resumable_nights().await?;
    for &id in &nights {
        let shown = services.store.board_messages(id).await?;
        services.outbox.open(
            TableId::of_board(id),
            state.nights.sender.clone(),
            Shown::AtLeast(shown),
        );
        look_at(state, &mut changes, id, services.clock.now());
    }
    match nights.is_empty() {
        false if let Err(CommitError::Fault(error)) = services.store.change(&changes).await => {
            Err(error)
        }
        _ => Ok(()),
    }
}

/// For nights in which someone has another name now, or is gone.
pub(crate) async fn show_anew(state: &State, mut nights: Vec<NightRow>) -> Result<()> {
    let (mut changes, now) = (Changes::default(), state.services.clock.now());
    nights.retain(|night| night.is_open);
    nights.iter().for_each(|night| look_at(state, &mut changes, night.id, now));
    if nights.is_empty() { Ok(()) } else { state.commit(changes).await }
}

/// Moves the nights of a place that another has replaced.
pub(crate) async fn follow_places(state: Arc<State>) {
    let mut events = state.nights.events.lock().await;
    while let Some(event) = events.recv().await {
        if let TableEvent::PlaceMoved { old, new } = *event
            && move_nights(&state, &old, &new).await.is_err()
        {
            tracing::warn!("a club night stays in a place that was replaced");
        }
    }
}

async fn move_nights(state: &State, old: &Place, new: &Place) -> Result<()> {
    for row in state.services.store.nights_in(old).await?.into_iter().filter(|it| it.is_open) {
        if let Some(mut held) = Held::load(state, row.id).await? {
            held.night.move_place(old, new);
            held.commit(Changes::default()).await?;
        }
    }
    Ok(())
}
