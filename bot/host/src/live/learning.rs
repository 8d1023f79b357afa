//! Learning from the people who win, while nobody plays.

use bettler_core::ids::GameKind;
use bettler_core::settings::Learning;
use bettler_engine::learning::{Lesson, TRIAL_SEEDS, study, trial};
use bettler_engine::search::Weights;

use super::{LiveTables, Services};
use crate::store::StoreError;

/// How many of the latest wins are learned from.
const WINDOW: i64 = 500;
/// With fewer new wins than this, another try is not worth its time.
const NEW_WINS: i64 = 10;

/// Loads the weights that were learned before. Damaged ones are skipped.
pub(crate) async fn load_weights(services: &Services) -> Result<(), StoreError> {
    let Services { store, settings, computers, .. } = services;
    for game in GameKind::all().filter(|_| settings.learning != Learning::Shipped) {
        let Some(bytes) = store.learned_weights(game).await? else { continue };
        let game = game.name();
        match Weights::from_bytes(&bytes) {
            Ok(weights) if weights.game() == game => computers.adopt(weights),
            _ => {
                tracing::warn!(game, "the learned weights cannot be used, so the shipped ones are")
            }
        }
    }
    Ok(())
}

/// Tries once for each game that has enough new wins. Each try starts from the shipped weights, so
/// that the weights depend on the latest wins alone and cannot drift.
pub(crate) async fn learn(tables: &LiveTables) -> Result<(), StoreError> {
    let Services { store, clock, settings, computers, .. } = &*tables.services;
    for game in GameKind::all().filter(|_| settings.learning == Learning::On) {
        let Some(shipped) = Weights::shipped(game.name()) else { continue };
        let now = clock.now();
        if tables.committed().any(|it| it.table.is_busy(now)) {
            break;
        }
        if store.unstudied_wins(game, NEW_WINS).await? < NEW_WINS {
            continue;
        }
        let wins = store.latest_wins(game, WINDOW).await?.into_iter();
        let lessons: Vec<_> = wins
            .map(|(ending, seat)| Lesson { record: ending.record, seats: vec![seat] })
            .collect();
        let (old, seed) = (computers.learned(game), (now.0 / 1000) as u64 & u64::from(u32::MAX));
        let tried = tokio::task::spawn_blocking(move || {
            let new = study(shipped, &lessons, seed)?;
            Some((trial(&new, old.as_deref().unwrap_or(shipped), TRIAL_SEEDS, seed), new))
        });
        let passed = tried.await.ok().flatten().and_then(|(trial, new)| {
            let (gain, passed) = (trial.gain.mean, trial.passed);
            tracing::info!(game = game.name(), gain, passed, "new weights had their trial");
            passed.then_some(new)
        });
        store.note_study(game, now, passed.as_ref().map(Weights::to_bytes)).await?;
        passed.into_iter().for_each(|weights| computers.adopt(weights));
    }
    Ok(())
}
