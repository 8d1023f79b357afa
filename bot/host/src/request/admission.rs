//! Who may play where: the operator's list, and what moderators have chosen.

use bettler_core::command::Verb;
use bettler_core::port::{Incoming, PlaceKind};
use bettler_core::settings::LONGEST_TURN_WAIT;
use bettler_core::table::{CommittedTable, Table};

use super::identity::Identity;
use super::{Context, State};
use crate::connections::Access;
use crate::refusal::{Refusal, Result};
use crate::store::StoreError;

impl State {
    /// Whether the operator lets the bot answer here. A DM goes by where its person has been.
    pub(crate) async fn serves(
        &self,
        incoming: &Incoming,
        identity: &Identity,
        verb: Verb,
    ) -> Result<bool, StoreError> {
        let services = &self.services;
        if services.settings.servers.is_none() {
            return Ok(true);
        }
        let servers = match (&identity.server, &identity.known) {
            _ if matches!(verb, Verb::Privacy | Verb::Forget) => return Ok(true),
            (Some(server), _) => vec![server.clone()],
            (None, Some(profile)) => services.store.servers_of(profile.id).await?,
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
        let bans = self.services.store.bans_of(self.profile.id).await?;
        match &self.actor.server {
            Some(server) if bans.contains(server) => Err(Refusal::BannedHere),
            _ => Ok(bans),
        }
    }

    /// Whether a table may be shown in the actor's place. A thread goes by its channel.
    pub(crate) fn games_are_allowed(&self) -> bool {
        let channel = self.incoming.parent.as_ref().unwrap_or(&self.actor.place);
        self.policy.games_off == self.policy.exceptions.contains(&channel.id)
    }

    /// Why the actor may neither join nor watch `table`.
    pub(crate) async fn may_enter(&self, table: &Table) -> Result<()> {
        let store = &self.services.store;
        if self.bans().await?.contains(&table.server) {
            return Err(Refusal::BannedThere);
        }
        let at_home = self.actor.server.as_ref() == Some(&table.server)
            || table.anyone(self.profile.id).is_some();
        if at_home || !store.policy(&table.server).await?.no_outsiders {
            return Ok(());
        }
        let has_visited =
            self.actor.direct && store.servers_of(self.profile.id).await?.contains(&table.server);
        let home = table.places.first().map(|attached| &attached.place);
        let accounts = store.accounts(self.profile.id).await?;
        let there = home.and_then(|home| {
            Some((accounts.iter().find(|it| it.platform == home.platform)?, home))
        });
        // They may have been put out of the server since they used the bot there.
        let member = match there.filter(|_| has_visited) {
            Some((account, home)) => {
                matches!(
                    self.services.connections.access(account, home).await,
                    Access::Writes | Access::Reads
                )
            }
            None => false,
        };
        if member { Ok(()) } else { Err(Refusal::Outsider) }
    }

    pub(crate) fn may_show_a_table(&self) -> Result<()> {
        match &self.incoming.missing_permissions {
            _ if !self.games_are_allowed() => Err(Refusal::NoGamesHere),
            missing if missing.is_empty() => Ok(()),
            missing => Err(Refusal::MissingPermissions(missing.clone())),
        }
    }

    /// Refuses if the platform's budget, shared among its busy tables, would make turns too slow.
    pub(crate) fn afford_another_table(&self) -> Result<()> {
        let pace = self.services.outbox.pace(&self.actor.place.platform);
        if pace.is_zero() {
            return Ok(());
        }
        let now = self.services.clock.now();
        let committed = self.state.tables.all().into_iter().map(|table| table.current());
        let busy =
            committed.filter(|it| it.table.is_busy(now) && self.is_on_this_platform(it)).count();
        match pace * (busy as u32 + 1) {
            wait if busy > 0 && wait > LONGEST_TURN_WAIT => {
                Err(Refusal::TooSlow { seconds: wait.as_secs_f64().ceil() as u64 })
            }
            _ => Ok(()),
        }
    }

    /// Whether someone plays at this table from the actor's platform.
    pub(crate) fn is_on_this_platform(&self, current: &CommittedTable) -> bool {
        let mut profiles =
            current.table.players().filter_map(|person| current.profiles.get(person.id));
        profiles.any(|profile| profile.account.platform == self.actor.place.platform)
    }
}
