//! Makes a running table of a stored one.

use std::collections::HashMap;

use bettler_core::ids::PlayerId;
use bettler_core::player::{Profile, Profiles};
use bettler_core::settings::HostSettings;
use bettler_core::table::{CommittedTable, Stage, Table, TableNotice};
use bettler_engine::{Seed, Time};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::Services;
use crate::store::{Store, StoreError, StoredTable};

/// The table as it is now, and its unsent notices. With `stopped_at` it goes on as after a restart,
/// and was last served at that time. `known` saves looking people up.
pub(super) async fn loaded_table(
    services: &Services,
    stored: StoredTable,
    stopped_at: Option<Time>,
    known: &HashMap<PlayerId, Profile>,
) -> Result<(CommittedTable, Vec<(String, TableNotice)>), StoreError> {
    let StoredTable { mut table, seq, changed_at, notices, .. } = stored;
    services.downtimes.update(&services.connections, &services.clock);
    services.downtimes.make_up(&mut table, changed_at);
    if let Some(stopped_at) = stopped_at {
        table.restarted(changed_at, stopped_at, services.clock.now());
    }
    seal_rematch(&mut table, &services.settings);
    let profiles = profiles_of(&services.store, &table, &notices, known).await?;
    Ok((CommittedTable::new(table, profiles, seq), notices))
}

/// Gives a finished table the seed of its rematch, if it has none. With a fixed seed in the
/// `settings`, that follows from the last.
pub(super) fn seal_rematch(table: &mut Table, settings: &HostSettings) {
    if matches!(table.stage, Stage::Finished(_)) && table.next_seed.is_none() {
        let fixed = settings.seed.map(|_| ChaCha20Rng::from_seed(table.seed.0));
        table.next_seed = Some(Seed(fixed.unwrap_or_else(ChaCha20Rng::from_os_rng).random()));
    }
}

pub(super) async fn profiles_of(
    store: &Store,
    table: &Table,
    notices: &[(String, TableNotice)],
    known: &HashMap<PlayerId, Profile>,
) -> Result<Profiles, StoreError> {
    let mut profiles = Profiles::default();
    let named = notices.iter().flat_map(|(_, notice)| notice.players());
    for player in named.chain(table.named_players()).collect::<Vec<_>>() {
        if profiles.get(player).is_none() {
            let platform = table.anyone(player).map(|person| &person.platform);
            profiles.admit(match known.get(&player) {
                Some(profile) => profile.clone(),
                None => store.profile(player, platform).await?,
            });
        }
    }
    Ok(profiles)
}
