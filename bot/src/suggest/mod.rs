//! `bettler suggest`: answers each record on standard input with the computer's next move.

use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use bettler_engine::search::Effort;
use bettler_engine::{Level, suggestion};

use crate::replay::{Lines, Refused, check};
use crate::text_file;
use crate::train::weights_file;

const PROTOCOL: &str = "\
Each line of standard input is a record of Bettler, President or Sheepshead that stops before a \
move. Each is answered at once with a line such as \
{\"move\":\"play QS\",\"reason\":\"take-trick\",\"seat\":2}, or {\"error\":…}. The answer depends only on what that seat may see.";

#[derive(clap::Args)]
#[command(after_help = PROTOCOL)]
pub(crate) struct SuggestArgs {
    /// How well the computer plays: easy, normal, hard, expert or local
    #[arg(long, value_name = "L", default_value = "expert")]
    level: Level,
    /// The budget for a move of local, hard or expert [default: that of the level]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    playouts: Option<u32>,
    /// Weights from `bettler train`, used for their game [default: the shipped ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The same seed and the same view give the same move
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(crate) fn suggest(args: SuggestArgs) -> anyhow::Result<ExitCode> {
    let weights = args.weights.as_deref().map(weights_file::read).transpose()?;
    let playouts = args.playouts.unwrap_or(Effort::of(args.level).playouts);
    let effort = Effort { weights: weights.as_ref(), ..Effort::with_playouts(playouts) };
    let mut status = ExitCode::SUCCESS;
    for line in Lines::new(BufReader::new(text_file::decoded(io::stdin().lock()))) {
        let line = line.context("cannot read standard input")?;
        let suggestion = check(&line).and_then(|(record, _)| {
            suggestion::suggest(&record, args.level, &effort, args.seed)
                .map_err(|error| Refused { error: error.to_string(), at: None })
        });
        let answer = match suggestion {
            Ok(suggestion) => serde_json::to_string(&suggestion)?,
            Err(refused) => {
                status = ExitCode::FAILURE;
                serde_json::to_string(&refused)?
            }
        };
        match writeln!(io::stdout(), "{answer}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written.context("cannot write the move")?,
        }
    }
    Ok(status)
}
