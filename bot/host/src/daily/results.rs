//! `daily results`.

use std::time::Duration;

use bettler_core::command::{Button, Verb, match_id, span};
use bettler_core::daily::{Day, Ranked, SHARE, Sheet, Streak, games, play_button, results_button};
use bettler_core::ids::{GameKind, PlayerId};
use bettler_core::port::{Action, Answer, Content, Emphasis, Span, Text};
use bettler_core::prose::{Locale, say};
use bettler_engine::Time;

use super::named_game;
use super::scoring::attempts;
use super::sheets::{self, MOST_ROWS};
use crate::refusal::{DailyRefusal, Result};
use crate::request::{Context, State};
use crate::room;
use crate::store::{Attempt, AttemptState, Store};

/// `choice` may hold a day and [`SHARE`].
pub(crate) async fn results(cx: &Context<'_>, choice: &str) -> Result<Answer> {
    let (named, today) = (named_game(cx)?, Day::of(cx.now()));
    let (mut day, mut shares) = (today, false);
    for word in choice.split_whitespace() {
        match word {
            SHARE => shares = true,
            "today" | "heute" => day = today,
            "yesterday" | "gestern" => day = today.before(1),
            date => day = Day::read(date).filter(|it| *it <= today).ok_or(DailyRefusal::BadDay)?,
        }
    }
    let game = match named {
        Some(game) => game,
        None => likeliest_game(cx, day).await?,
    };
    // Anywhere else, everyone reads the answer as it is.
    if shares && cx.is_private() { share(cx, day, game).await } else { show(cx, day, game).await }
}

/// The game that the actor played last on `day`, or else the first that someone here has played.
async fn likeliest_game(cx: &Context<'_>, day: Day) -> Result<GameKind> {
    if let Some(attempt) = attempts(cx, day, day).await?.first() {
        return Ok(attempt.game);
    }
    for game in games() {
        if !list_here(cx, day, sheets::read(cx.store, day, game).await?.1).await?.is_empty() {
            return Ok(game);
        }
    }
    Ok(GameKind::default())
}

async fn list_here(cx: &Context<'_>, day: Day, all: Vec<Ranked>) -> Result<Vec<Ranked>> {
    match &cx.actor.server {
        Some(server) => sheets::of_server(cx.store, server, day, all).await,
        None => Ok(all),
    }
}

/// The actor's result, above the ranks of their server, or in a DM of everyone.
pub(super) async fn show(cx: &Context<'_>, day: Day, game: GameKind) -> Result<Answer> {
    let (store, me, locale, now) = (cx.store, cx.profile.id, cx.locale.about(game), cx.now());
    let (is_final, is_today) = (day.closes() <= now, day == Day::of(now));
    let attempt = attempts(cx, day, day).await?.into_iter().find(|it| it.game == game);
    let (mut sheet, all) = sheets::read(store, day, game).await?;
    let own = all.iter().find(|it| it.player == me).cloned();
    sheet.shows_points = is_final || (own.is_some() && cx.is_private());
    let list = list_here(cx, day, all).await?;
    sheets::fill(store, &mut sheet, list, MOST_ROWS - 1, Some(me), cx.readers()).await?;

    let (name, state) = (Text::plain(game.name()), attempt.as_ref().map(|it| it.state));
    let result = match (&own, state) {
        (Some(own), _) if cx.is_private() => own_lines(store, &sheet, own, now, locale).await?,
        (Some(own), _) => shared_line(cx, &sheet, own, locale).await?,
        (None, Some(AttemptState::Open)) => say!(locale, "daily-open", game = name),
        (None, Some(_)) => say!(locale, "daily-void"),
        (None, None) if is_today => say!(locale, "daily-not-played", game = name),
        (None, None) if sheet.rows.is_empty() => say!(locale, "daily-nobody"),
        (None, None) => Text::default(),
    };
    // The shared line names the game and the day itself.
    let heading = (own.is_none() || cx.is_private()).then(|| sheet.heading(locale));
    let head = Text::lines(heading.into_iter().chain([result]));
    let foot = if is_today && own.is_some() { next_cards(now, locale) } else { Text::default() };
    // Whoever is alone on the list has seen all of it.
    if matches!(&sheet.rows[..], [only] if only.is_own) {
        (sheet.rows, sheet.listed) = (Vec::new(), 0);
    }
    let mut body = sheet.with_ranks(head, foot, cx.is_private(), locale);

    let mut first_row = Vec::new();
    if let Some(attempt) = attempt.as_ref().filter(|_| own.is_some()) {
        first_row.extend(share_button(cx, attempt));
        first_row.extend(review_button(store, attempt, locale).await?);
    } else if state == Some(AttemptState::Open) {
        let label = say!(locale, "button-daily-resume").to_string();
        first_row.push(Action { label, ..play_button(game, locale) });
    }
    let unplayed = unplayed_games(cx.state, me).await?.into_iter();
    let rows = [
        first_row,
        unplayed.map(|it| play_button(it, locale)).collect(),
        other_lists(cx, day, game),
    ];
    body.content = rows.into_iter().fold(body.content, Content::with_actions);
    Ok(Answer::Note(cx.services.outbox.draw(&body).await))
}

