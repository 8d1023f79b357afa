//! Keeps people forgotten when the database goes back to an earlier state.
//!
//! The database itself shows who is gone: a forgotten player's row stays, with no account. That is
//! copied to a [file](ForgottenList) at each start and each `forget`. An entry of the file that the
//! database does not show is one that a restore has undone, and is carried out again.
//!
//! Someone who comes back after `forget` is a new player with a new id, whom no entry names.

mod list;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use bettler_core::ids::PlayerId;
use bettler_core::port::Platform;
use futures::TryStreamExt;
use sqlx::{AnyConnection, Connection};

use super::{Database, Store, StoreError};
use crate::metrics::METRICS;
use list::{Entry, Hash};

pub use list::ForgottenList;

/// The erasures that a restore had undone, and that were carried out again.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct RepeatedErasures {
    /// Players who were forgotten again.
    pub forgotten: i64,
    /// Accounts that were taken from their player again. Their owner may have used `forget` since,
    /// as a new player of whom the backup knows nothing.
    pub unlinked: i64,
}

impl Store {
    /// Carries out what `list` holds and the database lacks, and keeps the list from then on. Call
    /// it before the store is cloned.
    pub async fn keep_forgotten(
        &mut self,
        list: ForgottenList,
    ) -> Result<RepeatedErasures, StoreError> {
        let stored = self.entries_in_database().await?;
        let undone: Vec<_> = list.entries.difference(&stored).collect();
        let players = self.players_named_in(&undone).await?;
        let mut repeated = RepeatedErasures::default();
        // Entries are sorted by variant, so the forgotten are erased before anyone is unlinked.
        for entry in undone {
            match entry {
                Entry::Forgotten(hash) => {
                    if let Some(player) = players.get(hash) {
                        self.erase_player(*player).await?;
                        repeated.forgotten += 1;
                    }
                }
                // It only decides what becomes of those who are unlinked again.
                Entry::FormerAccountForgotten(_) => {}
                Entry::Unlinked { kept_platform, players: linked } => {
                    let forgotten =
                        |it: &Hash| list.entries.contains(&Entry::FormerAccountForgotten(*it));
                    let forgotten = linked.iter().any(forgotten);
                    let present = linked.iter().filter_map(|hash| players.get(hash).copied());
                    let (present, kept) = (present.collect(), Platform(kept_platform.clone()));
                    repeated.unlinked +=
                        self.unlink_again(present, linked, &kept, forgotten).await?;
                }
            }
        }
        if repeated != RepeatedErasures::default() {
            self.truncate_wal().await?;
        }
        self.forgotten_list = Some(list.into_path());
        self.update_forgotten_list().await?;
        Ok(repeated)
    }

    /// Returns once the list on the disk holds everyone whom the database shows as gone.
    pub(super) async fn update_forgotten_list(&self) -> Result<(), StoreError> {
        let Some(path) = self.forgotten_list.clone() else { return Ok(()) };
        add_to_list(path, self.entries_in_database().await?).await
    }

    async fn entries_in_database(&self) -> Result<BTreeSet<Entry>, StoreError> {
        entries_in(&mut *self.reader.acquire().await?).await
    }

    /// The players whom `entries` name and who still have an account.
    async fn players_named_in(
        &self,
        entries: &[&Entry],
    ) -> Result<BTreeMap<Hash, PlayerId>, StoreError> {
        let mut named = BTreeSet::new();
        for entry in entries {
            match entry {
                Entry::Forgotten(player) => named.extend([*player]),
                Entry::FormerAccountForgotten(_) => {}
                Entry::Unlinked { players, .. } => named.extend(players),
            }
        }
        let mut found = BTreeMap::new();
        if !named.is_empty() {
            let mut ids = sqlx::query_scalar("SELECT player_id FROM accounts").fetch(&self.reader);
            while let Some(player) = ids.try_next().await?.map(PlayerId) {
                found.extend(named.get(&Hash::of(player)).map(|hash| (*hash, player)));
            }
        }
        Ok(found)
    }

