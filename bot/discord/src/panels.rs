//! Panels, which are ephemeral messages that show a hand, and the newest token that can edit each.

use std::sync::Mutex;
use std::time::Duration;

use hashlink::LruCache;
use serenity::all::MessageId;
use tokio::time::Instant;

use crate::lock::lock;
use crate::rest::{Token, TokenMessage};

const MAX_PANELS: usize = 50_000;
/// A token lasts 15 minutes. The margin is for the time on the network, both ways.
pub(crate) const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60 + 30);

/// A way to change one message through an interaction's token.
#[derive(Clone)]
pub(crate) struct Handle {
    pub(crate) token: Token,
    pub(crate) message: TokenMessage,
    /// When the token's interaction arrived.
    pub(crate) issued: Instant,
}

impl Handle {
    pub(crate) fn is_live(&self) -> bool {
        self.issued.elapsed() < TOKEN_LIFE
    }
}

pub(crate) struct Panels(Mutex<LruCache<MessageId, Handle>>);

impl Default for Panels {
    fn default() -> Panels {
        Panels(Mutex::new(LruCache::new(MAX_PANELS)))
    }
}

impl Panels {
    /// Records that `message` is a panel which `handle` can change.
    pub(crate) fn keep(&self, message: MessageId, handle: Handle) {
        let mut panels = lock(&self.0);
        if panels.get(&message).is_none_or(|kept| kept.issued <= handle.issued) {
            panels.insert(message, handle);
        }
    }

    /// The newest handle, live or not, if `message` is a panel.
    pub(crate) fn handle(&self, message: MessageId) -> Option<Handle> {
        lock(&self.0).peek(&message).cloned()
    }
}
