//! The application's suit emojis: found or uploaded in the background, and left out of messages
//! while they are not known or Discord refuses them.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bettler_host::{SuitEmoji, suit_emojis};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use serenity::all::{ApplicationId, EmojiId};
use tokio::sync::watch;

use crate::lock::lock;
use crate::rest::{Call, Payload, SendError, Sender};
use crate::suits::Emoji;

const RATE_LIMIT_TIMEOUT: Duration = Duration::from_secs(60);
const RETRY_AFTER: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub(crate) struct Emojis {
    /// All four or none, so that a message has one style.
    known: Mutex<Arc<[Emoji]>>,
    refusals: watch::Sender<()>,
}

#[derive(Deserialize)]
struct Listing {
    items: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    id: EmojiId,
    name: String,
}

impl Emojis {
    pub(crate) fn known(&self) -> Arc<[Emoji]> {
        Arc::clone(&lock(&self.known))
    }

    /// Discord has refused a message over one of them. None is used until they are listed again.
    pub(crate) fn refused(&self, error: &SendError) {
        if !std::mem::take(&mut *lock(&self.known)).is_empty() {
            tracing::warn!(%error, "an emoji was refused, so suits are plain signs for a while");
            self.refusals.send_replace(());
        }
    }

    pub(crate) async fn maintain(&self, sender: &Sender, application: ApplicationId) -> Infallible {
        let wanted = tokio::task::spawn_blocking(suit_emojis).await.unwrap_or_default();
        loop {
            match find_or_upload(sender, application, &wanted).await {
                Ok(emojis) => {
                    let mut refusals = self.refusals.subscribe();
                    *lock(&self.known) = emojis.into();
                    tracing::info!("the suit emojis are ready");
                    refusals.changed().await.ok();
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot set up the suit emojis, so suits are plain signs");
                }
            }
            tokio::time::sleep(RETRY_AFTER).await;
        }
    }
}

/// It lists them first, so an upload whose answer was lost is not made twice.
async fn find_or_upload(
    sender: &Sender,
    application: ApplicationId,
    wanted: &[SuitEmoji],
) -> Result<Vec<Emoji>, SendError> {
    let listing: Listing = ask(sender, Call::Emojis(application), Payload::default()).await?;
    let mut emojis = Vec::new();
    for &SuitEmoji { symbol, name, ref png } in wanted {
        let id = match listing.items.iter().find(|listed| listed.name == name) {
            Some(listed) => listed.id,
            None => {
                let image = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
                let upload = Payload::json(&json!({"name": name, "image": image}));
                ask::<Listed>(sender, Call::UploadEmoji(application), upload).await?.id
            }
        };
        emojis.push(Emoji { suit: symbol, name, id });
    }
    Ok(emojis)
}

async fn ask<T: DeserializeOwned>(
    sender: &Sender,
    call: Call,
    payload: Payload,
) -> Result<T, SendError> {
    serde_json::from_value(sender.send(&call, payload, RATE_LIMIT_TIMEOUT).await?)
        .map_err(|_| SendError::Transient("no emoji came back".to_owned()))
}
