//! `seek`.

use bettler_core::command::{Button, Verb, read_pace};
use bettler_core::message::Address;
use bettler_core::opponents::{MAX_SEEKS, News, OfferKind, OfferRefusal, Wish, may_seek_at, words};
use bettler_core::port::{Answer, Content, Text};
use bettler_core::prose::say;
use bettler_core::settings::LimitedAction;
use bettler_core::table::PlaceSpec;

use super::answer::withdraw;
use super::list::show;
use super::notes::{news_for, note};
use super::rules::{candidate, check_has_others, own_offers, seek_of};
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room::{self, SeekOffer};
use crate::store::{Changes, Seek, Seeker};

const EVERYWHERE: &str = "everywhere";
/// Of the seeks in their servers, so many are tried for someone who seeks in a DM.
const MOST_HOMES_TRIED: usize = 3;

/// `choice` is the words beside the game, joined by hyphens.
pub(crate) async fn seek(cx: &Context<'_>, choice: &str) -> Result<Answer> {
    check_has_others(cx)?;
    let (mut slow, mut everywhere, mut beside) = (false, false, None);
    for word in choice.split('-') {
        match word {
            _ if let Some(pace) = read_pace(word) => slow = pace,
            _ if let Some(tag) = word.strip_prefix('#') => beside = Some(tag),
            EVERYWHERE | "anywhere" | "überall" | "uberall" => everywhere = true,
            "" | "here" | "hier" | "a" | "game" | "match" | "of" => {}
            "cancel" | "stop" | "off" => return withdraw(cx, "seek").await,
            _ => return Err(OfferRefusal::UnknownWord(word.to_owned()).into()),
        }
    }
    cx.bans().await?;
    if !cx.games_are_allowed() {
        return Err(Refusal::NoGamesHere);
    }
    let Some(game) = cx.parsed.game else {
        let scope = if everywhere { EVERYWHERE } else { "" };
        let question = say!(cx.locale, "seek-which-game");
        return Ok(Answer::Note(words::choice_of_games(question, Verb::Seek, scope, cx.locale)));
    };
    let wish = Wish::new(game, slow)?;
    may_seek(cx, wish).await?;
    let earlier = seek_of(cx.state, Some(cx.profile.id), wish).await?;
    let home = match earlier.and_then(|it| it.seek.home) {
        _ if !cx.actor.direct => Some(PlaceSpec { brought_by: None, ..PlaceSpec::of(&cx.actor) }),
        own if !everywhere && (own.is_none() || beside.is_some()) => {
            home_of_a_neighbour(cx, wish, beside).await?.or(own)
        }
        home => home,
    };
    let is_closed = match home.as_ref().and_then(|it| it.server.as_deref()) {
        Some(server) => cx.store.policy(server).await?.no_outsiders,
        None if everywhere => false,
        None => return Ok(cx.page(without_a_server(cx, wish))),
    };
    if everywhere && is_closed {
        return Err(OfferRefusal::NoOutsiders.into());
    }
    let seek = Seek::new(cx.incoming.account.clone(), wish, cx.now(), home, everywhere);
    if let Some(offered) = store(cx, seek).await? {
        return Ok(offered);
    }
    Ok(cx.page(words::seeking(wish, everywhere, !everywhere && !is_closed, cx.locale)))
}

async fn may_seek(cx: &Context<'_>, wish: Wish) -> Result<()> {
    let (me, now) = (cx.profile.id, cx.now());
    if let Some(until) = may_seek_at(&cx.store.strikes(me, None, now).await?, now) {
        return Err(OfferRefusal::MustWait { until, now }.into());
    }
    cx.may(LimitedAction::Seek)?;
    cx.state.check_room(me, !wish.slow, None).await?;
    cx.check_send_budget()
}

