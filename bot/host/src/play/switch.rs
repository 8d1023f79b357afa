//! `switch`, and who may wait for it at a full lobby.

use bettler_core::ids::PlayerId;
use bettler_core::port::Answer;
use bettler_core::prose::say;
use bettler_core::table::{AttachedPlace, Table, TableCommand, TableRefusal};

use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room::SetUp;

/// A button names the match whose lobby made the offer.
pub(crate) async fn switch_game(cx: &Context<'_>, offered_in: Option<u32>) -> Result<Answer> {
    let handle = cx.table().await?;
    let table = &handle.current().table;
    table.check_host_in_lobby(cx.actor.player)?;
    let is_meant = |larger: &_| cx.parsed.game.is_none_or(|it| it == table.game || it == *larger);
    let larger = table.game.larger().ok_or(TableRefusal::NoLargerGame)?;
    if !is_meant(&larger) {
        return Err(Refusal::SwitchesOnlyTo(larger));
    } else if !home_allows_games(cx, table).await? {
        return Err(Refusal::NoGamesHere);
    }
    let defaults = SetUp::new(cx, larger, &table.server).await?.options(&[]).await?;
    cx.ask(&handle, TableCommand::Switch { defaults, offered_in }).await?;
    let locale = cx.locale.about(larger);
    let done = say!(locale, "done-switch", game = locale.of_game("title")).into();
    Ok(match table.attached(&cx.actor.place) {
        Some(_) => Answer::Done(done),
        None => cx.page(done),
    })
}

/// A switch opens a table of another game, which moderators may have ruled out meanwhile.
async fn home_allows_games(cx: &Context<'_>, table: &Table) -> Result<bool> {
    let Some(AttachedPlace { place, parent, server: Some(server), .. }) = table.places.first()
    else {
        return Ok(true);
    };
    Ok(cx.store.policy(server).await?.allows_games(place, parent.as_ref()))
}

/// Whether someone who finds `table` full is offered a switch. At one keyboard nobody is.
pub(super) async fn may_wait(cx: &Context<'_>, table: &Table) -> Result<bool> {
    let has_room = table.has_room_to_wait() && cx.locale.can(|it| it.other_places);
    Ok(has_room && home_allows_games(cx, table).await?)
}

/// If the actor's server takes no outsiders, those who wait in its lobbies get no seat either.
pub(crate) async fn shut_out_outsiders(cx: &Context<'_>) -> Result<()> {
    let server = cx.server();
    if !cx.store.policy(&server).await?.no_outsiders {
        return Ok(());
    }
    for id in cx.store.lobbies_in(&server).await? {
        let Some(handle) = cx.state.tables.find(id).await? else { continue };
        let table = &handle.current().table;
        if table.in_lobby().is_err() {
            continue;
        }
        let mut outsiders = Vec::new();
        for player in table.waiting.iter().map(|person| person.id) {
            if !came_from_its_server(table, player) && !cx.belongs_to_home(player, table).await? {
                outsiders.push(player);
            }
        }
        if !outsiders.is_empty() {
            cx.ask_each(&[handle], &TableCommand::ShutOut(outsiders), "shut-out").await?;
        }
    }
    Ok(())
}

fn came_from_its_server(table: &Table, player: PlayerId) -> bool {
    let mut own = table.places.iter().filter(|it| it.server.as_ref() == Some(&table.server));
    own.any(|attached| table.is_played_from(&attached.place, player))
}
