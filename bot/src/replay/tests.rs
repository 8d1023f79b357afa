//! Files of records that are damaged, too large or endless.

use std::io::{self, BufReader, Read};

use bettler_engine::record::MAX_BYTES;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Lines, check, checks};

/// For each line, its number and the game of its record, or why it has none.
fn verdicts(input: impl Read) -> impl Iterator<Item = String> {
    Lines::new(BufReader::new(input)).map(|line| match line {
        Ok(line) => {
            let message =
                check(&line).map_or_else(|refused| refused.error, |(record, _)| record.game);
            format!("{}: {message}", line.number)
        }
        Err(error) => error.to_string(),
    })
}

#[test]
fn any_damaged_file_gets_one_printable_verdict_a_line() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for seed in checks::seeds() {
        let read = verdicts(crate::text_file::decoded(&seed[..])).collect::<Vec<_>>();
        assert!(read.iter().all(|it| it.ends_with(": bettler") || it.ends_with(": karuta")));
        checks::check(&seed);
        for _ in 0..100 {
            let (mut file, at) = (seed.clone(), rng.random_range(0..seed.len()));
            file[at] = *b"\n\r\0\x1b\xff {}\"7".choose(rng).unwrap();
            file.truncate(rng.random_range(at..=4 * seed.len()));
            checks::check(&file);
        }
    }
}

#[test]
fn a_line_with_no_end_is_refused_at_the_limit_and_given_up_later() {
    let mut input = io::repeat(b'x').take(u64::MAX);
    assert_eq!(verdicts(&mut input).next().unwrap(), "1: the line is longer than 4 MiB");
    assert!(u64::MAX - input.limit() < MAX_BYTES as u64 + 10_000);
    assert_eq!(verdicts(input).nth(1).unwrap(), "line 1 goes on for more than 64 MiB");
}

#[test]
fn what_follows_a_line_or_an_indented_object_that_is_too_long_keeps_its_number() {
    let (long, next) = ("x".repeat(MAX_BYTES + 9), r#"{"game":"karuta"}"#);
    for (file, expected) in [
        (format!("{long}\r\n{next}"), "2: karuta"),
        (format!("{{\n {long}\n x\n}}\n{next}"), "5: karuta"),
        (format!("{{\n {long}\n{next}"), "3: karuta"),
    ] {
        let read: Vec<_> = verdicts(file.as_bytes()).collect();
        assert_eq!(read, ["1: the line is longer than 4 MiB", expected]);
    }
    let read: Vec<_> = verdicts(format!("{{\n{long}\n{next}").as_bytes()).skip(1).collect();
    assert_eq!(read, ["2: the line is longer than 4 MiB", "3: karuta"]);
}

#[test]
fn a_long_value_of_the_wrong_kind_gets_its_field_and_is_not_quoted_whole() {
    let file = format!(r#"{{"game":"bettler","moves":"{}"}}"#, "x".repeat(100_000));
    let message = verdicts(file.as_bytes()).next().unwrap();
    assert!(message.len() < 500 && message.contains("`moves`: "), "{message:.500}");
    assert!(message.ends_with("expected a sequence at line 1, column 100028"), "{message}");
}

#[test]
fn a_record_that_was_copied_with_its_code_fence_is_read() {
    let file = "```json\n{\"game\":\"karuta\"}\n```\n```\n{\n  \"game\": \"bettler\"\n}\n```";
    assert_eq!(verdicts(file.as_bytes()).collect::<Vec<_>>(), ["2: karuta", "5: bettler"]);
}
