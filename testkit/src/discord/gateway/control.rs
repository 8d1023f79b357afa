//! A test's hold on the gateway: watching it, and making it misbehave.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::{Audience, Event, Gateway, Outgoing, socket};
use crate::discord::{Discord, Shared};

/// Something that happens to an event on its way to the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventFault {
    /// It arrives twice, under two sequence numbers.
    Duplicate,
    /// It arrives this much later in real time, and other events pass it.
    Delay(Duration),
    /// It arrives just after the next event of its name.
    Reorder,
    /// It never arrives, not even in a replay.
    Lose,
}

/// What the gateway has seen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GatewayStats {
    /// The shards connected now, in order.
    pub connected: Vec<u32>,
    /// The intents of the last accepted IDENTIFY.
    pub intents: u64,
    /// Accepted IDENTIFYs.
    pub identifies: u32,
    /// IDENTIFYs that came too soon after another, and got op 9.
    pub hasty_identifies: u32,
    /// Accepted RESUMEs.
    pub resumes: u32,
    /// Connections that were opened at the `resume_gateway_url`.
    pub at_resume_url: u32,
    /// Connections that got no answer to their handshake.
    pub stalled_handshakes: u32,
    /// Heartbeats received.
    pub heartbeats: u32,
    /// The codes with which the stand-in closed connections.
    pub closed_with: Vec<u16>,
}

#[derive(Default)]
pub(super) struct Mischief {
    planned: Vec<(String, usize, EventFault)>,
    delayed: Vec<(Instant, Event)>,
    overtaken: HashMap<&'static str, Vec<Event>>,
    pub(super) heartbeats_unanswered: bool,
    pub(super) handshakes_stall: bool,
}

impl Gateway {
    pub(super) fn deliver_with_faults(&mut self, event: Event) -> bool {
        let mut planned = self.mischief.planned.iter_mut();
        let fault = planned.find(|(name, left, _)| name == event.name && *left > 0).map(|plan| {
            plan.1 -= 1;
            plan.2
        });
        match fault {
            Some(EventFault::Lose) => {}
            Some(EventFault::Delay(time)) => {
                self.mischief.delayed.push((Instant::now() + time, event))
            }
            Some(EventFault::Reorder) => {
                self.mischief.overtaken.entry(event.name).or_default().push(event);
            }
            Some(EventFault::Duplicate) | None => {
                let delivered = self.deliver(&event);
                if fault.is_some() {
                    self.deliver(&event);
                }
                let overtaken = self.mischief.overtaken.remove(event.name).unwrap_or_default();
                for earlier in overtaken.iter().rev() {
                    self.deliver(earlier);
                }
                return delivered;
            }
        }
        false
    }
}

/// Runs for the life of the stand-in, and sends each delayed event when it is due.
pub(crate) async fn deliver_delayed(shared: Arc<Shared>) {
    let mut changes = shared.changed.subscribe();
    loop {
        let next = {
            let gateway = &mut shared.world.lock().gateway;
            let (now, delayed) = (Instant::now(), &mut gateway.mischief.delayed);
            delayed.sort_by_key(|(due, _)| *due);
            let due: Vec<_> = delayed.extract_if(.., |(due, _)| *due <= now).collect();
            for (_, event) in due {
                gateway.deliver(&event);
            }
            gateway.mischief.delayed.first().map(|(due, _)| *due)
        };
        match next {
            Some(due) => drop(timeout_at(due, changes.changed()).await),
            None => drop(changes.changed().await),
        }
    }
}

impl Discord {
    /// What the gateway has seen so far.
    pub fn gateway(&self) -> GatewayStats {
        let gateway = &self.shared.world.lock().gateway;
        let live = gateway.sessions.values().filter(|session| session.socket.is_some());
        let mut connected: Vec<u32> = live.map(|session| session.shard).collect();
        connected.sort_unstable();
        GatewayStats { connected, ..gateway.stats.clone() }
    }

    /// Disturbs the next `times` events of a name, such as `INTERACTION_CREATE`. The bot's own
    /// messages count among the `MESSAGE_CREATE`s, where its intents bring them.
    pub fn disturb(&self, event: &str, times: usize, fault: EventFault) {
        self.shared.world.lock().gateway.mischief.planned.push((event.to_owned(), times, fault));
    }

    /// Sends an event to shard 0 just as it is given, such as one that lacks a field.
    pub fn send_event(&self, name: &'static str, data: serde_json::Value) {
        let audience = Audience { guild: None, intent: 0 };
        self.shared.change(|world| world.dispatch(audience, name, data));
    }

    /// Forgets the disturbances that have not happened yet.
    pub fn stop_disturbing(&self) {
        self.shared.world.lock().gateway.mischief.planned.clear();
    }

    /// Stops or resumes answering heartbeats, as on a connection that has died quietly.
    pub fn answer_heartbeats(&self, answer: bool) {
        self.shared.world.lock().gateway.mischief.heartbeats_unanswered = !answer;
    }

    /// Sends op 7 to every shard. Events from now on reach the bot when it resumes.
    pub fn ask_to_reconnect(&self) {
        self.detach_all(|| socket::frame(socket::RECONNECT, ()));
    }

    /// Sends op 9 to every shard. Unless `resumable`, the sessions end, with all they had missed.
    pub fn invalidate_sessions(&self, resumable: bool) {
        self.detach_all(|| socket::frame(socket::INVALID_SESSION, resumable));
        if !resumable {
            self.shared.change(|world| world.gateway.sessions.clear());
        }
    }

    /// Closes every connection with this code. After 4007 and 4009 there is nothing to resume.
    pub fn close_connections(&self, code: u16) {
        self.detach_all(|| Outgoing::Close(code, "Closed by the test."));
        if socket::ends_session(code) {
            self.shared.change(|world| world.gateway.sessions.clear());
        }
    }

    /// Cuts every connection without a close frame. The sessions can be resumed.
    pub fn drop_connections(&self) {
        self.detach_all(|| Outgoing::Cut);
    }

    /// Leaves every connection open, with nothing getting through any more, as when a router has
    /// forgotten it. The sessions can be resumed on new connections.
    pub fn stall_connections(&self) {
        self.detach_all(|| Outgoing::Stall);
    }

    /// While this is on, a new connection is accepted, and its handshake is never answered.
    pub fn stall_handshakes(&self, stall: bool) {
        self.shared.world.lock().gateway.mischief.handshakes_stall = stall;
    }

    fn detach_all(&self, last_word: impl Fn() -> Outgoing) {
        self.shared.change(|world| {
            let now = world.clock.now_ms();
            world.gateway.sessions.values_mut().for_each(|it| it.detach(now, last_word()));
        });
    }
}
