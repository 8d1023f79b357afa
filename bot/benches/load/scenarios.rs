//! Each scenario prints its figures, and fails if a move is lost or a table is stuck.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bettler_testkit::discord::{ALWAYS, Fault, Limits, Request, Route, Traffic};

use crate::Args;
use crate::crowd::Noticed;
use crate::presses::{Answer, Presses, Spread};
use crate::room::Room;
use crate::usage::{self, Cpu};

/// Multiples of the rate, in percent.
const RAMP: [u32; 9] = [150, 200, 250, 300, 400, 600, 900, 1400, 2000];
/// Discord lets a bot connect once in this time.
pub(crate) const BETWEEN_STARTS: Duration = Duration::from_secs(6);
const EXPIRED_TOKEN: u32 = 50027;

/// Some presses, and what they cost.
pub(crate) struct Run {
    presses: Presses,
    seconds: f64,
    cpu: Cpu,
    traffic: Traffic,
    noticed: Noticed,
}

impl Run {
    pub(crate) async fn of(room: &Room, rate: u32, length: Duration) -> Result<Run> {
        room.crowd.take_noticed();
        let (cpu, traffic) = (Cpu::read(room.bot.id()?)?, room.discord.traffic());
        let began = Instant::now();
        let presses = Presses::make(&room.crowd, rate, length).await;
        Ok(Run {
            presses,
            seconds: began.elapsed().max(length).as_secs_f64(),
            cpu: Cpu::read(room.bot.id()?)?.since(cpu),
            traffic: room.discord.traffic().since(traffic),
            noticed: room.crowd.take_noticed(),
        })
    }

    pub(crate) fn print(self) -> Presses {
        let Run { presses, seconds, cpu, traffic, noticed } = self;
        let rate = |count: u64| count as f64 / seconds;
        println!(
            "  presses: {:.1} made a second; {presses}",
            rate(presses.count(Answer::Made) as u64)
        );
        println!("  press to answer: {}", presses.latency());
        println!("  move to next prompt: {}", Spread::of(noticed.prompt_lags));
        let (lags, awaited) = (Spread::of(noticed.table_lags), noticed.tables_awaited);
        println!("  move to table: {lags} of {awaited}");
        println!("  move to hand off turn: {}", Spread::of(noticed.hand_lags));
        println!("  Karuta press to acknowledgement: {}", Spread::of(noticed.claims));
        println!(
            "  requests a second: {:.0} global, {:.0} exempt, {:.0} with a picture; in all {} got a 429 and {} failed",
            rate(traffic.global),
            rate(traffic.exempt),
            rate(traffic.uploads),
            traffic.limited,
            traffic.failed,
        );
        let [bot, own, others] = [cpu.bot, cpu.own, cpu.others].map(|it| it / seconds);
        println!("  cores in use: bot {bot:.2}, stand-in {own:.2}, others {others:.2}");
        presses
    }
}

pub(crate) async fn steady(room: &Room, args: &Args) -> Result<()> {
    println!("steady, {} presses a second for {} s", args.rate, args.seconds);
    let length = Duration::from_secs(args.seconds);
    Presses::make(&room.crowd, args.rate, length / 4).await;
    // Counting takes a while, so the processor time is read around the same span.
    let (cpu, before) = (Cpu::read(room.bot.id()?)?, room.ledger.moves_and_commits().await?);
    let run = Run::of(room, args.rate, length).await?;
    let spent_ms = Cpu::read(room.bot.id()?)?.since(cpu).bot * 1e3;
    let (after, presses) = (room.ledger.moves_and_commits().await?, run.print());
    let (moves, commits) = (after.0 - before.0, after.1 - before.1);
    println!(
        "  {moves} moves in {commits} commits: {:.1} ms of the bot's a move",
        spent_ms / moves as f64
    );
    let (now, peak) = usage::memory(room.bot.id()?)?;
    let each = (now - room.empty_mb) * 1e3 / args.tables as f64;
    println!("  memory: {now:.0} MB, at most {peak:.0}; {each:.0} KB a table");
    ensure!(presses.count(Answer::Made) > 0, "no press was made");
    ensure!(presses.count(Answer::Refused) == 0, "a press was refused");
    room.ledger.check(&presses.all).await
}

