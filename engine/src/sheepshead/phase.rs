//! The steps of a deal.

use serde::{Deserialize, Serialize};

use super::Move;

/// Where a sitting stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    BeforeDeal,
    /// A window: a question put to several seats at once. See
    /// [`Game::window`](crate::Game::window).
    Misdeal,
    Picking,
    /// Only the picker sees this phase and the next; to all others they are `Burying`.
    Calling,
    Under,
    Burying,
    /// A window, as are the next three.
    Blitz,
    Crack,
    Recrack,
    /// The partner's re-crack, around the corner.
    Corner,
    Playing,
    /// A misdeal or a doubler has ended the deal without play.
    ThrownIn,
    /// A hand is over and another is to come.
    HandOver,
    MatchOver,
}

impl Phase {
    /// In a window, the move other than declining.
    pub fn offer(self) -> Option<Move> {
        match self {
            Phase::Misdeal => Some(Move::Misdeal),
            Phase::Blitz => Some(Move::Blitz),
            Phase::Crack => Some(Move::Crack),
            Phase::Recrack | Phase::Corner => Some(Move::Recrack),
            _ => None,
        }
    }

    pub fn is_window(self) -> bool {
        self.offer().is_some()
    }

    /// Whether the picker has the blind and has not buried yet.
    pub fn is_draft(self) -> bool {
        matches!(self, Phase::Calling | Phase::Under | Phase::Burying)
    }
}