/// A DM is in no server, so a seek there joins one that was made in a channel which the actor sees.
/// That of the player with the `tag` comes first.
async fn home_of_a_neighbour(
    cx: &Context<'_>,
    wish: Wish,
    tag: Option<&str>,
) -> Result<Option<PlaceSpec>> {
    let (store, me) = (cx.store, cx.profile.id);
    let (servers, bans) = (store.servers_of(me).await?, store.bans_of(me).await?);
    let (accounts, blockers) = (store.accounts(me).await?, store.blockers_of(me).await?);
    let mut others = store.seekers(wish.slow).await?;
    others.retain(|Seeker { seek, player, .. }| {
        let is_home = |server: &String| seek.server() == Some(server) && !bans.contains(server);
        seek.wish == wish && !blockers.contains(player) && servers.iter().any(is_home)
    });
    others.sort_by_key(|it| !tag.is_some_and(|tag| tag.eq_ignore_ascii_case(&it.player.tag())));
    others.truncate(MOST_HOMES_TRIED);
    for other in others {
        if let Some(home) = &other.seek.home
            && let Some(account) = accounts.iter().find(|it| it.platform == home.place.platform)
            && candidate(cx.state, &other).await?.is_some()
            && cx.services.connections.can_see(account, &home.place).await
        {
            return Ok(other.seek.home);
        }
    }
    Ok(None)
}

fn without_a_server(cx: &Context, wish: Wish) -> Content {
    let text = say!(cx.locale, "seek-no-server", typed = Text::plain(wish.typed()));
    Content::from(text).with_actions(vec![words::seek_everywhere(wish, cx.locale)])
}

/// A seek that the actor has already keeps its place. If a table is offered for it, that is the
/// answer, and nothing changes.
async fn store(cx: &Context<'_>, mut seek: Seek) -> Result<Option<Answer>> {
    let alone = cx.state.offers.lock().await;
    let (wish, mut changes) = (seek.wish, cx.changes());
    for (offer, index) in own_offers(cx).await? {
        if offer.kind == OfferKind::Seek && offer.wish() == wish {
            return show(cx, &offer, index).await.map(Some);
        }
    }
    let earlier = seek_of(cx.state, Some(cx.profile.id), wish).await?;
    let mut is_reached = cx.actor.direct;
    if let Some(earlier) = &earlier {
        changes.remove_seek(&earlier.seek);
        seek.since = earlier.seek.since;
        seek.was_offered_computers =
            earlier.seek.was_offered_computers && earlier.seek.computers.is_none();
        is_reached |= earlier.is_reached && earlier.seek.account == seek.account;
    } else if cx.store.seekers(wish.slow).await?.len() >= MAX_SEEKS {
        return Err(OfferRefusal::TooManySeeks.into());
    }
    if !is_reached {
        probe(cx, &mut changes, &seek);
    }
    changes.add_seek(&seek, !is_reached);
    changes.look_at_seeks(wish.slow, cx.now(), cx.state.new_id());
    cx.state.commit(changes).await?;
    cx.spend(LimitedAction::Seek);
    drop(alone);
    if earlier.is_none() {
        let beside = format!("{} #{}", wish.typed(), cx.profile.id.tag());
        let (Wish { game, slow }, typed) = (wish, format!("seek {beside}"));
        let button = Button::of_room(Verb::Seek, beside).id();
        room::tell_of_seek(cx, SeekOffer { game, slow, button, typed }).await;
    }
    Ok(None)
}

/// Tries the actor's DM. If it is closed, they are told where they sought.
fn probe(cx: &Context, changes: &mut Changes, seek: &Seek) {
    let text = say!(cx.locale, "seek-probe", wish = words::wish(seek.wish, cx.locale));
    let mut message = note(Address::Direct(seek.account.clone()), cx.profile.id, text.into());
    let closed =
        news_for(cx.state, &cx.profile, seek.home.as_ref(), seek.wish, &News::DirectClosed);
    message.bounce = closed.map(Box::new);
    cx.state.add_talk(changes, vec![message]);
}
