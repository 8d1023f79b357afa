//! A record for people to read.

use bettler_engine::record::{Record, Replay};

const MAX_NAME_CHARS: usize = 32;

pub(super) fn accepted(line: usize, record: &Record, replay: &Replay) -> String {
    let seats = replay.scores.len();
    let names: Vec<String> = (0..seats).map(|seat| name(record, seat)).collect();
    let totals = |scores: &[i32]| {
        let totals = names.iter().zip(scores).map(|(name, score)| format!("{name} {score}"));
        totals.collect::<Vec<_>>().join(", ")
    };

    let mut lines = vec![format!("Line {line}: {}, {seats} seats", record.game)];
    for (deal, &start) in replay.deal_starts.iter().enumerate() {
        lines.push(format!("Deal {}", deal + 1));
        let hands = record.deals[deal]["hands"].as_array().into_iter().flatten();
        for (name, hand) in names.iter().zip(hands) {
            let cards = hand.as_array().into_iter().flatten().filter_map(|card| card.as_str());
            lines.push(format!("       {name} holds {}", cards.collect::<Vec<_>>().join(" ")));
        }
        let end = replay.deal_starts.get(deal + 1).copied().unwrap_or(record.moves.len());
        for (index, made) in record.moves.iter().enumerate().take(end).skip(start) {
            lines.push(format!("{index:>5}  {}: {}", names[made.seat.index()], made.notation));
        }
        if let Some(scores) = replay.deal_scores.get(deal) {
            lines.push(format!("Totals after deal {}: {}", deal + 1, totals(scores)));
        }
    }
    lines.push(match &replay.outcome {
        Some(_) => format!("Every move is legal. Final score: {}", totals(&replay.scores)),
        None => "Every move is legal. The record stops before the match does.".to_owned(),
    });
    lines.push(match record.fairness.as_ref().filter(|_| replay.proof_checked) {
        Some(proof) => format!(
            "The fairness proof was checked: every deal follows from the seed with hash {}. \
             Compare that with the hash that the lobby showed.",
            proof.hash
        ),
        None => "The deals were not checked: the record has no fairness proof.".to_owned(),
    });
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}

pub(super) fn refused(line: usize, cause: &str, at: Option<usize>) -> String {
    let position = at.map(|index| format!(" at move {index}")).unwrap_or_default();
    printable(&format!("Line {line}: refused{position}: {cause}"))
}

fn name(record: &Record, seat: usize) -> String {
    match record.names.as_ref().and_then(|names| names.get(seat)) {
        Some(name) if !name.trim().is_empty() => name.chars().take(MAX_NAME_CHARS).collect(),
        _ => format!("seat {seat}"),
    }
}

/// Records come from other people, whose text must not control the terminal or forge a line.
fn printable(line: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    line.replace(is_unsafe, " ")
}
