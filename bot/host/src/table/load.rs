//! From what the store holds of a table to its stand.

use std::collections::HashMap;

use bettler_engine::Time;

use super::{Letter, Stand, Surroundings, Table};
use crate::names::Cast;
use crate::store::{PlayerId, Profile, Store, StoreError, StoredTable};

/// The table as after a restart, and its letters. It was last served at `stopped_at`.
/// `known` saves looking people up.
pub(super) async fn stand_of(
    around: &Surroundings,
    stored: StoredTable,
    stopped_at: Time,
    known: &HashMap<PlayerId, Profile>,
) -> Result<(Stand, Vec<(String, Letter)>), StoreError> {
    let StoredTable { mut table, seq, changed_at, letters, .. } = stored;
    table.restarted(changed_at, stopped_at, around.clock.now());
    let cast = cast_of(&around.store, &table, &letters, known).await?;
    Ok((Stand::new(table, cast, seq), letters))
}

pub(super) async fn cast_of(
    store: &Store,
    table: &Table,
    letters: &[(String, Letter)],
    known: &HashMap<PlayerId, Profile>,
) -> Result<Cast, StoreError> {
    let mut cast = Cast::default();
    let named = letters.iter().flat_map(|(_, letter)| letter.players());
    for player in named.chain(table.cast()).collect::<Vec<_>>() {
        if cast.get(player).is_none() {
            let platform = table.anyone(player).map(|person| &person.platform);
            cast.admit(match known.get(&player) {
                Some(profile) => profile.clone(),
                None => store.profile(player, platform).await?,
            });
        }
    }
    Ok(cast)
}
