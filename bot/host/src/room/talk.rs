//! `say` and `shout`, and what all talk shares.

use super::people::named;
use crate::allowance::Deed;
use crate::command::{Button, Command};
use crate::names::clean;
use crate::outbox::Address;
use crate::port::{Access, Answer, Content, Emphasis, Form, Place, Text};
use crate::prose::{Words, say};
use crate::router::Call;
use crate::settings::MAX_SPOKEN_CHARS;
use crate::store::{Postcard, Profile};
use crate::table::{Refusal, Remark};

/// What the asker said, as one clean line. `None` if that is nothing.
pub(super) fn speech(call: &Call, typed: &str) -> Result<Option<String>, Refusal> {
    let text = call.form_value(MAX_SPOKEN_CHARS)?.unwrap_or(typed);
    Ok(Some(clean(text, MAX_SPOKEN_CHARS.into())).filter(|text| !text.is_empty()))
}

/// Asks what to say. `button` comes back with it.
pub(super) fn form(button: &Button, title: &str, words: Words) -> Answer {
    let title = say!(words, title);
    Answer::Form(Form {
        id: button.id(),
        title: title.to_string(),
        label: say!(words, "talk-label").to_string(),
        required: true,
        max_chars: MAX_SPOKEN_CHARS,
        several_lines: false,
        question: say!(words, "talk-question"),
        otherwise: Content::from(say!(words, "talk-question"))
            .with_actions(vec![button.labelled(title, Emphasis::Main)]),
    })
}

/// The asker's `text` as the message `key` has it.
pub(super) fn card(call: &Call, to: Address, key: &str, text: &str, words: Words) -> Postcard {
    let name = named(&call.profile, words);
    let text = say!(words, key, name = name, text = Text::quoted(text));
    Postcard {
        to,
        text,
        actions: Vec::new(),
        sender: call.profile.id,
        recipient: None,
        bounce: None,
    }
}

/// `None` if their platform is switched off.
pub(super) fn words_for<'a>(call: &Call<'a>, reader: &Profile) -> Option<Words<'a>> {
    Some(Words::on(&call.around.platforms, &reader.account.platform)?.read_by(&reader.preferences))
}

/// Those of `places` in which the bot may speak for the asker, each given with its server. A place
/// that has silenced or removed them, or that cannot be asked, is left out.
async fn open_to<T>(
    call: &Call<'_>,
    places: Vec<(Place, Option<String>, T)>,
) -> Result<Vec<(Place, Option<String>, T)>, Refusal> {
    let (around, me) = (call.around, call.profile.id);
    let (accounts, visited) =
        (around.store.accounts(me).await?, around.store.servers_of(me).await?);
    let is_open = async |place: &Place, server: Option<&String>| {
        let shared = Words::on(&around.platforms, &place.platform)
            .is_some_and(|it| it.can(|it| it.other_places));
        let account = accounts.iter().find(|account| account.platform == place.platform);
        let Some((account, server)) = account.zip(server).filter(|_| shared) else { return true };
        match around.connections.access(account, place).await {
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

/// Whether those in `place` have seen what the asker typed.
fn has_seen_it(call: &Call, place: &Place) -> bool {
    *place == call.asker.place && !call.is_private()
}

pub(crate) async fn say(call: &Call<'_>, command: &Command) -> Result<Answer, Refusal> {
    let handle = call.table_for(command).await?;
    let (stand, me) = (handle.stand(), call.profile.id);
    let table = &stand.table;
    table.may_speak(me)?;
    let bans = call.bans().await?;
    if table.running().is_some_and(|play| play.race.is_some()) {
        return Err(call.refuse("refused-talk-in-race"));
    }
    let Some(text) = speech(call, &command.text)? else {
        return match command.table {
            Some(id) => Ok(form(&Button::new(command.verb, id), "button-say", call.words)),
            None => Err(call.refuse("refused-no-speech")),
        };
    };
    call.may(Deed::Talk)?;
    let deaf = call.around.store.blockers_of(me).await?;
    // A player's DM has the hand, which shows it.
    let venues =
        table.talk_venues().filter(|venue| venue.direct.is_none() || table.ongoing().is_none());
    let venues = venues.filter(|venue| {
        !has_seen_it(call, &venue.place)
            && venue.direct.is_none_or(|it| it != me && !deaf.contains(&it))
    });
    let venues =
        venues.filter(|venue| venue.server.as_ref().is_none_or(|server| !bans.contains(server)));
    let places: Vec<_> =
        venues.map(|it| (it.place.clone(), it.server.clone(), it.language)).collect();
    let wanted = places.len();
    let places = open_to(call, places).await?;
    let cards = places.iter().filter_map(|(place, server, language)| {
        let words = Words::on(&call.around.platforms, &place.platform)?.speaking(*language);
        Some(card(
            call,
            Address::Place(place.clone()),
            "said",
            &text,
            words.in_server(server.as_deref()),
        ))
    });
    call.post(cards.collect()).await?;
    call.spend(Deed::Talk);
    let news = table.chairs.iter().map(|chair| chair.news).collect();
    handle.hear(Remark { speaker: me, text, deaf, match_number: table.match_number, news }).await;
    Ok(match places.len() < wanted {
        true => Answer::Note(say!(call.words, "done-say-in-part").into()),
        false => call.done(table, say!(call.words, "done-say")),
    })
}

pub(crate) async fn shout(call: &Call<'_>, command: &Command) -> Result<Answer, Refusal> {
    let (store, me) = (&call.around.store, call.profile.id);
    let bans = call.bans().await?;
    let text = speech(call, &command.text)?.ok_or_else(|| call.refuse("refused-no-speech"))?;
    call.may(Deed::Shout)?;
    let tables = call.router.hall.tables().into_iter().map(|table| table.stand());
    let races: Vec<_> =
        tables.filter(|it| it.table.running().is_some_and(|play| play.race.is_some())).collect();
    let mut places = Vec::new();
    for (place, server, language) in store.all_chat().await? {
        let racing = races.iter().any(|it| it.table.venue(&place).is_some());
        if call.router.is_listed(&server)
            && !(racing || bans.contains(&server) || has_seen_it(call, &place))
        {
            places.push((place, Some(server), language));
        }
    }
    let mut cards = Vec::new();
    for (place, server, language) in open_to(call, places).await? {
        if let Some(words) = Words::on(&call.around.platforms, &place.platform) {
            let words = words.speaking(language).in_server(server.as_deref());
            cards.push(card(call, Address::Place(place), "shouted", &text, words));
        }
    }
    let (places, deaf) = (cards.len(), store.blockers_of(me).await?);
    for player in store.listeners().await?.into_iter().filter(|it| *it != me && !deaf.contains(it))
    {
        let reader = store.profile(player, None).await?;
        if let Some(words) = words_for(call, &reader) {
            cards.push(Postcard {
                recipient: Some(player),
                ..card(call, Address::Direct(reader.account), "shouted", &text, words)
            });
        }
    }
    call.post(cards).await?;
    call.spend(Deed::Shout);
    Ok(Answer::Note(say!(call.words, "done-shout", places = places).into()))
}
