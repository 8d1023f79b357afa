//! What the shards report.

use tokio::time::Instant;

use crate::error::Error;
use crate::wire::Event;

pub(crate) enum ShardUpdate {
    /// An event, and when it arrived.
    Event(Box<Event>, Instant),
    /// Every event of the shard up to this moment has arrived.
    CaughtUp(Instant),
    /// The shard's events are held up, or are being lost.
    Interrupted,
}

/// A shard's number and its update, or the error that has stopped it for good.
pub(super) type Report = Result<(u32, ShardUpdate), Error>;
