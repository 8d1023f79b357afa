//! How far each shard's events are known to have arrived.

use serenity::all::GuildId;
use tokio::sync::watch;
use tokio::time::Instant;

use crate::ids;

pub(crate) struct Status {
    /// For each shard; `None` while it is interrupted.
    caught_up_to: watch::Sender<Vec<Option<Instant>>>,
    /// When a check of the connection was last requested.
    check_requested: watch::Sender<Instant>,
}

impl Status {
    pub(super) fn new(shards: u32) -> Status {
        Status {
            caught_up_to: watch::Sender::new(vec![None; shards as usize]),
            check_requested: watch::Sender::new(Instant::now()),
        }
    }

    pub(super) fn check_requested(&self) -> watch::Receiver<Instant> {
        self.check_requested.subscribe()
    }

    pub(crate) fn shards(&self) -> u32 {
        self.caught_up_to.borrow().len() as u32
    }

    pub(crate) fn record(&self, shard: u32, caught_up_to: Option<Instant>) {
        self.caught_up_to.send_modify(|shards| shards[shard as usize] = caught_up_to);
    }

    pub(crate) fn is_up(&self, shard: u32) -> bool {
        self.caught_up_to.borrow()[shard as usize].is_some()
    }

    pub(crate) fn is_up_for(&self, server: GuildId) -> bool {
        self.is_up(ids::shard_of(server, self.shards()))
    }

    /// Returns once each shard has answered a heartbeat that was sent after this call, or one is
    /// interrupted.
    pub(crate) async fn round_trip(&self) {
        let now = Instant::now();
        self.check_requested.send_modify(|at| *at = now.max(*at));
        let is_known = |shards: &Vec<Option<Instant>>| {
            shards.contains(&None) || shards.iter().all(|up_to| *up_to >= Some(now))
        };
        drop(self.caught_up_to.subscribe().wait_for(is_known).await);
    }
}
