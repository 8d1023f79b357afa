//! `accept`, `refuse`, `begin` and `withdraw`.

use std::ops::ControlFlow;

use bettler_core::opponents::{News, Offer, OfferKind, OfferRefusal, Reply, words};
use bettler_core::port::{Answer, Text};
use bettler_core::prose::say;

use super::list::{ask_which, offers_meant, seeks_meant, show};
use super::notes::{tell, tell_invitee};
use super::rules::{has_room, own_offers, seek_of};
use super::seating::{dissolve, is_sound, open};
use crate::refusal::Result;
use crate::request::Context;
use crate::store::{Changes, Readers};

fn note(text: Text) -> Answer {
    Answer::Note(text.into())
}

/// Continues with the one offer that the actor answers, or breaks to show them what there is.
async fn answered(
    cx: &Context<'_>,
    name: &str,
    typed: &str,
) -> Result<ControlFlow<Answer, (Offer, usize)>> {
    let mut offers = offers_meant(cx, typed).await?;
    let is_given_here = |it: &Offer| it.place.as_ref().is_some_and(|it| it.place == cx.actor.place);
    if offers.iter().any(|(offer, index)| offer.invitees[*index].is_awaited()) {
        offers.retain(|(offer, index)| offer.invitees[*index].is_awaited());
    }
    if offers.iter().any(|(offer, _)| is_given_here(offer)) {
        offers.retain(|(offer, _)| is_given_here(offer));
    }
    if offers.len() > 1 {
        return Ok(ControlFlow::Break(ask_which(cx, name, &offers, &[]).await?));
    }
    let (offer, index) = offers.pop().ok_or(OfferRefusal::NoSuchOffer)?;
    // A word that was typed before the question, and so before the seal, is no answer to it.
    let has_code = typed.split(' ').any(|word| word.eq_ignore_ascii_case(&offer.code));
    let was_asked = offer.invitees[index].asked_at.is_some_and(|at| at <= cx.incoming.at);
    Ok(match (has_code || was_asked) && offer.challenger() != Some(cx.profile.id) {
        true => ControlFlow::Continue((offer, index)),
        false => ControlFlow::Break(show(cx, &offer, index).await?),
    })
}

pub(crate) async fn accept(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    cx.bans().await?;
    let _alone = cx.state.offers.lock().await;
    let (mut offer, index) = match answered(cx, "accept", typed).await? {
        ControlFlow::Continue(found) => found,
        ControlFlow::Break(answer) => return Ok(answer),
    };
    let waits = |offer: &Offer| say!(cx.locale, "done-accept", count = offer.awaited());
    if offer.invitees[index].has_accepted() {
        return Ok(note(waits(&offer)));
    }
    let is_fast = !offer.wish().slow && offer.size > 1;
    cx.state.check_room(cx.profile.id, is_fast, None).await?;
    cx.check_send_budget()?;
    let mut changes = cx.changes();
    if offer.kind != OfferKind::Challenge && !is_sound(cx.state, &offer).await? {
        dissolve(cx.state, &mut changes, &offer, &[]).await?;
        if let Some(mut seeker) = seek_of(cx.state, Some(cx.profile.id), offer.wish()).await? {
            changes.remove_computers(&mut seeker.seek);
        }
        cx.state.commit(changes).await?;
        return Ok(Answer::Note(News::FellThrough.worded(cx.locale.about(offer.game))));
    }
    if let Some(challenger) = offer.challenger() {
        changes.clear_strikes(challenger, &offer.invitees[index].account);
    }
    offer.invitees[index].accept(&cx.actor, &cx.incoming.account, offer.game);
    changes.update_invitee(&offer, &offer.invitees[index]);
    let is_complete = offer.accepted() == offer.size;
    match offer.challenger() {
        Some(challenger) if is_complete && !has_room(cx.state, challenger, is_fast).await? => {
            let news = News::Stalled(&offer);
            tell_invitee(cx.state, &mut changes, &offer, &offer.invitees[0], news).await?;
        }
        _ if is_complete => return open(cx, offer, changes).await,
        Some(_) => return pass_on(cx, changes, &offer, index, waits(&offer)).await,
        None => {}
    }
    cx.state.commit(changes).await?;
    Ok(note(waits(&offer)))
}

