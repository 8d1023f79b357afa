//! `replay MATCH animate`: a finished match as a GIF file, for the asker or for the channel.
//!
//! It shows the table as everyone saw it, so it gives away no card that was not shown in play.

use std::sync::Arc;
use std::time::Duration;

use bettler_core::command::{Button, Verb};
use bettler_core::games::Ranking;
use bettler_core::ids::{Occupant, PlayerId};
use bettler_core::player::Profiles;
use bettler_core::port::{Answer, Attachment, Content, Emphasis, Language, Platform, Text};
use bettler_core::prose::{Locale, say};
use bettler_core::screen;
use bettler_core::settings::LimitedAction;
use bettler_engine::Viewer;
use bettler_engine::record::Record;
use bettler_render::{Scene, VerdictRow};

use super::steps::Steps;
use crate::live::Services;
use crate::outbox::NoAnimation;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room::history::{date, match_id, names_at};
use crate::room::people::named;
use crate::room::post::{self, may_post, post_locale};
use crate::store::{Played, Readers};

/// How many frames show single moves, and how many only the end of an earlier deal.
const MAX_MOVE_FRAMES: usize = 200;
const MAX_DEAL_FRAMES: usize = 40;
const MOVE_TIME: Duration = Duration::from_millis(700);
const DEAL_END_TIME: Duration = Duration::from_millis(1800);
const RESULT_TIME: Duration = Duration::from_secs(6);

/// With `post`, it goes to the channel in place of the asker.
pub(super) async fn animate(
    cx: &Context<'_>,
    played: Played,
    mut profiles: Profiles,
    post: bool,
) -> Result<Answer> {
    // Someone who only watched may have the animation, but may not take it to other readers.
    let own = cx.store.own_match(cx.profile.id, played.table, played.ending.match_number);
    let took_part = own.await?.is_some();
    if post && !took_part {
        return Err(Refusal::NoSuchMatch);
    } else if post {
        may_post(cx).await?;
    }
    let locale = if post { post_locale(cx) } else { cx.locale }.about(played.game);
    let (style, outbox) = (locale.style().unwrap_or_default(), &cx.services.outbox);
    cx.may(LimitedAction::Animation)?;
    let reader = (cx.is_private() && !post).then_some(cx.profile.id);
    if reader.is_none() {
        let readers = Readers { server: locale.server(), player: None };
        for player in played.ending.occupants().into_iter().filter_map(Occupant::player) {
            if cx.store.name_for(player, readers).await?.is_none() {
                profiles.hide(player);
            }
        }
    }
    outbox.avatars().want(profiles.iter());

    let (id, game, day) = (match_id(&played), locale.of_game("title"), date(played.ended_at));
    let file_name = format!("{}-{day}.gif", played.game.name());
    let steps = Steps::of(&played.ending.record).ok_or(Refusal::NoReplay)?;
    let per_step = if played.game.mode().is_real_time { 2 } else { 1 };
    let shown = steps.chosen(MAX_MOVE_FRAMES / per_step, MAX_DEAL_FRAMES);
    let shortened = (shown.len() <= steps.last).then(|| say!(locale, "animation-shortened"));
    let film = Film::new(cx, locale, played, profiles, steps);
    let (last, result) = film.result(reader).ok_or(Refusal::NoReplay)?;
    let bytes =
        match outbox.painting().animate(film.frames(shown), (last, RESULT_TIME), style).await {
            Ok(bytes) => bytes,
            Err(NoAnimation::Busy) => return Err(Refusal::Busy),
            Err(NoAnimation::Failed) => return Err(Refusal::NoReplay),
        };
    cx.spend(LimitedAction::Animation);

    let alt = say!(locale, "animation-alt", game = game.clone(), result = result.clone());
    let description = alt.to_string().replace('\n', " ");
    let (key, name) =
        (if post { "animation-posted" } else { "animation" }, named(&cx.profile, locale));
    let title = say!(locale, key, name, game, date = Text::plain(day));
    let text = Text::lines([title, result].into_iter().chain(shortened));
    let content =
        Content { attachment: Some(Attachment { file_name, bytes, description }), ..text.into() };
    if post {
        return post::post(cx, content.into()).await;
    }
    let button = Button::of_room(Verb::Replay, format!("{id} animate post"));
    let button = button.labelled(say!(locale, "button-post"), Emphasis::Main);
    let can_post = took_part && cx.actor.panel && !cx.actor.direct;
    Ok(Answer::Note(content.with_actions(Vec::from_iter(can_post.then_some(button)))))
}

/// All that it takes to work out the frames, away from the request.
struct Film {
    played: Played,
    profiles: Profiles,
    steps: Steps,
    services: Arc<Services>,
    platform: Platform,
    language: Language,
    server: Option<String>,
}

impl Film {
    fn new(cx: &Context, locale: Locale, played: Played, profiles: Profiles, steps: Steps) -> Film {
        let (services, platform) = (cx.state.services.clone(), cx.actor.place.platform.clone());
        let (language, server) = (locale.language(), locale.server().map(str::to_owned));
        Film { played, profiles, steps, services, platform, language, server }
    }

    fn locale(&self) -> Locale<'_> {
        let locale = self.services.locale_on(&self.platform).unwrap_or(Locale::neutral());
        locale.speaking(self.language).in_server(self.server.as_deref()).about(self.played.game)
    }

    fn table(&self, cut: &Record) -> Option<Scene> {
        let (game, locale) = (self.played.game.replay(cut)?, self.locale());
        let names = names_at(&self.profiles, &self.played, &game, locale);
        Some(game.show(Viewer::Public, None, &names, locale).scene)
    }

    /// As a scene and in words. A match in which no deal was finished ends on its table.
    fn result(&self, reader: Option<PlayerId>) -> Option<(Scene, Text)> {
        let (Played { game, ending, .. }, locale) = (&self.played, self.locale());
        let Some(verdict) = screen::match_scene(*game, ending, reader, &self.profiles, locale)
        else {
            return Some((self.table(&ending.record)?, Text::default()));
        };
        let is_scored = game.ranking() != Ranking::Wins;
        let total = |row: &VerdictRow| {
            let total = row.cells.last().filter(|_| is_scored).map(Text::plain);
            Text::join([Text::quoted(&row.player.name)].into_iter().chain(total), " ")
        };
        let totals = Text::join(verdict.rows.iter().map(total), " · ");
        let text = Text::lines([Text::quoted(&verdict.headline), totals]);
        Some((verdict.into(), text))
    }

    /// A move that changes nothing on the table gets no frame. A race shows each card that was
    /// claimed as it was read.
    fn frames(self, shown: Vec<usize>) -> impl Iterator<Item = (Scene, Duration)> {
        let (is_race, mut before) = (self.played.game.mode().is_real_time, None);
        let at_step = move |step: usize| {
            let (steps, record) = (&self.steps, &self.played.ending.record);
            let reading = (is_race && step > 0).then(|| (steps.about_to(record, step), MOVE_TIME));
            let time = if steps.ends_a_deal(step) { DEAL_END_TIME } else { MOVE_TIME };
            let cuts = reading.into_iter().chain([(steps.cut(record, step), time)]);
            Vec::from_iter(cuts.filter_map(|(cut, time)| Some((self.table(&cut)?, time))))
        };
        let is_new =
            move |(scene, _): &(Scene, _)| before.replace(scene.clone()).as_ref() != Some(scene);
        shown.into_iter().flat_map(at_step).filter(is_new)
    }
}
