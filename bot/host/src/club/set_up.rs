//! `club night` and `club league`.

use bettler_core::club::{ClubRefusal, MOST_NIGHTS_PER_SERVER, Night, SetUp, Start, night_fields};
use bettler_core::command::Fields;
use bettler_core::port::{Answer, PlaceKind};
use bettler_core::prose::say;
use bettler_core::table::PlaceSpec;

use super::director::draw;
use super::find::{check_organises, server};
use super::held::add_night;
use crate::refusal::Result;
use crate::request::Context;
use crate::room;

pub(crate) async fn set_up(cx: &Context<'_>, given: &Fields, is_league: bool) -> Result<Answer> {
    let (server, now) = (server(cx)?, cx.now());
    check_organises(cx, server).await?;
    cx.may_show_a_table()?;
    let wish = SetUp::read(&night_fields(given), is_league)?;
    let game = wish.game.or(cx.parsed.game).filter(|game| game.deals_option().is_some());
    let game = game.ok_or(ClubRefusal::NoSuchGame)?;
    let options = room::SetUp::new(cx, game, server).await?.options(&wish.changes).await?;
    let format = wish.format(game, options)?;
    let start = Start::read(&wish.start, cx.policy.zone.as_ref(), now)?;

    // New nights take turns, so that two cannot get into one place.
    let _alone = cx.state.nights.lock(0).await;
    if cx.store.nights_in(&cx.actor.place).await?.iter().any(|night| night.is_open) {
        return Err(ClubRefusal::OneAtATime.into());
    } else if cx.store.open_nights_of_server(server).await?.len() >= MOST_NIGHTS_PER_SERVER {
        return Err(ClubRefusal::TooManyNights.into());
    }
    let (home, zone) = (PlaceSpec::of(&cx.actor), cx.policy.zone.clone().unwrap_or_default());
    let mut night = Night::new(draw(cx.state).await?, format, home, (start, zone), now);
    night.name = wish.name;
    night.threads_in = (cx.incoming.kind == PlaceKind::Threaded).then(|| cx.actor.place.clone());
    let mut changes = cx.changes();
    add_night(cx.state, &mut changes, &night);
    cx.state.commit(changes).await?;
    Ok(Answer::Done(say!(cx.locale, "done-club-night").into()))
}
