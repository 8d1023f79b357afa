//! One request on its way: who asks, from where, and the ways to answer them.

use std::time::Duration;

use bettler_core::command::{ParsedRequest, at_most};
use bettler_core::ids::{PartId, PlayerId, TableId};
use bettler_core::player::Profile;
use bettler_core::port::{Answer, Content, Incoming, Request, Text};
use bettler_core::prose::{Locale, say};
use bettler_core::screen::{self, Screen};
use bettler_core::settings::LimitedAction;
use bettler_core::table::{Actor, CommittedTable, Response, Table, TableCommand, TableRefusal};
use bettler_engine::Time;

use super::State;
use crate::live::{Services, TableHandle, TaskMessage};
use crate::refusal::{Refusal, Result};
use crate::store::{Policy, Readers, Store};

const DELIVERY_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct Context<'a> {
    pub(crate) state: &'a State,
    pub(crate) services: &'a Services,
    pub(crate) store: &'a Store,
    pub(crate) incoming: &'a Incoming,
    pub(crate) parsed: &'a ParsedRequest,
    pub(crate) profile: Profile,
    /// Of the server that they ask in.
    pub(crate) policy: Policy,
    pub(crate) actor: Actor,
    pub(crate) locale: Locale<'a>,
    /// The command is still being typed, so nothing may change.
    pub(super) is_read_only: bool,
}

impl Context<'_> {
    pub(crate) fn now(&self) -> Time {
        self.services.clock.now()
    }

    /// The table that the request names: by a button, a reply or a code.
    pub(crate) fn named_table(&self) -> Option<TableId> {
        self.parsed.table
    }

    /// The server that highscores, limits and rule sets go by. A DM counts as its player's own.
    pub(crate) fn server(&self) -> String {
        self.actor.server.clone().unwrap_or_else(|| self.own_server())
    }

    pub(crate) fn own_server(&self) -> String {
        format!("player:{}", self.profile.id.0)
    }

    /// Nobody else sees what was asked.
    pub(crate) fn is_private(&self) -> bool {
        self.actor.direct || self.actor.panel
    }

    /// Those who will read a note in answer.
    pub(crate) fn readers(&self) -> Readers<'_> {
        let player = self.is_private().then_some(self.profile.id);
        Readers { server: self.locale.server(), player }
    }

    /// A note, which after a press takes the place of the one that had the button.
    pub(crate) fn page(&self, content: Content) -> Answer {
        match self.incoming.request {
            Request::Press(_) => Answer::Menu(content),
            _ => Answer::Note(content),
        }
    }

    pub(crate) fn screen<'a>(&'a self, current: &'a CommittedTable) -> Screen<'a> {
        Screen::new(current, self.locale, &self.services.platforms)
    }

    /// Answers with the actor's hand. The fields are those of [`Answer::Hand`].
    pub(crate) fn hand(&self, table: &TableHandle, note: Text, wanted: bool) -> Result<Answer> {
        let table = &table.current().table;
        let person = table.person(self.actor.player).ok_or(TableRefusal::NotAtThisTable)?;
        if !table.game.mode().has_hands {
            return Ok(Answer::Done(say!(self.locale, "done-field").into()));
        }
        Ok(Answer::Hand { part: screen::hand_part(table, person), note, wanted })
    }

    /// Waits for a send of `part` that is in flight: the actor may have seen it, and be answering it,
    /// before the adapter has reported its delivery.
    pub(crate) async fn await_delivery(&self, part: &PartId) {
        tokio::time::timeout(DELIVERY_TIMEOUT, self.services.outbox.lease_ended(part)).await.ok();
    }

    /// Confirms a change at `table`, with a note if it was typed where the table is not shown.
    pub(crate) fn done(&self, table: &Table, content: impl Into<Content>) -> Answer {
        match self.locale.can(|it| it.buttons) || table.attached(&self.actor.place).is_some() {
            true => Answer::Done(content.into()),
            false => Answer::Note(content.into()),
        }
    }

    /// Gives `table` a command, and returns once that is refused, or committed and published.
    pub(crate) async fn ask(&self, table: &TableHandle, command: TableCommand) -> Result<Response> {
        use TableCommand::{Back, Hand, Join, Move, Rematch, Start};
        if let Some(person) = table.current().table.anyone(self.profile.id)
            && person.platform != self.actor.place.platform
            && matches!(command, Join { .. } | Back | Hand | Move(_) | Start | Rematch { .. })
        {
            return Err(Refusal::OtherPlatform(self.services.label_of(&person.platform)));
        }
        self.check_guest_hand(&table.current().table, &command)?;
        match table.ask(self.actor.clone(), command, self.profile.clone()).await {
            // The store does not say for whom the table would be a second fast one.
            Err(Refusal::Table(TableRefusal::SeatedElsewhere)) => {
                self.state
                    .check_room(self.actor.player, true, Some(table.current().table.id))
                    .await?;
                Err(Refusal::OthersPlayElsewhere)
            }
            answer => answer,
        }
    }

    /// Like [`ask`](Self::ask), for a step before the request's main command. A table applies each
    /// event id once, so the step gets an id of its own.
    pub(crate) async fn ask_first(
        &self,
        table: &TableHandle,
        command: TableCommand,
        step: &str,
    ) -> Result<Response> {
        let actor = Actor { event: format!("{}/{step}", self.actor.event), ..self.actor.clone() };
        table.ask(actor, command, self.profile.clone()).await
    }

    /// Asks the same of several tables, of which any may have closed meanwhile.
    pub(crate) async fn ask_each(
        &self,
        tables: &[TableHandle],
        command: &TableCommand,
        step: &str,
    ) -> Result<()> {
        for table in tables {
            let step = format!("{step}/{:x}", table.current().table.id.0);
            match self.ask_first(table, command.clone(), &step).await {
                Ok(_) | Err(Refusal::Table(TableRefusal::Closed) | Refusal::Repeat) => {}
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(())
    }

    /// Returns `false` if its name is taken. Its tables read it again even after an error, since the
    /// commit may have taken effect.
    pub(crate) async fn save_profile(&self, profile: &Profile) -> Result<bool> {
        let saved = self.store.save_player(profile).await;
        self.reload_profiles(profile.id).await;
        Ok(saved?)
    }

    /// Has the tables that name `player` read their profile again. One that cannot be woken now reads
    /// it when it is.
    pub(crate) async fn reload_profiles(&self, player: PlayerId) {
        let tables = &self.state.tables;
        let awake = |_| tables.awake_where(|it| it.table.named_players().contains(&player));
        for table in tables.naming(player).await.unwrap_or_else(awake) {
            table.tell(TaskMessage::ReloadProfiles).await;
        }
    }

    /// Refuses if the actor has done `action` too often.
    pub(crate) fn may(&self, action: LimitedAction) -> Result<()> {
        self.state.limits.check(&self.incoming.account, action, self.now())
    }

    pub(crate) fn spend(&self, action: LimitedAction) {
        self.state.limits.spend(&self.incoming.account, action, self.now());
    }

    /// For an action that counts whatever comes of it.
    pub(crate) fn allow(&self, action: LimitedAction) -> Result<()> {
        self.may(action).inspect(|()| self.spend(action))
    }

    /// What was typed into a form, if this request is one.
    pub(crate) fn form_value(&self, most_chars: u16) -> Result<Option<&str>> {
        let Request::Form { value, .. } = &self.incoming.request else { return Ok(None) };
        Ok(Some(at_most(value, most_chars)?.trim()))
    }
}
