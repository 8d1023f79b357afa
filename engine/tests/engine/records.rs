//! Reading and checking game records.

use bettler_engine::climbing::Bettler;
use bettler_engine::record::{self, Record, Replay, ReplayError};
use bettler_engine::{Game, Proof, Seed, Settings, Time};
use serde_json::{Value, json};

use crate::table::Position;

/// A whole match of two rounds, with its proof, and the index of the second round's first move.
fn exported() -> (Value, usize) {
    let options = Settings::from([("seats".into(), json!(3)), ("rounds".into(), json!(2))]);
    let proof = Proof::new(Seed([5; 32]), vec!["1".into()]);
    let mut table = Position(Bettler::new(&options).unwrap());
    let (mut deals, mut moves, mut start) = (Vec::new(), Vec::new(), 0);
    while table.0.wants_deal() {
        deals.push(table.0.shuffle(&mut proof.shuffler(deals.len())));
        table.0.deal(deals.last().unwrap(), Time(0)).unwrap();
        start = moves.len();
        while let Some(seat) = table.public().turn {
            let chosen = table.0.choices(seat)[0];
            table.0.act(seat, &chosen, Time(0)).unwrap();
            moves.push(json!({"seat": seat, "move": chosen.to_string()}));
        }
    }
    let record = json!({
        "format": record::FORMAT, "game": "bettler", "options": options,
        "deals": deals, "moves": moves, "fairness": proof,
    });
    (record, start)
}

fn replay(record: &Value) -> Result<Replay, ReplayError> {
    record::replay(&record.to_string().parse()?)
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Replay, ReplayError> {
    let mut record = exported().0;
    edit(&mut record);
    replay(&record)
}

#[track_caller]
fn refused(edit: impl FnOnce(&mut Value), at: Option<usize>, cause: &str) {
    let error = edited(edit).unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
    assert_eq!(error.at, at);
}

#[test]
fn legal_moves_are_listed_before_each_move_sorted_as_strings() {
    let line = r#"{"game":"bettler","options":{"seats":4,"rounds":1},"deals":[{"first":0,"hands":[
        ["6C","6D","7C","8C","9C","10C","JC","QC","KC"],["6H","7D","7H","8D","9D","10D","JD","QD","AC"],
        ["6S","8H","8S","9H","10H","JH","QH","KD","AD"],["7S","9S","10S","JS","QS","KH","KS","AH","AS"]
        ]}],"moves":[{"seat":0,"move":"play 6D 6C"},{"seat":1,"move":"skip"}]}"#;
    let replay = record::replay(&line.parse().unwrap()).unwrap();
    assert_eq!(replay.legal[0][..4], ["play 10C", "play 6C", "play 6C 6D", "play 6D"]);
    assert_eq!(replay.legal[1], ["play 7D 7H", "skip"]);
    assert_eq!((replay.scores, replay.outcome, replay.proof_checked), (vec![0; 4], None, false));
}

#[test]
fn a_replay_marks_where_deals_begin_and_how_they_end() {
    let (record, second) = exported();
    let replay = replay(&record).unwrap();
    assert_eq!(replay.deal_starts, [0, second]);
    assert_eq!(replay.deal_scores.iter().map(|s| s.iter().sum()).collect::<Vec<i32>>(), [3, 6]);
    assert_eq!(replay.outcome.unwrap().scores, replay.deal_scores[1]);
}

#[test]
fn a_record_may_stop_anywhere() {
    let (mut record, second) = exported();
    let whole = replay(&record).unwrap();
    for length in (0..whole.legal.len()).rev() {
        record["moves"].as_array_mut().unwrap().truncate(length);
        let part = replay(&record).unwrap();
        assert_eq!((&part.legal[..], part.outcome), (&whole.legal[..length], None));
        assert_eq!(part.scores, if length < second { &[0; 3] } else { &whole.deal_scores[0][..] });
    }
    assert_eq!(replay(&json!({"game": "bettler"})).unwrap().scores, [0; 4]);
}

#[test]
fn unknown_fields_and_options_are_ignored() {
    let extended = edited(|record| {
        for part in ["", "/options", "/deals/0", "/moves/0", "/fairness"] {
            record.pointer_mut(part).unwrap()["partner"] = json!("called-ace");
        }
    });
    assert_eq!(extended, Ok(replay(&exported().0).unwrap()));
}

#[test]
fn a_refused_move_is_reported_with_its_index_and_rule() {
    refused(|r| r["moves"][0]["move"] = json!("skip"), Some(0), "the leader may not skip");
    refused(|r| r["moves"][3]["move"] = json!("dance"), Some(3), "\"dance\" is no move");
    refused(|r| r["moves"][2]["seat"] = json!(3), Some(2), "the seats are 0 to 2");
    let (record, second) = exported();
    refused(|r| r["deals"] = json!([r["deals"][0]]), Some(second), "the record lacks deal 2");
    let end = record["moves"].as_array().unwrap().len();
    let extra = json!({"seat": 0, "move": "skip"});
    refused(|r| r["moves"].as_array_mut().unwrap().push(extra), Some(end), "no round is in play");
}

#[test]
fn a_fault_outside_the_moves_has_no_index() {
    refused(
        |r| r["game"] = json!("snap"),
        None,
        "there is no game \"snap\"; the games are: bettler",
    );
    refused(|r| r["options"]["seats"] = json!(2), None, "option seats cannot be 2");
    refused(|r| r["deals"][1]["hands"][0][0] = json!("1X"), None, "deal 2: \"1X\" is no card");
    refused(|r| *r = json!(7), None, "not a game record");
}

#[test]
fn a_newer_format_is_refused_whatever_its_shape() {
    refused(|r| *r = json!({"format": 2, "game": {}}), None, "the record has format 2");
    let built = Record { format: Some(2), game: "bettler".into(), ..Record::default() };
    assert!(record::replay(&built).unwrap_err().to_string().contains("needs a newer Bettler"));
}

#[test]
fn a_proof_exposes_a_changed_seed_id_or_deal() {
    refused(|r| r["fairness"]["seed"] = json!(Seed([6; 32])), None, "does not match its hash");
    refused(|r| r["fairness"]["ready"] = json!(["2"]), None, "deal 1: it is not what the proof");
    let next = |seat: &Value| json!((seat.as_u64().unwrap() + 1) % 3);
    refused(|r| r["deals"][0]["first"] = next(&r["deals"][0]["first"]), None, "deal 1: it is not");
    let swap = |r: &mut Value| r["deals"][1]["hands"].as_array_mut().unwrap().swap(0, 1);
    refused(swap, None, "deal 2: it is not what the proof");
}

#[test]
fn a_proof_holds_however_a_deal_is_written() {
    let rewritten = edited(|record| {
        record["deals"][1].as_object_mut().unwrap().remove("first");
        record["deals"][0]["hands"][0].as_array_mut().unwrap().reverse();
    });
    assert!(rewritten.unwrap().proof_checked);
}
