//! Moves that are chosen before their turn. A game sorts the decisions that a seat may meet next
//! into cases, such as "trump is led", and a person may choose one move for each.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::port::Text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Premove {
    /// The name of its [`Case`].
    pub case: String,
    pub notation: String,
}

impl Premove {
    pub(super) fn new(case: &str, chosen: impl Display) -> Premove {
        Premove { case: case.to_owned(), notation: chosen.to_string() }
    }
}

/// What lies ahead of one seat, as far as it knows.
#[derive(Default)]
pub struct Outlook {
    /// The trick of this deal that its premoves are for. They end when this changes.
    pub(crate) trick: usize,
    /// Those that may still come. Where several fit a decision, the first is tried first.
    pub(crate) cases: Vec<Case>,
}

pub(crate) struct Case {
    /// Lower-case letters, since it goes into button ids.
    pub(crate) name: &'static str,
    /// The moves that may be chosen for it now.
    pub(crate) moves: Vec<String>,
    /// A decision that the seat has at this moment falls under it.
    pub(crate) fits: bool,
    /// Its move is made every time, and not only once.
    pub(crate) repeats: bool,
}

impl Case {
    pub(super) fn new<M: Display>(
        name: &'static str,
        moves: impl IntoIterator<Item = M>,
        fits: bool,
    ) -> Case {
        let moves = moves.into_iter().map(|chosen| chosen.to_string()).collect();
        Case { name, moves, fits, repeats: false }
    }
}

impl Outlook {
    pub(crate) fn allows(&self, premove: &Premove) -> bool {
        self.cases.iter().any(|it| it.name == premove.case && it.moves.contains(&premove.notation))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cases.iter().all(|case| case.moves.is_empty())
    }
}

/// The premoves that are worth a button.
#[derive(Default)]
pub struct PremoveOffer {
    /// Each group begins a row, and together they fill at most four.
    pub(crate) groups: Vec<Vec<(Premove, Text)>>,
    /// What the buttons do or, where there are none, what to type.
    pub(crate) how: Text,
}
