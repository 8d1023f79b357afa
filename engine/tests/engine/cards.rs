//! Cards, sets of cards and notation.

use std::collections::BTreeSet;

use bettler_engine::climbing::Move;
use bettler_engine::{Card, CardSet, Rank, Suit};
use proptest::prelude::*;
use serde_json::json;

use crate::table::cards;

pub(crate) fn any_card() -> impl Strategy<Value = Card> {
    (0..13usize, 0..4usize).prop_map(|(rank, suit)| Card::new(Rank::ALL[rank], Suit::ALL[suit]))
}

#[test]
fn a_card_is_written_rank_then_suit() {
    let ten = Card::new(Rank::Ten, Suit::Diamonds);
    assert_eq!((ten.to_string(), json!(ten)), ("10D".into(), json!("10D")));
    for text in ["", "D", "10", "1D", "TD", "D10", "10DD", "Q♥", " QH"] {
        assert!(text.parse::<Card>().is_err(), "{text}");
    }
}

#[test]
fn a_set_names_no_card_twice() {
    assert_eq!("QH qh".parse::<CardSet>().unwrap_err().to_string(), "QH is named twice");
    assert!(serde_json::from_value::<CardSet>(json!(["QH", "QH"])).is_err());
}

#[test]
fn a_play_is_read_in_any_order_and_written_low_to_high() {
    let play: Move = "play QS QC QH QD".parse().unwrap();
    assert_eq!(play.to_string(), "play QC QD QH QS");
    assert_eq!(json!(cards("AC 10S 9H")), json!(["9H", "10S", "AC"]));
    for text in ["", "play", "give", "skip QH", "give 6C 6C", "play Q", "pass", "QH"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_card_set_behaves_as_a_sorted_set(
        left in prop::collection::btree_set(any_card(), 0..30),
        right in prop::collection::btree_set(any_card(), 0..30),
        card in any_card(),
    ) {
        let bits = |set: &BTreeSet<Card>| set.iter().copied().collect::<CardSet>();
        let (a, b) = (bits(&left), bits(&right));
        prop_assert!(a.iter().eq(left.iter().copied()));
        prop_assert_eq!((a.len(), a.contains(card)), (left.len(), left.contains(&card)));
        prop_assert_eq!(a | b, bits(&(&left | &right)));
        prop_assert_eq!(a & b, bits(&(&left & &right)));
        prop_assert_eq!(a - b, bits(&(&left - &right)));
        prop_assert_eq!(a.to_string().parse(), Ok(a));
        prop_assert_eq!(serde_json::from_value::<CardSet>(json!(a)).unwrap(), a);
    }

    #[test]
    fn whatever_is_read_as_a_move_is_written_as_the_same_move(
        text in "(play|give|skip|\\PC{0,4})( (10|[2-9JQKAq]|\\PC)([CDHSh]|\\PC)){0,3}",
    ) {
        if let Ok(read) = text.parse::<Move>() {
            prop_assert_eq!(read.to_string().parse(), Ok(read));
        }
    }
}
