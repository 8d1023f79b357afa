//! The requests that one message takes, and what their errors mean for it.

use std::time::Duration;

use bettler_host::{Address, Attachment, Content, Failure, Span};
use matrix_sdk::Room;
use matrix_sdk::ruma::api::client::media::create_content;
use matrix_sdk::ruma::api::client::message::send_message_event;
use matrix_sdk::ruma::{EventId, OwnedEventId, OwnedUserId, RoomId, TransactionId};
use serde_json::Value;

use super::gate::Permit;
use crate::adapter::Adapter;
use crate::directs::Reach;
use crate::markup::Routes;
use crate::message::{self, Message, Source};
use crate::trouble::Trouble;
use crate::{devices, ids, raw, rooms};

/// By its name in Element's room settings.
const SEND_PERMISSION: &str = "Send messages";
/// A limit on uploads that lasts this long is a quota, not a rate.
const LONG_WAIT: Duration = Duration::from_secs(60);

pub(super) enum Setback {
    /// A rate limit, which the gate now knows of.
    Later,
    Failed(Failure),
}

pub(super) struct Sending<'a> {
    adapter: &'a Adapter,
    permit: &'a Permit,
    room: Room,
    /// The one person who may see it, if it is private.
    reader: Option<OwnedUserId>,
}

