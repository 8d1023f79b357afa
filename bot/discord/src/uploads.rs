//! The file that each message has, so that an edit need not upload the same one again.

use std::sync::Mutex;

use hashlink::LruCache;
use serenity::all::{AttachmentId, MessageId};

use crate::body::{Body, Shown};
use crate::lock;

const MAX_MESSAGES: usize = 50_000;

/// By the message: the file's digest, and Discord's id for it.
pub(crate) struct Uploads(Mutex<LruCache<MessageId, (u64, AttachmentId)>>);

impl Default for Uploads {
    fn default() -> Uploads {
        Uploads(Mutex::new(LruCache::new(MAX_MESSAGES)))
    }
}

impl Uploads {
    /// Before each edit: the attachment to keep, if `message` has the file of `body` already.
    /// The file is forgotten until the edit is [noted](Uploads::note), since a failed one may have
    /// replaced it.
    pub(crate) fn take(&self, message: MessageId, body: &Body) -> Option<AttachmentId> {
        let (digest, attachment) = lock(&self.0).remove(&message)?;
        (body.file_digest() == Some(digest)).then_some(attachment)
    }

    pub(crate) fn note(&self, shown: &Shown, body: &Body) {
        if let Some(file) = body.file_digest().zip(shown.attachment()) {
            lock(&self.0).insert(shown.id, file);
        }
    }
}
