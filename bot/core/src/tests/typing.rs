//! Commands as people type them.

use super::read;
use crate::checks::arguments;
use crate::command::{COMMANDS, Verb};

fn pairs(line: &str) -> String {
    let pairs =
        arguments(&read(line)).changes.into_iter().map(|(key, value)| format!("{key}={value}"));
    pairs.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_command_is_read_in_any_case_with_any_prefix_and_a_phones_full_stop() {
    for spec in COMMANDS {
        let name = spec.name;
        for line in [
            name.to_uppercase(),
            format!(" {name}. "),
            format!("/bettler  {name}"),
            format!("!{name}"),
            format!("> <@bot> hi\n\n{name}"),
        ] {
            assert_eq!(read(&line).verb(), spec.verb, "{line:?}");
        }
    }
    for (line, verb) in [
        ("I’m back!", Verb::Back),
        ("my hand", Verb::Hand),
        ("Add a computer", Verb::Computer),
        ("/cards table kick 2", Verb::Kick),
        ("table", Verb::Table),
        ("Switch to President!", Verb::Switch),
        ("/cards table switch", Verb::Switch),
        ("switch seats with me", Verb::Move),
        ("?", Verb::Help),
    ] {
        assert_eq!(read(line).verb(), verb, "{line:?}");
    }
    assert_eq!(arguments(&read("/bettler join code:BCDFG")).word, "BCDFG");
}

#[test]
fn what_is_no_command_is_left_whole_for_the_game() {
    for line in ["a", "a a", "q♥ q♠", "pass", "queen of hearts", "a 9", "i pass", "pick?"] {
        assert_eq!((read(line).verb(), arguments(&read(line)).word), (Verb::Move, line.to_owned()));
    }
}

#[test]
fn options_are_read_however_they_are_joined() {
    for line in [
        "create seats=3 skip-locks=on",
        "create bettler Seats: 3, skip-locks.",
        "new 3 players skip-locks",
        "create seats = 3 skip-locks on",
    ] {
        assert_eq!(pairs(line), "seats=3 skip-locks=on", "{line:?}");
    }
    assert_eq!(
        pairs("create 5 rounds clock 5 min name:Late Night password"),
        "rounds=5 clock=5min name=Late Night password=on"
    );
    assert_eq!(pairs("create 3 rounds 5"), "seats=3 rounds=5");
    assert_eq!(
        pairs("president create 6 players jokers equal no revolution seats auto auto skip"),
        "seats=6 jokers=on equal=no revolution=on seats=auto auto-skip=on"
    );
}

#[test]
fn no_word_among_options_is_dropped_or_given_to_another() {
    for (line, meant) in [
        ("create public 4", "public=on seats=4"),
        ("create with 5 hands and 4 players", "hands=5 seats=4"),
        ("create crack no pick doubler", "crack=on no-pick=doubler"),
        ("create partner jack of diamonds, autoskip", "partner=jack-of-diamonds auto-skip=on"),
        ("create crack no blitz yes", "crack=no blitz=yes"),
        // Each of these has a key or a value that is refused.
        ("create crack no blitz", "crack=on no= blitz=on"),
        ("create public=maybe", "public=maybe="),
        ("create rounds=2.5", "rounds=2.5"),
        ("create seats= rounds=2", "seats= rounds=2"),
    ] {
        assert_eq!(pairs(line), meant, "{line:?}");
    }
}

#[test]
fn a_name_loses_its_quotes_and_keeps_all_else() {
    for (typed, name) in [
        ("“Friday night”", "Friday night"),
        ("« Crack night, public »", "Crack night, public"),
        ("‚Ann’s rules‘", "Ann’s rules"),
        ("‘The boys’ blitz’", "The boys’ blitz"),
        ("“The “best” hands”", "The “best” hands"),
        ("\"password: 4 seats\"", "password: 4 seats"),
        ("「金曜、ＡＢ。」", "金曜、ＡＢ。"),
        ("\"Jr.\"", "Jr."),
        ("Ann’s İzmir–Köln ❤️", "Ann’s İzmir–Köln ❤️"),
        ("'Tis late", "'Tis late"),
        ("Friday night.", "Friday night"),
        ("J.R.", "J.R."),
        ("Who wins?", "Who wins?"),
        ("Wait…", "Wait…"),
    ] {
        assert_eq!(pairs(&format!("create name={typed}")), format!("name={name}"));
        assert_eq!(pairs(&format!("create name: {typed}, seats=3")).split(" seats=").count(), 2);
        assert_eq!(arguments(&read(&format!("name {typed}"))).word, name);
    }
    for name in ["The Jokers", "Revolution", "All equal here"] {
        assert_eq!(pairs(&format!("create name {name} seats 3")), format!("name={name} seats=3"));
    }
    let house_rules = "create name=The Jokers jokers=on equal skips revolution";
    assert_eq!(pairs(house_rules), "name=The Jokers jokers=on equal=skips revolution=on");
    assert_eq!(pairs("create name=“a” rules=“spitz”"), "name=a rules=spitz");
    assert_eq!(pairs("create name=「金曜」seats=3"), "name=金曜 seats=3");
    assert_eq!(pairs("create name=Late night、seats=3"), "name=Late night seats=3");
}

#[test]
fn a_sentence_or_a_question_that_begins_like_a_command_changes_nothing() {
    let chat = "leave me alone|close call|close game!|a close one|start over|back off|leave ?|\
                close?|ready or not|pause for what|forget confirm?|link yes?|start with two nines";
    for line in chat.split('|') {
        assert_eq!(read(line).verb(), Verb::Move, "{line:?}");
    }
    for (line, verb) in [
        ("leave the table, please", Verb::Leave),
        ("close this game", Verb::Close),
        ("I'm ready to play!", Verb::Ready),
        ("start game now", Verb::Start),
        ("please pause", Verb::Pause),
        ("hand ?", Verb::Hand),
        ("rules?", Verb::Rules),
    ] {
        assert_eq!(read(line).verb(), verb, "{line:?}");
    }
    assert_eq!(arguments(&read("list page #2")).word, "2");
    assert_eq!(arguments(&read("replay match 2, step 5")).word, "2 5");
}
