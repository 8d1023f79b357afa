//! The job of the seeks of one pace: it ends those that are over, and makes offers to the rest.

use std::time::Duration;

use bettler_core::ids::PlayerId;
use bettler_core::opponents::{
    COMPUTERS_AFTER, Candidate, Invitee, News, Offer, OfferKind, Wish, may_seek_at, pair,
    server_for,
};
use bettler_core::table::PlaceSpec;
use bettler_engine::Time;

use super::notes::{ask_invitees, tell};
use super::rules::{candidate, free_code};
use crate::refusal::{Refusal, Result};
use crate::request::State;
use crate::store::{Changes, Seeker};

/// How soon a seek is looked at again whose DM is still being tried. It gets longer with its age.
const PROBE_RETRY: Duration = Duration::from_secs(1);
/// How long someone has to accept a DM before they are asked to.
const INVITATION_GRACE: Duration = Duration::from_secs(10);

enum Standing {
    Free(Candidate),
    /// It cannot be paired now, and is worth another look at this time, if that is known.
    Held(Option<Time>),
    Over(News<'static>),
}

/// It ends whichever job of its name is stored once it has the lock, since it sees every seek that
/// was made until then. Ending only its own, it could be overtaken by one new seek after another.
pub(crate) async fn look_at_seeks(state: &State, slow: bool) -> Result<()> {
    let _alone = state.offers.lock().await;
    let mut changes = Changes::default();
    changes.stop_looking_at_seeks(slow);
    state.talk.process_receipts().await?;
    let (store, now) = (&state.services.store, state.services.clock.now());
    let (offers, mut times, mut free) = (store.sought_offers().await?, Vec::new(), Vec::new());
    for mut seeker in store.seekers(slow).await? {
        let wish = seeker.seek.wish;
        times.extend([now + wish.review_every(), seeker.seek.until()]);
        if offers.iter().any(|offer| holds(offer, seeker.player, wish)) {
            continue;
        }
        match standing(state, &seeker, now).await? {
            Standing::Free(candidate) => free.push((seeker, candidate)),
            Standing::Held(until) => {
                times.extend(until);
                remind_of_invitation(state, &mut changes, &mut seeker, now).await?;
            }
            Standing::Over(news) => {
                changes.remove_seek(&seeker.seek);
                tell(state, &mut changes, (&seeker.seek.account, None), wish, news).await?;
            }
        }
    }
    for wish in Wish::all(slow).collect::<Vec<_>>() {
        let pool = free.iter().filter(|(seeker, _)| seeker.seek.wish == wish).cloned();
        let (mut seekers, candidates): (Vec<_>, Vec<_>) = pool.unzip();
        let round = pair(&candidates, &wish.pool(&state.services.settings), now);
        times.extend(round.again);
        for table in round.tables {
            let server = server_for(&Vec::from_iter(table.iter().map(|&it| &candidates[it])));
            for &index in &table {
                let seek = &mut seekers[index].seek;
                // If this table falls through, an offer that they have not declined comes again.
                seek.was_offered_computers &= seek.computers.is_none();
                changes.remove_computers(seek);
            }
            let people = Vec::from_iter(table.iter().map(|&it| &seekers[it]));
            let offer = make_offer(state, &mut changes, &people, server).await?;
            free.retain(|(seeker, _)| !holds(&offer, seeker.player, seeker.seek.wish));
        }
    }
    for (mut seeker, _) in free {
        let due = seeker.seek.renewed_at + COMPUTERS_AFTER;
        times.push(due);
        if due <= now && !std::mem::replace(&mut seeker.seek.was_offered_computers, true) {
            let own = format!("player:{}", seeker.player.0);
            let server = seeker.seek.server().map_or(own, str::to_owned);
            let offer = make_offer(state, &mut changes, &[&seeker], server).await?;
            seeker.seek.computers = Some(offer.code);
            changes.update_seek(&seeker.seek);
        }
    }
    if let Some(next) = times.into_iter().filter(|time| *time > now).min() {
        changes.look_at_seeks(slow, next, state.new_id());
    }
    state.commit(changes).await
}

/// Whether `offer` keeps a seek from being paired. Nobody is offered two fast tables at once.
fn holds(offer: &Offer, player: PlayerId, wish: Wish) -> bool {
    let offered = offer.wish();
    (offered == wish || !(offered.slow || wish.slow))
        && offer.invitees.iter().any(|invitee| invitee.player == Some(player))
}

async fn standing(state: &State, seeker: &Seeker, now: Time) -> Result<Standing> {
    let (services, Seeker { seek, player, .. }) = (&state.services, seeker);
    if seek.until() <= now {
        return Ok(Standing::Over(News::SeekExpired));
    }
    let Some(candidate) = candidate(state, seeker).await? else {
        return Ok(Standing::Over(News::SeekBarred));
    };
    match state.check_room(*player, !seek.wish.slow, None).await {
        Ok(()) => {}
        Err(Refusal::Table(_)) => return Ok(Standing::Over(News::SeatedElsewhere)),
        Err(Refusal::TooManyUnfinished) => return Ok(Standing::Held(None)),
        Err(fault) => return Err(fault),
    }
    if !seeker.is_reached {
        return Ok(Standing::Held(Some(now + (now.since(seek.since) / 2).max(PROBE_RETRY))));
    }
    let mut until = may_seek_at(&services.store.strikes(*player, None, now).await?, now);
    if seek.wish.slow {
        let profile = services.store.find_player(&seek.account).await?;
        until = until.max(profile.and_then(|it| it.preferences.quiet_until(now)));
    }
    let is_down = services.connections.down_since(&seek.account.platform).is_some();
    Ok(match seek.server() {
        _ if until.is_some() || is_down => Standing::Held(until),
        Some(server) if state.is_full(server).await? => Standing::Held(None),
        _ => Standing::Free(candidate),
    })
}

/// Tells someone once, where they sought, that their seek waits for them to accept the bot's DM.
async fn remind_of_invitation(
    state: &State,
    changes: &mut Changes,
    Seeker { seek, is_reached, .. }: &mut Seeker,
    now: Time,
) -> Result<()> {
    let invites = state.services.locale_on(&seek.account.platform);
    let is_home = |it: &PlaceSpec| it.place.platform == seek.account.platform;
    let is_due = !*is_reached
        && seek.home.as_ref().is_some_and(is_home)
        && now.since(seek.since) >= INVITATION_GRACE;
    if is_due && invites.is_some_and(|it| it.can(|it| it.invites)) && !seek.reminded {
        seek.reminded = true;
        changes.update_seek(seek);
        let to = (&seek.account, seek.home.as_ref());
        tell(state, changes, to, seek.wish, News::DirectPending).await?;
    }
    Ok(())
}

/// For one person alone, it is an offer of computers.
async fn make_offer(
    state: &State,
    changes: &mut Changes,
    people: &[&Seeker],
    server: String,
) -> Result<Offer> {
    let (first, now) = (&people[0].seek, state.services.clock.now());
    let (kind, until) = match people.len() {
        1 => (OfferKind::Computers, first.until()),
        _ => (OfferKind::Seek, now + first.wish.confirmation_lasts()),
    };
    let mut invitees = Vec::new();
    for (seat, seeker) in people.iter().enumerate() {
        invitees.push(Invitee::new(seat, seeker.seek.account.clone(), Some(seeker.player)));
    }
    let mut offer = Offer {
        code: free_code(state).await?,
        kind,
        game: first.wish.game,
        options: first.wish.options(&state.services.settings),
        seed: state.new_seed(),
        server,
        place: None,
        made_at: now,
        until,
        size: invitees.len(),
        invitees,
    };
    changes.add_offer(&offer);
    ask_invitees(state, changes, &mut offer).await?;
    Ok(offer)
}
