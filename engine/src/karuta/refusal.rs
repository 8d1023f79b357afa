//! The rules that a move can break.

use super::{Position, Race};

/// Why a move is refused. None of these depends on whether a claim is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A send or a resignation before the deal or after the end, or any move of a third seat.
    #[error("no game is in play")]
    NoGame,
    /// A claim before the reveal has reached this seat, or after the reading has closed.
    #[error("no reading is open")]
    NoReading,
    #[error("no card lies at {position}")]
    ClaimOnGap { position: Position },
    #[error("this seat has claimed {position} already")]
    AlreadyClaimed { position: Position },
    #[error("a seat has {} claims in a reading", Race::MAX_CLAIMS)]
    OutOfClaims,
    #[error("this seat has no card to send")]
    NothingToSend,
    /// In the pause after a reading, by a seat that owes a card.
    #[error("sending has not opened yet")]
    SendNotOpen,
    #[error("{position} is on the other side")]
    NotYourSide { position: Position },
    #[error("no card lies at {position}")]
    SendFromGap { position: Position },
}

impl Refusal {
    /// Whether the move is a claim that is ignored without telling the player.
    pub const fn is_ignored(&self) -> bool {
        matches!(
            self,
            Refusal::NoReading
                | Refusal::ClaimOnGap { .. }
                | Refusal::AlreadyClaimed { .. }
                | Refusal::OutOfClaims
        )
    }
}
