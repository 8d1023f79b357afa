//! Commands for a table that exists, other than joining it and making moves.

use bettler_core::command::Target;
use bettler_core::port::{Answer, Request, Text};
use bettler_core::prose::say;
use bettler_core::screen;
use bettler_core::settings::MAX_PASSWORD_CHARS;
use bettler_core::table::{
    AttachedPlace, CommittedTable, Origin, PasswordLock, Response, Stage, Table, TableCommand,
    TableRefusal,
};
use bettler_engine::Typed;

use super::target::resolve;
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};
use crate::request::{Context, password};
use crate::room;

/// The table that the request is for. Its failed sends to this place are tried again, since a
/// request from there suggests that the bot may post there again.
async fn find(cx: &Context<'_>) -> Result<TableHandle> {
    let table = cx.table().await?;
    cx.services.outbox.retry_in(table.current().table.id, &cx.actor.place);
    Ok(table)
}

/// Gives `table` the command. `done` chooses the message that confirms it, by the table as it is then.
async fn ask_and_report(
    cx: &Context<'_>,
    table: &TableHandle,
    command: TableCommand,
    done: impl FnOnce(&Table) -> &'static str,
) -> Result<Answer> {
    let response = cx.ask(table, command).await?;
    let table = &table.current().table;
    Ok(match response {
        Response::Proposed => note(cx, table, "done-vote"),
        _ => cx.done(table, say!(cx.locale.about(table.game), done(table))),
    })
}

fn note(cx: &Context, table: &Table, key: &str) -> Answer {
    Answer::Note(say!(cx.locale.about(table.game), key).into())
}

/// For a command that needs nothing but the message that confirms it.
pub(crate) async fn forward(
    cx: &Context<'_>,
    command: TableCommand,
    done: &'static str,
) -> Result<Answer> {
    ask_and_report(cx, &find(cx).await?, command, |_| done).await
}

pub(crate) async fn show_hand(cx: &Context<'_>) -> Result<Answer> {
    let table = find(cx).await?;
    room::end_lesson(cx).await?;
    cx.ask(&table, TableCommand::Hand).await?;
    cx.hand(&table, Text::default(), true)
}

pub(crate) async fn come_back(cx: &Context<'_>) -> Result<Answer> {
    let table = find(cx).await?;
    cx.state.check_room_at(cx.actor.player, &table.current().table).await?;
    cx.ask(&table, TableCommand::Back).await?;
    cx.hand(&table, Text::default(), true)
}

pub(crate) async fn start(cx: &Context<'_>, match_number: Option<u32>) -> Result<Answer> {
    let table = find(cx).await?;
    if match_number.is_some_and(|number| number != table.current().table.match_number) {
        return Err(TableRefusal::OldLobby.into());
    }
    let done = ask_and_report(cx, &table, TableCommand::Start, |_| "done-start").await?;
    let current = table.current();
    if !matches!(current.table.stage, Stage::Open) {
        return Ok(done);
    }
    let screen = cx.screen(&current);
    let waiting = current.table.seats().filter(|(_, chair)| !chair.is_ready());
    let names = Text::join(waiting.map(|(seat, _)| screen.names().name(seat)), ", ");
    let computers = current.table.people().count() < current.table.chairs.len();
    Ok(Answer::Note(say!(cx.locale, "start-waits", names, computers).into()))
}

pub(crate) async fn leave(cx: &Context<'_>) -> Result<Answer> {
    let table = find(cx).await?;
    let before = &table.current().table;
    let done = match before.ongoing().filter(|_| !before.is_waiting(cx.actor.player)) {
        Some(_) if before.closes_at().is_some() => "done-leave-kept",
        Some(play) if play.solo => "done-leave-solo",
        Some(_) => "done-leave-match",
        None => "done-leave",
    };
    ask_and_report(cx, &table, TableCommand::Leave, |_| done).await
}

pub(crate) async fn put_aside(cx: &Context<'_>) -> Result<Answer> {
    let table = cx.table().await?;
    cx.ask(&table, TableCommand::Aside).await?;
    let done = table.current().table.closes_at().map_or("done-aside", |_| "done-leave-kept");
    Ok(Answer::Menu(say!(cx.locale, done).into()))
}

