//! The legal moves of the actor's own seat.

use bettler_core::games::{Intent, move_words};
use bettler_core::port::Completion;
use bettler_core::table::TableRefusal;

use super::fitting;
use crate::refusal::{Refusal, Result};
use crate::request::Context;

/// What may follow the word `name`, in the decision that the actor has before them.
pub(super) async fn moves(cx: &Context<'_>, name: &str, typed: &str) -> Result<Vec<Completion>> {
    let current = cx.table().await?.current();
    let table = &current.table;
    let seat = table.seat_of(cx.profile.id).ok_or(TableRefusal::NotAtThisTable)?;
    let chair = &table.chairs[seat.index()];
    // A linked account on another platform does not reach the seat.
    let is_own = chair.player().is_some_and(|it| it.platform == cx.actor.place.platform);
    let asked = table.running().zip(chair.question()).filter(|_| is_own);
    let (play, question) = asked.ok_or(Refusal::NothingToDecide)?;

    let mut drafted = play.game.clone();
    for step in question.draft.steps() {
        drafted.act(seat, step, None, cx.now()).map_err(TableRefusal::Move)?;
    }
    let completion = |notation: &String| {
        let rest = notation.strip_prefix(name)?.strip_prefix(' ')?;
        Some(Completion { label: move_words(rest), value: rest.to_lowercase() })
    };
    let legal: Vec<_> = drafted.choices(seat).iter().filter_map(completion).collect();
    // The game knows short forms, such as `qq`, that no label holds.
    let meant = match play.game.interpret(seat, &question.draft, &format!("{name} {typed}")) {
        Ok(Intent::Moves(moves)) if !typed.is_empty() => moves.last().and_then(completion),
        _ => None,
    };
    let meant = meant.filter(|meant| legal.contains(meant));
    let others = fitting(legal, typed).into_iter().filter(|it| Some(it) != meant.as_ref());
    Ok(meant.iter().cloned().chain(others).collect())
}
