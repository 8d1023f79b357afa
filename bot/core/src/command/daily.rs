//! The arguments of the `daily` commands.

use super::Arguments;
use super::opponents::GAME;
use crate::ids::GameKind;

pub(super) const DAY: &str = "day";
pub(super) const DAYS: [&str; 2] = ["today", "yesterday"];
pub(super) const HOUR: &str = "hour";
pub(super) const ZONE: &str = "zone";
/// In the order in which they are typed.
pub(super) const NAMES: [&str; 4] = [GAME, DAY, HOUR, ZONE];

/// The game among `words`, and the others as the `word`. A slash command that was pasted as text keeps
/// the names of its arguments.
pub(super) fn arguments(words: &[String]) -> (Arguments, Option<GameKind>) {
    let words = words.iter().map(|word| match word.split_once(':') {
        Some((name, value)) if NAMES.contains(&name) => value,
        _ => word,
    });
    let (games, rest): (Vec<_>, Vec<_>) =
        words.filter(|word| !NAMES.contains(word)).partition(|it| GameKind::named(it).is_some());
    let game = games.first().and_then(|name| GameKind::named(name));
    (Arguments { word: rest.join(" "), ..Arguments::default() }, game)
}
