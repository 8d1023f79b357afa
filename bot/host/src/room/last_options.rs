//! The options that a new table starts with, and those that its host chose last time.
//!
//! Only what differs from the server's defaults is kept, so that later defaults still come through.
//! A rule set is kept by its name. A table's name, password and listing are no options.

use bettler_core::command::{Button, LAST, Verb, option_value};
use bettler_core::ids::{GameKind, TableId};
use bettler_core::port::{Content, Emphasis, Text};
use bettler_core::prose::say;
use bettler_core::table::{AUTO_SEATS, Options, TableOption};

use super::house::options_with;
use crate::refusal::{Refusal, Result};
use crate::request::Context;

type Change = (String, String);

/// Setting up a table of one game in one server.
pub(crate) struct SetUp<'a> {
    cx: &'a Context<'a>,
    game: GameKind,
    server: &'a str,
    defaults: Vec<Change>,
}

pub(crate) fn is_on(value: &str) -> bool {
    matches!(&*value.to_lowercase(), "on" | "yes" | "true")
}

/// Whether `changes` hold a choice other than `last`.
pub(crate) fn chooses_options(changes: &[Change]) -> bool {
    changes.iter().any(|(key, _)| key != LAST)
}

impl<'a> SetUp<'a> {
    pub(crate) async fn new(
        cx: &'a Context<'a>,
        game: GameKind,
        server: &'a str,
    ) -> Result<SetUp<'a>> {
        let defaults = match cx.server() == server {
            true => cx.policy.defaults.get(game.name()).cloned(),
            false => cx.store.policy(server).await?.defaults.remove(game.name()),
        };
        Ok(SetUp { cx, game, server, defaults: defaults.unwrap_or_default() })
    }

    /// `changes` on top of the server's defaults, or alone if the two do not go together.
    pub(crate) async fn options(&self, changes: &[Change]) -> Result<Options> {
        let SetUp { cx, game, server, defaults } = self;
        match options_with(cx, *game, server, &[defaults, changes]).await {
            Err(_) if !defaults.is_empty() => options_with(cx, *game, server, &[changes]).await,
            options => options,
        }
    }

    /// `changes` with the actor's last options in place of `last`, under all the others.
    pub(crate) async fn expand(&self, changes: &[Change]) -> Result<Vec<Change>> {
        let (last, others): (Vec<_>, Vec<_>) = changes.iter().cloned().partition(|it| it.0 == LAST);
        if !last.iter().any(|(_, value)| is_on(value)) {
            return Ok(others);
        }
        let (usable, _) = self.last().await;
        if usable.is_empty() { Err(Refusal::NoLastOptions) } else { Ok([usable, others].concat()) }
    }

    /// The actor's last options that can be had here, and those that cannot.
    async fn last(&self) -> (Vec<Change>, Vec<Change>) {
        let all = self.cx.profile.preferences.last_options.get(self.game.name());
        let all = all.cloned().unwrap_or_default();
        if all.is_empty() || self.options(&all).await.is_ok() {
            return (all, Vec::new());
        }
        let (mut usable, mut lost) = (Vec::new(), Vec::new());
        for change in all {
            usable.push(change);
            if self.options(&usable).await.is_err() {
                lost.extend(usable.pop());
            }
        }
        (usable, lost)
    }

    /// For a new table with the options `now`: those of last time that it lacks, and a way to set
    /// them. It has only a foot and actions, and is empty if there is nothing to say.
    pub(crate) async fn offer(&self, table: TableId, now: &Options) -> Content {
        let (locale, game) = (self.cx.locale, self.game);
        let (mut usable, lost) = self.last().await;
        let then = self.options(&usable).await.unwrap_or_else(|_| now.clone());
        // Some defaults depend on whether a second person joins.
        let pairs = |solo| then.values(game, solo).into_iter().zip(now.values(game, solo));
        let differing = [true, false].into_iter().flat_map(pairs).filter(|(then, now)| then != now);
        let differing: Vec<_> = differing.map(|((option, _), _)| option.key()).collect();
        usable.retain(|(key, _)| differing.contains(&key.as_str()));

        let line = |key, changes: &[Change]| match changes {
            [] => Text::default(),
            _ => say!(locale, key, options = self.describe(changes)),
        };
        let foot = Text::lines([line("last-options", &usable), line("last-options-lost", &lost)]);
        let button = Button::new(Verb::Options, table).with(format_args!("{LAST}=on"));
        let button = button.labelled(say!(locale, "button-last-options"), Emphasis::Main);
        let actions = Vec::from_iter((!usable.is_empty()).then_some(button));
        Content { foot, ..Content::default() }.with_actions(actions)
    }

    fn describe(&self, changes: &[Change]) -> Text {
        let locale = self.cx.locale;
        let described = changes.iter().filter_map(|(key, value)| {
            let value = option_value(TableOption::find(self.game, key)?, value, locale);
            Some(say!(locale, "option", name = locale.of_game(&format!("option-{key}")), value))
        });
        Text::join(described, " · ")
    }

    /// Keeps `options` as the actor's last. The table has them already, so a failure is only logged.
    pub(crate) async fn remember(&self, options: &Options) {
        let cx = self.cx;
        // At one keyboard, options are the command line's.
        if !cx.locale.can(|it| it.other_places) {
            return;
        }
        let Ok(changes) = self.changes_that_give(options).await else { return };
        let mut profile = cx.profile.clone();
        let last = &mut profile.preferences.last_options;
        last.insert(self.game.name().to_owned(), changes);
        last.retain(|_, changes| !changes.is_empty());
        if profile != cx.profile
            && let Err(error) = cx.store.save_own_preferences(&profile).await
        {
            tracing::warn!(%error, "a host's options were not kept for next time");
        }
    }

    /// The rule set comes first, and then what was chosen on top of it.
    async fn changes_that_give(&self, options: &Options) -> Result<Vec<Change>> {
        let beyond = |base: &Options, rules: bool| -> Vec<Change> {
            let pairs =
                options.values(self.game, false).into_iter().zip(base.values(self.game, false));
            let differing = pairs.filter(|((option, own), (_, usual))| match option {
                TableOption::Rules => rules && own != usual,
                _ if rules => false,
                TableOption::Game(spec) => {
                    let chosen = options.chosen().get(spec.key);
                    (chosen.is_some() || own == AUTO_SEATS) && chosen != base.chosen().get(spec.key)
                }
                _ => own != usual,
            });
            differing.map(|((option, value), _)| (option.key().to_owned(), value)).collect()
        };
        let rules = beyond(&self.options(&[]).await?, true);
        let others = beyond(&self.options(&rules).await?, false);
        Ok([rules, others].concat())
    }
}
