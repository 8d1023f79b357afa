//! What to offer for a word that is no command.

use bettler_engine::Typed;

use super::words::first_word;
use super::{COMMANDS, Group, Verb, catalog};
use crate::ids::GameKind;
use crate::port::CommandStyle;
use crate::prose::Locale;

/// A command or a move that exists on the reader's platform.
#[derive(Clone, Copy)]
pub struct Suggestion {
    name: &'static str,
    pub group: Group,
    /// A game that has this command.
    pub game: GameKind,
    /// A typed line that left out the game would be taken for another game's.
    names_game: bool,
}

impl Suggestion {
    /// The moves of `game` and the commands that suit it, for a reader at a table of `table_game`.
    pub fn all(
        game: GameKind,
        table_game: Option<GameKind>,
        locale: Locale,
    ) -> impl Iterator<Item = Suggestion> + use<> {
        let (slash, polls) = (is_slash(locale), locale.can(|it| it.polls));
        let commands = COMMANDS.iter().filter(move |spec| spec.suits(game));
        let commands = commands.filter(move |spec| !(slash && spec.group == Group::Typed));
        let commands = commands.filter(move |spec| polls || spec.verb != Verb::Polls);
        let panels = locale.can(|it| it.panels);
        let commands = commands.filter(move |spec| panels || spec.verb != Verb::DefaultHand);
        let commands = commands.map(move |spec| {
            let names_game = spec.group == Group::Game && game != table_game.unwrap_or_default();
            Suggestion { name: spec.name, group: spec.group, game, names_game }
        });
        let (group, names_game) = (Group::Game, table_game != Some(game));
        let moves = game.moves().iter();
        commands.chain(moves.map(move |it| Suggestion { name: it.name, group, game, names_game }))
    }

    /// What `line`, which is no command and no move, may be a typo for. If its request has `named` a
    /// game, or the reader has a table, nothing of another game is offered.
    pub fn for_typo(
        line: &str,
        named: Option<GameKind>,
        table_game: Option<GameKind>,
        locale: Locale,
    ) -> Option<Suggestion> {
        let at_hand = named.or(table_game);
        let games = GameKind::all().filter(|game| at_hand.is_none_or(|it| it == *game));
        let offered: Vec<_> =
            games.flat_map(|game| Suggestion::all(game, table_game, locale)).collect();
        let name = resembled(line, offered.iter().map(|it| it.name))?;
        offered.into_iter().find(|it| it.name == name)
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// What follows the platform's prefix. A slash command's prefix names the game already.
    pub fn typed(self, locale: Locale) -> String {
        match self.names_game && !is_slash(locale) {
            true => format!("{} {}", self.game.name(), self.name),
            false => self.name.to_owned(),
        }
    }
}

fn is_slash(locale: Locale) -> bool {
    locale.can(|it| it.commands == CommandStyle::Slash)
}

/// The candidate that `typed` is most likely a slip for, if any is close. The first wins a tie.
pub fn nearest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = Typed::fold(typed);
    let length = typed.chars().count();
    let distances = candidates.map(|candidate| {
        let distance = strsim::damerau_levenshtein(&typed, candidate);
        let begins = length >= 3 && candidate.starts_with(&typed);
        (if begins { distance.min(1) } else { distance }, candidate)
    });
    let (distance, candidate) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= (length / 3).max(1)).then_some(candidate)
}

fn moves() -> impl Iterator<Item = &'static str> {
    GameKind::all().flat_map(GameKind::moves).map(|known| known.name)
}

/// The command or move, in any game, that the first word of `line` is nearest to.
fn resembled(line: &str, preferred: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let word = match first_word(line) {
        (group, rest) if Group::named(&group).is_some() => {
            format!("{group}-{}", first_word(rest).0)
        }
        (word, _) => word,
    };
    let word = word.trim_matches('?');
    let all = preferred.chain(COMMANDS.iter().map(|spec| spec.name)).chain(moves());
    catalog::find(word).map(|spec| spec.name).or_else(|| nearest(word, all))
}

/// Whether `line` is anything like a command or a move of ours.
pub fn looks_familiar(line: &str) -> bool {
    resembled(line, std::iter::empty()).is_some()
}

pub fn names_a_move(line: &str) -> bool {
    let word = first_word(line).0;
    moves().any(|name| name == word)
}
