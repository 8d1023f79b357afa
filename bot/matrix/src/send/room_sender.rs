//! The requests that one message takes, and what their errors mean for it.

use std::time::Duration;

use bettler_host::{Address, Attachment, Content, Failure, Span};
use matrix_sdk::Room;
use matrix_sdk::ruma::api::client::media::create_content;
use matrix_sdk::ruma::api::client::message::send_message_event;
use matrix_sdk::ruma::events::room::MediaSource;
use matrix_sdk::ruma::events::room::member::MembershipState;
use matrix_sdk::ruma::{EventId, OwnedEventId, OwnedUserId, RoomId, TransactionId};

use crate::adapter::Adapter;
use crate::devices;
use crate::directs::DmStatus;
use crate::ids;
use crate::limiter::Permit;
use crate::markup::Links;
use crate::message::{self, Envelope, Message, RawContent, RelatesTo};
use crate::request_error::RequestError;
use crate::rooms;

/// By its name in Element's room settings.
const SEND_PERMISSION: &str = "Send messages";
/// A limit on uploads that lasts this long is a quota, not a rate.
const LONG_WAIT: Duration = Duration::from_secs(60);
/// Of a room's name in a link.
const NAME_CHARS: usize = 40;

pub(super) enum SendError {
    /// The limiter has been told how long to wait.
    RateLimited,
    Failed(Failure),
}

pub(super) struct RoomSender<'a> {
    adapter: &'a Adapter,
    permit: &'a Permit,
    room: Room,
    /// The one person who may see it, if it is private.
    reader: Option<OwnedUserId>,
}

