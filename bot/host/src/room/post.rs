//! Posting for everyone in a place what would be an answer for the actor alone.

use bettler_core::message::{Address, Unpainted};
use bettler_core::port::Answer;
use bettler_core::prose::{Locale, say};
use bettler_core::settings::LimitedAction;
use bettler_render::Style;

use crate::connections::Access;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::TalkMessage;

/// Refuses unless the actor could write in their place, and a table could be shown there.
pub(crate) async fn may_post(cx: &Context<'_>) -> Result<()> {
    let place = &cx.actor.place;
    if cx.actor.direct {
        return Err(Refusal::PostInDirect);
    }
    cx.bans().await?;
    cx.may_show_a_table()?;
    cx.may(LimitedAction::Shout)?;
    let here = cx.state.tables.if_awake(cx.store.table_in(place).await?);
    if here.is_some_and(|it| it.table.needs_quiet()) {
        return Err(Refusal::TalkInRace);
    }
    match cx.services.connections.access(&cx.incoming.account, place).await {
        Access::Writes => Ok(()),
        _ => Err(Refusal::MayNotWrite),
    }
}

/// The place's language, and none of the actor's own choices.
pub(crate) fn post_locale<'a>(cx: &Context<'a>) -> Locale<'a> {
    cx.locale.speaking(cx.actor.language).with_style(Some(Style::default()))
}

/// Follows [`may_post`]. `body` must name only whom everyone in the place may know.
pub(crate) async fn post(cx: &Context<'_>, body: Unpainted) -> Result<Answer> {
    let here = Address::Place(cx.actor.place.clone());
    let message = TalkMessage::new(here, cx.profile.id, &body.content);
    cx.send_talk(vec![TalkMessage { in_full: Some(Box::new(body)), ..message }]).await?;
    cx.spend(LimitedAction::Shout);
    Ok(Answer::Done(say!(cx.locale, "done-post").into()))
}
