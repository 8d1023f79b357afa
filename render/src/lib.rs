//! A scene in, PNG bytes out. This crate knows cards, but no game and no platform.
//!
//! A [`Painter`] turns a [`Scene`] into a picture of 960×720 pixels that stays readable at 360
//! pixels wide. Each card, icon and line of text is drawn once from vector shapes and kept as a
//! sprite in one fixed palette, so a frame costs little more than copying and compressing bytes.
//! [`Painter::paint_image`] gives the same pixels as an [`image::RgbImage`].
//!
//! # Fonts
//!
//! Text is set in Noto Sans Bold (Latin, Greek and Cyrillic), which the `notosans` crate embeds
//! under the SIL Open Font License 1.1. The machine's own fonts are loaded the first time a text
//! needs a character beyond it. The cards use no font.

mod art;
mod cache;
mod canvas;
mod easel;
mod error;
mod field;
mod hand;
mod layout;
mod open;
mod painter;
mod palette;
mod pieces;
mod plate;
mod plot;
mod ranks;
mod scene;
mod sprite;
mod style;
mod table;
mod text;
mod tint;
mod tricks;

pub use error::PaintError;
pub use painter::Painter;
pub use scene::{
    Count, Emblem, Field, FieldSide, Hand, HandCard, LastTrick, Narrator, OpenHands, OpenSeat,
    Plate, Play, Player, Plot, RankRow, Ranks, Role, Scene, Series, Table, TrickCard, TrickSeat,
    Tricks,
};
pub use style::{Back, Style};
