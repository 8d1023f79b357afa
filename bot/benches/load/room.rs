//! The stand-in, the database and the bot, with every table in play.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bettler_testkit::Postgres;
use bettler_testkit::discord::{Config, Discord, Limits, permission};
use futures::{StreamExt, stream};
use tempfile::TempDir;

use crate::bot::Bot;
use crate::crowd::Crowd;
use crate::ledger::Ledger;
use crate::scenarios::BETWEEN_STARTS;
use crate::table::{Game, Table};
use crate::{Args, sleepers, usage};

const TABLES_A_SERVER: usize = 10;
/// As many as it takes to have the whole mix.
const ORIGINAL_SLEEPERS: usize = 50;
const OPENED_AT_ONCE: usize = 48;
const TIMEOUT: Duration = Duration::from_secs(300);

pub(crate) struct Room {
    pub(crate) bot: Bot,
    pub(crate) discord: Discord,
    pub(crate) crowd: Arc<Crowd>,
    pub(crate) ledger: Ledger,
    /// The bot's memory before the first table.
    pub(crate) empty_mb: f64,
    /// The tables that wait for their people, which is all but Karuta's.
    taking_turns: usize,
    _postgres: Option<Postgres>,
    _folder: TempDir,
}

impl Room {
    /// Every limit but the global one stays in force.
    pub(crate) async fn open(args: &Args) -> Result<Room> {
        let limits = Limits { global: None, ..Limits::default() };
        let discord =
            Discord::start_with(Config { limits, keep_history: false, ..Config::default() })?;
        // Not the system's temporary folder, which may be in memory.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let postgres = args.postgres.then(Postgres::start_durable).transpose()?;
        let url = match &postgres {
            Some(postgres) => postgres.url(),
            None => format!("sqlite:{}", folder.path().join("bettler.db").display()),
        };
        let crowd = Arc::new(Crowd::new(&args.options));
        let servers = (0..).map(|number| discord.guild(&format!("Server {number}")));
        let homes = servers.flat_map(|server| [server; TABLES_A_SERVER]);
        let table = |(number, server)| {
            let channel = discord.channel(server, &format!("table-{number}"));
            // Karuta would move to a thread.
            discord.deny(channel, permission::CREATE_PUBLIC_THREADS);
            Table::new(&discord, channel, number, crowd.clone())
        };
        let count = args.tables + if args.sleepers > 0 { ORIGINAL_SLEEPERS } else { 0 };
        let mut tables: Vec<_> = (0..count).zip(homes).map(table).collect();
        let mut originals = tables.split_off(args.tables);
        originals.retain(|table| table.game != Game::Karuta);
        let people: usize = tables.iter().map(|table| table.people.len()).sum();
        let taking_turns = tables.iter().filter(|table| table.game != Game::Karuta).count();

        let mut bot = Bot::new(&args.bot, folder.path(), &url);
        bot.start(&discord, true)?;
        if tokio::time::timeout(Duration::from_secs(30), discord.wait_for_bot()).await.is_err() {
            bot.report_log()?;
        }
        let ledger = Ledger { url };
        if args.sleepers > 0 {
            store_sleepers(&mut bot, &discord, &ledger, originals, args.sleepers).await?;
        }
        let (empty_mb, _) = usage::memory(bot.id()?)?;
        let began = Instant::now();
        let opening =
            stream::iter(tables).for_each_concurrent(OPENED_AT_ONCE, async |mut table| {
                table.begin(false).await;
                tokio::spawn(table.play_on());
            });
        tokio::time::timeout(TIMEOUT, opening).await.context("the tables do not open")?;
        let room = Room {
            bot,
            discord,
            crowd,
            ledger,
            empty_mb,
            taking_turns,
            _postgres: postgres,
            _folder: folder,
        };
        room.settle().await?;
        room.wait_for_quiet(args.tables - taking_turns).await?;
        println!(
            "{}: {} tables in play with {people} people, opened in {:.0?}; {:.0} MB, from {empty_mb:.0} with none",
            if args.postgres { "Postgres" } else { "SQLite" },
            room.ledger.tables_in_play().await?,
            began.elapsed(),
            usage::memory(room.bot.id()?)?.0,
        );
        Ok(room)
    }

    /// Waits until a hand asks for a move at every table, which shows that none is stuck.
    pub(crate) async fn settle(&self) -> Result<()> {
        let deadline = Instant::now() + TIMEOUT;
        while self.crowd.waiting() < self.taking_turns {
            let stuck = self.taking_turns - self.crowd.waiting();
            ensure!(Instant::now() < deadline, "{stuck} tables ask nobody for a move");
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    }

    /// Waits for the DMs and hands that are left from the opening. Only the `races` go on by themselves.
    async fn wait_for_quiet(&self, races: usize) -> Result<()> {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            let before = self.discord.traffic();
            tokio::time::sleep(Duration::from_secs(1)).await;
            if self.discord.traffic().since(before).global <= races as u64 {
                return Ok(());
            }
            ensure!(Instant::now() < deadline, "the bot keeps sending, though nobody presses");
        }
    }

    /// Ends the bot with `signal` and starts it again. Returns when each of the two began.
    pub(crate) async fn restart(&mut self, signal: &str, lifted: bool) -> Result<[Instant; 2]> {
        let signalled = Instant::now();
        self.bot.end(signal).await?;
        Ok([signalled, self.start(lifted).await?])
    }

    pub(crate) async fn start(&mut self, lifted: bool) -> Result<Instant> {
        start_again(&mut self.bot, &self.discord, lifted).await
    }
}

/// Starts the bot after it has ended. Returns when that began.
async fn start_again(bot: &mut Bot, discord: &Discord, lifted: bool) -> Result<Instant> {
    discord.wait_for_disconnect().await;
    let started = Instant::now();
    bot.start(discord, lifted)?;
    discord.wait_for_bot().await;
    Ok(started)
}

async fn store_sleepers(
    bot: &mut Bot,
    discord: &Discord,
    ledger: &Ledger,
    mut originals: Vec<Table>,
    total: usize,
) -> Result<()> {
    futures::future::join_all(originals.iter_mut().map(|table| table.begin(false))).await;
    // The computers make their first moves meanwhile.
    tokio::time::sleep(2 * BETWEEN_STARTS).await;
    bot.end("TERM").await?;
    sleepers::age_tables(ledger).await?;
    start_again(bot, discord, true).await?;
    let asleep = tokio::time::timeout(TIMEOUT, sleepers::wait_until_all_sleep(ledger)).await;
    asleep.context("the tables do not fall asleep")??;
    bot.end("TERM").await?;
    sleepers::copy_tables(ledger, total).await?;
    start_again(bot, discord, true).await.map(drop)
}
