//! `hint`: what the best computer would do in the actor's seat, and why. It shows in their hand.
//! `hint more` answers with the other moves, and what the computer has worked out.

use bettler_core::games::Coaching;
use bettler_core::port::{Answer, Text};
use bettler_core::settings::LimitedAction;
use bettler_core::table::{Hint, Table, TableCommand, TableRefusal, computer_rng};
use bettler_engine::search::Effort;
use bettler_engine::{Level, Seat};

use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(crate) async fn hint(cx: &Context<'_>, more: bool) -> Result<Answer> {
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
    let coaching = match question.hint.as_ref().and_then(|hint| hint.coaching.clone()) {
        Some(given) => *given,
        None => {
            // Otherwise the hand keeps the hint, and nobody has to think again.
            if more && !cx.locale.can(|it| it.scripted) {
                cx.allow(LimitedAction::Coaching)?;
            }
            think(cx, table, seat).await.ok_or(Refusal::NothingToDecide)?
        }
    };
    let hint = Hint::new(coaching);
    if more {
        return Ok(Answer::Private(cx.screen(&current).hint_in_full(&hint).into()));
    } else if cx.locale.can(|it| it.scripted) {
        return Ok(Answer::Private(cx.screen(&current).hint(&hint).into()));
    }
    let (prompt, draft) = (table.prompt_id(seat), question.draft.clone());
    cx.ask(&handle, TableCommand::Hint { prompt, draft, hint }).await?;
    cx.hand(&handle, Text::default(), true)
}

/// `None` if `seat` has nothing to decide.
async fn think(cx: &Context<'_>, table: &Table, seat: Seat) -> Option<Coaching> {
    let (chair, people) = (&table.chairs[seat.index()], table.seats_of_people());
    let coach = table.ongoing()?.game.coach(seat, Some(&chair.question()?.draft), None);
    let mut rng = computer_rng(table.seed, seat, [chair.prompts]);
    let work = move |effort: &Effort| coach(&Effort { people: &people, ..*effort }, &mut rng);
    cx.services.computers.think(table.game, Level::Expert, work).await?
}
