//! Works out a computer's move away from the table's task.

use std::sync::Arc;

use bettler_core::ids::PromptId;
use bettler_core::table::{Table, computer_rng};
use bettler_engine::search::Effort;
use tokio::task::JoinHandle;

use crate::computers::ComputerPool;

/// At most one move that is being worked out. The work goes on if a wait for it is cancelled.
#[derive(Default)]
pub(super) struct PendingMove(Option<(PromptId, JoinHandle<Option<String>>)>);

impl PendingMove {
    /// Starts on `prompt`, unless that is under way.
    pub(super) fn start(&mut self, table: &Table, prompt: PromptId, computers: &Arc<ComputerPool>) {
        let Some(play) = table.ongoing() else { return };
        if self.0.as_ref().is_some_and(|(current, _)| *current == prompt) {
            return;
        }
        let forced = play.game.forced(prompt.seat);
        let advise = play.game.adviser(prompt.seat, None, table.options.level);
        let mut rng = computer_rng(table.seed, prompt.seat, [prompt.number]);
        let (computers, game, level) = (computers.clone(), table.game, table.options.level);
        let (is_exact, people) = (table.has_given_deals(), table.seats_of_people());
        let job = tokio::spawn(async move {
            if forced.is_some() {
                return forced;
            }
            let work =
                move |effort: &Effort| advise(&Effort { people: &people, ..*effort }, &mut rng);
            let chosen = match is_exact {
                true => computers.think_exactly(level, work).await,
                false => computers.think(game, level, work).await,
            };
            chosen?.map(|chosen| chosen.notation)
        });
        if let Some((_, outdated)) = self.0.replace((prompt, job)) {
            outdated.abort();
        }
    }

    /// The move, or `None` if the computer failed to find one. It is safe to cancel.
    pub(super) async fn finish(&mut self) -> Option<String> {
        let notation = (&mut self.0.as_mut()?.1).await;
        self.0 = None;
        notation.ok()?
    }
}
