//! The commands as a tree to register, and its entries read back.

use bettler_engine::OptionKind;

use super::argument::{person, with_arguments};
use super::catalog::{self, MOD, NAME, PASSWORD, PUBLIC, ROOM, Spec, TABLE, Takes};
use super::words::{chosen_name, first_word, words};
use super::{COMMANDS, Command, DEEDS, Group, at_most, bounded, typed};
use crate::games::{GameKind, MoveCommand};
use crate::port::{Argument, ArgumentKind, Localized, MenuEntry};
use crate::preferences::SETTINGS;
use crate::prose::Words;
use crate::settings::{HostSettings, MAX_SPOKEN_CHARS, MAX_TYPED_CHARS};
use crate::table::{Knob, Refusal};

const DEED: &str = "do";
const PERSON: &str = "person";
const SPEECH: &str = "text";
const TEXT: ArgumentKind = ArgumentKind::Text { max_chars: MAX_TYPED_CHARS };

pub(crate) fn menu(settings: &HostSettings) -> Vec<MenuEntry> {
    let commands = |group: Group, words: Words<'static>| {
        // Only a game's own group leaves out what does not suit it; the others serve every game.
        let suits = move |spec: &Spec| group != Group::Game || spec.suits(words.game());
        let specs = COMMANDS.iter().filter(move |spec| spec.group == group && suits(spec));
        specs.map(move |spec| command(spec.name, arguments(spec, settings, words), words))
    };
    let group = |name: &str, description: Localized, entries| MenuEntry {
        name: name.to_owned(),
        description,
        entries,
        arguments: Vec::new(),
    };
    let words = Words::neutral();
    let games = GameKind::all().map(|game| {
        let words = words.about(game);
        let moves = game.moves().iter().map(|&MoveCommand { name, argument: cards }| {
            command(
                name,
                cards.map(|cards| argument(cards, TEXT, true, words)).into_iter().collect(),
                words,
            )
        });
        group(
            game.name(),
            described("about", words),
            commands(Group::Game, words).chain(moves).collect(),
        )
    });
    let table =
        group(TABLE, described("group-table", words), commands(Group::Table, words).collect());
    let moderate = group(MOD, described("group-mod", words), commands(Group::Mod, words).collect());
    let room = group(
        ROOM,
        described("group-room", words),
        commands(Group::Room, words).chain([table, moderate]).collect(),
    );
    games.chain([room]).collect()
}

fn described(key: &str, words: Words) -> Localized {
    Localized::new(|language| words.speaking(language).of_game(key).to_string())
}

fn command(name: &str, arguments: Vec<Argument>, words: Words) -> MenuEntry {
    let description = described(&format!("command-{name}"), words);
    MenuEntry { name: name.to_owned(), description, entries: Vec::new(), arguments }
}

fn argument(name: &str, kind: ArgumentKind, required: bool, words: Words) -> Argument {
    let description = described(&format!("argument-{name}"), words);
    Argument { name: name.to_owned(), description, kind, required }
}

fn arguments(spec: &Spec, settings: &HostSettings, words: Words) -> Vec<Argument> {
    match spec.takes {
        Takes::Nothing => Vec::new(),
        Takes::Word { name, required } => vec![argument(name, TEXT, required, words)],
        Takes::Changes => vec![argument("changes", TEXT, false, words)],
        Takes::Deed => vec![
            argument(DEED, choice(&DEEDS, words), false, words),
            argument("set", TEXT, false, words),
        ],
        Takes::Choice(values) => vec![argument("choice", choice(values, words), false, words)],
        Takes::Speech { addressed } => {
            let speech =
                argument(SPEECH, ArgumentKind::Text { max_chars: MAX_SPOKEN_CHARS }, true, words);
            addressed
                .then(|| argument(PERSON, TEXT, true, words))
                .into_iter()
                .chain([speech])
                .collect()
        }
        Takes::Settings => {
            let setting = |setting: &crate::preferences::Setting| Argument {
                name: setting.key.to_owned(),
                description: described(&format!("setting-{}-help", setting.key), words),
                kind: choice(setting.values, words),
                required: false,
            };
            SETTINGS.iter().map(setting).collect()
        }
        Takes::SetUp => {
            let own = [
                argument(NAME, TEXT, false, words),
                argument(PASSWORD, ArgumentKind::Flag, false, words),
                argument(PUBLIC, ArgumentKind::Flag, false, words),
            ];
            Knob::all(words.game()).map(|knob| option(knob, settings, words)).chain(own).collect()
        }
    }
}

