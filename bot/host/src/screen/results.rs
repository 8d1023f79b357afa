//! A match's results in words.

use crate::games::Ranking;
use crate::names::Cast;
use crate::port::Text;
use crate::prose::{Words, say};
use crate::table::{End, Exit, Results, Who};

/// Nothing if nobody has won.
pub(super) fn winners(results: &Results, lineup: &[Who], cast: &Cast, words: Words) -> Text {
    let named = results.standings.iter().zip(names(results, lineup, cast, words));
    trophy(named.filter(|(standing, _)| standing.won).map(|(_, name)| name).collect(), words)
}

pub(super) fn trophy(names: Vec<Text>, words: Words) -> Text {
    match names.len() {
        0 => Text::default(),
        count => say!(words, "winners", count = count, names = Text::join(names, ", ")),
    }
}

/// How the match ended, who won, and everyone's place and points.
pub(super) fn standings(results: &Results, lineup: &[Who], cast: &Cast, words: Words) -> Text {
    let all = &results.standings;
    let how = match results.end {
        End::PlayedOut | End::Conceded => Text::default(),
        End::Stopped => say!(words, "match-stopped"),
        End::Deserted => say!(words, "match-deserted"),
        End::CalledOff => {
            let hands = all.iter().any(|it| it.counts && it.line.exit.is_none());
            say!(words, "match-closed", hands = hands)
        }
    };
    let points = words.game().ranking() != Ranking::Wins;
    let mut shown: Vec<_> = all.iter().zip(names(results, lineup, cast, words)).collect();
    shown.retain(|(it, _)| {
        let gone = it.line.exit.is_some() && results.end != End::Conceded;
        gone || (points && (it.place.is_some() || (it.counts && it.line.who.player().is_some())))
    });
    shown.sort_by_key(|(it, _)| (it.place, it.line.exit.is_some(), -it.line.total()));
    let lines = shown.into_iter().map(|(it, name)| match (it.place, points) {
        (Some(place), true) => {
            say!(
                words,
                "match-place",
                place = place,
                name = name,
                score = it.line.total(),
                handicap = -it.handicap
            )
        }
        (None, true) if it.counts => {
            say!(words, "match-points", name = name, score = it.line.total())
        }
        _ => name,
    });
    let gave_up = all
        .iter()
        .any(|it| it.place.is_some() && it.line.exit.is_some_and(|it| it != Exit::Removed));
    let why = match results.given_up_early {
        true => say!(words, "match-given-up-early"),
        false if gave_up && points => say!(words, "match-given-up"),
        false => Text::default(),
    };
    Text::lines([how, winners(results, lineup, cast, words)].into_iter().chain(lines).chain([why]))
}

fn names(results: &Results, lineup: &[Who], cast: &Cast, words: Words) -> Vec<Text> {
    let lines: Vec<_> = results.standings.iter().map(|it| it.line.clone()).collect();
    cast.names(lineup, &lines, words)
}
