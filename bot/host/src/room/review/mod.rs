//! `review`: how a match went for the actor, and a page for each of their costliest mistakes.

mod judging;
mod mistake;
mod overview;

use bettler_core::command::{Button, Verb};
use bettler_core::games::Review;
use bettler_core::player::Profiles;
use bettler_core::port::{Answer, Text};
use bettler_core::prose::Locale;

use super::history::{find_match, match_id, profiles};
use super::replay::Steps;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::Played;

/// What every page is made from.
struct Pages<'a> {
    played: &'a Played,
    review: Review,
    profiles: Profiles,
    steps: Steps,
    locale: Locale<'a>,
    /// The match as the actor would type it.
    number: Text,
}

/// `typed` is the match, and the number of a mistake.
pub(crate) async fn review(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let mut words = typed.split_whitespace();
    let which = words.next().unwrap_or_default();
    let played = &find_match(cx, which).await?;
    if !played.game.mode().has_advice {
        return Err(Refusal::NoReviewOfRace);
    }
    let pages = Pages {
        played,
        review: judging::review_of(cx, played).await?,
        profiles: profiles(cx, played).await?,
        steps: Steps::of(&played.ending.record).ok_or(Refusal::NoReplay)?,
        locale: cx.locale.about(played.game),
        number: Text::plain(if which.is_empty() { "1" } else { which }),
    };
    let page = words.next().and_then(|word| word.trim_matches(['#', '.']).parse::<usize>().ok());
    let body = match page.unwrap_or(0).min(pages.review.worst.len()) {
        0 => pages.overview(),
        number => pages.mistake(number).ok_or(Refusal::NoReplay)?,
    };
    let content = cx.services.outbox.draw(&body).await;
    // The button that asks for a review is on a result, which must stay.
    Ok(if page.is_some() { cx.page(content) } else { Answer::Note(content) })
}

impl Pages<'_> {
    /// Leads to a mistake, or with 0 to the overview.
    fn button(&self, page: usize) -> Button {
        Button::of_room(Verb::Review, format!("{} {page}", match_id(self.played)))
    }
}
