//! `say` and `shout`, and what all talk shares.

use bettler_core::command::{Button, Verb};
use bettler_core::message::Address;
use bettler_core::player::Profile;
use bettler_core::port::{Answer, Content, Emphasis, Form, Place, Text};
use bettler_core::prose::say;
use bettler_core::prose::{Locale, clean};
use bettler_core::settings::{LimitedAction, MAX_SPOKEN_CHARS};
use bettler_core::table::Remark;

use super::people::named;
use crate::connections::Access;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::TalkMessage;

/// What the actor said, as one clean line. `None` if that is nothing.
pub(super) fn speech(cx: &Context, typed: &str) -> Result<Option<String>> {
    let text = cx.form_value(MAX_SPOKEN_CHARS)?.unwrap_or(typed);
    Ok(Some(clean(text, MAX_SPOKEN_CHARS.into())).filter(|text| !text.is_empty()))
}

/// Asks what to say. `button` comes back with it.
pub(super) fn form(button: &Button, title: &str, locale: Locale) -> Answer {
    let title = say!(locale, title);
    Answer::Form(Form {
        id: button.id(),
        title: title.to_string(),
        label: say!(locale, "talk-label").to_string(),
        required: true,
        max_chars: MAX_SPOKEN_CHARS,
        several_lines: false,
        question: say!(locale, "talk-question"),
        otherwise: Content::from(say!(locale, "talk-question"))
            .with_actions(vec![button.labelled(title, Emphasis::Main)]),
    })
}

/// The actor's `text` as the message `key` has it.
pub(super) fn talk_message(
    cx: &Context,
    to: Address,
    key: &str,
    text: &str,
    locale: Locale,
) -> TalkMessage {
    let name = named(&cx.profile, locale);
    let text = say!(locale, key, name, text = Text::quoted(text));
    TalkMessage {
        to,
        text,
        actions: Vec::new(),
        sender: cx.profile.id,
        recipient: None,
        bounce: None,
    }
}

/// `None` if their platform is switched off.
pub(super) fn locale_for<'a>(cx: &Context<'a>, reader: &Profile) -> Option<Locale<'a>> {
    Some(Locale::on(&cx.services.platforms, &reader.account.platform)?.read_by(&reader.preferences))
}

/// Those of `places` in which the bot may speak for the actor, each given with its server. A place
/// that has silenced or removed them, or that cannot be asked, is left out.
async fn open_to<T>(
    cx: &Context<'_>,
    places: Vec<(Place, Option<String>, T)>,
) -> Result<Vec<(Place, Option<String>, T)>> {
    let (services, me) = (cx.services, cx.profile.id);
    let (accounts, visited) =
        (services.store.accounts(me).await?, services.store.servers_of(me).await?);
    let is_open = async |place: &Place, server: Option<&String>| {
        let shared = Locale::on(&services.platforms, &place.platform)
            .is_some_and(|it| it.can(|it| it.other_places));
        let account = accounts.iter().find(|account| account.platform == place.platform);
        let Some((account, server)) = account.zip(server).filter(|_| shared) else { return true };
        match services.connections.access(account, place).await {
            Access::Writes => true,
            // Someone who was there and no longer is may have been kicked.
            Access::Stranger => !visited.contains(server),
            Access::Reads | Access::Barred | Access::Unknown => false,
        }
    };
    let mut asked = Vec::new();
    for (place, server, _) in &places {
        asked.push(is_open(place, server.as_ref()));
    }
    let open = futures::future::join_all(asked).await;
    Ok(places.into_iter().zip(open).filter_map(|(place, open)| open.then_some(place)).collect())
}

/// Whether those in `place` have seen what the actor typed.
fn has_seen_it(cx: &Context, place: &Place) -> bool {
    *place == cx.actor.place && !cx.is_private()
}

