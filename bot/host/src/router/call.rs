//! One request of a known player, on its way.

use super::Router;
use crate::allowance::Deed;
use crate::command::{Command, Verb};
use crate::port::{Answer, Content, Incoming, Request, Text};
use crate::prose::{Words, say};
use crate::room;
use crate::store::{PlayerId, Policy, Postcard, Profile, Readers};
use crate::table::{Asker, Handle, Refusal, Reply, Surroundings, Table, Wish};

pub(crate) struct Call<'a> {
    pub(crate) router: &'a Router,
    pub(crate) around: &'a Surroundings,
    pub(crate) incoming: &'a Incoming,
    pub(crate) profile: Profile,
    /// Of the server that they ask in.
    pub(crate) policy: Policy,
    pub(crate) asker: Asker,
    pub(crate) words: Words<'a>,
}

impl Call<'_> {
    pub(super) async fn carry_out(&self, command: &Command) -> Result<Answer, Refusal> {
        use Verb::*;
        match command.verb {
            Create => self.create(command).await,
            Join | Ready => self.join(command).await,
            Watch => self.watch(command).await,
            Move => self.attempt(command).await,
            Aside => self.put_aside(command).await,
            House => room::house(self, command).await,
            Hint => room::hint(self, command).await,
            Tutorial => room::tutorial(self, command).await,
            List => Ok(room::list(self, &command.word).await),
            Players => room::players(self, &command.word).await,
            Whisper | Reply => room::whisper(self, command).await,
            Block | Unblock => room::block(self, command).await,
            Say => room::say(self, command).await,
            Shout => room::shout(self, command).await,
            Name => room::name(self, &command.word).await,
            Link => room::link(self, &command.word).await,
            Unlink => room::unlink(self).await,
            Settings => room::settings(self, &command.pairs).await,
            Polls => room::polls(self, &command.word).await,
            Stats => room::stats(self, &command.word).await,
            History => room::history(self, &command.word).await,
            Replay => room::replay(self, &command.word).await,
            Review => room::review(self, &command.word).await,
            Verify => room::verify(self, &command.word).await,
            Forget => room::forget(self, &command.word).await,
            Report => room::report(self, command).await,
            Reports | Policy | Games | AllChat | Defaults | Language | Outsiders | Ban | Unban => {
                room::moderate(self, command).await
            }
            _ => self.visit(command).await,
        }
    }

    /// What highscores, limits and rule sets go by.
    pub(crate) fn server(&self) -> String {
        self.asker.server.clone().unwrap_or_else(|| format!("player:{}", self.profile.id.0))
    }

    /// Nobody else sees what was asked.
    pub(crate) fn is_private(&self) -> bool {
        self.asker.direct || self.asker.panel
    }

    /// Those who will read a note in answer.
    pub(crate) fn readers(&self) -> Readers<'_> {
        Readers {
            server: self.words.server(),
            player: self.is_private().then_some(self.profile.id),
        }
    }

    pub(crate) fn refuse(&self, key: &str) -> Refusal {
        Refusal::Worded(say!(self.words, key))
    }

    /// A note that takes the place of the one whose button was pressed.
    pub(crate) fn page(&self, content: Content) -> Answer {
        match self.incoming.request {
            Request::Press(_) => Answer::Menu(content),
            _ => Answer::Note(content),
        }
    }

    /// Reports a change at `table`. Whoever typed it where the table is not shown would see nothing.
    pub(crate) fn done(&self, table: &Table, content: impl Into<Content>) -> Answer {
        match self.words.can(|it| it.buttons) || table.venue(&self.asker.place).is_some() {
            true => Answer::Done(content.into()),
            false => Answer::Note(content.into()),
        }
    }

    pub(crate) async fn ask(&self, table: &Handle, wish: Wish) -> Result<Reply, Refusal> {
        if let Some(person) = table.stand().table.anyone(self.profile.id)
            && person.platform != self.asker.place.platform
            && matches!(
                wish,
                Wish::Join { .. }
                    | Wish::Back
                    | Wish::Hand
                    | Wish::Move(_)
                    | Wish::Start
                    | Wish::Rematch { .. }
            )
        {
            let there = self.around.platforms.iter().find(|it| it.platform == person.platform);
            let platform = Text::plain(there.map_or(&person.platform.0, |it| &it.label));
            return Err(Refusal::Worded(say!(
                self.words,
                "refused-other-platform",
                platform = platform
            )));
        }
        table.ask(self.asker.clone(), wish, self.profile.clone()).await
    }

    /// Asks for one of several steps, so that the event itself is not spent on it.
    pub(crate) async fn ask_first(
        &self,
        table: &Handle,
        wish: Wish,
        step: &str,
    ) -> Result<Reply, Refusal> {
        let asker = Asker { event: format!("{}/{step}", self.asker.event), ..self.asker.clone() };
        table.ask(asker, wish, self.profile.clone()).await
    }

    /// Asks the same of several tables, of which any may have closed meanwhile.
    pub(crate) async fn ask_each(
        &self,
        tables: &[Handle],
        wish: &Wish,
        step: &str,
    ) -> Result<(), Refusal> {
        for table in tables {
            let step = format!("{step}/{:x}", table.stand().table.id.0);
            match self.ask_first(table, wish.clone(), &step).await {
                Ok(_) | Err(Refusal::Closed | Refusal::Repeat) => {}
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(())
    }

    /// Has the tables that name `player` look them up anew.
    pub(crate) async fn recast(&self, player: PlayerId) {
        for table in self.router.hall.tables_with(player) {
            table.recast().await;
        }
    }

    pub(crate) async fn post(&self, cards: Vec<Postcard>) -> Result<(), Refusal> {
        self.router.post.send(self.incoming, self.router.new_id(), cards).await
    }

    /// Refuses if the asker has done `deed` too often.
    pub(crate) fn may(&self, deed: Deed) -> Result<(), Refusal> {
        self.router.allowances.check(&self.incoming.account, deed, self.around.clock.now())
    }

    pub(crate) fn spend(&self, deed: Deed) {
        self.router.allowances.spend(&self.incoming.account, deed, self.around.clock.now());
    }

    /// What was typed into a form, if this request is one.
    pub(crate) fn form_value(&self, most_chars: u16) -> Result<Option<&str>, Refusal> {
        match &self.incoming.request {
            Request::Form { value, .. } => {
                Ok(Some(crate::command::at_most(value, most_chars)?.trim()))
            }
            _ => Ok(None),
        }
    }
}
