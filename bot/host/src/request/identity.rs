//! Finds the player behind an account, or stores a new one at their first command.

use std::time::Duration;

use bettler_core::command::{Command, POST, ParsedRequest, Verb};
use bettler_core::ids::PlayerId;
use bettler_core::player::{Preferences, Profile};
use bettler_core::port::{Incoming, PlaceKind};
use bettler_core::prose::{Locale, clean_name};
use bettler_core::table::Actor;
use bettler_engine::Time;

use super::{Context, State};
use crate::store::{Asker, Policy, StoreError};

const VISIT_LASTS: Duration = Duration::from_secs(10 * 60);

/// What the store knows of the account that asks, and of its server.
pub(crate) struct Identity {
    pub(super) known: Option<Profile>,
    /// Already updated with the language and platform of this request.
    pub(crate) preferences: Preferences,
    /// `None` in a DM.
    pub(super) server: Option<String>,
    policy: Policy,
    pub(crate) is_repeat: bool,
    /// Who has chosen a name that looks like the account's.
    name_owner: Option<PlayerId>,
}

/// What highscores, limits and nicknames go by; `None` in a DM.
pub(crate) fn server_of(incoming: &Incoming) -> Option<String> {
    let id = incoming.server.as_ref().unwrap_or(&incoming.place.id);
    (incoming.kind != PlaceKind::Direct).then(|| format!("{}:{id}", incoming.place.platform.0))
}

impl<'a> Context<'a> {
    /// Stores a newcomer as a player, unless they only read about the room.
    pub(crate) async fn open(
        state: &'a State,
        incoming: &'a Incoming,
        identity: Identity,
        parsed: &'a ParsedRequest,
        locale: Locale<'a>,
    ) -> Result<Context<'a>, StoreError> {
        use Verb::{Greet, Help, Highscores, Privacy, Rules};
        let Identity { known, mut preferences, server, policy, name_owner, .. } = identity;
        let verb = parsed.command.verb();
        if matches!(verb, Verb::Create | Verb::Join | Verb::Ready | Verb::Back) {
            preferences.lesson = None;
        }
        // Whoever posts is named, and may have been banned.
        let posts =
            matches!(&parsed.command, Command::Highscores { choice } if choice.contains(POST));
        let needs_no_player = matches!(verb, Greet | Help | Rules | Privacy | Highscores) && !posts;
        let mut profile = match needs_no_player {
            true => known.unwrap_or_else(|| Profile::stranger(incoming.account.clone())),
            false => state.identify(incoming, known, preferences, name_owner).await?,
        };
        if let Some(server) = server.as_ref().filter(|_| !needs_no_player) {
            state.note_visit(incoming, server, profile.id, verb).await?;
            state.note_nickname(incoming, server, &mut profile).await?;
        }
        Ok(Context::new(state, incoming, profile, policy, parsed, locale))
    }

    /// Stores nothing, not even a newcomer or a visit.
    pub(crate) fn read_only(
        state: &'a State,
        incoming: &'a Incoming,
        Identity { known, policy, .. }: Identity,
        parsed: &'a ParsedRequest,
        locale: Locale<'a>,
    ) -> Context<'a> {
        let profile = known.unwrap_or_else(|| Profile::stranger(incoming.account.clone()));
        let cx = Context::new(state, incoming, profile, policy, parsed, locale);
        Context { is_read_only: true, ..cx }
    }

    fn new(
        state: &'a State,
        incoming: &'a Incoming,
        profile: Profile,
        policy: Policy,
        parsed: &'a ParsedRequest,
        locale: Locale<'a>,
    ) -> Context<'a> {
        let server = server_of(incoming);
        let guest = incoming.kind == PlaceKind::Guest;
        let actor = Actor {
            player: profile.id,
            place: incoming.place.clone(),
            parent: incoming.parent.clone().filter(|parent| *parent != incoming.place),
            direct: server.is_none(),
            panel: server.is_some() && locale.can(|it| it.panels),
            guest,
            server,
            language: policy.language.unwrap_or(locale.language()),
            likes_panel: locale.can(|it| it.panels)
                && (guest || profile.preferences.wants_hand_in_channel(policy.hand_in_channel)),
            confirms: profile.preferences.confirm,
            invited: locale.can(|it| it.invites),
            moderator: incoming.moderator,
            event: incoming.event.clone(),
            at: incoming.at,
        };
        let (services, store) = (&*state.services, &state.services.store);
        Context {
            state,
            services,
            store,
            incoming,
            parsed,
            profile,
            policy,
            actor,
            locale,
            is_read_only: false,
        }
    }
}

