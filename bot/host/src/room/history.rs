//! `history` and `verify`, and finding the past match that a command means.

use bettler_core::command::{Button, Verb};
use bettler_core::games::AnyMatch;
use bettler_core::ids::{Occupant, PlayerId, TableId};
use bettler_core::player::Profiles;
use bettler_core::port::{Answer, Content, Emphasis, Request, Text};
use bettler_core::prose::{Locale, SeatNames, say};
use bettler_core::table::{End, Exit, Standing};
use bettler_engine::{Time, record};
use time::OffsetDateTime;

use super::paging::Page;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::Played;

/// As many as a row has buttons.
const MATCHES_A_PAGE: usize = 5;

/// In UTC, such as `2026-03-14`.
pub(super) fn date(time: Time) -> String {
    let time = OffsetDateTime::from_unix_timestamp(time.0 / 1000);
    time.map(|it| it.date().to_string()).unwrap_or_default()
}

pub(super) fn match_id(played: &Played) -> String {
    bettler_core::command::match_id(played.table, played.ending.match_number)
}

/// One of the actor's matches, by its id or its number in their history. Without either, the latest.
/// The buttons under a result also work for those who only watched, in the table's own server.
/// While others are to play its cards, a match is shown only to its players, and in private.
pub(super) async fn find_match(cx: &Context<'_>, typed: &str) -> Result<Played> {
    let (store, me) = (cx.store, cx.profile.id);
    let id = typed.split_once('/').and_then(|(table, number)| {
        Some((i64::from_str_radix(table, 16).ok()?, number.parse().ok()?))
    });
    let number = if typed.is_empty() { Ok(1_u32) } else { typed.trim_matches(['#', '.']).parse() };
    let found = match (id, number) {
        (Some((table, number)), _) => {
            let table = TableId(table);
            let mut found = store.own_match(me, table, number).await?;
            if found.is_none()
                && is_under_a_result(cx)
                && let Some(player) = store.player_of(&cx.server(), table, number).await?
            {
                found = store.own_match(player, table, number).await?;
                found.iter().try_for_each(|played| check_is_released(cx, played))?;
            }
            found
        }
        (None, Ok(number @ 1..)) => store.history(me, number as usize - 1, 1).await?.pop(),
        (None, _) => None,
    };
    let played = found.ok_or(Refusal::NoSuchMatch)?;
    if !cx.is_private() {
        check_is_released(cx, &played)?;
    }
    Ok(played)
}

/// Refuses while others are to play the cards of this match.
pub(super) fn check_is_released(cx: &Context, played: &Played) -> Result<()> {
    if played.withheld_until > cx.now() { Err(Refusal::Withheld) } else { Ok(()) }
}

/// Whether the request is a press on one of the buttons that a result has.
fn is_under_a_result(cx: &Context) -> bool {
    let Request::Press(id) = &cx.incoming.request else { return false };
    let is_file = id.ends_with(" export") || id.ends_with(" animate");
    cx.locale.can(|it| it.buttons) && (is_file || cx.parsed.command.verb() == Verb::Verify)
}

/// The indexes of the moves that the actor chose.
pub(super) async fn own_moves(cx: &Context<'_>, played: &Played) -> Result<Vec<usize>> {
    Ok(played.ending.moves_of(&cx.store.ids_of(cx.profile.id).await?))
}

/// Everyone who had a seat, by the names that they have now.
pub(super) async fn profiles(cx: &Context<'_>, played: &Played) -> Result<Profiles> {
    let mut profiles = Profiles::default();
    for player in played.ending.occupants().into_iter().filter_map(Occupant::player) {
        profiles.admit(cx.store.profile(player, None).await?);
    }
    Ok(profiles)
}

/// Who had each seat at the point to which `game` is replayed, each with their own points.
pub(super) fn names_at(
    profiles: &Profiles,
    played: &Played,
    game: &AnyMatch,
    locale: Locale,
) -> SeatNames {
    let card = game.scorecard();
    let deal = card.deals.len().saturating_sub((!card.dealt).into());
    let standings = played.ending.results.iter().flat_map(|results| &results.standings);
    let lines = standings.map(|it| it.line.clone());
    let mut lines: Vec<_> = lines.filter(|it| it.from <= deal).collect();
    let mut lineup = played.ending.lineup.clone();
    for line in &mut lines {
        line.points.truncate(card.deals.len());
        lineup[line.seat.index()] = line.who;
    }
    lineup.truncate(card.seats);
    profiles.scored(&lineup, &lines, locale)
}