pub(crate) async fn say(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let handle = cx.table().await?;
    let (current, me) = (handle.current(), cx.profile.id);
    let table = &current.table;
    table.may_speak(me)?;
    let bans = cx.bans().await?;
    if table.needs_quiet() {
        return Err(Refusal::TalkInRace);
    }
    let Some(text) = speech(cx, typed)? else {
        return match cx.button_table {
            Some(id) => Ok(form(&Button::new(Verb::Say, id), "button-say", cx.locale)),
            None => Err(Refusal::NoSpeech),
        };
    };
    cx.may(LimitedAction::Talk)?;
    let blocked_by = cx.services.store.blockers_of(me).await?;
    // A player's DM has the hand, which shows it.
    let places = table
        .talk_places()
        .filter(|attached| attached.direct.is_none() || table.ongoing().is_none());
    let places = places.filter(|attached| {
        !has_seen_it(cx, &attached.place)
            && attached.direct.is_none_or(|it| it != me && !blocked_by.contains(&it))
    });
    let places = places
        .filter(|attached| attached.server.as_ref().is_none_or(|server| !bans.contains(server)));
    let places: Vec<_> =
        places.map(|it| (it.place.clone(), it.server.clone(), it.language)).collect();
    let wanted = places.len();
    let places = open_to(cx, places).await?;
    let messages = places.iter().filter_map(|(place, server, language)| {
        let locale = Locale::on(&cx.services.platforms, &place.platform)?.speaking(*language);
        Some(talk_message(
            cx,
            Address::Place(place.clone()),
            "said",
            &text,
            locale.in_server(server.as_deref()),
        ))
    });
    cx.send_talk(messages.collect()).await?;
    cx.spend(LimitedAction::Talk);
    let repost_count = table.chairs.iter().map(|chair| chair.repost_count).collect();
    handle
        .add_remark(Remark {
            speaker: me,
            text,
            blocked_by,
            match_number: table.match_number,
            repost_count,
        })
        .await;
    Ok(match places.len() < wanted {
        true => Answer::Note(say!(cx.locale, "done-say-in-part").into()),
        false => cx.done(table, say!(cx.locale, "done-say")),
    })
}

pub(crate) async fn shout(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (store, me) = (&cx.services.store, cx.profile.id);
    let bans = cx.bans().await?;
    let text = speech(cx, typed)?.ok_or(Refusal::NoSpeech)?;
    cx.may(LimitedAction::Shout)?;
    let tables = cx.state.tables.all().into_iter().map(|table| table.current());
    let races: Vec<_> = tables.filter(|it| it.table.needs_quiet()).collect();
    let mut places = Vec::new();
    for (place, server, language) in store.all_chat().await? {
        let racing = races.iter().any(|it| it.table.attached(&place).is_some());
        if cx.state.is_listed(&server)
            && !(racing || bans.contains(&server) || has_seen_it(cx, &place))
        {
            places.push((place, Some(server), language));
        }
    }
    let mut messages = Vec::new();
    for (place, server, language) in open_to(cx, places).await? {
        if let Some(locale) = Locale::on(&cx.services.platforms, &place.platform) {
            let locale = locale.speaking(language).in_server(server.as_deref());
            messages.push(talk_message(cx, Address::Place(place), "shouted", &text, locale));
        }
    }
    let (places, blocked_by) = (messages.len(), store.blockers_of(me).await?);
    for player in
        store.listeners().await?.into_iter().filter(|it| *it != me && !blocked_by.contains(it))
    {
        let reader = store.profile(player, None).await?;
        if let Some(locale) = locale_for(cx, &reader) {
            messages.push(TalkMessage {
                recipient: Some(player),
                ..talk_message(cx, Address::Direct(reader.account), "shouted", &text, locale)
            });
        }
    }
    cx.send_talk(messages).await?;
    cx.spend(LimitedAction::Shout);
    Ok(Answer::Note(say!(cx.locale, "done-shout", places).into()))
}
