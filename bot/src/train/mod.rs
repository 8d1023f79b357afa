//! `bettler train`: trains a game's network from nothing, by self-play.

pub(crate) mod progress;
pub(crate) mod weights_file;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use bettler_engine::SEARCHED_GAMES;
use bettler_engine::search::Weights;
use bettler_engine::training::{self, Plan};

#[derive(clap::Args)]
pub(crate) struct TrainArgs {
    /// The game
    #[arg(value_parser = SEARCHED_GAMES)]
    game: String,
    /// Where the weights go [default: GAME.bin]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many matches are played [default: as many as for the shipped weights]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    matches: Option<u64>,
    /// The same seed and number of matches give the same weights [default: that of the shipped ones]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn train(args: TrainArgs) -> anyhow::Result<ExitCode> {
    let shipped = Plan::shipped(&args.game);
    let plan = Plan {
        matches: args.matches.unwrap_or(shipped.matches),
        seed: args.seed.unwrap_or(shipped.seed),
    };
    let path = args.out.unwrap_or_else(|| format!("{}.bin", args.game).into());
    let unwritable = || format!("cannot write {}", path.display());
    // A bad path should fail before the work, and a stopped run should leave old weights whole.
    File::options().create(true).append(true).open(&path).with_context(unwritable)?;

    let bar = progress::bar(plan.matches, "matches");
    let weights = training::train(&args.game, plan, &mut || bar.inc(1))?;
    bar.finish_and_clear();
    std::fs::write(&path, weights.to_bytes()).with_context(unwritable)?;
    let same = Weights::shipped(&args.game) == Some(&weights);
    let note = if same { " They are the same as the shipped ones." } else { "" };
    writeln!(
        io::stdout(),
        "Wrote the weights from {} matches to {}.{note}",
        plan.matches,
        path.display()
    )
    .ok();
    Ok(ExitCode::SUCCESS)
}
