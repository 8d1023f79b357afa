//! Bettler's lesson: the first two tricks of a round.

use serde_json::json;

use crate::games::lesson::Line::{Ask, Move};
use crate::games::lesson::{Example, cards};

pub(super) const LESSON: &[Example] = &[Example {
    record: || {
        let hands = [
            "6C 6D 7C 8C 9C 9D JC QC QD KC AC AD",
            "6H 7D 7H 8D 8H 10C 10D JD QH KD KH AH",
            "6S 7S 8S 9H 9S 10H 10S JH JS QS KS AS",
        ];
        json!({"game": "bettler", "options": {"seats": 3}, "deals": [{"first": 0, "hands": hands.map(cards)}]})
    },
    script: &[
        Ask("lead", &["play 6C 6D"]),
        Move(1, "play 7D 7H"),
        Move(2, "play 10H 10S"),
        Ask("beat", &["play QC QD"]),
        Move(1, "play KD KH"),
        Move(2, "skip"),
        Ask("skip", &["skip"]),
        Move(1, "play 6H"),
        Move(2, "play 7S"),
        Ask("single", &["play 8C"]),
        Move(1, "play JD"),
        Move(2, "play KS"),
        Ask("ace", &["play AC", "play AD"]),
    ],
}];
