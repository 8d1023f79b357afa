//! Which message shows each part, as the outbox saves it.

use bettler_core::ids::{PartId, TableId};
use bettler_core::message::Address;
use bettler_core::port::{Account, MessageId};
use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::batch::Statement;
use super::{Store, StoreError};

/// How the key of a stored notice begins.
pub(crate) const NOTICE_KEY: &str = "letter:";

/// What the store keeps of a part of a screen and the message that shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredMessage {
    pub(crate) key: String,
    pub(crate) address: Address,
    pub(crate) shown: Shown,
    #[serde(default)]
    #[serde(rename = "edition")]
    pub(crate) undo_count: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shown {
    pub(crate) message: MessageId,
    pub(crate) version: u64,
    /// By the host's clock.
    pub(crate) posted_at: Time,
    /// By the platform's clock.
    pub(crate) delivered_at: Time,
    pub(crate) gone: bool,
    /// The number of the last move that this message or one before it holds.
    pub(crate) last_move: u32,
}

impl Store {
    pub(crate) async fn forget_messages_to(&self, accounts: &[Account]) -> Result<(), StoreError> {
        for account in accounts {
            // Not LIKE, in which the `_` in an id would match any character.
            let forget = sqlx::query("DELETE FROM messages WHERE REPLACE(body, $1, '') <> body");
            forget.bind(serde_json::to_string(account)?).execute(&self.writer).await?;
        }
        Ok(())
    }

    /// Writes each part's message. `None` deletes it, and the stored notice if the part is one.
    /// `posted` are new messages in DMs.
    pub(crate) async fn save_messages(
        &self,
        changes: &[(PartId, Option<StoredMessage>)],
        posted: &[(MessageId, TableId)],
    ) -> Result<(), StoreError> {
        const SAVE: &str = "INSERT INTO messages (table_id, part, body) VALUES …
            ON CONFLICT (table_id, part) DO UPDATE SET body = excluded.body";
        const SAVE_ON_BOARD: &str =
            "INSERT INTO board_messages (board, part, body) VALUES ($1, $2, $3)
            ON CONFLICT (board, part) DO UPDATE SET body = excluded.body";
        const DELETE_ON_BOARD: &str = "DELETE FROM board_messages WHERE board = $1 AND part = $2";
        const POSTED: &str = "INSERT INTO direct_messages (platform, message, table_id) VALUES …
            ON CONFLICT DO NOTHING";
        let (mut statements, mut saved, mut deleted) = (Vec::new(), Vec::new(), Vec::new());
        for (part, message) in changes {
            let body = message.as_ref().map(serde_json::to_string).transpose()?;
            let on = |board: i64, sql| Statement::new(sql).bind(board).bind(&part.key);
            match (part.table.board(), body) {
                (Some(board), Some(body)) => statements.push(on(board, SAVE_ON_BOARD).bind(body)),
                (Some(board), None) => statements.push(on(board, DELETE_ON_BOARD)),
                (None, Some(body)) => saved.push((part, body)),
                (None, None) => deleted.push(part),
            }
        }
        let about = |it: Statement, part: &&PartId| it.bind(part.table.0).bind(&part.key);
        let values = |sql| [sql, "(?, ?, ?)", ", "];
        let parts = |sql| [sql, "(table_id = ? AND part = ?)", " OR "];
        statements.extend(Statement::for_rows(values(SAVE), &saved, |it, (part, body)| {
            about(it, part).bind(body)
        }));
        statements.extend(Statement::for_rows(
            parts("DELETE FROM messages WHERE …"),
            &deleted,
            about,
        ));
        deleted.retain(|part| part.key.starts_with(NOTICE_KEY));
        statements.extend(Statement::for_rows(
            parts("DELETE FROM letters WHERE …"),
            &deleted,
            about,
        ));
        statements.extend(Statement::for_rows(values(POSTED), posted, |it, (message, table)| {
            it.bind(&message.place.platform.0).bind(&message.id).bind(table.0)
        }));
        self.batched(statements).await
    }

    pub(crate) async fn board_messages(
        &self,
        board: i64,
    ) -> Result<Vec<StoredMessage>, StoreError> {
        let rows =
            sqlx::query_scalar::<_, String>("SELECT body FROM board_messages WHERE board = $1");
        let rows = rows.bind(board).fetch_all(&self.reader).await?;
        rows.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
    }

    /// The table that has sent `message` to a DM.
    pub(crate) async fn table_behind(
        &self,
        message: &MessageId,
    ) -> Result<Option<TableId>, StoreError> {
        let id = sqlx::query_scalar(
            "SELECT table_id FROM direct_messages WHERE platform = $1 AND message = $2",
        );
        let id = id.bind(&message.place.platform.0).bind(&message.id);
        Ok(id.fetch_optional(&self.reader).await?.map(TableId))
    }
}
