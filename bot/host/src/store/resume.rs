//! All that a start needs, in five queries however many tables there are.

use std::collections::{BTreeMap, HashMap};

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::player::Profile;
use bettler_core::port::{Account, Platform};
use futures::TryStreamExt;

use super::{Store, StoreError, StoredMessage, StoredTable};

/// A table and what its messages show, or why those cannot be read.
type Resumable = Result<(StoredTable, Vec<StoredMessage>), StoreError>;

impl Store {
    /// The tables that are not closed, or still have messages to send or update.
    pub(crate) async fn resumable_tables(
        &self,
    ) -> Result<BTreeMap<TableId, Resumable>, StoreError> {
        let mut tables = BTreeMap::<TableId, Resumable>::new();
        let mut rows = sqlx::query_as(
            "SELECT id, state, seq, changed_at, format, snapshot FROM tables WHERE id IN (
                 SELECT id FROM tables WHERE state IN ('open', 'ongoing', 'finished', 'suspended')
                 UNION SELECT table_id FROM messages UNION SELECT table_id FROM letters)
             AND (state <> 'closed' OR snapshot <> '')",
        )
        .fetch(&self.reader);
        while let Some((id, state, seq, at, format, snapshot)) = rows.try_next().await? {
            let table = StoredTable::read((state, seq, at, format, snapshot));
            tables.insert(TableId(id), table.map(|table| (table, Vec::new())));
        }
        drop(rows);

        let mut add = |id, add: &dyn Fn(&mut (StoredTable, Vec<_>)) -> serde_json::Result<()>| {
            if let Some(table) = tables.get_mut(&TableId(id))
                && let Some(Err(error)) = table.as_mut().ok().map(add)
            {
                *table = Err(error.into());
            }
        };
        let mut rows = sqlx::query_as::<_, (i64, String)>("SELECT table_id, body FROM messages")
            .fetch(&self.reader);
        while let Some((id, body)) = rows.try_next().await? {
            add(id, &|(_, messages)| serde_json::from_str(&body).map(|it| messages.push(it)));
        }
        drop(rows);

        let notices = sqlx::query_as::<_, (i64, String, String)>(
            "SELECT table_id, part, body FROM letters ORDER BY table_id, part",
        );
        for (id, part, body) in notices.fetch_all(&self.reader).await? {
            add(id, &|(table, _)| {
                serde_json::from_str(&body).map(|it| table.notices.push((part.clone(), it)))
            });
        }
        Ok(tables)
    }

    /// The profiles of members of tables who have just one account, which is nearly all of them.
    /// For the rest there is [`profile`](Store::profile).
    pub(crate) async fn member_profiles(&self) -> Result<HashMap<PlayerId, Profile>, StoreError> {
        let mut rows = sqlx::query_as::<_, (i64, String, i64, String, String, String)>(
            "SELECT id, name, chosen, preferences, platform, account
             FROM players JOIN accounts ON player_id = id WHERE id IN (SELECT player_id FROM members)",
        )
        .fetch(&self.reader);
        let (mut profiles, mut others) = (HashMap::new(), Vec::new());
        while let Some((id, name, chosen, preferences, platform, account)) = rows.try_next().await?
        {
            let (id, account) =
                (PlayerId(id), Account { platform: Platform(platform), id: account });
            let profile = serde_json::from_str(&preferences).map(|preferences| Profile {
                id,
                name,
                chosen: chosen == 1,
                account,
                preferences,
                nicknames: BTreeMap::new(),
            });
            if !profile.is_ok_and(|profile| profiles.insert(id, profile).is_none()) {
                others.push(id);
            }
        }
        drop(rows);
        for other in others {
            profiles.remove(&other);
        }
        let nicknames = sqlx::query_as(
            "SELECT player_id, server, nickname FROM visits
             WHERE nickname <> '' AND player_id IN (SELECT player_id FROM members)",
        );
        for (id, server, nickname) in nicknames.fetch_all(&self.reader).await? {
            if let Some(profile) = profiles.get_mut(&PlayerId(id)) {
                profile.nicknames.insert(server, nickname);
            }
        }
        Ok(profiles)
    }
}
