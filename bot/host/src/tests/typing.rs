//! Commands as they are typed, and the way in for a newcomer.

mod keyboards;
mod suggestions;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::chat::{check_bounds, place};
use super::{CHANNEL, Chat, assert_says};
use crate::Request;
use crate::command::{COMMANDS, Command, Verb};

fn read(line: &str) -> Command {
    Command::read(&Request::Text(line.to_owned()))
        .unwrap_or_else(|_| panic!("{line:?} was refused"))
}

fn pairs(line: &str) -> String {
    let pairs = read(line).pairs.into_iter().map(|(key, value)| format!("{key}={value}"));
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
            assert_eq!(read(&line).verb, spec.verb, "{line:?}");
        }
    }
    for (line, verb) in [
        ("I’m back!", Verb::Back),
        ("my hand", Verb::Hand),
        ("Add a computer", Verb::Computer),
        ("/cards table kick 2", Verb::Kick),
        ("table", Verb::Table),
        ("?", Verb::Help),
    ] {
        assert_eq!(read(line).verb, verb, "{line:?}");
    }
    assert_eq!(read("/bettler join code:BCDFG").word, "BCDFG");
}

#[test]
fn what_is_no_command_is_left_whole_for_the_game() {
    for line in ["a", "a a", "q♥ q♠", "pass", "queen of hearts", "a 9", "i pass", "pick?"] {
        assert_eq!((read(line).verb, read(line).word), (Verb::Move, line.to_owned()));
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
        assert_eq!(read(&format!("name {typed}")).word, name);
    }
    assert_eq!(pairs("create name=“a” rules=“spitz”"), "name=a rules=spitz");
    assert_eq!(pairs("create name=「金曜」seats=3"), "name=金曜 seats=3");
    assert_eq!(pairs("create name=Late night、seats=3"), "name=Late night seats=3");
}

#[test]
fn a_sentence_or_a_question_that_begins_like_a_command_changes_nothing() {
    let chat = "leave me alone|close call|close game!|a close one|start over|back off|leave ?|\
                close?|ready or not|pause for what|forget confirm?|link yes?|start with two nines";
    for line in chat.split('|') {
        assert_eq!(read(line).verb, Verb::Move, "{line:?}");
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
        assert_eq!(read(line).verb, verb, "{line:?}");
    }
    assert_eq!(read("list page #2").word, "2");
    assert_eq!(read("replay match 2, step 5").word, "2 5");
}

#[tokio::test]
async fn a_newcomer_who_mentions_the_bot_or_says_hello_is_two_taps_from_playing() {
    let mut chat = Chat::new().await;
    assert_says!(chat.writes_dm("Ann", "hello there").await, "/bettler create – Bettler");
    let mention = chat.incoming("Ann", place(CHANNEL), Request::Mention);
    let greeting = chat.send(mention, None).await;
    chat.follows("Ann", &greeting, "New Bettler table").await;
    chat.presses("Ann", "Start").await;
    assert_says!(chat.hand("Ann"), "Your cards");
}

#[tokio::test]
async fn a_near_miss_gets_the_nearest_command() {
    let mut chat = Chat::new().await;
    for (typed, nearest) in [
        ("craete", "/bettler create"),
        ("hlep", "/cards help"),
        ("high", "/bettler highscores"),
        ("kik Ben", "/cards table kick"),
    ] {
        assert_says!(chat.writes_dm("Ann", typed).await, format!("Did you mean {nearest}?"));
    }
    assert_says!(chat.writes_dm("Ann", &"q ".repeat(5000)).await, "That is too long");
}

#[tokio::test]
async fn help_lists_every_command_and_the_rules_fit_one_message() {
    let mut chat = Chat::new().await;
    let mut help = String::new();
    for topic in ["sheepshead", "room", "mod"] {
        let page = chat.says("Ann", &format!("help {topic}")).await;
        check_bounds(&page.content);
        help += &page.to_string();
    }
    for spec in COMMANDS.iter().filter(|spec| spec.group != crate::command::Group::Typed) {
        assert_says!(help, format!(" {} – ", spec.name));
    }
    let rules = chat.says("Ann", "rules").await;
    assert_says!(rules, "President");
    check_bounds(&rules.content);
}

#[tokio::test]
async fn every_entry_of_the_menu_is_understood() {
    let mut chat = Chat::new().await;
    let mut waiting: Vec<_> =
        chat.host.menu().into_iter().map(|entry| (Vec::new(), entry)).collect();
    let mut commands = 0;
    while let Some((mut path, entry)) = waiting.pop() {
        path.push(entry.name.clone());
        assert!(entry.entries.len() <= 25, "{path:?}");
        for described in
            entry.arguments.iter().map(|it| &it.description).chain([&entry.description])
        {
            for words in crate::Language::ALL.map(|language| described.get(language)) {
                assert!((1..=100).contains(&words.chars().count()), "{words}");
            }
        }
        if entry.entries.is_empty() {
            let incoming = chat.incoming(
                "Ann",
                place(CHANNEL),
                Request::Command { path, arguments: Vec::new() },
            );
            assert!(
                !chat.send(incoming, None).await.to_string().contains("I do not know"),
                "{}",
                entry.name
            );
            commands += 1;
        } else {
            waiting.extend(entry.entries.into_iter().map(|inner| (path.clone(), inner)));
        }
    }
    assert!(commands >= 60, "{commands}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 6, ..ProptestConfig::default() })]

    #[test]
    fn nothing_typed_or_pressed_breaks_a_table(
        lines in prop::collection::vec("(create|options|kick|join|play|give|table|>)?[ =:.,0-9aqkhsö♥\\PC]{0,12}", 60),
        ids in prop::collection::vec(("(move|kick|options|ready|aside|rules|x)", "[-.:=0-9pcö ]{0,9}(skip|play QH|seats=9)?"), 60),
    ) {
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let mut chat = Chat::trio().await;
            let table = chat.table().button("My hand").unwrap().id.split(':').nth(1).unwrap().to_owned();
            for (line, (verb, word)) in lines.iter().zip(ids) {
                let press = chat.incoming("Ben", place("dm-Ben"), Request::Press(format!("{verb}:{table}:{word}")));
                for said in [chat.writes_dm("Ben", line).await, chat.send(press, None).await] {
                    assert!(!said.to_string().is_empty() && !said.to_string().contains("fault"), "{line:?}");
                }
            }
            chat.finishes().await;
        });
    }
}
