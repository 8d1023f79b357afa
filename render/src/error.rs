//! Why a scene has no picture, or a person no avatar.

use bettler_engine::Seat;

/// A scene that breaks the limits given in [`Scene`](crate::Scene), or a failure to encode.
#[derive(Debug, thiserror::Error)]
pub enum PaintError {
    #[error("a picture shows {least} to 8 seats, not {seats}")]
    SeatCount { least: usize, seats: usize },
    #[error("the table has no seat {}", .0.0)]
    NoSuchSeat(Seat),
    #[error("seat {} has more than one play in the trick", .0.0)]
    SecondPlay(Seat),
    #[error("seat {} plays {cards} cards, where 1 to {most} fit", .seat.0)]
    PlaySize { seat: Seat, cards: usize, most: usize },
    #[error("a picture shows a hand of at most 19 cards, not {0}")]
    HandSize(usize),
    #[error("a picture shows at most {most} {what}, not {count}")]
    TooMany { what: &'static str, count: usize, most: usize },
    #[error("there are no {0} to show")]
    Empty(&'static str),
    #[error("the side has no slot {0} to frame")]
    NoSuchSlot(usize),
    #[error("the picture could not be encoded: {0}")]
    Encoding(#[from] png::EncodingError),
    #[error("the animation could not be encoded: {0}")]
    Animation(#[from] gif::EncodingError),
}

/// Why a file makes no [`Avatar`](crate::Avatar).
#[derive(Debug, thiserror::Error)]
pub enum AvatarError {
    #[error("the file has {0} bytes, which is too many")]
    TooLarge(usize),
    #[error(transparent)]
    Unreadable(#[from] image::ImageError),
}

pub(crate) fn at_most(most: usize, what: &'static str, count: usize) -> Result<(), PaintError> {
    if count <= most { Ok(()) } else { Err(PaintError::TooMany { what, count, most }) }
}

pub(crate) fn one_to(most: usize, what: &'static str, count: usize) -> Result<(), PaintError> {
    if count == 0 { Err(PaintError::Empty(what)) } else { at_most(most, what, count) }
}
