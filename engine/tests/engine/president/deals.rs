//! Dealing, proofs and records.

use bettler_engine::climbing::{Deal, President};
use bettler_engine::record::{self, Record};
use bettler_engine::{Card, CardSet, Game, Proof, Seat, Seed, Time, Viewer};
use serde_json::json;

use super::{Table, after_a_round, by_suit};
use crate::table::cards;

fn sizes(table: &Table) -> Vec<usize> {
    let deal = table.0.shuffle(&mut Proof::new(Seed([7; 32]), Vec::new()).shuffler(0));
    deal.hands.iter().map(|hand| hand.len()).collect()
}

fn error(table: &Table, deal: &Deal) -> String {
    table.0.clone().deal(deal, Time(0)).unwrap_err().to_string()
}

/// Makes every seat's first choice until the round is over.
fn played_out(mut table: Table) -> Table {
    while let Some(seat) = table.public().turn {
        table.0.act(seat, &table.0.choices(seat)[0], Time(0)).unwrap();
    }
    table
}

#[test]
fn the_extra_cards_move_on_one_seat_with_each_deal() {
    assert_eq!(sizes(&Table::new(json!({"seats": 5}))), [11, 11, 10, 10, 10]);
    assert_eq!(sizes(&after_a_round(json!({}), 5)), [10, 11, 11, 10, 10]);
    assert_eq!(sizes(&after_a_round(json!({"jokers": true}), 8)), [6, 7, 7, 7, 7, 7, 7, 6]);

    let mut table = Table::new(json!({"seats": 3, "rounds": 9}));
    for deal in 0..5 {
        assert_eq!(sizes(&table).iter().position(|&cards| cards == 18), Some(deal % 3));
        table = played_out(table.shuffled(deal));
    }
}

#[test]
fn the_proof_shuffles_from_the_threes_to_the_jokers_and_cuts_the_deck_into_hands() {
    let ranks = "3 4 5 6 7 8 9 10 J Q K A 2".split(' ');
    let suited = ranks.flat_map(|rank| ["C", "D", "H", "S"].map(|suit| format!("{rank}{suit}")));
    let mut deck: Vec<Card> =
        suited.chain(["XB".into(), "XR".into()]).map(|card| card.parse().unwrap()).collect();
    let proof = Proof::new(Seed([3; 32]), vec!["ready".into()]);
    proof.shuffler(0).shuffle(&mut deck);

    let table = Table::new(json!({"seats": 5, "jokers": true}));
    let deal = table.0.shuffle(&mut proof.shuffler(0));
    let cut: Vec<CardSet> = deck.chunks(11).map(|hand| hand.iter().copied().collect()).collect();
    assert_eq!(deal.hands, cut);
    assert!(deal.hands[deal.first.unwrap().index()].contains("3C".parse().unwrap()));
}

#[test]
fn the_holder_of_the_three_of_clubs_leads_the_first_round_with_any_play() {
    let table = Table::new(json!({})).dealt(&by_suit());
    let mut hands: Vec<_> = (0..4).map(|seat| table.view(seat).hand).collect();
    hands.rotate_right(2);
    let mut table = Table::new(json!({}));
    let wrong = Deal { first: Some(Seat(0)), hands: hands.clone() };
    assert_eq!(error(&table, &wrong), "the holder of 3C, seat 2, leads, not seat 0");
    table.0.deal(&Deal { first: None, hands }, Time(0)).unwrap();
    assert_eq!(table.turn(), 2);
    assert_eq!(table.after("K").turn(), 3);
}

#[test]
fn a_deal_with_a_stray_joker_or_the_extra_card_at_the_wrong_seat_is_refused() {
    let table = Table::new(json!({"seats": 3}));
    let mut deal = table.0.shuffle(&mut Proof::new(Seed([7; 32]), Vec::new()).shuffler(0));
    deal.hands.swap(0, 1);
    assert_eq!(error(&table, &deal), "seat 0 needs 18 cards, not 17");
    deal.hands[0] = deal.hands[0] | cards("XR");
    let why = "XR is not in the deck, which has jokers only with the option jokers";
    assert_eq!(error(&table, &deal), why);
}

#[test]
fn a_record_without_seats_has_four_and_lists_cards_from_three_to_two() {
    let table = Table::new(json!({})).dealt(&by_suit());
    let hands = (0..4).map(|seat| table.view(seat).hand).collect();
    let deal = json!(Deal { first: None, hands });
    assert_eq!([&deal["hands"][0][0], &deal["hands"][0][12]], ["3C", "2C"]);
    let record: Record = json!({"game": "president", "deals": [deal]}).to_string().parse().unwrap();
    assert_eq!(record::restore::<President>(&record).unwrap().0, table.0);
}

#[test]
fn a_match_of_any_length_counts() {
    let outcome = after_a_round(json!({"rounds": 1}), 4).0.outcome().unwrap();
    assert_eq!((outcome.scores, outcome.counts), (vec![3, 2, 1, 0], true));
}

/// Stores hold games in this form. If this fails, make the old form load; do not edit the file.
#[test]
fn a_stored_game_keeps_loading() {
    let options = json!({"jokers": true, "equal": "skips", "revolution": true});
    let played = after_a_round(options, 5).dealt(
        "3 3 3 3 4 4 4 4 5 5 | 5 5 6 6 6 6 7 7 7 7 8 | 8 8 8 9 9 9 9 10 10 10 10 | \
         J J J J Q Q Q Q K K K | K A A A A 2 2 2 2 XB XR",
    );
    let played = played.after("give 5 5, give 8, Ax4, skip, skip, skip, skip, 5, skip, 5");
    let stored: President = serde_json::from_str(include_str!("stored.json")).unwrap();
    assert_eq!(stored, played.0);
    assert_eq!(stored.view(Viewer::Public).passed_over(), Some(Seat(2)));
}
