//! The end of an offer: it becomes a table, or falls through.

use bettler_core::opponents::{News, Offer, OfferKind, Reply, server_for};
use bettler_core::port::{Answer, Text};
use bettler_core::prose::say;

use super::notes::tell_invitee;
use super::rules::{candidate, has_room, may_come, seek_of};
use crate::refusal::{Refusal, Result};
use crate::request::{Context, State};
use crate::store::Changes;

/// Whether all who were offered a sought table still seek it, and may sit down together.
pub(super) async fn is_sound(state: &State, offer: &Offer) -> Result<bool> {
    let (wish, mut people) = (offer.wish(), Vec::new());
    for invitee in &offer.invitees {
        let Some(seeker) = seek_of(state, invitee.player, wish).await? else { return Ok(false) };
        let Some(candidate) = candidate(state, &seeker).await? else { return Ok(false) };
        if !has_room(state, seeker.player, !wish.slow && offer.size > 1).await? {
            return Ok(false);
        }
        people.push(candidate);
    }
    if let Some(server) = people.first().and_then(|it| it.server.as_deref())
        && server == offer.server
        && state.is_full(server).await?
    {
        return Ok(false);
    }
    let meets_earlier = |at: usize| people[..at].iter().all(|it| it.may_meet(&people[at]));
    let same_server = offer.size == 1 || server_for(&Vec::from_iter(&people)) == offer.server;
    Ok(people.len() == offer.size && same_server && (0..people.len()).all(meets_earlier))
}

/// Ends an offer to people who seek. Their seeks go on, and those who had accepted are told so,
/// but for the invitees at the indices `gone`.
pub(super) async fn dissolve(
    state: &State,
    changes: &mut Changes,
    offer: &Offer,
    gone: &[usize],
) -> Result<()> {
    changes.remove_offer(&offer.code);
    for (index, invitee) in offer.invitees.iter().enumerate() {
        if invitee.has_accepted() && !gone.contains(&index) {
            tell_invitee(state, changes, offer, invitee, News::FellThrough).await?;
        }
    }
    changes.look_at_seeks(offer.wish().slow, state.services.clock.now(), state.new_id());
    Ok(())
}

/// Opens the table for those who have accepted, of whom the actor is one.
pub(super) async fn open(
    cx: &Context<'_>,
    mut offer: Offer,
    mut changes: Changes,
) -> Result<Answer> {
    let state = cx.state;
    changes.take_offer(&offer.code);
    match offer.kind {
        OfferKind::Challenge if state.is_full(&offer.server).await? => {
            return Err(Refusal::TooManyTables);
        }
        OfferKind::Challenge => leave_out_who_cannot_come(state, &mut changes, &mut offer).await?,
        OfferKind::Seek | OfferKind::Computers => end_seeks(state, &mut changes, &offer).await?,
    }
    let is_free = match &offer.place {
        Some(home) => cx.store.table_in(&home.place).await?.is_none(),
        None => false,
    };
    let spec = state.new_table(offer.game, offer.options.clone(), offer.server.clone());
    let handle = state.open_table(offer.table(spec, is_free), changes).await?;
    let current = handle.current();
    let table = &current.table;
    // A hand in a channel can only be shown as an answer.
    if cx.actor.panel && table.person(cx.profile.id).is_some_and(|it| it.panel.is_some()) {
        return cx.hand(&handle, Text::default(), true);
    }
    let is_here = cx.actor.direct || table.attached(&cx.actor.place).is_some();
    let done = say!(cx.locale, "done-seated", is_here).into();
    Ok(if is_here { Answer::Done(done) } else { Answer::Note(done) })
}

async fn leave_out_who_cannot_come(
    state: &State,
    changes: &mut Changes,
    offer: &mut Offer,
) -> Result<()> {
    let is_fast = !offer.wish().slow;
    for index in 1..offer.invitees.len() {
        let (invitee, earlier) = (&offer.invitees[index], &offer.invitees[..index]);
        let Some(player) = invitee.player.filter(|_| invitee.has_accepted()) else { continue };
        // Two invitees may have linked their accounts since.
        let is_seated = earlier.iter().any(|it| it.has_accepted() && it.player == invitee.player);
        let is_welcome = !is_seated && may_come(state, offer, invitee).await?;
        if is_welcome && has_room(state, player, is_fast).await? {
            continue;
        } else if is_welcome {
            tell_invitee(state, changes, offer, invitee, News::LeftOut).await?;
        }
        offer.invitees[index].reply = Reply::Declined;
    }
    Ok(())
}

/// Someone who sits down at a fast table with others needs none of their fast seeks any more.
async fn end_seeks(state: &State, changes: &mut Changes, offer: &Offer) -> Result<()> {
    let wish = offer.wish();
    for invitee in &offer.invitees {
        let Some(player) = invitee.player else { continue };
        for seeker in state.services.store.seeks_of(player).await? {
            let own = seeker.seek.wish;
            if own == wish || (offer.size > 1 && !wish.slow && !own.slow) {
                changes.remove_seek(&seeker.seek);
            }
        }
    }
    Ok(())
}
