//! `list` and `players`.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use bettler_core::command::{Button, Verb};
use bettler_core::ids::PlayerId;
use bettler_core::port::{Answer, Content, Emphasis, Place, Text};
use bettler_core::prose::{say, tagged};
use bettler_core::table::{CommittedTable, Origin, PasswordLock, Presence, Stage, Table};
use bettler_engine::Time;
use futures::future::join_all;

use super::paging::Page;
use crate::refusal::Result;
use crate::request::Context;
use crate::store::{Seeking, Tag};

/// As many as a row has buttons.
const TABLES_A_PAGE: usize = 5;
const PLAYERS_A_PAGE: usize = 8;
/// How many sleeping tables are listed: of the actor's and of their server's, and of the public ones.
const OWN_SLEEPERS: i64 = 100;
const PUBLIC_SLEEPERS: i64 = 25;
const MOST_VISITORS: i64 = 300;
/// Whoever has used the bot within this time is taken to be around.
const AROUND_FOR: Duration = Duration::from_secs(30 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The tables that the actor may know of: open ones first, and their own server's before others.
pub(super) async fn listed(cx: &Context<'_>) -> Result<Vec<Arc<CommittedTable>>> {
    let own =
        |it: &Table| it.anyone(cx.profile.id).is_some_and(|me| me.presence != Presence::Kicked);
    // Their own table in another server is listed only where nobody else reads the answer.
    let known_anywhere = |table: &Table| table.public || (cx.is_private() && own(table));
    let may_be_known = |CommittedTable { table, .. }: &CommittedTable| {
        state(table).is_some() && (known_anywhere(table) || places_here(cx, table).next().is_some())
    };
    let mut tags = vec![(Tag::Public, PUBLIC_SLEEPERS)];
    tags.extend(cx.actor.server.as_deref().map(|server| (Tag::Server(server), OWN_SLEEPERS)));
    tags.extend(cx.is_private().then_some((Tag::Player(cx.profile.id), OWN_SLEEPERS)));
    let all = cx.state.tables.listed(may_be_known, &tags).await?;
    let places: HashSet<_> = all.iter().flat_map(|it| places_here(cx, &it.table)).collect();
    let asked = places.into_iter().map(|it| async move { sees(cx, it).await.then_some(it) });
    let seen: HashSet<_> = join_all(asked).await.into_iter().flatten().collect();
    let here = |table: &Table| places_here(cx, table).any(|place| seen.contains(place));
    let known = |table: &Table| here(table) || known_anywhere(table);
    let mut known: Vec<_> = all.iter().filter(|it| known(&it.table)).cloned().collect();
    known.sort_by_key(|it| (state(&it.table), !here(&it.table)));
    Ok(known)
}

/// The places in the actor's server where `table` is played, or was until it made way for another.
fn places_here<'a>(cx: &'a Context, table: &'a Table) -> impl Iterator<Item = &'a Place> {
    let here = table.places.iter().filter(|it| it.server.is_some() && it.server == cx.actor.server);
    let is_from_here = table.places.is_empty() && cx.actor.server.as_ref() == Some(&table.server);
    let host = table.person(table.host).filter(|_| is_from_here && table.origin == Origin::Created);
    let given_up = host.and_then(|host| table.place_given_up(host));
    here.filter(|it| it.watcher.is_none()).map(|it| &it.place).chain(given_up)
}

/// Whether all who read the answer can see `place`.
async fn sees(cx: &Context<'_>, place: &Place) -> bool {
    *place == cx.actor.place
        || (cx.is_private() && cx.services.connections.can_see(&cx.incoming.account, place).await)
}

/// Where the table's stage comes in a list, and its variant of the message `list-table`.
fn state(table: &Table) -> Option<(u8, &'static str)> {
    match table.stage {
        Stage::Open => Some((0, "open")),
        Stage::Ongoing(_) => Some((1, "ongoing")),
        Stage::Finished(_) => Some((2, "finished")),
        Stage::Closed(_) => None,
    }
}

/// A table in one line, less its code.
pub(super) fn describe(cx: &Context, current: &CommittedTable) -> Text {
    let table = &current.table;
    say!(
        cx.locale,
        "list-table",
        game = cx.locale.about(table.game).of_game("title"),
        table = cx.screen(current).title(),
        state = state(table).unwrap_or_default().1,
        people = table.players().count(),
        seats = table.most_seats(),
        locked = table.lock != PasswordLock::None,
    )
}

pub(super) fn is_watchable(cx: &Context, table: &Table) -> bool {
    table.is_live() && table.attached(&cx.actor.place).is_none()
}

pub(crate) async fn list(cx: &Context<'_>, page: &str) -> Result<Answer> {
    let (locale, all) = (cx.locale, listed(cx).await?);
    if all.is_empty() {
        return Ok(cx.page(Content { head: say!(locale, "list-none"), ..super::greeting(locale) }));
    }
    let page = Page::read(page, TABLES_A_PAGE).within(all.len());
    let (shown, more) = page.of(&all);
    let lines = shown.iter().map(|it| {
        say!(locale, "list-line", code = Text::plain(&it.table.code), table = describe(cx, it))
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
    let watchable = |table: &Table| is_watchable(cx, table);
    let content = Content { foot: say!(locale, "list-how"), ..head.into() }
        .with_actions(buttons(Verb::Join, "button-join-code", Emphasis::Main, &joinable))
        .with_actions(buttons(Verb::Watch, "button-watch-code", Emphasis::Quiet, &watchable));
    Ok(cx.page(page.with_page_buttons(content, Verb::List, more, locale)))
}

pub(super) struct ListedPlayer {
    pub(super) player: PlayerId,
    pub(super) name: String,
    whereabouts: Whereabouts,
}

enum Whereabouts {
    Seated(Arc<CommittedTable>),
    SeenAt(Time),
}

/// Those who sit at the first `most_tables` listed tables, and then this server's other visitors.
pub(super) async fn listed_players(
    cx: &Context<'_>,
    most_tables: usize,
) -> Result<Vec<ListedPlayer>> {
    let (mut tables, mut all) = (listed(cx).await?, Vec::new());
    tables.retain(|it| it.table.is_live());
    tables.truncate(most_tables);
    for current in tables {
        for player in current.table.players().map(|person| person.id).collect::<Vec<_>>() {
            let Some(name) = cx.store.name_for(player, cx.readers()).await? else { continue };
            all.push(ListedPlayer {
                player,
                name,
                whereabouts: Whereabouts::Seated(current.clone()),
            });
        }
    }
    let seated: HashSet<_> = all.iter().map(|it| it.player).collect();
    if let Some(server) = &cx.actor.server {
        let week_ago = Time(cx.now().0 - 7 * DAY.as_millis() as i64);
        for (player, name, at) in cx.store.visitors(server, week_ago, MOST_VISITORS).await? {
            if !seated.contains(&player) {
                all.push(ListedPlayer { player, name, whereabouts: Whereabouts::SeenAt(at) });
            }
        }
    }
    Ok(all)
}

/// Those in the actor's server who could begin a game now. It does not say why anyone else could not.
async fn available(cx: &Context<'_>) -> Result<HashSet<PlayerId>> {
    let (now, Some(server)) = (cx.now(), &cx.actor.server) else { return Ok(HashSet::new()) };
    let since = Time(now.0 - AROUND_FOR.as_millis() as i64);
    let free = cx.store.free_players(server, since, MOST_VISITORS).await?.into_iter();
    Ok(free.filter(|(_, it)| it.quiet_until(now).is_none()).map(|(player, _)| player).collect())
}

/// The seeks in the actor's server, by game, less those of anyone who has blocked them.
async fn seeks(cx: &Context<'_>) -> Result<Vec<Seeking>> {
    let Some(server) = &cx.actor.server else { return Ok(Vec::new()) };
    let blockers = cx.store.blockers_of(cx.profile.id).await?;
    let mut seeks = cx.store.seeking_in(server).await?;
    seeks.retain(|it| !blockers.contains(&it.player));
    seeks.sort_by_key(|it| it.game.name());
    Ok(seeks)
}

pub(crate) async fn players(cx: &Context<'_>, page: &str) -> Result<Answer> {
    let (locale, now, mut all) = (cx.locale, cx.now(), listed_players(cx, usize::MAX).await?);
    let available = available(cx).await?;
    let seeks = seeks(cx).await?;
    all.sort_by_key(|it| !available.contains(&it.player));
    let line = |ListedPlayer { player, name, whereabouts }: &ListedPlayer| {
        let name = tagged(player.untag(name), *player, locale);
        let line = match whereabouts {
            Whereabouts::Seated(current) => {
                let game = locale.about(current.table.game).of_game("title");
                say!(locale, "players-seated", name, game, code = Text::plain(&current.table.code))
            }
            Whereabouts::SeenAt(at) => {
                say!(locale, "players-active", name, today = now.since(*at) < DAY)
            }
        };
        let mut sought: Vec<_> = seeks.iter().filter(|it| it.player == *player).collect();
        sought.dedup_by_key(|it| it.game);
        let games =
            Text::join(sought.iter().map(|it| locale.about(it.game).of_game("title")), ", ");
        let sought = (!games.is_empty()).then(|| say!(locale, "players-seeking", games));
        let is_free = available.contains(player).then(|| say!(locale, "players-available"));
        Text::join([line].into_iter().chain(sought).chain(is_free), " · ")
    };
    let page = Page::read(page, PLAYERS_A_PAGE).within(all.len());
    let (shown, more) = page.of(&all);
    let head = say!(locale, "players", count = all.len());
    let text = Text::lines([head, Text::lines(shown.iter().map(line))]);
    Ok(cx.page(page.with_page_buttons(text.into(), Verb::Players, more, locale)))
}
