//! Options and levels, as typed and as stored.

use bettler_engine::climbing::{Bettler, Options, Rules};
use bettler_engine::{Game, Level, OptionKind, OptionSpec, Settings};
use serde_json::{Value, json};

use crate::table::Table;

const PARTNER: OptionSpec = OptionSpec {
    key: "partner",
    kind: OptionKind::Choice { values: &["called-ace", "none"], default: "called-ace" },
};

fn spec(key: &str) -> OptionSpec {
    *Bettler::OPTIONS.iter().find(|spec| spec.key == key).unwrap()
}

fn setting(key: &str, value: Value) -> Settings {
    Settings::from([(key.into(), value)])
}

#[test]
fn missing_options_have_their_defaults_and_unknown_ones_are_ignored() {
    let defaults = Options { seats: 4, rounds: 3, rules: Rules::default(), auto_skip: false };
    assert_eq!(Table::new(json!({"partner": 7})).public().options, defaults);
    assert_eq!(PARTNER.choice(&Settings::new()), Ok("called-ace"));
}

#[test]
fn only_auto_skip_differs_for_a_solo_player() {
    let differs = |spec: &&OptionSpec| spec.default_value(true) != spec.default_value(false);
    let keys: Vec<_> = Bettler::OPTIONS.iter().filter(differs).map(|spec| spec.key).collect();
    assert_eq!(keys, ["auto-skip"]);
}

#[test]
fn a_bad_value_is_refused_with_what_is_allowed() {
    let error = |key, value| Bettler::new(&setting(key, value)).unwrap_err().to_string();
    let five = "option seats cannot be 5; it takes a whole number from 3 to 4";
    assert_eq!(error("seats", json!(5)), five);
    let on = "option skip-locks cannot be \"on\"; it takes true or false";
    assert_eq!(error("skip-locks", json!("on")), on);
    for value in [json!(0), json!(10), json!(-1), json!(2.5), json!("3"), json!((1u64 << 32) + 3)] {
        assert!(error("rounds", value).ends_with("from 1 to 9"));
    }
    let error = PARTNER.choice(&setting("partner", json!("me"))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "option partner cannot be \"me\"; it takes one of called-ace, none"
    );
}

#[test]
fn typed_values_are_read_in_any_case_and_kept_in_range() {
    for (words, value) in [(["ON", "yes", " True "], true), (["off", "No", "false"], false)] {
        assert!(words.iter().all(|word| spec("skip-locks").parse(word) == Some(json!(value))));
    }
    assert_eq!(spec("skip-locks").parse("maybe"), None);
    let rounds = ["9", "10", "0", "x"].map(|typed| spec("rounds").parse(typed));
    assert_eq!(rounds, [Some(json!(9)), None, None, None]);
    assert_eq!(["NONE", "no"].map(|typed| PARTNER.parse(typed)), [Some(json!("none")), None]);
}

#[test]
fn a_level_has_one_name_everywhere() {
    for &level in Level::ALL {
        assert_eq!(level.to_string().to_uppercase().parse(), Ok(level));
        assert_eq!(json!(level), json!(level.name()));
    }
    let error = "best".parse::<Level>().unwrap_err().to_string();
    assert_eq!(error, "\"best\" is no level; the levels are easy, normal, hard, expert, local");
}