/// What someone without buttons gets in their DM when their attempt has ended.
pub(super) async fn own_card(state: &State, attempt: &Attempt, locale: Locale<'_>) -> Result<Text> {
    let (store, now) = (&state.services.store, state.services.clock.now());
    let (sheet, all) = sheets::read(store, attempt.day, attempt.game).await?;
    let result = match all.iter().find(|it| it.player == attempt.player) {
        Some(own) => own_lines(store, &sheet, own, now, locale).await?,
        None => say!(locale, "daily-void"),
    };
    let unplayed = unplayed_games(state, attempt.player).await?;
    let typed = |game: &GameKind| say!(locale, "daily-other", game = Text::plain(game.name()));
    let next = match Text::join(unplayed.iter().map(typed), ", ") {
        commands if commands.is_empty() => next_cards(now, locale),
        commands => say!(locale, "daily-others", commands),
    };
    let foot = Text::lines([say!(locale, "daily-how"), next]);
    Ok(Text::paragraphs([Text::lines([sheet.heading(locale), result]), foot]))
}

/// Only its player may read this.
async fn own_lines(
    store: &Store,
    sheet: &Sheet,
    own: &Ranked,
    now: Time,
    locale: Locale<'_>,
) -> Result<Text> {
    let line = Text::code(line_to_share(store, sheet, own, locale).await?.to_string());
    let result = sheet.own_result(own, sheet.day.closes() <= now, locale);
    Ok(Text::lines([result, say!(locale, "daily-share", line)]))
}

async fn line_to_share(
    store: &Store,
    sheet: &Sheet,
    own: &Ranked,
    locale: Locale<'_>,
) -> Result<Text> {
    let streak = Streak::on(sheet.day, &store.days_played(own.player).await?);
    Ok(sheet.line_to_share(own, streak.current, locale))
}

/// The actor's line under their name, for everyone in their place.
async fn shared_line(
    cx: &Context<'_>,
    sheet: &Sheet,
    own: &Ranked,
    locale: Locale<'_>,
) -> Result<Text> {
    let line = line_to_share(cx.store, sheet, own, locale).await?;
    Ok(say!(locale, "daily-shared", name = room::named(&cx.profile, locale), line))
}

async fn share(cx: &Context<'_>, day: Day, game: GameKind) -> Result<Answer> {
    room::may_post(cx).await?;
    let ((sheet, all), locale) = (sheets::read(cx.store, day, game).await?, room::post_locale(cx));
    let own = all.iter().find(|it| it.player == cx.profile.id);
    let line = shared_line(cx, &sheet, own.ok_or(DailyRefusal::NothingToShare)?, locale).await?;
    room::post(cx, Content::from(line).with_actions(vec![play_button(game, locale)]).into()).await
}

fn share_button(cx: &Context, attempt: &Attempt) -> Option<Action> {
    let words = format!("{} {} {SHARE}", attempt.game.name(), attempt.day);
    let button = Button::of_room(Verb::DailyResults, words);
    (cx.actor.panel && cx.may_show_a_table().is_ok())
        .then(|| button.labelled(say!(cx.locale, "button-daily-share"), Emphasis::Main))
}

async fn review_button(
    store: &Store,
    attempt: &Attempt,
    locale: Locale<'_>,
) -> Result<Option<Action>> {
    let (event, slot) = attempt.slot();
    let button = |table| Button::of_room(Verb::Review, match_id(table, 1));
    let button = store.event_table(&event, &slot).await?.map(button);
    Ok(button.map(|it| it.labelled(say!(locale, "button-review"), Emphasis::Quiet)))
}

/// The other games of `day`, and the day before today's.
fn other_lists(cx: &Context, day: Day, game: GameKind) -> Vec<Action> {
    let of_game = |other: GameKind| {
        let title = cx.locale.about(other).of_game("title");
        (results_button(day, other), say!(cx.locale, "button-daily-list", game = title))
    };
    let yesterday = (day == Day::of(cx.now()))
        .then(|| (results_button(day.before(1), game), say!(cx.locale, "button-daily-yesterday")));
    let buttons = games().filter(|it| *it != game).map(of_game).chain(yesterday);
    buttons.map(|(button, label)| button.labelled(label, Emphasis::Quiet)).collect()
}

/// The games of which `player` has not begun today's deal.
async fn unplayed_games(state: &State, player: PlayerId) -> Result<Vec<GameKind>> {
    let today = Day::of(state.services.clock.now());
    let begun = state.services.store.attempts(player, today, today).await?;
    Ok(games().filter(|game| begun.iter().all(|it| it.game != *game)).collect())
}

fn next_cards(now: Time, locale: Locale) -> Text {
    let until = Day::of(now).next().begins();
    let minutes = Duration::from_secs(until.since(now).as_secs().div_ceil(60) * 60);
    let words = say!(locale, "daily-in", length = span(minutes, locale)).to_string();
    say!(locale, "daily-next", when = Text::from(Span::Countdown { until, words }))
}
