//! Interaction tokens for messages in DMs. An edit through one is free of the global rate limit.
//!
//! A token is used only to change its own response. Messages in servers are edited with the bot's
//! token, so that the channel's permissions apply. The bot's token works in DMs too, so losing an
//! entry here does no harm.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use hashlink::LinkedHashMap;
use serenity::all::MessageId;
use tokio::time::Instant;

use crate::lock::lock;
use crate::panels::Handle;

const MAX_RESPONSES: usize = 100_000;
/// Discord bans an address after 10,000 refusals in this time.
const REFUSALS_COUNT_FOR: Duration = Duration::from_secs(10 * 60);
const MAX_REFUSALS: usize = 200;

#[derive(Default)]
pub(crate) struct Responses(Mutex<State>);

/// Both oldest first.
#[derive(Default)]
struct State {
    handles: LinkedHashMap<MessageId, Handle>,
    refusals: VecDeque<Instant>,
}

impl Responses {
    pub(crate) fn keep(&self, message: MessageId, handle: Handle) {
        let handles = &mut lock(&self.0).handles;
        handles.insert(message, handle);
        while handles.len() > MAX_RESPONSES || handles.front().is_some_and(|(_, it)| !it.is_live())
        {
            handles.pop_front();
        }
    }

    /// The token for `message`. `None` also while Discord has refused too many tokens lately.
    pub(crate) fn handle(&self, message: MessageId, now: Instant) -> Option<Handle> {
        let State { handles, refusals } = &mut *lock(&self.0);
        while refusals.pop_front_if(|at| *at + REFUSALS_COUNT_FOR <= now).is_some() {}
        handles.get(&message).filter(|it| refusals.len() < MAX_REFUSALS && it.is_live()).cloned()
    }

    pub(crate) fn forget(&self, message: MessageId) {
        lock(&self.0).handles.remove(&message);
    }

    pub(crate) fn refused(&self, message: MessageId, now: Instant) {
        self.forget(message);
        lock(&self.0).refusals.push_back(now);
    }
}

#[cfg(test)]
mod tests {
    use serenity::all::{ApplicationId, InteractionId};

    use super::*;
    use crate::rest::{Token, TokenMessage};

    #[test]
    fn after_many_refusals_no_token_is_used_for_ten_minutes() {
        let (responses, now) = (Responses::default(), Instant::now());
        let [good, bad] = [1, 2].map(MessageId::new);
        let (application, interaction) = (ApplicationId::new(1), InteractionId::new(1));
        let token = Token { application, interaction, secret: "secret".into() };
        let handle = Handle { token, message: TokenMessage::Original, issued: now };
        responses.keep(good, handle.clone());
        responses.keep(bad, handle);
        let open = |at| [good, bad].map(|it| responses.handle(it, at).is_some());

        (1..MAX_REFUSALS).for_each(|_| responses.refused(bad, now));
        assert_eq!(open(now), [true, false]);
        responses.refused(bad, now);
        assert_eq!(open(now + REFUSALS_COUNT_FOR / 2), [false, false]);
        assert_eq!(open(now + REFUSALS_COUNT_FOR), [true, false]);
    }
}
