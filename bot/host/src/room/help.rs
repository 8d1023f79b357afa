//! `help`, `rules`, and the answer to a mention.

use crate::command::{Button, COMMANDS, Group, Verb};
use crate::games::GameKind;
use crate::port::{Action, Content, Emphasis, Text};
use crate::prose::{Words, say};

/// A command as it is written on the reader's platform.
pub(crate) fn command_line(name: &str, group: Group, words: Words) -> Text {
    let group = match group {
        Group::Game => "game",
        Group::Room | Group::Typed => "room",
        Group::Table => "table",
        Group::Mod => "mod",
    };
    say!(words, "command-line", group = group, name = Text::plain(name))
}

pub(crate) fn greeting(words: Words) -> Content {
    let game = |game| {
        let words = words.about(game);
        say!(words, "greeting-game", about = words.of_game("about"))
    };
    let lines = [say!(words, "greeting")].into_iter().chain(GameKind::all().map(game));
    Content::from(Text::lines(lines.chain([say!(words, "greeting-help")])))
        .with_actions(first_steps(words))
}

/// `topic` is `room`, `mod`, a word to look up, or nothing for the game.
pub(crate) fn help(topic: &str, words: Words) -> Content {
    let line = |name: &str, group| {
        let what = words.of_game(&format!("command-{name}"));
        say!(words, "help-line", command = command_line(name, group, words), what = what)
    };
    let listed = |group| {
        COMMANDS
            .iter()
            .filter(move |spec| {
                spec.group == group && spec.suits(words.game()) && is_of_use(spec.verb, words)
            })
            .map(move |spec| line(spec.name, group))
    };
    let moves = words.game().moves().iter().map(|known| Text::code(known.name));
    let moves = say!(words, "help-moves", moves = Text::join(moves, ", "));
    let typed = words.can(|it| it.polls).then(|| line("polls", Group::Typed));
    let section = |title, group| Text::lines([say!(words, title)].into_iter().chain(listed(group)));
    let more = |topic, label| {
        Button::of_room(Verb::Help, topic).labelled(say!(words, label), Emphasis::Quiet)
    };
    match topic.trim_end_matches(['.', '?']).to_lowercase().as_str() {
        "room" => Text::lines([section("help-room", Group::Room)].into_iter().chain(typed)).into(),
        "mod" => section("help-mod", Group::Mod).into(),
        word if !word.is_empty() && GameKind::named(word).is_none() => {
            super::search::search(word, words).into()
        }
        _ => {
            let text = Text::paragraphs([
                Text::lines([
                    say!(words, "help-start", game = words.of_game("title")),
                    other_games(words),
                ]),
                Text::lines(listed(Group::Game).chain([moves])),
                section("help-table", Group::Table),
                if words.can(|it| it.other_places) {
                    say!(words, "help-more")
                } else {
                    Text::default()
                },
            ]);
            let more = vec![more("room", "button-help-room"), more("mod", "button-help-mod")];
            Content::from(text).with_actions(first_steps(words)).with_actions(more)
        }
    }
}

/// Where everyone shares one place, nobody joins from outside.
fn is_of_use(verb: Verb, words: Words) -> bool {
    use Verb::{Admit, Detach, Join, Kick, Password};
    let for_a_chat = matches!(verb, Join | Password | Kick | Admit | Detach);
    !for_a_chat || words.platform().is_none_or(|platform| platform.other_places)
}

fn other_games(words: Words) -> Text {
    let others = GameKind::all().filter(|game| *game != words.game());
    let others = others.map(|game| say!(words.about(game), "help-game"));
    say!(words, "help-other-games", games = Text::join(others, ", "))
}

pub(crate) fn rules(words: Words) -> Content {
    let lesson = Button::of_game(Verb::Tutorial, words.game())
        .labelled(say!(words, "button-tutorial"), Emphasis::Main);
    Content::from(words.of_game("rules")).with_actions(vec![lesson])
}

fn first_steps(words: Words) -> Vec<Action> {
    let create = GameKind::all().map(|game| {
        let label = say!(words, "button-create", game = words.about(game).of_game("title"));
        Button::of_game(Verb::Create, game).labelled(label, Emphasis::Main)
    });
    create.collect()
}
