//! Pulls from the outbox whatever the rate limits allow, most urgent first.

mod courier;
mod direct;
mod failure;
mod route;

use std::convert::Infallible;
use std::sync::Arc;

use bettler_host::{Purpose, Readiness};
use tokio::sync::Semaphore;

use crate::adapter::Adapter;
use crate::rest::{Budget, Wait};
use crate::{ids, reach};

const MAX_IN_FLIGHT: usize = 32;

pub(crate) async fn run(adapter: &Arc<Adapter>) -> Infallible {
    let (outbox, platform) = (adapter.host.outbox(), ids::platform());
    let room = Arc::new(Semaphore::new(MAX_IN_FLIGHT));
    loop {
        let seat = Arc::clone(&room).acquire_owned().await;
        let (changed, freed) = (outbox.changed(), adapter.sender.freed());
        let (released, eased) = (adapter.holds.released(), adapter.workload.eased());
        let budget = adapter.sender.budget();
        let spent = matches!(budget, Budget::Spent(_));
        let mut refill = if let Budget::Spent(Wait::Until(at)) = budget { Some(at) } else { None };
        let lease = outbox.next_within(&platform, !spent, |pending| {
            // Most pictures are for hands with nothing to decide, and nobody waits for those.
            if pending.purpose == Purpose::Hand && !adapter.workload.has_free_core() {
                return Readiness::Enough;
            } else if adapter.holds.cover(pending) {
                return Readiness::Later;
            }
            let Ok(route) = route::of(adapter, pending) else { return Readiness::Now };
            if spent && route.call.lane().counts_globally() {
                return Readiness::NeedsBudget;
            }
            let ready = adapter.sender.check(&route.call, route.role);
            if let Err(Wait::Until(at)) = ready {
                refill = Some(refill.map_or(at, |earliest| earliest.min(at)));
            }
            if ready.is_ok() { Readiness::Now } else { Readiness::Later }
        });
        let Some(lease) = lease else {
            tokio::select! {
                () = changed => {}
                () = freed => {}
                () = released => {}
                () = eased => {}
                () = reach(refill) => {}
            }
            continue;
        };
        let route = route::of(adapter, lease.pending());
        match route.map(|it| (adapter.sender.permit(&it.call, it.role), it.response)) {
            Err(failure) => courier::give_up(lease, failure),
            // An answer has taken the lane since it was checked.
            Ok((Err(_), _)) => drop(lease),
            Ok((Ok(permit), response)) => {
                let making = permit.call().shows_message().then(|| adapter.workload.begin());
                let adapter = Arc::clone(adapter);
                tokio::spawn(async move {
                    courier::carry(&adapter, lease, permit, response, making).await;
                    drop(seat);
                });
            }
        }
    }
}
