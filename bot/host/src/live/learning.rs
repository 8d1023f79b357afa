//! Learning how people play, in the time that the computers do not need for thinking.

use bettler_core::ids::GameKind;
use bettler_core::settings::Learning;
use bettler_engine::learning::study;
use bettler_engine::search::Weights;

use super::Services;
use crate::store::StoreError;

/// With fewer new results than this, another try is not worth its time.
const NEW_RESULTS: i64 = 10;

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

/// Tries once for each game that has enough new results. Each try starts from the shipped weights,
/// so that the weights depend on the latest games alone and cannot drift.
pub(crate) async fn learn(services: &Services) -> Result<(), StoreError> {
    let Services { store, clock, settings, computers, .. } = services;
    let is_learned = |game: &GameKind| {
        settings.learning == Learning::On && Weights::shipped(game.name()).is_some()
    };
    for game in GameKind::all().filter(is_learned) {
        let now = clock.now();
        if store.unstudied_results(game, NEW_RESULTS).await? < NEW_RESULTS {
            continue;
        }
        let (lessons, in_use) = (store.lessons(game).await?, computers.learned(game));
        let tried = computers
            .in_spare_time(move |pause| study(game.name(), &lessons, in_use.as_deref(), pause));
        let better = tried.await.flatten().and_then(|study| {
            let (before, after, adopted) = (study.loss_before, study.loss_after, study.is_better);
            tracing::info!(
                game = game.name(),
                before,
                after,
                adopted,
                "people's games were studied"
            );
            adopted.then_some(study.weights)
        });
        store.note_study(game, now, better.as_ref().map(Weights::to_bytes)).await?;
        better.into_iter().for_each(|weights| computers.adopt(weights));
    }
    Ok(())
}
