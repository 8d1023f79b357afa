//! The system's ways of asking a process to stop.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows;

/// It listens from its making on, not just from the first wait.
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
