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
    // The buttons leave out moves that do the same as another. One that takes several taps has none.
    let buttons = play.game.offer(seat, &question.draft, cx.locale).moves;
    let intents = buttons.iter().filter_map(|button| Intent::read(&button.notation));
    let mut distinct: Vec<_> = intents.filter_map(|it| completion(&last_move(it)?)).collect();
    distinct.retain(|it| legal.contains(it));
    // The game knows short forms, such as `qq`, that no label holds.
    let meant = play.game.interpret(seat, &question.draft, &format!("{name} {typed}")).ok();
    let meant = meant.filter(|_| !typed.is_empty()).and_then(|it| completion(&last_move(it)?));
    let meant = meant.filter(|meant| legal.contains(meant));
    let others = fitting(if distinct.is_empty() { legal } else { distinct }, typed).into_iter();
    Ok(meant.iter().cloned().chain(others.filter(|it| Some(it) != meant.as_ref())).collect())
}

fn last_move(intent: Intent) -> Option<String> {
    match intent {
        Intent::Moves(mut moves) => moves.pop(),
        Intent::Draft(draft) => draft.last_step().cloned(),
    }
}
