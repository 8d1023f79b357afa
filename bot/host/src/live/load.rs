//! Makes a running table of a stored one.

use std::collections::HashMap;

use bettler_core::ids::PlayerId;
use bettler_core::player::{Profile, Profiles};
use bettler_core::table::{CommittedTable, Table, TableNotice};
use bettler_engine::Time;

use super::Services;
use crate::store::{Store, StoreError, StoredTable};

/// The table as after a restart, and its unsent notices. It was last served at `stopped_at`.
/// `known` saves looking people up.
pub(super) async fn restarted_table(
    services: &Services,
    stored: StoredTable,
    stopped_at: Time,
    known: &HashMap<PlayerId, Profile>,
) -> Result<(CommittedTable, Vec<(String, TableNotice)>), StoreError> {
    let StoredTable { mut table, seq, changed_at, notices, .. } = stored;
    table.restarted(changed_at, stopped_at, services.clock.now());
    let profiles = profiles_of(&services.store, &table, &notices, known).await?;
    Ok((CommittedTable::new(table, profiles, seq), notices))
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
