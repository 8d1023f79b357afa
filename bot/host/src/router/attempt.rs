//! Moves, and typed text that turns out to be none.

use std::time::Duration;

use bettler_engine::Misread;

use super::Call;
use crate::command::Command;
use crate::games::GameKind;
use crate::outbox::PartId;
use crate::port::{Answer, CommandStyle, Request, Text};
use crate::prose::say;
use crate::table::{Attempt, Handle, Refusal, Reply, Wish};
use crate::{room, screen};

/// How long a typed move waits for a hand that is on its way.
const WAIT_FOR_PROMPT: Duration = Duration::from_secs(5);

impl Call<'_> {
    pub(super) async fn attempt(&self, command: &Command) -> Result<Answer, Refusal> {
        if command.table.is_none()
            && self.profile.preferences.lesson.is_some()
            && self.own_tables().await?.iter().all(|(_, seated)| !seated)
            && let Some(answer) = room::typed_in_lesson(self, &command.word).await
        {
            return answer;
        }
        let table = match self.table_for(command).await {
            Ok(table) => table,
            Err(refusal) => return self.no_move(refusal, command, None).await,
        };
        let game = Some(table.stand().table.game);
        let refusal = match self.try_move(&table, command).await {
            Ok(answer) => return Ok(answer),
            Err(Refusal::Misread(Misread::NoMove)) if self.is_for_another_bot(command) => {
                return Ok(Answer::Silent);
            }
            Err(Refusal::Misread(Misread::NoMove)) => {
                Refusal::UnknownCommand { nearest: command.suggestion(game, self.words) }
            }
            Err(refusal @ (Refusal::Misread(_) | Refusal::Rule(_))) => refusal,
            Err(refusal) => return self.no_move(refusal, command, game).await,
        };
        let stand = table.stand();
        let screen = self.screen(&stand);
        let seated = stand.table.seat_of(self.asker.player).map(|seat| (&screen, seat));
        Ok(Answer::Private(screen::refusal(
            &refusal,
            seated,
            &self.around.settings,
            self.words.about(stand.table.game),
        )))
    }

    async fn try_move(&self, handle: &Handle, command: &Command) -> Result<Answer, Refusal> {
        let stand = handle.stand();
        if stand.table.is_waiting(self.asker.player) {
            return Err(Refusal::Waiting);
        } else if stand.table.game.is_timed() {
            return self.race(handle, command).await;
        }
        let person = stand.table.person(self.asker.player).ok_or(Refusal::NotAtThisTable)?;
        let attempt = match command.prompt {
            Some(prompt) => Attempt::Pressed { prompt, notation: command.word.clone() },
            None => {
                self.await_landing(&screen::hand_part(&stand.table, person)).await;
                Attempt::Typed(command.word.clone())
            }
        };
        let note = match self.ask(handle, Wish::Move(attempt)).await? {
            Reply::Stale => say!(self.words, "stale", typed = command.prompt.is_none()),
            Reply::Done | Reply::Proposed | Reply::Hand => Text::default(),
        };
        let wanted = !note.is_empty();
        self.hand(handle, note, wanted)
    }

    /// The asker may have seen a prompt whose delivery is not reported yet.
    pub(super) async fn await_landing(&self, part: &PartId) {
        tokio::time::timeout(WAIT_FOR_PROMPT, self.around.outbox.landed(part)).await.ok();
    }

    /// Bots share a prefix, so a word in a shared place that is nothing like ours is left alone.
    fn is_for_another_bot(&self, command: &Command) -> bool {
        let prefixed = self
            .words
            .can(|it| matches!(it.commands, CommandStyle::Typed(prefix) if !prefix.is_empty()));
        prefixed && !self.asker.direct && command.game.is_none() && !command.looks_familiar()
    }

    /// Answers a move for which there is no match in play. `game` is that of the asker's table.
    async fn no_move(
        &self,
        refusal: Refusal,
        command: &Command,
        game: Option<GameKind>,
    ) -> Result<Answer, Refusal> {
        use Refusal::*;
        if !matches!(
            refusal,
            NotSeated
                | NotAtThisTable
                | OtherTableHere
                | NotStarted
                | MatchOver
                | Closed
                | OldLobby
                | SeatedElsewhere
        ) {
            return Err(refusal);
        }
        if matches!(self.incoming.request, Request::Text(_)) {
            let nearest = command.suggestion(game, self.words).filter(|_| !command.names_a_move());
            return match (nearest, refusal) {
                (Some(_), _) => Err(UnknownCommand { nearest }),
                (None, _) if self.is_for_another_bot(command) => Ok(Answer::Silent),
                (None, NotSeated) => Ok(Answer::Note(room::greeting(self.words))),
                (None, refusal) => Err(refusal),
            };
        }
        if command.table.is_none() {
            return Err(refusal);
        }
        // An old button of someone who now plays elsewhere gets the hand that they have there.
        let seated = self.own_tables().await?.into_iter().find(|(_, seated)| *seated);
        match seated.filter(|(table, _)| table.stand().table.ongoing().is_some()) {
            Some((table, _)) => {
                self.ask(&table, Wish::Hand).await?;
                self.hand(&table, say!(self.words, "stale", typed = false), true)
            }
            None => Err(refusal),
        }
    }
}
