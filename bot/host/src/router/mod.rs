//! Takes a request to its handler, once and within its account's rate, and words a refusal.

mod dispatch;

use std::time::Duration;

use bettler_core::command::{self, Command, ParsedRequest, Verb, at_most};
use bettler_core::port::{Answer, Incoming, PlaceKind, Request};
use bettler_core::prose::{Locale, say};
use bettler_core::settings::MAX_SPOKEN_CHARS;
use bettler_core::table::TableRefusal;
use bettler_engine::Time;

use crate::live::Services;
use crate::play;
use crate::refusal::{Refusal, Result};
use crate::request::{Context, EVENT_RETENTION, Identity, State, server_of};
use dispatch::dispatch;

/// The most by which the host's clock and a platform's are taken to differ.
const CLOCKS_DIFFER_BY: Duration = Duration::from_secs(60 * 60);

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
    if store.has_seen(platform, event).await.inspect_err(|_| connections.gap(platform))? {
        return Err(Refusal::Repeat);
    }
    let identity = state.look_up(incoming).await?;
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
    let parsed = understand(state, incoming).await?;
    let verb = parsed.command.verb();
    if !state.serves(incoming, &identity, verb).await? {
        return Ok(not_served(verb, incoming, *locale));
    }
    *locale = locale.about(state.game_meant(incoming, &parsed).await?.unwrap_or_default());
    let cx = Context::open(state, incoming, identity, &parsed, *locale).await?;
    dispatch(&cx, &parsed.command).await
}

/// Parses the request. A reply to someone's talk is a `reply`, even if it reads like a move.
async fn understand(state: &State, incoming: &Incoming) -> Result<ParsedRequest> {
    if incoming.replying_to.is_some() {
        // A whisper may be answered before its delivery is stored.
        state.talk.process_receipts().await?;
    }
    if let (Request::Text(text), Some(replied)) = (&incoming.request, &incoming.replying_to)
        && let Some(writer) = state.services.store.writer_of(&replied.message).await?
    {
        let text = at_most(text, MAX_SPOKEN_CHARS)?.to_owned();
        return Ok(Command::Reply { to: format!("#{}", writer.tag()), text }.into());
    }
    // Who wrote what is forgotten after a while, so an old message may have been a whisper.
    let old = |sent_at: Time| incoming.at.since(sent_at) >= EVENT_RETENTION - CLOCKS_DIFFER_BY;
    if incoming.replying_to.as_ref().is_some_and(|it| it.sent_at.is_none_or(old)) {
        return Err(Refusal::OldReply);
    }
    Ok(command::parse(&incoming.request)?)
}

fn not_served(verb: Verb, incoming: &Incoming, locale: Locale) -> Answer {
    let direct = incoming.kind == PlaceKind::Direct;
    match verb {
        // It may have been meant for another bot.
        Verb::Move if !direct && !locale.can(|it| it.buttons) => Answer::Silent,
        _ => Answer::Note(say!(locale, "refused-not-served", direct).into()),
    }
}
