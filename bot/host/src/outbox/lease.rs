//! The right to make the one request that a message may have in flight.

use bettler_engine::Time;

use super::slot::{Job, Outcome};
use super::{Easel, Failure, Outbox, PendingSend, SendKind};
use crate::metrics::METRICS;
use crate::port::{Content, MessageId, Text};
use crate::prose::{Words, say};

/// A parcel in an adapter's hands. Dropping it unused puts the parcel back, in its old position.
pub struct Lease {
    outbox: Outbox,
    job: Job,
    easel: Easel,
    outcome: Outcome,
}

impl Lease {
    pub(super) fn new(outbox: Outbox, job: Job, easel: Easel) -> Lease {
        Lease { outbox, job, easel, outcome: Outcome::Untried }
    }

    pub fn pending(&self) -> &PendingSend {
        &self.job.pending
    }

    #[cfg(test)]
    pub(crate) fn part(&self) -> &super::PartId {
        &self.job.id
    }

    /// The message to send, with its picture painted now. A deletion has nothing to draw.
    pub async fn draw(&self) -> Content {
        let Some(part) = &self.job.part else { return Content::default() };
        let mut above = vec![self.job.note.clone()];
        let sheet = part.sheet.unpack();
        let mut content = match &self.job.text_only {
            None => self.outbox.draw_on(self.easel, sheet).await,
            Some(text_only) => {
                let attaches = sheet.picture.is_some() || sheet.content.attachment.is_some();
                let words = Words::neutral().speaking(part.language);
                above.extend(text_only.tells_of_cap.then(|| say!(words, "uploads-capped")));
                if let (true, Some(permission)) = (attaches, &text_only.missing_permission) {
                    above.push(say!(
                        words,
                        "no-pictures",
                        permission = words.permission(permission)
                    ));
                }
                Content { attachment: None, ..sheet.without_picture() }
            }
        };
        content.moves.retain(|line| line.number > self.job.moves_shown);
        above.push(content.head);
        content.head = Text::paragraphs(above);
        content
    }

    /// The post or edit arrived, as `message`, at the platform's time `at`.
    pub fn delivered(mut self, message: MessageId, at: Time) {
        METRICS.sent(self.job.pending.address.platform(), true);
        self.outcome = Outcome::Delivered { message, at };
    }

    /// The DM that a [`Check`](super::Purpose::Check) was for works.
    pub fn reached(mut self) {
        self.outcome = Outcome::Reached;
    }

    /// The deletion is done, or is not worth another try.
    pub fn deleted(mut self) {
        debug_assert!(matches!(self.job.pending.kind, SendKind::Delete(_)));
        self.outcome = Outcome::Failed(Failure::MessageGone);
    }

    pub fn failed(mut self, failure: Failure) {
        METRICS.sent(self.job.pending.address.platform(), false);
        self.outcome = Outcome::Failed(failure);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let outcome = std::mem::replace(&mut self.outcome, Outcome::Untried);
        let now = self.outbox.0.clock.now();
        self.outbox.change(|shelf| shelf.finish(&self.job, outcome, now));
    }
}