pub(crate) async fn kick(cx: &Context<'_>, target: &Target) -> Result<Answer> {
    let table = find(cx).await?;
    let who = resolve(cx, &table.current(), target).await?;
    ask_and_report(cx, &table, TableCommand::Kick(who), |_| "done-kick").await
}

pub(crate) async fn admit(cx: &Context<'_>, target: &Target) -> Result<Answer> {
    let table = find(cx).await?;
    let current = table.current();
    let player = resolve(cx, &current, target).await?.player().ok_or(TableRefusal::NobodyWaits)?;
    cx.ask(&table, TableCommand::Admit(player)).await?;
    if current.table.in_lobby().is_ok() {
        return Ok(note(cx, &current.table, "done-admit-to-lobby"));
    }
    let done = [say!(cx.locale, "done-admit"), cx.screen(&current).with_one_more_seat()];
    Ok(Answer::Note(Text::lines(done).into()))
}

pub(crate) async fn switch_hints(cx: &Context<'_>, target: &Target) -> Result<Answer> {
    let table = find(cx).await?;
    let current = table.current();
    if !current.table.game.mode().has_advice {
        return Err(Refusal::NoHintsInRace);
    }
    let who = resolve(cx, &current, target).await?;
    let had = who.player().and_then(|it| current.table.person(it)).is_some_and(|it| it.hints);
    let done = if had { "done-hints-off" } else { "done-hints-on" };
    ask_and_report(cx, &table, TableCommand::Hints(who), |_| done).await
}

pub(crate) async fn pause(cx: &Context<'_>) -> Result<Answer> {
    let done = |table: &Table| match table.ongoing() {
        Some(play) if play.paused_at.is_none() => "done-pause-soon",
        _ => "done-pause",
    };
    ask_and_report(cx, &find(cx).await?, TableCommand::Pause, done).await
}

pub(crate) async fn stop(cx: &Context<'_>) -> Result<Answer> {
    let table = find(cx).await?;
    let response = cx.ask(&table, TableCommand::Stop).await?;
    let table = &table.current().table;
    let locale = cx.locale.about(table.game);
    let deal = locale.of_game("this-deal");
    Ok(match (response, table.ongoing()) {
        (Response::Proposed, _) => note(cx, table, "done-vote"),
        (_, Some(_)) => Answer::Note(say!(locale, "last-deal", deal).into()),
        (_, None) => cx.done(table, say!(locale, "done-stop")),
    })
}

/// In a match, closing means resigning, and has to be confirmed: in words, or by that match's button.
pub(crate) async fn close(
    cx: &Context<'_>,
    confirmed: bool,
    match_number: Option<u32>,
) -> Result<Answer> {
    let table = find(cx).await?;
    let sure = confirmed || match_number == Some(table.current().table.match_number);
    let done = |table: &Table| if table.play().is_some() { "done-resign" } else { "done-close" };
    match ask_and_report(cx, &table, TableCommand::Close { sure }, done).await {
        Err(Refusal::Table(TableRefusal::WouldResign)) => {
            let current = table.current();
            let is_elsewhere = cx.actor.direct || current.table.attached(&cx.actor.place).is_none();
            let question = cx.screen(&current).resignation_question(cx.actor.player, is_elsewhere);
            Ok(if is_elsewhere { Answer::Private(question) } else { Answer::Note(question) })
        }
        answer => answer,
    }
}

pub(crate) async fn rematch(cx: &Context<'_>) -> Result<Answer> {
    let table = find(cx).await?;
    let command = rematch_command(cx, &table.current()).await?;
    let done = ask_and_report(cx, &table, command, |_| "done-rematch").await?;
    let current = table.current();
    let own = current.table.person(cx.actor.player);
    Ok(match current.table.stage {
        Stage::Open if own.is_none() => note(cx, &current.table, "done-rematch-full"),
        // A hand in a channel can only be shown as an answer.
        Stage::Ongoing(_) if own.is_some_and(|person| person.panel.is_some()) => {
            cx.hand(&table, Text::default(), true)?
        }
        _ => done,
    })
}

