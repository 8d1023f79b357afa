//! Records of every game with their options, through replay and suggestion.

use bettler_engine::record::{self, Record, RecordedMove, Replay};
use bettler_engine::{Game, Level, Settings, catalog, suggestion};

use super::assert_short;
use super::playing::{TINY_EFFORT, play, tables};

/// Whole matches with their proofs, and their beginnings without.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    fn played<G: Game>() -> Vec<Record> {
        let play = |(seed, options): (u64, Settings)| play::<G>(&options, seed, |_, _| {});
        (0..).zip(tables::<G>()).take(if G::TIMED { 1 } else { usize::MAX }).map(play).collect()
    }
    let mut records = Vec::new();
    for whole in catalog!(played).concat() {
        for moves in [0, 3, 12] {
            let names = Some(vec!["Änn".into(), "Ben".into()]);
            records.push(Record { format: Some(1), names, fairness: None, ..cut(&whole, moves) });
        }
        records.push(whole);
    }
    records.push(Record { game: "sheepshead".into(), arrivals: vec![1], ..Record::default() });
    records.iter().map(|record| serde_json::to_vec(record).unwrap()).collect()
}

fn cut(record: &Record, moves: usize) -> Record {
    let mut cut = record.clone();
    cut.moves.truncate(moves);
    cut.ticks.retain(|tick| tick.after <= moves);
    cut
}

pub(crate) fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let Ok(record) = text.parse::<Record>().inspect_err(assert_short) else { return };
    let replayed = record::replay(&record);
    let rewritten = serde_json::to_string(&record).unwrap().parse().unwrap();
    assert_eq!(record::replay(&rewritten).ok().as_ref(), replayed.as_ref().ok());
    match replayed {
        Ok(replay) => check_accepted(record, &replay, Level::ALL[text.len() % Level::ALL.len()]),
        Err(error) => {
            assert_short(&error);
            if let Some(at) = error.at {
                let before = record::replay(&cut(&record, at));
                assert_eq!(before.map(|it| it.legal.len()), Ok(at), "an earlier move is at fault");
                assert_eq!(record::replay(&cut(&record, at + 1)), Err(error));
            }
        }
    }
}

fn check_accepted(mut record: Record, replay: &Replay, level: Level) {
    assert_eq!((replay.legal.len(), replay.cues.len()), (record.moves.len(), record.moves.len()));
    assert!(replay.legal.iter().all(|legal| !legal.is_empty() && legal.is_sorted()));
    assert!(replay.deal_starts.len() <= record.deals.len() && replay.deal_starts.is_sorted());
    assert!(replay.outcome.as_ref().is_none_or(|outcome| outcome.scores == replay.scores));
    let half = record.moves.len() / 2;
    assert_eq!(record::replay(&cut(&record, half)).unwrap().legal, replay.legal[..half]);

    match suggestion::suggest(&record, level, &TINY_EFFORT, 0) {
        Ok(suggestion) => {
            // The move may end a deal, and the next one has not been checked.
            record.deals.truncate(replay.deal_starts.len());
            record.moves.push(RecordedMove::new(suggestion.seat, &suggestion.notation));
            let legal = record::replay(&record).unwrap().legal.pop().unwrap();
            assert!(legal.contains(&suggestion.notation));
        }
        Err(reason) => assert_short(&reason),
    }
}
