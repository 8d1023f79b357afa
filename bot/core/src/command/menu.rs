//! The commands as a tree to register, and its entries read back.

use bettler_engine::OptionKind;

use super::argument::{person, with_arguments};
use super::catalog::{
    ACTION, LAST, MATCH, MOD, NAME, PAGE, PASSWORD, PERIOD, POST, PUBLIC, RANKINGS, ROOM,
    RULE_SET_ACTIONS, Spec, TABLE, Takes,
};
use super::completion::{Completable, without_label};
use super::fields::{Field, FieldKind};
use super::opponents::{self, GAME, PACE, PACES, PEOPLE, SCOPE, SCOPES};
use super::words::{chosen_name, first_word, words};
use super::{
    Arguments, COMMANDS, Command, CommandRefusal, Group, ParsedRequest, at_most, bounded, catalog,
    daily, option_value, typed,
};
use crate::ids::GameKind;
use crate::player::{SETTINGS, Setting};
use crate::port::{Argument, ArgumentKind, Localized, MenuEntry};
use crate::prose::Locale;
use crate::settings::{HostSettings, MAX_SPOKEN_CHARS, MAX_TYPED_CHARS};
use crate::table::TableOption;

const PERSON: &str = "person";
const SPEECH: &str = "text";
const TEXT: ArgumentKind = ArgumentKind::Text { max_chars: MAX_TYPED_CHARS };

pub fn menu(settings: &HostSettings) -> Vec<MenuEntry> {
    let commands = |group: Group, locale: Locale<'static>| {
        // Only a game's own group leaves out what does not suit it; the others serve every game.
        let suits = move |spec: &Spec| group != Group::Game || spec.suits(locale.game());
        let specs = COMMANDS.iter().filter(move |spec| spec.group == group && suits(spec));
        specs.map(move |spec| MenuEntry {
            name: group.word_of(spec.name).to_owned(),
            ..command(spec.name, arguments(spec, settings, locale), locale)
        })
    };
    let group = |name: &str, key: &str, group: Group, more: Vec<MenuEntry>, locale| {
        let entries = commands(group, locale).chain(more).collect();
        let description = described(key, locale);
        MenuEntry { name: name.to_owned(), description, entries, arguments: Vec::new() }
    };
    let locale = Locale::neutral();
    let games = GameKind::all().map(|game| {
        let locale = locale.about(game);
        let moves = game.moves().iter().map(|known| {
            let completes = Completable::of_move(game, known.name).is_some();
            let cards = |name| Argument { completes, ..argument(name, TEXT, true, locale) };
            let cards = known.argument.map(cards);
            command(known.name, Vec::from_iter(cards), locale)
        });
        group(game.name(), "about", Group::Game, moves.collect(), locale)
    });
    let table = group(TABLE, "group-table", Group::Table, Vec::new(), locale);
    let moderate = group(MOD, "group-mod", Group::Mod, Vec::new(), locale);
    let room = group(ROOM, "group-room", Group::Room, vec![table, moderate], locale);
    let finding = group(MATCH, "group-match", Group::Match, Vec::new(), locale);
    let events = Group::NAMED.into_iter().zip(["group-daily", "group-club"]);
    let events = events.map(|((it, name), key)| group(name, key, it, Vec::new(), locale));
    games.chain([finding]).chain(events).chain([room]).filter(|it| !it.entries.is_empty()).collect()
}

fn described(key: &str, locale: Locale) -> Localized {
    Localized::new(|language| locale.speaking(language).of_game(key).to_string())
}

fn command(name: &str, arguments: Vec<Argument>, locale: Locale) -> MenuEntry {
    let description = described(&format!("command-{name}"), locale);
    MenuEntry { name: name.to_owned(), description, entries: Vec::new(), arguments }
}

fn argument(name: &str, kind: ArgumentKind, required: bool, locale: Locale) -> Argument {
    let description = described(&format!("argument-{name}"), locale);
    let completes = kind == TEXT && Completable::of_argument(name).is_some();
    Argument { name: name.to_owned(), description, kind, required, completes }
}

