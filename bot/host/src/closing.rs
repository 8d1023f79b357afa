//! How far a shutdown has come, and the work that it waits for.

use tokio::sync::watch;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Phase {
    #[default]
    Open,
    /// Adapters take no more input, and hand in what they have.
    Closing,
    /// Requests are turned away.
    Shut,
    /// No table changes any more, so the outbox only empties.
    Still,
}

#[derive(Default)]
pub(crate) struct Closing {
    phase: watch::Sender<Phase>,
    /// Each piece of work is a receiver.
    work: watch::Sender<()>,
}

/// Tables are not stopped while this is held, unless it takes too long.
pub struct WorkGuard(#[expect(dead_code, reason = "it counts by being there")] watch::Receiver<()>);

impl Closing {
    pub(crate) fn phase(&self) -> Phase {
        *self.phase.borrow()
    }

    pub(crate) fn enter(&self, phase: Phase) {
        self.phase.send_replace(phase);
    }

    pub(crate) async fn reach(&self, phase: Phase) {
        self.phase.subscribe().wait_for(|now| *now >= phase).await.ok();
    }

    pub(crate) fn work(&self) -> WorkGuard {
        WorkGuard(self.work.subscribe())
    }

    pub(crate) async fn idle(&self) {
        self.work.closed().await;
    }
}
