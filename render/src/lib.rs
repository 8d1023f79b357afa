//! A scene in, PNG bytes out. This crate knows cards, but no game and no platform.
//!
//! A [`Painter`] turns a [`Scene`] into a picture of 960×720 pixels that stays readable at 360
//! pixels wide. A hand or a long scorecard makes it up to 960 high, and a long list of ranks
//! higher still. Each card, icon and line of
//! text is drawn once from vector shapes and kept as a sprite in one fixed palette, so a frame costs
//! little more than copying and compressing bytes. [`Painter::paint_image`] gives the same pixels as
//! an [`image::RgbImage`], [`Painter::paint_with`] adds people's [`Avatar`]s, and
//! [`Painter::animate`] makes a GIF of many scenes.
//!
//! # Fonts
//!
//! Text is set in Noto Sans Bold (Latin, Greek and Cyrillic), which the `notosans` crate embeds
//! under the SIL Open Font License 1.1. The machine's own fonts are loaded the first time a text
//! needs a character beyond it. The cards use no font.

// From the lowest to the highest: a module may use only those listed before it.
mod scene;
mod style;
mod error;
mod layout;
mod palette;
mod tint;
mod sprite;
mod canvas;
mod cache;
mod png_file;
mod avatar;
mod animation;
mod art;
mod text;
mod sprite_cache;
mod context;
mod portrait;
mod plate;
mod seating;
mod seat;
mod reversal;
mod crowd;
mod hand;
mod table;
mod tricks;
mod field;
mod ranks;
mod plot;
mod open;
mod verdict;
mod emoji;
mod painter;

pub use avatar::{Avatar, Avatars};
pub use emoji::{SuitEmoji, suit_emojis};
pub use error::{AvatarError, PaintError};
pub use painter::Painter;
pub use scene::{
    AvatarKey, Count, Emblem, Field, FieldSide, Hand, HandCard, LastTrick, Narrator, OpenHands,
    OpenSeat, Pile, Plate, Play, Player, Plot, RankRow, Ranks, Role, Scene, Series, Table,
    TrickCard, TrickSeat, Tricks, Verdict, VerdictRow,
};
pub use style::{Back, Style};
