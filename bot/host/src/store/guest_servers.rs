//! The servers and chats where people use the bot although it is no member.

use std::collections::HashSet;

use bettler_engine::Time;

use super::batch::Statement;
use super::{Store, StoreError};

impl Store {
    pub(crate) async fn guest_servers(&self) -> Result<HashSet<String>, StoreError> {
        let servers = sqlx::query_scalar("SELECT server FROM guest_servers");
        Ok(servers.fetch_all(&self.reader).await?.into_iter().collect())
    }

    pub(crate) async fn note_guest_visit(&self, server: &str, at: Time) -> Result<(), StoreError> {
        let note = Statement::new(
            "INSERT INTO guest_servers (server, used_at) VALUES ($1, $2)
             ON CONFLICT (server) DO UPDATE SET used_at = $2",
        );
        self.batched(vec![note.bind(server).bind(at.0)]).await
    }

    /// The bot has become a member, so a removal counts from when it happens.
    pub(crate) async fn end_guest_visits(&self, server: &str) -> Result<(), StoreError> {
        let end = [
            Statement::new("DELETE FROM guest_servers WHERE server = $1").bind(server),
            Statement::new("DELETE FROM former_servers WHERE server = $1").bind(server),
        ];
        self.batched(end.into()).await
    }

    pub(crate) async fn forget_guest_visits_before(&self, time: Time) -> Result<(), StoreError> {
        let forget = sqlx::query("DELETE FROM guest_servers WHERE used_at <= $1").bind(time.0);
        forget.execute(&self.writer).await?;
        Ok(())
    }
}
