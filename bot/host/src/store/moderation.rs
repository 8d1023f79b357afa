//! What moderators have chosen: a server's policy, its bans, and the places that get shouts.

use std::collections::BTreeMap;

use bettler_core::ids::PlayerId;
use bettler_core::player::Zone;
use bettler_core::port::{Account, Language, Place, Platform};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Store, StoreError};

/// Stands for an account without naming it. Its columns are called `mark`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AccountHash(pub(super) String);

impl AccountHash {
    pub(crate) fn of(account: &Account) -> AccountHash {
        AccountHash(hex::encode(Sha256::digest(format!("{}\n{}", account.platform.0, account.id))))
    }
}

/// It is stored as JSON, in which any field may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Policy {
    pub(crate) language: Option<Language>,
    /// For players who have not chosen where their hand goes.
    pub(crate) hand_in_channel: bool,
    /// Only people from this server may join or watch its tables.
    pub(crate) no_outsiders: bool,
    /// Games are allowed in the `exceptions` only, instead of everywhere else.
    pub(crate) games_off: bool,
    /// Ids of places.
    pub(crate) exceptions: Vec<String>,
    /// The id of the place to which reports are posted.
    pub(crate) reports_to: Option<String>,
    /// What times of day go by.
    pub(crate) zone: Option<Zone>,
    /// By game, options as they are typed.
    pub(crate) defaults: BTreeMap<String, Vec<(String, String)>>,
}

impl Policy {
    /// Whether a table may be shown in `place`. A thread goes by its channel, the `parent`.
    pub(crate) fn allows_games(&self, place: &Place, parent: Option<&Place>) -> bool {
        self.games_off == self.exceptions.contains(&parent.unwrap_or(place).id)
    }
}

impl Store {
    pub(crate) async fn policy(&self, server: &str) -> Result<Policy, StoreError> {
        let body = sqlx::query_scalar::<_, String>("SELECT body FROM policies WHERE server = $1");
        let body = body.bind(server).fetch_optional(&self.reader).await?;
        Ok(body.map(|body| serde_json::from_str(&body)).transpose()?.unwrap_or_default())
    }

    pub(crate) async fn set_policy(&self, server: &str, policy: &Policy) -> Result<(), StoreError> {
        let set = sqlx::query(
            "INSERT INTO policies (server, body) VALUES ($1, $2) ON CONFLICT (server) DO UPDATE SET body = $2",
        );
        set.bind(server).bind(serde_json::to_string(policy)?).execute(&self.writer).await?;
        if let Some(language) = policy.language {
            let follow = sqlx::query("UPDATE all_chat SET language = $2 WHERE server = $1");
            follow.bind(server).bind(language.code()).execute(&self.writer).await?;
        }
        Ok(())
    }

    pub(crate) async fn set_ban(
        &self,
        server: &str,
        hashes: &[AccountHash],
        banned: bool,
    ) -> Result<(), StoreError> {
        let sql = match banned {
            true => "INSERT INTO bans (server, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            false => "DELETE FROM bans WHERE server = $1 AND mark = $2",
        };
        let mut transaction = self.writer.begin().await?;
        for hash in hashes {
            sqlx::query(sql).bind(server).bind(&hash.0).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn has_banned(
        &self,
        server: &str,
        account: &Account,
    ) -> Result<bool, StoreError> {
        let ban = sqlx::query("SELECT mark FROM bans WHERE server = $1 AND mark = $2").bind(server);
        Ok(ban.bind(AccountHash::of(account).0).fetch_optional(&self.reader).await?.is_some())
    }

    /// How many accounts it has banned.
    pub(crate) async fn bans_in(&self, server: &str) -> Result<i64, StoreError> {
        let count = sqlx::query_scalar("SELECT COUNT(*) FROM bans WHERE server = $1");
        Ok(count.bind(server).fetch_one(&self.reader).await?)
    }

    /// The servers that have banned an account of `player`.
    pub(crate) async fn bans_of(&self, player: PlayerId) -> Result<Vec<String>, StoreError> {
        let servers = sqlx::query_scalar(
            "SELECT server FROM bans JOIN accounts ON accounts.mark = bans.mark WHERE player_id = $1",
        );
        Ok(servers.bind(player.0).fetch_all(&self.reader).await?)
    }

    /// Those of the banned whose accounts have a player.
    pub(crate) async fn banned_from(&self, server: &str) -> Result<Vec<PlayerId>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT DISTINCT player_id FROM bans JOIN accounts ON accounts.mark = bans.mark WHERE server = $1 ORDER BY 1",
        );
        Ok(ids.bind(server).fetch_all(&self.reader).await?.into_iter().map(PlayerId).collect())
    }

    /// `setting` is the place's server and language, or `None` to switch shouts off there.
    pub(crate) async fn set_all_chat(
        &self,
        place: &Place,
        setting: Option<(&str, Language)>,
    ) -> Result<(), StoreError> {
        let about = |sql| sqlx::query(sql).bind(&place.platform.0).bind(&place.id);
        let query = match setting {
            Some((server, language)) => about(
                "INSERT INTO all_chat (platform, place, server, language) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            )
            .bind(server)
            .bind(language.code()),
            None => about("DELETE FROM all_chat WHERE platform = $1 AND place = $2"),
        };
        query.execute(&self.writer).await?;
        Ok(())
    }

    /// The places that get shouts, each with its server and language.
    pub(crate) async fn all_chat(&self) -> Result<Vec<(Place, String, Language)>, StoreError> {
        let rows =
            sqlx::query_as("SELECT platform, place, server, language FROM all_chat ORDER BY 1, 2");
        let read = |(platform, id, server, language): (String, String, String, String)| {
            let place = Place { platform: Platform(platform), id };
            (place, server, Language::of_locale(&language).unwrap_or_default())
        };
        Ok(rows.fetch_all(&self.reader).await?.into_iter().map(read).collect())
    }
}
