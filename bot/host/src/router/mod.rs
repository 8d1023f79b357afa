//! Takes a request to its handler, once and within its account's rate, and words a refusal.

mod dispatch;
mod understand;

use std::borrow::Cow;

use bettler_core::command::{Command, ParsedRequest, Verb};
use bettler_core::port::{Answer, Incoming, PlaceKind, Request};
use bettler_core::prose::{Locale, say};
use bettler_core::table::TableRefusal;

use crate::live::Services;
use crate::play;
use crate::refusal::{Refusal, Result};
use crate::request::{Context, Identity, State, server_of};
use dispatch::dispatch;
use understand::understand;

pub(crate) async fn handle(state: &State, incoming: Incoming) -> Answer {
    let services = &state.services;
    if let Request::Chat(line) = &incoming.request
        && !play::is_race_move(state, &incoming, line).await.unwrap_or_default()
    {
        return Answer::Silent;
    }
    let locale = services.locale_on(&incoming.place.platform).unwrap_or(Locale::neutral());
    let (language, server) = (incoming.language.unwrap_or_default(), server_of(&incoming));
    let mut locale = locale.speaking(language).in_server(server.as_deref());
    let rate = services.settings.commands_per_second;
    let served = match state.limits.enter(&incoming.account, rate, services.clock.now()).await {
        Some(_turn) => serve_once(state, &incoming, &mut locale).await,
        None => Err(Refusal::TooFast),
    };
    match served {
        Ok(answer) => answer,
        Err(Refusal::Repeat) => Answer::Repeat,
        Err(Refusal::TooFast) if matches!(incoming.request, Request::Chat(_)) => Answer::Silent,
        Err(
            refusal @ (Refusal::Table(TableRefusal::SeatedElsewhere)
            | Refusal::OtherTableHere
            | Refusal::TooManyUnfinished),
        ) => {
            // These are about the table that they have, whichever game they asked for.
            let game = state.own_game(&incoming).await.ok().flatten().unwrap_or(locale.game());
            Answer::Note(refusal.worded(&services.settings, locale.about(game)))
        }
        Err(refusal) => Answer::Note(refusal.worded(&services.settings, locale)),
    }
}

/// Sets `locale` to the actor's preferences and game as soon as those are known, for a refusal.
async fn serve_once(state: &State, incoming: &Incoming, locale: &mut Locale<'_>) -> Result<Answer> {
    let Services { store, clock, connections, .. } = &*state.services;
    let (platform, event) = (&incoming.place.platform, &incoming.event);
    // While the store is down, moves are refused before any table hears of them.
    let identity = state.look_up(incoming).await.inspect_err(|_| connections.gap(platform))?;
    if identity.is_repeat {
        return Err(Refusal::Repeat);
    }
    *locale = locale.read_by(&identity.preferences);
    let served = serve(state, incoming, identity, locale).await;
    // A line that was refused and comes again after a restart might be taken for another turn.
    if matches!(incoming.request, Request::Text(_))
        && !matches!(served, Ok(Answer::Thread { .. }) | Err(Refusal::Fault))
        && let Err(error) = store.note_event(platform, event, clock.now()).await
    {
        tracing::warn!(%error, "an event could not be noted");
    }
    served
}

async fn serve(
    state: &State,
    incoming: &Incoming,
    identity: Identity,
    locale: &mut Locale<'_>,
) -> Result<Answer> {
    let mut parsed = understand(state, incoming).await?;
    let now = state.services.clock.now();
    let chosen = match &parsed.command {
        Command::Turns { word } if parsed.table.is_some() => Some(word.as_str()),
        _ => None,
    };
    let mut incoming = Cow::Borrowed(incoming);
    if let Some(asked) = state.questions.take(&incoming, chosen, now).filter(|_| chosen.is_some()) {
        parsed = ParsedRequest { table: parsed.table, ..asked.parsed };
        (incoming.to_mut().request, incoming.to_mut().at) = (asked.request, asked.at);
    }
    let verb = parsed.command.verb();
    if !state.serves(&incoming, &identity, verb).await? {
        return Ok(not_served(verb, &incoming, *locale));
    }
    *locale = locale.about(state.game_meant(&incoming, &parsed).await?.unwrap_or_default());
    let mut cx = Context::open(state, &incoming, identity, &parsed, *locale).await?;
    if verb.is_for_a_table()
        && parsed.table.is_none()
        && parsed.game.is_none()
        && let Ok(table) = cx.table().await
    {
        *locale = locale.about(table.current().table.game);
        cx.locale = *locale;
    }
    match dispatch(&cx, &parsed.command).await {
        Err(Refusal::WhichTable(tables)) => Ok(play::ask_which_table(&cx, &tables)),
        answer => answer,
    }
}

fn not_served(verb: Verb, incoming: &Incoming, locale: Locale) -> Answer {
    let direct = incoming.kind == PlaceKind::Direct;
    match verb {
        // It may have been meant for another bot.
        Verb::Move if !direct && !locale.can(|it| it.buttons) => Answer::Silent,
        _ => Answer::Note(say!(locale, "refused-not-served", direct).into()),
    }
}
