//! The rule sets that servers and rooms have saved.

use bettler_core::ids::PlayerId;

use super::{Store, StoreError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedRuleSet {
    pub(crate) name: String,
    /// TOML, as it was written.
    pub(crate) text: String,
    pub(crate) author: PlayerId,
}

impl Store {
    pub(crate) async fn rule_sets(
        &self,
        server: &str,
        game: &str,
    ) -> Result<Vec<SavedRuleSet>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT name, body, author FROM rule_sets WHERE server = $1 AND game = $2 ORDER BY name",
        );
        let rows = rows.bind(server).bind(game).fetch_all(&self.reader).await?.into_iter();
        Ok(rows
            .map(|(name, text, author)| SavedRuleSet { name, text, author: PlayerId(author) })
            .collect())
    }

    /// A set that takes the place of another keeps its author.
    pub(crate) async fn save_rule_set(
        &self,
        server: &str,
        game: &str,
        set: &SavedRuleSet,
    ) -> Result<(), StoreError> {
        let save = sqlx::query(
            "INSERT INTO rule_sets (server, game, name, body, author) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (server, game, name) DO UPDATE SET body = excluded.body",
        );
        let save = save.bind(server).bind(game).bind(&set.name).bind(set.text.replace('\0', ""));
        save.bind(set.author.0).execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn delete_rule_set(
        &self,
        server: &str,
        game: &str,
        name: &str,
    ) -> Result<(), StoreError> {
        let delete =
            sqlx::query("DELETE FROM rule_sets WHERE server = $1 AND game = $2 AND name = $3");
        delete.bind(server).bind(game).bind(name).execute(&self.writer).await?;
        Ok(())
    }
}
