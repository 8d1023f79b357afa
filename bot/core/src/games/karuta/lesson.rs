//! Karuta's lesson: three readings, with no clock.

use bettler_engine::karuta::DECK;
use serde_json::json;

use crate::games::lesson::Line::{Ask, Wait};
use crate::games::lesson::{Example, WAIT, cards};

pub(super) const LESSON: &[Example] = &[Example {
    record: || {
        let hands = ["7C QH 2S 9D KC 4H AS 6D JC 10H", "3C 8H KD 5S QS 2D 9C JH 6S AD"];
        let read = cards("QH 8S KD");
        let rest =
            DECK.iter().map(|card| card.to_string()).filter(|card| !read.contains(&card.as_str()));
        let narrator: Vec<_> = read.iter().map(|card| card.to_string()).chain(rest).collect();
        let deal =
            json!({"hands": hands.map(cards), "narrator": narrator, "reshuffle": "0".repeat(64)});
        json!({"game": "karuta", "options": {"cards": 10}, "deals": [deal]})
    },
    script: &[
        Wait,
        Wait,
        Ask("own", &["claim b1"]),
        Wait,
        Wait,
        Ask("dead", &[WAIT]),
        Wait,
        Ask("steal", &["claim x1"]),
        Wait,
        Wait,
        Ask("send", &["send a1", "send"]),
    ],
}];
