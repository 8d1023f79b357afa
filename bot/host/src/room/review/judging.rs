//! Has the coach go through a match, once.

use bettler_core::games::{Decision, Review};
use bettler_core::settings::LimitedAction;
use bettler_engine::Level;
use bettler_engine::search::Effort;
use futures::StreamExt;

use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room::history::own_moves;
use crate::store::Played;

/// So many pieces are thought about at once. Each waits for its turn among the computers' moves,
/// and holds a core for about as long as one of those.
const AT_ONCE: usize = 2;
const DECISIONS_A_PIECE: usize = 4;

pub(super) async fn review_of(cx: &Context<'_>, played: &Played) -> Result<Review> {
    if let Some(review) = cx.store.review(cx.profile.id, played).await? {
        return Ok(review);
    }
    cx.allow(LimitedAction::Review)?;
    let (game, record) = (played.game, &played.ending.record);
    let mut decisions = game.decisions(record, &own_moves(cx, played).await?).into_iter();
    let piece = || {
        Some(Vec::from_iter(decisions.by_ref().take(DECISIONS_A_PIECE))).filter(|it| !it.is_empty())
    };
    let percent = cx.services.settings.effort.min(100);
    let judge = |piece: Vec<Decision>| {
        let people = played.ending.seats_of_people();
        cx.services.computers.think(game, Level::Expert, move |effort| {
            let effort = Effort { people: &people, ..*effort };
            Vec::from_iter(piece.iter().filter_map(|decision| decision.judge(&effort, percent)))
        })
    };
    let pieces = Vec::from_iter(std::iter::from_fn(piece).map(judge));
    let judged: Vec<_> = futures::stream::iter(pieces).buffered(AT_ONCE).collect().await;
    let judged = judged.into_iter().collect::<Option<Vec<_>>>().ok_or(Refusal::Fault)?;
    let review = Review::of(judged.concat(), &game.deal_outcomes(record));
    cx.store.save_review(cx.profile.id, played, &review).await?;
    Ok(review)
}
