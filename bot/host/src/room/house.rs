//! `house`: the rule sets that a server or room keeps.

use bettler_engine::{HouseRules, RuleSet, Typed};

use crate::command::{Button, Command, Verb};
use crate::games::GameKind;
use crate::names::clean;
use crate::port::{Answer, Attachment, Content, Emphasis, Form, Request, Text};
use crate::prose::{Words, say};
use crate::router::Call;
use crate::settings::MAX_RULE_SETS_PER_SERVER;
use crate::store::{SavedRuleSet, Store};
use crate::table::{Knob, NO_RULE_SET, Options, Refusal};

/// Short enough for a full list to fit one message.
const ABOUT_GRAPHEMES: usize = 100;
const SAVED_ABOUT_GRAPHEMES: usize = 24;

/// One game's rule sets on one server.
struct Cabinet<'a> {
    game: GameKind,
    house: HouseRules,
    server: &'a str,
    saved: Vec<SavedRuleSet>,
}

impl Cabinet<'_> {
    fn own(&self) -> impl Iterator<Item = RuleSet> {
        self.saved.iter().filter_map(|saved| (self.house.read)(&saved.text).ok())
    }

    /// The set of this name, with its text as it was written.
    fn find(&self, name: &str) -> Result<(RuleSet, &str), Refusal> {
        // A server's own set wins over one that a later release builds in.
        let texts =
            self.saved.iter().map(|it| it.text.as_str()).chain(self.house.built_in.iter().copied());
        let sets: Vec<_> =
            texts.filter_map(|text| Some(((self.house.read)(text).ok()?, text))).collect();
        let known = sets.iter().map(|(set, _)| set.name.clone()).collect();
        let found = sets.into_iter().find(|(set, _)| set.name == name);
        found.ok_or_else(|| Refusal::NoSuchRuleSet { typed: name.to_owned(), known })
    }
}

/// The rule set that `changes` name, if any.
pub(crate) async fn rule_set_in(
    store: &Store,
    changes: &[(String, String)],
    game: GameKind,
    server: &str,
) -> Result<Option<RuleSet>, Refusal> {
    let named = changes.iter().rfind(|(key, _)| Knob::find(game, key) == Some(Knob::Rules));
    match named.map(|(_, name)| name.replace(' ', "-")).filter(|it| it != NO_RULE_SET) {
        Some(name) => Ok(Some(cabinet(store, game, server).await?.find(&name)?.0)),
        None => Ok(None),
    }
}

/// The options of a new table in the asker's server, with each of `layers` on top of those before.
pub(crate) async fn options_with(
    call: &Call<'_>,
    game: GameKind,
    layers: &[&[(String, String)]],
) -> Result<Options, Refusal> {
    let mut options = Options::new(&call.around.settings);
    for changes in layers {
        let rule_set = rule_set_in(&call.around.store, changes, game, &call.server()).await?;
        options = options.with(game, changes, rule_set.as_ref(), &call.around.settings)?;
    }
    Ok(options)
}

pub(crate) async fn house(call: &Call<'_>, command: &Command) -> Result<Answer, Refusal> {
    let game = command.game.or_else(|| GameKind::all().find(|game| game.house_rules().is_some()));
    let server = call.server();
    let cabinet = cabinet(&call.around.store, game.unwrap_or_default(), &server).await?;
    let words = call.words.about(cabinet.game);
    let (deed, name) = command.word.split_once(' ').unwrap_or((&command.word, ""));
    let content = match (&call.incoming.request, deed, name.trim()) {
        (Request::Form { value, .. }, ..) => import(call, &cabinet, value).await?,
        (Request::Press(_), ..) => return Ok(Answer::Form(import_form(words))),
        (_, "import", _) if command.text.is_empty() => {
            return Ok(Answer::Form(import_form(words)));
        }
        (_, "import", _) => import(call, &cabinet, &command.text).await?,
        (_, "" | "list", _) | (_, "export" | "delete", "") => list(&cabinet, words),
        (_, "save", name) => save(call, &cabinet, name, command).await?,
        (_, "delete", name) => {
            cabinet.find(name)?;
            may_change(call, &cabinet, name)?;
            call.around.store.delete_rule_set(&server, cabinet.game.name(), name).await?;
            say!(words, "done-house-delete", name = Text::plain(name)).into()
        }
        (_, "export", name) | (_, name, _) => export(cabinet.find(name)?, words),
    };
    Ok(Answer::Note(content))
}

async fn cabinet<'a>(
    store: &Store,
    game: GameKind,
    server: &'a str,
) -> Result<Cabinet<'a>, Refusal> {
    let house = game.house_rules().ok_or(Refusal::NoHouseRules)?;
    let saved = store.rule_sets(server, game.name()).await?;
    Ok(Cabinet { game, house, server, saved })
}

