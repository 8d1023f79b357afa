//! The artwork, as vector shapes. Each function draws one piece, or `None` if it has no area.

mod back;
mod court;
mod face;
mod furniture;
mod icon;
mod pen;
mod plain;
mod symbols;
mod trace;

pub(crate) use back::{FAN_HEIGHT, face_down, fan};
pub(crate) use face::{Face, face, paper, tile};
pub(crate) use furniture::{Cloth, Panel, backdrop, panel};
pub(crate) use icon::{Icon, icon};
pub(crate) use plain::{Plain, plain_rank, plain_suit};
pub(crate) use trace::{OVERHANG, Trace, chart, sample};

/// Pixels left on every side of a card or panel for its shadow.
pub(crate) const SHADOW: i32 = 6;
