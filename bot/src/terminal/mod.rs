//! `bettler play`: the host in a terminal, with one keyboard for all who play. A person gets the
//! [`full_screen`] table, and a script or a dumb terminal gets [`lines`].

mod timeline;
mod keywords;
mod record_file;
mod adapter;
mod lines;
mod full_screen;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use bettler_engine::{Game, Level, catalog};
use bettler_host::HostSettings;

use adapter::TerminalAdapter;
use record_file::RecordFile;

const DAY_SECONDS: u64 = 24 * 60 * 60;

const AFTER_HELP: &str = "\
On a terminal, play with the arrow keys and Enter, with the mouse, or by typing. `?` shows the help, \
and Ctrl-C stops. With --humans a hand is hidden until its owner takes the keyboard. Piped input is \
read a line for each prompt, with no pauses, so that --seed and the same lines give the same match.";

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
    let attended = io::stdin().is_terminal() && io::stdout().is_terminal();
    // Lines cannot be taken back, so they would show each hand to all who share the keyboard.
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let draws = attended && (args.humans > 1 || !is_dumb);
    let game = args.game.to_lowercase();
    let mut adapter = TerminalAdapter::start(args.humans.into(), settings, draws).await?;
    adapter.open_table(&game, options).await?;
    let played = match draws {
        true => full_screen::play(adapter, record, computer_pause, turn).await,
        false => lines::play(adapter, record, &game, turn, attended).await,
    };
    let is_broken_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match played {
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => Ok(()),
        outcome => outcome,
    }
}
