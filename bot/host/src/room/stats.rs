//! `stats`.

use bettler_core::ids::GameKind;
use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Answer, Text};
use bettler_core::prose::say;
use bettler_engine::Time;
use bettler_render::{Plot, Series};

use super::highscores::record;
use super::history::date;
use super::people;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::Board;

const POINTS_PLOTTED: i64 = 200;

pub(crate) async fn stats(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (store, locale) = (&cx.services.store, cx.locale);
    let player = match typed {
        "" => cx.profile.clone(),
        typed => people::find(cx, typed).await?.ok_or(Refusal::NoSuchPlayer)?,
    };
    let name = store.name_for(player.id, cx.readers()).await?.ok_or(Refusal::NoSuchPlayer)?;
    let (mut lines, mut series, mut courses) = (Vec::new(), Vec::new(), Vec::new());
    for game in GameKind::all() {
        let (locale, title) = (locale.about(game), locale.about(game).of_game("title"));
        for solo in [false, true] {
            let totals = store.own_totals(Board { game, server: None, solo }, player.id).await?;
            lines.extend(totals.map(|it| {
                say!(locale, "stats-line", game = title.clone(), solo, record = record(&it, locale))
            }));
        }
        let ratings = store.rating_history(player.id, game, POINTS_PLOTTED).await?;
        if let (Some((_, first)), Some((_, last))) = (ratings.first(), ratings.last()) {
            courses.push(say!(
                locale,
                "stats-course",
                game = title.clone(),
                first = *first,
                last = *last,
                count = ratings.len(),
                provisional = store.rating(player.id, game).await?.is_some_and(|it| it.provisional),
            ));
            let points = ratings.iter().map(|(at, rating)| (at.0, *rating as i32)).collect();
            series.push(Series { label: title.to_string(), points });
        }
    }
    let title = say!(locale, "stats", name = people::named(&player, locale));
    let record =
        if lines.is_empty() { say!(locale, "highscores-none") } else { Text::lines(lines) };
    let course = Text::lines(courses);

    let times = || series.iter().flat_map(|it| &it.points).map(|(at, _)| Time(*at));
    let picture = times().min().zip(times().max()).and_then(|(first, last)| {
        let (heading, caption) = (say!(locale, "stats-plot").to_string(), name);
        Picture::new(
            Plot { heading, caption, series, first: date(first), last: date(last) },
            &course,
            locale,
        )
    });
    let body =
        Unpainted { picture, ..Text::paragraphs([Text::lines([title, record]), course]).into() };
    Ok(Answer::Note(cx.services.outbox.draw(&body).await))
}
