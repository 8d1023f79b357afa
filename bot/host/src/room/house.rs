//! `house`: the rule sets that a server or room keeps.

use bettler_core::command::{Button, Command, Verb};
use bettler_core::ids::GameKind;
use bettler_core::port::{Answer, Attachment, Content, Emphasis, Form, Request, Text};
use bettler_core::prose::{Locale, clean, say};
use bettler_core::settings::MAX_RULE_SETS_PER_SERVER;
use bettler_core::table::{NO_RULE_SET, Options, TableOption};
use bettler_engine::{HouseRules, RuleSet, Typed};

use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::{SavedRuleSet, Store};

/// Short enough for a full list to fit one message.
const ABOUT_GRAPHEMES: usize = 100;
const SAVED_ABOUT_GRAPHEMES: usize = 24;
/// For the words of all the rules that `show` lists, so that they fit one message.
const SHOWN_CHARS: usize = 1100;
/// Ends the name of the copy in which a built-in set's rules are switched.
const COPY_SUFFIX: &str = "-custom";

/// One game's rule sets on one server.
struct RuleSets<'a> {
    game: GameKind,
    house: HouseRules,
    server: &'a str,
    saved: Vec<SavedRuleSet>,
}

impl RuleSets<'_> {
    /// The set of this name, with its text as it was written.
    fn find(&self, name: &str) -> Result<(RuleSet, &str)> {
        // A server's own set wins over one that a later release builds in.
        let saved = self.saved.iter().map(|it| it.text.as_str());
        let texts = saved.chain(self.house.built_in.iter().copied());
        let sets: Vec<_> = texts.filter_map(|it| Some(((self.house.read)(it).ok()?, it))).collect();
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
) -> Result<Option<RuleSet>> {
    let named =
        changes.iter().rfind(|(key, _)| TableOption::find(game, key) == Some(TableOption::Rules));
    match named.map(|(_, name)| name.replace(' ', "-")).filter(|it| it != NO_RULE_SET) {
        Some(name) => Ok(Some(sets(store, game, server).await?.find(&name)?.0)),
        None => Ok(None),
    }
}

/// The options of a new table in `server`, with each of `layers` on top of those before.
pub(super) async fn options_with(
    cx: &Context<'_>,
    game: GameKind,
    server: &str,
    layers: &[&[(String, String)]],
) -> Result<Options> {
    let mut options = Options::new(&cx.services.settings);
    for changes in layers {
        let rule_set = rule_set_in(cx.store, changes, game, server).await?;
        options = options.with(game, changes, rule_set.as_ref(), &cx.services.settings)?;
    }
    Ok(options)
}

pub(crate) async fn house(cx: &Context<'_>, action: &str, text: &str) -> Result<Answer> {
    let game = cx.parsed.game.or_else(|| GameKind::all().find(|game| game.house_rules().is_some()));
    let server = cx.server();
    let sets = sets(cx.store, game.unwrap_or_default(), &server).await?;
    let locale = cx.locale.about(sets.game);
    let (action, name) = action.split_once(' ').unwrap_or((action, ""));
    let content = match (&cx.incoming.request, action, name.trim()) {
        (Request::Form { value, .. }, ..) => import(cx, &sets, value).await?,
        (Request::Press(_), ..) => return Ok(Answer::Form(import_form(locale))),
        (_, "import", _) if text.is_empty() => return Ok(Answer::Form(import_form(locale))),
        (_, "import", _) => import(cx, &sets, text).await?,
        (_, "" | "list", _) | (_, "export" | "delete" | "show" | "on" | "off", "") => {
            list(&sets, locale)
        }
        (_, "save", name) => save(cx, &sets, name).await?,
        (_, "show", name) => show(&sets.find(name)?.0, locale),
        (_, "on" | "off", named) => switch(cx, &sets, named, action == "on").await?,
        (_, "delete", name) => {
            sets.find(name)?;
            may_change(cx, &sets, name)?;
            cx.store.delete_rule_set(&server, sets.game.name(), name).await?;
            say!(locale, "done-house-delete", name = Text::plain(name)).into()
        }
        (_, "export", name) | (_, name, _) => export(sets.find(name)?, locale),
    };
    Ok(Answer::Note(content))
}

async fn sets<'a>(store: &Store, game: GameKind, server: &'a str) -> Result<RuleSets<'a>> {
    let house = game.house_rules().ok_or(Refusal::NoHouseRules)?;
    let saved = store.rule_sets(server, game.name()).await?;
    Ok(RuleSets { game, house, server, saved })
}

