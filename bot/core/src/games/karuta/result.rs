//! The end of a game.

use bettler_engine::karuta::{Phase, Side, View};
use bettler_render::{Verdict, VerdictRow};

use super::counts;
use crate::games::{DealResult, seconds};
use crate::prose::{Locale, SeatNames, say};

/// Its picture is that of the match, which has no other deal.
pub(super) fn result(view: &View, names: &SeatNames, locale: Locale) -> DealResult {
    let heading = match view.phase {
        Phase::Over { winner, resigned: true } => {
            let loser = names.seats().find(|&seat| seat != winner).unwrap_or(winner);
            say!(locale, "karuta-result-resigned", name = names.name(loser))
        }
        _ => say!(locale, "karuta-result", readings = view.readings),
    };
    let side = |side: &Side| {
        let (name, counts) = (names.name(side.owner), counts(side, locale));
        let median = side.median_reaction_ms().map(|ms| seconds(ms, locale));
        let times = median.zip(side.best_reaction_ms()).map(|(median, best)| {
            say!(locale, "karuta-result-times", median, best = seconds(best, locale))
        });
        say!(locale, "karuta-result-seat", name, counts, faults = side.faults).with_lines(times)
    };
    let row = |side: &Side| {
        let counts = [side.faults, side.acquired + side.stolen, side.left() as u32];
        let median = side.median_reaction_ms().map(|ms| seconds(ms, locale).to_string());
        let mut cells = Vec::from(counts.map(|count| count.to_string()));
        cells.insert(0, median.unwrap_or_else(|| "·".to_owned()));
        VerdictRow { player: names.player(side.owner, locale), cells, ..VerdictRow::default() }
    };
    let columns = [
        "karuta-column-median",
        "karuta-column-faults",
        "karuta-column-taken",
        "karuta-column-left",
    ];
    let scene = Verdict {
        detail: heading.to_string(),
        columns: columns.map(|key| say!(locale, key).to_string()).into(),
        rows: view.sides.iter().map(row).collect(),
        ..Verdict::default()
    };
    let text = heading.clone().with_lines(view.sides.iter().map(side));
    DealResult { text, brief: heading, scene: Some(scene) }
}
