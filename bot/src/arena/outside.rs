//! Another program as the arena's field. It gets a record on each line, and answers with a move.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, ensure};
use bettler_engine::record::Record;
use serde_json::Value;

const MAX_ANSWER_BYTES: u64 = 1 << 16;

pub(super) struct Program {
    child: Child,
    pipes: RefCell<(ChildStdin, BufReader<ChildStdout>)>,
}

impl Program {
    /// `None` for an empty command line.
    pub(super) fn start(command: &[String]) -> anyhow::Result<Option<Program>> {
        let Some((name, arguments)) = command.split_first() else { return Ok(None) };
        let started =
            Command::new(name).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.with_context(|| format!("cannot start {name}"))?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        Ok(Some(Program { child, pipes: RefCell::new((input, BufReader::new(output))) }))
    }

    pub(super) fn ask(&self, record: &Record) -> anyhow::Result<String> {
        let ((input, output), mut line) = (&mut *self.pipes.borrow_mut(), String::new());
        writeln!(input, "{}", serde_json::to_string(record)?).context("it has ended")?;
        ensure!(output.take(MAX_ANSWER_BYTES).read_line(&mut line)? > 0, "it has ended");
        let answer: Value = serde_json::from_str(&line).context("its answer is no JSON")?;
        let chosen = answer["move"].as_str().map(str::to_owned);
        chosen.with_context(|| format!("its answer has no move: {:.200}", line.trim()))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
