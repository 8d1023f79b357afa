//! Players, and the platform accounts that map to them.

use bettler_core::ids::PlayerId;
use bettler_core::player::{Preferences, Profile};
use bettler_core::port::{Account, Place, Platform};
use bettler_core::prose::likeness;
use sqlx::{FromRow, Row};

use super::batch::{Statement, Write};
use super::{AccountHash, CommitError, Store, StoreError};

/// The same for names whose letters look alike, such as a Latin and a Cyrillic `a`.
fn shape(name: &str) -> String {
    likeness(&unicode_security::skeleton(name).collect::<String>())
}

#[derive(Default)]
pub(crate) struct Asker {
    pub(crate) known: Option<Profile>,
    /// The event has come before.
    pub(crate) is_repeat: bool,
    /// Who has chosen a name that looks like the account's.
    pub(crate) name_owner: Option<PlayerId>,
}

impl Store {
    pub(crate) async fn find_player(
        &self,
        account: &Account,
    ) -> Result<Option<Profile>, StoreError> {
        Ok(self.look_up(account, "", "").await?.known)
    }

    /// All that every request has to know, in one query.
    pub(crate) async fn look_up(
        &self,
        account: &Account,
        event: &str,
        name: &str,
    ) -> Result<Asker, StoreError> {
        type Player = (Option<i64>, String, i64, String, String, String);
        let rows = sqlx::query(
            "SELECT id, COALESCE(name, ''), COALESCE(chosen, 0), COALESCE(preferences, ''),
                 COALESCE(server, ''), COALESCE(nickname, ''),
                 (SELECT at FROM events WHERE events.platform = $1 AND event = $3),
                 COALESCE((SELECT id FROM players WHERE likeness = $4 AND chosen = 1),
                     (SELECT id FROM players WHERE shape = $5 AND chosen = 1))
             FROM (SELECT 1) AS one LEFT JOIN accounts ON platform = $1 AND account = $2
             LEFT JOIN players ON id = accounts.player_id
             LEFT JOIN visits ON visits.player_id = id AND nickname <> ''",
        );
        let rows = rows.bind(&account.platform.0).bind(&account.id).bind(event);
        let rows = rows.bind(likeness(name)).bind(shape(name)).fetch_all(&self.reader).await?;
        let mut asker = Asker::default();
        for row in rows {
            asker.is_repeat = row.try_get::<Option<i64>, _>(6)?.is_some();
            asker.name_owner = row.try_get::<Option<i64>, _>(7)?.map(PlayerId);
            let (Some(id), name, chosen, preferences, server, nickname) = Player::from_row(&row)?
            else {
                break;
            };
            let mut nicknames = asker.known.take().map(|it| it.nicknames).unwrap_or_default();
            nicknames.extend((!nickname.is_empty()).then_some((server, nickname)));
            asker.known = Some(Profile {
                id: PlayerId(id),
                name,
                chosen: chosen == 1,
                account: account.clone(),
                preferences: serde_json::from_str(&preferences)?,
                nicknames,
            });
        }
        Ok(asker)
    }

    /// Returns `false` if another player has the id or its tag.
    pub(crate) async fn add_player(&self, profile: &Profile) -> Result<bool, StoreError> {
        let player = Statement::new(
            "INSERT INTO players (id, tag, name, likeness, shape, chosen, listens, preferences) VALUES ($1, $2, $3, $4, $5, 0, 0, $6)",
        )
        .bind(profile.id.0)
        .bind(profile.id.tag())
        .bind(&profile.name)
        .bind(likeness(profile.bare_name()))
        .bind(shape(profile.bare_name()))
        .bind(serde_json::to_string(&profile.preferences)?)
        .if_duplicate(|| CommitError::NameTaken);
        let account = Statement::new(
            "INSERT INTO accounts (platform, account, mark, player_id) VALUES ($1, $2, $3, $4)",
        )
        .bind(&profile.account.platform.0)
        .bind(&profile.account.id)
        .bind(AccountHash::of(&profile.account).0)
        .bind(profile.id.0);
        self.write_unless_taken(vec![player, account]).await
    }

