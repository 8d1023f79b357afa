//! Messages that belong to no table: stored until they are sent, and no longer.

use std::sync::Arc;

use crate::outbox::{Life, Part, Purpose};
use crate::port::{Content, Incoming};
use crate::settings::{MAX_PLACES_PER_TABLE, MAX_POST_WAITING};
use crate::store::{Postcard, StoreError};
use crate::table::{Refusal, Surroundings};

pub(crate) struct Post {
    around: Arc<Surroundings>,
    /// Held while receipts are dealt with, so that whoever waits for it sees their effect.
    collecting: tokio::sync::Mutex<()>,
}

impl Post {
    /// Goes on with what was stored.
    pub(crate) async fn open(around: Arc<Surroundings>) -> Result<Post, StoreError> {
        let post = Post { around, collecting: tokio::sync::Mutex::default() };
        post.hand_over(post.around.store.post().await?);
        Ok(post)
    }

    /// Sends `cards`, once for `cause` however often that comes. `id` is new for each call.
    pub(crate) async fn send(
        &self,
        cause: &Incoming,
        id: i64,
        cards: Vec<Postcard>,
    ) -> Result<(), Refusal> {
        let Surroundings { store, outbox, clock, .. } = &*self.around;
        // Shouts to a crowd leave room for whispers and table talk.
        let crowd = cards.len() > MAX_PLACES_PER_TABLE;
        let most = if crowd { MAX_POST_WAITING / 2 } else { MAX_POST_WAITING };
        if store.post_waiting().await? >= most {
            return Err(Refusal::Busy);
        }
        let now = clock.now();
        let cards: Vec<_> =
            (0..).map(|index| format!("{:013}:{id:x}:{index}", now.0)).zip(cards).collect();
        match store.add_post((&cause.place.platform, &cause.event), &cards, now).await {
            Ok(true) => self.hand_over(cards),
            Ok(false) => return Err(Refusal::Repeat),
            Err(error) => {
                // They may be stored all the same, and would go out at the next start, long after
                // their sender has tried again.
                cards.into_iter().for_each(|(key, _)| outbox.add_receipt(key, None));
                return Err(error.into());
            }
        }
        Ok(())
    }

    /// Drops the text of all that was sent or has failed.
    pub(crate) async fn collect(&self) -> Result<(), StoreError> {
        let Surroundings { store, outbox, clock, .. } = &*self.around;
        let _alone = self.collecting.lock().await;
        while let Some((key, message)) = outbox.take_receipt() {
            match store.settle_post(&key, message.as_ref(), clock.now()).await {
                Ok(bounce) => self.hand_over(bounce.into_iter().collect()),
                Err(error) => {
                    outbox.add_receipt(key, message);
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    fn hand_over(&self, cards: Vec<(String, Postcard)>) {
        let Surroundings { outbox, platforms, .. } = &*self.around;
        let mut parts = Vec::new();
        for (key, Postcard { to, text, actions, .. }) in cards {
            if platforms.iter().any(|it| it.platform == *to.platform()) {
                let sheet = Content::from(text).with_actions(actions).into();
                parts.push(Part::new(key, to, Purpose::Talk, Life::Forgotten, sheet));
            } else {
                outbox.add_receipt(key, None);
            }
        }
        outbox.post(parts);
    }
}