impl<'a> RoomSender<'a> {
    pub(super) async fn to(
        adapter: &'a Adapter,
        address: &Address,
        permit: &'a Permit,
    ) -> Result<RoomSender<'a>, SendError> {
        let closed = || SendError::Failed(Failure::DirectClosed);
        match address {
            Address::Place(place) => {
                let room = ids::room_of(place).and_then(|id| rooms::joined(&adapter.client, &id));
                Ok(RoomSender {
                    adapter,
                    permit,
                    room: room.ok_or(SendError::Failed(Failure::PlaceGone))?,
                    reader: None,
                })
            }
            Address::Direct(account) => {
                let user = ids::user_of(account).ok_or_else(closed)?;
                let invited = SendError::Failed(Failure::DirectPending);
                match adapter.directs.find_or_invite(&user, || permit.spent()).await {
                    Ok(DmStatus::Open(room)) => {
                        Ok(RoomSender { adapter, permit, room, reader: Some(user) })
                    }
                    Ok(DmStatus::Unverified(room)) => {
                        adapter.ask_to_verify(room.room_id(), &user, None).await;
                        Err(invited)
                    }
                    Ok(DmStatus::Pending) => Err(invited),
                    Ok(DmStatus::Closed) => Err(closed()),
                    Err(error) => Err(preparation_failed(permit, error)),
                }
            }
            Address::Panel(_) => Err(SendError::Failed(Failure::Rejected)),
        }
    }

    pub(super) fn room(&self) -> &RoomId {
        self.room.room_id()
    }

    pub(super) async fn compose(
        &self,
        content: &Content,
        notifies: bool,
        relates_to: Option<RelatesTo>,
    ) -> Result<Message, SendError> {
        let source = match &content.attachment {
            Some(attachment) => {
                Some(self.upload(attachment).await.map_err(|it| self.upload_failed(it))?)
            }
            None => None,
        };
        let envelope = Envelope { notifies, reader: self.reader.clone(), relates_to };
        Ok(Message::new(content, &self.links(content).await, source, envelope))
    }

    async fn links(&self, content: &Content) -> Links {
        let mut links = Links::default();
        for span in content.text().0 {
            let room = match span {
                Span::Place(place) => {
                    let Some(room) = ids::room_of(&place) else { continue };
                    links.names.extend(self.name_of(&room).await.map(|name| (room.clone(), name)));
                    Some(room)
                }
                Span::Direct { account, .. } => {
                    let Some(user) = ids::user_of(&account) else { continue };
                    let room = self.adapter.directs.room_of(&user).await;
                    links.directs.extend(room.clone().map(|room| (account, room)));
                    room
                }
                _ => None,
            };
            if let Some(room) = room {
                let servers = rooms::route(&self.adapter.client, &room).await;
                links.routes.insert(room, servers);
            }
        }
        links
    }

    /// A room's name is told only to someone who is in it.
    async fn name_of(&self, room: &RoomId) -> Option<String> {
        let room = rooms::joined(&self.adapter.client, room)?;
        let member = room.get_member_no_sync(self.reader.as_ref()?).await.ok()??;
        let name = room.display_name().await.ok()?.to_string();
        (*member.membership() == MembershipState::Join)
            .then(|| name.chars().take(NAME_CHARS).collect())
    }

    /// The text does not wait for a limit on uploads, which can last a day.
    fn upload_failed(&self, error: RequestError) -> SendError {
        match error {
            RequestError::Transient(_) | RequestError::SignedOut => {
                failed(&error, Failure::Transient)
            }
            RequestError::Limited(wait) if wait < LONG_WAIT => {
                failed(&error, Failure::Attachment { missing_permission: None })
            }
            RequestError::Limited(_) | RequestError::Forbidden(_) | RequestError::Refused(_) => {
                if self.adapter.upload_warnings.begin(()) {
                    tracing::warn!(
                        "the homeserver takes no more uploads from the bot ({error}), so games go \
                         on as text until it does. Have its administrator raise the account's limit: \
                         in Synapse, `media_upload_limits` or `max_upload_size`"
                    );
                }
                SendError::Failed(Failure::UploadsCapped)
            }
        }
    }

    /// Anyone on the homeserver can download a file, so only its own encryption protects it.
    async fn upload(&self, attachment: &Attachment) -> Result<MediaSource, RequestError> {
        let client = self.room.client();
        if self.reader.is_some() || self.room.latest_encryption_state().await?.is_encrypted() {
            let file = client.upload_encrypted_file(&mut attachment.bytes.as_slice()).await?;
            return Ok(MediaSource::Encrypted(Box::new(file)));
        }
        let mut request = create_content::v3::Request::new(attachment.bytes.clone());
        request.content_type = Some(message::media_type(attachment).to_owned());
        Ok(MediaSource::Plain(client.send(request).await?.content_uri))
    }

    /// The homeserver ignores a repeat of a `transaction`, so if the file's event fails, the whole
    /// message can be sent again without showing its text twice.
    pub(super) async fn send(
        &self,
        message: Message,
        transaction: &TransactionId,
    ) -> Result<OwnedEventId, SendError> {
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
        content: RawContent,
        transaction: &TransactionId,
    ) -> Result<OwnedEventId, SendError> {
        // The room key goes to every member, so check that nobody has joined during the upload.
        if let Some(reader) = &self.reader {
            let others =
                rooms::others(&self.room).await.map_err(|it| failed(&it, Failure::Transient))?;
            if others.iter().any(|other| other != reader) {
                return Err(SendError::Failed(Failure::Transient));
            }
        }
        self.mark_readers().await.map_err(|it| preparation_failed(self.permit, it))?;
        let sent = self.room.send_raw(kind, content).with_transaction_id(transaction);
        self.record_outcome(sent.await.map_err(RequestError::from))
            .map(|sent| sent.response.event_id)
    }

    async fn mark_readers(&self) -> Result<(), RequestError> {
        if self.room.latest_encryption_state().await?.is_encrypted() {
            devices::mark_readers(&self.room).await?;
        }
        Ok(())
    }

    /// A plain request, since the SDK's `send` would encrypt it.
    pub(super) async fn send_unencrypted(
        &self,
        message: Message,
        transaction: &TransactionId,
    ) -> Result<OwnedEventId, SendError> {
        let request = send_message_event::v3::Request::new_raw(
            self.room().to_owned(),
            transaction.to_owned(),
            message.kind.into(),
            message.content,
        );
        let sent = self.adapter.client.send(request).await;
        self.record_outcome(sent.map_err(RequestError::from)).map(|sent| sent.event_id)
    }

    pub(super) async fn redact(&self, event: &EventId) -> Result<(), SendError> {
        if self.room.is_tombstoned() {
            return Ok(());
        }
        self.record_outcome(self.room.redact(event, None, None).await.map_err(RequestError::from))
            .map(drop)
    }

    fn record_outcome<T>(&self, outcome: Result<T, RequestError>) -> Result<T, SendError> {
        outcome.inspect(|_| self.permit.spent()).map_err(|error| match error {
            RequestError::Limited(wait) => {
                tracing::debug!("{error}");
                self.permit.refused(wait);
                SendError::RateLimited
            }
            RequestError::Forbidden(_) => failed(
                &error,
                Failure::Forbidden { missing_permission: SEND_PERMISSION.to_owned() },
            ),
            RequestError::Refused(_) => failed(&error, Failure::Rejected),
            RequestError::Transient(_) | RequestError::SignedOut => {
                failed(&error, Failure::Transient)
            }
        })
    }
}

/// For a failed request before the event itself. Its rate limit is not the one on events.
fn preparation_failed(permit: &Permit, error: RequestError) -> SendError {
    match error {
        RequestError::Limited(wait) => {
            permit.pause(wait);
            SendError::RateLimited
        }
        _ => failed(&error, Failure::Transient),
    }
}

fn failed(error: &RequestError, failure: Failure) -> SendError {
    tracing::warn!("a send to Matrix failed: {error}");
    SendError::Failed(failure)
}
