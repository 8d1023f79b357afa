//! The file that each message has, so that an edit need not upload the same one again.

use std::sync::Mutex;

use hashlink::LruCache;
use serenity::all::{AttachmentId, MessageId};

use crate::body::{Body, ShownMessage};
use crate::lock::lock;

const MAX_MESSAGES: usize = 50_000;

/// By the message: the file's digest, and Discord's id for it.
pub(crate) struct Uploads(Mutex<LruCache<MessageId, (u64, AttachmentId)>>);

impl Default for Uploads {
    fn default() -> Uploads {
        Uploads(Mutex::new(LruCache::new(MAX_MESSAGES)))
    }
}

impl Uploads {
    /// Call before each edit. Returns the attachment to keep, if `message` has the file of `body`
    /// already. The entry is removed until [`Uploads::record`], since an edit that seems to fail
    /// may still have replaced the file.
    pub(crate) fn take(&self, message: MessageId, body: &Body) -> Option<AttachmentId> {
        let (digest, attachment) = lock(&self.0).remove(&message)?;
        (body.file_digest() == Some(digest)).then_some(attachment)
    }

    pub(crate) fn record(&self, shown: &ShownMessage, body: &Body) {
        if let Some(file) = body.file_digest().zip(shown.attachment()) {
            lock(&self.0).insert(shown.id, file);
        }
    }
}
