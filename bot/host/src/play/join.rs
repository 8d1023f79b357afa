//! `join`, `ready` and `watch`.

use std::ops::ControlFlow;

use bettler_core::command::Verb;
use bettler_core::port::{Answer, Content, Emphasis, Span, Text};
use bettler_core::prose::say;
use bettler_core::screen;
use bettler_core::settings::{LimitedAction, MAX_PASSWORD_CHARS};
use bettler_core::table::{
    CommittedTable, PasswordLock, Response, Table, TableCommand, TableRefusal,
};

use super::switch::may_wait;
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};
use crate::request::{Context, password};

/// Without a `code`, the table is that of the button or of this place.
pub(crate) async fn join(cx: &Context<'_>, code: &str) -> Result<Answer> {
    let by_code = cx.named_table().is_none() && !code.is_empty();
    let table = if by_code { cx.table_with_code(code).await? } else { cx.table().await? };
    sit_down(cx, &table, None).await
}

/// Someone who says they are ready without having joined is seated too.
pub(crate) async fn ready(cx: &Context<'_>, match_number: Option<u32>) -> Result<Answer> {
    let table = cx.table().await?;
    sit_down(cx, &table, match_number.or(Some(table.current().table.match_number))).await
}

async fn sit_down(
    cx: &Context<'_>,
    handle: &TableHandle,
    ready_for: Option<u32>,
) -> Result<Answer> {
    let current = handle.current();
    let (locale, player) = (cx.locale.about(current.table.game), cx.actor.player);
    let table = &current.table;
    let known = table.person(player).is_some();
    if !(known && table.ongoing().is_some()) {
        check_has_room(cx, table).await?;
    }
    cx.may_enter(table).await?;
    cx.state.check_room_at(player, table).await?;
    if !cx.is_on_this_platform(&current) {
        cx.check_send_budget()?;
    }
    let key = match unlock(cx, table, Verb::Join).await? {
        ControlFlow::Continue(key) => key,
        ControlFlow::Break(form) => return Ok(form),
    };
    let new_place =
        table.attached(&cx.actor.place).is_none() && (table.in_lobby().is_ok() || !known);
    let wanted = new_place
        && (ready_for.is_none() || !known)
        && cx.incoming.missing_permissions.is_empty()
        && cx.games_are_allowed();
    let attach = wanted && cx.clear_place().await?;
    let join = TableCommand::Join { key: key.clone(), attach, ready_for };
    let response = match cx.ask(handle, join).await {
        Err(Refusal::Table(TableRefusal::Full))
            if may_wait(cx, &handle.current().table).await? =>
        {
            let unheard_by = cx.store.blockers_of(player).await?;
            cx.ask(handle, TableCommand::AskForSeat { key, attach, unheard_by }).await?
        }
        response => response?,
    };
    if response == Response::Hand {
        return cx.hand(handle, Text::default(), true);
    }

    let current = handle.current();
    let table = &current.table;
    if table.is_waiting(player) && table.in_lobby().is_ok() {
        let ways = cx.screen(&current).ways_to_seat(player, false);
        Ok(Answer::Note(say!(locale, "done-wait-in-lobby", ways).into()))
    } else if table.is_waiting(player) {
        let asks = table.asking_for_seats().contains(&player);
        Ok(Answer::Note(say!(locale, "done-wait", asks).into()))
    } else if ready_for.is_some() && table.person(player).is_some_and(|it| it.ready.is_some()) {
        Ok(cx.done(table, say!(locale, "done-ready")))
    } else if table.attached(&cx.actor.place).is_none() {
        Ok(Answer::Note(joined_from_afar(cx, &current)))
    } else if known {
        Ok(Answer::Note(say!(locale, "already-seated").into()))
    } else {
        Ok(Answer::Done(say!(locale, "done-join").into()))
    }
}

/// Refuses if the actor could neither sit down at `table` nor wait there.
async fn check_has_room(cx: &Context<'_>, table: &Table) -> Result<()> {
    match table.check_may_join(cx.actor.player) {
        Err(TableRefusal::Full) if may_wait(cx, table).await? => Ok(()),
        checked => Ok(checked?),
    }
}

/// For someone who has joined from a place where the table is not shown.
fn joined_from_afar(cx: &Context, current: &CommittedTable) -> Content {
    let (table, screen) = (&current.table, cx.screen(current));
    let locale = cx.locale.about(table.game);
    let home = table.places.iter().find(|it| it.place.platform == cx.actor.place.platform);
    let home = home.map(|it| Text::from(Span::Place(it.place.clone())));
    let place = home.unwrap_or_else(|| say!(locale, "other-place"));
    let joined = say!(locale, "joined-from-afar", table = screen.title(), place);
    let seal = say!(locale, "lobby-seal", hash = Text::plain(table.seed.hash()));
    let ready = screen.lobby_button(Verb::Ready, "button-ready", Emphasis::Go);
    Content::from(Text::paragraphs([joined, seal])).with_actions(vec![ready])
}

pub(crate) async fn watch(cx: &Context<'_>, code: &str) -> Result<Answer> {
    let handle = match cx.named_table() {
        Some(id) => cx.state.tables.get(id).await?,
        None => cx.table_with_code(code).await?,
    };
    let current = handle.current();
    cx.may_enter(&current.table).await?;
    if current.table.attached(&cx.actor.place).is_some() {
        return Err(Refusal::ShownHere);
    }
    cx.may_show_a_table()?;
    if !cx.is_on_this_platform(&current) {
        cx.check_send_budget()?;
    }
    let key = match unlock(cx, &current.table, Verb::Watch).await? {
        ControlFlow::Continue(key) => key,
        ControlFlow::Break(form) => return Ok(form),
    };
    if !cx.clear_place().await? {
        return Err(TableRefusal::PlaceTaken.into());
    }
    cx.ask(&handle, TableCommand::Watch { key }).await?;
    Ok(Answer::Note(say!(cx.locale, "done-watch").into()))
}

/// Continues with the hash that the actor's password matches, if they need one, or breaks to ask.
async fn unlock(
    cx: &Context<'_>,
    table: &Table,
    verb: Verb,
) -> Result<ControlFlow<Answer, Option<String>>> {
    let (PasswordLock::Hash(hash), None) = (&table.lock, table.anyone(cx.actor.player)) else {
        return Ok(ControlFlow::Continue(None));
    };
    cx.may(LimitedAction::Guess)?;
    let Some(typed) = cx.form_value(MAX_PASSWORD_CHARS)? else {
        let form = screen::unlock_form(verb, table.id, cx.locale);
        return Ok(ControlFlow::Break(Answer::Form(form)));
    };
    if password::matches(typed, hash).await {
        return Ok(ControlFlow::Continue(Some(hash.clone())));
    }
    cx.spend(LimitedAction::Guess);
    Err(Refusal::WrongPassword(verb, table.id))
}