impl<'a> Sending<'a> {
    pub(super) async fn to(
        adapter: &'a Adapter,
        address: &Address,
        permit: &'a Permit,
    ) -> Result<Sending<'a>, Setback> {
        let closed = || Setback::Failed(Failure::DirectClosed);
        match address {
            Address::Place(place) => {
                let room = ids::room_of(place).and_then(|id| rooms::joined(&adapter.client, &id));
                Ok(Sending {
                    adapter,
                    permit,
                    room: room.ok_or(Setback::Failed(Failure::PlaceGone))?,
                    reader: None,
                })
            }
            Address::Direct(account) => {
                let user = ids::user_of(account).ok_or_else(closed)?;
                let invited = Setback::Failed(Failure::DirectPending);
                match adapter.directs.reach(&user, || permit.spent()).await {
                    Ok(Reach::Open(room)) => {
                        Ok(Sending { adapter, permit, room, reader: Some(user) })
                    }
                    Ok(Reach::Unverified(room)) => {
                        adapter.ask_to_verify(room.room_id(), &user, None).await;
                        Err(invited)
                    }
                    Ok(Reach::Pending) => Err(invited),
                    Ok(Reach::Closed) => Err(closed()),
                    Err(trouble) => Err(beforehand(permit, trouble)),
                }
            }
            Address::Panel(_) => Err(Setback::Failed(Failure::Rejected)),
        }
    }

    pub(super) fn room(&self) -> &RoomId {
        self.room.room_id()
    }

    pub(super) async fn compose(
        &self,
        content: &Content,
        urgent: bool,
    ) -> Result<Message, Setback> {
        let source = match &content.attachment {
            Some(attachment) => {
                Some(self.upload(attachment).await.map_err(|it| self.not_uploaded(it))?)
            }
            None => None,
        };
        Ok(Message::new(content, &self.routes(content).await, source, urgent))
    }

    async fn routes(&self, content: &Content) -> Routes {
        let mut routes = Routes::new();
        for span in content.text().0 {
            if let Span::Place(place) = span
                && let Some(room) = ids::room_of(&place)
            {
                let servers = rooms::route(&self.adapter.client, &room).await;
                routes.insert(room, servers);
            }
        }
        routes
    }

    /// The text does not wait for a limit on uploads, which can last a day.
    fn not_uploaded(&self, trouble: Trouble) -> Setback {
        match trouble {
            Trouble::Transient(_) | Trouble::SignedOut => failed(&trouble, Failure::Transient),
            Trouble::Limited(wait) if wait < LONG_WAIT => {
                failed(&trouble, Failure::Attachment { missing_permission: None })
            }
            Trouble::Limited(_) | Trouble::Forbidden(_) | Trouble::Refused(_) => {
                if self.adapter.upload_warnings.begin(()) {
                    tracing::warn!(
                        "the homeserver takes no more uploads from the bot ({trouble}), so games go \
                         on as text until it does. Have its administrator raise the account's limit: \
                         in Synapse, `media_upload_limits` or `max_upload_size`"
                    );
                }
                Setback::Failed(Failure::UploadsCapped)
            }
        }
    }

    /// Anyone on the homeserver can download a file, so only its own encryption protects it.
    async fn upload(&self, attachment: &Attachment) -> Result<Source, Trouble> {
        let client = self.room.client();
        if self.reader.is_some() || self.room.latest_encryption_state().await?.is_encrypted() {
            let file = client.upload_encrypted_file(&mut attachment.bytes.as_slice()).await?;
            return Ok(Source::Encrypted(serde_json::json!(file)));
        }
        let mut request = create_content::v3::Request::new(attachment.bytes.clone());
        request.content_type = Some(message::media_type(attachment).to_owned());
        Ok(Source::Plain(client.send(request).await?.content_uri))
    }

    /// The homeserver makes one event of all sends with the same `transaction`, so a message whose
    /// file did not get through can be sent again as a whole.
    pub(super) async fn send(
        &self,
        message: Message,
        transaction: &TransactionId,
    ) -> Result<OwnedEventId, Setback> {
        let event = self.send_event(message.kind, message.content, transaction).await?;
        if let Some(file) = message.file {
            let transaction = format!("{transaction}-file");
            self.send_event(message.kind, file, transaction.as_str().into()).await?;
        }
        Ok(event)
    }

    async fn send_event(
        &self,
        kind: &str,
        content: Value,
        transaction: &TransactionId,
    ) -> Result<OwnedEventId, Setback> {
        // The key goes to everyone of whom the SDK knows, and someone may have come during the upload.
        if let Some(reader) = &self.reader {
            let others =
                rooms::others(&self.room).await.map_err(|it| failed(&it, Failure::Transient))?;
            if others.iter().any(|other| other != reader) {
                return Err(Setback::Failed(Failure::Transient));
            }
        }
        self.mark_readers().await.map_err(|it| beforehand(self.permit, it))?;
        let sent = self.room.send_raw(kind, content).with_transaction_id(transaction);
        self.counted(sent.await.map_err(Trouble::from)).map(|sent| sent.response.event_id)
    }

    async fn mark_readers(&self) -> Result<(), Trouble> {
        if self.room.latest_encryption_state().await?.is_encrypted() {
            devices::mark_readers(&self.room).await?;
        }
        Ok(())
    }

    /// Past the SDK, which would encrypt it.
    pub(super) async fn send_unencrypted(
        &self,
        message: Message,
        transaction: &TransactionId,
    ) -> Result<OwnedEventId, Setback> {
        let sent = async {
            let request = send_message_event::v3::Request::new_raw(
                self.room().to_owned(),
                transaction.to_owned(),
                message.kind.into(),
                raw(&message.content)?,
            );
            Ok(self.adapter.client.send(request).await?.event_id)
        };
        self.counted(sent.await)
    }

    pub(super) async fn redact(&self, event: &EventId) -> Result<(), Setback> {
        if self.room.is_tombstoned() {
            return Ok(());
        }
        self.counted(self.room.redact(event, None, None).await.map_err(Trouble::from)).map(drop)
    }

    fn counted<T>(&self, outcome: Result<T, Trouble>) -> Result<T, Setback> {
        outcome.inspect(|_| self.permit.spent()).map_err(|trouble| match trouble {
            Trouble::Limited(wait) => {
                tracing::debug!("{trouble}");
                self.permit.refused(wait);
                Setback::Later
            }
            Trouble::Forbidden(_) => failed(
                &trouble,
                Failure::Forbidden { missing_permission: SEND_PERMISSION.to_owned() },
            ),
            Trouble::Refused(_) => failed(&trouble, Failure::Rejected),
            Trouble::Transient(_) | Trouble::SignedOut => failed(&trouble, Failure::Transient),
        })
    }
}

/// For a request that comes before the event, and says nothing about the budget of events.
fn beforehand(permit: &Permit, trouble: Trouble) -> Setback {
    match trouble {
        Trouble::Limited(wait) => {
            permit.rest(wait);
            Setback::Later
        }
        _ => failed(&trouble, Failure::Transient),
    }
}

fn failed(trouble: &Trouble, failure: Failure) -> Setback {
    tracing::warn!("a send to Matrix failed: {trouble}");
    Setback::Failed(failure)
}
