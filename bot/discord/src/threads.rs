//! Opens public threads.

use std::time::Duration;

use serde::Deserialize;
use serenity::all::{AutoArchiveDuration, ChannelId, ChannelType, CreateThread};

use crate::body::label;
use crate::rest::{Call, Payload, Sender};

const MAX_THREAD_NAME: usize = 100;
const THREAD_TIMEOUT: Duration = Duration::from_secs(10);

/// `name` is bare words.
pub(crate) async fn open(sender: &Sender, channel: ChannelId, name: &str) -> Option<ChannelId> {
    let thread = CreateThread::new(label(name, MAX_THREAD_NAME))
        .kind(ChannelType::PublicThread)
        .auto_archive_duration(AutoArchiveDuration::OneDay);
    let opened =
        sender.send(&Call::OpenThread(channel), Payload::json(&thread), THREAD_TIMEOUT).await;
    let opened = opened.inspect_err(|error| tracing::warn!(%error, "cannot open a thread"));
    ChannelId::deserialize(&opened.ok()?["id"]).ok()
}
