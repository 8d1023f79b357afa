//! The real host and store under faults of every kind, all drawn from one seed.
//!
//! `BETTLER_SEEDS=0..10000` chooses other seeds than the quick set, and `BETTLER_SEEDS=17` prints
//! the trace of that one. They are run on SQLite by one test, and on Postgres by another.

mod absences;
mod cards;
mod choices;
mod club;
mod coaching;
mod committed;
mod daily;
mod disk;
mod faults;
mod final_checks;
mod guests;
mod identities;
mod network;
mod opponents;
mod outages;
mod people;
mod premoves;
mod regressions;
mod run;
mod screens;
mod seats;
mod sends;
mod steps;
mod trace;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use run::Run;
use trace::{Counts, Trace};

const QUICK_SET: Range<u64> = 0..55;
/// Few nights are played to their end. In these a duplicate one is, on most of the courses that they
/// can take.
const WHOLE_NIGHTS: [u64; 3] = [75, 152, 174];
/// A run takes longer there. These have each theme once.
const QUICK_SET_ON_POSTGRES: Range<u64> = 0..11;
/// In real time. A run takes a hundredth of this.
const HANG: Duration = Duration::from_secs(300);

/// What must have happened in any set of runs that includes the quick one, or it proves little.
const EXPECTED: &[&str] = &[
    "crash",
    "commit unconfirmed",
    "database error",
    "full disk",
    "event late",
    "event lost",
    "event repeated",
    "rate limit",
    "server error",
    "timeout",
    "message deleted",
    "DM closed",
    "outage",
    "freeze",
    "leave",
    "rated loss by giving up",
    "move pressed",
    "move typed",
    "screen checked",
    "whisper",
    "review",
    "another try",
    "bettler played out",
    "karuta played out",
    "sheepshead played out",
    "president played out",
    "lobby grown",
    "lobby switched",
    "two giving at once",
    "slow match beside a fast one",
    "solo match beside a fast one",
    "second fast table refused",
    "table chosen by its code",
    "table chosen by a reply",
    "asked which table",
    "only move made",
    "premove made",
    "premove lapsed",
    "premove taken back",
    "seek stored",
    "offer declined",
    "table from a seek",
    "table from a challenge",
    "crash while a job waits",
    "daily finished",
    "daily played by two",
    "morning post",
    "night played",
    "duplicate night played",
    "seat taken within a round",
    "board checked",
    "gone away",
    "message hushed",
    "clock stood still in an absence",
    "match back from a rest",
    "table asleep",
    "reply held back",
    "let in by a password",
    "linked",
    "forgotten",
];

fn seeds(quick_set: impl Iterator<Item = u64>) -> Vec<u64> {
    let Ok(chosen) = std::env::var("BETTLER_SEEDS") else { return quick_set.collect() };
    let number = |text: &str| text.parse::<u64>().expect("BETTLER_SEEDS is N or FROM..TO");
    match chosen.split_once("..") {
        Some((from, to)) => (number(from)..number(to)).collect(),
        None => vec![number(&chosen)],
    }
}

/// Each run has one thread and a runtime of its own, so that nothing outlasts it.
fn simulate(seed: u64, postgres: Option<&str>) -> (Trace, bool) {
    let trace = Trace::default();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let passed = catch_unwind(AssertUnwindSafe(|| {
        runtime.block_on(async {
            let run = async { Run::begin(seed, postgres, trace.clone()).await.play_out().await };
            tokio::time::timeout(HANG, Box::pin(run)).await.expect("the host hangs");
        });
    }));
    (trace, passed.is_ok())
}

#[test]
fn no_fault_loses_a_move_leaks_a_card_or_leaves_a_table_stuck() {
    simulate_all(seeds(QUICK_SET.chain(WHOLE_NIGHTS)), None);
}

#[test]
fn nor_does_any_on_postgres() {
    let server = bettler_testkit::Postgres::start().unwrap();
    simulate_all(seeds(QUICK_SET_ON_POSTGRES), Some(&server.url()));
}

fn simulate_all(seeds: Vec<u64>, postgres: Option<&str>) {
    let (mut counts, mut failed) = (Counts::default(), Vec::new());
    for &seed in &seeds {
        let (trace, passed) = simulate(seed, postgres);
        if seeds.len() == 1 {
            println!("{}", trace.lines().join("\n"));
        }
        if !passed {
            println!("seed {seed} failed");
            failed.push(seed);
        }
        trace.add_to(&mut counts);
    }
    println!("{counts:#?}");
    assert!(failed.is_empty(), "run again with BETTLER_SEEDS set to one of {failed:?}");
    if QUICK_SET.chain(WHOLE_NIGHTS).all(|seed| seeds.contains(&seed)) {
        let missing: Vec<_> = EXPECTED.iter().filter(|it| !counts.contains_key(**it)).collect();
        assert!(missing.is_empty(), "no run had {missing:?}");
    }
}

#[test]
fn a_seed_gives_the_same_trace_every_time() {
    let (first, second) = (simulate(1, None).0.lines(), simulate(1, None).0.lines());
    assert!(first.len() > 100);
    assert_eq!(first.iter().zip(&second).find(|(one, other)| one != other), None);
    assert_eq!(first.len(), second.len());
}