fn arguments(spec: &Spec, settings: &HostSettings, locale: Locale) -> Vec<Argument> {
    let optional = |name, kind| argument(name, kind, false, locale);
    let speech =
        || argument(SPEECH, ArgumentKind::Text { max_chars: MAX_SPOKEN_CHARS }, true, locale);
    match spec.takes {
        Takes::Nothing => Vec::new(),
        Takes::Word { name, required } => vec![argument(name, TEXT, required, locale)],
        Takes::Daily(names) => {
            let kind = |name| match name {
                GAME => some_games(|game| game.has_daily(), locale),
                daily::DAY => choice(&daily::DAYS, locale),
                _ => TEXT,
            };
            names.iter().map(|name| optional(name, kind(name))).collect()
        }
        Takes::Changes => vec![optional("changes", TEXT)],
        Takes::Challenge => vec![
            argument(PEOPLE, TEXT, true, locale),
            optional(GAME, games(locale)),
            optional(PACE, choice(&PACES, locale)),
            optional("changes", TEXT),
        ],
        Takes::Seek => vec![
            optional(GAME, games(locale)),
            optional(PACE, choice(&PACES, locale)),
            optional(SCOPE, choice(&SCOPES, locale)),
        ],
        Takes::RuleSetAction => {
            let action = optional(ACTION, choice(&RULE_SET_ACTIONS, locale));
            vec![action, optional("set", TEXT), optional("rule", TEXT)]
        }
        Takes::Fields(fields) => fields.iter().map(|it| field_argument(it, locale)).collect(),
        Takes::Choice(values) => vec![optional("choice", choice(values, locale))],
        Takes::Ranking => vec![
            optional("choice", choice(&RANKINGS, locale)),
            optional(PERIOD, TEXT),
            optional(PAGE, ArgumentKind::Number { min: 1, max: 9999 }),
            optional(POST, ArgumentKind::Flag),
        ],
        Takes::Speech { addressed: true } => vec![argument(PERSON, TEXT, true, locale), speech()],
        Takes::Speech { addressed: false } => vec![speech()],
        Takes::Settings => {
            let setting = |setting: &Setting| Argument {
                name: setting.key.to_owned(),
                description: described(&format!("setting-{}-help", setting.key), locale),
                kind: choice(setting.values, locale),
                required: false,
                completes: false,
            };
            SETTINGS.iter().map(setting).collect()
        }
        Takes::SetUp => {
            let option = |option| option_argument(option, settings, locale);
            let options = TableOption::all(locale.game()).map(option);
            let flags = [PASSWORD, PUBLIC, LAST].map(|name| optional(name, ArgumentKind::Flag));
            options.chain([optional(NAME, TEXT)]).chain(flags).collect()
        }
    }
}

fn choice(values: &[&str], locale: Locale) -> ArgumentKind {
    let labelled = |value: &&str| (described(&format!("value-{value}"), locale), value.to_string());
    ArgumentKind::Choice(values.iter().map(labelled).collect())
}

fn games(locale: Locale) -> ArgumentKind {
    some_games(|_| true, locale)
}

fn some_games(fits: fn(&GameKind) -> bool, locale: Locale) -> ArgumentKind {
    let labelled =
        |game: GameKind| (described("title", locale.about(game)), game.name().to_owned());
    ArgumentKind::Choice(GameKind::all().filter(fits).map(labelled).collect())
}

fn field_argument(field: &Field, locale: Locale) -> Argument {
    let kind = match field.kind {
        FieldKind::Text => TEXT,
        FieldKind::Flag => ArgumentKind::Flag,
        FieldKind::Number(max) => ArgumentKind::Number { min: 1, max },
        FieldKind::Choice(values) => choice(values, locale),
        FieldKind::Game => some_games(|game| game.deals_option().is_some(), locale),
    };
    let description = described(&format!("argument-{}", field.about), locale);
    let completes = kind == TEXT && Completable::of_argument(field.name).is_some();
    Argument { name: field.name.to_owned(), description, kind, required: field.required, completes }
}

