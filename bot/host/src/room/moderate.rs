//! What moderators choose for their server or room.

use bettler_core::command::pairs;
use bettler_core::ids::GameKind;
use bettler_core::port::{Answer, Language, Place, Span, Text};
use bettler_core::prose::say;
use bettler_core::settings::MAX_EXCEPTIONS_PER_SERVER;
use bettler_core::table::TableCommand;

use super::house::options_with;
use super::people;
use super::settings::{choose, label};
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::Policy;

const PLACES_NAMED: usize = 15;
const MAX_BANS_PER_SERVER: i64 = 1000;
const MAX_ALL_CHAT_PER_SERVER: usize = 100;

const ON_OFF: &[&str] = &["on", "off"];

/// The server that the actor moderates.
pub(crate) fn moderated<'a>(cx: &'a Context) -> Result<&'a str> {
    cx.actor.server.as_deref().filter(|_| cx.actor.moderator).ok_or(Refusal::ModeratorOnly)
}

/// The one of `values` that a moderator has typed.
fn chosen(
    cx: &Context,
    key: &'static str,
    values: &'static [&'static str],
    typed: &str,
) -> Result<&'static str> {
    moderated(cx)?;
    Ok(values[choose(key, values, typed, cx.locale)?])
}

/// Stores `policy` if it is a change, and shows it.
pub(crate) async fn policy(cx: &Context<'_>, policy: &Policy) -> Result<Answer> {
    let server = moderated(cx)?;
    if *policy != cx.policy {
        cx.store.set_policy(server, policy).await?;
    }
    Ok(Answer::Note(describe(cx, server, policy).await?.into()))
}

pub(crate) async fn outsiders(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let no_outsiders = chosen(cx, "outsiders", ON_OFF, typed)? == "off";
    policy(cx, &Policy { no_outsiders, ..cx.policy.clone() }).await
}

pub(crate) async fn default_hand(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    if !cx.locale.can(|it| it.panels) {
        return Err(Refusal::NoPanels);
    }
    let hand_in_channel = chosen(cx, "default-hand", &["dm", "channel"], typed)? == "channel";
    policy(cx, &Policy { hand_in_channel, ..cx.policy.clone() }).await
}

pub(crate) async fn language(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let language = Language::of_locale(chosen(cx, "language", &["auto", "en", "de"], typed)?);
    policy(cx, &Policy { language, ..cx.policy.clone() }).await
}

pub(crate) async fn all_chat(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (server, on) = (moderated(cx)?, chosen(cx, "allchat", ON_OFF, typed)? == "on");
    let (place, channels) = (&cx.actor.place, all_chat_in(cx, server).await?);
    if on && channels.len() >= MAX_ALL_CHAT_PER_SERVER && !channels.contains(&place.id) {
        return Err(Refusal::ListFull);
    }
    cx.store.set_all_chat(place, on.then_some((server, cx.actor.language))).await?;
    policy(cx, &cx.policy).await
}

pub(crate) async fn games(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let choice = chosen(cx, "games", &["on", "off", "only", "everywhere"], typed)?;
    let channel = &cx.incoming.parent.as_ref().unwrap_or(&cx.actor.place).id;
    let mut new = cx.policy.clone();
    if matches!(choice, "only" | "everywhere") {
        (new.games_off, new.exceptions) = (choice == "only", Vec::new());
    }
    new.exceptions.retain(|place| place != channel);
    if new.games_off != (choice == "off") {
        new.exceptions.push(channel.clone());
    }
    if new.exceptions.len() > MAX_EXCEPTIONS_PER_SERVER {
        return Err(Refusal::TooManyChannels);
    }
    policy(cx, &new).await
}

