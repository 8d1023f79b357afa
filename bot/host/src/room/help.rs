//! `help`, `rules`, and the answer to a mention.

use bettler_core::command::{Button, COMMANDS, Group, Verb, command_line};
use bettler_core::ids::GameKind;
use bettler_core::port::{Action, Content, Emphasis, Text};
use bettler_core::prose::{Locale, say};
use bettler_engine::Settings;

use crate::refusal::Result;
use crate::request::Context;

pub(crate) fn greeting(locale: Locale) -> Content {
    let game = |it: Locale| say!(it, "greeting-game", about = it.of_game("about"));
    let games = Text::lines(GameKind::all().map(|it| game(locale.about(it))));
    let daily = locale.can(|it| it.other_places).then(|| say!(locale, "greeting-daily"));
    let games = Text::lines([games, daily.unwrap_or_default()]);
    let text = Text::lines([say!(locale, "greeting"), games, say!(locale, "greeting-help")]);
    Content::from(text).with_actions(create_buttons(locale))
}

/// `topic` is the name of a group, a word to look up, or for the game its name or nothing.
pub(crate) async fn help(cx: &Context<'_>, topic: &str) -> Result<Content> {
    let settings = table_meant(cx).await?.map(|(_, settings)| settings);
    Ok(help_with(topic, &settings.unwrap_or_default(), cx.locale))
}

/// `settings` are those of the reader's table, by which their game's words are explained.
pub(crate) fn help_with(topic: &str, settings: &Settings, locale: Locale) -> Content {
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
            super::search::search(word, settings, locale).into()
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
    if verb.is_in(Group::Club)
        || matches!(verb, Verb::Notify | Verb::Timezone | Verb::Quiet | Verb::Away)
    {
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

pub(crate) async fn rules(cx: &Context<'_>) -> Result<Content> {
    let (locale, game) = (cx.locale, cx.locale.game());
    let usual = game.how_to_play(&Settings::new(), locale);
    let own = table_meant(cx).await?.map(|(code, it)| (code, game.how_to_play(&it, locale)));
    let text = match own.filter(|(_, own)| *own != usual) {
        Some((code, own)) => {
            Text::lines([say!(locale, "rules-of-table", code = Text::plain(code)), own])
        }
        None => usual,
    };
    let lesson = Button::of_game(Verb::Tutorial, game)
        .labelled(say!(locale, "button-tutorial"), Emphasis::Main);
    Ok(Content::from(text).with_actions(vec![lesson]))
}

/// The code and the settings of the table whose rules are asked for: the one that is named, or is
/// in this place, or that the actor plays from here. Unlike [`Context::table`], it never asks which.
async fn table_meant(cx: &Context<'_>) -> Result<Option<(String, Settings)>> {
    let (me, place, game) = (cx.actor.player, &cx.actor.place, cx.locale.game());
    if game.house_rules().is_none() {
        return Ok(None);
    }
    let named = cx.state.tables.find(cx.named_table()).await?;
    let here = cx.state.tables.find(cx.store.table_in(place).await?).await?;
    let here = named.into_iter().chain(here).map(|it| it.current());
    let own = cx.state.tables_of(me).await?.into_iter().map(|(it, _)| it.current());
    let own = own.filter(|it| {
        (cx.is_private() || it.table.is_played_from(place, me)) && it.table.keeps_seat_for(me)
    });
    let found = here.chain(own).find(|it| it.table.game == game);
    Ok(found.map(|it| (it.table.code.clone(), it.table.options.chosen().clone())))
}

fn create_buttons(locale: Locale) -> Vec<Action> {
    let create = GameKind::all().map(|game| {
        let label = say!(locale, "button-create", game = locale.about(game).of_game("title"));
        Button::of_game(Verb::Create, game).labelled(label, Emphasis::Main)
    });
    create.collect()
}
