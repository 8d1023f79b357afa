//! All that it takes to serve stored tables, in five queries however many they are.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::player::Profile;
use bettler_core::port::{Account, Platform};
use futures::TryStreamExt;
use sqlx::AssertSqlSafe;

use super::{Store, StoreError, StoredMessage, StoredTable};

/// A table and what its messages show, or why those cannot be read.
pub(crate) type Resumable = Result<(StoredTable, Vec<StoredMessage>), StoreError>;

/// The tables that are awake, and the closed ones that have something left to send. The last edits
/// of a table's messages are given up two days after it has closed.
const AWAKE: &str = "SELECT id FROM tables WHERE wake_at IS NULL AND state <> 'closed'
    UNION SELECT id FROM tables WHERE state = 'closed' AND snapshot <> '' AND changed_at >
        (SELECT MAX(changed_at) FROM tables WHERE state = 'closed' AND snapshot <> '') - 172800000
        AND EXISTS (SELECT 1 FROM messages WHERE table_id = id)
    UNION SELECT table_id FROM letters";

/// A query for a list of ids is not worth keeping prepared.
fn query<Row>(sql: String) -> sqlx::query::QueryAs<'static, sqlx::Any, Row, sqlx::any::AnyArguments>
where
    Row: for<'row> sqlx::FromRow<'row, sqlx::any::AnyRow>,
{
    sqlx::query_as(AssertSqlSafe(sql)).persistent(false)
}

fn list(ids: impl IntoIterator<Item = i64>) -> String {
    ids.into_iter().map(|id| id.to_string()).collect::<Vec<_>>().join(", ")
}

impl Store {
    /// What a start has to serve.
    pub(crate) async fn resumable_tables(
        &self,
    ) -> Result<BTreeMap<TableId, Resumable>, StoreError> {
        let mut tables = self.read_tables(AWAKE, "(state <> 'closed' OR snapshot <> '')").await?;
        self.add_messages(AWAKE, &mut tables).await?;
        let notices = sqlx::query_as::<_, (i64, String, String)>(
            "SELECT table_id, part, body FROM letters ORDER BY table_id, part",
        );
        for (id, part, body) in notices.fetch_all(&self.reader).await? {
            add(&mut tables, id, |(table, _)| {
                serde_json::from_str(&body).map(|it| table.notices.push((part, it)))
            });
        }
        Ok(tables)
    }

    /// `None` unless it is marked as asleep. Such a table has no notices to send.
    pub(crate) async fn sleeping_table(
        &self,
        id: TableId,
    ) -> Result<Option<Resumable>, StoreError> {
        let mut tables = self.sleeping_tables(&[id]).await?;
        if !tables.is_empty() {
            self.add_messages(&list([id.0]), &mut tables).await?;
        }
        Ok(tables.remove(&id))
    }

    /// Those of `ids` that are marked as asleep, without their messages.
    pub(crate) async fn sleeping_tables(
        &self,
        ids: &[TableId],
    ) -> Result<BTreeMap<TableId, Resumable>, StoreError> {
        if ids.is_empty() {
            return Ok(BTreeMap::new());
        }
        self.read_tables(&list(ids.iter().map(|id| id.0)), "wake_at IS NOT NULL").await
    }

    async fn read_tables(
        &self,
        ids: &str,
        condition: &str,
    ) -> Result<BTreeMap<TableId, Resumable>, StoreError> {
        let mut tables = BTreeMap::new();
        let mut rows = query(format!(
            "SELECT id, state, seq, changed_at, format, snapshot FROM tables
             WHERE id IN ({ids}) AND {condition}"
        ))
        .fetch(&self.reader);
        while let Some((id, state, seq, at, format, snapshot)) = rows.try_next().await? {
            let table = StoredTable::read((state, seq, at, format, snapshot));
            tables.insert(TableId(id), table.map(|table| (table, Vec::new())));
        }
        Ok(tables)
    }

    async fn add_messages(
        &self,
        ids: &str,
        tables: &mut BTreeMap<TableId, Resumable>,
    ) -> Result<(), StoreError> {
        let sql = format!("SELECT table_id, body FROM messages WHERE table_id IN ({ids})");
        let mut rows = query::<(i64, String)>(sql).fetch(&self.reader);
        while let Some((id, body)) = rows.try_next().await? {
            add(tables, id, |(_, messages)| {
                serde_json::from_str(&body).map(|it| messages.push(it))
            });
        }
        Ok(())
    }

    /// As [`profiles`](Store::profiles), for the members of the tables that are awake.
    pub(crate) async fn member_profiles(&self) -> Result<HashMap<PlayerId, Profile>, StoreError> {
        self.read_profiles(
            "SELECT player_id FROM members WHERE table_id IN
                 (SELECT id FROM tables WHERE wake_at IS NULL AND state <> 'closed')",
        )
        .await
    }

    /// Those of `players` who have just one account, which is nearly all of them. For the rest there
    /// is [`profile`](Store::profile).
    pub(crate) async fn profiles(
        &self,
        players: impl IntoIterator<Item = PlayerId>,
    ) -> Result<HashMap<PlayerId, Profile>, StoreError> {
        let ids: BTreeSet<_> = players.into_iter().map(|player| player.0).collect();
        if ids.is_empty() { Ok(HashMap::new()) } else { self.read_profiles(&list(ids)).await }
    }

    async fn read_profiles(&self, ids: &str) -> Result<HashMap<PlayerId, Profile>, StoreError> {
        let mut rows = query::<(i64, String, i64, String, String, String, String, String)>(format!(
            "SELECT id, name, chosen, preferences, platform, account, COALESCE(server, ''), COALESCE(nickname, '')
             FROM players JOIN accounts ON accounts.player_id = id
             LEFT JOIN visits ON visits.player_id = id AND nickname <> '' WHERE id IN ({ids})"
        ))
        .fetch(&self.reader);
        let (mut profiles, mut others) = (HashMap::new(), Vec::new());
        while let Some(row) = rows.try_next().await? {
            let (id, name, chosen, preferences, platform, account, server, nickname) = row;
            let (id, account) =
                (PlayerId(id), Account { platform: Platform(platform), id: account });
            let Ok(preferences) = serde_json::from_str(&preferences) else { continue };
            let profile = profiles.entry(id).or_insert_with(|| Profile {
                id,
                name,
                chosen: chosen == 1,
                account: account.clone(),
                preferences,
                nicknames: BTreeMap::new(),
            });
            profile.nicknames.extend((!nickname.is_empty()).then_some((server, nickname)));
            others.extend((profile.account != account).then_some(id));
        }
        for other in others {
            profiles.remove(&other);
        }
        Ok(profiles)
    }
}

fn add(
    tables: &mut BTreeMap<TableId, Resumable>,
    id: i64,
    add: impl FnOnce(&mut (StoredTable, Vec<StoredMessage>)) -> serde_json::Result<()>,
) {
    if let Some(table) = tables.get_mut(&TableId(id))
        && let Some(Err(error)) = table.as_mut().ok().map(add)
    {
        *table = Err(error.into());
    }
}
