//! Switching one rule of a set off.

use bettler_engine::sheepshead::{Part, PlayRule, Refusal, Rules, Scoring, Sheepshead};
use bettler_engine::{Game, HouseRules};
use serde_json::json;

use super::table::{PLAIN, SPADES_CALLED, Table, read_set};

const FILES: HouseRules = Sheepshead::HOUSE_RULES.unwrap();
const EVERYTHING: &str = r#"name = "club" # since 1987
trump = "QC 7D QS QH QD JC JS JH JD AD 10D KD 9D 8D"
partner = "JC"
jack-blitz = "red"
# Nobody agrees on these.
rules = ["when you lead then do not play trump", "when you lead then do not play tens"]
[points]
K = 5
[win]
points = 65
[schneider]
stake = 3
[no-trick]
stake = 6
[leaster]
stake = 2
[moster]
stake = 2
[mauer]
trump = 4
"#;

fn rules(text: &str) -> Rules {
    Rules::read(&read_set(text).unwrap().settings).unwrap()
}

#[test]
fn each_part_goes_off_and_on_again_and_the_text_stays_as_it_was_written() {
    let mut all_off = EVERYTHING.to_owned();
    assert_eq!(rules(EVERYTHING).parts().count(), 12);
    for (part, _) in rules(EVERYTHING).parts() {
        let name = part.to_string();
        let off = (FILES.switch)(EVERYTHING, &name, false).unwrap();
        assert_eq!(rules(&off).parts().filter(|it| !it.1).collect::<Vec<_>>(), [(part, false)]);
        let set = read_set(&off).unwrap();
        assert_eq!(read_set(&(FILES.write)(&set)), Ok(set));
        assert_eq!((FILES.switch)(&off, &name, false).as_ref(), Ok(&off));
        assert_eq!((FILES.switch)(&off, &name, true).as_deref(), Ok(EVERYTHING));
        all_off = (FILES.switch)(&all_off, &name, false).unwrap();
    }
    let (left, usual) = (rules(&all_off), rules("name = 'usual'"));
    assert_eq!((left.scoring(), left.partnership), (Scoring::usual(120), usual.partnership));
    assert_eq!(left.sorted(left.trump()), usual.sorted(usual.trump()));
    assert_eq!((left.blitz_pairs().count(), left.house_rules().count()), (0, 0));
}

#[test]
fn a_rule_that_is_off_forbids_nothing_and_the_others_keep_their_numbers() {
    let texts = ["when you lead then do not play trump", "when you lead then do not play tens"];
    let table = Table::new(json!({"rules": {"rules": texts, "off": [1]}}));
    let table = table.dealt(PLAIN).after(SPADES_CALLED);
    assert_eq!(table.open(), "JH, 9D, 9C, KS");
    let broken = PlayRule::House { number: 2, text: texts[1].into() };
    assert!(matches!(table.refusal("play 10C"), Refusal::Play { rule, .. } if rule == broken));
}

#[test]
fn off_is_read_however_it_is_written() {
    let with = |line: &str| EVERYTHING.replace("partner =", &format!("{line}\npartner ="));
    let expected = read_set(&with("off = [\"no-trick\", 2]")).unwrap();
    for line in ["Off = [“2”, “No trick”].", "off = [\n  2, # for now\n  'no-trick',\n]"] {
        assert_eq!(read_set(&with(line)).as_ref(), Ok(&expected), "{line}");
        let switched = (FILES.switch)(&with(line), "2", true).unwrap();
        assert_eq!(read_set(&switched), read_set(&with("off = 'no-trick'")));
    }
    assert_eq!(read_set(&with("off = []")), read_set(EVERYTHING));
}

#[test]
fn a_bad_switch_is_refused_with_its_cause() {
    let rule = "rules = ['when you lead then play trump']";
    let clubs = "trump = 'QC QS QH QD JC JS JH JD AC 10C KC 9C 8C 7C'";
    for (text, cause) in [
        (format!("off = [2]\n{rule}"), "line 2: \"2\" is no rule of this set; it has: 1"),
        ("off = ['mauer']".into(), "it has: none"),
        (format!("off = [1, '1']\n{rule}"), "off names 1 twice"),
        ("off = [1]\nrules = ['when']".into(), "line 3: rule 1: it ends too soon"),
        (format!("{rule}\n[options]\noff = [1]"), "off must stand above [options]"),
        (
            format!("off = 'trump'\n{clubs}\nrules = ['when you lead then play diamonds']"),
            "line 2: with trump off, rule 1: no card is meant by \"diamonds\"",
        ),
    ] {
        let error = read_set(&format!("name = 'x'\n{text}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let full = format!("{EVERYTHING}{}", "#".repeat(4000 - EVERYTHING.len()));
    assert!((FILES.switch)(&full, "1", false).unwrap_err().cause.contains("at most 4000 bytes"));
}

#[test]
fn a_table_whose_partner_rule_is_off_finds_partners_by_its_options_and_can_be_saved() {
    let mut set = read_set("name = 'x'\noff = 'partner'\npartner = 'JC'").unwrap();
    set.settings.insert("partner".into(), "jack-of-diamonds".into());
    assert_eq!(read_set(&(FILES.write)(&set)).as_ref(), Ok(&set));
    let rules = Rules::read(&set.settings).unwrap();
    assert_eq!(rules.parts().collect::<Vec<_>>(), [(Part::Partner, false)]);
    assert_ne!(rules.partnership, rules.with_every_part().partnership);
}
