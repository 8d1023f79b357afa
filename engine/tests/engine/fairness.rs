//! The pinned shuffle. The expected values come from a separate implementation of
//! `docs/records.md`; exported proofs depend on them, so they must never change.

use std::collections::BTreeMap;

use bettler_engine::{Card, Game, Proof, Seat, Seed};
use serde_json::json;

use crate::table::{DECK, Table, cards};

const DEALS: [&str; 2] = [
    "QH KC 6S 6D 9C AS 9D 7C KS KH JD 7H 10D 8C 7D 10S JH QD \
     JC AD KD 10H QS 6C JS AH 6H QC 8H 10C 9H 9S AC 8D 8S 7S",
    "9D KH AH 8D 10C AD JC 10D JS AC 8C 6D 9C JH KS 8S KC 9H \
     AS 7H QC KD 6C JD 10S 7S QH 7C 7D 10H 8H 6S QD QS 6H 9S",
];

fn proof() -> Proof {
    let seed = Seed(std::array::from_fn(|index| index as u8));
    Proof::new(seed, vec!["1001".into(), "$é:example.org".into()])
}

fn shuffled(proof: &Proof, index: usize) -> String {
    let mut deck: Vec<Card> = DECK.iter().collect();
    proof.shuffler(index).shuffle(&mut deck);
    deck.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_shuffle_gives_the_documented_vector() {
    assert_eq!(proof().hash, "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
    assert_eq!([0, 1].map(|index| shuffled(&proof(), index)), DEALS);

    let deal = Table::new(json!({})).0.shuffle(&mut proof().shuffler(0));
    let order: Vec<&str> = DEALS[0].split(' ').collect();
    assert!(order.chunks(9).map(|hand| cards(&hand.join(" "))).eq(deal.hands));
    assert_eq!(deal.first, Some(Seat(3)));
}

#[test]
fn words_that_would_favour_low_numbers_are_dropped() {
    // With this bound the stream's fourth, fifth and seventh words are too large.
    let mut shuffler = proof().shuffler(0);
    let drawn = [(); 5].map(|()| shuffler.below(3 << 30));
    assert_eq!(drawn, [246133267, 328041326, 2840091103, 2459226294, 1069881959]);
}

#[test]
fn ready_ids_change_the_deal_by_their_order_and_their_borders() {
    let deal = |ids: [&str; 2]| shuffled(&Proof::new(proof().seed, ids.map(Into::into).into()), 0);
    assert_ne!(deal(["1", "23"]), deal(["12", "3"]));
    assert_ne!(deal(["1", "23"]), deal(["23", "1"]));
}

#[test]
fn every_order_is_about_as_likely() {
    let mut counts = BTreeMap::new();
    let mut shuffler = proof().shuffler(0);
    for _ in 0..24_000 {
        let mut items = [0, 1, 2, 3];
        shuffler.shuffle(&mut items);
        *counts.entry(items).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 24);
    assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn a_seed_is_stored_as_hex_and_kept_out_of_debug_output() {
    let hex = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
    assert_eq!((proof().seed.to_string(), json!(proof().seed)), (hex.into(), json!(hex)));
    assert_eq!(serde_json::from_value::<Proof>(json!(proof())).unwrap(), proof());
    assert!(serde_json::from_value::<Seed>(json!("0001")).is_err());
    assert_eq!(format!("{:?}", proof().seed), "Seed(..)");
}
