//! `stats`.

use bettler_core::ids::GameKind;
use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Answer, Text};
use bettler_core::prose::say;
use bettler_engine::Time;
use bettler_render::{Plot, Series};

use super::daily_record::daily_record;
use super::highscores::record;
use super::history::date;
use super::people;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::{Board, Period};

const POINTS_PLOTTED: i64 = 200;

pub(crate) async fn stats(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (store, locale) = (cx.store, cx.locale);
    let player = match typed {
        "" => cx.profile.clone(),
        typed => people::find(cx, typed).await?.ok_or(Refusal::NoSuchPlayer)?,
    };
    let name = store.name_for(player.id, cx.readers()).await?.ok_or(Refusal::NoSuchPlayer)?;
    let (mut lines, mut series, mut trends) = (Vec::new(), Vec::new(), Vec::new());
    for game in GameKind::all() {
        let (locale, title) = (locale.about(game), locale.about(game).of_game("title"));
        for solo in [false, true] {
            let board = Board { game, server: None, solo, period: Period::AllTime };
            let totals = store.own_totals(board, player.id).await?;
            let Some(record) = totals.map(|it| record(&it, locale)) else { continue };
            lines.push(say!(locale, "stats-line", game = title.clone(), solo, record));
        }
        let ratings = store.rating_history(player.id, game, POINTS_PLOTTED).await?;
        if let (Some(&(_, first)), Some(&(_, last))) = (ratings.first(), ratings.last()) {
            let provisional = store.rating(player.id, game).await?.is_some_and(|it| it.provisional);
            let (game, count) = (title.clone(), ratings.len());
            trends.push(say!(locale, "stats-course", game, first, last, count, provisional));
            let points = ratings.iter().map(|(at, rating)| (at.0, *rating as i32)).collect();
            series.push(Series { label: title.to_string(), points });
        }
    }
    lines.extend(Some(daily_record(cx, player.id).await?).filter(|it| !it.is_empty()));
    let title = say!(locale, "stats", name = people::named(&player, locale));
    let list = if lines.is_empty() { say!(locale, "highscores-none") } else { Text::lines(lines) };
    let trend = Text::lines(trends);

    let times = || series.iter().flat_map(|it| &it.points).map(|(at, _)| Time(*at));
    let picture = times().min().zip(times().max()).and_then(|(first, last)| {
        let (heading, caption) = (say!(locale, "stats-plot").to_string(), name);
        let plot = Plot { heading, caption, series, first: date(first), last: date(last) };
        Picture::new(plot, &trend, locale)
    });
    let text = Text::paragraphs([Text::lines([title, list]), trend]);
    Ok(Answer::Note(cx.services.outbox.draw(&Unpainted { picture, ..text.into() }).await))
}
