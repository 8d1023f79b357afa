//! A sitting as this version stores and exports it, which every later version must still read.
//!
//! It has a rule set, a passed-out deal, an added seat, and a doubled hand in play.

use bettler_engine::record::{self, Record};
use bettler_engine::sheepshead::{Part, Phase, Raise, Sheepshead};
use bettler_engine::{Game, Seat};
use serde_json::{Value, json};

use super::table::Table;

fn stored(part: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("stored.json")).unwrap()[part].take()
}

#[test]
fn a_stored_sitting_loads_and_plays_on() {
    let table = Table(serde_json::from_value(stored("snapshot")).unwrap());
    let view = table.public();
    assert_eq!((view.phase, view.number, view.raises[0]), (Phase::Playing, 2, Raise::Doubler));
    assert_eq!(view.scorecard[0].payment(Seat(5)), None);
    assert!(
        view.rules.parts().any(|it| it == (Part::Trump, true))
            && view.rules.house_rules().count() == 1
    );
    assert_eq!(json!(table.0.scores()), stored("scores"));
    assert_eq!(table.played_out().0.outcome().unwrap().scores.len(), 6);
}

#[test]
fn its_record_passes_its_proof_and_gives_the_same_sitting() {
    let record: Record = stored("record").to_string().parse().unwrap();
    let (game, replay) = record::restore::<Sheepshead>(&record).unwrap();
    assert!(replay.proof_checked);
    assert_eq!(game, serde_json::from_value(stored("snapshot")).unwrap());
}

#[test]
fn a_stored_sitting_that_breaks_the_rules_does_not_load() {
    let mut snapshot = stored("snapshot");
    snapshot["moves"][0]["move"] = json!("play QC");
    let error = serde_json::from_value::<Sheepshead>(snapshot).unwrap_err();
    assert_eq!(error.to_string(), "stored move 0 is not legal");
}
