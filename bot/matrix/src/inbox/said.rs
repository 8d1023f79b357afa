//! Takes what a person said to the host, and sends its answer where it belongs.

use std::sync::Mutex;
use std::time::Duration;

use bettler_host::{Address, Answer, Incoming, PlaceKind, RepliedTo, Request, Time};
use hashlink::LruCache;
use matrix_sdk::Room;
use matrix_sdk::ruma::{OwnedUserId, UserId};
use tokio::time::Instant;

use super::event::{Event, Utterance};
use crate::adapter::Adapter;
use crate::pump::Reply;
use crate::trouble::Trouble;
use crate::{ids, lock, rooms};

const PEOPLE_REMEMBERED: usize = 10_000;
const QUESTION_STANDS: Duration = Duration::from_secs(5 * 60);

pub(super) struct People {
    /// The name that each has where they last gave a command among others. A DM does not change it.
    names: Mutex<LruCache<OwnedUserId, String>>,
    questions: Mutex<LruCache<OwnedUserId, Question>>,
}

/// A form, which the person's next line in the DM fills in.
struct Question {
    form: String,
    /// The request that led to it. The answer counts as given in the same place.
    origin: Incoming,
    asked: Instant,
}

impl Default for People {
    fn default() -> People {
        People {
            names: Mutex::new(LruCache::new(PEOPLE_REMEMBERED)),
            questions: Mutex::new(LruCache::new(PEOPLE_REMEMBERED)),
        }
    }
}

impl People {
    pub(super) fn forget_name(&self, user: &UserId) {
        lock(&self.names).remove(user);
    }

    fn take_question(&self, user: &UserId) -> Option<Question> {
        lock(&self.questions).remove(user).filter(|it| it.asked.elapsed() < QUESTION_STANDS)
    }
}

/// A member's name in the room, and whether they may kick.
pub(super) async fn standing(room: &Room, user: &UserId) -> (String, bool) {
    match room.get_member_no_sync(user).await {
        Ok(Some(member)) => (member.name().to_owned(), member.can_kick()),
        _ => (user.localpart().to_owned(), false),
    }
}

/// Whether the server's power levels let `user` kick, for when the SDK's copy of them says no.
async fn is_promoted(room: &Room, user: &UserId) -> bool {
    rooms::power_levels(room).await.is_ok_and(|levels| levels.user_can_kick(user))
}

pub(super) async fn answer(
    adapter: &Adapter,
    room: &Room,
    event: &Event,
    utterance: Utterance,
    at: Time,
) -> Result<(), Trouble> {
    let (user, people) = (&event.sender, &adapter.inbox.people);
    let direct = adapter.directs.partner(room).await?.is_some_and(|partner| partner == *user);
    let (mut name, moderator) = standing(room, user).await;
    let mut question = None;
    if direct {
        adapter.directs.written_in(room, user).await?;
        name = lock(&people.names).get(user).cloned().unwrap_or(name);
        question = people.take_question(user);
    }
    let prefixed = matches!(utterance, Utterance::Command(_));
    let moderator = !direct && (moderator || (prefixed && is_promoted(room, user).await));
    let (request, origin) = match (utterance, question) {
        (Utterance::Line { text, .. }, Some(Question { form, origin, .. })) => {
            (Request::Form { id: form, value: text }, Some(origin))
        }
        (Utterance::Command(text), _) => {
            lock(&people.names).insert(user.clone(), name.clone());
            adapter.directs.heard_from(user);
            (Request::Text(text), None)
        }
        (Utterance::Line { text, .. }, None) if direct => (Request::Text(text), None),
        (Utterance::Line { names_bot: true, .. }, None) => (Request::Mention, None),
        (Utterance::Line { text, .. }, None) => (Request::Chat(text), None),
        (Utterance::Vote(id), _) if direct => (Request::Press(id), None),
        (Utterance::Vote(_), _) => return Ok(()),
    };
    let (id, filled_in) = (event.event_id.to_string(), origin.is_some());
    let incoming = match origin {
        Some(origin) => Incoming { event: id, at, request, ..origin },
        None => Incoming {
            event: id,
            at,
            account: ids::account(user),
            name,
            place: ids::place(room.room_id()),
            kind: if direct { PlaceKind::Direct } else { PlaceKind::Shared },
            server: (!direct).then(|| rooms::first_id(room).to_string()),
            parent: None,
            language: None,
            nickname: None,
            replying_to: event.replies_to().filter(|_| direct && !prefixed).map(|it| RepliedTo {
                message: ids::message(room.room_id(), &it),
                sent_at: Some(at),
            }),
            moderator,
            missing_permissions: Vec::new(),
            request,
        },
    };

    let here = |content| {
        let place = Address::Place(ids::place(room.room_id()));
        adapter.reply(Reply::new(place, &event.event_id, content).quoting(!direct));
    };
    let privately = |content| {
        adapter.reply(Reply::new(Address::Direct(ids::account(user)), &event.event_id, content));
    };
    match adapter.host.handle(incoming.clone()).await {
        // The effect shows in another room than the one they are looking at.
        Answer::Done(note) if filled_in => here(note),
        Answer::Note(note) | Answer::Menu(note) => here(note),
        Answer::Private(note) => privately(note),
        Answer::Hand { part, note, wanted: true } if note.is_empty() => {
            adapter.host.outbox().resend(&part, note);
        }
        // In a caption or a poll, some clients would hide the note.
        Answer::Hand { part, note, wanted: true } => {
            let address = Address::Direct(ids::account(user));
            adapter.reply(Reply::new(address, &event.event_id, note.into()).above(part));
        }
        Answer::Form(form) => {
            let question = Question { form: form.id, origin: incoming, asked: Instant::now() };
            lock(&people.questions).insert(user.clone(), question);
            if direct {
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
    Ok(())
}
