//! The coach's word on the move that leads to a step of a replay.

use bettler_core::games::{Voice, move_words};
use bettler_core::port::Text;
use bettler_core::prose::{SeatNames, say};
use bettler_core::settings::LimitedAction;
use bettler_engine::Level;
use bettler_engine::search::Effort;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Steps;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room::history::own_moves;
use crate::store::Played;

/// The index of the move that leads to `step`, if a computer or the actor made it. What other people
/// chose is for their own reviews.
pub(super) async fn open_to_question(
    cx: &Context<'_>,
    played: &Played,
    steps: &Steps,
    step: usize,
) -> Result<Option<usize>> {
    let own = own_moves(cx, played).await?;
    let is_open = |index: &usize| {
        own.contains(index) || !played.ending.chosen_by.values().any(|it| it.contains(index))
    };
    Ok(steps.move_to(step).filter(|index| played.game.mode().has_advice && is_open(index)))
}

pub(super) async fn why(
    cx: &Context<'_>,
    played: &Played,
    steps: &Steps,
    index: usize,
    names: &SeatNames,
) -> Result<Text> {
    let (record, locale) = (&played.ending.record, cx.locale.about(played.game));
    let game =
        played.game.replay(&steps.cut(record, steps.before(index))).ok_or(Refusal::NoReplay)?;
    let (made, people) =
        (record.moves.get(index).ok_or(Refusal::NoReplay)?, played.ending.seats_of_people());
    let coach = game.coach(made.seat, None, Some(made.notation.clone()));
    let mut rng = ChaCha8Rng::seed_from_u64(index as u64);
    let work = move |effort: &Effort| coach(&Effort { people: &people, ..*effort }, &mut rng);
    // Another search might see a close case differently from the review.
    let mut coaching = cx.store.reviewed_mistake(cx.profile.id, played, index).await?;
    if coaching.is_none() {
        cx.allow(LimitedAction::Coaching)?;
        coaching = cx.services.computers.think(played.game, Level::Expert, work).await.flatten();
    }
    let (coaching, voice) = (coaching.ok_or(Refusal::Fault)?, Voice { names, locale });
    let (name, choice) = (names.name(made.seat), move_words(&made.notation));
    let asked = say!(locale, "replay-why", name, choice, why = voice.why(&coaching.subject));
    Ok(asked.with_lines(coaching.better.map(|better| {
        let choice = move_words(&better.appraisal.choice);
        say!(locale, "review-better", choice, why = voice.why(&better))
    })))
}
