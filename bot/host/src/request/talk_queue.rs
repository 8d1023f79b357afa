//! Messages that belong to no table: stored until they are sent, and no longer.

use std::sync::Arc;

use bettler_core::message::{Part, Purpose, RepostPolicy};
use bettler_core::port::{Content, Incoming};
use bettler_core::settings::{MAX_PLACES_PER_TABLE, MAX_TALK_WAITING};

use crate::live::Services;
use crate::refusal::{Refusal, Result};
use crate::store::{StoreError, TalkMessage};

pub(crate) struct TalkQueue {
    services: Arc<Services>,
    /// Held while receipts are dealt with, so that whoever waits for it sees their effect.
    processing: tokio::sync::Mutex<()>,
}

impl TalkQueue {
    /// Queues the messages that were stored and not sent before a restart.
    pub(crate) async fn open(services: Arc<Services>) -> Result<TalkQueue, StoreError> {
        let queue = TalkQueue { services, processing: tokio::sync::Mutex::default() };
        queue.enqueue(queue.services.store.unsent_talk().await?);
        Ok(queue)
    }

    /// Sends `messages`, once for `cause` however often that comes. `id` is new for each call.
    pub(crate) async fn send(
        &self,
        cause: &Incoming,
        id: i64,
        messages: Vec<TalkMessage>,
    ) -> Result<()> {
        let Services { store, outbox, clock, .. } = &*self.services;
        // Shouts to a crowd leave room for whispers and table talk.
        let crowd = messages.len() > MAX_PLACES_PER_TABLE;
        let most = if crowd { MAX_TALK_WAITING / 2 } else { MAX_TALK_WAITING };
        if store.unsent_talk_count().await? >= most {
            return Err(Refusal::Busy);
        }
        let now = clock.now();
        let keys = (0..).map(|index| format!("{:013}:{id:x}:{index}", now.0));
        let messages: Vec<_> = keys.zip(messages).collect();
        match store.add_talk((&cause.place.platform, &cause.event), &messages, now).await {
            Ok(true) => self.enqueue(messages),
            Ok(false) => return Err(Refusal::Repeat),
            Err(error) => {
                // They may be stored all the same, and would go out at the next start, long after
                // their sender has tried again.
                messages.into_iter().for_each(|(key, _)| outbox.add_receipt(key, None));
                return Err(error.into());
            }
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

    fn enqueue(&self, messages: Vec<(String, TalkMessage)>) {
        let Services { outbox, platforms, .. } = &*self.services;
        let mut parts = Vec::new();
        for (key, TalkMessage { to, text, actions, in_full, .. }) in messages {
            if platforms.iter().any(|it| it.platform == *to.platform()) {
                let stored = || Content::from(text).with_actions(actions).into();
                let body = in_full.map_or_else(stored, |body| *body);
                parts.push(Part::new(key, to, Purpose::Talk, RepostPolicy::SendAndForget, body));
            } else {
                outbox.add_receipt(key, None);
            }
        }
        outbox.publish_talk(parts);
    }
}
