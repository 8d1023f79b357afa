//! `list` and `players`.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use bettler_engine::Time;
use futures::future::join_all;

use super::paging::Page;
use crate::command::{Button, Verb};
use crate::names::tagged;
use crate::port::{Access, Answer, Content, Emphasis, Place, Text};
use crate::prose::say;
use crate::router::Call;
use crate::table::{Lock, Presence, Refusal, Stage, Stand, Table, Venue};

/// As many as a row has buttons.
const TABLES_A_PAGE: usize = 5;
const PLAYERS_A_PAGE: usize = 8;
const MOST_VISITORS: i64 = 300;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The tables that the asker may know of: open ones first, and their own server's before others.
async fn listed(call: &Call<'_>) -> Vec<Arc<Stand>> {
    let stands = call.router.hall.tables().into_iter().map(|handle| handle.stand());
    let stands: Vec<_> = stands.filter(|it| state(&it.table).is_some()).collect();
    let mut places = HashSet::new();
    for stand in &stands {
        places.extend(places_here(call, &stand.table));
    }
    let mut asked = Vec::new();
    for place in places {
        asked.push(async move { sees(call, place).await.then_some(place) });
    }
    let seen: HashSet<_> = join_all(asked).await.into_iter().flatten().collect();
    let here = |table: &Table| places_here(call, table).any(|place| seen.contains(place));
    // Their own table elsewhere is no business of a room that reads the answer.
    let own = |table: &Table| {
        call.is_private()
            && table.anyone(call.profile.id).is_some_and(|it| it.presence != Presence::Kicked)
    };
    let known = |stand: &&Arc<Stand>| here(&stand.table) || stand.table.public || own(&stand.table);
    let mut known: Vec<_> = stands.iter().filter(known).cloned().collect();
    known.sort_by_key(|it| (state(&it.table), !here(&it.table)));
    known
}

/// The places in the asker's server where `table` is played.
fn places_here<'a>(call: &'a Call, table: &'a Table) -> impl Iterator<Item = &'a Place> {
    let here = |venue: &&Venue| venue.server.is_some() && venue.server == call.asker.server;
    table.venues.iter().filter(here).filter(|it| it.watcher.is_none()).map(|venue| &venue.place)
}

/// Whether all who read the answer can see `place`.
async fn sees(call: &Call<'_>, place: &Place) -> bool {
    if *place == call.asker.place || !call.is_private() {
        return *place == call.asker.place;
    }
    let access = call.around.connections.access(&call.incoming.account, place).await;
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

pub(crate) async fn list(call: &Call<'_>, page: &str) -> Answer {
    let (words, all) = (call.words, listed(call).await);
    if all.is_empty() {
        return call.page(Content { head: say!(words, "list-none"), ..super::greeting(words) });
    }
    let page = Page::read(page, TABLES_A_PAGE).within(all.len());
    let (shown, more) = page.of(&all);
    let lines = shown.iter().map(|stand| {
        let table = &stand.table;
        say!(
            words,
            "list-line",
            code = Text::plain(&table.code),
            game = words.about(table.game).of_game("title"),
            table = call.screen(stand).title(),
            state = state(table).unwrap_or_default().1,
            people = table.players().count(),
            seats = table.seat_count(),
            locked = table.lock != Lock::None,
        )
    });
    let buttons = |verb, label, emphasis, offered: &dyn Fn(&Table) -> bool| {
        let tables = shown.iter().map(|stand| &stand.table).filter(|table| offered(table));
        let button = |table: &Table| {
            Button::new(verb, table.id)
                .labelled(say!(words, label, code = Text::plain(&table.code)), emphasis)
        };
        tables.map(button).collect()
    };
    let head = Text::lines([say!(words, "list")].into_iter().chain(lines));
    let content = Content { foot: say!(words, "list-how"), ..head.into() }
        .with_actions(buttons(Verb::Join, "button-join-code", Emphasis::Main, &|it| {
            it.admits(call.profile.id).is_ok()
        }))
        .with_actions(buttons(Verb::Watch, "button-watch-code", Emphasis::Quiet, &|it| {
            it.is_live() && it.venue(&call.asker.place).is_none()
        }));
    call.page(page.turnable(content, Verb::List, more, words))
}

pub(crate) async fn players(call: &Call<'_>, page: &str) -> Result<Answer, Refusal> {
    let (words, now) = (call.words, call.around.clock.now());
    let mut entries = Vec::new();
    for stand in listed(call).await {
        if !stand.table.is_live() {
            continue;
        }
        let (game, code) =
            (words.about(stand.table.game).of_game("title"), Text::plain(&stand.table.code));
        for player in stand.table.players().map(|person| person.id).collect::<Vec<_>>() {
            let Some(name) = call.around.store.name_for(player, call.readers()).await? else {
                continue;
            };
            let name = tagged(player.untag(&name), player, words);
            entries.push((
                player,
                say!(
                    words,
                    "players-seated",
                    name = name,
                    game = game.clone(),
                    code = code.clone()
                ),
            ));
        }
    }
    if let Some(server) = &call.asker.server {
        let week_ago = Time(now.0 - 7 * DAY.as_millis() as i64);
        for (player, name, at) in
            call.around.store.visitors(server, week_ago, MOST_VISITORS).await?
        {
            if entries.iter().all(|(seated, _)| *seated != player) {
                entries.push((
                    player,
                    say!(
                        words,
                        "players-active",
                        name = tagged(player.untag(&name), player, words),
                        today = now.since(at) < DAY
                    ),
                ));
            }
        }
    }
    let page = Page::read(page, PLAYERS_A_PAGE).within(entries.len());
    let (shown, more) = page.of(&entries);
    let lines = [say!(words, "players", count = entries.len())]
        .into_iter()
        .chain(shown.iter().map(|(_, line)| line.clone()));
    Ok(call.page(page.turnable(Text::lines(lines).into(), Verb::Players, more, words)))
}
