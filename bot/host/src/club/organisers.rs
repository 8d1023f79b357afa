//! What moderators choose for their club: who organises, and by which clocks.

use bettler_core::club::MOST_ORGANISERS;
use bettler_core::command::Fields;
use bettler_core::player::Zone;
use bettler_core::port::{Answer, Text};
use bettler_core::prose::say;

use super::find::server;
use crate::refusal::{Refusal, Result, SlowRefusal};
use crate::request::Context;
use crate::room;
use crate::store::Policy;

/// Without a person, it lists them.
pub(crate) async fn organiser(cx: &Context<'_>, given: &Fields) -> Result<Answer> {
    let (server, line) = (server(cx)?, given.line.as_str());
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    let action =
        ["add", "remove"].into_iter().find(|it| first.eq_ignore_ascii_case(it) && !rest.is_empty());
    let person = [given.get("person"), if action.is_some() { rest } else { line }].concat();
    if !person.is_empty() {
        room::moderated(cx)?;
        let is_one = action != Some("remove") && given.get("remove") != "true";
        if is_one && cx.store.organisers(server).await?.len() >= MOST_ORGANISERS {
            return Err(Refusal::ListFull);
        }
        let (mut changes, (accounts, _)) = (cx.changes(), room::account_hashes(cx, &person).await?);
        accounts.iter().for_each(|account| changes.set_organiser(server, account, is_one));
        cx.state.commit(changes).await?;
    }
    let named = cx.store.organisers(server).await?;
    let mut players: Vec<_> = named.iter().flatten().copied().collect();
    players.dedup();
    let newcomers = named.contains(&None).then(|| say!(cx.locale, "club-organiser-unknown"));
    let names = Text::join(
        [room::names(cx, &players, cx.readers()).await?].into_iter().chain(newcomers),
        ", ",
    );
    Ok(Answer::Note(say!(cx.locale, "club-organisers", any = !named.is_empty(), names).into()))
}

/// Without a zone, it shows the server's.
pub(crate) async fn zone(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (server, mut zone) = (server(cx)?, cx.policy.zone.clone());
    if !typed.is_empty() {
        room::moderated(cx)?;
        zone = Some(Zone::read(typed).ok_or_else(|| SlowRefusal::NoSuchZone(typed.to_owned()))?);
        cx.store.set_policy(server, &Policy { zone: zone.clone(), ..cx.policy.clone() }).await?;
    }
    let zone = zone.ok_or(bettler_core::club::ClubRefusal::NoZone)?;
    let (name, time) = (Text::plain(zone.name()), Text::plain(zone.time_of_day(cx.now())));
    Ok(Answer::Note(say!(cx.locale, "club-zone", name, time).into()))
}
