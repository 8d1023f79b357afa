//! Who may be offered a table, and who may sit down at it.

use bettler_core::ids::PlayerId;
use bettler_core::opponents::{Candidate, Invitee, Offer, OfferKind, OfferRefusal, Wish};
use bettler_core::port::Account;
use bettler_core::table::PlaceSpec;

use crate::refusal::{Refusal, Result};
use crate::request::{Context, State};
use crate::store::Seeker;

/// Shorter than a table's, so that neither is taken for the other.
const CODE_LENGTH: usize = 4;

pub(super) fn check_has_others(cx: &Context) -> Result<()> {
    if cx.locale.can(|it| it.other_places) { Ok(()) } else { Err(OfferRefusal::NobodyElse.into()) }
}

pub(super) async fn free_code(state: &State) -> Result<String> {
    loop {
        let code = state.new_code(CODE_LENGTH);
        if state.services.store.offer(&code).await?.is_none() {
            return Ok(code);
        }
    }
}

/// Whether `player` could sit down at one more table.
pub(super) async fn has_room(state: &State, player: PlayerId, fast: bool) -> Result<bool> {
    match state.check_room(player, fast, None).await {
        Err(Refusal::Fault) => Err(Refusal::Fault),
        checked => Ok(checked.is_ok()),
    }
}

/// Whether the operator and the moderators still let games begin in `home`.
async fn allows_games(state: &State, home: &PlaceSpec) -> Result<bool> {
    let Some(server) = &home.server else { return Ok(true) };
    let policy = state.services.store.policy(server).await?;
    Ok(state.is_listed(server) && policy.allows_games(&home.place, home.parent.as_ref()))
}

/// Whether a challenge still stands, and is for `invitee`, who must have blocked nobody in it.
/// Those who seek go by [`candidate`].
pub(super) async fn may_come(state: &State, offer: &Offer, invitee: &Invitee) -> Result<bool> {
    let store = &state.services.store;
    if offer.kind != OfferKind::Challenge {
        return Ok(true);
    }
    let Some(challenger) = offer.challenger() else { return Ok(false) };
    if let Some(home) = &offer.place
        && !allows_games(state, home).await?
    {
        return Ok(false);
    }
    let blocked = match invitee.player.filter(|it| *it != challenger) {
        Some(player) => store.blocked_by(player).await?,
        None => Vec::new(),
    };
    let mut company =
        offer.invitees.iter().filter(|it| !it.has_declined()).filter_map(|it| it.player);
    let is_outsider = invitee.seat > 0 && !invitee.in_place;
    Ok(!(company.any(|it| blocked.contains(&it))
        || store.has_banned(&offer.server, &offer.invitees[0].account).await?
        || store.has_banned(&offer.server, &invitee.account).await?
        || (is_outsider && store.policy(&offer.server).await?.no_outsiders)))
}

/// The offers that someone has made, accepted or still to answer, each with their index in it.
pub(super) async fn open_to(
    state: &State,
    account: &Account,
    player: Option<PlayerId>,
) -> Result<Vec<(Offer, usize)>> {
    let (mut open, now) = (Vec::new(), state.services.clock.now());
    for offer in state.services.store.offers_to(account).await? {
        if let Some(index) = offer.position(account, player)
            && now < offer.until
            && may_come(state, &offer, &offer.invitees[index]).await?
        {
            open.push((offer, index));
        }
    }
    Ok(open)
}

pub(super) async fn own_offers(cx: &Context<'_>) -> Result<Vec<(Offer, usize)>> {
    open_to(cx.state, &cx.incoming.account, Some(cx.profile.id)).await
}

pub(super) async fn seek_of(
    state: &State,
    player: Option<PlayerId>,
    wish: Wish,
) -> Result<Option<Seeker>> {
    let Some(player) = player else { return Ok(None) };
    Ok(state.services.store.seeks_of(player).await?.into_iter().find(|it| it.seek.wish == wish))
}

/// `seeker` as pairing sees them now. `None` if they may no longer seek from where they did.
pub(super) async fn candidate(state: &State, seeker: &Seeker) -> Result<Option<Candidate>> {
    let (store, Seeker { seek, player, .. }) = (&state.services.store, seeker);
    let banned_from = store.bans_of(*player).await?;
    let mut everywhere = seek.everywhere;
    let may_seek = match seek.home.as_ref().zip(seek.server()) {
        Some((home, server)) => {
            everywhere &= !store.policy(server).await?.no_outsiders;
            allows_games(state, home).await? && !banned_from.iter().any(|it| it == server)
        }
        None if state.services.settings.servers.is_none() => true,
        None => store.servers_of(*player).await?.iter().any(|it| state.is_listed(it)),
    };
    let candidate = Candidate {
        player: *player,
        rating: store.rating_or_default(seek.wish.game, *player).await?,
        since: seek.since,
        server: seek.server().map(str::to_owned),
        everywhere,
        blocked_by: store.blockers_of(*player).await?,
        banned_from,
        no_computers: seek.no_computers,
    };
    Ok(may_seek.then_some(candidate))
}
