//! The end of a match that no shared place may show.

use bettler_engine::{CardSet, Seat};

use super::Screen;
use super::verdict::deal_verdict;
use crate::message::Unpainted;
use crate::port::{Action, Emphasis};
use crate::prose::say;
use crate::table::Play;

impl Screen<'_> {
    /// For a hand in a channel, which is all that its player sees of how the last deal went.
    pub(super) fn last_verdict(&self, play: &Play, seat: Seat) -> Unpainted {
        let finished = self.finished(play);
        let result = self.table.game.result(&play.game.public_view(), &self.names, self.locale);
        let Some(result) = result else { return finished };
        let mut verdict = deal_verdict(result, Some(seat), self.locale);
        verdict.content.actions = finished.content.actions;
        verdict
    }

    pub(super) fn results_button(&self) -> Option<Action> {
        let id = self.table.results_button()?.to_owned();
        let label = say!(self.locale, "button-results").to_string();
        Some(Action { id, label, emphasis: Emphasis::Go, enabled: true, cards: CardSet::EMPTY })
    }
}
