//! Discord's gateway: all shards as one stream of events, each shard's in their order.
//!
//! serenity's shards are not used. They wait for ever on a stalled handshake, do not resume after a
//! missed heartbeat, cannot be asked for a round trip, and deliver events in any order.

mod connection;
mod report;
mod session_limit;
mod shard;
mod status;

use std::sync::Arc;

use serenity::all::BotGateway;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use report::Report;
pub(crate) use report::ShardUpdate;
use session_limit::SessionLimit;
use shard::Shard;
pub(crate) use status::Status;

const QUEUED_REPORTS: usize = 1024;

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
        let session_limit = Arc::new(SessionLimit::new(&address.session_start_limit));
        let shard = |number| Shard {
            number,
            count,
            token: token.to_owned(),
            url: address.url.clone(),
            session_limit: Arc::clone(&session_limit),
            check_requested: status.check_requested(),
            report: report.clone(),
        };
        let shards = (0..count).map(|number| shard(number).run()).collect();
        Gateway { shards, reports, status }
    }

    /// The caller of [`Gateway::next`] keeps it up to date.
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
        (0..self.status.shards()).for_each(|shard| self.status.record(shard, None));
    }
}
