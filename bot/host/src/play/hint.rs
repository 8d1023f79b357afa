//! `hint`: what the best computer would do in the actor's seat, and why.

use bettler_core::games::{ComputerMove, move_words};
use bettler_core::port::Answer;
use bettler_core::prose::say;
use bettler_core::table::{Table, TableRefusal, computer_rng};
use bettler_engine::Seat;

use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(crate) async fn hint(cx: &Context<'_>) -> Result<Answer> {
    let current = cx.table().await?.current();
    let (table, locale) = (&current.table, cx.locale.about(current.table.game));
    let seat = table.seat_of(cx.profile.id).ok_or(TableRefusal::NotAtThisTable)?;
    table.in_play()?;
    if !table.gives_hints(seat) {
        let has_advice = table.game.mode().has_advice;
        return Err(if has_advice { Refusal::NoHints } else { Refusal::NoHintsInRace });
    }
    let best = best_move(cx, table, seat).await.ok_or(Refusal::NothingToDecide)?;
    let (choice, why) = (move_words(&best.notation), table.game.reason(&best.reason, locale));
    Ok(Answer::Private(say!(locale, "hint", choice, why).into()))
}

/// `None` if `seat` has nothing to decide. Asking again gives the same, unless the load has changed.
async fn best_move(cx: &Context<'_>, table: &Table, seat: Seat) -> Option<ComputerMove> {
    let (chair, level) = (&table.chairs[seat.index()], *table.game.levels().last()?);
    let advise = table.ongoing()?.game.adviser(seat, Some(&chair.question()?.draft), level);
    let mut rng = computer_rng(table.seed, seat, [chair.prompts]);
    cx.services.computers.think(table.game, level, move |effort| advise(effort, &mut rng)).await?
}
