//! How far each shard's events are known to have arrived.

use serenity::all::GuildId;
use tokio::sync::watch;
use tokio::time::Instant;

use crate::ids;

pub(crate) struct Status {
    /// For each shard; `None` while it is cut off.
    heard_up_to: watch::Sender<Vec<Option<Instant>>>,
    /// When a round trip was last asked for.
    asked: watch::Sender<Instant>,
}

impl Status {
    pub(super) fn new(shards: u32) -> Status {
        Status {
            heard_up_to: watch::Sender::new(vec![None; shards as usize]),
            asked: watch::Sender::new(Instant::now()),
        }
    }

    pub(super) fn asked(&self) -> watch::Receiver<Instant> {
        self.asked.subscribe()
    }

    pub(crate) fn shards(&self) -> u32 {
        self.heard_up_to.borrow().len() as u32
    }

    pub(crate) fn note(&self, shard: u32, heard_up_to: Option<Instant>) {
        self.heard_up_to.send_modify(|shards| shards[shard as usize] = heard_up_to);
    }

    pub(crate) fn is_up(&self, shard: u32) -> bool {
        self.heard_up_to.borrow()[shard as usize].is_some()
    }

    pub(crate) fn hears(&self, server: GuildId) -> bool {
        self.is_up(ids::shard_of(server, self.shards()))
    }

    /// Returns once each shard has answered a heartbeat that was sent after this call, or one is
    /// cut off.
    pub(crate) async fn round_trip(&self) {
        let now = Instant::now();
        self.asked.send_modify(|asked| *asked = now.max(*asked));
        let is_known = |shards: &Vec<Option<Instant>>| {
            shards.contains(&None) || shards.iter().all(|up_to| *up_to >= Some(now))
        };
        drop(self.heard_up_to.subscribe().wait_for(is_known).await);
    }
}
