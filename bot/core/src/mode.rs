//! The two modes of a table: taking turns, and racing.

/// What a table offers in its mode. Code that is the same for all games asks one of these questions.
/// Only `table/mode.rs`, the choice of a screen's layout and the prose ask which mode it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    /// Each person has cards that only they see, and so needs private messages.
    pub has_hands: bool,
    /// A computer can give a hint, and review a finished match.
    pub has_advice: bool,
    /// A decision has a time limit, which the table's host sets.
    pub has_turn_clock: bool,
    /// The players can agree to stop after the current deal.
    pub can_stop_early: bool,
    /// Reaction times decide. They count from a message's delivery, so a late or lost event matters.
    pub is_real_time: bool,
    /// Players tap buttons in a shared place, which any new message there would move.
    pub needs_quiet: bool,
}

impl Mode {
    pub(crate) const TURNS: Mode = Mode {
        has_hands: true,
        has_advice: true,
        has_turn_clock: true,
        can_stop_early: true,
        is_real_time: false,
        needs_quiet: false,
    };

    pub(crate) const RACE: Mode = Mode {
        has_hands: false,
        has_advice: false,
        has_turn_clock: false,
        can_stop_early: false,
        is_real_time: true,
        needs_quiet: true,
    };
}
