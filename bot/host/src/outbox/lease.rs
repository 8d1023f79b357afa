//! The right to make the one request that a message may have in flight.

use bettler_core::ids::PartId;
use bettler_core::port::{Content, MessageId, Text};
use bettler_core::prose::{Locale, say};
use bettler_engine::Time;
use bettler_render::{Scene, Style};

use super::slot::{Job, Outcome};
use super::{Failure, Outbox, PaintPriority, PendingSend, SendKind};
use crate::metrics::METRICS;

/// A send that an adapter has taken on. If the lease is dropped unused, the send goes back to its
/// old position in the queue.
pub struct Lease {
    outbox: Outbox,
    job: Job,
    priority: PaintPriority,
    outcome: Outcome,
}

impl Lease {
    pub(super) fn new(outbox: Outbox, job: Job, priority: PaintPriority) -> Lease {
        Lease { outbox, job, priority, outcome: Outcome::Untried }
    }

    pub fn pending(&self) -> &PendingSend {
        &self.job.pending
    }

    pub fn part(&self) -> &PartId {
        &self.job.id
    }

    /// The message to send, with its picture painted now. A deletion has nothing to draw.
    pub async fn draw(&self) -> Content {
        let Some(part) = &self.job.part else { return Content::default() };
        let mut above = Vec::new();
        let body = part.body.unpack();
        let content = match &self.job.text_only {
            None => self.outbox.paint(self.priority, body).await,
            Some(text_only) => {
                let attaches = body.picture.is_some() || body.content.attachment.is_some();
                let locale = Locale::neutral().speaking(part.language);
                above.extend(text_only.tells_of_cap.then(|| say!(locale, "uploads-capped")));
                if let (true, Some(permission)) = (attaches, &text_only.missing_permission) {
                    let permission = locale.permission(permission);
                    above.push(say!(locale, "no-pictures", permission = permission));
                }
                Content { attachment: None, ..body.without_picture() }
            }
        };
        self.outbox.when_sure_of_lock().await;
        self.with_notes(content, Text::paragraphs(above))
    }

    /// The message with its scene, for a platform that draws scenes itself.
    pub fn unpainted(&self) -> (Content, Option<(Scene, Style)>) {
        let Some(part) = &self.job.part else { return Default::default() };
        let (content, picture) = part.body.unpack().with_picture();
        let scene = picture.map(|picture| (picture.scene, picture.style));
        (self.with_notes(content, Text::default()), scene)
    }

    /// Puts this send's note and `warnings` on top, and leaves out the moves that were shown before
    /// and the mentions of those who are quiet.
    fn with_notes(&self, mut content: Content, warnings: Text) -> Content {
        content.moves.retain(|line| line.number > self.job.moves_shown);
        let head = content.head.without_mentions_of(&self.job.unmentioned);
        content.head = Text::paragraphs([self.job.note.clone(), warnings, head]);
        content
    }

    /// The post or edit arrived, as `message`, at the platform's time `at`.
    pub fn delivered(mut self, message: MessageId, at: Time) {
        METRICS.sent(self.job.pending.address.platform(), true);
        self.outcome = Outcome::Delivered { message, at };
    }

    /// The DM that a [`Check`](crate::Purpose::Check) was for works.
    pub fn reached(mut self) {
        self.outcome = Outcome::Reached;
    }

    /// The deletion is done, or is not worth another try.
    pub fn deleted(mut self) {
        debug_assert!(matches!(self.job.pending.kind, SendKind::Delete(_)));
        self.outcome = Outcome::Failed(Failure::MessageGone);
    }

    pub fn failed(mut self, failure: Failure) {
        if failure != Failure::OutOfReach {
            METRICS.sent(self.job.pending.address.platform(), false);
        }
        self.outcome = Outcome::Failed(failure);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let outcome = std::mem::replace(&mut self.outcome, Outcome::Untried);
        let now = self.outbox.0.clock.now();
        self.outbox.change(|slots| slots.finish(&self.job, outcome, now));
    }
}
