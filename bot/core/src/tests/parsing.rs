//! Commands and button ids that are drawn at random, damaged, or far too large.

use bettler_engine::{Seat, Time};
use proptest::prelude::*;
use proptest::sample::Index;

use super::{read, seeded};
use crate::checks::{arguments, pressed};
use crate::club::{ClubRefusal, SeasonWish};
use crate::command::{Button, Command, CommandRefusal, Fields, Target, Verb};
use crate::ids::{GameKind, Occupant, PlayerId, PromptId, TableId};
use crate::player::Zone;
use crate::port::Request;
use crate::settings::HostSettings;
use crate::table::{Attempt, TableOption};
use crate::{checks, command};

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
    assert_eq!(["w 3", "W 10.", "w3"].map(|line| read(line).verb()), [Verb::Move; 3]);
    assert_eq!(
        ["w 3 hello", "w Ann", "whisper 3"].map(|line| read(line).verb()),
        [Verb::Whisper; 3]
    );
    assert_eq!(read("r 3").verb(), Verb::Reply);
}

#[test]
fn any_blank_parts_arguments() {
    assert_eq!(arguments(&read("\u{200e}house save\u{a0}ours")).word, "save ours");
    assert_eq!(read("\u{200e}> leave\nhand").verb(), Verb::Hand);
    assert_eq!(
        arguments(&read("settings language\tde")).changes,
        [("language".into(), "de".into())]
    );
}

#[test]
fn a_season_that_would_end_as_it_begins_is_refused() {
    let pairs = ["from", "to"].map(|key| (key.to_owned(), "31.12.9999".to_owned())).into();
    let wish = SeasonWish::read(&Fields { pairs, ..Fields::default() });
    assert!(matches!(wish.season(&Zone::default(), Time(0)), Err(ClubRefusal::BadSeason)));
}

#[test]
fn an_id_has_no_sign() {
    assert_eq!(pressed("ready:-1:".into()), None);
    assert_eq!(pressed("kick:1:p-1".into()), None);
}

#[test]
fn a_long_message_is_refused_by_the_limit_that_applies() {
    let limit = |request| match command::parse(&request) {
        Err(CommandRefusal::TooLong(most)) => Some(most),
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
    assert_eq!(read(&format!("{}hand", &megabytes[..9000])).verb(), Verb::Hand);
    assert_eq!(pressed(format!("ready:1:{megabytes}")), None);
    let (path, arguments) = (vec!["join".into()], vec![("code".into(), megabytes)]);
    assert_eq!(limit(Request::Command { path, arguments }), Some(200));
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
            pressed(button.id()).filter(|parsed| parsed.table == Some(table)).unwrap().command
        };
        let made = press(Button::for_move(table, prompt, &notation));
        prop_assert_eq!(made, Command::Move(Attempt::Pressed { prompt, notation }));
        for who in [Occupant::Person(PlayerId(ids[1])), Occupant::Computer(seat)] {
            prop_assert_eq!(press(Button::for_occupant(Verb::Kick, table, who)), Command::Kick(Target::Pressed(who)));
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
        let table_options: Vec<_> = TableOption::all(game).collect();
        let pair = |(option, value): &(Index, Index)| {
            let steps = option.get(&table_options).steps(game, &HostSettings::default());
            (option.get(&table_options).key().to_owned(), value.get(&steps).clone())
        };
        let pairs: Vec<_> = picks.iter().map(pair).collect();
        let words: Vec<_> = pairs.iter().map(|(key, value)| format!("{key}{sign}{value}")).collect();
        prop_assert_eq!(arguments(&read(&format!("options {}{end}", words.join(&gap)))).changes, pairs);
    }
}
