//! Which table a command is for.

use super::{Call, Router};
use crate::allowance::Deed;
use crate::command::{Command, Verb};
use crate::games::GameKind;
use crate::port::Incoming;
use crate::table::{Handle, Refusal, Stage, Table, TableId, Wish};

impl Router {
    /// The game that a command is about, and that its answer is to speak of.
    pub(super) async fn game_at_hand(
        &self,
        incoming: &Incoming,
        command: &Command,
    ) -> Result<Option<GameKind>, Refusal> {
        if let Some(id) = command.table {
            return Ok(self.game_of(id));
        }
        let chooses_game = matches!(
            command.verb,
            Verb::Move | Verb::Help | Verb::Rules | Verb::Highscores | Verb::Tutorial | Verb::House
        );
        if command.verb == Verb::Create || (chooses_game && command.game.is_some()) {
            return Ok(command.game);
        }
        let here = self.hall.around.store.table_in(&incoming.place).await?;
        match here.and_then(|id| self.game_of(id)) {
            Some(game) => Ok(Some(game)),
            None if command.game.is_some() => Ok(command.game),
            None => self.own_game(incoming).await,
        }
    }

    /// That of the table at which the asker sits, or else sat last.
    pub(super) async fn own_game(&self, incoming: &Incoming) -> Result<Option<GameKind>, Refusal> {
        let store = &self.hall.around.store;
        let Some(profile) = store.find_player(&incoming.account).await? else { return Ok(None) };
        Ok(store.tables_of(profile.id).await?.into_iter().find_map(|(id, _)| self.game_of(id)))
    }

    fn game_of(&self, table: TableId) -> Option<GameKind> {
        Some(self.hall.table(table).ok()?.stand().table.game)
    }
}

impl Call<'_> {
    /// A command in a shared place that has a table is for that table, and never acts on another.
    /// Anywhere else it is for the asker's own.
    pub(crate) async fn table_for(&self, command: &Command) -> Result<Handle, Refusal> {
        use Verb::{
            Aside, Back, Detach, Hand, Hint, Join, Leave, Move, Ready, Rematch, Say, Start,
        };
        if let Some(id) = command.table {
            return self.router.hall.table(id);
        }
        let (me, place) = (self.asker.player, &self.asker.place);
        let (here, own) = (self.table_here().await?, self.own_tables().await?);
        let own_where = |fits: &dyn Fn(&Table) -> bool| {
            own.iter().map(|(table, _)| table.clone()).find(|table| fits(&table.stand().table))
        };
        let keeps_seat =
            |table: &Table| table.anyone(me).is_some_and(|it| it.presence.may_return());
        let seated = own.iter().find(|(_, seated)| *seated).map(|(table, _)| table.clone());
        let held = own_where(&|table| table.ongoing().is_some() && keeps_seat(table));
        let finished = own_where(&|table| matches!(table.stage, Stage::Finished(_)));
        let personal = matches!(command.verb, Move | Hint | Hand | Back | Leave | Say);

        if let Some(here) = here.clone().filter(|_| !self.asker.direct && command.verb != Aside) {
            // Someone who joined by code from here, or whose game gave way, has no other place.
            let from_here = own_where(&|table| match command.verb {
                Rematch => !table.is_live() && table.venue(place).is_some(),
                _ if personal || command.verb == Ready => {
                    table.is_live() && keeps_seat(table) && table.is_played_from(place, me)
                }
                _ => false,
            });
            let stand = here.stand();
            return match from_here.filter(|_| !keeps_seat(&stand.table)) {
                Some(own) => Ok(own),
                None if personal
                    && stand.table.anyone(me).is_none()
                    && seated.or(held).is_some() =>
                {
                    Err(Refusal::OtherTableHere)
                }
                None => Ok(here),
            };
        }
        let held = here.clone().filter(|table| keeps_seat(&table.stand().table)).or(held);
        match command.verb {
            Join | Detach => here.ok_or(Refusal::NoTableHere),
            Ready | Start => seated.or(here).or(finished).ok_or(Refusal::NoTableHere),
            Aside => seated.ok_or(Refusal::NotSeated),
            Rematch => finished.or(seated).ok_or(Refusal::NotSeated),
            Verb::Table => here.or(seated).or(held).or(finished).ok_or(Refusal::NoTableHere),
            _ if personal => {
                let resigned = own.first().map(|(table, _)| table.clone());
                seated.or(held).or(finished).or(resigned).or(here).ok_or(Refusal::NotSeated)
            }
            _ => seated.or(held).or(here).or(finished).ok_or(Refusal::NoTableHere),
        }
    }

    /// Wrong codes count as guesses.
    pub(super) async fn table_with_code(&self, typed: &str) -> Result<Handle, Refusal> {
        self.may(Deed::Guess)?;
        let code: String = typed.chars().filter(char::is_ascii_alphanumeric).collect();
        match self.around.store.table_by_code(&code.to_ascii_uppercase()).await? {
            Some(id) => self.router.hall.table(id),
            None => {
                self.spend(Deed::Guess);
                Err(Refusal::NoSuchCode)
            }
        }
    }

    /// The live table in the asker's place. That they ask from there shows that a lost place is back.
    async fn table_here(&self) -> Result<Option<Handle>, Refusal> {
        match self.around.store.table_in(&self.asker.place).await? {
            Some(id) => Ok(self.router.hall.table(id).ok()),
            None if self.asker.direct => Ok(None),
            None => Ok(self.router.hall.restore(&self.asker.place).await?),
        }
    }

    /// Where the asker has or had a seat, and whether they sit there.
    pub(crate) async fn own_tables(&self) -> Result<Vec<(Handle, bool)>, Refusal> {
        let ids = self.around.store.tables_of(self.asker.player).await?.into_iter();
        Ok(ids
            .filter_map(|(id, seated)| Some((self.router.hall.table(id).ok()?, seated)))
            .collect())
    }

    /// Refuses if the asker sits at another table than `wanted`.
    pub(super) async fn be_free_for(&self, wanted: Option<TableId>) -> Result<(), Refusal> {
        let Some((seated, _)) = self.own_tables().await?.into_iter().find(|(_, seated)| *seated)
        else {
            return Ok(());
        };
        let table = &seated.stand().table;
        let solo = table.ongoing().map_or(table.people().count() == 1, |play| play.solo);
        match Some(table.id) == wanted {
            true => Ok(()),
            false if solo => Err(Refusal::SeatedSolo { solo: table.id, then: wanted }),
            false => Err(Refusal::SeatedElsewhere),
        }
    }

    /// Frees the asker's place of a table that nobody is using. Returns whether it is free.
    pub(super) async fn clear_place(&self) -> Result<bool, Refusal> {
        let Some(table) = self.table_here().await? else { return Ok(true) };
        match self.ask_first(&table, Wish::Yield, "yield").await {
            Ok(_) | Err(Refusal::Closed) => Ok(true),
            Err(Refusal::PlaceTaken) => Ok(false),
            Err(refusal) => Err(refusal),
        }
    }
}
