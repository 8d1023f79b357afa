//! What kind of play is going on, as far as the host's output shows.

use bettler_host::Purpose;

use crate::terminal::adapter::Output;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// Before and after a match.
    Lobby,
    Turns,
    /// A race is about to start.
    Countdown,
    Race,
}

impl Phase {
    pub(super) fn after(self, output: &Output, has_hands: bool) -> Phase {
        match output.purpose {
            _ if output.countdown => Phase::Countdown,
            // A prompt that everyone may read asks them all at once.
            Purpose::Reveal | Purpose::Prompt => Phase::Race,
            Purpose::Table if self.is_timed() || !has_hands => Phase::Race,
            Purpose::Table => Phase::Turns,
            Purpose::Lobby => Phase::Lobby,
            _ => self,
        }
    }

    pub(super) fn is_timed(self) -> bool {
        matches!(self, Phase::Countdown | Phase::Race)
    }
}
