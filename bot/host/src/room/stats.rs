//! `stats`.

use bettler_engine::Time;
use bettler_render::{Plot, Series};

use super::highscores::record;
use super::history::date;
use super::people;
use crate::games::GameKind;
use crate::outbox::{Picture, Sheet};
use crate::port::{Answer, Text};
use crate::prose::say;
use crate::router::Call;
use crate::store::Board;
use crate::table::Refusal;

const POINTS_PLOTTED: i64 = 200;

pub(crate) async fn stats(call: &Call<'_>, typed: &str) -> Result<Answer, Refusal> {
    let (store, words) = (&call.around.store, call.words);
    let player = match typed {
        "" => call.profile.clone(),
        typed => people::find(call, typed).await?.ok_or_else(|| people::nobody(call))?,
    };
    let name =
        store.name_for(player.id, call.readers()).await?.ok_or_else(|| people::nobody(call))?;
    let (mut lines, mut series, mut courses) = (Vec::new(), Vec::new(), Vec::new());
    for game in GameKind::all() {
        let (words, title) = (words.about(game), words.about(game).of_game("title"));
        for solo in [false, true] {
            let totals = store.own_totals(Board { game, server: None, solo }, player.id).await?;
            lines.extend(totals.map(|it| {
                say!(
                    words,
                    "stats-line",
                    game = title.clone(),
                    solo = solo,
                    record = record(&it, words)
                )
            }));
        }
        let ratings = store.rating_history(player.id, game, POINTS_PLOTTED).await?;
        if let (Some((_, first)), Some((_, last))) = (ratings.first(), ratings.last()) {
            courses.push(say!(
                words,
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
    let title = say!(words, "stats", name = people::named(&player, words));
    let record = if lines.is_empty() { say!(words, "highscores-none") } else { Text::lines(lines) };
    let course = Text::lines(courses);

    let times = || series.iter().flat_map(|it| &it.points).map(|(at, _)| Time(*at));
    let picture = times().min().zip(times().max()).and_then(|(first, last)| {
        let (heading, caption) = (say!(words, "stats-plot").to_string(), name);
        Picture::new(
            Plot { heading, caption, series, first: date(first), last: date(last) },
            &course,
            words,
        )
    });
    let sheet =
        Sheet { picture, ..Text::paragraphs([Text::lines([title, record]), course]).into() };
    Ok(Answer::Note(call.around.outbox.draw(&sheet).await))
}
