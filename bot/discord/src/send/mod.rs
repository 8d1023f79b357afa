//! The send loop: takes from the outbox whatever the rate limits allow, most urgent first.

mod failure;
mod guest;
mod route;
mod direct;
mod deliver;

use std::convert::Infallible;
use std::sync::Arc;

use bettler_host::{Failure, Readiness, Shortage};
use tokio::sync::Semaphore;

use crate::adapter::Adapter;
use crate::ids;
use crate::rest::{Budget, Call, RaceStep, Wait};
use crate::timer::sleep_until_or_forever;

const MAX_IN_FLIGHT: usize = 32;

pub(crate) async fn run(adapter: &Arc<Adapter>) -> Infallible {
    let (outbox, platform) = (adapter.host.outbox(), ids::platform());
    let in_flight = Arc::new(Semaphore::new(MAX_IN_FLIGHT));
    loop {
        let flight = Arc::clone(&in_flight).acquire_owned().await;
        let (changed, freed) = (outbox.changed(), adapter.sender.freed());
        let (released, eased) = (adapter.holds.released(), adapter.workload.eased());
        let budget = adapter.sender.budget();
        let spent = matches!(budget, Budget::Spent(_));
        let mut refill = if let Budget::Spent(Wait::Until(at)) = budget { Some(at) } else { None };
        let opening = adapter.sender.check(&Call::OpenDirect, RaceStep::Ordinary);
        let mut wake_by = |ready| {
            if let Err(Wait::Until(at)) = ready {
                refill = Some(refill.map_or(at, |earliest| earliest.min(at)));
            }
        };
        wake_by(opening);
        let shortages = match (spent, opening) {
            (true, _) => &[Shortage::Budget, Shortage::NewDirects][..],
            (false, Err(_)) => &[Shortage::NewDirects],
            (false, Ok(())) => &[],
        };
        let lease = outbox.next_within(&platform, shortages, |pending| {
            if !adapter.workload.has_room_for(pending.rank) {
                return Readiness::Enough;
            } else if adapter.holds.covers(pending) {
                return Readiness::Later;
            }
            let is_expected = |channel| adapter.guests.expects_a_token(channel);
            let route = match route::of(adapter, pending) {
                Ok(route) => route,
                Err(Failure::OutOfReach) if guest::channel_of(pending).is_some_and(is_expected) => {
                    return Readiness::Later;
                }
                Err(_) => return Readiness::Now,
            };
            if spent && route.call.resource().counts_globally() {
                return Readiness::After(Shortage::Budget);
            }
            let ready = adapter.sender.check(&route.call, route.step);
            wake_by(ready);
            match (ready, route.call) {
                (Ok(()), _) => Readiness::Now,
                (Err(_), Call::OpenDirect) => Readiness::After(Shortage::NewDirects),
                (Err(_), _) => Readiness::Later,
            }
        });
        let Some(lease) = lease else {
            tokio::select! {
                () = changed => {}
                () = freed => {}
                () = released => {}
                () = eased => {}
                () = sleep_until_or_forever(refill) => {}
            }
            continue;
        };
        let route = route::of(adapter, lease.pending());
        match route.map(|it| (adapter.sender.permit(&it.call, it.step), it.response)) {
            Err(failure) => deliver::give_up(lease, failure),
            // Another request has taken the resource since the check.
            Ok((Err(_), _)) => drop(lease),
            Ok((Ok(permit), response)) => {
                let rendering = permit.call().shows_message().then(|| adapter.workload.begin());
                let adapter = Arc::clone(adapter);
                tokio::spawn(async move {
                    match guest::channel_of(lease.pending()) {
                        Some(it) => guest::deliver(&adapter, it, lease, permit, rendering).await,
                        None => {
                            deliver::deliver(&adapter, lease, permit, response, rendering).await
                        }
                    }
                    drop(flight);
                });
            }
        }
    }
}
