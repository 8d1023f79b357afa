//! `join`, `ready` and `watch`, and putting a solo game aside in order to join.

use std::ops::ControlFlow;

use super::Call;
use crate::allowance::Deed;
use crate::command::{Command, Verb};
use crate::password;
use crate::port::{Answer, Content, Emphasis, Span, Text};
use crate::prose::say;
use crate::screen;
use crate::settings::MAX_PASSWORD_CHARS;
use crate::table::{Handle, Lock, Refusal, Reply, Table, Wish};

impl Call<'_> {
    /// Someone who says they are ready without having joined is seated too.
    pub(super) async fn join(&self, command: &Command) -> Result<Answer, Refusal> {
        let by_code =
            command.verb == Verb::Join && command.table.is_none() && !command.word.is_empty();
        let table = if by_code {
            self.table_with_code(&command.word).await?
        } else {
            self.table_for(command).await?
        };
        let ready_for = (command.verb == Verb::Ready)
            .then(|| command.word.parse().unwrap_or(table.stand().table.match_number));
        self.sit_down(&table, ready_for).await
    }

    async fn sit_down(&self, handle: &Handle, ready_for: Option<u32>) -> Result<Answer, Refusal> {
        let stand = handle.stand();
        let (words, player) = (self.words.about(stand.table.game), self.asker.player);
        let table = &stand.table;
        let known = table.person(player).is_some();
        if !(known && table.ongoing().is_some()) {
            table.admits(player)?;
        }
        self.may_enter(table).await?;
        self.be_free_for(Some(table.id)).await?;
        if !self.is_on_this_platform(&stand) {
            self.afford_another_table()?;
        }
        let key = match self.unlock(table, Verb::Join).await? {
            ControlFlow::Continue(key) => key,
            ControlFlow::Break(form) => return Ok(form),
        };
        let new_place =
            table.venue(&self.asker.place).is_none() && (table.in_lobby().is_ok() || !known);
        let wanted = new_place
            && (ready_for.is_none() || !known)
            && self.incoming.missing_permissions.is_empty()
            && self.games_are_allowed();
        let attach = wanted && self.clear_place().await?;
        if self.ask(handle, Wish::Join { key, attach, ready_for }).await? == Reply::Hand {
            return self.hand(handle, Text::default(), true);
        }

        let stand = handle.stand();
        if stand.table.is_waiting(player) {
            return Ok(Answer::Note(
                say!(words, "done-wait", asks = stand.table.asking_for_seats().contains(&player))
                    .into(),
            ));
        } else if ready_for.is_some() {
            return Ok(self.done(&stand.table, say!(words, "done-ready")));
        }
        if stand.table.venue(&self.asker.place).is_some() {
            return Ok(match known {
                true => Answer::Note(say!(words, "already-seated").into()),
                false => Answer::Done(say!(words, "done-join").into()),
            });
        }
        let screen = self.screen(&stand);
        let home = stand
            .table
            .venues
            .iter()
            .find(|venue| venue.place.platform == self.asker.place.platform);
        let place = home.map_or_else(
            || say!(words, "other-place"),
            |venue| Span::Place(venue.place.clone()).into(),
        );
        let seal = say!(words, "lobby-seal", hash = Text::plain(stand.table.seed.hash()));
        let text = Text::paragraphs([
            say!(words, "joined-from-afar", table = screen.title(), place = place),
            seal,
        ]);
        Ok(Answer::Note(Content::from(text).with_actions(vec![screen.lobby_button(
            Verb::Ready,
            "button-ready",
            Emphasis::Go,
        )])))
    }

    pub(super) async fn put_aside(&self, command: &Command) -> Result<Answer, Refusal> {
        let next = command.next_table().map(|id| self.router.hall.table(id)).transpose()?;
        if let Some(stand) = next.as_ref().map(Handle::stand)
            && stand.table.person(self.asker.player).is_none()
        {
            stand.table.admits(self.asker.player)?;
        }
        match self.table_for(command).await {
            Ok(solo) => drop(self.ask_first(&solo, Wish::Aside, "aside").await?),
            Err(refusal) if command.table.is_none() => return Err(refusal),
            Err(_) => {}
        }
        match next {
            Some(table) => self.sit_down(&table, None).await,
            None => Ok(Answer::Menu(say!(self.words, "done-aside").into())),
        }
    }

    pub(super) async fn watch(&self, command: &Command) -> Result<Answer, Refusal> {
        let handle = match command.table {
            Some(id) => self.router.hall.table(id)?,
            None => self.table_with_code(&command.word).await?,
        };
        let stand = handle.stand();
        self.may_enter(&stand.table).await?;
        if stand.table.venue(&self.asker.place).is_some() {
            return Err(self.refuse("refused-shown-here"));
        }
        self.may_show_a_table()?;
        if !self.is_on_this_platform(&stand) {
            self.afford_another_table()?;
        }
        let key = match self.unlock(&stand.table, Verb::Watch).await? {
            ControlFlow::Continue(key) => key,
            ControlFlow::Break(form) => return Ok(form),
        };
        if !self.clear_place().await? {
            return Err(Refusal::PlaceTaken);
        }
        self.ask(&handle, Wish::Watch { key }).await?;
        Ok(Answer::Note(say!(self.words, "done-watch").into()))
    }

    /// Goes on with the hash that the asker's password matches, if they need one, or stops to ask.
    async fn unlock(
        &self,
        table: &Table,
        verb: Verb,
    ) -> Result<ControlFlow<Answer, Option<String>>, Refusal> {
        let (Lock::Hash(hash), None) = (&table.lock, table.anyone(self.asker.player)) else {
            return Ok(ControlFlow::Continue(None));
        };
        self.may(Deed::Guess)?;
        let Some(typed) = self.form_value(MAX_PASSWORD_CHARS)? else {
            return Ok(ControlFlow::Break(Answer::Form(screen::unlock_form(
                verb, table.id, self.words,
            ))));
        };
        if password::matches(typed, hash).await {
            return Ok(ControlFlow::Continue(Some(hash.clone())));
        }
        self.spend(Deed::Guess);
        Err(Refusal::WrongPassword(verb, table.id))
    }
}
