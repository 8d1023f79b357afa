//! Learning from the people who win, while nobody plays.

use bettler_core::ids::GameKind;
use bettler_core::settings::Learning;
use bettler_engine::learning::{Lesson, TRIAL_SEEDS, study, trial};
use bettler_engine::search::Weights;

use super::{LiveTables, Services};
use crate::store::StoreError;

/// The latest so many wins are learned from.
const WINDOW: i64 = 500;
/// With fewer new wins than this, another try is not worth its time.
const NEW_WINS: i64 = 10;

/// Loads the weights that were learned before. Damaged ones are skipped.
pub(crate) async fn load_weights(services: &Services) -> Result<(), StoreError> {
    for game in GameKind::all().filter(|_| services.settings.learning != Learning::Shipped) {
        match services.store.learned_weights(game).await?.map(|bytes| Weights::from_bytes(&bytes)) {
            Some(Ok(weights)) if weights.game() == game.name() => services.computers.adopt(weights),
            Some(_) => tracing::warn!(
                game = game.name(),
                "the learned weights cannot be used, so the shipped ones are"
            ),
            None => {}
        }
    }
    Ok(())
}

/// Tries once for each game that has enough new wins. Each try starts from the shipped weights, so
/// that the weights depend on the latest wins alone and cannot drift.
pub(crate) async fn learn(tables: &LiveTables) -> Result<(), StoreError> {
    let Services { store, clock, settings, computers, .. } = &*tables.services;
    for (game, shipped) in
        GameKind::all().filter_map(|game| Some((game, Weights::shipped(game.name())?)))
    {
        let now = clock.now();
        if settings.learning != Learning::On
            || tables.all().iter().any(|it| it.current().table.is_busy(now))
        {
            break;
        }
        if store.unstudied_wins(game, NEW_WINS).await? < NEW_WINS {
            continue;
        }
        let wins = store.latest_wins(game, WINDOW).await?;
        let lessons: Vec<_> = wins
            .into_iter()
            .map(|(ending, seat)| Lesson { record: ending.record, seats: vec![seat] })
            .collect();
        let (old, seed) = (computers.learned(game), (now.0 / 1000) as u64 & u64::from(u32::MAX));
        let tried = tokio::task::spawn_blocking(move || {
            let new = study(shipped, &lessons, seed)?;
            Some((trial(&new, old.as_deref().unwrap_or(shipped), TRIAL_SEEDS, seed), new))
        });
        let passed = tried.await.ok().flatten().and_then(|(trial, new)| {
            tracing::info!(
                game = game.name(),
                gain = trial.gain.mean,
                passed = trial.passed,
                "new weights had their trial"
            );
            trial.passed.then_some(new)
        });
        store.note_study(game, now, passed.as_ref().map(Weights::to_bytes)).await?;
        passed.into_iter().for_each(|weights| computers.adopt(weights));
    }
    Ok(())
}