impl State {
    pub(crate) async fn look_up(&self, incoming: &Incoming) -> Result<Identity, StoreError> {
        let (store, place) = (&self.services.store, &incoming.place);
        let server = server_of(incoming);
        let policy = match &server {
            Some(server) => store.policy(server).await?,
            None => Policy::default(),
        };
        let asker =
            store.look_up(&incoming.account, &incoming.event, &clean_name(&incoming.name)).await;
        let Asker { known, is_repeat, name_owner } = asker?;
        let mut preferences = known.as_ref().map(|it| it.preferences.clone()).unwrap_or_default();
        preferences.app_language =
            incoming.language.or(policy.language).unwrap_or(preferences.app_language);
        preferences.platform = Some(place.platform.clone());
        Ok(Identity { known, preferences, server, policy, is_repeat, name_owner })
    }

    /// The player behind an account, under their present name.
    async fn identify(
        &self,
        incoming: &Incoming,
        known: Option<Profile>,
        preferences: Preferences,
        name_owner: Option<PlayerId>,
    ) -> Result<Profile, StoreError> {
        let (store, account) = (&self.services.store, incoming.account.clone());
        let before = known.clone().unwrap_or_else(|| Profile::stranger(account.clone()));
        let mut profile = Profile { account, preferences, ..before };
        // A newcomer draws ids until one has a free tag: among 15,000 players, two draw the same
        // tag one time in four.
        loop {
            profile.id = known.as_ref().map_or_else(|| PlayerId(self.new_id()), |it| it.id);
            if !profile.chosen {
                profile.name = tagged_for(clean_name(&incoming.name), profile.id, name_owner);
            }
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
        self.tagged_if_taken(clean_name(&incoming.name), player).await
    }

    async fn note_nickname(
        &self,
        incoming: &Incoming,
        server: &str,
        profile: &mut Profile,
    ) -> Result<(), StoreError> {
        let mut nickname = incoming.nickname.as_deref().map(clean_name).filter(|it| !it.is_empty());
        if let Some(name) = nickname.take() {
            nickname = Some(self.tagged_if_taken(name, profile.id).await?);
        }
        if profile.nicknames.get(server) != nickname.as_ref() {
            let stored = nickname.as_deref().unwrap_or_default();
            self.services.store.set_nickname(server, profile.id, stored).await?;
            profile.nicknames.remove(server);
            profile.nicknames.extend(nickname.map(|it| (server.to_owned(), it)));
        }
        Ok(())
    }

    async fn tagged_if_taken(&self, name: String, player: PlayerId) -> Result<String, StoreError> {
        let owner = self.services.store.owner_of_name(&name).await?;
        Ok(tagged_for(name, player, owner))
    }

    /// `players` must not show that someone has just whispered or reported, so that counts as no activity.
    async fn note_visit(
        &self,
        incoming: &Incoming,
        server: &str,
        player: PlayerId,
        verb: Verb,
    ) -> Result<(), StoreError> {
        use Verb::{Block, Reply, Report, Unblock, Whisper};
        let private = matches!(verb, Whisper | Reply | Block | Unblock | Report);
        let at = if private { Time(0) } else { self.services.clock.now() };
        let key = (server.to_owned(), player);
        if self.visits.get(&key).is_none_or(|noted| at.since(*noted) >= VISIT_LASTS) {
            self.services.store.note_visit(server, player, at).await?;
            if incoming.kind == PlaceKind::Guest {
                self.services.store.note_guest_visit(server, self.services.clock.now()).await?;
            }
            self.visits.insert(key, at);
        }
        Ok(())
    }
}

/// `name` as `player` may bear it, if `owner` has chosen it.
fn tagged_for(name: String, player: PlayerId, owner: Option<PlayerId>) -> String {
    if owner.is_some_and(|it| it != player) { format!("{name} #{}", player.tag()) } else { name }
}
