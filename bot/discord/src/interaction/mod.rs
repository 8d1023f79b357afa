//! Turns the host's answer to an interaction into the fewest requests that show it.
//!
//! No game depends on a reply getting through: a dropped lease goes back to the outbox.

mod place;
mod request;
mod visit;
mod reply;
mod autocomplete;

use bettler_host::{
    Address, Answer, Content, Incoming, Lease, PartId, PendingSend, Phrase, PlaceKind, Purpose,
    SendKind, Text,
};
use serenity::all::ChannelId;

pub(crate) use autocomplete::suggest;
use reply::{Reply, Target};
pub(crate) use request::InteractionRequest;
use request::Pressed;

use crate::adapter::Adapter;
use crate::admission::Admission;
use crate::ids;

pub(crate) async fn answer(adapter: &Adapter, request: InteractionRequest, admission: Admission) {
    if request.incoming.server.is_some() && !request.is_guest() && !request.lacks_bot {
        // The bot may have been invited since a table was opened here.
        let before = ids::guest_place(request.channel);
        adapter.host.outbox().place_moved(&before, &request.incoming.place);
    }
    let mut handler = Handler { adapter, reply: Reply::new(adapter, &request), request };
    match admission {
        Admission::Accepted if handler.request.lacks_bot => {
            handler.say(Phrase::NotInServer(adapter.invite_link.clone())).await;
        }
        Admission::Accepted => handler.serve().await,
        Admission::Busy => handler.say(Phrase::Busy).await,
    }
    handler.reply.finish().await;
}

struct Handler<'a> {
    adapter: &'a Adapter,
    request: InteractionRequest,
    reply: Reply<'a>,
}

impl Handler<'_> {
    async fn serve(&mut self) {
        let mut answer =
            self.reply.wait_or_defer(self.adapter.handle(self.request.incoming.clone())).await;
        if let Answer::Thread { name } = &answer {
            let thread = self.open_thread(name).await.map(ids::place);
            let mut incoming =
                Incoming { kind: PlaceKind::Shared, ..self.request.incoming.clone() };
            if let Some(thread) = &thread {
                incoming.parent = Some(std::mem::replace(&mut incoming.place, thread.clone()));
                incoming.missing_permissions.clear();
            }
            answer = self.reply.wait_or_defer(self.adapter.handle(incoming)).await;
            if let (Answer::Done(content), Some(thread)) = (&mut answer, thread) {
                let head = self.phrase(Phrase::OpenedIn(thread)).await.head;
                answer = Answer::Note(Content { head, ..std::mem::take(content) });
            }
        }
        match answer {
            Answer::Repeat | Answer::Silent | Answer::Thread { .. } => {}
            Answer::Done(content) => self.done(content).await,
            Answer::Menu(content) if self.pressed_a_note() => {
                self.reply.say(Target::Pressed, self.adapter.body(content)).await;
            }
            Answer::Note(note) | Answer::Private(note) | Answer::Menu(note) => {
                self.reply.say(Target::Private, self.adapter.body(note)).await;
            }
            Answer::Hand { part, note, .. } => self.hand(&part, note).await,
            Answer::Form(form) => self.reply.open_modal(form).await,
        }
    }

    async fn done(&mut self, content: Content) {
        let Some(pressed) = &self.request.pressed else {
            if self.answer_with_table().await && content.actions.is_empty() {
                return;
            }
            return self.reply.say(Target::Private, self.adapter.body(content)).await;
        };
        if let Some(lease) = self.adapter.host.outbox().claim_edit(&pressed.message) {
            self.deliver(lease, Target::Pressed).await;
        } else if self.pressed_a_note() {
            self.reply.say(Target::Pressed, self.adapter.body(content)).await;
        } else if !content.actions.is_empty() {
            self.reply.say(Target::Private, self.adapter.body(content)).await;
        }
    }

    /// Where the bot is a guest, a table that waits to be posted is the command's answer. Returns
    /// whether that was so.
    async fn answer_with_table(&mut self) -> bool {
        let here = Address::Place(self.request.incoming.place.clone());
        let is_table = |it: &PendingSend| {
            matches!(
                (it.purpose, &it.kind),
                (Purpose::Lobby | Purpose::Table, SendKind::Post { .. })
            ) && it.address == here
        };
        let outbox = self.adapter.host.outbox();
        match self.reply.can_be_public().then(|| outbox.next(&ids::platform(), is_table)).flatten()
        {
            Some(lease) => self.deliver(lease, Target::Public).await,
            None => false,
        }
    }

    async fn hand(&mut self, part: &PartId, note: Text) {
        let outbox = self.adapter.host.outbox();
        let Some(lease) = self.reply.wait_or_defer(outbox.claim(part, note.clone())).await else {
            if note.is_empty() {
                return self.acknowledge_hand().await;
            }
            return self.reply.say(Target::Private, self.adapter.body(note.into())).await;
        };
        let pending = lease.pending();
        let panel = matches!(pending.address, Address::Panel(_));
        let shows_it = |pressed: &Pressed| {
            (panel && pressed.ephemeral) || pending.kind == SendKind::Edit(pressed.message.clone())
        };
        if self.request.pressed.as_ref().is_some_and(shows_it) {
            self.deliver(lease, Target::Pressed).await;
        } else if panel || self.request.incoming.kind != PlaceKind::Direct {
            self.deliver(lease, Target::Private).await;
        } else {
            drop(lease);
            outbox.resend(part, note);
            self.acknowledge_hand().await;
        }
    }

    /// A command must be answered with words; a press needs none.
    async fn acknowledge_hand(&mut self) {
        if self.request.pressed.is_none() {
            self.say(Phrase::HandFollows).await;
        }
    }

    /// Returns whether it was delivered.
    async fn deliver(&mut self, lease: Lease, target: Target) -> bool {
        let body = self.adapter.body(self.reply.wait_or_defer(lease.draw()).await);
        let Ok((shown, handle)) = self.reply.show(target, body).await else { return false };
        if target == Target::Public && shown.is_ephemeral() {
            return false;
        }
        let pressed_ephemeral = self.request.pressed.as_ref().is_some_and(|it| it.ephemeral);
        if target == Target::Private || pressed_ephemeral {
            self.adapter.panels.keep(shown.id, handle);
        } else if self.request.is_guest() {
            lease.delivered(ids::guest_message(shown.channel_id, shown.id), shown.at());
            return true;
        }
        lease.delivered(shown.message(), shown.at());
        true
    }

    async fn open_thread(&mut self, name: &str) -> Option<ChannelId> {
        let opening = crate::threads::open(&self.adapter.sender, self.request.channel, name);
        self.reply.wait_or_defer(opening).await
    }

    async fn say(&mut self, phrase: Phrase) {
        let content = self.phrase(phrase).await;
        self.reply.say(Target::Private, self.adapter.body(content)).await;
    }

    async fn phrase(&mut self, phrase: Phrase) -> Content {
        let Incoming { account, language, .. } = &self.request.incoming;
        let language = match phrase {
            // The bot is overloaded, so the person's language is not looked up in the store.
            Phrase::Busy => language.unwrap_or_default(),
            _ => self.reply.wait_or_defer(self.adapter.host.language_of(account, *language)).await,
        };
        self.adapter.host.phrase(&ids::platform(), language, phrase)
    }

    /// The pressed message is private and shows no hand, so an answer may take its place.
    fn pressed_a_note(&self) -> bool {
        let is_note = |it: &Pressed| it.ephemeral && self.adapter.panels.handle(it.id).is_none();
        self.request.pressed.as_ref().is_some_and(is_note)
    }
}
