//! `club season`.

use bettler_core::club::{ClubRefusal, Listing, MOST_SEASONS, Season, SeasonWish, season_file};
use bettler_core::command::{Fields, Verb};
use bettler_core::port::{Answer, Text};
use bettler_core::prose::{likeness, say};

use super::find::{check_organises, server};
use super::standings::{file, paged};
use crate::refusal::{Refusal, Result};
use crate::request::Context;

const OTHERS_NAMED: usize = 8;

/// Shows a season, or with dates sets one up. One that is over cannot be changed or removed.
pub(crate) async fn season(cx: &Context<'_>, given: &Fields) -> Result<Answer> {
    let (server, wish, now) = (server(cx)?, SeasonWish::read(given), cx.now());
    cx.bans().await?;
    let seasons = cx.store.seasons(server).await?;
    let named = |name: &str| {
        seasons
            .iter()
            .find(|it| likeness(&it.name) == likeness(name) || it.key() == name.to_uppercase())
    };
    let current = seasons.iter().find(|season| season.begins <= now).or(seasons.last());
    let found = if wish.name.is_empty() && !wish.removes { current } else { named(&wish.name) };
    let found = found.cloned().ok_or(ClubRefusal::NoSeason { has_others: !seasons.is_empty() });
    if !wish.defines_one() && !wish.removes {
        return show(cx, server, &found?, &seasons, &wish).await;
    }
    check_organises(cx, server).await?;
    let season = match wish.removes {
        true => found?,
        false => wish.season(&cx.policy.zone.clone().unwrap_or_default(), now)?,
    };
    match named(&season.name) {
        Some(old) if old.ends <= now && !cx.store.season_nights(server, old).await?.is_empty() => {
            return Err(ClubRefusal::SeasonIsOver.into());
        }
        None if seasons.len() >= MOST_SEASONS => return Err(Refusal::ListFull),
        _ => {}
    }
    let mut changes = cx.changes();
    if wish.removes {
        changes.remove_season(server, &season)
    } else {
        changes.save_season(server, &season)
    }
    cx.state.commit(changes).await?;
    match wish.removes {
        true => Ok(Answer::Note(
            say!(cx.locale, "done-club-season-removed", name = Text::quoted(season.name)).into(),
        )),
        false => show(cx, server, &season, &seasons, &wish).await,
    }
}

async fn show(
    cx: &Context<'_>,
    server: &str,
    season: &Season,
    all: &[Season],
    wish: &SeasonWish,
) -> Result<Answer> {
    let (roster, locale) = (cx.store.season_roster(server, season).await?, cx.locale);
    let mut nights = cx.store.season_nights(server, season).await?;
    for line in nights.iter_mut().flatten() {
        line.player = roster.merged.get(&line.player).copied().unwrap_or(line.player);
    }
    let lines = season.standings(&nights);
    if wish.exports {
        return Ok(file(cx, season_file(season, &lines, &roster, locale)));
    }
    let others = all.iter().filter(|other| other.key() != season.key()).take(OTHERS_NAMED);
    let others = Text::join(others.map(|other| Text::quoted(&other.name)), ", ");
    let others = (!others.is_empty()).then(|| say!(locale, "club-other-seasons", others));
    let listing =
        Listing::of_season(season, (&lines, nights.len()), &roster, locale).with_note(others);
    Ok(paged(cx, &listing, wish.page, (Verb::ClubSeason, "season", &season.key())).await)
}
