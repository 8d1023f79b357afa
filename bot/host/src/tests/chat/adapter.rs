//! The adapter: it hands requests to the host, and carries out what the outbox wants sent.

use super::{Chat, Message, Said, direct};
use crate::*;

impl Chat {
    pub(in crate::tests) async fn send(
        &mut self,
        incoming: Incoming,
        pressed: Option<&MessageId>,
    ) -> Said {
        let here = incoming.place.clone();
        let appends = self.appends(&here.platform);
        let answer = self.host.handle(incoming).await;
        let content = match &answer {
            Answer::Done(content)
            | Answer::Note(content)
            | Answer::Private(content)
            | Answer::Menu(content) => content.clone(),
            Answer::Form(Form { otherwise, .. }) => otherwise.clone(),
            Answer::Repeat | Answer::Silent | Answer::Thread { .. } => Content::default(),
            Answer::Hand { part, note, wanted } if appends => {
                if *wanted {
                    self.host.outbox().resend(part, note.clone());
                }
                note.clone().into()
            }
            Answer::Hand { .. } if self.stalled => Content::default(),
            Answer::Hand { part, note, .. } => {
                let lease =
                    self.host.outbox().claim(part, note.clone()).await.expect("the hand exists");
                let kind = match &lease.pending().kind {
                    SendKind::Edit(message) if Some(message) == pressed => {
                        SendKind::Edit(message.clone())
                    }
                    _ => SendKind::Post { nonce: format!("answer-{}", self.events) },
                };
                self.carry(lease, kind, Some(here)).await
            }
        };
        self.settle().await;
        Said { answer, content }
    }

    /// Sends until nothing is left to send or to do at this moment.
    pub(in crate::tests) async fn settle(&mut self) -> Option<Time> {
        loop {
            let due = self.host.settle().await;
            let outbox = self.host.outbox();
            let next =
                self.platforms.iter().find_map(|it| outbox.next(&it.platform, |_| !self.stalled));
            let Some(lease) = next else {
                self.read_sleepers().await;
                return due;
            };
            self.deliver(lease).await;
        }
    }

    pub(in crate::tests) async fn deliver(&mut self, lease: Lease) {
        let kind = lease.pending().kind.clone();
        self.carry(lease, kind, None).await;
    }

    async fn carry(
        &mut self,
        lease: Lease,
        kind: SendKind,
        answering_in: Option<Place>,
    ) -> Content {
        let (pending, content) = (lease.pending().clone(), lease.draw().await);
        check_bounds(&content);
        if let Some(failure) = self.fault.as_ref().and_then(|fault| fault(&pending, &content)) {
            lease.failed(failure);
            return content;
        }
        if matches!(kind, SendKind::Post { .. }) && answering_in.is_none() {
            self.note_if_ping(&pending, &content);
        }
        let PendingSend { address, purpose, .. } = pending;
        match kind {
            _ if purpose == Purpose::Check => lease.reached(),
            SendKind::Delete(id) => {
                let appends = self.appends(&id.place.platform);
                self.messages.retain(|message| appends || message.id != id);
                lease.deleted();
            }
            SendKind::Edit(id) => match self.messages.iter_mut().find(|message| message.id == id) {
                None => lease.failed(Failure::MessageGone),
                Some(message) => {
                    (message.purpose, message.content) = (purpose, content.clone());
                    self.sent.push(message.clone());
                    lease.delivered(id, self.clock.now());
                }
            },
            SendKind::Post { nonce } => {
                let id = self.post(address, purpose, content.clone(), nonce, answering_in);
                lease.delivered(id, self.clock.now());
            }
        }
        content
    }

    fn note_if_ping(&mut self, pending: &PendingSend, content: &Content) {
        let appends = self.appends(pending.address.platform());
        if rings(pending, content, appends) && pending.purpose != Purpose::Check {
            self.pings.push((self.clock.now(), pending.address.clone(), content.clone()));
        }
    }

    fn appends(&self, platform: &Platform) -> bool {
        self.platforms.iter().any(|it| it.platform == *platform && it.appends)
    }

    /// A nonce that was used before brings back that message, unchanged.
    pub(in crate::tests) fn post(
        &mut self,
        address: Address,
        purpose: Purpose,
        content: Content,
        nonce: String,
        answering_in: Option<Place>,
    ) -> MessageId {
        if let Some(earlier) =
            self.sent.iter().find(|message| message.nonce.as_ref() == Some(&nonce))
        {
            return earlier.id.clone();
        }
        let place = match &address {
            Address::Place(place) => place.clone(),
            Address::Direct(account) => direct(account),
            Address::Panel(_) => answering_in.expect("a panel is only ever posted as an answer"),
        };
        self.ids += 1;
        let id = MessageId { place, id: self.ids.to_string() };
        let message = Message { id: id.clone(), address, purpose, content, nonce: Some(nonce) };
        self.sent.push(message.clone());
        self.messages.push(message);
        id
    }
}

/// The limits that the port promises adapters, and the length that every platform takes.
pub(in crate::tests) fn check_bounds(content: &Content) {
    assert!(content.text().to_string().chars().count() <= 1800, "{}", content.text());
    assert!(
        content.actions.len() <= 5
            && content.actions.iter().all(|row| (1..=5).contains(&row.len()))
    );
    let mut ids: Vec<_> = content.actions.iter().flatten().map(|action| &action.id).collect();
    assert!(ids.iter().all(|id| id.is_ascii() && id.len() <= 100), "{ids:?}");
    ids.sort();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
}

/// Whether a new message makes a phone ring. Where messages are edited, any in a DM does unless it is
/// silent. Where they are appended, one that is marked does, and in a DM any picture.
pub(in crate::tests) fn rings(pending: &PendingSend, content: &Content, appends: bool) -> bool {
    let mentions = content.text().0.iter().any(|it| matches!(it, Span::Mention { .. }));
    let is_direct = !matches!(&pending.address, Address::Place(it) if !it.id.starts_with("dm-"));
    match appends {
        true => mentions || pending.notifies || (is_direct && content.attachment.is_some()),
        false => !pending.silent && (mentions || is_direct),
    }
}
