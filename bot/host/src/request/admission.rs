//! Who may play where: the operator's list, and what moderators have chosen.

use bettler_core::command::Verb;
use bettler_core::ids::PlayerId;
use bettler_core::port::{Incoming, PlaceKind, THREAD_MEMBERSHIP};
use bettler_core::settings::LONGEST_TURN_WAIT;
use bettler_core::table::{CommittedTable, Table};

use super::identity::Identity;
use super::{Context, State};
use crate::refusal::{GuestRefusal, Refusal, Result};
use crate::store::StoreError;

impl State {
    /// Whether the operator lets the bot answer here. A DM goes by where its person has been.
    pub(crate) async fn serves(
        &self,
        incoming: &Incoming,
        identity: &Identity,
        verb: Verb,
    ) -> Result<bool, StoreError> {
        let always_served = matches!(verb, Verb::Privacy | Verb::Forget);
        if always_served || self.services.settings.servers.is_none() {
            return Ok(true);
        }
        let servers = match (&identity.server, &identity.known) {
            (Some(server), _) => vec![server.clone()],
            (None, Some(profile)) => self.services.store.servers_of(profile.id).await?,
            (None, None) => Vec::new(),
        };
        let served = servers.iter().any(|server| self.is_listed(server));
        if !served && incoming.kind != PlaceKind::Direct {
            tracing::debug!(server = identity.server, "a request from a server that is not listed");
        }
        Ok(served)
    }

    pub(crate) fn is_listed(&self, server: &str) -> bool {
        self.services.settings.servers.as_ref().is_none_or(|listed| {
            server.split_once(':').is_some_and(|(_, id)| listed.iter().any(|it| it == id))
        })
    }
}

impl Context<'_> {
    /// The servers that have banned the actor. Refuses if they ask in one of them.
    pub(crate) async fn bans(&self) -> Result<Vec<String>> {
        let bans = self.store.bans_of(self.profile.id).await?;
        match &self.actor.server {
            Some(server) if bans.contains(server) => Err(Refusal::BannedHere),
            _ => Ok(bans),
        }
    }

    /// Whether a table may be shown in the actor's place.
    pub(crate) fn games_are_allowed(&self) -> bool {
        self.policy.allows_games(&self.actor.place, self.actor.parent.as_ref())
    }

    /// Refuses if the actor may neither join nor watch `table`.
    pub(crate) async fn may_enter(&self, table: &Table) -> Result<()> {
        let (store, me, server) = (self.store, self.profile.id, &table.server);
        if self.bans().await?.contains(server) {
            return Err(Refusal::BannedThere);
        }
        self.check_guest_entry(table)?;
        let at_home = self.actor.server.as_ref() == Some(server) || table.anyone(me).is_some();
        if at_home || !store.policy(server).await?.no_outsiders {
            return Ok(());
        }
        let belongs = self.actor.direct && self.belongs_to_home(me, table).await?;
        if belongs { Ok(()) } else { Err(Refusal::Outsider) }
    }

    /// Whether `player` has used the bot in the table's server, and can see the table there.
    pub(crate) async fn belongs_to_home(&self, player: PlayerId, table: &Table) -> Result<bool> {
        let Some(home) = table.places.first().map(|it| &it.place) else { return Ok(false) };
        let has_visited = self.store.servers_of(player).await?.contains(&table.server);
        let accounts = self.store.accounts(player).await?;
        let account =
            accounts.iter().find(|it| it.platform == home.platform).filter(|_| has_visited);
        // They may have been put out of the server since they used the bot there.
        Ok(match account {
            Some(account) => self.services.connections.can_see(account, home).await,
            None => false,
        })
    }

    pub(crate) fn may_show_a_table(&self) -> Result<()> {
        match &self.incoming.missing_permissions {
            _ if !self.games_are_allowed() => Err(Refusal::NoGamesHere),
            missing if missing.is_empty() => Ok(()),
            missing if self.actor.guest => Err(GuestRefusal::Permissions(missing.clone()).into()),
            missing if missing.iter().any(|it| it == THREAD_MEMBERSHIP) => {
                Err(Refusal::NotInThread)
            }
            missing => Err(Refusal::MissingPermissions(missing.clone())),
        }
    }

    /// Refuses if the platform's budget, shared among its busy tables, would make turns too slow.
    pub(crate) fn check_send_budget(&self) -> Result<()> {
        let pace = self.services.outbox.pace(&self.actor.place.platform);
        if pace.is_zero() {
            return Ok(());
        }
        let (tables, now) = (&self.state.tables, self.now());
        let busy =
            tables.awake_where(|it| it.table.is_busy(now) && self.is_on_this_platform(it)).len();
        let wait = pace * (busy as u32 + 1);
        if busy > 0 && wait > LONGEST_TURN_WAIT {
            return Err(Refusal::TooSlow { seconds: wait.as_secs_f64().ceil() as u64 });
        }
        Ok(())
    }

    /// Whether someone plays at this table from the actor's platform.
    pub(crate) fn is_on_this_platform(&self, current: &CommittedTable) -> bool {
        let mut profiles = current.table.players().filter_map(|it| current.profiles.get(it.id));
        profiles.any(|profile| profile.account.platform == self.actor.place.platform)
    }
}
