//! Input that is too large or too deep is refused by the limit that it breaks.

use bettler_engine::record::{self, Record};
use bettler_engine::{Misread, Proof, Seed};
use serde_json::{Value, json};

use super::checks::assert_short;
use super::checks::moves::POSITIONS;
use super::checks::rule_sets::{FILES, with_rule};

const MANY: usize = 100_000;
const MEGABYTE: usize = 1 << 20;

#[track_caller]
fn refused(record: impl ToString, cause: &str) {
    let replayed = record.to_string().parse().and_then(|record| record::replay(&record));
    let error = replayed.expect_err("it was accepted").to_string();
    assert_short(&error);
    assert!(error.contains(cause), "{error}");
}

#[track_caller]
fn refused_set(text: &str, cause: &str) {
    let error = (FILES.read)(text).expect_err("it was accepted");
    assert_short(&error);
    assert!(error.cause.contains(cause), "{error}");
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[test]
fn a_move_that_goes_on_is_too_long_even_if_it_goes_on_with_blanks() {
    let blanks = " ".repeat(2000);
    for position in POSITIONS.iter() {
        if let Some(notation) = position.legal.first().filter(|it| *it != "resign") {
            assert_eq!((position.read)(&format!("{notation}{blanks}x")), Err(Misread::TooLong));
        }
    }
    assert_eq!((POSITIONS[0].read)(&"QH ".repeat(MANY)), Err(Misread::TooLong));
}

#[test]
fn a_record_is_bounded_in_size_and_depth() {
    refused(format!("{}{{}}", " ".repeat(4 * MEGABYTE)), "longer than 4 MiB");
    let with = |field: &str, value: &str| format!(r#"{{"game":"bettler","{field}":{value}}}"#);
    for field in ["deals", "options", "moves", "unknown"] {
        refused(with(field, &nested(MANY)), "nest more than 32 deep");
        refused(with(field, &r#"{"a":"#.repeat(MANY)), "nest more than 32 deep");
    }
    refused(with("unknown", &nested(32)), "nest more than 32 deep");
    assert!(with("unknown", &nested(31)).parse::<Record>().is_ok());
    let in_a_string = json!(format!("\\\"{}\\", "[".repeat(100)));
    assert!(with("unknown", &in_a_string.to_string()).parse::<Record>().is_ok());
    let wide = format!("[[{}0]]", r#"{"":0},"#.repeat(MANY));
    refused(with("deals", &wide), "at most 100000 objects and lists");
}

#[test]
fn a_records_lists_are_counted_before_their_entries_are_read() {
    let limits =
        [("deals", 2000), ("moves", 20_000), ("ticks", 20_000), ("arrivals", 64), ("names", 64)];
    for (field, most) in limits {
        let with = |count| json!({"game": "sheepshead", field: vec![Value::Null; count]});
        refused(with(most + 1), &format!("at most {most} {field}, not {}", most + 1));
        refused(with(most), "invalid type: null");
    }
    let proved = |ready| json!({"game": "karuta", "fairness": Proof::new(Seed([0; 32]), ready)});
    refused(proved(vec![String::new(); 65]), "at most 64 Ready ids");
    refused(proved(vec!["1".repeat(1001)]), "at most 1000 bytes in a Ready id");
}

#[test]
fn the_longest_sitting_is_well_within_the_limits() {
    let options = json!({"seats": 7, "hands": 100, "crack": true, "blitz": true, "misdeal": true});
    let options = serde_json::from_value(options).unwrap();
    let played = super::checks::playing::play::<bettler_engine::sheepshead::Sheepshead>(
        &options,
        1,
        |_, _| {},
    );
    let text = serde_json::to_string(&played).unwrap();
    assert!(played.moves.len() < 10_000 && text.len() < MEGABYTE);
    assert_eq!(text.parse(), Ok(played));
}

#[test]
fn a_long_value_is_not_quoted_whole_and_its_cause_is_kept() {
    let long = "\u{10ffff}x".repeat(MANY);
    let with = |field: &str, value: Value| json!({"game": "sheepshead", field: value});
    refused(json!({"game": long}), "the games are");
    refused(with("moves", json!(long)), "expected a sequence");
    refused(with("moves", json!([{"seat": 0, "move": long}])), "lacks deal 1");
    refused(with("ticks", json!([{"after": 0, "at": 0, "tick": long}])), "expected one of");
    refused(with("deals", json!([{"hands": long}])), "expected a sequence");
    refused(with("options", json!({"seats": long})), "a whole number from 3 to 8");
    refused(with("options", json!({"rules": {&long: 1}})), "no part of a rule set");
    refused(with("options", json!({"rules": {"trump": long}})), "no card from 7 to A");
}

#[test]
fn huge_numbers_are_refused_or_harmless() {
    let digits = "9".repeat(MANY);
    refused(format!(r#"{{"game":"bettler","options":{{"seats":{digits}}}}}"#), "out of range");
    refused(json!({"game": "bettler", "options": {"rounds": u64::MAX}}), "from 1 to 9");
    refused(json!({"game": "bettler", "moves": [{"seat": 256, "move": "skip"}]}), "256");
    refused_set(&format!("name = \"x\"\n[points]\nA = {}", &digits[..99]), "from 0 to 30");
    refused_set(&format!("name = \"x\"\n[options]\nhands = {}", &digits[..99]), "from 1 to 100");
    refused_set(&with_rule(&format!("when the trick is {}", &digits[..99])), "from 1 to 10");

    let seeds = super::checks::records::seeds();
    let race = seeds.iter().rfind(|seed| seed.starts_with(br#"{"game":"karuta""#)).unwrap();
    for at in [i64::MIN, i64::MAX] {
        let mut record: Record = serde_json::from_slice(race).unwrap();
        record.ticks.iter_mut().for_each(|tick| tick.at.0 = at);
        record.moves.iter_mut().for_each(|made| made.ms = Some(u32::MAX));
        super::checks::records::check(&serde_json::to_vec(&record).unwrap());
    }
}

#[test]
fn a_rule_set_is_bounded_in_size_and_depth() {
    refused_set(&format!("name = \"x\"\n{}", "# ours\n".repeat(MEGABYTE)), "at most 4000 bytes");
    refused_set(&format!("name = {}", nested(MANY)), "at most 4000 bytes");
    let dotted = |steps: usize| "a.".repeat(steps) + "a";
    let both = format!("{{{} = ", dotted(70)).repeat(26) + "1" + &"}".repeat(26);
    for text in [
        format!("name = {}", nested(1900)),
        format!("name = {}", nested(9)),
        format!("{} = 1", dotted(1900)),
        format!("[{}]", dotted(1900)),
        format!("name = {both}"),
    ] {
        refused_set(&text, "nest more than 8 deep");
    }
    refused_set(&format!("name = {}", nested(8)), "needs a name in quotes");
}

#[test]
fn rules_are_bounded_in_a_record_too() {
    let with = |rules: Value| json!({"game": "sheepshead", "options": {"rules": {"rules": rules}}});
    let rule = |condition: String| with(json!([format!("when {condition} then play trump")]));
    refused(rule("(".repeat(MANY) + "you lead" + &")".repeat(MANY)), "longer than 200 bytes");
    refused(rule("not ".repeat(MANY) + "you lead"), "longer than 200 bytes");
    refused(rule("(".repeat(150)), "more than 4 deep");
    refused(rule("not ".repeat(40)), "more than 4 deep");
    refused(with(json!(vec!["nonsense"; MANY])), "at most 12 rules");
}
