//! Passes a person's line or vote to the host, and queues the host's answer.

use bettler_host::{Address, Answer, Incoming, PlaceKind, RepliedTo, Request, Time};
use matrix_sdk::Room;
use matrix_sdk::ruma::api::client::room::get_room_event;
use matrix_sdk::ruma::{EventId, UserId};

use super::event::{Event, Input};
use super::trust::{self, Trust};
use crate::adapter::Adapter;
use crate::ids;
use crate::inbox_state::OpenForm;
use crate::names;
use crate::replies::Reply;
use crate::request_error::RequestError;
use crate::rooms;

pub(super) async fn answer(
    adapter: &Adapter,
    room: &Room,
    event: &Event,
    input: Input,
    at: Time,
) -> Result<(), RequestError> {
    let (user, vocabulary) = (&event.sender, &adapter.inbox.vocabulary);
    let direct = adapter.directs.partner(room).await?.is_some_and(|partner| partner == *user);
    let trust = trust::of(adapter, room, event, direct).await?;
    if trust == Trust::Unverified {
        let is_for_bot = match &input {
            Input::Line(line) => line.names_bot || line.is_command(vocabulary, false),
            Input::Vote(_) => false,
        };
        if direct || is_for_bot {
            adapter.ask_to_verify(room.room_id(), user, event.thread_or_quote()).await;
        }
        return Ok(());
    }
    let private = direct && trust == Trust::Trusted;
    if private {
        adapter.directs.written_in(room, user).await?;
    }
    let form = private.then(|| adapter.inbox.forms.take(user)).flatten();
    let replied = event.replies_to().filter(|_| private);
    let talk_is_expected = form.is_some() || replied.is_some();
    let prefixed =
        matches!(&input, Input::Line(line) if line.is_command(vocabulary, talk_is_expected));
    let request = match (input, form) {
        (Input::Line(line), Some(OpenForm { id, origin, .. })) if !prefixed => {
            let request = Request::Form { id, value: line.text };
            let incoming = Incoming { event: event.event_id.to_string(), at, request, ..origin };
            submit(adapter, room, event, incoming, private).await;
            return Ok(());
        }
        (Input::Line(mut line), _) if prefixed || direct => {
            line.look_up_names(room).await;
            Request::Text(line.for_host(vocabulary, &adapter.me, prefixed))
        }
        (Input::Line(line), _) if line.names_bot => Request::Mention,
        (Input::Line(line), _) => Request::Chat(line.text),
        (Input::Vote(id), _) if private => Request::Press(id),
        (Input::Vote(_), _) => return Ok(()),
    };
    if prefixed {
        adapter.directs.allow_invitation(user).await?;
    }
    let replying_to = match replied {
        // Its age matters only for a line that may be an answer to a whisper.
        Some(replied) if prefixed => private.then(|| RepliedTo {
            message: ids::message(room.room_id(), &replied),
            sent_at: None,
            is_command: true,
        }),
        Some(replied) => Some(replied_to(adapter, room, &replied).await),
        None => None,
    };
    let name_here = names::in_room(room, user).await;
    let name = adapter.inbox.profiles.name(&adapter.client, user).await;
    let name = name.unwrap_or_else(|| name_here.clone());
    let incoming = Incoming {
        event: event.event_id.to_string(),
        at,
        account: ids::account(user),
        nickname: (!private && name_here != name).then_some(name_here),
        name,
        place: ids::place(room.room_id()),
        kind: if private { PlaceKind::Direct } else { PlaceKind::Shared },
        server: (!private).then(|| rooms::first_id(room).to_string()),
        // A thread is no place of its own here, only a side of its room.
        parent: event.thread().map(|_| ids::place(room.room_id())),
        language: None,
        replying_to,
        moderator: !direct && may_kick(room, user, prefixed).await,
        missing_permissions: Vec::new(),
        request,
    };
    submit(adapter, room, event, incoming, private).await;
    Ok(())
}

/// For a command, the homeserver is asked if the SDK's copy of the power levels says no.
async fn may_kick(room: &Room, user: &UserId, is_command: bool) -> bool {
    room.power_levels_or_default().await.user_can_kick(user)
        || (is_command && rooms::power_levels(room).await.is_ok_and(|it| it.user_can_kick(user)))
}

async fn replied_to(adapter: &Adapter, room: &Room, event: &EventId) -> RepliedTo {
    let fetch = || async {
        let request = get_room_event::v3::Request::new(room.room_id().into(), event.into());
        Ok(adapter.client.send(request).await?.event)
    };
    let found =
        adapter.retry_through_outage("look up the message that a reply answers", fetch).await;
    let sent_at = found.ok().and_then(|raw| Event::read(&raw)?.sent_at(adapter.clock.now()));
    RepliedTo { message: ids::message(room.room_id(), event), sent_at, is_command: false }
}

async fn submit(adapter: &Adapter, room: &Room, event: &Event, incoming: Incoming, private: bool) {
    let (user, filled_in) = (&event.sender, matches!(incoming.request, Request::Form { .. }));
    let is_command_in_thread =
        event.thread().is_some() && matches!(incoming.request, Request::Text(_));
    let relation = if private { event.thread() } else { event.thread_or_quote() };
    let reply = |address, content| {
        Reply::new(address, &event.event_id, content).relating(room.room_id(), relation.clone())
    };
    let direct = || Address::Direct(ids::account(user));
    let here = |content| {
        adapter.reply(reply(Address::Place(ids::place(room.room_id())), content).asked_by(user));
    };
    let privately = |content| adapter.reply(reply(direct(), content).asked_by(user));
    match adapter.host.handle(incoming.clone()).await {
        // The effect shows in another room, or outside the thread, so it is confirmed here.
        Answer::Done(note) if (filled_in || is_command_in_thread) && !note.text().is_empty() => {
            here(note);
        }
        Answer::Note(note) | Answer::Menu(note) => here(note),
        Answer::Private(note) => privately(note),
        // The thread gets a copy. The hand itself stays where the next turn will come.
        Answer::Hand { part, note, wanted: true } if private && is_command_in_thread => {
            let Some(lease) = adapter.host.outbox().claim(&part, note).await else { return };
            privately(lease.draw().await);
        }
        Answer::Hand { part, note, wanted: true } if note.is_empty() => {
            adapter.host.outbox().resend(&part, note);
        }
        // The note is a message of its own: some clients would hide it in a caption or a poll.
        Answer::Hand { part, note, wanted: true } => {
            adapter.reply(reply(direct(), note.into()).followed_by(part));
        }
        Answer::Form(form) => {
            adapter.inbox.forms.open(user, form.id, incoming);
            if private {
                here(form.question.into());
            } else {
                here(form.otherwise);
                privately(form.question.into());
            }
        }
        // No place here is `Threaded`, so no thread is asked for.
        Answer::Thread { .. }
        | Answer::Repeat
        | Answer::Silent
        | Answer::Done(_)
        | Answer::Hand { .. } => {}
    }
}
