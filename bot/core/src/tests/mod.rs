//! What needs no running host: reading commands, cleaning names, verdicts, and the Fluent files.

mod keyboards;
mod menu;
mod names;
mod parsing;
mod prose;
mod typing;
mod verdicts;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

use crate::command;
use crate::command::{Command, ParsedRequest};
use crate::port::Request;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    }
}

fn parse(line: &str) -> ParsedRequest {
    command::parse(&Request::Text(line.to_owned()))
        .unwrap_or_else(|_| panic!("{line:?} was refused"))
}

fn read(line: &str) -> Command {
    parse(line).command
}
