//! What the live tables notice of a morning post, a rush for the daily deal and a club night's round,
//! under Discord's limit.

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use bettler_testkit::discord::{ChannelId, Limits, Message, User};
use futures::{StreamExt, stream};
use sqlx::{AssertSqlSafe, Executor};
use tokio::sync::mpsc;
use tokio::time::{sleep, sleep_until, timeout};

use crate::Args;
use crate::presses::{Presses, Spread};
use crate::room::Room;
use crate::scenarios::{BETWEEN_STARTS, Run};

const SERVERS: usize = 1000;
const PEOPLE_A_SERVER: usize = 2;
const CLUB_PLAYERS: usize = 200;
const GAMES: [&str; 3] = ["bettler", "president", "sheepshead"];
const RUSH: Duration = Duration::from_secs(60);
const SET_UP_AT_ONCE: usize = 16;
const TIMEOUT: Duration = Duration::from_secs(600);

type Versions = mpsc::UnboundedReceiver<(Instant, Message)>;

pub(crate) async fn run(room: &mut Room, args: &Args) -> Result<()> {
    let length = Duration::from_secs(args.seconds);
    println!("bursts, beside {} presses a second, for {length:?} each", args.rate);
    let servers = play_dailies(room).await;
    let (organiser, sign_up, members) = sign_up(room).await;
    room.bot.end("TERM").await?;
    // The posts come after the time in which people get tokens, and the quiet one.
    let morning = BETWEEN_STARTS + 2 * length + Duration::from_secs(5);
    let posts_due = Instant::now() + morning;
    make_it_yesterday(room, SystemTime::now() + morning).await?;
    sleep(BETWEEN_STARTS).await;
    room.discord.set_limits(Limits::default());
    room.start(false).await?;
    Presses::make(&room.crowd, args.rate, length).await;
    let measure = async |name: &str| {
        let run = Run::of(room, args.rate, length).await?;
        println!(" {name}");
        let presses = run.print();
        room.ledger.check(&presses.all).await.map(|()| presses.latency().milliseconds(99))
    };
    let quiet = measure("quiet").await?;
    let report = |p99: Result<f64>, what: &str, times: Result<Spread>| {
        println!("  p99 is {:.2} times the quiet one; {what}: {}", p99? / quiet, times?);
        anyhow::Ok(())
    };

    let channels: Vec<_> = servers.iter().map(|(channel, _)| *channel).collect();
    let posts = arrivals(room.discord.follow(&channels), SERVERS, posts_due, |it| !it.ephemeral);
    sleep_until(posts_due.into()).await;
    let (p99, times) = tokio::join!(measure("the morning post"), posts);
    report(p99, "posts came after", times)?;

    let (p99, times) = tokio::join!(measure("the daily deal"), rush(&servers));
    report(p99, "command to first hand", times)?;

    let directs: Vec<_> = members.iter().map(User::dm).collect();
    let has_cards = |it: &Message| it.offers("More");
    let hands = arrivals(room.discord.follow(&directs), CLUB_PLAYERS, Instant::now(), has_cards);
    organiser.press(&sign_up, "Start");
    let (p99, times) = tokio::join!(measure("a round of a club night"), hands);
    report(p99, "hands came after", times)
}

/// Servers that have a morning post, each with its channel and the people who have begun a daily.
async fn play_dailies(room: &Room) -> Vec<(ChannelId, Vec<User>)> {
    let server = async |number: usize| {
        let guild = room.discord.guild(&format!("Morning {number}"));
        let channel = room.discord.channel(guild, "daily");
        let person = |index| room.discord.user(&format!("Early {number}-{index}"));
        let people: Vec<_> = (0..PEOPLE_A_SERVER).map(person).collect();
        people[0].make_moderator(guild);
        people[0].run(channel, "/daily here hour:0:15").reply().await;
        for person in &people {
            begin_daily(person, channel, number).await;
        }
        (channel, people)
    };
    stream::iter(0..SERVERS).map(server).buffered(SET_UP_AT_ONCE).collect().await
}

