//! `stats`.

use bettler_core::command::{Button, Verb};
use bettler_core::ids::GameKind;
use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Answer, Content, Emphasis, Text};
use bettler_core::prose::say;
use bettler_engine::Time;
use bettler_render::{Plot, Series};

use super::daily_record::daily_record;
use super::highscores::record;
use super::history::date;
use super::people;
use super::play_record::play_record;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::{Board, Period};

const POINTS_PLOTTED: i64 = 200;
/// After a name, before it or alone, it asks for the page on how someone plays.
const ACCURACY: &str = "accuracy";
/// What every platform takes in one message.
const MOST_CHARS: usize = 1700;

pub(crate) async fn stats(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (store, locale) = (cx.store, cx.locale);
    let first = typed.split_once(' ').or(Some((typed, "")));
    let last = typed.rsplit_once(' ').map(|(rest, word)| (word, rest));
    let asked = first.into_iter().chain(last).find(|(word, _)| word.eq_ignore_ascii_case(ACCURACY));
    let on_play = asked.is_some();
    let player = match asked.map_or(typed, |(_, rest)| rest.trim()) {
        "" => cx.profile.clone(),
        typed => people::find(cx, typed).await?.ok_or(Refusal::NoSuchPlayer)?,
    };
    let name = store.name_for(player.id, cx.readers()).await?.ok_or(Refusal::NoSuchPlayer)?;
    let title = say!(locale, "stats", name = people::named(&player, locale));
    let (play, accuracies) = play_record(cx, player.id).await?;
    let plot = |heading, series: Vec<Series>, alt: &Text| {
        let times = || series.iter().flat_map(|it| &it.points).map(|(at, _)| Time(*at));
        let (first, last) = (date(times().min()?), date(times().max()?));
        let (heading, caption) = (say!(locale, heading).to_string(), name.clone());
        Picture::new(Plot { heading, caption, series, first, last, in_tenths: false }, alt, locale)
    };
    let (is_reviewed, accuracy_plot) =
        (!accuracies.is_empty(), plot("stats-plot-accuracy", accuracies, &play));
    let how = (!is_reviewed && player.id == cx.profile.id && (on_play || !play.is_empty()))
        .then(|| say!(locale, "stats-no-accuracy"));
    let play = Text::paragraphs([play, how.unwrap_or_default()]);
    if on_play {
        let body = Unpainted { picture: accuracy_plot, ..Text::paragraphs([title, play]).into() };
        return Ok(Answer::Note(cx.services.outbox.draw(&body).await));
    }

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
    let list = if lines.is_empty() { say!(locale, "highscores-none") } else { Text::lines(lines) };
    let trend = Text::lines(trends);
    let rating_plot = plot("stats-plot", series, &trend);
    let text = Text::paragraphs([Text::lines([title, list]), trend]);

    // A message has one picture and so many characters. What does not fit is a page away.
    let whole = Text::paragraphs([text.clone(), play]);
    let fits = whole.to_string().chars().count() <= MOST_CHARS;
    let has_more = !fits || (rating_plot.is_some() && is_reviewed);
    let mut content = Content::from(if fits { whole } else { text });
    if has_more && locale.can(|it| it.buttons) && player.id == cx.profile.id {
        let more = Button::of_room(Verb::Stats, ACCURACY)
            .labelled(say!(locale, "button-accuracy"), Emphasis::Quiet);
        content = content.with_actions(vec![more]);
    } else if has_more {
        content.foot = say!(locale, "stats-how", own = player.id == cx.profile.id);
    }
    let body = Unpainted { picture: rating_plot.or(accuracy_plot), ..content.into() };
    Ok(Answer::Note(cx.services.outbox.draw(&body).await))
}
