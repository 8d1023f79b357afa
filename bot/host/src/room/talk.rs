//! `say` and `shout`, and what all talk shares.

use bettler_core::command::{Button, Verb};
use bettler_core::message::{Address, Hush};
use bettler_core::player::Profile;
use bettler_core::port::{Answer, Content, Emphasis, Form, Language, Place, Text};
use bettler_core::prose::{Locale, clean, say};
use bettler_core::settings::{LimitedAction, MAX_SPOKEN_CHARS};
use bettler_core::table::Remark;

use super::people::named;
use crate::connections::Access;
use crate::live::TaskMessage;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::TalkMessage;

/// A place that talk goes to, with its server and its language.
type Audience = (Place, Option<String>, Language);

/// What the actor said, as one clean line. `None` if that is nothing.
pub(super) fn speech(cx: &Context, typed: &str) -> Result<Option<String>> {
    let text = cx.form_value(MAX_SPOKEN_CHARS)?.unwrap_or(typed);
    Ok(Some(clean(text, MAX_SPOKEN_CHARS.into())).filter(|text| !text.is_empty()))
}

/// Asks what to say. The answer comes back under the id of `button`.
pub(super) fn form(button: &Button, title: &str, locale: Locale) -> Answer {
    let (title, question) = (say!(locale, title), say!(locale, "talk-question"));
    Answer::Form(Form {
        id: button.id(),
        title: title.to_string(),
        label: say!(locale, "talk-label").to_string(),
        required: true,
        max_chars: MAX_SPOKEN_CHARS,
        several_lines: false,
        question: question.clone(),
        otherwise: Content::from(question)
            .with_actions(vec![button.labelled(title, Emphasis::Main)]),
    })
}

/// The actor's name and `text`, in the message `key`.
pub(super) fn talk_message(
    cx: &Context,
    to: Address,
    key: &str,
    text: &str,
    locale: Locale,
) -> TalkMessage {
    let (name, sender) = (named(&cx.profile, locale), cx.profile.id);
    let text = say!(locale, key, name, text = Text::quoted(text));
    TalkMessage::new(to, sender, &text.into())
}

/// The bot's own words to `reader`, in their DM. An answer to them is no whisper.
pub(crate) fn direct_note(reader: &Profile, content: Content) -> TalkMessage {
    let message = TalkMessage::new(Address::Direct(reader.account.clone()), reader.id, &content);
    TalkMessage { recipient: Some(reader.id), hush: Hush::of(Some(reader), [reader]), ..message }
}

/// `None` if their platform is switched off.
pub(super) fn locale_for<'a>(cx: &Context<'a>, reader: &Profile) -> Option<Locale<'a>> {
    Some(cx.services.locale_on(&reader.account.platform)?.read_by(&reader.preferences))
}

/// Those of `places` in which the bot may speak for the actor. A place that has silenced or removed
/// them, or that cannot be asked, is left out.
async fn open_to_actor(cx: &Context<'_>, places: Vec<Audience>) -> Result<Vec<Audience>> {
    let me = cx.profile.id;
    let (accounts, visited) = (cx.store.accounts(me).await?, cx.store.servers_of(me).await?);
    let is_open = async |place: &Place, server: &Option<String>| {
        let locale = cx.services.locale_on(&place.platform);
        let shared = locale.is_some_and(|it| it.can(|it| it.other_places));
        let account = accounts.iter().find(|account| account.platform == place.platform);
        let (Some(account), Some(server)) = (account.filter(|_| shared), server) else {
            return true;
        };
        match cx.services.connections.access(account, place).await {
            Access::Writes => true,
            // Someone who was there and no longer is may have been kicked.
            Access::Stranger => !visited.contains(server),
            Access::Reads | Access::Barred | Access::Unknown => false,
        }
    };
    let asked = places.iter().map(|(place, server, _)| is_open(place, server));
    let open = futures::future::join_all(asked).await;
    Ok(places.into_iter().zip(open).filter_map(|(place, open)| open.then_some(place)).collect())
}

/// A [`talk_message`] for each of `places` whose platform is switched on.
fn messages_to(cx: &Context, places: &[Audience], key: &str, text: &str) -> Vec<TalkMessage> {
    let messages = places.iter().filter_map(|(place, server, language)| {
        let locale = cx.services.locale_on(&place.platform)?.speaking(*language);
        let to = Address::Place(place.clone());
        Some(talk_message(cx, to, key, text, locale.in_server(server.as_deref())))
    });
    messages.collect()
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
        let button = Button::new(Verb::Say, cx.named_table().ok_or(Refusal::NoSpeech)?);
        return Ok(form(&button, "button-say", cx.locale));
    };
    cx.may(LimitedAction::Talk)?;
    let blocked_by = cx.store.blockers_of(me).await?;
    // In a match, a player's DM has the hand, which shows it.
    let gets_dm =
        |reader| table.ongoing().is_none() && reader != me && !blocked_by.contains(&reader);
    let places: Vec<_> = table
        .talk_places()
        .filter(|it| !has_seen_it(cx, &it.place) && it.direct.is_none_or(gets_dm))
        .filter(|it| it.server.as_ref().is_none_or(|server| !bans.contains(server)))
        .map(|it| (it.place.clone(), it.server.clone(), it.language))
        .collect();
    let wanted = places.len();
    let places = open_to_actor(cx, places).await?;
    let mut messages = messages_to(cx, &places, "said", &text);
    for message in &mut messages {
        let there = table.places.iter().find(|it| message.to == Address::Place(it.place.clone()));
        message.hush = Hush::of(there.and_then(|it| current.profiles.get(it.direct?)), []);
    }
    cx.send_talk(messages).await?;
    cx.spend(LimitedAction::Talk);
    let repost_count = table.chairs.iter().map(|chair| chair.repost_count).collect();
    let match_number = table.match_number;
    let remark = Remark { speaker: me, text, blocked_by, match_number, repost_count };
    handle.tell(TaskMessage::Remark(remark)).await;
    Ok(match places.len() < wanted {
        true => Answer::Note(say!(cx.locale, "done-say-in-part").into()),
        false => cx.done(table, say!(cx.locale, "done-say")),
    })
}

pub(crate) async fn shout(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (store, me) = (cx.store, cx.profile.id);
    let bans = cx.bans().await?;
    let text = speech(cx, typed)?.ok_or(Refusal::NoSpeech)?;
    cx.may(LimitedAction::Shout)?;
    let races = cx.state.tables.awake_where(|it| it.table.needs_quiet());
    let mut places = Vec::new();
    for (place, server, language) in store.all_chat().await? {
        let racing = races.iter().any(|it| it.current().table.attached(&place).is_some());
        let left_out = racing || bans.contains(&server) || has_seen_it(cx, &place);
        if cx.state.is_listed(&server) && !left_out {
            places.push((place, Some(server), language));
        }
    }
    let mut messages = messages_to(cx, &open_to_actor(cx, places).await?, "shouted", &text);
    let (places, blocked_by) = (messages.len(), store.blockers_of(me).await?);
    let mut listeners = store.listeners().await?;
    listeners.retain(|it| *it != me && !blocked_by.contains(it));
    for player in listeners {
        let reader = store.profile(player, None).await?;
        let Some(locale) = locale_for(cx, &reader) else { continue };
        let message = talk_message(cx, Address::Direct(reader.account), "shouted", &text, locale);
        messages.push(TalkMessage { recipient: Some(player), ..message });
    }
    cx.send_talk(messages).await?;
    cx.spend(LimitedAction::Shout);
    Ok(Answer::Note(say!(cx.locale, "done-shout", places).into()))
}
