//! Moves in timed games, which are answered as quietly as the platform allows.

use bettler_core::games::{Draft, MoveRefusal};
use bettler_core::port::{Answer, Incoming, Request};
use bettler_core::prose::{Locale, say};
use bettler_core::table::{Attempt, CommittedTable, TableCommand, TableRefusal};

use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};
use crate::request::{Context, State};
use crate::store::StoreError;

/// Longer lines are chat, and not worth a look at the database.
const LONGEST_MOVE_CHARS: usize = 40;

/// Whether a line of chat is a move of someone who is racing in that place.
pub(crate) async fn is_race_move(
    state: &State,
    incoming: &Incoming,
    line: &str,
) -> Result<bool, StoreError> {
    let short = line.chars().nth(LONGEST_MOVE_CHARS).is_none();
    let id = if short { state.services.store.table_in(&incoming.place).await? } else { None };
    let Some(current) = state.tables.if_awake(id) else { return Ok(false) };
    let CommittedTable { table, profiles, .. } = &*current;
    let race = table.running().filter(|_| table.game.mode().is_real_time);
    let is_writer = |id| profiles.get(id).is_some_and(|it| it.account == incoming.account);
    let seat = table.seats().find(|(_, it)| it.player().is_some_and(|it| is_writer(it.id)));
    let (Some(play), Some((seat, _))) = (race, seat) else { return Ok(false) };
    let meant = play.game.interpret(seat, &Draft::default(), line).ok().map(|it| it.to_string());
    // Moves such as `resign` need the prefix, so that plain chat never makes them.
    let prefixed = play.game.offer(seat, &Draft::default(), Locale::neutral()).fixed;
    Ok(meant.is_some_and(|meant| prefixed.iter().all(|offered| offered.notation != meant)))
}

pub(super) async fn make_move(
    cx: &Context<'_>,
    handle: &TableHandle,
    attempt: &Attempt,
) -> Result<Answer> {
    use MoveRefusal::{Ignored, Rule};
    use TableRefusal::{MatchOver, Move};
    let current = handle.current();
    let seat = current.table.seat_of(cx.actor.player).ok_or(TableRefusal::NotAtThisTable)?;
    cx.await_delivery(&cx.screen(&current).narrator_part(seat)).await;
    // Any answer in the place would move the field under the players' fingers.
    match (cx.ask(handle, TableCommand::Move(attempt.clone())).await, &cx.incoming.request) {
        (Ok(_), Request::Command { .. }) => Ok(Answer::Done(say!(cx.locale, "done-move").into())),
        (Err(refusal), Request::Command { .. }) => Err(refusal),
        (Ok(_) | Err(Refusal::Table(Move(Ignored))), _) => Ok(Answer::Silent),
        (Err(Refusal::Table(Move(Rule(_)) | MatchOver)), Request::Press(_)) => Ok(Answer::Silent),
        (Err(refusal), _) => Err(refusal),
    }
}
