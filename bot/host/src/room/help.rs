//! `help`, `rules`, and the answer to a mention.

use bettler_core::command::{Button, COMMANDS, Group, Verb, command_line};
use bettler_core::ids::GameKind;
use bettler_core::port::{Action, Content, Emphasis, Text};
use bettler_core::prose::{Locale, say};

pub(crate) fn greeting(locale: Locale) -> Content {
    let game = |it: Locale| say!(it, "greeting-game", about = it.of_game("about"));
    let games = Text::lines(GameKind::all().map(|it| game(locale.about(it))));
    let daily = locale.can(|it| it.other_places).then(|| say!(locale, "greeting-daily"));
    let games = Text::lines([games, daily.unwrap_or_default()]);
    let text = Text::lines([say!(locale, "greeting"), games, say!(locale, "greeting-help")]);
    Content::from(text).with_actions(create_buttons(locale))
}

/// `topic` is `match`, `daily`, `club`, `room`, `mod`, a word to look up, or for the game its name or nothing.
pub(crate) fn help(topic: &str, locale: Locale) -> Content {
    let line = |name: &str, group| {
        let what = locale.of_game(&format!("command-{name}"));
        say!(locale, "help-line", command = command_line(name, group, locale), what)
    };
    let listed = |group| {
        let specs = COMMANDS.iter().filter(|it| it.group == group && it.suits(locale.game()));
        Text::lines(specs.filter(|it| is_of_use(it.verb, locale)).map(|it| line(it.name, group)))
    };
    let moves = locale.game().moves().iter().map(|known| Text::code(known.name));
    let moves = say!(locale, "help-moves", moves = Text::join(moves, ", "));
    let polls = locale.can(|it| it.polls).then(|| line("polls", Group::Typed));
    // With buttons, the hand has one for it.
    let types_ahead =
        locale.can(|it| it.other_places && !it.buttons) && locale.game().mode().has_hands;
    let moves =
        Text::lines([moves].into_iter().chain(types_ahead.then(|| line("premove", Group::Typed))));
    let section = |title, group| Text::lines([say!(locale, title), listed(group)]);
    let more = |topic, label| {
        Button::of_room(Verb::Help, topic).labelled(say!(locale, label), Emphasis::Quiet)
    };
    match topic.trim_end_matches(['.', '?']).to_lowercase().as_str() {
        "room" => {
            Text::lines([section("help-room", Group::Room), polls.unwrap_or_default()]).into()
        }
        "match" => section("help-match", Group::Match).into(),
        "daily" => section("help-daily", Group::Daily).into(),
        "club" => section("help-club", Group::Club).into(),
        "mod" => section("help-mod", Group::Mod).into(),
        word if !word.is_empty() && GameKind::named(word).is_none() => {
            super::search::search(word, locale).into()
        }
        game => {
            let other_places = locale.can(|it| it.other_places);
            // A screen of one's own opens at a table, and explains its keys itself.
            let start = (!locale.can(|it| it.scenes))
                .then(|| say!(locale, "help-start", game = locale.of_game("title")));
            let text = Text::paragraphs([
                // A game's name may be a word of the glossary too.
                super::search::definitions(game, locale),
                Text::lines(start.into_iter().chain([other_games(locale)])),
                Text::lines([listed(Group::Game), moves]),
                section("help-table", Group::Table),
                if other_places { say!(locale, "help-more") } else { Text::default() },
            ]);
            let more = vec![
                more("match", "button-help-match"),
                more("daily", "button-help-daily"),
                more("club", "button-help-club"),
                more("room", "button-help-room"),
                more("mod", "button-help-mod"),
            ];
            Content::from(text).with_actions(create_buttons(locale)).with_actions(more)
        }
    }
}

fn is_of_use(verb: Verb, locale: Locale) -> bool {
    use Verb::{Admit, Detach, Join, Kick, Password, Switch};
    if verb == Verb::DefaultHand {
        return locale.can(|it| it.panels);
    }
    if matches!(verb, Verb::Notify | Verb::Timezone | Verb::Quiet | Verb::Away) {
        return locale.platform().is_none_or(|platform| platform.other_places);
    }
    // Where everyone shares one place, nobody joins from outside.
    let for_a_chat = matches!(verb, Join | Verb::Turns | Password | Kick | Admit | Switch | Detach);
    let for_a_chat = for_a_chat
        || matches!(verb, Verb::Challenge | Verb::Seek | Verb::Offers | Verb::Accept)
        || matches!(verb, Verb::Refuse | Verb::Begin | Verb::Withdraw);
    !for_a_chat || locale.platform().is_none_or(|platform| platform.other_places)
}

fn other_games(locale: Locale) -> Text {
    let others = GameKind::all().filter(|game| *game != locale.game());
    let others = others.map(|game| say!(locale.about(game), "help-game"));
    say!(locale, "help-other-games", games = Text::join(others, ", "))
}

pub(crate) fn rules(locale: Locale) -> Content {
    let lesson = Button::of_game(Verb::Tutorial, locale.game())
        .labelled(say!(locale, "button-tutorial"), Emphasis::Main);
    Content::from(locale.of_game("rules")).with_actions(vec![lesson])
}

fn create_buttons(locale: Locale) -> Vec<Action> {
    let create = GameKind::all().map(|game| {
        let label = say!(locale, "button-create", game = locale.about(game).of_game("title"));
        Button::of_game(Verb::Create, game).labelled(label, Emphasis::Main)
    });
    create.collect()
}
