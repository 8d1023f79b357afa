//! Discord's gateway: all shards as one stream of events, each shard's in their order.
//!
//! serenity's shards are not used. They wait for ever on a stalled handshake, do not resume after a
//! missed heartbeat, cannot be asked for a round trip, and hand on events in any order.

mod connection;
mod shard;
mod starts;
mod status;

use std::sync::Arc;

use serenity::all::BotGateway;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::Instant;

use shard::Shard;
use starts::Starts;
pub(crate) use status::Status;

use crate::Error;
use crate::wire::Event;

const QUEUED_REPORTS: usize = 1024;

pub(crate) enum Heard {
    /// An event, and when it arrived.
    Event(Box<Event>, Instant),
    /// All that happened on the shard up to this moment has arrived.
    UpTo(Instant),
    /// The shard's events are held up, or are being lost.
    Cut,
}

/// What a shard has heard, by its number, or the reason why nothing more will come.
type Report = Result<(u32, Heard), Error>;

/// Dropping it ends the connections.
pub(crate) struct Gateway {
    shards: JoinSet<()>,
    reports: mpsc::Receiver<Report>,
    status: Arc<Status>,
}

impl Gateway {
    pub(crate) fn connect(token: &str, address: &BotGateway) -> Gateway {
        let count = address.shards.max(1);
        let (report, reports) = mpsc::channel(QUEUED_REPORTS);
        let status = Arc::new(Status::new(count));
        let starts = Arc::new(Starts::new(&address.session_start_limit));
        let shard = |number| Shard {
            number,
            count,
            token: token.to_owned(),
            url: address.url.clone(),
            starts: Arc::clone(&starts),
            asked: status.asked(),
            report: report.clone(),
        };
        let shards = (0..count).map(|number| shard(number).run()).collect();
        Gateway { shards, reports, status }
    }

    /// Whoever reads the reports keeps it current.
    pub(crate) fn status(&self) -> Arc<Status> {
        Arc::clone(&self.status)
    }

    pub(crate) async fn next(&mut self) -> Report {
        tokio::select! {
            biased;
            Some(report) = self.reports.recv() => report,
            // A shard ends only after it has reported why, unless it has a bug.
            Some(Err(error)) = self.shards.join_next() => {
                std::panic::resume_unwind(error.into_panic())
            }
        }
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        (0..self.status.shards()).for_each(|shard| self.status.note(shard, None));
    }
}
