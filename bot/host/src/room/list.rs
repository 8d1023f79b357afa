//! `list` and `players`.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use bettler_core::command::{Button, Verb};
use bettler_core::port::{Answer, Content, Emphasis, Place, Text};
use bettler_core::prose::{say, tagged};
use bettler_core::table::{CommittedTable, PasswordLock, Presence, Stage, Table};
use bettler_engine::Time;
use futures::future::join_all;

use super::paging::Page;
use crate::refusal::Result;
use crate::request::Context;

/// As many as a row has buttons.
const TABLES_A_PAGE: usize = 5;
const PLAYERS_A_PAGE: usize = 8;
const MOST_VISITORS: i64 = 300;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The tables that the actor may know of: open ones first, and their own server's before others.
async fn listed(cx: &Context<'_>) -> Vec<Arc<CommittedTable>> {
    let all: Vec<_> = cx.state.tables.committed().filter(|it| state(&it.table).is_some()).collect();
    let places: HashSet<_> = all.iter().flat_map(|it| places_here(cx, &it.table)).collect();
    let asked = places.into_iter().map(|it| async move { sees(cx, it).await.then_some(it) });
    let seen: HashSet<_> = join_all(asked).await.into_iter().flatten().collect();
    let here = |table: &Table| places_here(cx, table).any(|place| seen.contains(place));
    let own =
        |it: &Table| it.anyone(cx.profile.id).is_some_and(|me| me.presence != Presence::Kicked);
    // Their own table in another server is listed only where nobody else reads the answer.
    let known = |table: &Table| here(table) || table.public || (cx.is_private() && own(table));
    let mut known: Vec<_> = all.iter().filter(|it| known(&it.table)).cloned().collect();
    known.sort_by_key(|it| (state(&it.table), !here(&it.table)));
    known
}

/// The places in the actor's server where `table` is played.
fn places_here<'a>(cx: &'a Context, table: &'a Table) -> impl Iterator<Item = &'a Place> {
    let here = table.places.iter().filter(|it| it.server.is_some() && it.server == cx.actor.server);
    here.filter(|it| it.watcher.is_none()).map(|it| &it.place)
}

/// Whether all who read the answer can see `place`.
async fn sees(cx: &Context<'_>, place: &Place) -> bool {
    *place == cx.actor.place
        || (cx.is_private() && cx.services.connections.can_see(&cx.incoming.account, place).await)
}

/// Where the table's stage comes in a list, and its variant of the message `list-line`.
fn state(table: &Table) -> Option<(u8, &'static str)> {
    match table.stage {
        Stage::Open => Some((0, "open")),
        Stage::Ongoing(_) => Some((1, "ongoing")),
        Stage::Finished(_) => Some((2, "finished")),
        Stage::Closed(_) => None,
    }
}

pub(crate) async fn list(cx: &Context<'_>, page: &str) -> Answer {
    let (locale, all) = (cx.locale, listed(cx).await);
    if all.is_empty() {
        return cx.page(Content { head: say!(locale, "list-none"), ..super::greeting(locale) });
    }
    let page = Page::read(page, TABLES_A_PAGE).within(all.len());
    let (shown, more) = page.of(&all);
    let lines = shown.iter().map(|current| {
        let table = &current.table;
        say!(
            locale,
            "list-line",
            code = Text::plain(&table.code),
            game = locale.about(table.game).of_game("title"),
            table = cx.screen(current).title(),
            state = state(table).unwrap_or_default().1,
            people = table.players().count(),
            seats = table.seat_count(),
            locked = table.lock != PasswordLock::None,
        )
    });
    let buttons = |verb, label, emphasis, offered: &dyn Fn(&Table) -> bool| {
        let tables = shown.iter().map(|current| &current.table).filter(|table| offered(table));
        let button = |table: &Table| {
            let label = say!(locale, label, code = Text::plain(&table.code));
            Button::new(verb, table.id).labelled(label, emphasis)
        };
        tables.map(button).collect()
    };
    let head = Text::lines([say!(locale, "list")].into_iter().chain(lines));
    let joinable = |table: &Table| table.check_may_join(cx.profile.id).is_ok();
    let watchable = |table: &Table| table.is_live() && table.attached(&cx.actor.place).is_none();
    let content = Content { foot: say!(locale, "list-how"), ..head.into() }
        .with_actions(buttons(Verb::Join, "button-join-code", Emphasis::Main, &joinable))
        .with_actions(buttons(Verb::Watch, "button-watch-code", Emphasis::Quiet, &watchable));
    cx.page(page.with_page_buttons(content, Verb::List, more, locale))
}

pub(crate) async fn players(cx: &Context<'_>, page: &str) -> Result<Answer> {
    let (locale, now) = (cx.locale, cx.now());
    let (mut seated, mut lines) = (Vec::new(), Vec::new());
    let mut tables = listed(cx).await;
    tables.retain(|it| it.table.is_live());
    for current in tables {
        let table = &current.table;
        for player in table.players().map(|person| person.id).collect::<Vec<_>>() {
            let Some(name) = cx.store.name_for(player, cx.readers()).await? else { continue };
            let name = tagged(player.untag(&name), player, locale);
            let (game, code) =
                (locale.about(table.game).of_game("title"), Text::plain(&table.code));
            lines.push(say!(locale, "players-seated", name, game, code));
            seated.push(player);
        }
    }
    if let Some(server) = &cx.actor.server {
        let week_ago = Time(now.0 - 7 * DAY.as_millis() as i64);
        for (player, name, at) in cx.store.visitors(server, week_ago, MOST_VISITORS).await? {
            if !seated.contains(&player) {
                let name = tagged(player.untag(&name), player, locale);
                lines.push(say!(locale, "players-active", name, today = now.since(at) < DAY));
            }
        }
    }
    let page = Page::read(page, PLAYERS_A_PAGE).within(lines.len());
    let (shown, more) = page.of(&lines);
    let head = say!(locale, "players", count = lines.len());
    let text = Text::lines([head, Text::lines(shown.to_vec())]);
    Ok(cx.page(page.with_page_buttons(text.into(), Verb::Players, more, locale)))
}
