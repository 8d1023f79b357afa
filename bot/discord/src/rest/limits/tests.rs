use serenity::all::{ChannelId, InteractionId};

use super::RaceStep::{Countdown, Ordinary, Reveal};
use super::*;

fn channel(id: u64) -> Resource {
    Resource::Channel(ChannelId::new(id))
}

fn interaction(id: u64) -> Resource {
    Resource::Interaction(InteractionId::new(id))
}

fn bucket(name: &str, spent_seconds: Option<u64>) -> LimitHeaders {
    let spent_for = spent_seconds.map(Duration::from_secs);
    LimitHeaders { bucket: Some(name.to_owned()), spent_for, ..LimitHeaders::default() }
}

fn send(
    limits: &mut Limits,
    route: &'static str,
    resource: Resource,
    reported: LimitHeaders,
    now: Instant,
) {
    assert_eq!(limits.check(route, resource, Ordinary, now), Ok(()));
    limits.begin(resource, Ordinary, now);
    assert_eq!(limits.check(route, resource, Ordinary, now), Err(Wait::InFlight));
    limits.end(route, resource, Some(reported), now);
}

#[test]
fn a_spent_bucket_holds_its_routes_in_its_channel_only() {
    let (mut limits, now) = (Limits::default(), Instant::now());
    send(&mut limits, "edit", channel(1), bucket("write", None), now);
    send(&mut limits, "delete", channel(1), bucket("remove", None), now);
    send(&mut limits, "post", channel(1), bucket("write", Some(5)), now);

    let reset = now + 5 * SECOND;
    assert_eq!(limits.check("edit", channel(1), Ordinary, now), Err(Wait::Until(reset)));
    assert_eq!(limits.check("never tried", channel(1), Ordinary, now), Err(Wait::Until(reset)));
    assert_eq!(limits.check("delete", channel(1), Ordinary, now), Ok(()));
    assert_eq!(limits.check("post", channel(2), Ordinary, now), Ok(()));
    assert_eq!(limits.check("post", channel(1), Ordinary, reset), Ok(()));
}

#[test]
fn the_fifty_first_request_in_a_second_waits_unless_it_answers_an_interaction() {
    let (mut limits, now) = (Limits::default(), Instant::now());
    for id in 1..=50 {
        send(&mut limits, "post", channel(id), LimitHeaders::default(), now);
    }
    assert_eq!(limits.check("post", channel(51), Ordinary, now), Err(Wait::Until(now + SECOND)));
    assert_eq!(limits.check("answer", interaction(1), Ordinary, now), Ok(()));
    assert_eq!(limits.check("post", channel(51), Ordinary, now + SECOND), Ok(()));
}

#[test]
fn a_global_429_halts_every_channel() {
    let (mut limits, now) = (Limits::default(), Instant::now());
    let halt =
        LimitHeaders { spent_for: Some(3 * SECOND), global: true, ..LimitHeaders::default() };
    send(&mut limits, "post", channel(1), halt, now);
    assert_eq!(limits.check("edit", channel(2), Ordinary, now), Err(Wait::Until(now + 3 * SECOND)));
    assert_eq!(limits.check("answer", interaction(1), Ordinary, now), Ok(()));
}

#[test]
fn the_last_request_of_a_bucket_is_kept_for_a_reveal_that_comes_before_the_refill() {
    let (mut limits, now, resource) = (Limits::default(), Instant::now(), channel(1));
    let one_left = LimitHeaders { one_left_for: Some(6 * SECOND), ..LimitHeaders::default() };
    limits.begin(resource, Countdown(5 * SECOND), now);
    limits.end("edit", resource, Some(one_left), now);

    let refill = Err(Wait::Until(now + 6 * SECOND));
    assert_eq!(limits.check("post", resource, Ordinary, now), refill);
    assert_eq!(limits.check("edit", resource, Countdown(5 * SECOND), now), refill);
    assert_eq!(limits.check("edit", resource, Countdown(7 * SECOND), now), Ok(()));
    assert_eq!(limits.check("edit", resource, Reveal, now + 5 * SECOND), Ok(()));
    assert_eq!(limits.check("post", channel(2), Ordinary, now), Ok(()));
}

#[test]
fn resources_are_forgotten_once_their_buckets_have_refilled() {
    let (mut limits, now) = (Limits::default(), Instant::now());
    for id in 1..=1000 {
        send(&mut limits, "answer", interaction(id), bucket("token", Some(2)), now);
    }
    send(&mut limits, "post", channel(1), LimitHeaders::default(), now + 3 * SECOND);
    assert_eq!(limits.resources.len(), 0);
}
