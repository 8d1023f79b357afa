//! How a player likes the cards to look.

use serde::{Deserialize, Serialize};

/// The look of every card in a picture. The default is the classic deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Style {
    pub back: Back,
    /// Clubs are green and diamonds blue.
    pub four_colour: bool,
    /// Faces show only their rank and suit, as large as fits.
    pub large: bool,
}

/// A design for the back of the cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Back {
    /// A gold lozenge on red.
    #[default]
    Classic,
    /// A sailing boat on blue.
    Ocean,
    /// A fir tree on green.
    Forest,
    /// The moon and stars on black.
    Night,
}

impl Back {
    pub const ALL: [Back; 4] = [Back::Classic, Back::Ocean, Back::Forest, Back::Night];
}
