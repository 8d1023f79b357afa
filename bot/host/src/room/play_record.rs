//! For `stats`: how well someone plays, and how they do in each role.

use bettler_core::games::{RoleResults, Roles, Voice};
use bettler_core::ids::{GameKind, PlayerId};
use bettler_core::port::Text;
use bettler_core::prose::{Locale, SeatNames, say};
use bettler_core::settings::LimitedAction;
use bettler_engine::{Level, Time};
use bettler_render::Series;

use crate::refusal::{Refusal, Result};
use crate::request::Context;

/// Roles are counted over so many of the latest matches of each game.
const MATCHES_COUNTED: usize = 30;
/// Accuracy is the mean of so many reviews, and is compared with as many before them.
const REVIEWS_AVERAGED: usize = 10;
const REVIEWS_PLOTTED: i64 = 200;

/// The lines, and each game's accuracy over time. Matches whose cards others are still to play are
/// left out.
pub(super) async fn play_record(cx: &Context<'_>, player: PlayerId) -> Result<(Text, Vec<Series>)> {
    cx.allow(LimitedAction::Coaching)?;
    let (mut lines, mut series, ids) = (Vec::new(), Vec::new(), cx.store.ids_of(player).await?);
    for game in GameKind::all().filter(|game| game.mode().has_advice) {
        let (locale, title) = (cx.locale.about(game), cx.locale.about(game).of_game("title"));
        let mut matches = cx.store.history_of_game(player, game, MATCHES_COUNTED).await?;
        matches.retain(|it| it.withheld_until <= cx.now());
        if matches.is_empty() {
            continue;
        }
        let ids = ids.clone();
        let roles = cx.services.computers.think(game, Level::Normal, move |_| {
            let mut roles = Roles::default();
            for played in &matches {
                game.count_roles(&mut roles, &played.ending.record, &played.ending.moves_of(&ids));
            }
            roles
        });
        let (roles, accuracies) = (
            roles.await.ok_or(Refusal::Fault)?,
            cx.store.accuracies(player, game, cx.now(), REVIEWS_PLOTTED).await?,
        );
        let picks = (roles.asked > 0).then(|| {
            say!(
                locale,
                "stats-picks",
                share = share(roles.picked, roles.asked),
                asked = roles.asked
            )
        });
        let by_role =
            roles.results.iter().map(|(&(_, role), results)| role_line(role, results, locale));
        let facts =
            Vec::from_iter(accuracy(&accuracies, locale).into_iter().chain(picks).chain(by_role));
        lines.extend(
            (!facts.is_empty())
                .then(|| say!(locale, "stats-play", game = title.clone()).with_lines(facts)),
        );
        let points =
            Vec::from_iter(accuracies.iter().map(|(at, accuracy)| (at.0, *accuracy as i32)));
        series.extend((!points.is_empty()).then(|| Series { label: title.to_string(), points }));
    }
    Ok((Text::paragraphs(lines), series))
}

/// `accuracies` are the oldest first.
fn accuracy(accuracies: &[(Time, i64)], locale: Locale) -> Option<Text> {
    let mean =
        |some: &[(Time, i64)]| some.iter().map(|(_, it)| it).sum::<i64>() / some.len() as i64;
    // With few reviews, the later half is compared with the earlier.
    let span = if accuracies.len() < 4 { accuracies.len() } else { accuracies.len().div_ceil(2) };
    let mut spans = accuracies.rchunks(span.clamp(1, REVIEWS_AVERAGED));
    let (latest, earlier) = (spans.next()?, spans.next());
    let (before, compared) = (earlier.map_or(0, mean), earlier.is_some());
    Some(say!(locale, "stats-accuracy", now = mean(latest), count = latest.len(), before, compared))
}

fn role_line(role: &'static str, results: &RoleResults, locale: Locale) -> Text {
    let names = SeatNames::new(Vec::new(), &[]);
    let points =
        Voice { names: &names, locale }.points(results.points as f32 / results.deals as f32);
    let key = format!("{}-stats-role", locale.game().name());
    say!(
        locale,
        &key,
        role,
        deals = results.deals,
        won = share(results.above_par, results.deals),
        points
    )
}

fn share(part: u32, whole: u32) -> u32 {
    (100 * part + whole / 2) / whole
}
