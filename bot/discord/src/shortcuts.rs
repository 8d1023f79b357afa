//! Tokens that reach ordinary messages, and so get around Discord's global limit.
//!
//! Once a press is answered with an update or acknowledged, its token can edit and delete the
//! pressed message, and post in its channel, for 15 minutes. Each of these can also be done with
//! the bot's own token, so nothing depends on a shortcut.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use hashlink::LinkedHashMap;
use serenity::all::{ChannelId, MessageId};
use tokio::time::Instant;

use crate::lock;
use crate::panels::Handle;

const MAX_SHORTCUTS: usize = 100_000;
/// Discord bans an address after 10,000 refusals in this time.
const REFUSALS_COUNT_FOR: Duration = Duration::from_secs(10 * 60);
const MAX_REFUSALS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shortcut {
    /// To change this message.
    To(MessageId),
    /// To post in this DM.
    Into(ChannelId),
}

#[derive(Default)]
pub(crate) struct Shortcuts(Mutex<State>);

/// Both oldest first.
#[derive(Default)]
struct State {
    handles: LinkedHashMap<Shortcut, Handle>,
    refusals: VecDeque<Instant>,
}

impl Shortcuts {
    pub(crate) fn keep(&self, shortcut: Shortcut, handle: Handle) {
        let handles = &mut lock(&self.0).handles;
        handles.insert(shortcut, handle);
        while handles.len() > MAX_SHORTCUTS || handles.front().is_some_and(|(_, it)| !it.is_live())
        {
            handles.pop_front();
        }
    }

    /// None is offered while too many have been refused lately.
    pub(crate) fn handle(&self, shortcut: Shortcut, now: Instant) -> Option<Handle> {
        let State { handles, refusals } = &mut *lock(&self.0);
        while refusals.pop_front_if(|at| *at + REFUSALS_COUNT_FOR <= now).is_some() {}
        handles.get(&shortcut).filter(|it| refusals.len() < MAX_REFUSALS && it.is_live()).cloned()
    }

    pub(crate) fn forget(&self, shortcut: Shortcut) {
        lock(&self.0).handles.remove(&shortcut);
    }

    pub(crate) fn refused(&self, shortcut: Shortcut, now: Instant) {
        self.forget(shortcut);
        lock(&self.0).refusals.push_back(now);
    }
}

#[cfg(test)]
mod tests {
    use serenity::all::{ApplicationId, InteractionId};

    use super::*;
    use crate::rest::{Reached, Token};

    #[test]
    fn many_refusals_close_all_shortcuts_for_ten_minutes() {
        let (shortcuts, now) = (Shortcuts::default(), Instant::now());
        let [good, bad] = [1, 2].map(|id| Shortcut::To(MessageId::new(id)));
        let (application, interaction) = (ApplicationId::new(1), InteractionId::new(1));
        let token = Token { application, interaction, secret: "secret".into() };
        let handle = Handle { token, reached: Reached::Original, issued: now };
        shortcuts.keep(good, handle.clone());
        shortcuts.keep(bad, handle);
        let open = |at| [good, bad].map(|it| shortcuts.handle(it, at).is_some());

        (1..MAX_REFUSALS).for_each(|_| shortcuts.refused(bad, now));
        assert_eq!(open(now), [true, false]);
        shortcuts.refused(bad, now);
        assert_eq!(open(now + REFUSALS_COUNT_FOR / 2), [false, false]);
        assert_eq!(open(now + REFUSALS_COUNT_FOR), [true, false]);
    }
}
