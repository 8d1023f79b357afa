//! The load benchmark: the built binary, over real sockets, against the Discord stand-in.
//!
//! `cargo bench -p bettler --bench load -- --help` lists the scenarios, and `docs/performance.md`
//! has the method and the figures. Under `cargo test` it is a short run that checks but judges no
//! speed. It reads `/proc`, so it needs Linux.

mod bot;
mod bursts;
mod crowd;
mod ledger;
mod presses;
mod race;
mod room;
mod scenarios;
mod sleepers;
mod table;
mod usage;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use room::Room;

/// Opens tables of Bettler, Sheepshead and Karuta, and runs the scenarios on them in their order.
#[derive(Parser)]
struct Args {
    #[arg(value_enum, default_values = ["steady", "restart", "saturate"])]
    scenarios: Vec<Scenario>,
    /// Live tables
    #[arg(long, default_value_t = 5000)]
    tables: usize,
    /// Slow tables that sleep in the store beside them
    #[arg(long, default_value_t = 0)]
    sleepers: usize,
    /// Presses a second
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    rate: u32,
    /// How long `steady` and `limited` measure; the other scenarios go by it too
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// How long `soak` lasts
    #[arg(long, default_value_t = 20)]
    minutes: u64,
    /// Use a Postgres server of the benchmark's own in place of SQLite
    #[arg(long)]
    postgres: bool,
    /// Another build of the bot, to compare with
    #[arg(long, value_name = "FILE", default_value = env!("CARGO_BIN_EXE_bettler"))]
    bot: PathBuf,
    /// The options of each table of Bettler or Sheepshead, for a build that does not know these
    #[arg(long, default_value = "clock:1d auto-skip:false")]
    options: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scenario {
    /// Time from press to answer, processor time a move, and memory
    Steady,
    /// Time to the first answer after SIGKILL and after SIGTERM, under load
    Restart,
    /// Ever more presses, until the bot says that it is busy
    Saturate,
    /// Memory over time, while matches end and new ones start
    Soak,
    /// Presses served under Discord's 50 requests a second
    Limited,
    /// The same, as if every press's token expired once it is answered
    LimitedWithoutTokens,
    /// A morning post to 1,000 servers, 2,000 dailies and a round of 200, under that limit
    Bursts,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let args = if std::env::args().any(|argument| argument == "--bench") {
        Args::parse()
    } else if cfg!(target_os = "linux") {
        Args::parse_from(["load", "steady", "--tables=8", "--rate=4", "--seconds=3"])
    } else {
        println!("The load benchmark was left out: it needs Linux.");
        return Ok(());
    };
    let mut room = Room::open(&args).await?;
    for scenario in &args.scenarios {
        match scenario {
            Scenario::Steady => scenarios::steady(&room, &args).await?,
            Scenario::Restart => scenarios::restart(&mut room, &args).await?,
            Scenario::Saturate => scenarios::saturate(&room, &args).await?,
            Scenario::Soak => scenarios::soak(&room, &args).await?,
            Scenario::Limited => scenarios::limited(&mut room, &args, true).await?,
            Scenario::LimitedWithoutTokens => scenarios::limited(&mut room, &args, false).await?,
            Scenario::Bursts => bursts::run(&mut room, &args).await?,
        }
    }
    room.bot.report_log()
}
