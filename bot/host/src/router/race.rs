//! Moves in timed games, which are answered as quietly as the platform allows.

use super::{Call, Router};
use crate::command::Command;
use crate::games::{Draft, Intent};
use crate::port::{Answer, Incoming, Request};
use crate::prose::{Words, say};
use crate::store::StoreError;
use crate::table::{Attempt, Handle, Refusal, Wish};

/// Longer lines are chat, and not worth a look at the database.
const LONGEST_MOVE_CHARS: usize = 40;

impl Router {
    /// Whether a line of chat is a move of someone who is racing in that place.
    pub(super) async fn is_raced_move(
        &self,
        incoming: &Incoming,
        line: &str,
    ) -> Result<bool, StoreError> {
        let store = &self.hall.around.store;
        let short = line.chars().nth(LONGEST_MOVE_CHARS).is_none();
        let id = if short { store.table_in(&incoming.place).await? } else { None };
        let Some(stand) = id.and_then(|id| self.hall.table(id).ok()).map(|it| it.stand()) else {
            return Ok(false);
        };
        let Some(play) = stand.table.running().filter(|play| play.race.is_some()) else {
            return Ok(false);
        };
        let is_writer = |id| stand.cast.get(id).is_some_and(|it| it.account == incoming.account);
        let seat =
            stand.table.seats().find(|(_, it)| it.player().is_some_and(|it| is_writer(it.id)));
        let Some((seat, _)) = seat else { return Ok(false) };
        let meant =
            play.game.interpret(seat, &Draft::default(), line).as_ref().map(Intent::to_string).ok();
        let prefixed = play.game.offer(seat, &Draft::default(), Words::neutral()).fixed;
        Ok(meant.is_some_and(|meant| prefixed.iter().all(|offered| offered.notation != meant)))
    }
}

impl Call<'_> {
    pub(super) async fn race(&self, handle: &Handle, command: &Command) -> Result<Answer, Refusal> {
        let stand = handle.stand();
        let seat = stand.table.seat_of(self.asker.player).ok_or(Refusal::NotAtThisTable)?;
        self.await_landing(&self.screen(&stand).narrator_part(seat)).await;
        let attempt = match command.prompt {
            Some(prompt) => Attempt::Pressed { prompt, notation: command.word.clone() },
            None => Attempt::Typed(command.word.clone()),
        };
        // Any answer in the place would move the field under the players' fingers.
        match (self.ask(handle, Wish::Move(attempt)).await, &self.incoming.request) {
            (Ok(_), Request::Command { .. }) => {
                Ok(Answer::Done(say!(self.words, "done-move").into()))
            }
            (Err(refusal), Request::Command { .. }) => Err(refusal),
            (Ok(_) | Err(Refusal::Ignored), _) => Ok(Answer::Silent),
            (Err(Refusal::Rule(_) | Refusal::MatchOver), Request::Press(_)) => Ok(Answer::Silent),
            (Err(refusal), _) => Err(refusal),
        }
    }
}
