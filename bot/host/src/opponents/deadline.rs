//! An offer's job: it asks those whose quiet hours have ended, and ends the offer when its time is up.

use std::time::Duration;

use bettler_core::opponents::{Invitee, News, Offer, OfferKind};
use bettler_core::port::Platform;
use bettler_engine::Time;

use super::notes::{ask_invitees, news_for, tell_invitee};
use super::rules::seek_of;
use super::seating::dissolve;
use crate::refusal::Result;
use crate::request::State;
use crate::store::{Changes, Seeker};

/// Other jobs wait meanwhile.
const CHECK_TIMEOUT: Duration = Duration::from_secs(5);
/// A job that runs later than this was held up, and so may an answer have been.
const LATE: Duration = Duration::from_secs(10);
/// Whoever was cut off in this last part of their time to confirm keeps their seek.
const LAST_CHANCE: Duration = Duration::from_secs(10 * 60);

pub(crate) async fn look_at_offer(state: &State, code: &str, mut changes: Changes) -> Result<()> {
    let (store, now) = (&state.services.store, state.services.clock.now());
    let is_checked = match store.offer(code).await? {
        Some(offer) if offer.kind == OfferKind::Seek => check_connections(state, &offer).await,
        _ => true,
    };
    let _alone = state.offers.lock().await;
    state.talk.process_receipts().await?;
    match store.offer(code).await? {
        Some(mut offer) if now < offer.until => {
            ask_invitees(state, &mut changes, &mut offer).await?
        }
        Some(offer) if offer.kind == OfferKind::Seek => {
            let is_sure = is_checked && now.since(offer.until) < LATE;
            lapse(state, &mut changes, &offer, is_sure).await?;
        }
        Some(offer) => {
            changes.remove_offer(code);
            for invitee in &offer.invitees {
                if invitee.has_accepted() {
                    tell_invitee(state, &mut changes, &offer, invitee, News::Expired).await?;
                }
            }
        }
        None => changes.remove_offer(code),
    }
    state.commit(changes).await
}

/// A dead connection looks like an invitee who does not answer. Returns whether all could be checked.
async fn check_connections(state: &State, offer: &Offer) -> bool {
    let checks = async {
        for invitee in &offer.invitees {
            if invitee.is_awaited() {
                state.services.connections.check(&invitee.account.platform, offer.until).await;
            }
        }
    };
    tokio::time::timeout(CHECK_TIMEOUT, checks).await.is_ok()
}

/// Whether answers from `platform` may have been lost at any moment after `time`.
fn was_cut_off(state: &State, platform: &Platform, time: Time) -> bool {
    let connections = &state.services.connections;
    state.started_at > time
        || connections.down_since(platform).is_some()
        || connections.past_outages(platform).any(|(_, end)| end > time)
}

/// Whether `invitee` was kept from confirming: by an outage near the end, or by a late question.
fn is_excused(state: &State, offer: &Offer, invitee: &Invitee) -> bool {
    let given = offer.until.since(offer.made_at);
    let last_chance = offer.made_at + given.saturating_sub(LAST_CHANCE);
    was_cut_off(state, &invitee.account.platform, last_chance)
        || invitee.reached_at.is_some_and(|at| at > offer.made_at + given / 2)
}

/// Those who have not confirmed drop out. Unless it `is_sure` that they could have, nobody does.
async fn lapse(state: &State, changes: &mut Changes, offer: &Offer, is_sure: bool) -> Result<()> {
    let wish = offer.wish();
    dissolve(state, changes, offer, &[]).await?;
    for invitee in &offer.invitees {
        let seeker = seek_of(state, invitee.player, wish).await?;
        let Some(Seeker { seek, player, .. }) = seeker.filter(|_| invitee.is_awaited()) else {
            continue;
        };
        if invitee.reached_at.is_none() {
            // They keep their place, and hold up no other table until a message gets through.
            let reader = state.services.store.profile(player, Some(&seek.account.platform)).await?;
            if let Some(probe) = news_for(state, &reader, None, wish, &News::FellThrough) {
                state.add_talk(changes, vec![probe]);
                changes.add_seek(&seek, true);
            }
        } else if is_sure && !is_excused(state, offer, invitee) {
            changes.remove_seek(&seek);
            tell_invitee(state, changes, offer, invitee, News::Missed).await?;
            if !was_cut_off(state, &invitee.account.platform, offer.made_at) {
                changes.add_strike(player, None, &offer.code, offer.until);
            }
        }
    }
    Ok(())
}
