//! `bettler replay`: checks game records, a line each, and shows them.

#[cfg(test)]
mod checks;
mod lines;
#[cfg(test)]
mod tests;
mod transcript;
mod verdict;

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use bettler_engine::record::Replay;
use serde::Serialize;

use crate::text_file;
pub(crate) use lines::Lines;
pub(crate) use verdict::{Refused, check};

#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    /// Print a line of JSON for each record, in place of a transcript
    #[arg(long)]
    json: bool,
    /// A file with one record on each line; - is standard input
    file: PathBuf,
}

#[derive(Serialize)]
struct Accepted<'a> {
    legal: &'a [Vec<String>],
    scores: &'a [i32],
}

pub(crate) fn replay(args: ReplayArgs) -> anyhow::Result<ExitCode> {
    let piped = args.file.as_os_str() == "-";
    let source = if piped { "standard input".to_owned() } else { args.file.display().to_string() };
    let unreadable = || format!("cannot read {source}");
    let input: Box<dyn Read> = match piped {
        true => Box::new(io::stdin().lock()),
        false => Box::new(File::open(&args.file).with_context(unreadable)?),
    };

    let (mut records, mut status) = (0, ExitCode::SUCCESS);
    for line in Lines::new(BufReader::new(text_file::decoded(input))) {
        let line = line.with_context(unreadable)?;
        let checked = check(&line);
        if checked.is_err() {
            status = ExitCode::FAILURE;
        }
        let report = match (&checked, args.json) {
            (Ok((_, Replay { legal, scores, .. })), true) => {
                serde_json::to_string(&Accepted { legal, scores })?
            }
            (Err(refused), true) => serde_json::to_string(refused)?,
            (Ok((record, replay)), false) => transcript::accepted(line.number, record, replay),
            (Err(refused), false) => transcript::refused(line.number, &refused.error, refused.at),
        };
        let gap = if records > 0 && !args.json { "\n" } else { "" };
        records += 1;
        match writeln!(io::stdout(), "{gap}{report}") {
            // The reader, such as `head`, has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written.context("cannot write the result")?,
        }
    }
    if records == 0 {
        writeln!(io::stderr(), "{source} holds no record").ok();
    }
    Ok(status)
}
