//! The send loop: takes from the outbox and the replies whatever the budget allows, most urgent
//! first.

mod room_sender;
mod deliver;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use bettler_host::{Address, Lease, PendingSend, Purpose, SendKind};
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::budget::Need;
use crate::ids;
use crate::limiter::{Limiter, Permit, Wait};
use crate::replies::Reply;

/// A limit that has lapsed is noticed within this time.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

enum Job {
    Update(Box<Lease>),
    Reply(Box<Reply>),
}

pub(crate) async fn run(adapter: &Arc<Adapter>) -> Infallible {
    let (outbox, platform) = (adapter.host.outbox(), ids::platform());
    let mut sent_a_reply = false;
    loop {
        let (changed, freed) = (outbox.changed(), adapter.limiter.changed());
        outbox.set_pace(&platform, adapter.limiter.pace());
        outbox.set_likely_pace(&platform, adapter.limiter.likely_pace());
        let began = Instant::now();
        let mut scan = Scan {
            limiter: &adapter.limiter,
            permit: None,
            wake: began + LONGEST_SLEEP,
            countdown_waits: false,
        };
        let update = |scan: &mut Scan, least_urgent: Purpose| {
            let lease = outbox.next(&platform, |pending| {
                pending.rank <= least_urgent && scan.admits(&pending.address, need(pending))
            });
            lease.map(|lease| Job::Update(Box::new(lease)))
        };
        let reply = |scan: &mut Scan| {
            let reply = adapter.replies.take(|address| scan.admits(address, Need::One));
            reply.map(|reply| Job::Reply(Box::new(reply)))
        };
        // Replies alternate with results and lobbies, so that one person's questions cannot hold
        // those up.
        let job = update(&mut scan, if sent_a_reply { Purpose::Lobby } else { Purpose::Check })
            .or_else(|| reply(&mut scan))
            .or_else(|| update(&mut scan, Purpose::Hand));
        if let Some((job, permit)) = job.zip(scan.permit) {
            sent_a_reply = matches!(job, Job::Reply(_));
            let adapter = Arc::clone(adapter);
            tokio::spawn(async move {
                match job {
                    Job::Update(lease) => deliver::update(&adapter, *lease, &permit).await,
                    Job::Reply(reply) => deliver::reply(&adapter, *reply, &permit).await,
                }
            });
            continue;
        }
        let wake = adapter.replies.next_due(began).map_or(scan.wake, |due| due.min(scan.wake));
        tokio::select! {
            () = changed => {}
            () = freed => {}
            () = tokio::time::sleep_until(wake) => {}
        }
    }
}

/// One pass over all that is waiting.
struct Scan<'a> {
    limiter: &'a Limiter,
    permit: Option<Permit>,
    wake: Instant,
    /// A countdown is waiting for two events of the budget. Nothing less urgent may go meanwhile,
    /// or it would never get both.
    countdown_waits: bool,
}

impl Scan<'_> {
    fn admits(&mut self, address: &Address, need: Need) -> bool {
        if self.countdown_waits {
            return false;
        }
        match self.limiter.admit(address, need) {
            Ok(permit) => self.permit = Some(permit),
            Err(Wait::Busy) => {}
            Err(Wait::Until(due)) => {
                self.wake = self.wake.min(due);
                self.countdown_waits = matches!(need, Need::Countdown(_));
            }
        }
        self.permit.is_some()
    }
}

fn need(pending: &PendingSend) -> Need {
    match (pending.purpose, pending.reveal_in) {
        (_, Some(lead)) => Need::Countdown(lead.as_secs_f64()),
        (Purpose::Table, _) if pending.is_optional => Need::Spare,
        _ if pending.is_optional => Need::Deferred,
        (Purpose::Removal, _) => Need::Deferred,
        // No hand is ever edited here, so this is the last change to a lobby.
        (Purpose::Hand, _) if matches!(pending.kind, SendKind::Edit(_)) => Need::Deferred,
        (Purpose::Reveal, _) => Need::Reveal,
        _ => Need::One,
    }
}