fn option_argument(option: TableOption, settings: &HostSettings, locale: Locale) -> Argument {
    let kind = match option {
        TableOption::Rules | TableOption::Clock => TEXT,
        _ if option.is_flag() => ArgumentKind::Flag,
        TableOption::Game(spec) if let OptionKind::Number { min, max, .. } = spec.kind => {
            ArgumentKind::Number { min, max }
        }
        _ => {
            let labelled = |value: String| {
                let label = |it| option_value(option, &value, locale.speaking(it));
                (Localized::new(|language| label(language).to_string()), value)
            };
            let steps = option.steps(locale.game(), settings);
            ArgumentKind::Choice(steps.into_iter().map(labelled).collect())
        }
    };
    let description = described(&format!("option-{}-help", option.key()), locale);
    let completes = Completable::of_argument(option.key()).is_some();
    Argument { name: option.key().to_owned(), description, kind, required: false, completes }
}

pub(super) fn read(
    path: &[String],
    arguments: &[(String, String)],
) -> Result<ParsedRequest, CommandRefusal> {
    let unknown = || CommandRefusal::UnknownCommand(None);
    let game = path.first().and_then(|name| GameKind::named(name));
    let name = path.last().ok_or_else(unknown)?;
    for (key, value) in arguments {
        if key == SPEECH { at_most(value, MAX_SPOKEN_CHARS) } else { bounded(value) }?;
    }
    let unlabelled =
        |(key, it): &(String, String)| (key.clone(), without_label(key, it).to_owned());
    let arguments: Vec<_> = arguments.iter().map(unlabelled).collect();
    let given = |wanted| {
        arguments.iter().find(|(key, _)| key == wanted).map_or("", |(_, value)| value.trim())
    };
    let word = arguments.first().map_or("", |(_, value)| value.trim());
    let parsed = match catalog::at_path(path) {
        Some(spec) if matches!(spec.takes, Takes::Speech { .. }) => {
            let (word, text) = (person(given(PERSON)), given(SPEECH).to_owned());
            Command::new(spec.verb, Arguments { word, text, changes: Vec::new() }).into()
        }
        Some(spec) if matches!(spec.takes, Takes::SetUp | Takes::Settings) => {
            let changes = arguments.iter().map(pair).collect();
            Command::new(spec.verb, Arguments { changes, ..Arguments::default() }).into()
        }
        Some(spec) if matches!(spec.takes, Takes::Daily(_)) => {
            with_arguments(spec, &daily::NAMES.map(given).join(" "))?
        }
        Some(spec) if matches!(spec.takes, Takes::Fields(_)) => {
            let changes =
                arguments.iter().map(|(key, it)| (key.clone(), it.trim().to_owned())).collect();
            Command::new(spec.verb, Arguments { changes, ..Arguments::default() }).into()
        }
        Some(spec) if spec.takes == Takes::Challenge => {
            opponents::from_menu([PEOPLE, GAME, PACE, "changes"].map(given))?
        }
        Some(spec) if spec.takes == Takes::Seek => {
            with_arguments(spec, &[GAME, PACE, SCOPE].map(given).join(" "))?
        }
        Some(spec) if spec.takes == Takes::RuleSetAction => {
            with_arguments(spec, &[ACTION, "set", "rule"].map(given).join(" "))?
        }
        Some(spec) if spec.takes == Takes::Ranking => {
            let typed = |(key, value): &(String, String)| match key.as_str() {
                PERIOD | PAGE => format!("{key} {value}"),
                POST => if value == "true" { POST } else { "" }.to_owned(),
                _ => value.clone(),
            };
            with_arguments(spec, &arguments.iter().map(typed).collect::<Vec<_>>().join(" "))?
        }
        Some(spec) => with_arguments(spec, word)?,
        None if game.is_some_and(|game| game.moves().iter().any(|known| known.name == name)) => {
            // People repeat the verb: `/bettler play cards: play qq`.
            let repeated = first_word(word).0 == *name;
            typed::as_move(&if repeated { word.to_owned() } else { format!("{name} {word}") })?
        }
        None => return Err(unknown()),
    };
    Ok(ParsedRequest { game: game.or(parsed.game), ..parsed })
}

/// An option or a setting in the form that it has when it is typed in a line.
fn pair((key, value): &(String, String)) -> (String, String) {
    let key = words(key).join("-");
    let value = if key == NAME { chosen_name(value).to_owned() } else { words(value).join(" ") };
    (key, value)
}
