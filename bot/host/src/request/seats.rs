//! A player's tables, and whether they or a server have room for one more.

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::settings::MAX_OTHER_TABLES_PER_PLAYER;
use bettler_core::table::{Table, TableRefusal};

use super::{Context, State};
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};

impl State {
    /// Where `player` has or had a seat, and whether they sit there: those first, then the latest.
    pub(crate) async fn tables_of(&self, player: PlayerId) -> Result<Vec<(TableHandle, bool)>> {
        let mut tables = Vec::new();
        for (id, seated) in self.services.store.tables_of(player).await? {
            tables.extend(self.tables.find(id).await?.map(|table| (table, seated)));
        }
        Ok(tables)
    }

    /// Refuses if `player` could not sit down at one more table, which is `fast` and has other people
    /// at it, or else slow or solo. Their seat `at` that table is not counted.
    pub(crate) async fn check_room(
        &self,
        player: PlayerId,
        fast: bool,
        at: Option<TableId>,
    ) -> Result<()> {
        let mut others = 0;
        for (handle, seated) in self.tables_of(player).await? {
            let table = &handle.current().table;
            let is_kept = table.is_live() && table.is_alone() && table.keeps_seat_for(player);
            match seated && table.is_fast() {
                _ if Some(table.id) == at => {}
                // An event bounds such tables, and they must keep nobody from another.
                _ if table.closes_at().is_some() => {}
                true if fast => return Err(TableRefusal::SeatedElsewhere.into()),
                true => {}
                false => others += usize::from(seated || is_kept),
            }
        }
        // They can have one too many, if everyone else has left their fast lobby.
        let is_full = others + usize::from(!fast) > MAX_OTHER_TABLES_PER_PLAYER;
        if is_full { Err(Refusal::TooManyUnfinished) } else { Ok(()) }
    }

    /// Whether `server` has as many tables as it may.
    pub(crate) async fn is_full(&self, server: &str) -> Result<bool> {
        let (services, now) = (&self.services, self.services.clock.now());
        let (live, most) = (
            services.store.live_tables_in(server).await?,
            services.settings.tables_per_server as usize,
        );
        if live.len() < most {
            return Ok(false);
        }
        let asleep = services.store.sleepers_counted_in(server, now).await?;
        let counts = |id: &TableId| match self.tables.if_awake(*id) {
            Some(current) => !current.table.is_dormant(now),
            None => asleep.contains(id),
        };
        Ok(live.into_iter().filter(counts).count() >= most)
    }

    /// Whether `player` seeks a fast game, or has agreed to one that has yet to begin.
    pub(crate) async fn awaits_a_fast_table(&self, player: PlayerId) -> Result<bool> {
        let store = &self.services.store;
        let offers = store.offers_to(&store.profile(player, None).await?.account).await?;
        let mut invitees = offers.iter().filter(|it| !it.wish().slow).flat_map(|it| &it.invitees);
        let has_agreed = invitees.any(|it| it.player == Some(player) && it.has_accepted());
        Ok(has_agreed || store.seeks_of(player).await?.iter().any(|it| !it.seek.wish.slow))
    }

    /// Refuses if `player` has no room for a seat at `table`.
    pub(crate) async fn check_room_at(&self, player: PlayerId, table: &Table) -> Result<()> {
        let is_own = table.is_alone() && table.person(player).is_some();
        match table.is_live() && (is_own || table.players().any(|it| it.id == player)) {
            true => Ok(()),
            false => self.check_room(player, !is_own && !table.is_slow(), Some(table.id)).await,
        }
    }
}

impl Context<'_> {
    pub(crate) async fn own_tables(&self) -> Result<Vec<(TableHandle, bool)>> {
        self.state.tables_of(self.actor.player).await
    }

    /// Whether someone else is alone at `table`, and has since been alone at another in a shared place.
    /// With their many tables, one person could otherwise hold every room of a club.
    pub(super) async fn is_spare(&self, table: &Table) -> Result<bool> {
        let holds_a_place = |it: &Table| {
            it.is_live() && it.is_alone() && it.places.iter().any(|it| it.server.is_some())
        };
        if !holds_a_place(table) || table.host == self.actor.player {
            return Ok(false);
        }
        let mut theirs =
            self.state.tables_of(table.host).await?.into_iter().map(|(it, _)| it.current());
        Ok(theirs.any(|it| holds_a_place(&it.table) && it.table.active_at > table.active_at))
    }

    /// The tables at which the actor sits.
    pub(crate) async fn seated_tables(&self) -> Result<Vec<TableHandle>> {
        let own = self.own_tables().await?.into_iter();
        Ok(own.filter_map(|(table, seated)| seated.then_some(table)).collect())
    }
}
