//! `hint`: what the best computer would do in the actor's seat, and why. It shows in their hand.

use bettler_core::games::ComputerMove;
use bettler_core::port::{Answer, Text};
use bettler_core::table::{Hint, Table, TableCommand, TableRefusal, computer_rng};
use bettler_engine::Seat;

use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(crate) async fn hint(cx: &Context<'_>) -> Result<Answer> {
    let handle = cx.table().await?;
    let current = handle.current();
    let table = &current.table;
    let seat = table.seat_of(cx.profile.id).ok_or(TableRefusal::NotAtThisTable)?;
    table.in_play()?;
    if let Some(own) =
        table.person(cx.profile.id).filter(|it| it.platform != cx.actor.place.platform)
    {
        return Err(Refusal::OtherPlatform(cx.services.label_of(&own.platform)));
    }
    if table.is_arranged() {
        return Err(TableRefusal::Arranged.into());
    } else if !table.gives_hints(seat) {
        let has_advice = table.game.mode().has_advice;
        return Err(if has_advice { Refusal::NoHints } else { Refusal::NoHintsInRace });
    }
    let question = table.chairs[seat.index()].question().ok_or(Refusal::NothingToDecide)?;
    let best = best_move(cx, table, seat).await.ok_or(Refusal::NothingToDecide)?;
    let hint = Hint { notation: best.notation, reason: best.reason };
    if cx.locale.can(|it| it.scripted) {
        return Ok(Answer::Private(cx.screen(&current).hint(&hint).into()));
    }
    let (prompt, draft) = (table.prompt_id(seat), question.draft.clone());
    cx.ask(&handle, TableCommand::Hint { prompt, draft, hint }).await?;
    cx.hand(&handle, Text::default(), true)
}

/// `None` if `seat` has nothing to decide. Asking again gives the same, unless the load has changed.
async fn best_move(cx: &Context<'_>, table: &Table, seat: Seat) -> Option<ComputerMove> {
    let (chair, level) = (&table.chairs[seat.index()], *table.game.levels().last()?);
    let advise = table.ongoing()?.game.adviser(seat, Some(&chair.question()?.draft), level);
    let mut rng = computer_rng(table.seed, seat, [chair.prompts]);
    cx.services.computers.think(table.game, level, move |effort| advise(effort, &mut rng)).await?
}
