//! Rule sets drawn from the whole of their language.

use bettler_engine::record::{self, Record};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::checks::rule_sets::{
    FILES, any_cards, any_condition, any_set, check, play_a_hand, with_rule,
};

#[test]
fn every_accepted_set_is_played_to_the_end_by_chance_and_by_each_level() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut accepted = 0;
    for text in (0..400).map(|_| any_set(rng)) {
        match (FILES.read)(&text).map_err(|error| error.cause) {
            Ok(_) => accepted += 1,
            Err(cause) => {
                let clashes = [
                    "no card is meant",
                    "no ace can be called",
                    "worth a point",
                    "points under [win]",
                    "under [schneider]",
                    "under [no-trick]",
                ];
                assert!(clashes.iter().any(|clash| cause.contains(clash)), "{cause}\n{text}");
            }
        }
        check(text.as_bytes());
    }
    assert!(accepted > 300, "{accepted}");
}

#[test]
fn rules_that_say_the_same_allow_the_same_cards() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let settings = |rule: &str| (FILES.read)(&with_rule(rule)).unwrap().settings;
    let mut narrowed = 0;
    for seed in 0..100 {
        let (a, b, cards) = (any_condition(0, rng), any_condition(0, rng), any_cards(rng));
        let rule = format!("when not ({a} or {b}) then do not play {cards}");
        let played = play_a_hand(settings(&rule), seed);
        let legal = |rule: &str| {
            let mut options = played.options.clone();
            options.extend(settings(rule));
            record::replay(&Record { options, ..played.clone() }).unwrap().legal
        };
        let expected = legal(&rule);
        for same in [
            format!("when not {a} and not {b}, then never play {cards}."),
            format!("when not {b} and (not ({a})) then do not play {cards} or {cards}"),
            rule.to_uppercase().replace(' ', "  "),
        ] {
            assert_eq!(legal(&same), expected, "{same}");
        }
        narrowed += usize::from(legal("when you lead and you follow then play trump") != expected);
    }
    assert!(narrowed > 30, "only {narrowed} of the rules made a difference");
}

#[test]
fn do_needs_its_not_however_it_is_spelled() {
    let error = (FILES.read)(&with_rule("when you lead then dos play trump")).unwrap_err();
    assert!(error.cause.contains("\"play\" is no word that fits after"), "{error}");
}

#[test]
fn an_escaped_no_break_space_survives_export_as_a_space() {
    let set = (FILES.read)("name = \"x\"\nabout = \"a\\u00a0b\"").unwrap();
    assert_eq!(set.about, "a b");
    assert_eq!((FILES.read)(&(FILES.write)(&set)), Ok(set));
}