async fn begin_daily(person: &User, channel: ChannelId, number: usize) -> Option<Message> {
    let line = format!("/daily play game:{}", GAMES[number % GAMES.len()]);
    person.run(channel, &line).try_reply(TIMEOUT).await
}

/// A club night that only has to be started: its organiser, its message and its players.
async fn sign_up(room: &Room) -> (User, Message, Vec<User>) {
    let (guild, organiser) = (room.discord.guild("Club"), room.discord.user("Olga"));
    let channel = room.discord.channel(guild, "club");
    organiser.make_moderator(guild);
    organiser.run(channel, "/club night game:sheepshead rounds:1").reply().await;
    let sign_up = organiser.wait_for_button(channel, "Join").await;
    let members = (0..CLUB_PLAYERS).map(|number| room.discord.user(&format!("Member {number}")));
    let members: Vec<_> = members.collect();
    for member in &members {
        member.press(&sign_up, "Join").reply().await;
    }
    let sign_up = organiser.wait_for_text(channel, &format!("Signed up ({CLUB_PLAYERS})")).await;
    (organiser, sign_up, members)
}

/// Turns today's attempts into finished ones of yesterday, whose ranks are `due` to be posted.
async fn make_it_yesterday(room: &Room, due: SystemTime) -> Result<()> {
    let due = due.duration_since(SystemTime::UNIX_EPOCH)?.as_millis();
    let today = room.ledger.count("SELECT MAX(day) FROM daily_deals").await?;
    let tables = ["daily_deals", "daily_attempts", "daily_marks", "daily_listings"];
    let back = tables.map(|table| format!("UPDATE {table} SET day = day - 1;")).concat();
    let sql = format!(
        "{back} UPDATE daily_attempts SET state = 'finished', score = '[' || (id % 7) || ']';
         DELETE FROM jobs WHERE name LIKE 'daily:expert:%';
         UPDATE jobs SET due = {due}, name = name || ':', body = REPLACE(body, ':{today}}}', ':{}}}')
             WHERE name LIKE 'daily:post:%'",
        today - 1
    );
    Ok(room.ledger.connect().await?.execute(AssertSqlSafe(sql)).await.map(drop)?)
}

/// Everyone begins a daily within a minute. Returns how long each waited for their cards.
async fn rush(servers: &[(ChannelId, Vec<User>)]) -> Result<Spread> {
    let people = servers.iter().flat_map(|(channel, all)| all.iter().map(|it| (it, *channel)));
    let (began, gap) = (Instant::now(), RUSH / (SERVERS * PEOPLE_A_SERVER) as u32);
    let begin = async |(number, (person, channel)): (usize, (&User, ChannelId))| {
        let due = began + gap * number as u32;
        sleep_until(due.into()).await;
        let hand = begin_daily(person, channel, number).await.context("a daily had no answer")?;
        ensure!(hand.offers("More"), "a daily did not begin: {hand}");
        Ok(due.elapsed())
    };
    let waits = futures::future::try_join_all(people.enumerate().map(begin)).await?;
    Ok(Spread::of(waits))
}

/// How long after `since` each of `count` channels got its first message that `counts`.
async fn arrivals(
    mut versions: Versions,
    count: usize,
    since: Instant,
    counts: impl Fn(&Message) -> bool,
) -> Result<Spread> {
    let mut times = std::collections::HashMap::new();
    while times.len() < count {
        let next = timeout(TIMEOUT, versions.recv()).await.ok().flatten();
        let (at, message) =
            next.with_context(|| format!("only {} of {count} came", times.len()))?;
        if counts(&message) {
            times.entry(message.channel).or_insert(at.saturating_duration_since(since));
        }
    }
    Ok(Spread::of(times.into_values().collect()))
}