pub(crate) async fn restart(room: &mut Room, args: &Args) -> Result<()> {
    let length = Duration::from_secs(args.seconds / 6).max(BETWEEN_STARTS);
    let crowd = room.crowd.clone();
    for signal in ["KILL", "TERM"] {
        // The signal comes among presses, some of which are never answered.
        let before = tokio::spawn({
            let (crowd, rate) = (crowd.clone(), args.rate);
            async move { Presses::make(&crowd, rate, BETWEEN_STARTS).await }
        });
        tokio::time::sleep(BETWEEN_STARTS - Duration::from_millis(50)).await;
        let [signalled, started] = room.restart(signal, true).await?;
        let run = Run::of(room, args.rate, length).await?;
        let first = run.presses.answered(Answer::Made).map(|press| press.answered).min();
        println!(
            "restart: ended {:.2?} after SIG{signal}; first answer {:.2?} after the start. Then, for {length:?}:",
            started - signalled,
            first.context("no press was made after the restart")? - started,
        );
        let (after, before) = (run.print(), before.await?);
        println!("  memory: {:.0} MB", usage::memory(room.bot.id()?)?.0);
        room.ledger.check(&before.all).await?;
        room.ledger.check(&after.all).await?;
        println!("  up to the signal: {before}; all that were shown are stored");
    }
    room.settle().await
}

pub(crate) async fn saturate(room: &Room, args: &Args) -> Result<()> {
    let length = Duration::from_secs(args.seconds.div_ceil(6));
    let mut all = Vec::new();
    for rate in RAMP.map(|percent| args.rate * percent / 100) {
        println!("saturate, {rate} presses a second for {length:?}");
        let presses = Run::of(room, rate, length).await?.print();
        let past = presses.count(Answer::Made) * 10 < (presses.all.len() + presses.unplaced) * 9;
        all.extend(presses.all);
        if past {
            break;
        }
    }
    let began = Instant::now();
    room.settle().await?;
    room.ledger.check(&all).await?;
    let (_, peak) = usage::memory(room.bot.id()?)?;
    println!(
        "  what was shown as made is stored, and nothing that was turned away; every table asks for a move again after {:.0?}; at most {peak:.0} MB",
        began.elapsed()
    );
    let unanswered = all.iter().filter(|it| matches!(it.answer, Answer::None | Answer::Refused));
    let unanswered = unanswered.count();
    ensure!(
        unanswered == 0,
        "{unanswered} presses were neither made nor told that the bot is busy"
    );
    Ok(())
}

pub(crate) async fn soak(room: &Room, args: &Args) -> Result<()> {
    println!("soak, {} presses a second for {} minutes", args.rate, args.minutes);
    let (mut all, mut unplaced, mut ended) = (Vec::new(), 0, 0);
    for minute in 1..=args.minutes {
        let run = Run::of(room, args.rate, Duration::from_secs(60)).await?;
        ended += run.noticed.matches_ended;
        println!(
            "  minute {minute:2}: {:.1} MB; {ended} matches ended; {}; cores: bot {:.2}, others {:.2}",
            usage::memory(room.bot.id()?)?.0,
            run.presses.latency(),
            run.cpu.bot / run.seconds,
            run.cpu.others / run.seconds,
        );
        unplaced += run.presses.unplaced;
        all.extend(run.presses.all);
    }
    let presses = Presses { all, unplaced };
    println!("  in all: {presses}; {}", presses.latency());
    room.settle().await?;
    println!("  {} tables in play", room.ledger.tables_in_play().await?);
    room.ledger.check(&presses.all).await
}

/// The bot starts anew with its default limit. Until the hands that were waiting are used up, and
/// people have pressed once, the rate says nothing; so it is measured after as long again.
/// Without `tokens` the stand-in calls each one expired, and the bot soon stops trying them.
pub(crate) async fn limited(room: &mut Room, args: &Args, tokens: bool) -> Result<()> {
    let (Args { rate, seconds, .. }, with) = (args, if tokens { "with" } else { "without" });
    println!("limited, {with} tokens, {rate} presses a second on offer for {seconds} s");
    let length = Duration::from_secs(args.seconds);
    tokio::time::sleep(BETWEEN_STARTS).await;
    room.restart("TERM", false).await?;
    room.discord.set_limits(Limits::default());
    if !tokens {
        let by_token = |it: &Request| it.route.is_interaction() && it.route != Route::Callback;
        room.discord.fail_when(by_token, ALWAYS, Fault::Code(EXPIRED_TOKEN));
    }
    let traffic = room.discord.traffic();
    Presses::make(&room.crowd, args.rate, length).await;
    let presses = Run::of(room, args.rate, length).await?.print();
    let Traffic { limited, failed, .. } = room.discord.traffic().since(traffic);
    println!("  since the start {limited} requests got a 429 and {failed} failed");
    room.discord.stop_failing();
    room.ledger.check(&presses.all).await?;
    room.discord.set_limits(Limits { global: None, ..Limits::default() });
    room.restart("TERM", true).await?;
    room.settle().await
}
