//! `notify`: a ping by DM when someone in a server opens a table or seeks.
//!
//! The pings go out from a job, so that no request waits for them, and since jobs run one at a time,
//! two at once cannot both slip under a reader's daily bound.

use std::time::Duration;

use bettler_core::command::{Button, Verb, span};
use bettler_core::ids::{GameKind, PlayerId, TableId};
use bettler_core::player::Profile;
use bettler_core::port::{Action, Answer, Content, Emphasis, Span, Text};
use bettler_core::prose::{Locale, say};
use bettler_core::table::{PasswordLock, Table};
use bettler_engine::Time;
use futures::future::join_all;

use super::people::named;
use super::settings::choose;
use super::talk::direct_note;
use crate::refusal::{Refusal, Result, SlowRefusal};
use crate::request::{Context, State};
use crate::store::{Announcement, Changes, Job, Occasion};

const PINGS_A_DAY: i64 = 5;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// So that one person cannot use up everyone's pings in a minute.
const BETWEEN_PINGS: Duration = Duration::from_secs(15 * 60);
/// How many subscribers are considered for one occasion, and how many of them are pinged.
const MOST_CONSIDERED: i64 = 200;
const MOST_PINGED: usize = 25;
/// A new table has this many computer pauses to be locked, or to turn out a solo game.
const GRACE_PAUSES: u32 = 15;
const LEAST_GRACE: Duration = Duration::from_secs(3);
/// A new seek is listed only once its DM is known to work, so it is taken to be open for this long.
const SEEK_IS_NEWS_FOR: Duration = Duration::from_secs(5 * 60);

/// A new seek, and how a reader joins it from their DM.
pub(crate) struct SeekOffer {
    pub(crate) game: GameKind,
    pub(crate) slow: bool,
    /// A button's id.
    pub(crate) button: String,
    /// The same as a command, without its prefix.
    pub(crate) typed: String,
}

/// In a DM, `off` is for all servers, and `on` for the only one that they have played in.
pub(crate) async fn notify(cx: &Context<'_>, choice: &str) -> Result<Answer> {
    let (locale, me, mut changes) = (cx.locale, cx.profile.id, cx.changes());
    if !locale.can(|it| it.other_places) {
        return Err(SlowRefusal::NoPings.into());
    } else if !choice.is_empty() && choose("notify", &["on", "off"], choice, locale)? == 1 {
        changes.unsubscribe(cx.actor.server.as_deref(), me);
        cx.state.commit(changes).await?;
        return Ok(Answer::Note(say!(locale, "notify-off", everywhere = cx.actor.direct).into()));
    }
    let servers = match &cx.actor.server {
        Some(server) => vec![server.clone()],
        None => cx.store.servers_of(me).await?,
    };
    let [server] = &servers[..] else { return Err(SlowRefusal::NotifyNeedsServer.into()) };
    if cx.bans().await?.contains(server) {
        return Err(Refusal::BannedThere);
    }
    changes.subscribe(server, me);
    cx.state.commit(changes).await?;
    let text = say!(locale, "notify-on", most = PINGS_A_DAY);
    Ok(Answer::Note(Content::from(text).with_actions(vec![off_button(locale)])))
}

fn off_button(locale: Locale) -> Action {
    Button::of_room(Verb::Notify, "off")
        .labelled(say!(locale, "button-notify-off"), Emphasis::Quiet)
}

/// Has the subscribers of the actor's server pinged about their new table, if it is still open shortly.
pub(crate) async fn tell_of_table(cx: &Context<'_>, table: TableId) {
    let grace = (cx.services.settings.computer_pause * GRACE_PAUSES).max(LEAST_GRACE);
    plan(cx, &format!("notify:table:{:x}", table.0), cx.now() + grace, Occasion::Table(table)).await
}

/// Has the subscribers of the actor's server pinged about their new seek.
pub(crate) async fn tell_of_seek(cx: &Context<'_>, offer: SeekOffer) {
    let (SeekOffer { game, slow, button, typed }, now) = (offer, cx.now());
    let seek = Occasion::Seek { game, slow, button, typed, until: now + SEEK_IS_NEWS_FOR };
    plan(cx, &format!("notify:seek:{:x}", cx.profile.id.0), now, seek).await
}

/// What it is about has happened already, so a failure is only logged.
async fn plan(cx: &Context<'_>, name: &str, due: Time, occasion: Occasion) {
    let Some(server) = cx.actor.server.clone() else { return };
    let planned = async {
        if !cx.store.has_subscribers(&server).await? {
            return Ok(());
        }
        let (place, by, mut changes) = (cx.actor.place.clone(), cx.profile.id, Changes::default());
        let announcement = Announcement { server, place, by, occasion, only_for: None };
        changes.schedule(name, due, Some(by), &Job::Notify(Box::new(announcement)));
        cx.state.commit(changes).await
    };
    if planned.await.is_err() {
        tracing::warn!("nobody is pinged about a new table or seek");
    }
}

