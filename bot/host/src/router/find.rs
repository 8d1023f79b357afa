//! Which table a command is for.

use super::{Call, Router};
use crate::allowance::Deed;
use crate::command::{Command, Verb};
use crate::games::GameKind;
use crate::port::Incoming;
use crate::table::{Handle, Refusal, Stage, TableId, Wish};

impl Router {
    /// The game of the table in the asker's place, or else of their own.
    pub(super) async fn game_in_view(
        &self,
        incoming: &Incoming,
    ) -> Result<Option<GameKind>, Refusal> {
        let store = &self.hall.around.store;
        let mut ids = Vec::from_iter(store.table_in(&incoming.place).await?);
        if let Some(profile) = store.find_player(&incoming.account).await? {
            let mut own = store.tables_of(profile.id).await?;
            own.sort_by_key(|(_, seated)| !seated);
            ids.extend(own.into_iter().map(|(id, _)| id));
        }
        Ok(ids.into_iter().find_map(|id| Some(self.hall.table(id).ok()?.stand().table.game)))
    }
}

impl Call<'_> {
    pub(crate) async fn table_for(&self, command: &Command) -> Result<Handle, Refusal> {
        if let Some(id) = command.table {
            return self.router.hall.table(id);
        }
        let here = self.table_here().await?;
        let own = self.own_tables().await?;
        let own_in = |stage: fn(&Stage) -> bool| {
            own.iter()
                .map(|(table, _)| table.clone())
                .find(|table| stage(&table.stand().table.stage))
        };
        let seated = own.iter().find(|(_, seated)| *seated).map(|(table, _)| table.clone());
        let held_here =
            here.clone().filter(|table| table.stand().table.person(self.asker.player).is_some());
        let held = held_here.or_else(|| own_in(|stage| matches!(stage, Stage::Ongoing(_))));
        let finished = own_in(|stage| matches!(stage, Stage::Finished(_)));
        match command.verb {
            Verb::Join | Verb::Detach => here.ok_or(Refusal::NoTableHere),
            Verb::Ready | Verb::Start => seated.or(here).or(finished).ok_or(Refusal::NoTableHere),
            Verb::Aside => seated.ok_or(Refusal::NotSeated),
            Verb::Rematch => finished.or(seated).ok_or(Refusal::NotSeated),
            Verb::Say => seated.or(held).or(finished).ok_or(Refusal::NotSeated),
            Verb::Move | Verb::Hint | Verb::Hand | Verb::Back | Verb::Leave => {
                seated.or(held).or(finished).or(here).ok_or(Refusal::NotSeated)
            }
            _ => here.or(seated).or(held).or(finished).ok_or(Refusal::NoTableHere),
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

    /// The live table in the asker's place.
    async fn table_here(&self) -> Result<Option<Handle>, Refusal> {
        let id = self.around.store.table_in(&self.asker.place).await?;
        Ok(id.and_then(|id| self.router.hall.table(id).ok()))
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
