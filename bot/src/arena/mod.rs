//! `bettler arena`: measures one computer player against a table of another.

mod outside;
mod tables;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use bettler_engine::SEARCHED_GAMES;
use bettler_engine::arena::{Contest, Field, Player, Report, Style};
use bettler_engine::record::Record;
use cpu_time::ThreadTime;

use crate::train::{progress, weights_file};

const PLAYERS: &str = "\
A player is a level (easy, normal, hard, expert, local), `baseline` (fixed rules other than normal's), \
`network` (the network with no search) or `plain-search` (expert's search without the network). \
Scores are points a match; in Sheepshead a match is one hand unless --option hands=N says otherwise.";

#[derive(clap::Args)]
#[command(after_help = PLAYERS)]
pub(crate) struct ArenaArgs {
    /// The game
    #[arg(default_value = SEARCHED_GAMES[0], value_parser = SEARCHED_GAMES)]
    game: String,
    /// The candidate, who plays the same cards from every seat
    #[arg(long, alias = "player", value_name = "PLAYER", default_value = "hard")]
    level: Style,
    /// Who plays all other seats
    #[arg(long, value_name = "PLAYER", default_value = "normal")]
    against: Style,
    /// Table sizes, such as 4,5 [default: all that the options allow]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    seats: Vec<u32>,
    /// How many matches' cards are dealt for each table size
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(2..=10_000_000))]
    deals: u64,
    /// The seed of the first deal; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// An option of the game, such as crack=on
    #[arg(long = "option", value_name = "KEY=VALUE")]
    options: Vec<String>,
    /// A rule set: the name of a built-in one, or a file
    #[arg(long, value_name = "SET")]
    rules: Option<String>,
    /// The candidate's budget for a move [default: that of its level]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    playouts: Option<u32>,
    /// Weights from `bettler train` for the candidate [default: the shipped ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// A program that plays the other seats, and answers records as `bettler suggest` does
    #[arg(last = true, value_name = "PROGRAM", conflicts_with = "against")]
    program: Vec<String>,
}

pub(crate) fn arena(args: ArenaArgs) -> anyhow::Result<ExitCode> {
    let weights = args.weights.as_deref().map(weights_file::read).transpose()?;
    if let Some(theirs) = weights.as_ref().map(|weights| weights.game()) {
        ensure!(theirs == args.game, "the weights are for {theirs}, not {}", args.game);
    }
    let mut candidate = Player::from(args.level);
    candidate.effort.playouts = args.playouts.unwrap_or(candidate.effort.playouts);
    candidate.effort.weights = weights.as_ref();
    let tables = tables::of(&args)?;

    let program = outside::Program::start(&args.program)?;
    let ask = program
        .as_ref()
        .map(|program| |record: &Record| program.ask(record).map_err(|error| format!("{error:#}")));
    let (field, against) = match &ask {
        Some(ask) => (Field::Outside(ask), args.program.join(" ")),
        None => (args.against.into(), args.against.to_string()),
    };

    let ArenaArgs { game, level, deals, .. } = &args;
    let mut text = format!(
        "{game}: {level} against {against}, {deals} deals played from every seat\n\n\
         Seats  Score ± 95%      Par  Mean ms   95% ms  Most ms\n"
    );
    for settings in tables {
        let seeds = u64::from(args.seed)..u64::from(args.seed) + deals;
        let contest = Contest { game, settings, candidate, field, seeds };
        let bar = progress::bar(*deals, "deals");
        let report = contest.run(&|| ThreadTime::now().as_duration(), &mut || bar.inc(1))?;
        bar.finish_and_clear();
        match writeln!(io::stdout(), "{}{}", std::mem::take(&mut text), row(&report)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written.context("cannot write the result")?,
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn row(report: &Report) -> String {
    let (score, ms) = (report.score(), |time: Duration| time.as_secs_f64() * 1000.0);
    let [mean, usual, most] =
        [report.mean_time(), report.time_within(0.95), report.time_within(1.0)].map(ms);
    format!(
        "{:5} {:+6.2} ± {:<5.2} {:6.2} {mean:8.2} {usual:8.2} {most:8.2}",
        report.seats, score.mean, score.margin, report.par
    )
}
