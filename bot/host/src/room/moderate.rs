//! What moderators choose for their server or room.

use super::settings::{choose, label};
use super::{options_with, people};
use crate::command::{Command, Verb, pairs};
use crate::games::GameKind;
use crate::port::{Answer, Language, Place, Span, Text};
use crate::prose::say;
use crate::router::Call;
use crate::settings::MAX_EXCEPTIONS_PER_SERVER;
use crate::store::Policy;
use crate::table::{Refusal, Wish};

const PLACES_NAMED: usize = 15;
const MAX_BANS_PER_SERVER: i64 = 1000;
const MAX_ALL_CHAT_PER_SERVER: usize = 100;

pub(crate) async fn moderate(call: &Call<'_>, command: &Command) -> Result<Answer, Refusal> {
    let store = &call.around.store;
    let server = call.asker.server.as_deref().filter(|_| call.asker.moderator);
    let server = server.ok_or_else(|| call.refuse("refused-moderator-only"))?;
    let choice = |key, values: &[&'static str]| {
        Ok::<_, Refusal>(values[choose(key, values, &command.word, call.words)?])
    };
    let mut policy = call.policy.clone();
    match command.verb {
        Verb::Ban | Verb::Unban => return ban(call, server, command).await,
        Verb::Reports => return super::report::reports(call, server, &command.word).await,
        Verb::Games => {
            allow_games(call, &mut policy, choice("games", &["on", "off", "only", "everywhere"])?)?
        }
        Verb::Outsiders => policy.no_outsiders = choice("outsiders", &["on", "off"])? == "off",
        Verb::Language => {
            policy.language = Language::of_locale(choice("language", &["auto", "en", "de"])?)
        }
        Verb::Defaults => set_defaults(call, &mut policy, &command.word).await?,
        Verb::AllChat => {
            let on = choice("allchat", &["on", "off"])? == "on";
            let heard = all_chat_in(call, server).await?;
            if on && heard.len() >= MAX_ALL_CHAT_PER_SERVER && !heard.contains(&call.asker.place.id)
            {
                return Err(call.refuse("refused-list-full"));
            }
            store
                .set_all_chat(&call.asker.place, on.then_some((server, call.asker.language)))
                .await?;
        }
        _ => {}
    }
    if policy != call.policy {
        store.set_policy(server, &policy).await?;
    }
    Ok(Answer::Note(describe(call, server, &policy).await?.into()))
}

fn allow_games(call: &Call, policy: &mut Policy, choice: &str) -> Result<(), Refusal> {
    let channel = &call.incoming.parent.as_ref().unwrap_or(&call.asker.place).id;
    if matches!(choice, "only" | "everywhere") {
        (policy.games_off, policy.exceptions) = (choice == "only", Vec::new());
    }
    policy.exceptions.retain(|place| place != channel);
    if policy.games_off != (choice == "off") {
        policy.exceptions.push(channel.clone());
    }
    if policy.exceptions.len() > MAX_EXCEPTIONS_PER_SERVER {
        Err(call.refuse("refused-too-many-channels"))
    } else {
        Ok(())
    }
}

/// `typed` is a game, and then its options or `none`.
async fn set_defaults(call: &Call<'_>, policy: &mut Policy, typed: &str) -> Result<(), Refusal> {
    let (name, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let game = GameKind::named(name)
        .filter(|_| !rest.is_empty())
        .ok_or_else(|| call.refuse("refused-bad-defaults"))?;
    if rest.trim().eq_ignore_ascii_case("none") {
        policy.defaults.remove(game.name());
        return Ok(());
    }
    let mut changes = pairs(rest)?;
    options_with(call, game, &[&changes]).await?;
    changes.iter_mut().for_each(|(_, value)| *value = value.to_lowercase());
    policy.defaults.insert(game.name().to_owned(), changes);
    Ok(())
}

async fn ban(call: &Call<'_>, server: &str, command: &Command) -> Result<Answer, Refusal> {
    let banning = command.verb == Verb::Ban;
    let (marks, profile) = people::marks(call, &command.word).await?;
    if banning && call.around.store.bans_in(server).await? >= MAX_BANS_PER_SERVER {
        return Err(call.refuse("refused-list-full"));
    }
    call.around.store.set_ban(server, &marks, banning).await?;
    if let Some(player) = profile.as_ref().map(|it| it.id).filter(|_| banning) {
        let mut tables = call.router.hall.tables_with(player);
        tables.retain(|table| table.stand().table.server == server);
        call.ask_each(&tables, &Wish::Expel(player), "expel").await?;
    }
    let name = people::name_or_account(call, profile.as_ref(), call.readers()).await?;
    Ok(Answer::Note(say!(call.words, "done-ban", on = banning, name = name).into()))
}

/// The ids of the server's places that get shouts.
async fn all_chat_in(call: &Call<'_>, server: &str) -> Result<Vec<String>, Refusal> {
    let places = call.around.store.all_chat().await?.into_iter();
    Ok(places.filter(|(_, of, _)| of == server).map(|(place, ..)| place.id).collect())
}

async fn describe(call: &Call<'_>, server: &str, policy: &Policy) -> Result<Text, Refusal> {
    let (store, words) = (&call.around.store, call.words);
    let places = |ids: Vec<String>| {
        let more = (ids.len() > PLACES_NAMED).then(|| Text::plain("…"));
        let place = |id| Span::Place(Place { id, ..call.asker.place.clone() }).into();
        Text::join(ids.into_iter().take(PLACES_NAMED).map(place).chain(more), ", ")
    };
    let heard = all_chat_in(call, server).await?;
    let banned = store.banned_from(server).await?;
    let defaults = policy.defaults.iter().filter_map(|(game, changes)| {
        let options = changes.iter().map(|(key, value)| Text::quoted(format!("{key}={value}")));
        Some(say!(
            words,
            "policy-defaults",
            game = words.about(GameKind::named(game)?).of_game("title"),
            options = Text::join(options, " ")
        ))
    });
    let lines = [
        say!(words, "policy"),
        say!(
            words,
            "policy-games",
            off = policy.games_off,
            count = policy.exceptions.len(),
            places = places(policy.exceptions.clone())
        ),
        say!(words, "policy-all-chat", count = heard.len(), places = places(heard)),
        say!(
            words,
            "policy-language",
            language = label(policy.language.map_or("auto", Language::code), words)
        ),
        say!(
            words,
            "policy-reports",
            count = store.reports_in(server).await?.len(),
            posted = policy.reports_to.is_some(),
            place = places(policy.reports_to.iter().cloned().collect())
        ),
        say!(words, "policy-outsiders", off = policy.no_outsiders),
        say!(
            words,
            "policy-bans",
            count = banned.len(),
            names = people::names(call, &banned, call.readers()).await?
        ),
    ];
    Ok(Text::lines(lines.into_iter().chain(defaults)))
}
