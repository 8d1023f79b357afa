//! Sends to a channel where the bot is a guest. A post is a follow-up to the newest interaction
//! there, and an edit or a deletion takes a token that has made or answered with the message.

use std::time::Duration;

use bettler_host::{Address, Failure, Lease, MessageId, PendingSend, Purpose, SendKind};
use serenity::all::ChannelId;
use tokio::time::Instant;

use super::failure::{self, Attempt};
use crate::adapter::Adapter;
use crate::body::ShownMessage;
use crate::guests::{FOLLOW_UPS, Guests};
use crate::ids;
use crate::panels::Handle;
use crate::rest::{Call, Payload, Permit, SendError, Token, TokenMessage, code};
use crate::workload::RenderGuard;

/// A table whose token is this old is posted anew, while its old message can still be deleted. Since
/// a guest hears no chat, this also keeps it in view.
const RENEW_AFTER: Duration = Duration::from_secs(10 * 60);

/// The channel that `pending` is for, if the bot is a guest there.
pub(super) fn channel_of(pending: &PendingSend) -> Option<ChannelId> {
    match &pending.address {
        Address::Place(place) => ids::guest_channel_of(place),
        Address::Direct(_) | Address::Panel(_) => None,
    }
}

pub(super) fn call(
    guests: &Guests,
    channel: ChannelId,
    pending: &PendingSend,
    now: Instant,
) -> Result<Call, Failure> {
    let handle = |message| guests.handle(channel, ids::message_of(message)?.1);
    // The last follow-up is kept for the table, so that it can say when it rests.
    let is_table = !matches!(pending.purpose, Purpose::Reminder | Purpose::Notice | Purpose::Talk);
    let spare = guests.spare(channel, usize::from(!is_table));
    match &pending.kind {
        SendKind::Post { .. } => match (spare, pending.may_edit.as_ref().and_then(handle)) {
            (Some(spare), _) => Ok(Call::FollowUp(spare.token)),
            (None, Some(handle)) => Ok(Call::EditResponse(handle.token, handle.message)),
            (None, None) => Err(Failure::OutOfReach),
        },
        SendKind::Delete(message) => {
            let handle = handle(message).ok_or(Failure::MessageGone)?;
            Ok(Call::DeleteResponse(handle.token, handle.message))
        }
        SendKind::Edit(message) => match (handle(message), spare) {
            (Some(old), Some(spare))
                if pending.purpose == Purpose::Table
                    && old.issued + RENEW_AFTER <= now
                    && old.issued < spare.issued =>
            {
                Ok(Call::FollowUp(spare.token))
            }
            (Some(handle), _) => Ok(Call::EditResponse(handle.token, handle.message)),
            // The outbox then has it posted anew.
            (None, Some(_)) if !guests.expects_a_token(channel) => Err(Failure::MessageGone),
            (None, _) => Err(Failure::OutOfReach),
        },
    }
}

/// Returning without a report puts the update back in the outbox, to be tried with another token.
pub(super) async fn deliver(
    adapter: &Adapter,
    channel: ChannelId,
    lease: Lease,
    permit: Permit,
    rendering: Option<RenderGuard>,
) {
    let guests = &adapter.guests;
    let (token, issued) = match permit.call().clone() {
        Call::FollowUp(token) => {
            let issued = guests.spend(channel, &token, 1);
            (token, issued)
        }
        Call::EditResponse(token, _) => (token, None),
        _ => {
            return match permit.send(Payload::default()).await {
                Err(SendError::Limited) => {}
                Err(error) if error.is_transient() => lease.failed(Failure::Transient),
                Ok(_) | Err(_) => lease.deleted(),
            };
        }
    };
    let mut body = adapter.body(lease.draw().await);
    let (payload, kept) = match (permit.call(), edited(lease.pending())) {
        (Call::EditResponse(..), Some(message)) => {
            let kept = ids::message_of(message).and_then(|(_, id)| adapter.uploads.take(id, &body));
            (body.edit(kept), kept)
        }
        _ => (body.public_follow_up(), None),
    };
    drop(rendering);
    let error = match permit.send(payload).await.and_then(|it| ShownMessage::read(&it)) {
        // Discord has shown it to one person only, who may not use external apps.
        Ok(shown) if shown.is_ephemeral() => return spend_all(adapter, channel, &token),
        Ok(shown) => {
            adapter.uploads.record(&shown, &body);
            if let Some(issued) = issued {
                let message = TokenMessage::FollowUp(shown.id);
                guests.keep(channel, shown.id, Handle { token, message, issued });
            }
            return lease.delivered(ids::guest_message(channel, shown.id), shown.at());
        }
        Err(error) if adapter.drop_refused_emojis(&mut body, &error) => return,
        Err(error) if kept.is_some() && error.code() == Some(code::INVALID_FORM) => return,
        Err(error) => error,
    };
    let attempt = Attempt { with_file: body.has_file(), ..Attempt::default() };
    match failure::of(&error, attempt) {
        None => {}
        Some(_) if error.code() == Some(code::TOO_MANY_FOLLOW_UPS) => {
            spend_all(adapter, channel, &token);
        }
        Some(_) if error.ends_token() => guests.refused(channel, &token),
        // The match has no DMs to go on in, so it rests when no other token gets through.
        Some(Failure::PlaceGone | Failure::Forbidden { .. }) => guests.refused(channel, &token),
        Some(failure) => {
            if failure != Failure::MessageGone {
                tracing::warn!(%channel, %error, "a send as a guest failed");
            }
            lease.failed(failure);
        }
    }
}

fn edited(pending: &PendingSend) -> Option<&MessageId> {
    match &pending.kind {
        SendKind::Edit(message) => Some(message),
        SendKind::Post { .. } | SendKind::Delete(_) => pending.may_edit.as_ref(),
    }
}

fn spend_all(adapter: &Adapter, channel: ChannelId, token: &Token) {
    adapter.guests.spend(channel, token, FOLLOW_UPS);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guests::tests::{CHANNEL, visit};

    #[test]
    fn a_table_is_posted_anew_with_a_newer_token_before_its_own_runs_out() {
        let (guests, issued, id) = (Guests::default(), Instant::now(), 7.into());
        let token = visit(&guests, 1, issued);
        guests.keep(CHANNEL, id, Handle { token, message: TokenMessage::FollowUp(id), issued });
        let edit = |purpose, after| {
            let pending = PendingSend {
                address: Address::Place(ids::guest_place(CHANNEL)),
                purpose,
                rank: purpose,
                is_optional: false,
                notifies: false,
                silent: false,
                kind: SendKind::Edit(ids::guest_message(CHANNEL, id)),
                may_edit: None,
                reveal_in: None,
            };
            match call(&guests, CHANNEL, &pending, issued + after) {
                Ok(Call::EditResponse(token, _)) => ("edit", token.interaction.get()),
                Ok(Call::FollowUp(token)) => ("post", token.interaction.get()),
                _ => panic!("nothing is sent"),
            }
        };
        assert_eq!(edit(Purpose::Table, RENEW_AFTER), ("edit", 1));
        visit(&guests, 2, issued + Duration::from_secs(1));
        assert_eq!(edit(Purpose::Table, RENEW_AFTER / 2), ("edit", 1));
        assert_eq!(edit(Purpose::Table, RENEW_AFTER), ("post", 2));
        assert_eq!(edit(Purpose::Reveal, RENEW_AFTER), ("edit", 1));
    }
}
