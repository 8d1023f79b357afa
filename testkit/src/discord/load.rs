//! What a driver of thousands of tables needs: to be told of messages, to count requests, and a
//! stand-in that does not grow.

use std::collections::VecDeque;
use std::time::Instant;

use tokio::sync::mpsc;

use super::id::{ChannelId, InteractionId};
use super::message::Message;
use super::world::World;
use super::{Discord, Request};

/// How long an interaction's replies are kept without history.
const REPLIES_KEEP_MS: u64 = 2 * 60_000;

/// The bot's requests so far. They are counted with or without history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// Those that count against the global limit.
    pub global: u64,
    /// Those on interaction routes, which do not.
    pub exempt: u64,
    /// Those of either kind that carried a file.
    pub uploads: u64,
    /// Those that got a 429.
    pub limited: u64,
    /// Those that failed in another way.
    pub failed: u64,
}

impl Traffic {
    /// What has been added since `earlier`.
    pub fn since(self, earlier: Traffic) -> Traffic {
        Traffic {
            global: self.global - earlier.global,
            exempt: self.exempt - earlier.exempt,
            uploads: self.uploads - earlier.uploads,
            limited: self.limited - earlier.limited,
            failed: self.failed - earlier.failed,
        }
    }

    pub(super) fn count(&mut self, request: &Request) {
        *if request.route.is_interaction() { &mut self.exempt } else { &mut self.global } += 1;
        self.uploads += u64::from(!request.files.is_empty());
        self.limited += u64::from(request.status == 429);
        self.failed += u64::from(request.status != 429 && !request.succeeded());
    }
}

/// The interactions that are still to be forgotten, oldest first.
#[derive(Default)]
pub(super) struct Ageing {
    whole: VecDeque<InteractionId>,
    emptied: VecDeque<InteractionId>,
}

impl World {
    /// Drops the replies of old interactions, and answered ones altogether when their token has
    /// expired. Discord refuses a token that it does not know as it does an expired one.
    pub(super) fn age_exchanges(&mut self, newest: InteractionId) {
        let (now, Ageing { whole, emptied }) = (self.clock.now_ms(), &mut self.ageing);
        let exchanges = &mut self.exchanges;
        whole.push_back(newest);
        while let Some(id) = whole.pop_front_if(|id| exchanges[id].age_ms(now) > REPLIES_KEEP_MS) {
            exchanges.entry(id).and_modify(|exchange| exchange.drop_replies());
            emptied.push_back(id);
        }
        while let Some(id) = emptied.pop_front_if(|id| exchanges[id].is_expired(now)) {
            if exchanges[&id].acknowledgement.is_some() {
                exchanges.remove(&id);
            }
        }
    }
}

impl Discord {
    /// Every version of every message that appears in `channels` from now on, whoever may see it,
    /// with when it did. A channel has one follower at a time.
    pub fn follow(&self, channels: &[ChannelId]) -> mpsc::UnboundedReceiver<(Instant, Message)> {
        let (follower, versions) = mpsc::unbounded_channel();
        let mut world = self.shared.world.lock();
        for &channel in channels {
            world.channel_mut(channel).follower = Some(follower.clone());
        }
        versions
    }

    /// How many requests the bot has made.
    pub fn traffic(&self) -> Traffic {
        self.shared.world.lock().traffic
    }
}
