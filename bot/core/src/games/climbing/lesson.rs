//! The two games' glossaries and lessons.

use bettler_engine::climbing::President;
use bettler_engine::record::{self, Record, RecordedMove};
use bettler_engine::{Game, Time, Viewer};
use serde_json::{Value, json};

use crate::games::lesson::Line::{Ask, Move};
use crate::games::lesson::{Example, cards};

pub(super) const BETTLER_TERMS: &[&str] =
    &["president", "citizen", "beggar", "set", "skip", "trade"];
pub(super) const PRESIDENT_TERMS: &[&str] = &[
    "president",
    "vice",
    "citizen",
    "beggar",
    "set",
    "skip",
    "trade",
    "joker",
    "equal",
    "revolution",
];

/// The first two tricks of a round.
pub(super) const BETTLER: &[Example] = &[Example {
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

/// Two tricks, the trade, and the house rules.
pub(super) const PRESIDENT: &[Example] = &[
    Example {
        record: || json!({"game": "president", "deals": [plain_deal()]}),
        script: &[
            Ask("lead", &["play 3C 3D"]),
            Move(1, "play 5C 5D"),
            Move(2, "play 7H 7S"),
            Move(3, "skip"),
            Ask("beat", &["play 9C 9D"]),
            Move(1, "play KC KD"),
            Move(2, "skip"),
            Move(3, "skip"),
            Ask("skip", &["skip"]),
            Move(1, "play 4D"),
            Move(2, "play JH"),
            Move(3, "play AS"),
            Ask("two", &["play 2C", "play 2D"]),
        ],
    },
    Example { record: second_round, script: &[Move(1, "give 3H"), Ask("give", &["give 4C 6C"])] },
    Example {
        record: || {
            let hands = [
                "3D 4C 5C 5D 5H 5S 7C 10C KC KD KH KS 2C XR",
                "3C 4D 6C 9C 9D 9H 9S JC QC QD QH QS AC 2D",
                "3H 4H 6D 6H 7D 8C 8D 10D JD JH AD 2H XB",
                "3S 4S 6S 7H 7S 8H 8S 10H 10S JS AH AS 2S",
            ];
            let options = json!({"jokers": true, "revolution": true});
            json!({"game": "president", "options": options, "deals": [{"hands": hands.map(cards)}]})
        },
        script: &[
            Move(1, "play 9C 9D 9H 9S"),
            Move(2, "skip"),
            Move(3, "skip"),
            Ask("revolution", &["play 5C 5D 5H 5S"]),
            Move(1, "play QC QD QH QS"),
            Move(2, "skip"),
            Move(3, "skip"),
            Ask("joker", &["play XR"]),
        ],
    },
];

fn plain_deal() -> Value {
    let hands = [
        "3C 3D 4C 6C 7C 9C 9D JC QC QD AC 2C 2D",
        "3H 4D 5C 5D 6D 7D 8C 8D JD KC KD AD 2H",
        "3S 4H 5H 6H 7H 7S 8H 10C 10D 10H JH QH AH",
        "4S 5S 6S 8S 9H 9S 10S JS QS KH KS AS 2S",
    ];
    json!({"hands": hands.map(cards)})
}

/// After a round in which everyone skipped whenever they could, so that its leader is President.
fn second_round() -> Value {
    let mut record =
        Record { game: President::NAME.into(), deals: vec![plain_deal()], ..Record::default() };
    if let Ok((mut game, _)) = record::restore::<President>(&record) {
        while let Some(seat) = game.view(Viewer::Public).turn
            && let Some(last) = game.choices(seat).pop()
            && game.act(seat, &last, Time::default()).is_ok()
        {
            record.moves.push(RecordedMove::new(seat, last));
        }
    }
    record.deals.push(plain_deal());
    json!(record)
}
