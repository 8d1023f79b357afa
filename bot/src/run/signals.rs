//! The system's ways of asking a process to stop.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows;

/// Catches signals from its creation on, so one that comes before the first `next` is not lost.
#[cfg(unix)]
pub(super) struct Signals(Signal, Signal);

#[cfg(windows)]
pub(super) struct Signals(windows::CtrlC, windows::CtrlBreak);

impl Signals {
    #[cfg(unix)]
    pub(super) fn listen() -> io::Result<Signals> {
        Ok(Signals(signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
    }

    #[cfg(windows)]
    pub(super) fn listen() -> io::Result<Signals> {
        Ok(Signals(windows::ctrl_c()?, windows::ctrl_break()?))
    }

    pub(super) async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}
