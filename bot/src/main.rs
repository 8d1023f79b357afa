//! The `bettler` command: a card room that lives in chat.

// A build without a platform leaves that platform's settings unread.
#![cfg_attr(not(all(feature = "discord", feature = "matrix")), allow(dead_code, unused_variables))]

// From lowest to highest: a module imports only those before it.
mod plural;
mod text_file;
mod failure;
mod logging;
mod signals;
mod config;
mod platforms;
mod monitor;
mod backup;
mod reports;
mod doctor;
mod run;
mod replay;
mod train;
mod arena;
mod suggest;
mod terminal;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Parser, Subcommand};

/// With thousands of tables, the system's allocator takes a quarter of the processor time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A card room that lives in chat.
#[derive(Parser)]
#[command(name = "bettler", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Host games on Discord and Matrix
    Run(run::RunArgs),
    /// Check the set-up, and say how to mend what is wrong
    Doctor(config::ConfigArgs),
    /// Ask the running bot whether it is well
    Health(config::ConfigArgs),
    /// Copy all data into one file
    Backup(backup::BackupArgs),
    /// Fill an empty database from a backup
    Restore(backup::RestoreArgs),
    /// List the abuse that players have reported
    Reports(config::ConfigArgs),
    /// Play in this terminal, with no account
    Play(terminal::PlayArgs),
    /// Check and show game records
    Replay(replay::ReplayArgs),
    /// Answer game records with the computer's next move
    Suggest(suggest::SuggestArgs),
    /// Measure one computer player against another
    Arena(arena::ArenaArgs),
    /// Train the network of the computer players by self-play
    Train(train::TrainArgs),
}

fn main() -> ExitCode {
    let done = |()| ExitCode::SUCCESS;
    let outcome = match Cli::parse().command {
        Command::Run(args) => block_on(run::run(args)).map(done),
        Command::Doctor(config_args) => block_on(doctor::doctor(config_args)),
        Command::Health(config_args) => block_on(monitor::health(config_args)),
        Command::Backup(args) => block_on(backup::backup(args)).map(done),
        Command::Restore(args) => block_on(backup::restore(args)).map(done),
        Command::Reports(config_args) => block_on(reports::reports(config_args)).map(done),
        Command::Play(args) => block_on(terminal::play(args)).map(done),
        Command::Replay(args) => replay::replay(args),
        Command::Suggest(args) => suggest::suggest(args),
        Command::Arena(args) => arena::arena(args),
        Command::Train(args) => train::train(args),
    };
    // Returning the error would print a backtrace along with it, if RUST_BACKTRACE is set.
    outcome.unwrap_or_else(|error| {
        writeln!(std::io::stderr(), "error: {}", failure::describe(&error)).ok();
        failure::status(&error)
    })
}

fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    platforms::install_tls_provider();
    let runtime = tokio::runtime::Runtime::new().context("cannot start threads")?;
    let outcome = runtime.block_on(work);
    // Dropping the runtime would wait for a read of standard input that may never end.
    runtime.shutdown_background();
    outcome
}
