//! The host's menu as slash commands and user commands, and a used one as a request.

use bettler_host::{
    Argument, ArgumentKind, Language, Localized, MenuEntry, PersonCommand, Request,
};
use serde_json::Value;
use serenity::all::{
    CommandOptionType as Kind, CommandType, CreateCommand, CreateCommandOption,
    InstallationContext, InteractionContext, UserId,
};

use crate::body::label;
use crate::wire::CommandOption;

const MAX_DESCRIPTION: usize = 100;

/// The text in the default language, shown where there is no translation.
fn usual(words: &Localized) -> String {
    label(words.get(Language::default()), MAX_DESCRIPTION)
}

/// The text in the other languages, by locale. Command names are not translated, so that help texts
/// can quote them.
fn translations(words: &Localized) -> impl Iterator<Item = (&'static str, String)> {
    let others = Language::ALL.into_iter().filter(|it| *it != Language::default());
    others.map(|language| (language.code(), label(words.get(language), MAX_DESCRIPTION)))
}

/// Discord refuses a command for any kind of installation but the application's `installations`.
pub(crate) fn declare(
    menu: &[MenuEntry],
    person_menu: &[PersonCommand],
    installations: &[InstallationContext],
) -> Vec<CreateCommand> {
    let slash = menu.iter().map(|entry| {
        let command = CreateCommand::new(&entry.name)
            .description(usual(&entry.description))
            .set_options(options(entry));
        translations(&entry.description)
            .fold(command, |it, (locale, words)| it.description_localized(locale, words))
    });
    let on_people = person_menu.iter().map(|entry| {
        let command = CreateCommand::new(usual(&entry.label)).kind(CommandType::User);
        translations(&entry.label)
            .fold(command, |it, (locale, name)| it.name_localized(locale, name))
    });
    let mut contexts = vec![InteractionContext::Guild, InteractionContext::BotDm];
    if installations.contains(&InstallationContext::User) {
        contexts.push(InteractionContext::PrivateChannel);
    }
    let offered =
        |it: CreateCommand| it.integration_types(installations.to_vec()).contexts(contexts.clone());
    slash.chain(on_people).map(offered).collect()
}

/// The registered Entry Point command, ready to be registered again. Discord makes one when
/// Activities are turned on, and refuses a list that leaves it out.
pub(crate) fn entry_points(registered: &[Value]) -> impl Iterator<Item = Value> {
    const ENTRY_POINT: u8 = 4;
    const SETTINGS: [&str; 10] = [
        "type",
        "name",
        "name_localizations",
        "description",
        "description_localizations",
        "handler",
        "contexts",
        "integration_types",
        "default_member_permissions",
        "nsfw",
    ];
    registered.iter().filter(|command| command["type"] == ENTRY_POINT).map(|command| {
        SETTINGS.into_iter().filter_map(|key| Some((key, command.get(key)?.clone()))).collect()
    })
}

fn option(kind: Kind, name: &str, description: &Localized) -> CreateCommandOption {
    let option = CreateCommandOption::new(kind, name, usual(description));
    translations(description)
        .fold(option, |it, (locale, words)| it.description_localized(locale, words))
}

fn options(entry: &MenuEntry) -> Vec<CreateCommandOption> {
    let below = entry.entries.iter().map(|entry| {
        let kind = if entry.entries.is_empty() { Kind::SubCommand } else { Kind::SubCommandGroup };
        option(kind, &entry.name, &entry.description).set_sub_options(options(entry))
    });
    below.chain(entry.arguments.iter().map(argument)).collect()
}

fn argument(argument: &Argument) -> CreateCommandOption {
    let of = |kind| option(kind, &argument.name, &argument.description).required(argument.required);
    match &argument.kind {
        ArgumentKind::Text { max_chars } => {
            of(Kind::String).max_length(*max_chars).set_autocomplete(argument.completes)
        }
        ArgumentKind::Flag => of(Kind::Boolean),
        ArgumentKind::Number { min, max } => {
            of(Kind::Integer).min_int_value((*min).into()).max_int_value((*max).into())
        }
        ArgumentKind::Choice(choices) => {
            choices.iter().fold(of(Kind::String), |option, (name, value)| {
                option.add_string_choice_localized(usual(name), value, translations(name))
            })
        }
    }
}

/// The name of the option that is being typed.
pub(crate) fn focused(options: &[CommandOption]) -> Option<String> {
    options
        .iter()
        .find_map(|it| it.focused.then(|| it.name.clone()).or_else(|| focused(&it.options)))
}

pub(crate) fn request(name: String, options: Vec<CommandOption>) -> Request {
    let (mut path, mut arguments) = (vec![name], Vec::new());
    let mut options = options.into_iter();
    while let Some(option) = options.next() {
        match option.value {
            Value::Null => {
                path.push(option.name);
                options = option.options.into_iter();
            }
            Value::String(text) => arguments.push((option.name, text)),
            number_or_flag => arguments.push((option.name, number_or_flag.to_string())),
        }
    }
    Request::Command { path, arguments }
}

/// The user command `name`, chosen on `user`. One that is not known has no path.
pub(crate) fn request_on(name: &str, user: UserId, person_menu: &[PersonCommand]) -> Request {
    let chosen = person_menu.iter().find(|entry| usual(&entry.label) == name);
    Request::Command {
        path: chosen.map(|entry| entry.path.clone()).unwrap_or_default(),
        arguments: Vec::from_iter(chosen.map(|it| (it.argument.clone(), format!("<@{user}>")))),
    }
}