    /// Merges `present` into one player, with only the account on `kept`. Returns how many accounts
    /// that removes. `forgotten` says whether the owner of the other account has used `forget`
    /// since.
    async fn unlink_again(
        &self,
        present: Vec<PlayerId>,
        linked: &BTreeSet<Hash>,
        kept: &Platform,
        forgotten: bool,
    ) -> Result<i64, StoreError> {
        let (mut keepers, mut others, mut removed) = (Vec::new(), Vec::new(), 0);
        for player in present {
            let merged = sqlx::query_scalar("SELECT id FROM players WHERE merged_into = $1");
            let merged = merged.bind(player.0).fetch_all(&self.reader).await?;
            if merged.into_iter().any(|id| !linked.contains(&Hash::of(PlayerId(id)))) {
                // They have linked anew since.
                return Ok(0);
            }
            let accounts = self.accounts(player).await?;
            removed += accounts.iter().filter(|it| it.platform != *kept).count() as i64;
            if accounts.iter().any(|it| it.platform == *kept) {
                keepers.push(player);
            } else if !accounts.is_empty() {
                others.push(player);
            }
        }
        // If the account that they kept is newer than the database, the other is their only way
        // to their results, and stays unless it has asked to be forgotten.
        let [keeper] = keepers[..] else {
            others.retain(|_| forgotten);
            for &other in &others {
                self.erase_player(other).await?;
            }
            return Ok(others.len() as i64);
        };
        self.unlink(keeper, kept).await?;
        for other in others {
            self.merge_players(keeper, other).await?;
            self.unlink(keeper, kept).await?;
        }
        Ok(removed)
    }
}

/// For a process that does not own `database`: adds to the list at `path` whom that shows as gone.
pub(super) async fn copy_to_list(database: &Database, path: Arc<Path>) -> Result<(), StoreError> {
    let mut connection = database.connect().await?;
    let stored = entries_in(&mut connection).await?;
    connection.close().await?;
    add_to_list(path, stored).await
}

async fn add_to_list(path: Arc<Path>, entries: BTreeSet<Entry>) -> Result<(), StoreError> {
    let added = tokio::task::spawn_blocking(move || ForgottenList::open(&path)?.add(&entries));
    let added = added.await.unwrap_or(Err(sqlx::Error::WorkerCrashed.into()));
    added.inspect_err(|_| METRICS.write_failed())
}

async fn entries_in(connection: &mut AnyConnection) -> Result<BTreeSet<Entry>, StoreError> {
    // An older backup has those whom `link` merged into a forgotten player as players too.
    let forgotten = sqlx::query_scalar(
        "SELECT id FROM players WHERE likeness = '' AND NOT EXISTS
             (SELECT 1 FROM accounts WHERE player_id = COALESCE(players.merged_into, players.id))",
    );
    let forgotten = forgotten.fetch_all(&mut *connection).await?.into_iter().map(PlayerId);
    let mut entries: BTreeSet<_> = forgotten.map(Hash::of).map(Entry::Forgotten).collect();

    let former = sqlx::query_scalar("SELECT player_id FROM former_accounts WHERE mark = ''");
    let former = former.fetch_all(&mut *connection).await?.into_iter().map(PlayerId);
    entries.extend(former.map(Hash::of).map(Entry::FormerAccountForgotten));

    let merged = sqlx::query_as(
        "SELECT merged_into, platform, id FROM players JOIN accounts ON player_id = merged_into
         WHERE (SELECT COUNT(*) FROM accounts own WHERE own.player_id = players.merged_into) = 1
         ORDER BY merged_into",
    );
    let merged: Vec<(i64, String, i64)> = merged.fetch_all(&mut *connection).await?;
    entries.extend(merged.chunk_by(|a, b| a.0 == b.0).map(|rows| {
        let ids = rows.iter().map(|row| row.2).chain([rows[0].0]);
        let players = ids.map(PlayerId).map(Hash::of).collect();
        Entry::Unlinked { kept_platform: rows[0].1.clone(), players }
    }));
    Ok(entries)
}
