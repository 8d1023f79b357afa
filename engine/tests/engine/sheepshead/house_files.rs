//! Rule sets as TOML: reading, refusing and writing.

use bettler_engine::sheepshead::Sheepshead;
use bettler_engine::{Game, RuleSet};
use proptest::prelude::*;
use serde_json::json;

use super::table::{built_in_sets, read_set, settings};

const FULL: &str = r#"name = "friday-night"
about = "Käthe's \"usual\" game"
trump = "QC 7D QS QH QD JC JS JH JD AD 10D KD 9D 8D"
partner = "JC"
rules = [
  "when you lead and the trick is 1 then do not play trump",
  "when you follow then play a higher card",
]

[options]
seats = 6
no-pick = "doubler"
crack = true

[points]
7D = 10
K = 5
"#;

fn write(set: &RuleSet) -> String {
    (Sheepshead::HOUSE_RULES.unwrap().write)(set)
}

#[test]
fn a_set_is_written_as_it_was_read_and_is_copied_into_the_game() {
    let set = read_set(FULL).unwrap();
    assert_eq!(write(&set), FULL);
    let game = Sheepshead::new(&set.settings).unwrap();
    assert_eq!(game.settings()[RuleSet::KEY], set.settings[RuleSet::KEY]);
    assert_eq!((game.seats(), game.rules().house_rules().count()), (6, 2));
}

#[test]
fn built_in_sets_and_a_tables_own_settings_survive_export_and_import() {
    for set in built_in_sets() {
        assert_eq!(read_set(&write(&set)).as_ref(), Ok(&set));
        let table = RuleSet { settings: Sheepshead::new(&set.settings).unwrap().settings(), ..set };
        assert_eq!(read_set(&write(&table)), Ok(table));
    }
}

#[test]
fn the_way_a_set_was_saved_or_spelled_changes_nothing() {
    for text in [
        format!("\u{feff}{FULL}"),
        FULL.replace('\n', "\r\n"),
        format!("\n```toml\n{FULL}```\n"),
        format!("```{}```", FULL.replace(' ', "\u{a0}")),
        FULL.replace("= 10", "= \"10\""),
        format!("\u{feff}# ours\r\n\r\n{}", FULL.trim_end().replace('\n', " \t\r\n  ")),
        FULL.replace("friday-night", "Friday-Night").replace("\"JC\"", "'j♣'"),
        FULL.replace("\"QC 7D QS QH QD JC", "[\"qc, 7d\", \"QS QH QD JC").replace("8D\"", "8D\"]"),
        FULL.replace("K = 5", "kings = 5").replace("seats = 6", "seats = \"6\""),
    ] {
        assert_eq!(read_set(&text), read_set(FULL), "{text}");
    }
}

#[test]
fn what_a_phone_does_to_a_set_changes_nothing() {
    let quoted = |opening: &str, closing: &str| {
        let marks = [opening, closing].into_iter().cycle();
        let pieces = FULL.split('"').zip(marks).flat_map(|(piece, mark)| [piece, mark]);
        let text = pieces.collect::<String>();
        text.strip_suffix(opening).unwrap().to_owned()
    };
    for text in [
        quoted("“", "”"),
        quoted("„", "“"),
        quoted("«", "»"),
        quoted("「", "」").replace('=', "＝").replace(",\n", "、\n").replace('[', "［"),
        FULL.replace("\"friday-night\"", "«\u{202f}friday–night\u{202f}»"),
        FULL.replace("\"JC\"", "‘J♣\u{fe0f}’").replace("no-pick", "no- pick"),
        FULL.replace("name", "Name").replace("about", "About").replace("[options]", "[Options]"),
        FULL.replace("no-pick", "NO‑PİCK").replace("true", "True. ").replace("= 6", "= ٦"),
        FULL.replace('\n', "\u{200e}\n\u{200f}").replace("trump", "tru\u{ad}mp"),
    ] {
        assert_eq!(read_set(&text), read_set(FULL), "{text}");
    }
}

#[test]
fn about_and_comments_stay_as_they_were_written() {
    let about = "Käthe’s “usual” game – ９×２…";
    for line in [format!("about = \"{about}\""), format!("About = “{about}”. ")] {
        let text = format!("# {about}\nname = ‘x’\n{line}");
        assert_eq!(read_set(&text).unwrap().about, about);
        let tidied = (Sheepshead::HOUSE_RULES.unwrap().tidy)(&text);
        assert_eq!(tidied, format!("# {about}\nname = 'x'\nabout = \"{about}\""));
    }
}

