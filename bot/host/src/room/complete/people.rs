//! The people whom a command may name.

use bettler_core::command::Verb;
use bettler_core::ids::{Occupant, PlayerId};
use bettler_core::port::{Completion, Text};

use crate::refusal::Result;
use crate::request::Context;
use crate::room::{list, moderate, people};

/// Each of their names takes a query, for each keystroke.
const MOST_TABLES: usize = 20;
const MOST_LISTED: usize = 100;

/// A tag means one player whatever they are called. The label can be typed too.
fn by_tag(player: PlayerId, name: &str) -> Completion {
    let (name, value) = (player.untag(name), format!("#{}", player.tag()));
    let name = if name.is_empty() { Text::default() } else { Text::quoted(name) };
    Completion { label: Text::join([name, Text::plain(&value)], " "), value }
}

/// Those at the table for whom the actor may give the command.
pub(super) async fn occupants(cx: &Context<'_>) -> Result<Vec<Completion>> {
    let current = cx.table().await?.current();
    let (table, me) = (&current.table, cx.profile.id);
    let person = |who: Occupant| table.person(who.player()?);
    let suits = |who: Occupant| match cx.parsed.command.verb() {
        _ if !table.is_live() => false,
        Verb::Kick => {
            let stays = person(who).is_none_or(|it| it.presence.may_return());
            stays && who != Occupant::Person(me) && table.removable_by(who, &cx.actor).is_ok()
        }
        _ if table.host != me => false,
        Verb::Admit if table.in_lobby().is_ok() => {
            who.player().is_some_and(|it| table.is_waiting(it))
        }
        Verb::Admit => who.player().is_some_and(|it| table.asking_for_seats().contains(&it)),
        _ => table.game.mode().has_advice && person(who).is_some(),
    };
    let (all, names) = people::at_table(&current, cx.locale);
    let completion = |(seat, who)| match who {
        Occupant::Person(player) => {
            let profile = current.profiles.get(player);
            by_tag(player, profile.map_or("", |it| it.name_in(cx.locale.server())))
        }
        Occupant::Computer(_) => {
            Completion { label: names.name(seat), value: names.bare(seat).to_owned() }
        }
    };
    Ok(names.seats().zip(all).filter(|(_, who)| suits(*who)).map(completion).collect())
}

/// Those whom `players` lists, or for undoing a block or a ban, those who have one.
pub(super) async fn players(cx: &Context<'_>) -> Result<Vec<Completion>> {
    let (store, me, verb) = (cx.store, cx.profile.id, cx.parsed.command.verb());
    match verb {
        Verb::Unblock => return named(cx, store.blocked_by(me).await?).await,
        Verb::Unban => return named(cx, store.banned_from(moderate::moderated(cx)?).await?).await,
        Verb::Ban => drop(moderate::moderated(cx)?),
        Verb::Whisper => drop(cx.bans().await?),
        _ => {}
    }
    let listed = list::listed_players(cx, MOST_TABLES).await?.into_iter();
    let others = listed.filter(|it| it.player != me || verb == Verb::Stats);
    Ok(others.map(|it| by_tag(it.player, &it.name)).collect())
}

async fn named(cx: &Context<'_>, players: Vec<PlayerId>) -> Result<Vec<Completion>> {
    let mut found = Vec::new();
    for player in players.into_iter().take(MOST_LISTED) {
        let name = cx.store.name_for(player, cx.readers()).await?;
        found.push(by_tag(player, &name.unwrap_or_default()));
    }
    Ok(found)
}
