//! `daily here`, and the morning post.
//!
//! A post has a job only if someone has played for its server that day, so a server where nobody plays
//! costs nothing and hears nothing.

use std::time::Duration;

use bettler_core::daily::{Day, Sheet, Streak, games, morning_post, read_post_time};
use bettler_core::ids::PlayerId;
use bettler_core::message::Address;
use bettler_core::port::{Answer, Text};
use bettler_core::prose::say;
use bettler_engine::Time;

use super::named_game;
use super::sheets::{self, MOST_ROWS};
use crate::refusal::{DailyRefusal, Result};
use crate::request::{Context, State};
use crate::room;
use crate::store::{Changes, DailyJob, Job, MorningPost, Policy, Readers, TalkMessage};

/// An attempt is in the ranks of the servers in which its player has been active within so many days.
const ACTIVE_DAYS: i64 = 30;
const MOST_SERVERS: i64 = 25;
/// A post would move the field of a race. It also gives the day's last attempts time to be scored.
const PUT_OFF: Duration = Duration::from_secs(60);

/// `when` is `off`, or a time and a zone. What it leaves out stays as it was.
pub(crate) async fn here(cx: &Context<'_>, when: &str) -> Result<Answer> {
    named_game(cx)?;
    let (server, mut changes) = (room::moderated(cx)?, cx.changes());
    if matches!(when, "off" | "aus") {
        changes.set_morning_post(server, None);
        cx.state.commit(changes).await?;
        return Ok(Answer::Note(say!(cx.locale, "daily-here-off").into()));
    }
    cx.may_show_a_table()?;
    let (time, zone) = read_post_time(when).ok_or(DailyRefusal::BadTime)?;
    let before = cx.store.morning_post(server).await?;
    let time = time.or(before.map(|it| it.time)).unwrap_or_default();
    if zone.is_some() {
        cx.store.set_policy(server, &Policy { zone: zone.clone(), ..cx.policy.clone() }).await?;
    }
    let zone = zone.or(cx.policy.zone.clone()).unwrap_or_default();
    let post = MorningPost { place: cx.actor.place.clone(), time, language: cx.actor.language };
    changes.set_morning_post(server, Some(&post));
    // East of Greenwich, the ranks of the day before yesterday may still be to come.
    for day in [2, 1, 0].map(|days| Day::of(cx.now()).before(days)) {
        let due = time.after(day, &zone);
        if due > cx.now() {
            plan(&mut changes, server, day, due);
        }
    }
    cx.state.commit(changes).await?;
    let (time, zone) = (Text::plain(time.to_string()), Text::plain(zone.name()));
    Ok(Answer::Note(say!(cx.locale, "daily-here-on", time, zone).into()))
}

/// Puts the actor into the ranks that their servers have for `day`, and has those posted.
pub(super) async fn list_in_servers(
    cx: &Context<'_>,
    day: Day,
    changes: &mut Changes,
) -> Result<()> {
    let (store, me, bans) = (cx.store, cx.profile.id, cx.bans().await?);
    let servers = store.recent_servers(me, day.before(ACTIVE_DAYS).begins(), MOST_SERVERS).await?;
    for server in servers.iter().filter(|it| !bans.contains(it)) {
        changes.list_in(server, day, me);
        if let Some(post) = store.morning_post(server).await? {
            let zone = store.policy(server).await?.zone.unwrap_or_default();
            plan(changes, server, day, post.time.after(day, &zone));
        }
    }
    Ok(())
}

fn plan(changes: &mut Changes, server: &str, day: Day, due: Time) {
    let job = Job::Daily(DailyJob::Post { server: server.to_owned(), day });
    changes.schedule(&format!("daily:post:{day}:{server}"), due, None, &job);
}

/// The job. Ranks that a long outage has kept until the next are due are not posted.
pub(super) async fn post(
    state: &State,
    server: &str,
    day: Day,
    mut changes: Changes,
) -> Result<()> {
    let (services, store, now) =
        (&state.services, &state.services.store, state.services.clock.now());
    let Some(MorningPost { place, time, language }) = store.morning_post(server).await? else {
        return Ok(());
    };
    let policy = store.policy(server).await?;
    let zone = policy.zone.unwrap_or_default();
    let is_wanted = state.is_listed(server) && now < time.after(day.next(), &zone);
    let Some(locale) = services.locale_on(&place.platform).filter(|_| is_wanted) else {
        return Ok(());
    };
    let table = state.tables.if_awake(store.table_in(&place).await?);
    let due = match table.is_some_and(|it| it.table.needs_quiet()) {
        true => now + PUT_OFF,
        // The zone may have been changed since.
        false => time.after(day, &zone).max(day.closes() + PUT_OFF),
    };
    if due > now {
        plan(&mut changes, server, day, due);
        return state.commit(changes).await;
    }

    let locale = locale.speaking(policy.language.unwrap_or(language)).in_server(Some(server));
    let streak = Streak::on(day, &store.days_played_in(server).await?).current;
    let Some(body) = morning_post(&sheets_of(state, server, day).await?, streak, locale) else {
        return Ok(());
    };
    let message = TalkMessage::new(Address::Place(place), PlayerId(0), &body.content);
    changes.note_posted(server, day);
    state.add_talk(&mut changes, vec![TalkMessage { in_full: Some(Box::new(body)), ..message }]);
    state.commit(changes).await
}

/// One for each game that was played for `server`. They share the rows of one picture.
async fn sheets_of(state: &State, server: &str, day: Day) -> Result<Vec<Sheet>> {
    let (store, mut lists) = (&state.services.store, Vec::new());
    for game in games() {
        let (sheet, all) = sheets::read(store, day, game).await?;
        let list = sheets::of_server(store, server, day, all).await?;
        lists.extend((!list.is_empty()).then_some((sheet, list)));
    }
    let rows = |most: usize| lists.iter().map(|(_, list)| list.len().min(most)).sum::<usize>();
    let most = (1..=MOST_ROWS).rfind(|most| rows(*most) <= MOST_ROWS).unwrap_or(1);
    let (readers, mut filled) = (Readers { server: Some(server), player: None }, Vec::new());
    for (mut sheet, list) in lists {
        sheets::fill(store, &mut sheet, list, most, None, readers).await?;
        filled.push(Sheet { shows_points: true, ..sheet });
    }
    Ok(filled)
}