fn choice(values: &[&str], words: Words) -> ArgumentKind {
    let labelled =
        |value: &&str| (described(&format!("value-{value}"), words), (*value).to_owned());
    ArgumentKind::Choice(values.iter().map(labelled).collect())
}

fn option(knob: Knob, settings: &HostSettings, words: Words) -> Argument {
    let kind = match knob {
        Knob::Rules => TEXT,
        _ if knob.is_flag() => ArgumentKind::Flag,
        Knob::Game(spec) if let OptionKind::Number { min, max, .. } = spec.kind => {
            ArgumentKind::Number { min, max }
        }
        _ => {
            let labelled = |value: String| {
                let label = |it| crate::screen::option_value(knob, &value, words.speaking(it));
                (Localized::new(|language| label(language).to_string()), value)
            };
            ArgumentKind::Choice(
                knob.steps(words.game(), settings).into_iter().map(labelled).collect(),
            )
        }
    };
    let description = described(&format!("option-{}-help", knob.key()), words);
    Argument { name: knob.key().to_owned(), description, kind, required: false }
}

pub(super) fn read(path: &[String], arguments: &[(String, String)]) -> Result<Command, Refusal> {
    let unknown = || Refusal::UnknownCommand { nearest: None };
    let game = path.first().and_then(|name| GameKind::named(name));
    let name = path.last().ok_or_else(unknown)?;
    for (key, value) in arguments {
        if key == SPEECH { at_most(value, MAX_SPOKEN_CHARS) } else { bounded(value) }?;
    }
    let given = |wanted| {
        arguments.iter().find(|(key, _)| key == wanted).map_or("", |(_, value)| value.trim())
    };
    let word = arguments.first().map_or("", |(_, value)| value.trim());
    let command = match catalog::find(name) {
        Some(spec) if matches!(spec.takes, Takes::Speech { .. }) => Command {
            text: given(SPEECH).to_owned(),
            ..Command::new(spec.verb, person(given(PERSON)))
        },
        Some(spec) if matches!(spec.takes, Takes::SetUp | Takes::Settings) => {
            Command { pairs: arguments.iter().map(pair).collect(), ..Command::new(spec.verb, "") }
        }
        Some(spec) if spec.takes == Takes::Deed => {
            let (deed, set): (Vec<_>, Vec<_>) = arguments.iter().partition(|(key, _)| key == DEED);
            let words: Vec<_> = deed.into_iter().chain(set).map(|(_, word)| word.trim()).collect();
            with_arguments(spec, &words.join(" "))?
        }
        Some(spec) => with_arguments(spec, word)?,
        None if game.is_some_and(|game| game.moves().iter().any(|known| known.name == name)) => {
            // People repeat the verb: `/bettler play cards: play qq`.
            let repeated = first_word(word).0 == *name;
            typed::as_move(&if repeated { word.to_owned() } else { format!("{name} {word}") })?
        }
        None => return Err(unknown()),
    };
    Ok(Command { game: game.or(command.game), ..command })
}

/// An option or a setting in the form that it has when it is typed in a line.
fn pair((key, value): &(String, String)) -> (String, String) {
    let key = words(key).join("-");
    let value = if key == NAME { chosen_name(value).to_owned() } else { words(value).join(" ") };
    (key, value)
}
