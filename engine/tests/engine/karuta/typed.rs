//! Karuta's moves as people type them.

use bettler_engine::karuta::{DECK, Karuta, Move, Position};
use bettler_engine::{Game, Misread};
use proptest::prelude::*;

use super::table::{Table, at};

fn read(text: &str) -> Result<Move, Misread> {
    Karuta::interpret(&Table::dealt("").view(), text)
}

#[test]
fn a_position_is_a_claim_however_it_is_typed() {
    for text in ["b3", "B3", "B 3", " b3. ", "b-3", "claim b3", "Claim B 3!"] {
        assert_eq!(read(text), Ok(Move::Claim(at("b3"))), "{text}");
    }
    assert_eq!(read("z 10"), Ok(Move::Claim(at("z10"))));
}

#[test]
fn only_send_makes_a_send_even_while_a_card_is_owed() {
    let mut table = Table::reading("2H");
    table.take(0);
    table.open_sending();
    let view = table.game.view(bettler_engine::Viewer::Seat(bettler_engine::Seat(0)));
    assert_eq!(Karuta::interpret(&view, "b1"), Ok(Move::Claim(at("b1"))));
    assert_eq!(Karuta::interpret(&view, "Send B 1"), Ok(Move::Send(at("b1"))));
}

#[test]
fn a_cards_name_is_no_claim() {
    for card in DECK.iter() {
        assert_eq!(read(&card.to_string()), Err(Misread::NoMove));
        assert!(matches!(read(&format!("claim {card}")), Err(Misread::UnknownWord(_))), "{card}");
    }
    assert_eq!(read("queen of hearts"), Err(Misread::NoMove));
}

#[test]
fn chat_is_no_move() {
    for text in [
        "",
        "gg",
        "a",
        "b3 was mine",
        "it was b3",
        "b3 b4",
        "f3",
        "b0",
        "b11",
        "b03",
        "send help",
        "send me the link",
        "claim it",
        "resign? never",
        "resign or play on",
    ] {
        assert_eq!(read(text), Err(Misread::NoMove), "{text}");
    }
}

#[test]
fn moves_are_read_as_people_say_them_and_chat_stays_chat() {
    crate::said::check(include_str!("said.txt"), |_, line| read(line));
}

#[test]
fn a_near_miss_is_answered() {
    assert_eq!(read("send"), Err(Misread::NoCards));
    assert_eq!(read("send f3"), Err(Misread::UnknownWord("f3".into())));
    let candidates = vec!["send a1".into(), "send b2".into()];
    assert_eq!(read("send a1 b2"), Err(Misread::Ambiguous(candidates)));
    assert_eq!(read("send a1 a1 b2"), read("send a1 b2"));
    assert_eq!(read("send a1 A 1").unwrap().to_string(), "send a1");
    assert_eq!(read("Resign."), Ok(Move::Resign));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn whatever_is_read_as_a_move_has_a_notation_that_reads_back(
        text in "(send |claim )?[a-fvzé+]? ?[0-9+é-]{0,4}|\\PC{0,200}",
    ) {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string(), text.to_lowercase());
        }
        if let Ok(chosen) = read(&text) {
            prop_assert_eq!(chosen.to_string().parse(), Ok(chosen));
        }
    }
}
