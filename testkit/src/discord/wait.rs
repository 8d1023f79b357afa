//! Waiting for the bot, and telling what could be seen when a wait fails.

use std::fmt::Write;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::Discord;
use super::channel::{Channel, Kind};
use super::id::ChannelId;

const CHANNELS_TOLD: usize = 12;
const MESSAGES_TOLD: usize = 12;
const REQUESTS_TOLD: usize = 10;

impl Discord {
    /// Waits until `look` finds something, trying again after every change anywhere. Panics
    /// after [`Config::timeout`](super::Config::timeout), naming `what` and printing the chat.
    ///
    /// With many tables use [`User::wait_for`](super::User::wait_for), which one channel wakes.
    pub async fn wait_for<T>(&self, what: &str, look: impl FnMut() -> Option<T>) -> T {
        self.wait_in(None, what, look).await
    }

    /// [`wait_for`](Self::wait_for), for a yes or no.
    pub async fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        self.wait_for(what, || holds().then_some(())).await;
    }

    /// Waits until every shard is connected and commands are registered. After killing the bot,
    /// call [`wait_for_disconnect`](Self::wait_for_disconnect) before starting it again.
    pub async fn wait_for_bot(&self) {
        let is_ready = || {
            let world = self.shared.world.lock();
            world.gateway.has_every_shard() && !world.commands.is_empty()
        };
        self.wait_until("the bot to connect and register its commands", is_ready).await;
    }

    /// Waits until no shard is connected.
    pub async fn wait_for_disconnect(&self) {
        self.wait_until("the bot to disconnect", || self.gateway().connected.is_empty()).await;
    }

    /// The latest messages of the latest channels, and the bot's mistakes, for a failure message.
    pub fn transcript(&self) -> String {
        self.describe(None)
    }

    pub(super) fn watch(&self, channel: ChannelId) -> watch::Receiver<()> {
        self.shared.world.lock().channel(channel).changed.subscribe()
    }

    pub(super) async fn wait_in<T>(
        &self,
        channel: Option<ChannelId>,
        what: &str,
        mut look: impl FnMut() -> Option<T>,
    ) -> T {
        let mut changes =
            channel.map_or_else(|| self.shared.changed.subscribe(), |it| self.watch(it));
        let timeout = self.shared.config.timeout;
        let deadline = Instant::now() + timeout;
        loop {
            if let Some(found) = look() {
                return found;
            }
            // The clock is read as well, since constant change would keep the timeout from firing.
            if Instant::now() > deadline || timeout_at(deadline, changes.changed()).await.is_err() {
                panic!("waited {timeout:?} in vain for {what}\n{}", self.describe(channel));
            }
        }
    }

    pub(super) fn describe(&self, first: Option<ChannelId>) -> String {
        let unanswered = self.unanswered();
        let mut text = format!("{:?}\n", self.gateway());
        let world = self.shared.world.lock();
        let is_told =
            |channel: &&Channel| !channel.messages.is_empty() || Some(channel.id) == first;
        let mut channels: Vec<&Channel> = world.channels.values().filter(is_told).collect();
        channels.sort_by_key(|channel| {
            (Some(channel.id) == first, channel.messages.values().map(|it| it.sequence).max())
        });
        for channel in channels.iter().rev().take(CHANNELS_TOLD) {
            let sign = if matches!(channel.kind, Kind::Dm(_)) { "DM with " } else { "#" };
            let _ = writeln!(text, "── {sign}{}", channel.name);
            let shown = channel.messages.values().filter(|it| !channel.dismissed.contains(&it.id));
            for message in last(shown, MESSAGES_TOLD) {
                let name = |id| &world.people[&id].name;
                let only = message.viewer.map(|viewer| format!(" (only {} sees)", name(viewer)));
                let (author, only) = (name(message.author), only.unwrap_or_default());
                let body = message.to_string().replace('\n', "\n    ");
                let _ = writeln!(text, "  {author}{only}: {body}");
            }
        }
        text += "── latest failures\n";
        for request in last(world.log.iter().filter(|it| !it.succeeded()), REQUESTS_TOLD) {
            let _ = writeln!(text, "  {request}");
        }
        for interaction in last(unanswered.iter(), REQUESTS_TOLD) {
            let _ = writeln!(text, "  {interaction}");
        }
        text
    }
}

fn last<T>(items: impl DoubleEndedIterator<Item = T>, count: usize) -> impl Iterator<Item = T> {
    items.rev().take(count).collect::<Vec<_>>().into_iter().rev()
}
