//! A decision of several steps, which stays private and open to change until its last step.

use std::fmt::{self, Display};

use bettler_engine::{Card, CardSet};
use serde::{Deserialize, Serialize};

/// What a button or a typed line asks for. Its text form is a move's notation, several of them with
/// `;` between, or a draft after `?`.
pub enum Intent {
    /// These moves, all or none.
    Moves(Vec<String>),
    /// This draft in place of the present one, so that a double tap does no harm.
    Draft(Draft),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// Moves that are chosen but not made.
    pub(super) steps: Vec<String>,
    /// Cards that are picked out for the next move.
    pub(super) cards: CardSet,
    /// What was tapped by someone who wants to be asked before it is played.
    pub(crate) unconfirmed: Option<String>,
}

/// Goes before the text of moves that the player has confirmed.
pub(crate) const CONFIRMED: char = '!';

impl Draft {
    /// Whether `moves` have to be confirmed. A decision in steps ends with a confirmation of its own.
    pub(crate) fn would_ask_about(&self, moves: &str) -> bool {
        !moves.starts_with(CONFIRMED) && self.steps.is_empty() && self.cards.is_empty()
    }

    pub fn of(steps: &[String]) -> Draft {
        Draft { steps: steps.to_vec(), ..Draft::default() }
    }

    pub fn steps(&self) -> &[String] {
        &self.steps
    }

    pub fn last_step(&self) -> Option<&String> {
        self.steps.last()
    }

    /// The draft with one more step.
    pub(super) fn then(&self, step: impl ToString) -> Intent {
        Intent::Draft(Draft { steps: self.steps_and(step), ..Draft::default() })
    }

    /// The draft with these cards picked out.
    pub(super) fn holding(&self, cards: CardSet) -> Intent {
        Intent::Draft(Draft { cards, ..Draft::of(&self.steps) })
    }

    /// All its steps, and the move that ends the decision.
    pub(super) fn ended_by(&self, last: impl ToString) -> Intent {
        Intent::Moves(self.steps_and(last))
    }

    fn steps_and(&self, step: impl ToString) -> Vec<String> {
        self.steps.iter().cloned().chain([step.to_string()]).collect()
    }
}

impl Intent {
    /// `None` if it names something that is no card.
    pub fn read(text: &str) -> Option<Intent> {
        let moves = |text: &str| text.split_terminator(';').map(str::to_owned).collect();
        let text = text.strip_prefix(CONFIRMED).unwrap_or(text);
        let Some(draft) = text.strip_prefix('?') else {
            return (!text.is_empty()).then(|| Intent::Moves(moves(text)));
        };
        let (steps, cards) = draft.split_once('|')?;
        let cards = cards.split_whitespace().map(|card| card.parse::<Card>().ok());
        let cards = cards.collect::<Option<_>>()?;
        Some(Intent::Draft(Draft { steps: moves(steps), cards, unconfirmed: None }))
    }
}

impl Display for Intent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Intent::Moves(moves) => out.write_str(&moves.join(";")),
            Intent::Draft(Draft { steps, cards, .. }) => {
                let cards: Vec<_> = cards.iter().map(|card| card.to_string()).collect();
                write!(out, "?{}|{}", steps.join(";"), cards.join(" "))
            }
        }
    }
}
