//! Who may play where: the operator's list, and what moderators have chosen.

use super::identity::Visitor;
use super::{Call, Router};
use crate::command::{Command, Verb};
use crate::port::{Access, Answer, Incoming, PlaceKind};
use crate::prose::{Words, say};
use crate::store::StoreError;
use crate::table::{Refusal, Table};

impl Router {
    /// Whether the operator lets the bot answer here. A DM goes by where its person has been.
    pub(super) async fn serves(
        &self,
        incoming: &Incoming,
        visitor: &Visitor,
        verb: Verb,
    ) -> Result<bool, StoreError> {
        let around = &self.hall.around;
        if around.settings.servers.is_none() {
            return Ok(true);
        }
        let servers = match (&visitor.server, &visitor.known) {
            _ if matches!(verb, Verb::Privacy | Verb::Forget) => return Ok(true),
            (Some(server), _) => vec![server.clone()],
            (None, Some(profile)) => around.store.servers_of(profile.id).await?,
            (None, None) => Vec::new(),
        };
        let served = servers.iter().any(|server| self.is_listed(server));
        if !served && incoming.kind != PlaceKind::Direct {
            tracing::debug!(server = visitor.server, "a request from a server that is not listed");
        }
        Ok(served)
    }

    pub(crate) fn is_listed(&self, server: &str) -> bool {
        self.hall.around.settings.servers.as_ref().is_none_or(|listed| {
            server.split_once(':').is_some_and(|(_, id)| listed.iter().any(|it| it == id))
        })
    }
}

pub(super) fn not_served(command: &Command, incoming: &Incoming, words: Words) -> Answer {
    let direct = incoming.kind == PlaceKind::Direct;
    match command.verb {
        // It may have been meant for another bot.
        Verb::Move if !direct && !words.can(|it| it.buttons) => Answer::Silent,
        _ => Answer::Note(say!(words, "refused-not-served", direct = direct).into()),
    }
}

impl Call<'_> {
    /// The servers that have banned the asker. Refuses if they ask in one of them.
    pub(crate) async fn bans(&self) -> Result<Vec<String>, Refusal> {
        let bans = self.around.store.bans_of(self.profile.id).await?;
        match &self.asker.server {
            Some(server) if bans.contains(server) => Err(self.refuse("refused-banned-here")),
            _ => Ok(bans),
        }
    }

    /// Whether a table may be shown in the asker's place. A thread goes by its channel.
    pub(crate) fn games_are_allowed(&self) -> bool {
        let channel = self.incoming.parent.as_ref().unwrap_or(&self.asker.place);
        self.policy.games_off == self.policy.exceptions.contains(&channel.id)
    }

    /// Why the asker may neither join nor watch `table`.
    pub(super) async fn may_enter(&self, table: &Table) -> Result<(), Refusal> {
        let store = &self.around.store;
        if self.bans().await?.contains(&table.server) {
            return Err(self.refuse("refused-banned-there"));
        }
        let at_home = self.asker.server.as_ref() == Some(&table.server)
            || table.anyone(self.profile.id).is_some();
        if at_home || !store.policy(&table.server).await?.no_outsiders {
            return Ok(());
        }
        let has_visited =
            self.asker.direct && store.servers_of(self.profile.id).await?.contains(&table.server);
        let home = table.venues.first().map(|venue| &venue.place);
        let accounts = store.accounts(self.profile.id).await?;
        let there = home.and_then(|home| {
            Some((accounts.iter().find(|it| it.platform == home.platform)?, home))
        });
        // They may have been put out of the server since they used the bot there.
        let member = match there.filter(|_| has_visited) {
            Some((account, home)) => {
                matches!(
                    self.around.connections.access(account, home).await,
                    Access::Writes | Access::Reads
                )
            }
            None => false,
        };
        if member { Ok(()) } else { Err(self.refuse("refused-outsider")) }
    }
}
