//! The artwork, as vector shapes. Each function draws one sprite, or returns `None` for an empty
//! size.

mod back;
mod backdrop;
mod chart;
mod court;
mod face;
mod icon;
mod jester;
mod panel;
mod pen;
mod plain;
mod symbols;

pub(crate) use back::face_down;
pub(crate) use backdrop::{Backdrop, backdrop};
pub(crate) use chart::{LineStyle, OVERHANG, chart, sample};
pub(crate) use face::{Face, face, paper, tile};
pub(crate) use icon::{Icon, icon};
pub(crate) use panel::{Panel, panel};
pub(crate) use plain::{Plain, plain_rank, plain_suit};
pub(crate) use symbols::{Pip, outlined_pip};

/// Pixels left on every side of a card or panel for its shadow.
pub(crate) const SHADOW: i32 = 6;