/// `typed` is a game, and then its options or `none`.
pub(crate) async fn defaults(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let server = moderated(cx)?;
    let (name, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let game = GameKind::named(name).filter(|_| !rest.is_empty()).ok_or(Refusal::BadDefaults)?;
    let mut new = cx.policy.clone();
    if rest.trim().eq_ignore_ascii_case("none") {
        new.defaults.remove(game.name());
    } else {
        let mut changes = pairs(rest)?;
        options_with(cx, game, server, &[&changes]).await?;
        changes.iter_mut().for_each(|(_, value)| *value = value.to_lowercase());
        new.defaults.insert(game.name().to_owned(), changes);
    }
    policy(cx, &new).await
}

pub(crate) async fn ban(cx: &Context<'_>, person: &str, banning: bool) -> Result<Answer> {
    let server = moderated(cx)?;
    let (account_hashes, profile) = people::account_hashes(cx, person).await?;
    if banning && cx.store.bans_in(server).await? >= MAX_BANS_PER_SERVER {
        return Err(Refusal::ListFull);
    }
    cx.store.set_ban(server, &account_hashes, banning).await?;
    if let Some(player) = profile.as_ref().map(|it| it.id).filter(|_| banning) {
        let mut tables = cx.state.tables.naming(player).await?;
        tables.retain(|table| table.current().table.server == server);
        cx.ask_each(&tables, &TableCommand::Expel(player), "expel").await?;
    }
    let name = people::name_or_account(cx, profile.as_ref(), cx.readers()).await?;
    Ok(Answer::Note(say!(cx.locale, "done-ban", on = banning, name).into()))
}

/// The ids of the server's places that get shouts.
async fn all_chat_in(cx: &Context<'_>, server: &str) -> Result<Vec<String>> {
    let places = cx.store.all_chat().await?.into_iter();
    Ok(places.filter(|(_, of, _)| of == server).map(|(place, ..)| place.id).collect())
}

async fn describe(cx: &Context<'_>, server: &str, policy: &Policy) -> Result<Text> {
    let (store, locale) = (cx.store, cx.locale);
    let places = |ids: Vec<String>| {
        let more = (ids.len() > PLACES_NAMED).then(|| Text::plain("…"));
        let place = |id| Span::Place(Place { id, ..cx.actor.place.clone() }).into();
        Text::join(ids.into_iter().take(PLACES_NAMED).map(place).chain(more), ", ")
    };
    let channels = all_chat_in(cx, server).await?;
    let (banned, reports) = (store.banned_from(server).await?, store.reports_in(server).await?);
    let names = people::names(cx, &banned, cx.readers()).await?;
    let defaults = policy.defaults.iter().filter_map(|(game, changes)| {
        let options = changes.iter().map(|(key, value)| Text::quoted(format!("{key}={value}")));
        let game = locale.about(GameKind::named(game)?).of_game("title");
        Some(say!(locale, "policy-defaults", game, options = Text::join(options, " ")))
    });
    let (off, exceptions) = (policy.games_off, policy.exceptions.clone());
    let language = label(policy.language.map_or("auto", Language::code), locale);
    let place = places(policy.reports_to.iter().cloned().collect());
    let posted = policy.reports_to.is_some();
    let hand = label(if policy.hand_in_channel { "channel" } else { "dm" }, locale);
    let hand = locale.can(|it| it.panels).then(|| say!(locale, "policy-hand", hand));
    let zone = Text::plain(policy.zone.clone().unwrap_or_default().name());
    let morning = store.morning_post(server).await?.map(|post| {
        let (time, place) = (Text::plain(post.time.to_string()), places(vec![post.place.id]));
        say!(locale, "policy-daily", time, place)
    });
    let lines = [
        say!(locale, "policy"),
        say!(locale, "policy-games", off, count = exceptions.len(), places = places(exceptions)),
        say!(locale, "policy-all-chat", count = channels.len(), places = places(channels)),
        say!(locale, "policy-language", language),
        hand.unwrap_or_default(),
        say!(locale, "policy-zone", zone),
        morning.unwrap_or_default(),
        say!(locale, "policy-reports", count = reports.len(), posted, place),
        say!(locale, "policy-outsiders", off = policy.no_outsiders),
        say!(locale, "policy-bans", count = banned.len(), names),
    ];
    Ok(Text::lines(lines.into_iter().chain(defaults)))
}
