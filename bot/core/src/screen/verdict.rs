//! The messages that end a deal and a match, each with its picture.

use bettler_engine::Seat;
use bettler_render::{Verdict, VerdictRow};

use super::results::{ending_note, places, standings, trophy, winners};
use crate::games::{DealResult, headline, score_cells, score_columns};
use crate::ids::{GameKind, Occupant, PlayerId};
use crate::message::{Picture, Unpainted};
use crate::player::Profiles;
use crate::port::Text;
use crate::prose::{Locale, say};
use crate::table::{Ending, Exit, RatingChange, Results, Standing};

/// As many as a picture holds.
const MOST_ROWS: usize = 10;

/// `own` is the seat of the one person who reads it.
pub(super) fn deal_verdict(result: DealResult, own: Option<Seat>, locale: Locale) -> Unpainted {
    let DealResult { text, mut brief, scene } = result;
    let Some(mut scene) = scene else { return text.into() };
    if let Some(row) = own.and_then(|seat| scene.rows.get_mut(seat.index())) {
        row.own = true;
        let mut cells = row.cells.iter().rev().map(|it| Text::plain(it.replace('-', "−")));
        let (total, last) = (cells.next().unwrap_or_default(), cells.next());
        let (first, points) = (last.is_none(), last.unwrap_or_else(|| total.clone()));
        if points.to_string() != "·" {
            brief = brief.with_lines([say!(locale, "verdict-own", points, total, first)]);
        }
    }
    scene.rows.sort_by_key(|row| (row.place, !row.won));
    pictured(text, brief, scene, locale)
}

/// `reader` is the one person who reads it.
pub(super) fn match_verdict(
    ending: &Ending,
    reader: Option<PlayerId>,
    profiles: &Profiles,
    locale: Locale,
) -> Unpainted {
    let lineup = &ending.lineup;
    let Some(results) = &ending.results else {
        let names = profiles.names(lineup, locale);
        let won = ending.outcome.as_ref().map(|it| it.winners.iter().map(|&it| names.name(it)));
        let won = won.map(|names| trophy(names.collect(), locale));
        return won.unwrap_or_else(|| say!(locale, "match-closed", hands = false)).into();
    };
    let text = standings(results, lineup, profiles, locale);
    if locale.can(|it| it.scripted) {
        return text.into();
    }
    let names = profiles.names(&ending.occupants(), locale);
    let rated = names.seats().zip(&results.standings).filter_map(|(at, standing)| {
        let rating = Text::plain(rating(results, standing.line.who)?);
        Some(say!(locale, "total", name = names.name(at), total = rating))
    });
    let ratings = Text::join(rated, " · ");
    let ratings = (!ratings.is_empty()).then(|| say!(locale, "match-ratings", ratings));
    let race = race_result(ending, profiles, locale).map(|result| result.text);
    let text = Text::paragraphs([race.unwrap_or_default(), text.with_lines(ratings)]);
    let Some(scene) = match_scene(locale.game(), ending, reader, profiles, locale) else {
        return text.into();
    };
    let [how, why] = ending_note(results, locale);
    let own = own_place(results, reader, locale);
    let brief = Text::lines([how, winners(results, lineup, profiles, locale), own, why]);
    pictured(text, brief, scene, locale)
}

/// The picture of a match's result, with the row of `reader` marked. `None` if no deal was finished.
pub fn match_scene(
    game: GameKind,
    ending: &Ending,
    reader: Option<PlayerId>,
    profiles: &Profiles,
    locale: Locale,
) -> Option<Verdict> {
    let (results, locale) = (ending.results.as_ref()?, locale.about(game));
    let deals =
        results.standings.iter().map(|it| it.line.points.len()).max().filter(|it| *it > 0)?;
    let race = race_result(ending, profiles, locale).and_then(|result| result.scene);
    let names = profiles.names(&ending.occupants(), locale);
    let row = |(at, standing): (Seat, &Standing)| {
        let Standing { line, place, won, .. } = standing;
        let counted = race.as_ref().and_then(|race| race.rows.get(line.seat.index()));
        let exit =
            line.exit.map(|exit| say!(locale, "verdict-exit", removed = exit == Exit::Removed));
        let notes = rating(results, line.who).map(Text::plain).into_iter().chain(exit);
        VerdictRow {
            player: names.player(at, locale),
            place: *place,
            won: *won,
            own: reader.is_some() && line.who.player() == reader,
            cells: counted.map_or_else(|| score_cells(&line.points, locale), |it| it.cells.clone()),
            note: Text::join(notes, " · ").to_string(),
            ..VerdictRow::default()
        }
    };
    let mut listed: Vec<_> = names.seats().zip(&results.standings).collect();
    listed.retain(|(_, it)| it.place.is_some() || it.line.deals() > 0);
    listed.sort_by_key(|(_, it)| (it.place.is_none(), it.place, -it.line.total()));
    let mut rows: Vec<_> = listed.into_iter().map(row).collect();
    if let Some(own) = rows.iter().position(|row| row.own).filter(|own| *own >= MOST_ROWS) {
        rows.swap(own, MOST_ROWS - 1);
    }
    rows.truncate(MOST_ROWS);
    let won: Vec<_> = rows.iter().filter(|row| row.won).map(|row| &*row.player.name).collect();
    let own = own_place(results, reader, locale).to_string();
    let race = race
        .unwrap_or_else(|| Verdict { columns: score_columns(deals, locale), ..Verdict::default() });
    let scene = Verdict {
        heading: say!(locale, "verdict-final").to_string(),
        caption: locale.of_game("title").to_string(),
        headline: headline(&won, locale),
        detail: if own.is_empty() { race.detail } else { own },
        columns: race.columns,
        footnotes: Vec::new(),
        piles: Vec::new(),
        rows,
    };
    (!scene.rows.is_empty()).then_some(scene)
}

/// The one deal of a race that was played to its end.
fn race_result(ending: &Ending, profiles: &Profiles, locale: Locale) -> Option<DealResult> {
    let game = Some(locale.game()).filter(|it| !it.mode().has_hands && ending.outcome.is_some())?;
    let view = game.replay(&ending.record)?.public_view();
    game.result(&view, &profiles.names(&ending.lineup, locale), locale)
}

/// Such as "Your place: 2 of 4 · Rating 1012 (+12)".
fn own_place(results: &Results, reader: Option<PlayerId>, locale: Locale) -> Text {
    let Some(who) = reader.map(Occupant::Person) else { return Text::default() };
    let place = results.standings.iter().find(|it| it.line.who == who).and_then(|it| it.place);
    let place = place.map(|place| say!(locale, "verdict-place", place, places = places(results)));
    let rating =
        rating(results, who).map(|it| say!(locale, "verdict-rating", rating = Text::plain(it)));
    Text::join(place.into_iter().chain(rating), " · ")
}

/// Such as `1012 (+12)`.
fn rating(results: &Results, who: Occupant) -> Option<String> {
    let own = results.ratings.iter().find(|it| who == Occupant::Person(it.player));
    own.map(|RatingChange { before, after, .. }| match after - before {
        0 => format!("{after} (±0)"),
        change => format!("{after} ({change:+})"),
    })
}

fn pictured(text: Text, brief: Text, scene: Verdict, locale: Locale) -> Unpainted {
    let picture = Picture::of_table(scene, &text.as_sentences(), locale);
    Unpainted { picture: picture.map(|picture| Picture { brief, ..picture }), ..text.into() }
}
