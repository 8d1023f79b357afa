//! Pulls from the outbox whatever the budget allows, most urgent first.

mod budget;
mod courier;
mod gate;
mod replies;
mod sending;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use bettler_host::{Address, Lease, PendingSend, Purpose};
use tokio::time::Instant;

use budget::Need;
pub(crate) use gate::Gate;
use gate::{Permit, Wait};
pub(crate) use replies::{Replies, Reply};

use crate::adapter::Adapter;
use crate::ids;

/// A limit that has lapsed is noticed within this time.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

enum Job {
    PendingSend(Box<Lease>),
    Reply(Box<Reply>),
}

pub(crate) async fn run(adapter: &Arc<Adapter>) -> Infallible {
    let (outbox, platform) = (adapter.host.outbox(), ids::platform());
    let mut answered = false;
    loop {
        let (changed, freed) = (outbox.changed(), adapter.gate.changed());
        outbox.set_pace(&platform, adapter.gate.pace());
        let began = Instant::now();
        let mut round =
            Round { gate: &adapter.gate, permit: None, wake: began + LONGEST_SLEEP, saving: false };
        let pending = |round: &mut Round, least_urgent: Purpose| {
            let lease = outbox.next(&platform, |pending| {
                pending.purpose <= least_urgent && round.admits(&pending.address, need(pending))
            });
            lease.map(|lease| Job::PendingSend(Box::new(lease)))
        };
        let reply = |round: &mut Round| {
            let reply = adapter.replies.take(|address| round.admits(address, Need::One));
            reply.map(|reply| Job::Reply(Box::new(reply)))
        };
        // Answers take turns with results and lobbies, or one person's questions would stop those.
        let job = pending(&mut round, if answered { Purpose::Lobby } else { Purpose::Check })
            .or_else(|| reply(&mut round))
            .or_else(|| pending(&mut round, Purpose::Hand));
        if let Some((job, permit)) = job.zip(round.permit) {
            answered = matches!(job, Job::Reply(_));
            let adapter = Arc::clone(adapter);
            tokio::spawn(async move {
                match job {
                    Job::PendingSend(lease) => courier::carry(&adapter, *lease, &permit).await,
                    Job::Reply(reply) => courier::answer(&adapter, *reply, &permit).await,
                }
            });
            continue;
        }
        let wake = adapter.replies.next_due(began).map_or(round.wake, |due| due.min(round.wake));
        tokio::select! {
            () = changed => {}
            () = freed => {}
            () = tokio::time::sleep_until(wake) => {}
        }
    }
}

/// One look at all that is waiting.
struct Round<'a> {
    gate: &'a Gate,
    permit: Option<Permit>,
    wake: Instant,
    /// A countdown waits for two events, and would wait for ever if others took each single one.
    saving: bool,
}

impl Round<'_> {
    fn admits(&mut self, address: &Address, need: Need) -> bool {
        if self.saving {
            return false;
        }
        match self.gate.admit(address, need) {
            Ok(permit) => self.permit = Some(permit),
            Err(Wait::Busy) => {}
            Err(Wait::Until(due)) => {
                self.wake = self.wake.min(due);
                self.saving = matches!(need, Need::Countdown(_));
            }
        }
        self.permit.is_some()
    }
}

fn need(pending: &PendingSend) -> Need {
    match (pending.purpose, pending.reveal_in) {
        (Purpose::Table | Purpose::Removal, None) => Need::Spare,
        (_, Some(lead)) => Need::Countdown(lead.as_secs_f64()),
        (Purpose::Reveal, _) => Need::Reveal,
        _ => Need::One,
    }
}
