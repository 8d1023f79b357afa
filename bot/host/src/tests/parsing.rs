//! Commands and button ids that are drawn at random, damaged, or far too large.

use bettler_engine::Seat;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{Chat, assert_says};
use crate::command::{Button, Command, Verb, checks};
use crate::games::GameKind;
use crate::store::PlayerId;
use crate::table::{Knob, PromptId, Refusal, TableId, Who};
use crate::{HostSettings, Request};

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    }
}

fn typed(line: &str) -> Command {
    Command::read(&Request::Text(line.to_owned())).ok().unwrap()
}

fn pressed(id: String) -> Option<Command> {
    Command::read(&Request::Press(id)).ok()
}

#[test]
fn any_command_means_the_same_in_any_case_and_spacing_or_is_refused_in_words() {
    let seeds = checks::seeds();
    seeds.iter().for_each(|seed| checks::check(seed));
    proptest!(seeded(), |(picks: [Index; 4], noise in "[ =:,.!>0-9ö-]{0,2}")| {
        let (one, other) = (picks[0].get(&seeds), picks[1].get(&seeds));
        let (start, end) = (picks[2].index(one.len() + 1), picks[3].index(other.len()));
        checks::check(&[&one[..start], noise.as_bytes(), &other[end..]].concat());
    });
}

#[test]
fn a_position_in_column_w_is_no_whisper() {
    assert_eq!(["w 3", "W 10.", "w3"].map(|line| typed(line).verb), [Verb::Move; 3]);
    assert_eq!(
        ["w 3 hello", "w Ann", "whisper 3"].map(|line| typed(line).verb),
        [Verb::Whisper; 3]
    );
    assert_eq!(typed("r 3").verb, Verb::Reply);
}

#[test]
fn any_blank_parts_arguments() {
    assert_eq!(typed("\u{200e}house save\u{a0}ours").word, "save ours");
    assert_eq!(typed("\u{200e}> leave\nhand").verb, Verb::Hand);
    assert_eq!(typed("settings language\tde").pairs, [("language".into(), "de".into())]);
}

#[test]
fn an_id_has_no_sign() {
    assert_eq!(pressed("ready:-1:".into()), None);
    assert_eq!(pressed("kick:1:p-1".into()).unwrap().sitter(), None);
}

#[test]
fn a_long_message_is_refused_by_the_limit_that_applies() {
    let limit = |request| match Command::read(&request) {
        Err(Refusal::TooLong(most)) => Some(most),
        _ => None,
    };
    for count in [1000, 1_000_000] {
        for (start, repeated, end, most) in [
            ("", "q ", "", 200),
            ("", "my ", "hand", 200),
            ("", "!", "hand", 200),
            ("leave", " ", "it", 200),
            ("create ", "seats=3 ", "", 200),
            ("say ", "ö", "", 400),
        ] {
            let text = format!("{start}{}{end}", repeated.repeat(count));
            assert_eq!(limit(Request::Text(text)), Some(most), "{start}{repeated} × {count}");
        }
    }
    let megabytes = "> quoted\n".repeat(500_000);
    assert_eq!(limit(Request::Text(format!("{megabytes}hand"))), Some(200));
    assert_eq!(limit(Request::Text(format!("house import\n{megabytes}"))), Some(4000));
    assert_eq!(typed(&format!("{}hand", &megabytes[..9000])).verb, Verb::Hand);
    assert_eq!(pressed(format!("ready:1:{megabytes}")), None);
    let (path, arguments) = (vec!["join".into()], vec![("code".into(), megabytes)]);
    assert_eq!(limit(Request::Command { path, arguments }), Some(200));
}

#[tokio::test]
async fn a_rule_set_that_is_too_large_or_too_deep_is_refused_in_chat_with_the_limit() {
    let mut chat = Chat::new().await;
    for (brackets, limit) in [(100_000, "at most 4000 bytes"), (1900, "more than 8 deep")] {
        let form = chat.says("Ann", "sheepshead house import").await;
        let text = format!("name = {}{}", "[".repeat(brackets), "]".repeat(brackets));
        assert_says!(chat.fills_in("Ann", &form, &text).await, limit);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_buttons_id_fits_and_gives_back_what_it_was_made_of(
        ids in [1..=i64::MAX, 1..=i64::MAX],
        (match_number, seat, number) in any::<(u32, u8, u32)>(),
        notation in "(play|bury|claim)( (10|Q)[CDHS]){0,4}",
    ) {
        let (table, prompt) = (TableId(ids[0]), PromptId { match_number, seat: Seat(seat), number });
        let press = |button: Button| {
            assert!(button.id().is_ascii() && button.id().len() <= 100);
            pressed(button.id()).filter(|command| command.table == Some(table)).unwrap()
        };
        let made = press(Button::for_move(table, prompt, &notation));
        prop_assert_eq!((made.verb, made.prompt, made.word), (Verb::Move, Some(prompt), notation));
        for who in [Who::Person(PlayerId(ids[1])), Who::Computer(seat)] {
            prop_assert_eq!(press(Button::for_kick(table, who)).sitter(), Some(who));
        }
        for then in [None, Some(TableId(ids[1]))] {
            prop_assert_eq!(press(Button::for_aside(table, then)).next_table(), then);
        }
    }

    #[test]
    fn any_options_of_any_game_are_read_however_they_are_joined(
        game: Index,
        picks in prop::collection::vec(any::<(Index, Index)>(), 1..=4),
        sign in "=|:|: | = | ",
        gap in " |, |  ",
        end in "\\.?",
    ) {
        let game = *game.get(&GameKind::all().collect::<Vec<_>>());
        let knobs: Vec<_> = Knob::all(game).collect();
        let pair = |(knob, value): &(Index, Index)| {
            let steps = knob.get(&knobs).steps(game, &HostSettings::default());
            (knob.get(&knobs).key().to_owned(), value.get(&steps).clone())
        };
        let pairs: Vec<_> = picks.iter().map(pair).collect();
        let words: Vec<_> = pairs.iter().map(|(key, value)| format!("{key}{sign}{value}")).collect();
        prop_assert_eq!(typed(&format!("options {}{end}", words.join(&gap))).pairs, pairs);
    }
}