/// Saves the options and rules of the actor's table.
async fn save(cx: &Context<'_>, sets: &RuleSets<'_>, name: &str) -> Result<Content> {
    let current = cx.table().await?.current();
    if current.table.game != sets.game {
        return Err(Refusal::NoHouseRules);
    }
    let settings = current.table.options.chosen().clone();
    let text =
        (sets.house.write)(&RuleSet { name: name.to_owned(), about: String::new(), settings });
    // The settings are those of a table, so only the name can be at fault.
    let set = (sets.house.read)(&text).map_err(|_| Refusal::BadRuleSetName)?;
    keep(cx, sets, &set.name, &text).await
}

async fn import(cx: &Context<'_>, sets: &RuleSets<'_>, pasted: &str) -> Result<Content> {
    let lines = pasted.lines().filter(|line| !Typed::plain(line).trim_start().starts_with("```"));
    let text = (sets.house.tidy)(&lines.flat_map(|line| [line, "\n"]).collect::<String>());
    let set = (sets.house.read)(&text).map_err(Refusal::BadRuleSet)?;
    keep(cx, sets, &set.name, &text).await
}

/// `named` is a set and one of its rules. Without the rule, the set's rules are shown.
async fn switch(cx: &Context<'_>, sets: &RuleSets<'_>, named: &str, on: bool) -> Result<Content> {
    let locale = cx.locale.about(sets.game);
    let (original, typed) = named.split_once(' ').unwrap_or((named, ""));
    let (mut set, text) = sets.find(original)?;
    let mut text = text.to_owned();
    let shown = show(&set, locale);
    // A built-in set means the same everywhere, so its rules are switched in a copy.
    if sets.saved.iter().all(|it| it.name != original) {
        let name = format!("{original}{COPY_SUFFIX}");
        let copy = RuleSet { name, about: String::new(), ..set };
        (set, text) = match sets.find(&copy.name) {
            Ok((saved, text)) => (saved, text.to_owned()),
            Err(_) => (copy.clone(), (sets.house.write)(&copy)),
        };
    }
    let rules = sets.game.tell_house_rules(&set.settings, locale);
    if typed.is_empty() || rules.is_empty() {
        return Ok(shown);
    }
    let wanted = typed.strip_prefix("rule ").unwrap_or(typed).replace(' ', "-");
    let rule = rules.iter().find(|rule| rule.name == wanted).ok_or_else(|| {
        let known = rules.iter().map(|rule| rule.name.clone()).collect();
        Refusal::NoSuchRule { typed: typed.to_owned(), known }
    })?;
    let done = |name: &str| {
        let (rule_name, name) = (Text::plain(&rule.name), Text::plain(name));
        Text::lines([
            say!(locale, "done-house-switch", rule = rule_name, name, on),
            rule.text.clone(),
        ])
    };
    if on && rule.on {
        return Ok(done(original).into());
    }
    let text = (sets.house.switch)(&text, &rule.name, on).map_err(Refusal::BadRuleSwitch)?;
    store(cx, sets, &set.name, &text).await?;
    let copied = (set.name != original).then(|| {
        let (original, name) = (Text::plain(original), Text::plain(&set.name));
        say!(locale, "done-house-copy", original, name)
    });
    Ok(Text::lines([done(&set.name)].into_iter().chain(copied)).into())
}

async fn keep(cx: &Context<'_>, sets: &RuleSets<'_>, name: &str, text: &str) -> Result<Content> {
    store(cx, sets, name, text).await?;
    Ok(say!(cx.locale.about(sets.game), "done-house-save", name = Text::plain(name)).into())
}

async fn store(cx: &Context<'_>, sets: &RuleSets<'_>, name: &str, text: &str) -> Result<()> {
    cx.bans().await?;
    may_change(cx, sets, name)?;
    if sets.saved.iter().filter(|it| it.name != name).count() >= MAX_RULE_SETS_PER_SERVER {
        return Err(Refusal::TooManyRuleSets);
    }
    let saved = SavedRuleSet { name: name.into(), text: text.into(), author: cx.actor.player };
    Ok(cx.store.save_rule_set(sets.server, sets.game.name(), &saved).await?)
}

fn may_change(cx: &Context<'_>, sets: &RuleSets<'_>, name: &str) -> Result<()> {
    match sets.saved.iter().find(|saved| saved.name == name) {
        Some(saved) if saved.author == cx.actor.player || cx.actor.moderator => Ok(()),
        Some(_) => Err(Refusal::RuleSetOfAnother),
        None if name == NO_RULE_SET || sets.game.built_in().any(|set| set.name == name) => {
            Err(Refusal::RuleSetIsBuiltIn)
        }
        None => Ok(()),
    }
}

fn about_built_in(set: &RuleSet, locale: Locale) -> Text {
    let key = format!("{}-set-{}", locale.game().name(), set.name);
    locale.translated(&key, Text::quoted(clean(&set.about, ABOUT_GRAPHEMES)))
}