/// Commits the actor's answer to a challenge, and tells the challenger where the actor was asked.
async fn pass_on(
    cx: &Context<'_>,
    mut changes: Changes,
    offer: &Offer,
    index: usize,
    done: Text,
) -> Result<Answer> {
    let (invitee, challenger) = (&offer.invitees[index], &offer.invitees[0]);
    let place = offer.place_of(challenger).filter(|_| invitee.in_place);
    // Only someone who accepts shows their name to a challenger who did not know it.
    let server = place.and_then(|it| it.server.as_deref());
    let readers = Readers { server, player: challenger.player };
    let known = cx.store.name_for(cx.profile.id, readers).await?;
    let accepted = invitee.has_accepted();
    let name = known.or(accepted.then(|| cx.profile.name.clone())).unwrap_or_default();
    let news = News::Answered { offer, by: (cx.profile.id, &name), accepted };
    tell(cx.state, &mut changes, (&challenger.account, place), offer.wish(), news).await?;
    let is_seen = !changes.talk.is_empty() && place.is_some_and(|it| it.place == cx.actor.place);
    cx.state.commit(changes).await?;
    Ok(if is_seen { Answer::Done(done.into()) } else { note(done) })
}

pub(crate) async fn refuse(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let _alone = cx.state.offers.lock().await;
    let (mut offer, index) = match answered(cx, "refuse", typed).await? {
        ControlFlow::Continue(found) => found,
        ControlFlow::Break(answer) => return Ok(answer),
    };
    let (me, mut changes) = (cx.profile.id, cx.changes());
    if offer.kind == OfferKind::Challenge {
        offer.invitees[index].reply = Reply::Declined;
        changes.update_invitee(&offer, &offer.invitees[index]);
        if offer.accepted() + offer.awaited() < 2 {
            changes.remove_offer(&offer.code);
        }
        return pass_on(cx, changes, &offer, index, say!(cx.locale, "done-refuse")).await;
    }
    let only_people = offer.kind == OfferKind::Seek;
    let mut done = say!(cx.locale, "done-refuse");
    if only_people {
        changes.add_strike(me, None, &offer.code, cx.now());
    }
    dissolve(cx.state, &mut changes, &offer, &[index]).await?;
    if let Some(mut seeker) = seek_of(cx.state, Some(me), offer.wish()).await? {
        // Whoever declines computers still wants people.
        if offer.computers() > 0 {
            seeker.seek.no_computers |= only_people;
            changes.remove_computers(&mut seeker.seek);
            done = say!(cx.locale, "done-keep-seeking", only_people);
        } else {
            changes.remove_seek(&seeker.seek);
            let wish = words::wish(offer.wish(), cx.locale);
            done = say!(cx.locale, "done-stop-seeking", wish);
        }
    }
    cx.state.commit(changes).await?;
    Ok(note(done))
}

async fn own_challenges(cx: &Context<'_>, typed: &str) -> Result<Vec<(Offer, usize)>> {
    let mut offers = offers_meant(cx, typed).await?;
    offers.retain(|(offer, _)| offer.challenger() == Some(cx.profile.id));
    Ok(offers)
}

/// Starts a challenge with those who have accepted.
pub(crate) async fn begin(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    cx.bans().await?;
    let _alone = cx.state.offers.lock().await;
    let mut offers = own_challenges(cx, typed).await?;
    if offers.len() > 1 {
        return ask_which(cx, "begin", &offers, &[]).await;
    }
    let (mut offer, _) = offers.pop().ok_or(OfferRefusal::NoOwnChallenge)?;
    let is_fast = !offer.wish().slow && offer.accepted() > 1;
    cx.state.check_room(cx.profile.id, is_fast, None).await?;
    offer.invitees[0].accept(&cx.actor, &cx.incoming.account, offer.game);
    open(cx, offer, cx.changes()).await
}

/// Takes back a challenge, or ends a seek.
pub(crate) async fn withdraw(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let _alone = cx.state.offers.lock().await;
    cx.state.talk.process_receipts().await?;
    let (offers, seeks) = (own_challenges(cx, typed).await?, seeks_meant(cx, typed).await?);
    let mut changes = cx.changes();
    let done = match (&offers[..], &seeks[..]) {
        ([], []) => return Err(OfferRefusal::NothingToWithdraw.into()),
        ([(offer, _)], []) => {
            changes.remove_offer(&offer.code);
            for invitee in &offer.invitees[1..] {
                if invitee.has_accepted() {
                    tell_invitee(cx.state, &mut changes, offer, invitee, News::Withdrawn).await?;
                }
            }
            say!(cx.locale, "done-withdraw")
        }
        ([], [seeker]) => {
            changes.remove_seek(&seeker.seek);
            for (offer, index) in own_offers(cx).await? {
                if offer.kind == OfferKind::Seek && offer.wish() == seeker.seek.wish {
                    dissolve(cx.state, &mut changes, &offer, &[index]).await?;
                    if offer.invitees[index].reached_at.is_some() {
                        changes.add_strike(cx.profile.id, None, &offer.code, cx.now());
                    }
                }
            }
            say!(cx.locale, "done-stop-seeking", wish = words::wish(seeker.seek.wish, cx.locale))
        }
        _ => return ask_which(cx, "withdraw", &offers, &seeks).await,
    };
    cx.state.commit(changes).await?;
    Ok(cx.page(done.into()))
}