/// Saves the options and rules of the asker's table.
async fn save(
    call: &Call<'_>,
    cabinet: &Cabinet<'_>,
    name: &str,
    command: &Command,
) -> Result<Content, Refusal> {
    let stand = call.table_for(command).await?.stand();
    if stand.table.game != cabinet.game {
        return Err(Refusal::NoHouseRules);
    }
    let settings = stand.table.options.chosen().clone();
    let text =
        (cabinet.house.write)(&RuleSet { name: name.to_owned(), about: String::new(), settings });
    // The rest is being played, so only the name can be at fault.
    let set = (cabinet.house.read)(&text).map_err(|_| Refusal::BadRuleSetName)?;
    keep(call, cabinet, set.name, text).await
}

async fn import(call: &Call<'_>, cabinet: &Cabinet<'_>, pasted: &str) -> Result<Content, Refusal> {
    let lines = pasted.lines().filter(|line| !Typed::plain(line).trim_start().starts_with("```"));
    let text = (cabinet.house.tidy)(&lines.flat_map(|line| [line, "\n"]).collect::<String>());
    let set = (cabinet.house.read)(&text).map_err(Refusal::BadRuleSet)?;
    keep(call, cabinet, set.name, text).await
}

async fn keep(
    call: &Call<'_>,
    cabinet: &Cabinet<'_>,
    name: String,
    text: String,
) -> Result<Content, Refusal> {
    call.bans().await?;
    may_change(call, cabinet, &name)?;
    if cabinet.saved.iter().filter(|it| it.name != name).count() >= MAX_RULE_SETS_PER_SERVER {
        return Err(Refusal::TooManyRuleSets);
    }
    let saved = SavedRuleSet { name, text, author: call.asker.player };
    call.around.store.save_rule_set(cabinet.server, cabinet.game.name(), &saved).await?;
    Ok(say!(call.words.about(cabinet.game), "done-house-save", name = Text::plain(saved.name))
        .into())
}

fn may_change(call: &Call<'_>, cabinet: &Cabinet<'_>, name: &str) -> Result<(), Refusal> {
    match cabinet.saved.iter().find(|saved| saved.name == name) {
        Some(saved) if saved.author == call.asker.player || call.asker.moderator => Ok(()),
        Some(_) => Err(Refusal::RuleSetOfAnother),
        None if name == NO_RULE_SET || cabinet.game.built_in().any(|set| set.name == name) => {
            Err(Refusal::RuleSetIsBuiltIn)
        }
        None => Ok(()),
    }
}

fn list(cabinet: &Cabinet, words: Words) -> Content {
    let about = |set: &RuleSet, most| Text::quoted(clean(&set.about, most));
    let line = |set: &RuleSet, about: Text| {
        say!(
            words,
            "house-line",
            name = Text::plain(&set.name),
            described = !set.about.is_empty(),
            about = about
        )
    };
    let built_in = cabinet.game.built_in().map(|set| {
        let key = format!("{}-set-{}", cabinet.game.name(), set.name);
        line(&set, words.translated(&key, about(&set, ABOUT_GRAPHEMES)))
    });
    let own = cabinet.own().map(|set| line(&set, about(&set, SAVED_ABOUT_GRAPHEMES)));
    let saved = say!(words, "house-saved", count = cabinet.saved.len());
    Text::paragraphs([
        Text::lines([say!(words, "house-built-in")].into_iter().chain(built_in)),
        Text::lines([saved].into_iter().chain(own)),
        say!(words, "house-how"),
    ])
    .into()
}

fn export((set, text): (RuleSet, &str), words: Words) -> Content {
    let head = say!(words, "house-export", name = Text::plain(&set.name));
    if !words.can(|it| it.pictures) {
        let lines = text.lines().map(|line| Text::quoted(clean(line, RuleSet::MAX_BYTES)));
        return Text::lines([head].into_iter().chain(lines)).into();
    }
    let (file_name, description) = (format!("{}.toml", set.name), head.to_string());
    Content {
        attachment: Some(Attachment { file_name, bytes: text.into(), description }),
        ..head.into()
    }
}

fn import_form(words: Words) -> Form {
    let button = Button::of_game(Verb::House, words.game());
    let open = button.labelled(say!(words, "button-import"), Emphasis::Main);
    Form {
        id: button.id(),
        title: say!(words, "import-title").to_string(),
        label: say!(words, "import-label").to_string(),
        question: say!(words, "import-question"),
        required: true,
        max_chars: RuleSet::MAX_BYTES as u16,
        several_lines: true,
        otherwise: Content::from(say!(words, "import-otherwise")).with_actions(vec![open]),
    }
}
