//! Hands the checks that the tests run on a few inputs to libFuzzer. `../run` starts it.

#![no_main]

#[path = "../../engine/tests/engine/parsers/checks/mod.rs"]
mod engine;
#[path = "../../bot/src/replay"]
mod replay {
    pub(crate) mod checks;
    mod lines;
    mod transcript;
    mod verdict;
}
#[path = "../../bot/src/text_file.rs"]
#[expect(dead_code, reason = "the checks read no files")]
mod text_file;

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::{env, fs};

use bettler_core::checks as commands;

struct Target {
    seeds: fn() -> Vec<Vec<u8>>,
    check: fn(&[u8]),
}

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    use engine::{moves, records, rule_sets, weights};
    use replay::checks as files;
    match &*env::var("BETTLER_FUZZ_TARGET").unwrap_or_default() {
        "commands" => Target { seeds: commands::seeds, check: commands::check },
        "moves" => Target { seeds: moves::seeds, check: moves::check },
        "records" => Target { seeds: records::seeds, check: records::check },
        "record-files" => Target { seeds: files::seeds, check: files::check },
        "rule-sets" => Target { seeds: rule_sets::seeds, check: rule_sets::check },
        "weights" => Target { seeds: weights::seeds, check: weights::check },
        other => panic!("there is no target {other:?}"),
    }
});

/// Numbers at which integer types end.
const EDGES: &str = "255 256 65536 4294967295 9223372036854775807 -9223372036854775808 1e308";

/// Writes the seeds to `corpus`, and their words to `dictionary`, before libFuzzer reads either.
fn prepare() {
    let mut words: BTreeSet<String> = EDGES.split(' ').map(String::from).collect();
    fs::create_dir_all("corpus").unwrap();
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(format!("corpus/seed-{number}"), seed).unwrap();
        let text = String::from_utf8_lossy(seed);
        let all = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let is_word = |word: &&str| (2..=20).contains(&word.len()) && word.parse::<u64>().is_err();
        words.extend(all.filter(is_word).map(String::from));
    }
    let lines: String = words.iter().map(|word| format!("\"{word}\"\n")).collect();
    fs::write("dictionary", lines).unwrap();
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| (TARGET.check)(input));
