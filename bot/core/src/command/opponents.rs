//! The arguments of `challenge` and `seek`.

use super::words::{first_word, is_sign, words};
use super::{Arguments, Command, CommandRefusal, ParsedRequest, options};
use crate::ids::GameKind;
use crate::table::TableOption;

pub(super) const PEOPLE: &str = "people";
pub(super) const GAME: &str = "game";
pub(super) const PACE: &str = "pace";
pub(super) const PACES: [&str; 2] = ["fast", "slow"];
pub(super) const SCOPE: &str = "where";
pub(super) const SCOPES: [&str; 2] = ["here", "everywhere"];
/// What stands between the people and the game in "Ann to a game of Bettler".
const LEAD_IN: [&str; 10] = ["to", "at", "for", "in", "a", "game", "match", "of", "play", "zu"];

/// Whether a folded word asks for slow play, or for fast.
pub fn read_pace(word: &str) -> Option<bool> {
    match word {
        "slow" | "slowly" | "langsam" => Some(true),
        "fast" | "quick" | "schnell" => Some(false),
        _ => None,
    }
}

fn is_option(word: &str) -> bool {
    let key = first_word(word.split(|it| is_sign(it, "=:")).next().unwrap_or_default()).0;
    GameKind::all().any(|game| TableOption::find(game, &key).is_some())
}

/// The people are the `word`, as they were written, and the pace is the `text`. Options begin after
/// the game or the pace, or with a key.
pub(super) fn challenge(line: &str) -> Result<(Arguments, Option<GameKind>), CommandRefusal> {
    let (mut people, mut changes, mut game, mut pace) = (Vec::new(), Vec::new(), None, None);
    let mut has_all_people = false;
    let pieces = line.split(' ').filter(|it| is_sign_alone(it) || !words(it).is_empty());
    for piece in pieces.filter(|it| first_word(it).0 != PEOPLE) {
        let word = first_word(piece).0;
        let (named, paced) = (GameKind::named(word.trim_end_matches('?')), read_pace(&word));
        if named.is_some() || paced.is_some() {
            (game, pace) = (named.or(game), paced.or(pace));
            let leads_in = |it: &&str| LEAD_IN.contains(&first_word(it).0.as_str());
            while people.len() > 1 && people.last().is_some_and(leads_in) {
                people.pop();
            }
            has_all_people = !people.is_empty();
        } else if has_all_people || (!people.is_empty() && is_option(piece)) {
            has_all_people = true;
            changes.extend((!changes.is_empty() || !LEAD_IN.contains(&&*word)).then_some(piece));
        } else {
            people.push(piece);
        }
    }
    let text = pace.map_or("", |slow| PACES[usize::from(slow)]).to_owned();
    let changes = options::pairs(&changes.join(" "))?;
    Ok((Arguments { word: people.join(" "), text, changes }, game))
}

/// Here the people have an argument to themselves, so any name is read as one.
pub(super) fn from_menu(
    [people, game, pace, changes]: [&str; 4],
) -> Result<ParsedRequest, CommandRefusal> {
    let (people, pace, changes) = (people.to_owned(), pace.to_owned(), options::pairs(changes)?);
    let command = Command::Challenge { people, pace, changes };
    Ok(ParsedRequest { game: GameKind::named(game), ..command.into() })
}

/// A comma between spaces still parts two names.
fn is_sign_alone(piece: &str) -> bool {
    piece == ","
}

#[cfg(test)]
mod tests {
    use crate::command::{Command, parse};
    use crate::port::Request;

    #[test]
    fn people_game_pace_and_options_are_told_apart_in_any_usual_order() {
        for (line, expected) in [
            ("challenge Ann Lee, Bob", "Ann Lee, Bob|||"),
            ("Challenge Ann to a slow game of Sheepshead.", "Ann|sheepshead|slow|"),
            ("/match challenge people: <@1> <@2> karuta", "<@1> <@2>|karuta||"),
            ("president challenge @a:x.org clock 5 min", "@a:x.org|president||clock=5min"),
            ("challenge bettler schnell Ann seats=3", "Ann|bettler|fast|seats=3"),
            ("challenge Ann bettler 3 rounds, please", "Ann|bettler||rounds=3"),
        ] {
            let parsed = parse(&Request::Text(line.to_owned())).ok().unwrap();
            let Command::Challenge { people, pace, changes } = parsed.command else { panic!() };
            let changes: String = changes.iter().map(|(key, it)| format!("{key}={it}")).collect();
            let game = parsed.game.map_or("", |it| it.name());
            assert_eq!(format!("{people}|{game}|{pace}|{changes}"), expected, "{line}");
        }
    }
}
