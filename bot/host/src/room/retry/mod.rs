//! `retry`: the actor plays a deal of a finished match on from one of their decisions, against
//! computers and for no score. How far they are is kept in their preferences.

mod attempt;
mod pages;

use std::time::Duration;

use bettler_core::games::{Draft, Intent, MoveRefusal};
use bettler_core::player::Retry;
use bettler_core::port::{Answer, Text};
use bettler_engine::Misread;

use super::history::find_match;
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use attempt::Attempt;

/// Later, a typed move is more likely meant for a slow table.
const TYPING_LAPSES_AFTER: Duration = Duration::from_secs(15 * 60);

/// `typed` is the match and the step. A move's button adds how many moves it comes after, and itself.
pub(crate) async fn retry(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let mut words = typed.splitn(4, ' ');
    let played = find_match(cx, words.next().unwrap_or_default()).await?;
    if !played.game.mode().has_advice {
        return Err(Refusal::NoReviewOfRace);
    }
    let mut number =
        || words.next().and_then(|it| it.trim_matches(['#', '.']).parse::<usize>().ok());
    let (step, after) = (number().ok_or(Refusal::NoDecisionThere)?, number());
    let begun = Retry {
        table: played.table,
        match_number: played.ending.match_number,
        step,
        moves: Vec::new(),
        shown_at: None,
    };
    let Some((after, intent)) = after.zip(words.next().and_then(Intent::read)) else {
        if !cx.locale.can(|it| it.buttons) && is_playing(cx).await? {
            return Err(Refusal::RetryAtTable);
        }
        return Attempt::new(cx, played, begun)
            .await?
            .show(&Draft::default(), Text::default())
            .await;
    };
    let is_this = |it: &Retry| {
        (it.table, it.match_number, it.step) == (begun.table, begun.match_number, step)
    };
    let stored = cx.profile.preferences.retry.clone().filter(is_this);
    let retry = stored.or((after == 0).then_some(begun)).ok_or(Refusal::OldRetry)?;
    let attempt = Attempt::new(cx, played, retry).await?;
    // A button for an earlier position plays nothing.
    match attempt.retry.moves.len() == after {
        true => attempt.answer(intent).await,
        false => attempt.show(&Draft::default(), Text::default()).await,
    }
}

/// A typed move that is for no table. `None` unless the actor is trying a deal again.
pub(crate) async fn typed_in_retry(cx: &Context<'_>, typed: &str) -> Result<Option<Answer>> {
    // A terminal has no other place for it.
    let is_held_here = cx.is_private() || !cx.locale.can(|it| it.other_places);
    let retry = cx.profile.preferences.retry.clone().filter(|_| is_held_here);
    let Some((shown_at, retry)) = retry.and_then(|it| Some((it.shown_at?, it))) else {
        return Ok(None);
    };
    let played = cx.store.own_match(cx.profile.id, retry.table, retry.match_number).await?;
    let played = played.filter(|it| cx.parsed.game.is_none_or(|game| game == it.game));
    let (Some(played), false) = (played, is_playing(cx).await?) else { return Ok(None) };
    let attempt = Attempt::new(cx, played, retry).await?;
    let read = attempt.game.interpret(attempt.seat, &Draft::default(), typed);
    if cx.now().since(shown_at) >= TYPING_LAPSES_AFTER {
        if !read.as_ref().is_ok_and(|intent| attempt.allows(intent)) {
            return Ok(None);
        } else if !cx.seated_tables().await?.is_empty() {
            // A move at a table cannot be taken back, so neither gets it.
            super::end_lesson(cx).await?;
            return Err(Refusal::RetryOrTable);
        }
    }
    match read {
        Ok(intent) => attempt.answer(intent).await.map(Some),
        Err(Misread::NoMove) => Ok(None),
        Err(misread) => Ok(Some(attempt.refuse(&MoveRefusal::Misread(misread)))),
    }
}

/// Whether what the actor types is for a table. Where moves can only be typed, slow tables wait.
async fn is_playing(cx: &Context<'_>) -> Result<bool> {
    let is_played = |it: &TableHandle| {
        let table = &it.current().table;
        table.ongoing().is_some() && (cx.locale.can(|it| it.buttons) || !table.is_slow())
    };
    Ok(cx.seated_tables().await?.iter().any(is_played))
}
