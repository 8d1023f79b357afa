//! `list` and `players`.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use bettler_core::command::{Button, Verb};
use bettler_core::port::{Answer, Content, Emphasis, Place, Text};
use bettler_core::prose::say;
use bettler_core::prose::tagged;
use bettler_core::table::{AttachedPlace, CommittedTable, PasswordLock, Presence, Stage, Table};
use bettler_engine::Time;
use futures::future::join_all;

use super::paging::Page;
use crate::connections::Access;
use crate::refusal::Result;
use crate::request::Context;

/// As many as a row has buttons.
const TABLES_A_PAGE: usize = 5;
const PLAYERS_A_PAGE: usize = 8;
const MOST_VISITORS: i64 = 300;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The tables that the actor may know of: open ones first, and their own server's before others.
async fn listed(cx: &Context<'_>) -> Vec<Arc<CommittedTable>> {
    let committed = cx.state.tables.all().into_iter().map(|handle| handle.current());
    let committed: Vec<_> = committed.filter(|it| state(&it.table).is_some()).collect();
    let mut places = HashSet::new();
    for current in &committed {
        places.extend(places_here(cx, &current.table));
    }
    let mut asked = Vec::new();
    for place in places {
        asked.push(async move { sees(cx, place).await.then_some(place) });
    }
    let seen: HashSet<_> = join_all(asked).await.into_iter().flatten().collect();
    let here = |table: &Table| places_here(cx, table).any(|place| seen.contains(place));
    // Their own table in another server is listed only where nobody else reads the answer.
    let own = |table: &Table| {
        cx.is_private()
            && table.anyone(cx.profile.id).is_some_and(|it| it.presence != Presence::Kicked)
    };
    let known = |current: &&Arc<CommittedTable>| {
        here(&current.table) || current.table.public || own(&current.table)
    };
    let mut known: Vec<_> = committed.iter().filter(known).cloned().collect();
    known.sort_by_key(|it| (state(&it.table), !here(&it.table)));
    known
}

/// The places in the actor's server where `table` is played.
fn places_here<'a>(cx: &'a Context, table: &'a Table) -> impl Iterator<Item = &'a Place> {
    let here =
        |attached: &&AttachedPlace| attached.server.is_some() && attached.server == cx.actor.server;
    table
        .places
        .iter()
        .filter(here)
        .filter(|it| it.watcher.is_none())
        .map(|attached| &attached.place)
}

/// Whether all who read the answer can see `place`.
async fn sees(cx: &Context<'_>, place: &Place) -> bool {
    if *place == cx.actor.place || !cx.is_private() {
        return *place == cx.actor.place;
    }
    let access = cx.services.connections.access(&cx.incoming.account, place).await;
    matches!(access, Access::Writes | Access::Reads)
}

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
            Button::new(verb, table.id)
                .labelled(say!(locale, label, code = Text::plain(&table.code)), emphasis)
        };
        tables.map(button).collect()
    };
    let head = Text::lines([say!(locale, "list")].into_iter().chain(lines));
    let content = Content { foot: say!(locale, "list-how"), ..head.into() }
        .with_actions(buttons(Verb::Join, "button-join-code", Emphasis::Main, &|it| {
            it.admits(cx.profile.id).is_ok()
        }))
        .with_actions(buttons(Verb::Watch, "button-watch-code", Emphasis::Quiet, &|it| {
            it.is_live() && it.attached(&cx.actor.place).is_none()
        }));
    cx.page(page.with_page_buttons(content, Verb::List, more, locale))
}

pub(crate) async fn players(cx: &Context<'_>, page: &str) -> Result<Answer> {
    let (locale, now) = (cx.locale, cx.services.clock.now());
    let mut entries = Vec::new();
    for current in listed(cx).await {
        if !current.table.is_live() {
            continue;
        }
        let (game, code) =
            (locale.about(current.table.game).of_game("title"), Text::plain(&current.table.code));
        for player in current.table.players().map(|person| person.id).collect::<Vec<_>>() {
            let Some(name) = cx.services.store.name_for(player, cx.readers()).await? else {
                continue;
            };
            let name = tagged(player.untag(&name), player, locale);
            entries.push((
                player,
                say!(locale, "players-seated", name, game = game.clone(), code = code.clone()),
            ));
        }
    }
    if let Some(server) = &cx.actor.server {
        let week_ago = Time(now.0 - 7 * DAY.as_millis() as i64);
        for (player, name, at) in
            cx.services.store.visitors(server, week_ago, MOST_VISITORS).await?
        {
            if entries.iter().all(|(seated, _)| *seated != player) {
                entries.push((
                    player,
                    say!(
                        locale,
                        "players-active",
                        name = tagged(player.untag(&name), player, locale),
                        today = now.since(at) < DAY
                    ),
                ));
            }
        }
    }
    let page = Page::read(page, PLAYERS_A_PAGE).within(entries.len());
    let (shown, more) = page.of(&entries);
    let lines = [say!(locale, "players", count = entries.len())]
        .into_iter()
        .chain(shown.iter().map(|(_, line)| line.clone()));
    Ok(cx.page(page.with_page_buttons(Text::lines(lines).into(), Verb::Players, more, locale)))
}