#[test]
fn an_invalid_set_is_refused_with_the_line_and_the_cause() {
    let rule = "when you follow then play a higher card";
    for (old, new, line, cause) in [
        ("name = \"friday-night\"", "", 1, "needs a name"),
        ("friday-night", "friday night", 1, "letters from a to z"),
        ("Käthe's", "two\\nlines", 2, "one line"),
        ("trump =", "trumps =", 3, "did you mean \"trump\"?"),
        ("QC 7D", "QC QC", 3, "names QC twice"),
        ("QC 7D", "QC 6D", 3, "\"6D\" is no card from 7 to A"),
        (" JS JH JD AD 10D KD 9D 8D", "", 3, "8 to 20 cards, not 6"),
        ("partner = \"JC\"", "crack = true", 4, "put it under [options]"),
        ("\"JC\"", "\"JC JS JH\"", 4, "one card (\"JC\"), two cards"),
        ("\"JC\"", "\"JC JS\"", 4, "needs 4 or 8 seats, not 6"),
        ("you lead", "you leed", 6, "rule 1: \"leed\" is no word that fits after \"you\""),
        ("trick is 1", "trick is 11", 6, "from 1 to 10"),
        (rule, "when you follow", 7, "rule 2: it ends too soon"),
        (rule, "when you follow then play diamonds", 7, "trump is a suit of its own"),
        (rule, "when (((((you lead))))) then play trump", 7, "more than 4 deep"),
        (rule, "when you lead then play @everyone", 7, "\"@\" has no meaning"),
        ("seats = 6", "seats = 9", 11, "seats takes"),
        ("\"doubler\"", "\"dubler\"", 12, "did you mean \"doubler\"?"),
        ("crack = true", "crak = true", 13, "did you mean \"crack\"?"),
        ("crack = true", "seats = 5", 13, "duplicate key"),
        ("crack = true", "partner = \"none\"", 13, "already names its partner"),
        ("K = 5", "K = -1", 17, "from 0 to 30"),
        ("K = 5", "X = 1", 17, "no rank or card"),
        ("K = 5", "rules = []", 17, "must stand above [points]"),
    ] {
        let text = FULL.replacen(old, new, 1);
        let error = read_set(&text).unwrap_err();
        assert_eq!(read_set(&format!("```toml\n{text}```")).unwrap_err().cause, error.cause);
        assert!(error.line == line && error.cause.contains(cause), "{new}: {error}");
        assert_eq!(read_set(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), Err(error));
    }
}

#[test]
fn a_set_that_cannot_be_played_is_refused() {
    let cause = |text: &str| read_set(&format!("name = \"x\"\n{text}")).unwrap_err().to_string();
    assert!(cause("trump = \"AC AS AH AD QC QS QH QD\"").contains("line 2: no ace can be called"));
    assert!(
        cause("[points]\nA=0\n10=0\nK=0\nQ=0\nJ=0").contains("line 2: some card must be worth")
    );
    assert!(cause("partner = \"QC QS\"").contains("set seats under [options]"));
    let in_a_record = Sheepshead::new(&settings(json!({"rules": {"trump": "QC"}})));
    assert!(in_a_record.unwrap_err().to_string().contains("8 to 20 cards, not 1"));
}

#[test]
fn size_and_rule_count_are_bounded() {
    let with = |rule: &str, count| {
        format!("name = \"x\"\nrules = [\n{}]\n", format!("\"{rule}\",\n").repeat(count))
    };
    let short = "when you lead then play trump";
    assert!(read_set(&with(short, 12)).is_ok());
    let many = read_set(&with(short, 13)).unwrap_err();
    assert_eq!(many.to_string(), "line 15: rule 13: a set has at most 12 rules");
    let long = format!("when {}you lead then play trump", "you lead or ".repeat(15));
    assert!(read_set(&with(&long, 1)).unwrap_err().cause.contains("longer than 200 bytes"));

    let padded = |bytes: usize| format!("{FULL}{}", "#".repeat(bytes - FULL.len()));
    assert_eq!(read_set(&padded(RuleSet::MAX_BYTES)), read_set(FULL));
    let large = read_set(&padded(RuleSet::MAX_BYTES + 1)).unwrap_err();
    assert!(large.cause.contains("at most 4000 bytes"), "{large}");
    assert!(read_set(&format!("name = {}", "[".repeat(3900))).is_err());
}

#[test]
fn the_sets_in_the_manual_are_valid() {
    let manual = include_str!("../../../../docs/house-rules.md");
    let blocks = manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    let names: Vec<String> = blocks.map(|text| read_set(text).unwrap().name).collect();
    assert_eq!(names, ["friday-night", "club", "examples", "relaxed"]);
    for set in built_in_sets() {
        assert!(manual.contains(&format!("`{}`", set.name)), "{}", set.name);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_mistyped_set_is_refused_at_one_of_its_lines_or_can_be_played_and_exported(
        at in 0..FULL.chars().count(),
        dropped in 0..6usize,
        added in "[a-zA-Z0-9 ()\"=\\[\\]\n♣é]{0,3}",
    ) {
        let after = FULL.chars().skip(at + dropped);
        let text: String = FULL.chars().take(at).chain(added.chars()).chain(after).collect();
        match read_set(&text) {
            Ok(set) => {
                prop_assert!(Sheepshead::new(&set.settings).is_ok());
                prop_assert_eq!(read_set(&write(&set)), Ok(set));
            }
            Err(error) => prop_assert!((1..=text.split('\n').count()).contains(&error.line)),
        }
    }
}