/// Finds out which of the players and places have been taken by other tables since, and where
/// games are no longer allowed.
async fn rematch_command(cx: &Context<'_>, current: &CommittedTable) -> Result<TableCommand> {
    let (store, table) = (cx.store, &current.table);
    table.person(cx.actor.player).ok_or(TableRefusal::NotAtThisTable)?;
    cx.may_enter(table).await?;
    if !cx.games_are_allowed() {
        return Err(Refusal::NoGamesHere);
    }
    cx.state.check_room_at(cx.actor.player, table).await?;
    let (mut busy, mut taken) = (Vec::new(), Vec::new());
    for player in table.people().map(|person| person.id).collect::<Vec<_>>() {
        match cx.state.check_room_at(player, table).await {
            Ok(()) if table.is_slow() || player == cx.actor.player => {}
            Ok(()) => busy.extend(cx.state.awaits_a_fast_table(player).await?.then_some(player)),
            Err(Refusal::Fault) => return Err(Refusal::Fault),
            Err(_) => busy.push(player),
        }
    }
    if matches!(table.origin, Origin::Challenge | Origin::Seek) {
        busy.extend(store.blockers_of(cx.actor.player).await?);
        busy.extend(store.blocked_by(cx.actor.player).await?);
    }
    let places: Vec<_> = table.places.iter().map(|it| &it.place).collect();
    for place in places.into_iter().chain([&cx.actor.place]) {
        if store.table_in(place).await?.is_some_and(|id| id != table.id) {
            taken.push(place.clone());
        }
    }
    for AttachedPlace { place, parent, server, .. } in &table.places {
        if let Some(server) = server
            && !store.policy(server).await?.allows_games(place, parent.as_ref())
        {
            taken.push(place.clone());
        }
    }
    let scripted = cx.locale.can(|it| it.scripted).then(|| cx.state.new_seed());
    Ok(TableCommand::Rematch { scripted, busy, taken })
}

pub(crate) async fn show_table(cx: &Context<'_>) -> Result<Answer> {
    let current = find(cx).await?.current();
    let table = &current.table;
    // The field of a race stays where it is.
    let racing = table.ongoing().is_some() && table.game.mode().needs_quiet;
    let here = table.attached(&cx.actor.place).filter(|it| it.missing_permission.is_none());
    // The table's own message cannot go into a thread of its place, so that gets a copy.
    let here = here.filter(|it| cx.incoming.parent.as_ref() != Some(&it.place));
    Ok(match here.filter(|it| !racing && (it.direct.is_none() || table.in_lobby().is_ok())) {
        Some(attached) => {
            cx.services.outbox.resend(&cx.screen(&current).shown_in(attached), Text::default());
            Answer::Done(say!(cx.locale, "done-table").into())
        }
        None => {
            let copy = cx.services.outbox.draw(&cx.screen(&current).public()).await;
            if table.is_sought() { Answer::Private(copy) } else { Answer::Note(copy) }
        }
    })
}

/// Without `changes`, it shows the table's menu.
pub(crate) async fn options(cx: &Context<'_>, changes: &[(String, String)]) -> Result<Answer> {
    let table = &find(cx).await?;
    if !changes.is_empty() {
        let (changes, set_up) = (changes.to_vec(), &table.current().table);
        let rule_set = room::rule_set_in(cx.store, &changes, set_up.game, &set_up.server).await?;
        cx.ask(table, TableCommand::Set { changes, rule_set }).await?;
    }
    let current = table.current();
    let menu = screen::controls(&cx.screen(&current), &cx.actor, &cx.services.settings, cx.now());
    Ok(match (&cx.incoming.request, changes.is_empty()) {
        (_, true) => Answer::Note(menu),
        (Request::Press(_), false) => Answer::Menu(menu),
        (_, false) => cx.done(&current.table, say!(cx.locale, "done-options")),
    })
}

pub(crate) async fn set_password(cx: &Context<'_>) -> Result<Answer> {
    let table = &find(cx).await?;
    let current = table.current();
    current.table.check_host_in_lobby(cx.actor.player)?;
    let lock = match cx.form_value(MAX_PASSWORD_CHARS)? {
        None => return Ok(Answer::Form(screen::password_form(current.table.id, cx.locale))),
        Some(typed) if matches!(Typed::plain(typed).trim(), "" | "-") => PasswordLock::None,
        Some(typed) => PasswordLock::Hash(password::hash(typed).await.ok_or(Refusal::Fault)?),
    };
    let set = lock != PasswordLock::None;
    cx.ask(table, TableCommand::Lock(lock)).await?;
    Ok(Answer::Note(say!(cx.locale, "done-password", set).into()))
}