pub(crate) async fn history(cx: &Context<'_>, page: &str) -> Result<Answer> {
    let (store, locale, me) = (cx.store, cx.locale, cx.profile.id);
    let page = Page::read(page, MATCHES_A_PAGE).within(store.matches_of(me).await?);
    let mut matches = store.history(me, page.skipped(), MATCHES_A_PAGE + 1).await?;
    let more = matches.len() > MATCHES_A_PAGE;
    matches.truncate(MATCHES_A_PAGE);
    let ids = store.ids_of(me).await?;
    let mut lines = vec![say!(locale, "history", count = matches.len())];
    let mut buttons = Vec::new();
    for (number, played) in (page.skipped() + 1..).zip(&matches) {
        let occupants = played.ending.occupants();
        let names = profiles(cx, played).await?.names(&occupants, locale);
        let people = names.seats().zip(&occupants).filter(|(_, who)| who.player().is_some());
        let names = Text::join(people.map(|(seat, _)| names.name(seat)), ", ");
        let game = locale.about(played.game).of_game("title");
        let date = Text::plain(date(played.ended_at));
        let is_shown = cx.is_private() || check_is_released(cx, played).is_ok();
        let (end, points) =
            (if is_shown { outcome(played, &ids) } else { "withheld" }, played.points);
        lines.push(say!(locale, "history-line", number, date, game, end, points, names));
        let replay = Button::of_room(Verb::Replay, match_id(played));
        buttons.push(replay.labelled(say!(locale, "button-replay", number), Emphasis::Main));
    }
    let foot = if matches.is_empty() { Text::default() } else { say!(locale, "history-how") };
    let content = Content { foot, ..Text::lines(lines).into() }.with_actions(buttons);
    Ok(cx.page(page.with_page_buttons(content, Verb::History, more, locale)))
}

/// How the match went for the player with these `ids`: a variant of the message `history-line`.
fn outcome(played: &Played, ids: &[PlayerId]) -> &'static str {
    let Some(results) = &played.ending.results else {
        return match played {
            Played { won: true, .. } => "won",
            Played { stayed: false, .. } => "left",
            _ if played.ending.outcome.is_none() => "closed",
            _ => "played",
        };
    };
    let is_own = |it: &&Standing| it.line.who.player().is_some_and(|id| ids.contains(&id));
    match results.standings.iter().find(is_own).map(|own| (own.line.exit, own.counts, own.place)) {
        _ if played.won => "won",
        Some((Some(Exit::Removed), ..)) => "removed",
        Some((Some(_), true, _) | (Some(_), _, Some(_))) => "gave-up",
        Some((_, true, _)) => "played",
        _ if matches!(results.end, End::PlayedOut | End::Stopped) => "played",
        _ => "closed",
    }
}

pub(crate) async fn verify(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (locale, how) = (cx.locale, say!(cx.locale, "verify-how"));
    let played = match find_match(cx, typed).await {
        Err(Refusal::NoSuchMatch) if typed.is_empty() => return Ok(Answer::Note(how.into())),
        found => found?,
    };
    check_is_released(cx, &played)?;
    let record = &played.ending.record;
    let verdict = match (record::replay(record), &record.fairness) {
        (Ok(replay), Some(proof)) => {
            let game = locale.about(played.game).of_game("title");
            let date = Text::plain(date(played.ended_at));
            let (deals, moves) = (replay.deal_starts.len(), record.moves.len());
            let (hash, seed) = (Text::plain(&proof.hash), Text::plain(proof.seed.to_string()));
            say!(locale, "verify-passed", game, date, deals, moves, hash, seed)
        }
        (Ok(_), None) => say!(locale, "verify-no-proof"),
        (Err(error), _) => say!(locale, "verify-failed", cause = Text::quoted(error.to_string())),
    };
    let export = Button::of_room(Verb::Replay, format!("{} export", match_id(&played)));
    let export = export.labelled(say!(locale, "button-export"), Emphasis::Quiet);
    Ok(Answer::Note(Content::from(Text::paragraphs([verdict, how])).with_actions(vec![export])))
}