/// The job. Whoever is quiet hears of the latest occasion when that ends, if it is still open then.
pub(crate) async fn announce(
    state: &State,
    about: &Announcement,
    mut changes: Changes,
) -> Result<()> {
    let (services, now) = (&state.services, state.services.clock.now());
    let current = match about.occasion {
        Occasion::Table(id) => Some(state.tables.get(id).await?.current()),
        Occasion::Seek { until, .. } if now <= until => None,
        Occasion::Seek { game, slow, .. } => {
            let seeks = services.store.seeking_in(&about.server).await?;
            match seeks.iter().any(|it| (it.player, it.game, it.slow) == (about.by, game, slow)) {
                true => None,
                false => return Ok(()),
            }
        }
    };
    let table = current.as_ref().map(|it| &it.table);
    if table.is_some_and(|it| it.in_lobby().is_err() || it.lock != PasswordLock::None) {
        return Ok(());
    }
    let mut readers = Vec::new();
    for reader in candidates(state, about, table).await? {
        match reader.preferences.quiet_until(now) {
            None => readers.push(reader),
            Some(until) => {
                let later = Announcement { only_for: Some(reader.id), ..about.clone() };
                let name = format!("notify:later:{:x}", reader.id.0);
                changes.schedule(&name, until, Some(reader.id), &Job::Notify(Box::new(later)));
            }
        }
    }
    let sees = readers.iter().map(|it| services.connections.can_see(&it.account, &about.place));
    let seeing = readers.iter().zip(join_all(sees).await).filter(|(_, sees)| *sees);
    let by = services.store.profile(table.map_or(about.by, |it| it.host), None).await?;
    let mut pings = Vec::new();
    for (reader, _) in seeing.take(MOST_PINGED) {
        let Some(locale) = services.locale_on(&reader.account.platform) else { continue };
        let locale = locale.read_by(&reader.preferences).in_server(Some(&about.server));
        pings.extend(ping(about, table, &by, reader, locale).map(|it| direct_note(reader, it)));
        changes.note_notified(reader.id, now);
    }
    state.add_talk(&mut changes, pings);
    state.commit(changes).await
}

/// The subscribers who have a ping left today and could join, with their account in that server.
async fn candidates(
    state: &State,
    about: &Announcement,
    table: Option<&Table>,
) -> Result<Vec<Profile>> {
    let (store, now) = (&state.services.store, state.services.clock.now());
    let seated = table.into_iter().flat_map(Table::people).map(|person| person.id);
    let mut left_out: Vec<PlayerId> = seated.chain([about.by]).collect();
    for player in left_out.clone() {
        left_out.extend(store.blockers_of(player).await?);
        left_out.extend(store.blocked_by(player).await?);
    }
    let yesterday = Time(now.0 - DAY.as_millis() as i64);
    let all = store.subscribers(&about.server, about.only_for, yesterday, MOST_CONSIDERED).await?;
    let mut found = Vec::new();
    for (player, pings, last) in all {
        if pings >= PINGS_A_DAY || now.since(last) < BETWEEN_PINGS || left_out.contains(&player) {
            continue;
        }
        if let Some(table) = table
            && (table.check_may_join(player).is_err()
                || state.check_room_at(player, table).await.is_err())
        {
            continue;
        }
        let reader = store.profile(player, Some(&about.place.platform)).await?;
        found.extend(Some(reader).filter(|it| it.account.platform == about.place.platform));
    }
    Ok(found)
}

/// It mentions its reader, since on some platforms nothing else makes such a message notify.
fn ping(
    about: &Announcement,
    table: Option<&Table>,
    by: &Profile,
    reader: &Profile,
    locale: Locale,
) -> Option<Content> {
    let name = reader.name_in(locale.server()).to_owned();
    let mention = Text::from(Span::Mention { account: reader.account.clone(), name });
    let (name, place) = (named(by, locale), Text::from(Span::Place(about.place.clone())));
    let title = |game: GameKind| locale.about(game).of_game("title");
    let join =
        |table| Button::new(Verb::Join, table).labelled(say!(locale, "button-join"), Emphasis::Go);
    let (text, join, typed) = match &about.occasion {
        Occasion::Table(id) => {
            let table = table?;
            let (game, clock) = (title(table.game), span(table.options.clock(), locale));
            let text =
                say!(locale, "notify-table", name, game, place, slow = table.is_slow(), clock);
            (text, join(*id), format!("join {}", table.code))
        }
        Occasion::Seek { game, slow, button, typed, .. } => {
            let text = say!(locale, "notify-seek", name, game = title(*game), place, slow = *slow);
            (text, Action { id: button.clone(), ..join(TableId(0)) }, typed.clone())
        }
    };
    let how = say!(locale, "notify-how", join = Text::plain(typed));
    let text = Text::lines([Text::join([mention, text], ": "), how]);
    Some(Content::from(text).with_actions(vec![join, off_button(locale)]))
}
