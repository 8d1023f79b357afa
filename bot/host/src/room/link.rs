//! `link` and `unlink`: one player behind accounts on two platforms.

use std::sync::MutexGuard;
use std::time::Duration;

use bettler_core::command::{Button, Verb};
use bettler_core::ids::PlayerId;
use bettler_core::player::Profile;
use bettler_core::port::{Account, Answer, Content, Emphasis, Text};
use bettler_core::prose::{Locale, say};
use bettler_core::settings::LimitedAction;
use bettler_core::table::TableCommand;

use super::people::check_unseated;
use super::talk::{direct_note, locale_for};
use crate::refusal::{Refusal, Result};
use crate::request::{Context, LinkOffer, normal_code};

const CODE_LENGTH: usize = 8;
const CODE_LASTS: Duration = Duration::from_secs(10 * 60);

fn offers<'a>(cx: &Context<'a>) -> MutexGuard<'a, Vec<LinkOffer>> {
    cx.state.links.current(cx.now())
}

pub(crate) async fn link(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let code = normal_code(typed);
    let me = &cx.profile.account;
    match code.as_str() {
        "NO" => {
            offers(cx).retain(|offer| !offer.has(me));
            Ok(cx.page(say!(cx.locale, "link-cancelled").into()))
        }
        "YES" => confirm(cx).await,
        "" => begin(cx).await,
        _ if !cx.is_private() => {
            offers(cx).retain(|offer| offer.code != code);
            Err(Refusal::LinkInTheOpen)
        }
        _ => enter(cx, &code).await,
    }
}

async fn begin(cx: &Context<'_>) -> Result<Answer> {
    let me = &cx.profile.account;
    let waiting = offers(cx).iter().filter(|it| it.has(me)).find_map(|it| it.other(me).cloned());
    if let Some(other) = waiting {
        return Ok(Answer::Private(question(cx, &other, cx.locale)));
    }
    let linked = cx.store.accounts(cx.profile.id).await?;
    if let Some(other) = linked.iter().find(|account| *account != me) {
        let account = account_text(cx, other, cx.locale);
        return Ok(Answer::Private(say!(cx.locale, "link-exists", account).into()));
    }
    check_unseated(cx, cx.profile.id).await?;
    let (code, until) = (cx.state.new_code(CODE_LENGTH), cx.now() + CODE_LASTS);
    let mut offers = offers(cx);
    offers.retain(|offer| !offer.has(me));
    offers.push(LinkOffer { code: code.clone(), until, sides: vec![(cx.profile.clone(), false)] });
    Ok(Answer::Private(say!(cx.locale, "link-code", code = Text::plain(code)).into()))
}

async fn enter(cx: &Context<'_>, code: &str) -> Result<Answer> {
    let me = &cx.profile.account;
    cx.may(LimitedAction::Guess)?;
    check_unseated(cx, cx.profile.id).await?;
    let first = {
        let mut offers = offers(cx);
        offers.retain(|offer| offer.code == code || !offer.has(me));
        let Some(offer) = offers.iter_mut().find(|it| it.code == code && it.sides.len() == 1)
        else {
            cx.spend(LimitedAction::Guess);
            return Err(Refusal::NoSuchLink);
        };
        if offer.sides[0].0.account.platform == me.platform {
            return Err(Refusal::LinkSamePlatform);
        }
        offer.sides.push((cx.profile.clone(), false));
        offer.sides[0].0.clone()
    };
    tell(cx, &first, |locale| question(cx, &cx.profile, locale)).await?;
    Ok(Answer::Private(question(cx, &first, cx.locale)))
}

async fn confirm(cx: &Context<'_>) -> Result<Answer> {
    let (store, me) = (cx.store, &cx.profile.account);
    let offer = {
        let mut offers = offers(cx);
        let offer = offers.iter_mut().find(|offer| offer.has(me) && offer.sides.len() == 2);
        let offer = offer.ok_or(Refusal::NoLinkWaits)?;
        offer.sides.iter_mut().for_each(|(side, confirmed)| *confirmed |= side.account == *me);
        offer.clone()
    };
    let [(kept, true), (gone, true)] = &offer.sides[..] else {
        return Ok(cx.page(say!(cx.locale, "link-half").into()));
    };
    // Either may have been forgotten or linked since.
    let mut now = Vec::new();
    for side in [kept, gone] {
        check_unseated(cx, side.id).await?;
        let same = store.find_player(&side.account).await?.filter(|it| it.id == side.id);
        now.push(same.ok_or(Refusal::NoLinkWaits)?);
    }
    offers(cx).retain(|it| it.code != offer.code);
    depart(cx, gone.id).await?;
    if !store.merge_players(kept.id, gone.id).await? {
        return Err(Refusal::LinkSamePlatform);
    }
    let mut merged = now[0].clone();
    merged.preferences.schedule.merge(&now[1].preferences.schedule, cx.now());
    if merged != now[0] {
        store.save_player(&merged).await?;
    }
    if now[1].chosen && !now[0].chosen {
        let name = now[1].name.clone();
        store.save_player(&Profile { name, chosen: true, ..merged }).await?;
    }
    cx.reload_profiles(gone.id).await;
    let other = if kept.account == *me { gone } else { kept };
    let other = Profile { id: kept.id, ..other.clone() };
    tell(cx, &other, |locale| say!(locale, "done-link").into()).await?;
    Ok(cx.page(say!(cx.locale, "done-link").into()))
}

/// Takes a player who is about to be gone out of the tables that still name them.
pub(super) async fn depart(cx: &Context<'_>, player: PlayerId) -> Result<()> {
    let tables = cx.state.tables.naming(player).await?;
    cx.ask_each(&tables, &TableCommand::Depart(player), "depart").await
}

pub(crate) async fn unlink(cx: &Context<'_>) -> Result<Answer> {
    let (store, me) = (cx.store, &cx.profile);
    if store.accounts(me.id).await?.len() < 2 {
        return Err(Refusal::NotLinked);
    }
    check_unseated(cx, me.id).await?;
    depart(cx, me.id).await?;
    store.unlink(me.id, &me.account.platform).await?;
    cx.reload_profiles(me.id).await;
    Ok(Answer::Note(say!(cx.locale, "done-unlink").into()))
}

fn account_text(cx: &Context, account: &Account, locale: Locale) -> Text {
    let platform = cx.services.label_of(&account.platform);
    say!(locale, "link-account", platform, id = Text::quoted(&account.id))
}

fn question(cx: &Context, other: &Profile, locale: Locale) -> Content {
    let button = |word, label, emphasis| {
        Button::of_room(Verb::Link, word).labelled(say!(locale, label), emphasis)
    };
    let (account, name) = (account_text(cx, &other.account, locale), Text::quoted(&other.name));
    let yes = button("yes", "button-link", Emphasis::Go);
    let no = button("no", "button-cancel", Emphasis::Quiet);
    Content::from(say!(locale, "link-question", account, name)).with_actions(vec![yes, no])
}

/// Sends the other side a note. If it does not arrive, `link` shows them the same.
async fn tell(cx: &Context<'_>, reader: &Profile, note: impl Fn(Locale) -> Content) -> Result<()> {
    let message = locale_for(cx, reader).map(|locale| direct_note(reader, note(locale)));
    cx.send_talk(message.into_iter().collect()).await
}
