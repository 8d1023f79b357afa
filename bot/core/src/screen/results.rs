//! A match's results in words.

use crate::games::Ranking;
use crate::ids::Occupant;
use crate::player::Profiles;
use crate::port::Text;
use crate::prose::{Locale, say};
use crate::table::{End, Exit, Results, Standing};

/// Empty if nobody has won.
pub(super) fn winners(
    results: &Results,
    lineup: &[Occupant],
    profiles: &Profiles,
    locale: Locale,
) -> Text {
    let named = results.standings.iter().zip(names(results, lineup, profiles, locale));
    trophy(named.filter(|(standing, _)| standing.won).map(|(_, name)| name).collect(), locale)
}

pub(super) fn trophy(names: Vec<Text>, locale: Locale) -> Text {
    match names.len() {
        0 => Text::default(),
        count => say!(locale, "winners", count, names = Text::join(names, ", ")),
    }
}

/// How the match ended, who won, and everyone's place and points.
pub(super) fn standings(
    results: &Results,
    lineup: &[Occupant],
    profiles: &Profiles,
    locale: Locale,
) -> Text {
    let all = &results.standings;
    let points = locale.game().ranking() != Ranking::Wins;
    let mut shown: Vec<_> = all.iter().zip(names(results, lineup, profiles, locale)).collect();
    shown.retain(|(it, _)| {
        let gone = it.line.exit.is_some() && results.end != End::Conceded;
        gone || (points && (it.place.is_some() || (it.counts && it.line.who.player().is_some())))
    });
    shown.sort_by_key(|(it, _)| (it.place, it.line.exit.is_some(), -it.line.total()));
    let lines = shown.into_iter().map(|(it, name)| {
        let (score, handicap) = (it.line.total(), -it.handicap);
        match it.place {
            Some(place) if points => say!(locale, "match-place", place, name, score, handicap),
            None if points && it.counts => say!(locale, "match-points", name, score),
            _ => name,
        }
    });
    let [how, why] = ending_note(results, locale);
    Text::lines([how, winners(results, lineup, profiles, locale), Text::lines(lines), why])
}

/// How a match that was not played out came to its end, and why its places are not those of its points.
pub(super) fn ending_note(results: &Results, locale: Locale) -> [Text; 2] {
    let (all, points) = (&results.standings, locale.game().ranking() != Ranking::Wins);
    let how = match results.end {
        End::PlayedOut | End::Conceded => Text::default(),
        End::Stopped if all.iter().any(forfeits_a_round) => {
            Text::join([say!(locale, "match-stopped"), say!(locale, "share-stopped")], " ")
        }
        End::Stopped => say!(locale, "match-stopped"),
        End::Deserted => say!(locale, "match-deserted"),
        End::CalledOff => {
            let hands = all.iter().any(|it| it.counts && it.line.exit.is_none());
            say!(locale, "match-closed", hands)
        }
    };
    let mut exits = all.iter().filter(|it| it.place.is_some()).filter_map(|it| it.line.exit);
    let gave_up = exits.any(|exit| exit != Exit::Removed);
    let why = match results.given_up_early {
        true => say!(locale, "match-given-up-early"),
        false if gave_up && points => say!(locale, "match-given-up"),
        false => Text::default(),
    };
    [how, why]
}

/// Whether a person who stayed has a round in their share that was not played.
fn forfeits_a_round(Standing { line, share, .. }: &Standing) -> bool {
    let has_stayed = line.who.player().is_some() && line.exit.is_none();
    has_stayed && share.is_some_and(|share| share.rounds > line.deals())
}

/// How many have a place.
pub(super) fn places(results: &Results) -> usize {
    results.standings.iter().filter(|it| it.place.is_some()).count()
}

fn names(results: &Results, lineup: &[Occupant], profiles: &Profiles, locale: Locale) -> Vec<Text> {
    let lines: Vec<_> = results.standings.iter().map(|it| it.line.clone()).collect();
    profiles.line_names(lineup, &lines, locale)
}
