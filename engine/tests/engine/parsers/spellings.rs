//! One meaning, however it is spelled.

use bettler_engine::{Card, Game, OptionKind, OptionSpec, Settings, catalog};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

use super::checks::assert_short;
use super::checks::moves::POSITIONS;
use crate::typed::spell;

fn specs<G: Game>() -> &'static [OptionSpec] {
    G::OPTIONS
}

fn stored(spec: &OptionSpec, value: &Value) -> Result<Value, bettler_engine::OptionError> {
    let settings = Settings::from([(spec.key.to_owned(), value.clone())]);
    match spec.kind {
        OptionKind::Flag { .. } => spec.flag(&settings).map(Value::from),
        OptionKind::Number { .. } => spec.number(&settings).map(Value::from),
        OptionKind::Choice { .. } => spec.choice(&settings).map(Value::from),
    }
}

#[test]
fn the_positions_have_every_verb_of_every_game() {
    let verbs = "play skip give claim send resign pick pass call alone bury blitz crack decline";
    for verb in verbs.split(' ') {
        let mut legal = POSITIONS.iter().flat_map(|position| &position.legal);
        assert!(legal.any(|notation| notation.starts_with(verb)), "{verb}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_legal_move_of_any_game_is_understood_in_any_spelling(
        picks: [Index; 2],
        styles in [0..4usize, 0..4, 0..4],
        gap in "( |  |, |\u{a0}| \u{200b})",
        end in "[.!]? ?",
    ) {
        let on_turn: Vec<_> = POSITIONS.iter().filter(|it| !it.legal.is_empty()).collect();
        let position = picks[0].get(&on_turn);
        let notation = picks[1].get(&position.legal);
        let respell = |(word, &style): (&str, &usize)| match word.parse::<Card>() {
            Ok(card) => spell(card, style),
            Err(_) => if style % 2 == 0 { word.to_uppercase() } else { word.to_owned() },
        };
        let words: Vec<_> = notation.split(' ').zip(styles.iter().cycle()).map(respell).collect();
        prop_assert_eq!((position.read)(&(words.join(&gap) + &end)), Ok(notation.clone()));
    }

    #[test]
    fn an_option_takes_the_same_values_typed_and_stored(
        spec in select(catalog!(specs).concat()),
        typed in "[0-9]{1,2}|-?[0-9]{1,25}|true|false|none|leaster|called-ace|[a-m]{0,9}",
    ) {
        let value = serde_json::from_str(&typed).unwrap_or_else(|_| Value::from(typed.as_str()));
        let read = spec.parse(&typed);
        prop_assert_eq!(&spec.parse(&format!(" {} ", typed.to_uppercase())), &read);
        if let Some(read) = &read {
            prop_assert_eq!(&stored(&spec, read).unwrap(), read);
        }
        match stored(&spec, &value) {
            Ok(value) => prop_assert_eq!(read, Some(value)),
            Err(error) => {
                assert_short(&error);
                prop_assert!(error.to_string().ends_with(&spec.kind.to_string()));
            }
        }
    }
}
