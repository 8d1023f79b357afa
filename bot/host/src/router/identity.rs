//! From an account to its player, who comes to be at their first command.

use std::time::Duration;

use bettler_engine::Time;

use super::{Call, Router};
use crate::command::Verb;
use crate::names::clean_name;
use crate::port::{Incoming, PlaceKind};
use crate::preferences::Preferences;
use crate::prose::Words;
use crate::store::{PlayerId, Policy, Profile, StoreError};
use crate::table::Asker;

const VISIT_LASTS: Duration = Duration::from_secs(10 * 60);

/// What the store knows of who asks, and of where.
pub(super) struct Visitor {
    pub(super) known: Option<Profile>,
    /// As they are with this request.
    pub(super) preferences: Preferences,
    /// `None` in a DM.
    pub(super) server: Option<String>,
    policy: Policy,
}

/// What highscores, limits and nicknames go by; `None` in a DM.
pub(super) fn server_of(incoming: &Incoming) -> Option<String> {
    let (place, shared) = (&incoming.place, incoming.kind != PlaceKind::Direct);
    shared
        .then(|| format!("{}:{}", place.platform.0, incoming.server.as_ref().unwrap_or(&place.id)))
}

impl Router {
    pub(super) async fn look_up(&self, incoming: &Incoming) -> Result<Visitor, StoreError> {
        let (store, place) = (&self.hall.around.store, &incoming.place);
        let server = server_of(incoming);
        let policy = match &server {
            Some(server) => store.policy(server).await?,
            None => Policy::default(),
        };
        let known = store.find_player(&incoming.account).await?;
        let mut preferences = known.as_ref().map(|it| it.preferences.clone()).unwrap_or_default();
        preferences.heard = incoming.language.or(policy.language).unwrap_or(preferences.heard);
        preferences.platform = Some(place.platform.clone());
        Ok(Visitor { known, preferences, server, policy })
    }

    pub(super) async fn call<'a>(
        &'a self,
        incoming: &'a Incoming,
        visitor: Visitor,
        verb: Verb,
        words: Words<'a>,
    ) -> Result<Call<'a>, StoreError> {
        let Visitor { known, mut preferences, server, policy } = visitor;
        if matches!(verb, Verb::Create | Verb::Join | Verb::Ready | Verb::Back) {
            preferences.lesson = None;
        }
        let mut profile = self.identify(incoming, known, preferences).await?;
        if let Some(server) = &server {
            self.note_visit(server, profile.id, verb).await?;
            self.note_nickname(incoming, server, &mut profile).await?;
        }
        let panel = server.is_some() && words.can(|it| it.panels);
        let asker = Asker {
            player: profile.id,
            place: incoming.place.clone(),
            direct: server.is_none(),
            server,
            language: policy.language.unwrap_or(words.language()),
            likes_panel: words.can(|it| it.panels) && profile.preferences.hand_in_channel,
            confirms: profile.preferences.confirm,
            panel,
            invited: words.can(|it| it.invites),
            moderator: incoming.moderator,
            event: incoming.event.clone(),
            at: incoming.at,
        };
        Ok(Call {
            router: self,
            around: &self.hall.around,
            incoming,
            profile,
            policy,
            asker,
            words,
        })
    }

    /// The player behind an account, under their present name.
    async fn identify(
        &self,
        incoming: &Incoming,
        known: Option<Profile>,
        preferences: Preferences,
    ) -> Result<Profile, StoreError> {
        let store = &self.hall.around.store;
        let chosen = known.as_ref().filter(|it| it.chosen).map(|it| it.name.clone());
        // Tags are short: among 15,000 players, two draw the same one time in four.
        loop {
            let id = known.as_ref().map_or_else(|| PlayerId(self.new_id()), |it| it.id);
            let name = match chosen.clone() {
                Some(name) => name,
                None => self.account_name(incoming, id).await?,
            };
            let profile = Profile {
                id,
                name,
                chosen: chosen.is_some(),
                account: incoming.account.clone(),
                preferences: preferences.clone(),
                nicknames: known.as_ref().map(|it| it.nicknames.clone()).unwrap_or_default(),
            };
            match &known {
                None if !store.add_player(&profile).await? => continue,
                Some(known) if *known != profile => drop(store.save_player(&profile).await?),
                _ => {}
            }
            return Ok(profile);
        }
    }

    /// The account's display name. If another player has chosen that, it gets a tag.
    pub(crate) async fn account_name(
        &self,
        incoming: &Incoming,
        player: PlayerId,
    ) -> Result<String, StoreError> {
        self.told_apart(clean_name(&incoming.name), player).await
    }

    async fn note_nickname(
        &self,
        incoming: &Incoming,
        server: &str,
        profile: &mut Profile,
    ) -> Result<(), StoreError> {
        let mut nickname = incoming.nickname.as_deref().map(clean_name).filter(|it| !it.is_empty());
        if let Some(name) = nickname.take() {
            nickname = Some(self.told_apart(name, profile.id).await?);
        }
        if profile.nicknames.get(server) != nickname.as_ref() {
            let stored = nickname.as_deref().unwrap_or_default();
            self.hall.around.store.set_nickname(server, profile.id, stored).await?;
            profile.nicknames.remove(server);
            profile.nicknames.extend(nickname.map(|it| (server.to_owned(), it)));
        }
        Ok(())
    }

    async fn told_apart(&self, name: String, player: PlayerId) -> Result<String, StoreError> {
        let owner = self.hall.around.store.owner_of_name(&name).await?;
        Ok(if owner.is_some_and(|it| it != player) {
            format!("{name} #{}", player.tag())
        } else {
            name
        })
    }

    /// `players` must not show that someone has just whispered or reported, so that counts as no activity.
    async fn note_visit(
        &self,
        server: &str,
        player: PlayerId,
        verb: Verb,
    ) -> Result<(), StoreError> {
        let around = &self.hall.around;
        let private = matches!(
            verb,
            Verb::Whisper | Verb::Reply | Verb::Block | Verb::Unblock | Verb::Report
        );
        let at = if private { Time(0) } else { around.clock.now() };
        let key = (server.to_owned(), player);
        if self.visits.get(&key).is_none_or(|noted| at.since(*noted) >= VISIT_LASTS) {
            around.store.note_visit(server, player, at).await?;
            self.visits.insert(key, at);
        }
        Ok(())
    }
}
