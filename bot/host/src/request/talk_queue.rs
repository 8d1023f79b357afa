//! Messages that belong to no table: stored until they are sent, and no longer.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use bettler_core::message::{Part, Purpose, RepostPolicy};
use bettler_core::port::Content;
use bettler_core::settings::{MAX_PLACES_PER_TABLE, MAX_TALK_WAITING};

use crate::live::Services;
use crate::refusal::{Refusal, Result};
use crate::store::{StoreError, TalkMessage};
use crate::threads::lock;

pub(crate) struct TalkQueue {
    services: Arc<Services>,
    /// Held while receipts are dealt with, so that whoever waits for it sees their effect.
    processing: tokio::sync::Mutex<()>,
    doubtful: Mutex<HashSet<String>>,
}

impl TalkQueue {
    /// Queues the messages that were stored and not sent before a restart.
    pub(crate) async fn open(services: Arc<Services>) -> Result<TalkQueue, StoreError> {
        let (processing, doubtful) = Default::default();
        let queue = TalkQueue { services, processing, doubtful };
        queue.enqueue(queue.services.store.unsent_talk().await?);
        Ok(queue)
    }

    /// Refuses if so many `messages` could not wait to be sent.
    pub(super) async fn check_has_room(&self, messages: usize) -> Result<()> {
        // Shouts to a crowd leave room for whispers and table talk.
        let crowd = messages > MAX_PLACES_PER_TABLE;
        let most = if crowd { MAX_TALK_WAITING / 2 } else { MAX_TALK_WAITING };
        let waiting = self.services.store.unsent_talk_count().await?;
        if waiting >= most { Err(Refusal::Busy) } else { Ok(()) }
    }

    /// For messages whose commit may or may not have taken effect.
    pub(super) fn doubt(&self, messages: Vec<(String, TalkMessage)>) {
        lock(&self.doubtful).extend(messages.into_iter().map(|(key, _)| key));
    }

    /// Queues those of the doubtful messages that turn out to be stored.
    pub(crate) async fn settle_doubts(&self) -> Result<(), StoreError> {
        let keys = lock(&self.doubtful).clone();
        if !keys.is_empty() {
            let mut stored = self.services.store.unsent_talk().await?;
            stored.retain(|(key, _)| keys.contains(key));
            lock(&self.doubtful).retain(|key| !keys.contains(key));
            self.enqueue(stored);
        }
        Ok(())
    }

    /// Deletes from the store the messages that were sent or have failed.
    pub(crate) async fn process_receipts(&self) -> Result<(), StoreError> {
        let Services { store, outbox, clock, .. } = &*self.services;
        let _alone = self.processing.lock().await;
        while let Some((key, message)) = outbox.take_receipt() {
            match store.finish_talk(&key, message.as_ref(), clock.now()).await {
                Ok(bounce) => self.enqueue(bounce.into_iter().collect()),
                Err(error) => {
                    outbox.add_receipt(key, message);
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    pub(super) fn enqueue(&self, messages: Vec<(String, TalkMessage)>) {
        let Services { outbox, platforms, .. } = &*self.services;
        let mut parts = Vec::new();
        for (key, TalkMessage { to, text, actions, hush, in_full, .. }) in messages {
            if platforms.iter().any(|it| it.platform == *to.platform()) {
                let stored = || Content::from(text).with_actions(actions).into();
                let body = in_full.map_or_else(stored, |body| *body);
                let part = Part::new(key, to, Purpose::Talk, RepostPolicy::SendAndForget, body);
                parts.push(Part { hush, ..part });
            } else {
                outbox.add_receipt(key, None);
            }
        }
        outbox.publish_talk(parts);
    }
}