/// The rules that are off, or else the set's own line, which may no longer be true without them.
fn about_saved(set: &RuleSet, locale: Locale) -> Text {
    let rules = locale.game().tell_house_rules(&set.settings, locale).into_iter();
    let names = Text::join(rules.filter(|it| !it.on).map(|it| Text::plain(it.name)), ", ");
    let about = match names.is_empty() {
        true => clean(&set.about, SAVED_ABOUT_GRAPHEMES),
        false => shortened(&say!(locale, "house-off", names).to_string(), SAVED_ABOUT_GRAPHEMES),
    };
    if about.is_empty() { Text::default() } else { Text::quoted(about) }
}

fn shortened(words: &str, most: usize) -> String {
    if words.chars().count() <= most { words.to_owned() } else { clean(words, most - 1) + "…" }
}

/// The sets that the actor's command can name, each with what it is about.
pub(super) async fn choices(cx: &Context<'_>) -> Result<Vec<(String, Text)>> {
    let server = cx.server();
    let sets = sets(cx.store, cx.locale.game(), &server).await?;
    let saved = sets.saved.iter().filter_map(|saved| (sets.house.read)(&saved.text).ok());
    let mut all: Vec<_> =
        saved.map(|set| (set.name.clone(), about_saved(&set, cx.locale))).collect();
    let built_in =
        sets.game.built_in().filter(|set| sets.saved.iter().all(|it| it.name != set.name));
    all.extend(built_in.map(|set| (set.name.clone(), about_built_in(&set, cx.locale))));
    if let Command::House { action, .. } = &cx.parsed.command
        && ["save", "delete"].contains(&action.as_str())
    {
        all.retain(|(name, _)| may_change(cx, &sets, name).is_ok());
    }
    Ok(all)
}

fn list(sets: &RuleSets, locale: Locale) -> Content {
    let line = |set: &RuleSet, about: Text| {
        let (name, described) = (Text::plain(&set.name), !about.is_empty());
        say!(locale, "house-line", name, described, about)
    };
    let built_in = sets.game.built_in().map(|set| line(&set, about_built_in(&set, locale)));
    let own = sets.saved.iter().filter_map(|saved| (sets.house.read)(&saved.text).ok());
    let own = own.map(|set| line(&set, about_saved(&set, locale)));
    let built_in = Text::lines([say!(locale, "house-built-in"), Text::lines(built_in)]);
    let own =
        Text::lines([say!(locale, "house-saved", count = sets.saved.len()), Text::lines(own)]);
    Text::paragraphs([built_in, own, say!(locale, "house-how")]).into()
}

/// Each rule with the name that switches it. If they are too long together, the longest are cut.
fn show(set: &RuleSet, locale: Locale) -> Content {
    let rules = locale.game().tell_house_rules(&set.settings, locale);
    let lengths: Vec<_> = rules.iter().map(|it| it.text.to_string().chars().count()).collect();
    let fits = |&most: &usize| lengths.iter().map(|&it| it.min(most)).sum::<usize>() <= SHOWN_CHARS;
    let most = (1..=SHOWN_CHARS).rfind(fits).unwrap_or(1);
    let lines = rules.iter().map(|rule| {
        let text = Text::quoted(shortened(&rule.text.to_string(), most));
        say!(locale, "house-show-line", name = Text::plain(&rule.name), on = rule.on, text)
    });
    let name = || Text::plain(&set.name);
    let head = say!(locale, "house-show", name = name(), count = rules.len());
    let how = rules
        .last()
        .map(|rule| say!(locale, "house-show-how", name = name(), rule = Text::plain(&rule.name)));
    Text::paragraphs([Text::lines([head].into_iter().chain(lines))].into_iter().chain(how)).into()
}

fn export((set, text): (RuleSet, &str), locale: Locale) -> Content {
    let head = say!(locale, "house-export", name = Text::plain(&set.name));
    if !locale.can(|it| it.pictures) {
        let lines = text.lines().map(|line| Text::quoted(clean(line, RuleSet::MAX_BYTES)));
        return Text::lines([head].into_iter().chain(lines)).into();
    }
    let (file_name, description) = (format!("{}.toml", set.name), head.to_string());
    let attachment = Some(Attachment { file_name, bytes: text.into(), description });
    Content { attachment, ..head.into() }
}

fn import_form(locale: Locale) -> Form {
    let button = Button::of_game(Verb::House, locale.game());
    let open = button.labelled(say!(locale, "button-import"), Emphasis::Main);
    Form {
        id: button.id(),
        title: say!(locale, "import-title").to_string(),
        label: say!(locale, "import-label").to_string(),
        question: say!(locale, "import-question"),
        required: true,
        max_chars: RuleSet::MAX_BYTES as u16,
        several_lines: true,
        otherwise: Content::from(say!(locale, "import-otherwise")).with_actions(vec![open]),
    }
}
