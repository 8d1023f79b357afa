//! The system's ways of asking a process to stop.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows;

/// Catches signals from its creation on, so one that comes before the first `next` is not lost.
#[cfg(unix)]
pub(crate) struct Signals(Vec<Signal>);

#[cfg(windows)]
pub(crate) struct Signals(windows::CtrlC, windows::CtrlBreak);

#[cfg(unix)]
impl Signals {
    pub(crate) fn listen() -> io::Result<Signals> {
        Ok(Signals(vec![signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    /// Adds those with which a terminal ends its program.
    pub(crate) fn in_terminal(mut self) -> io::Result<Signals> {
        self.0.extend([signal(SignalKind::hangup())?, signal(SignalKind::quit())?]);
        Ok(self)
    }

    pub(crate) async fn next(&mut self) {
        futures::future::select_all(self.0.iter_mut().map(|it| Box::pin(it.recv()))).await;
    }
}

#[cfg(windows)]
impl Signals {
    pub(crate) fn listen() -> io::Result<Signals> {
        Ok(Signals(windows::ctrl_c()?, windows::ctrl_break()?))
    }

    pub(crate) fn in_terminal(self) -> io::Result<Signals> {
        Ok(self)
    }

    pub(crate) async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}