    /// Writes the name and the preferences, and has the player's tables woken. Returns `false` if the name is someone else's choice.
    pub(crate) async fn save_player(&self, profile: &Profile) -> Result<bool, StoreError> {
        let save = Statement::new(
            "UPDATE players SET name = $2, likeness = $3, shape = $4, chosen = $5, listens = $6, preferences = $7
             WHERE id = $1 AND id IN (SELECT player_id FROM accounts WHERE player_id = $1)",
        )
        .bind(profile.id.0)
        .bind(&profile.name)
        .bind(likeness(profile.bare_name()))
        .bind(shape(profile.bare_name()))
        .bind(i64::from(profile.chosen))
        .bind(i64::from(profile.preferences.shouts))
        .bind(serde_json::to_string(&profile.preferences)?)
        .if_duplicate(|| CommitError::NameTaken);
        let wake = Statement::new(super::sleepers::WAKE_TABLES_OF_PLAYER).bind(profile.id.0);
        self.write_unless_taken(vec![save, wake]).await
    }

    /// For a change that no table shows or goes by, such as a step of a lesson. It wakes none.
    pub(crate) async fn save_own_preferences(&self, profile: &Profile) -> Result<(), StoreError> {
        let save = Statement::new(
            "UPDATE players SET preferences = $2
             WHERE id = $1 AND id IN (SELECT player_id FROM accounts WHERE player_id = $1)",
        );
        let preferences = serde_json::to_string(&profile.preferences)?;
        self.batched(vec![save.bind(profile.id.0).bind(preferences)]).await
    }

    async fn write_unless_taken(&self, statements: Vec<Statement>) -> Result<bool, StoreError> {
        match self.write(Write { statements, ending: None }).await {
            Err(CommitError::Fault(error)) => Err(error),
            written => Ok(written.is_ok()),
        }
    }

    /// Who has chosen a name that looks like this one.
    pub(crate) async fn owner_of_name(&self, name: &str) -> Result<Option<PlayerId>, StoreError> {
        let owner = sqlx::query_scalar(
            "SELECT id FROM players WHERE likeness = $1 AND chosen = 1
             UNION ALL SELECT id FROM players WHERE shape = $2 AND chosen = 1",
        );
        let owner = owner.bind(likeness(name)).bind(shape(name));
        Ok(owner.fetch_optional(&self.reader).await?.map(PlayerId))
    }

    /// With their account on `platform` if they have one, or else the one that they used last.
    pub(crate) async fn profile(
        &self,
        id: PlayerId,
        platform: Option<&Platform>,
    ) -> Result<Profile, StoreError> {
        let (name, chosen, preferences): (String, i64, String) = sqlx::query_as(
            "SELECT COALESCE(heir.name, own.name), own.chosen, own.preferences
             FROM players own LEFT JOIN players heir ON heir.id = own.merged_into WHERE own.id = $1",
        )
        .bind(id.0)
        .fetch_one(&self.reader)
        .await?;
        let preferences: Preferences = serde_json::from_str(&preferences)?;
        let accounts = self.accounts(id).await?;
        let on = |platform: &Platform| accounts.iter().find(|it| it.platform == *platform);
        let account = platform
            .and_then(on)
            .or(preferences.platform.as_ref().and_then(on))
            .or(accounts.first());
        let nowhere = || Account { platform: Platform(String::new()), id: String::new() };
        let account = account.cloned().unwrap_or_else(nowhere);
        let nicknames = sqlx::query_as(
            "SELECT server, nickname FROM visits WHERE player_id = $1 AND nickname <> ''",
        );
        let nicknames = nicknames.bind(id.0).fetch_all(&self.reader).await?.into_iter().collect();
        Ok(Profile { id, name, chosen: chosen == 1, account, preferences, nicknames })
    }

    pub(crate) async fn direct_of(&self, account: &Account) -> Result<Option<Place>, StoreError> {
        let id = sqlx::query_scalar(
            "SELECT direct FROM accounts WHERE platform = $1 AND account = $2 AND direct IS NOT NULL",
        );
        let id =
            id.bind(&account.platform.0).bind(&account.id).fetch_optional(&self.reader).await?;
        Ok(id.map(|id| Place { platform: account.platform.clone(), id }))
    }

    /// Nothing is kept for an account that has no player.
    pub(crate) async fn note_direct(
        &self,
        account: &Account,
        direct: Option<&Place>,
    ) -> Result<(), StoreError> {
        let note =
            Statement::new("UPDATE accounts SET direct = $3 WHERE platform = $1 AND account = $2");
        let note = note.bind(&account.platform.0).bind(&account.id);
        self.batched(vec![note.bind(direct.map(|it| it.id.clone()))]).await
    }

    pub(crate) async fn accounts(&self, id: PlayerId) -> Result<Vec<Account>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT platform, account FROM accounts WHERE player_id = $1 ORDER BY platform",
        );
        let rows = rows.bind(id.0).fetch_all(&self.reader).await?.into_iter();
        Ok(rows.map(|(platform, id)| Account { platform: Platform(platform), id }).collect())
    }
}
