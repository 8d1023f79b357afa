//! Moves, and typed text that turns out to be none.

use bettler_core::command::{CommandRefusal, Suggestion, looks_familiar, names_a_move};
use bettler_core::games::MoveRefusal;
use bettler_core::ids::GameKind;
use bettler_core::port::{Abilities, Answer, CommandStyle, Request, Text};
use bettler_core::prose::say;
use bettler_core::screen;
use bettler_core::table::{Attempt, Response, TableCommand, TableRefusal};
use bettler_engine::Misread;

use super::race;
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room;

pub(crate) async fn make_move(cx: &Context<'_>, attempt: &Attempt) -> Result<Answer> {
    let line = attempt.text();
    if cx.named_table().is_none()
        && cx.profile.preferences.lesson.is_some()
        && !room::is_at_table(cx).await?
        && let Some(answer) = room::typed_in_lesson(cx, line).await
    {
        return with_waiting_tables(cx, answer?, "lesson-table-waits").await;
    }
    if cx.named_table().is_none()
        && let Some(answer) = room::typed_in_retry(cx, line).await?
    {
        return with_waiting_tables(cx, answer, "retry-table-waits").await;
    }
    let table = match cx.table().await {
        Ok(table) => table,
        Err(refusal) => return without_a_match(cx, refusal, line, None).await,
    };
    let game = table.current().table.game;
    let is_explained = |it: &_| matches!(it, MoveRefusal::Misread(_) | MoveRefusal::Rule(_));
    let refusal = match try_move(cx, &table, attempt).await {
        Ok(answer) => return Ok(answer),
        Err(Refusal::Table(TableRefusal::Move(why))) if is_explained(&why) => why,
        Err(refusal) => return without_a_match(cx, refusal, line, Some(game)).await,
    };
    let (current, locale) = (table.current(), cx.locale.about(game));
    let screen = cx.screen(&current);
    let seated = current.table.seat_of(cx.actor.player).map(|seat| (&screen, seat));
    let text = match refusal {
        MoveRefusal::Misread(Misread::NoMove) if is_for_another_bot(cx, line) => {
            return Ok(Answer::Silent);
        }
        MoveRefusal::Misread(Misread::NoMove) => {
            let nearest = Suggestion::for_typo(line, cx.parsed.game, Some(game), cx.locale);
            screen::command_refusal(&CommandRefusal::UnknownCommand(nearest), seated, locale)
        }
        refusal => screen::move_refusal(&refusal, seated, locale),
    };
    Ok(Answer::Private(text.into()))
}

/// Adds to an `answer` that is for no table the message `how` to get to one that waits meanwhile.
async fn with_waiting_tables(cx: &Context<'_>, mut answer: Answer, how: &str) -> Result<Answer> {
    let waits = |table: &TableHandle| table.current().table.waits_for(cx.actor.player);
    if let Answer::Note(note) | Answer::Private(note) | Answer::Menu(note) = &mut answer
        && cx.seated_tables().await?.iter().any(waits)
    {
        note.foot = Text::paragraphs([note.foot.clone(), say!(cx.locale, how)]);
    }
    Ok(answer)
}

async fn try_move(cx: &Context<'_>, handle: &TableHandle, attempt: &Attempt) -> Result<Answer> {
    let current = handle.current();
    if current.table.is_waiting(cx.actor.player) {
        return Err(TableRefusal::Waiting.into());
    } else if current.table.game.mode().is_real_time {
        return race::make_move(cx, handle, attempt).await;
    }
    let person = current.table.person(cx.actor.player).ok_or(TableRefusal::NotAtThisTable)?;
    let typed = matches!(attempt, Attempt::Typed(_));
    if typed {
        cx.await_delivery(&screen::hand_part(&current.table, person)).await;
    }
    let note = match cx.ask(handle, TableCommand::Move(attempt.clone())).await? {
        Response::Stale => say!(cx.locale, "stale", typed),
        Response::Done | Response::Proposed | Response::Hand => Text::default(),
    };
    let wanted = !note.is_empty();
    cx.hand(handle, note, wanted)
}

/// Bots share a prefix, so a word in a shared place that is nothing like ours is left alone.
fn is_for_another_bot(cx: &Context, line: &str) -> bool {
    let has_prefix =
        |it: &Abilities| matches!(it.commands, CommandStyle::Typed(prefix) if !prefix.is_empty());
    let maybe_not_ours = !cx.actor.direct && cx.parsed.game.is_none();
    cx.locale.can(has_prefix) && maybe_not_ours && !looks_familiar(line)
}

/// Answers a move for which there is no match in play. `game` is that of the actor's table.
async fn without_a_match(
    cx: &Context<'_>,
    refusal: Refusal,
    line: &str,
    game: Option<GameKind>,
) -> Result<Answer> {
    use TableRefusal::{Closed, MatchOver, NotAtThisTable, NotStarted, OldLobby, SeatedElsewhere};
    match refusal {
        Refusal::NotSeated | Refusal::OtherTableHere => {}
        Refusal::Table(
            NotAtThisTable | NotStarted | MatchOver | Closed | OldLobby | SeatedElsewhere,
        ) => {}
        _ => return Err(refusal),
    }
    if matches!(cx.incoming.request, Request::Text(_)) {
        let nearest = Suggestion::for_typo(line, cx.parsed.game, game, cx.locale);
        return match (nearest.filter(|_| !names_a_move(line)), refusal) {
            (Some(_), _) => Err(CommandRefusal::UnknownCommand(nearest).into()),
            (None, _) if is_for_another_bot(cx, line) => Ok(Answer::Silent),
            (None, Refusal::NotSeated) => Ok(Answer::Note(room::greeting(cx.locale))),
            (None, refusal) => Err(refusal),
        };
    }
    if !matches!(cx.incoming.request, Request::Press(_)) {
        return Err(refusal);
    }
    // An old button of someone who now plays at one other table gets the hand that they have there.
    let seated = <[_; 1]>::try_from(cx.seated_tables().await?).ok().map(|[table]| table);
    let table = seated.filter(|it| it.current().table.ongoing().is_some()).ok_or(refusal)?;
    cx.ask(&table, TableCommand::Hand).await?;
    cx.hand(&table, say!(cx.locale, "stale", typed = false), true)
}
