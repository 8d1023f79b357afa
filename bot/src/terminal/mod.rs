//! `bettler play`: the host in a terminal, with one keyboard for all who play.
//!
//! Whatever the host publishes is printed at once, and a line is timed from when it was entered.
//! With piped input, pauses and countdowns are skipped and a line is timed from its prompt, so that
//! a script sees the same game every time. Only a race still runs in real time.

mod console;
mod keyboard;
mod adapter;
mod record_file;
mod screen;
mod game_loop;
mod phase;
mod timeline;
mod keywords;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use bettler_engine::{Game, Level, catalog};
use bettler_host::{Abilities, CommandStyle, HostSettings, Platform};

use game_loop::GameLoop;
use record_file::RecordFile;

const DAY_SECONDS: u64 = 24 * 60 * 60;

const AFTER_HELP: &str = "\
Type moves and commands, one on a line: `help` lists them, and `quit` stops. With --humans the \
screen is cleared between two people's turns. Piped input is read a line for each prompt, with no \
pauses, so that --seed and the same lines give the same match.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct PlayArgs {
    /// The game
    #[arg(default_value = games()[0], value_parser = games(), ignore_case = true)]
    game: String,
    /// How many play, computers included [default: the game's usual number]
    #[arg(long, value_name = "N")]
    seats: Option<u32>,
    /// How many people share the keyboard
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    humans: u8,
    /// How well the computers play: easy, normal, hard or expert
    #[arg(long, value_name = "L")]
    level: Option<Level>,
    /// Deal the same cards every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Milliseconds before each computer move [default: 1200]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=10_000))]
    pause: Option<u64>,
    /// Seconds for a move in the hot seat, until a computer makes it [default: a day]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u64).range(1..=DAY_SECONDS))]
    clock: Option<u64>,
    /// Another option of the game, such as rounds=1
    #[arg(long = "option", value_name = "KEY=VALUE")]
    options: Vec<String>,
    /// Add the record of each match to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

fn games() -> Vec<&'static str> {
    fn name<G: Game>() -> &'static str {
        G::NAME
    }
    catalog!(name).into()
}

fn abilities() -> Abilities {
    Abilities {
        platform: Platform("terminal".to_owned()),
        label: "the terminal".to_owned(),
        commands: CommandStyle::Typed(""),
        buttons: false,
        pictures: false,
        scenes: false,
        scripted: true,
        panels: false,
        other_places: false,
        appends: false,
        polls: false,
        invites: false,
        edit_window: None,
    }
}

pub(crate) async fn play(args: PlayArgs) -> anyhow::Result<()> {
    let mut options = Vec::new();
    options.extend(args.seats.map(|seats| ("seats".to_owned(), seats.to_string())));
    options.extend(args.level.map(|level| ("level".to_owned(), level.to_string())));
    for option in &args.options {
        let Some((key, value)) = option.split_once('=') else {
            bail!("--option takes KEY=VALUE, such as rounds=1, not {option:?}");
        };
        options.push((key.trim().to_owned(), value.to_owned()));
    }
    let defaults = HostSettings::default();
    // With no pause at all, the host would make many moves before the first one is printed.
    let computer_pause =
        args.pause.map_or(defaults.computer_pause, |ms| Duration::from_millis(ms.max(1)));
    let turn = Duration::from_secs(args.clock.unwrap_or(DAY_SECONDS));
    let settings = HostSettings {
        seed: args.seed,
        commands_per_second: None,
        computer_pause,
        turn,
        ..defaults
    };
    let record = args.record.as_deref().map(RecordFile::open).transpose()?;
    let mut game_loop = GameLoop::new(args.humans.into(), settings, record).await?;
    let played = async {
        game_loop.open_table(&args.game.to_lowercase(), options).await?;
        game_loop.run().await
    };
    match played.await {
        Err(error) if error.downcast_ref().is_some_and(console::is_broken_pipe) => Ok(()),
        outcome => outcome,
    }
}
