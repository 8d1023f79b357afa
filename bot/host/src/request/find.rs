//! Which table a command is for.

use bettler_core::command::{ParsedRequest, Verb};
use bettler_core::ids::{GameKind, TableId};
use bettler_core::port::{Incoming, PlaceKind};
use bettler_core::settings::LimitedAction;
use bettler_core::table::{TableCommand, TableRefusal};

use super::own_tables::OwnTables;
use super::{Context, State};
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};

/// A code as it is stored, however it was typed.
pub(crate) fn normal_code(typed: &str) -> String {
    typed.replace(|it: char| !it.is_ascii_alphanumeric(), "").to_ascii_uppercase()
}

impl State {
    /// The game that a command is about, and that its answer is to speak of.
    pub(crate) async fn game_meant(
        &self,
        incoming: &Incoming,
        parsed: &ParsedRequest,
    ) -> Result<Option<GameKind>> {
        if let Some(id) = parsed.table {
            return self.game_of(Some(id)).await;
        }
        let verb = parsed.command.verb();
        let chooses_game = matches!(
            verb,
            Verb::Move | Verb::Help | Verb::Rules | Verb::Highscores | Verb::Tutorial | Verb::House
        );
        if verb == Verb::Create || (chooses_game && parsed.game.is_some()) {
            return Ok(parsed.game);
        }
        let here = self.services.store.table_in(&incoming.place).await?;
        match self.game_of(here).await? {
            Some(game) => Ok(Some(game)),
            None if parsed.game.is_some() => Ok(parsed.game),
            None => self.own_game(incoming).await,
        }
    }

    /// The game of the latest table at which the actor sits, or else sat.
    pub(crate) async fn own_game(&self, incoming: &Incoming) -> Result<Option<GameKind>> {
        let store = &self.services.store;
        let Some(profile) = store.find_player(&incoming.account).await? else { return Ok(None) };
        self.game_of(store.tables_of(profile.id).await?.first().map(|(id, _)| *id)).await
    }

    async fn game_of(&self, table: Option<TableId>) -> Result<Option<GameKind>> {
        Ok(self.tables.find(table).await?.map(|it| it.current().table.game))
    }
}

impl Context<'_> {
    /// A command in a shared place that has a table is for that table, and never acts on another.
    /// That includes a table whose match there has just ended.
    /// Anywhere else it is for one of the actor's own, and refused if several fit.
    pub(crate) async fn table(&self) -> Result<TableHandle> {
        use Verb::{Aside, Back, Detach, Hand, Hint, Join, Leave, Move, Ready, Rematch};
        if let Some(id) = self.named_table() {
            return self.state.tables.get(id).await;
        }
        let (me, place, verb) = (self.actor.player, &self.actor.place, self.parsed.command.verb());
        let here = self.table_here().await?;
        let shared = here.clone().filter(|_| !self.actor.direct);
        if let Some(here) = shared.clone().filter(|it| it.current().table.keeps_seat_for(me)) {
            return Ok(here);
        }
        let mut own = OwnTables::of(self).await?;
        let personal = matches!(verb, Move | Hint | Hand | Back | Leave | Verb::Say);

        if let Some(here) = shared {
            let table = &here.current().table;
            let sits_elsewhere = table.anyone(me).is_none() && own.has_a_seat();
            // The actor may play another table from here: one that they joined by code, or one
            // that gave up this place.
            own.retain(|table| match verb {
                Aside => true,
                Rematch => !table.is_live() && table.attached(place).is_some(),
                _ if personal || verb == Ready => {
                    table.is_live() && table.keeps_seat_for(me) && table.is_played_from(place, me)
                }
                _ => false,
            });
            return match own.meant()? {
                Some(own) => Ok(own),
                None if personal && sits_elsewhere => Err(Refusal::OtherTableHere),
                None => Ok(here),
            };
        }
        if let Some(finished) =
            own.finished_here().filter(|_| !matches!(verb, Join | Detach | Hand | Back | Aside))
        {
            return Ok(finished);
        }
        if matches!(verb, Join | Detach) {
            own.retain(|it| here.is_none() && it.is_live() && it.attached(place).is_some());
        }
        // In a DM, that is a table which they watch.
        let watched =
            here.clone().filter(|_| verb == Verb::Table || !(personal || own.has_a_seat()));
        match watched.filter(|_| verb != Rematch) {
            Some(watched) => Ok(watched),
            None if personal || matches!(verb, Aside | Rematch) => {
                own.meant()?.or(here.filter(|_| personal)).ok_or(Refusal::NotSeated)
            }
            None => own.meant()?.ok_or(Refusal::NoTableHere),
        }
    }

    /// Wrong codes count as guesses.
    pub(crate) async fn table_with_code(&self, typed: &str) -> Result<TableHandle> {
        self.may(LimitedAction::Guess)?;
        let Some(id) = self.store.table_by_code(&normal_code(typed)).await? else {
            self.spend(LimitedAction::Guess);
            return Err(Refusal::NoSuchCode);
        };
        self.state.tables.get(id).await
    }

    /// The live table in the actor's place. One that had lost the place gets it back now.
    async fn table_here(&self) -> Result<Option<TableHandle>> {
        match self.store.table_in(&self.actor.place).await? {
            Some(id) => Ok(self.state.tables.find(id).await?),
            None if self.actor.direct || self.is_read_only => Ok(None),
            None => Ok(self.state.tables.restore(&self.actor.place).await?),
        }
    }

    /// Frees the actor's place of a table that nobody is using. Returns whether it is free.
    pub(crate) async fn clear_place(&self) -> Result<bool> {
        let Some(table) = self.table_here().await? else { return Ok(true) };
        // A slow table makes way only for a new one that has nowhere else to go nearby.
        let in_channel = |it| self.policy.allows_games(it, None);
        let is_stuck = self.parsed.command.verb() == Verb::Create
            && !matches!(self.incoming.kind, PlaceKind::Threaded | PlaceKind::Guest)
            && !self.actor.parent.as_ref().is_some_and(in_channel);
        let command = match is_stuck {
            true => {
                TableCommand::MakeWay { is_spare: self.is_spare(&table.current().table).await? }
            }
            false => TableCommand::Yield,
        };
        match self.ask_first(&table, command, "yield").await {
            Ok(_) | Err(Refusal::Table(TableRefusal::Closed)) => Ok(true),
            Err(Refusal::Table(TableRefusal::PlaceTaken)) => Ok(false),
            Err(refusal) => Err(refusal),
        }
    }
}
