//! Sheepshead's lesson: one hand as the picker, and one in defence.

use serde_json::{Value, json};

use crate::games::lesson::Line::{Ask, Move};
use crate::games::lesson::{Example, cards};

fn record(first: u8, hands: [&str; 5], blind: &str) -> Value {
    let deal = json!({"first": first, "hands": hands.map(cards), "blind": cards(blind)});
    json!({"game": "sheepshead", "options": {"seats": 5, "hands": 1}, "deals": [deal]})
}

pub(super) const LESSON: &[Example] = &[
    Example {
        record: || {
            let hands = [
                "QC QH JS AD 9S 10H",
                "QS 9D AC 9C KS 7H",
                "JC 10D AS 8C KH 8H",
                "QD 7D 10C 7C 10S 9H",
                "JH KD 8D KC 8S 7S",
            ];
            record(0, hands, "JD AH")
        },
        script: &[
            Ask("pick", &["pick"]),
            Ask("call", &["call AS"]),
            Ask("bury", &["bury 10H AH"]),
            Ask("lead", &["play QC"]),
        ],
    },
    Example {
        record: || {
            let hands = [
                "QH AH 10C 7C 9H 8C",
                "9S 10S KH 8D 7D KC",
                "QC JC JS AD 9D KS",
                "AS 8S 10D JD 8H 7S",
                "QS QD JH KD 7H AC",
            ];
            record(1, hands, "10H 9C")
        },
        script: &[
            Move(1, "pass"),
            Move(2, "pick"),
            Move(2, "call AS"),
            Move(2, "bury 9C 10H"),
            Move(1, "play 9S"),
            Move(2, "play KS"),
            Move(3, "play AS"),
            Move(4, "play KD"),
            Ask("schmear", &["play 10C", "play AH"]),
            Move(4, "play 7H"),
            Ask("follow", &["play 9H"]),
        ],
    },
];
