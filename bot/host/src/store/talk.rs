//! Talk that is still to send, and whom the answers to it go to.

use bettler_core::ids::PlayerId;
use bettler_core::message::{Address, Hush, Unpainted};
use bettler_core::port::{Action, Content, MessageId, Text};
use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::batch::{Statement, as_fault};
use super::{Store, StoreError};

/// A message that belongs to no table, already in its reader's language.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TalkMessage {
    pub(crate) to: Address,
    pub(crate) text: Text,
    pub(crate) actions: Vec<Action>,
    pub(crate) sender: PlayerId,
    /// Whose DM it goes to. If that is not the sender, a reply to it goes to the sender.
    pub(crate) recipient: Option<PlayerId>,
    /// What the sender gets if it cannot be delivered. Only a whisper has this.
    pub(crate) bounce: Option<Box<TalkMessage>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) hush: Option<Box<Hush>>,
    /// Sent in place of the text and its actions. It is not stored, so after a restart those go.
    #[serde(skip)]
    pub(crate) in_full: Option<Box<Unpainted>>,
}

impl TalkMessage {
    /// `content` from `sender`, which nobody can answer and which notifies at any time.
    pub(crate) fn new(to: Address, sender: PlayerId, content: &Content) -> TalkMessage {
        let (text, actions) = (content.text(), content.actions.concat());
        let (recipient, bounce, hush, in_full) = Default::default();
        TalkMessage { to, text, actions, sender, recipient, bounce, hush, in_full }
    }
}

impl Store {
    pub(crate) async fn unsent_talk(&self) -> Result<Vec<(String, TalkMessage)>, StoreError> {
        let rows: Vec<(String, String)> =
            sqlx::query_as("SELECT part, body FROM post ORDER BY part")
                .fetch_all(&self.reader)
                .await?;
        rows.into_iter().map(|(key, body)| Ok((key, serde_json::from_str(&body)?))).collect()
    }

    pub(crate) async fn unsent_talk_count(&self) -> Result<i64, StoreError> {
        Ok(sqlx::query_scalar("SELECT COUNT(*) FROM post").fetch_one(&self.reader).await?)
    }

    /// Deletes talk that was sent as `message`, or has failed. Returns the bounce to send instead.
    pub(crate) async fn finish_talk(
        &self,
        key: &str,
        message: Option<&MessageId>,
        now: Time,
    ) -> Result<Option<(String, TalkMessage)>, StoreError> {
        let mut transaction = self.writer.begin().await?;
        let take =
            sqlx::query_scalar::<_, String>("DELETE FROM post WHERE part = $1 RETURNING body");
        let Some(body) = take.bind(key).fetch_optional(&mut *transaction).await? else {
            return Ok(None);
        };
        super::seeks::note_receipt(&mut transaction, key, message.map(|_| now)).await?;
        let talk: TalkMessage = serde_json::from_str(&body)?;
        if let Some((message, recipient)) =
            message.zip(talk.recipient.filter(|it| *it != talk.sender))
        {
            // A recipient's whispers get distinct times, so that the latest is well defined.
            sqlx::query(
                "INSERT INTO whispers (platform, message, sender, recipient, private, at)
                 VALUES ($1, $2, $3, $4, $5, COALESCE((SELECT MAX(at) + 1 FROM whispers WHERE recipient = $4 AND at >= $6), $6))
                 ON CONFLICT DO NOTHING",
            )
            .bind(&message.place.platform.0)
            .bind(&message.id)
            .bind(talk.sender.0)
            .bind(recipient.0)
            .bind(i64::from(talk.bounce.is_some()))
            .bind(now.0)
            .execute(&mut *transaction)
            .await?;
        }
        let bounce =
            talk.bounce.filter(|_| message.is_none()).map(|it| (format!("{key}:bounce"), *it));
        if let Some((key, bounce)) = &bounce {
            insert(key, bounce)?.run(&mut transaction).await.map_err(as_fault)?;
        }
        transaction.commit().await?;
        Ok(bounce)
    }

    /// Who wrote `message`, if it is talk that came by DM.
    pub(crate) async fn writer_of(
        &self,
        message: &MessageId,
    ) -> Result<Option<PlayerId>, StoreError> {
        let id =
            sqlx::query_scalar("SELECT sender FROM whispers WHERE platform = $1 AND message = $2");
        let id = id.bind(&message.place.platform.0).bind(&message.id);
        Ok(id.fetch_optional(&self.reader).await?.map(PlayerId))
    }

    pub(crate) async fn last_whisperer(
        &self,
        recipient: PlayerId,
    ) -> Result<Option<PlayerId>, StoreError> {
        let id = sqlx::query_scalar(
            "SELECT sender FROM whispers WHERE recipient = $1 AND private = 1 ORDER BY at DESC LIMIT 1",
        );
        Ok(id.bind(recipient.0).fetch_optional(&self.reader).await?.map(PlayerId))
    }
}

pub(super) fn insert(key: &str, talk: &TalkMessage) -> Result<Statement, StoreError> {
    let add =
        Statement::new("INSERT INTO post (part, sender, recipient, body) VALUES ($1, $2, $3, $4)");
    let add = add.bind(key).bind(talk.sender.0).bind(talk.recipient.map(|it| it.0));
    Ok(add.bind(serde_json::to_string(talk)?))
}
