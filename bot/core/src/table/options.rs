//! A table's options: the game's own, its rule set, and those that the host adds.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use bettler_engine::{Level, OptionKind, OptionSpec, RuleSet, Settings};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::span::{read_span, write_span};
use super::{Result, TableRefusal};
use crate::ids::GameKind;
use crate::settings::HostSettings;

/// The value of [`TableOption::Rules`] that stands for no rule set.
pub const NO_RULE_SET: &str = "none";
const SEATS: &str = "seats";
/// The value of `seats` while none is chosen, in a game that grows.
pub const AUTO_SEATS: &str = "auto";
/// Every game with turns has this option. A game that declares it says which moves `on` forces; in
/// any other, that is every only legal move.
const AUTO_SKIP: OptionSpec =
    OptionSpec { key: "auto-skip", kind: OptionKind::Flag { default: false, solo: false } };
/// The value of [`AUTO_SKIP`] while none is chosen: each player's own setting holds.
const OWN_SETTING: &str = "own";
/// The clocks that can be chosen, beside the operator's.
pub const CLOCK_SECONDS: RangeInclusive<u64> = 30..=7 * 24 * HOUR;
/// Those that a menu offers.
const USUAL_CLOCKS: [u64; 6] = [90, 5 * 60, 2 * HOUR, 12 * HOUR, 24 * HOUR, 3 * 24 * HOUR];
const HOUR: u64 = 60 * 60;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// Only what was chosen; defaults may depend on how many people play.
    game: Settings,
    /// The name of the rule set that was chosen, and the keys that came from it.
    rule_set: Option<(String, Vec<String>)>,
    clock_seconds: u64,
    pub level: Level,
}

/// One thing that can be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableOption {
    Game(&'static OptionSpec),
    Rules,
    Level,
    Clock,
}

impl TableOption {
    pub fn all(game: GameKind) -> impl Iterator<Item = TableOption> {
        let auto_skip = game.mode().has_turn_clock && !declares_auto_skip(game);
        let own = [
            auto_skip.then_some(TableOption::Game(&AUTO_SKIP)),
            game.house_rules().map(|_| TableOption::Rules),
            Some(TableOption::Level),
            game.mode().has_turn_clock.then_some(TableOption::Clock),
        ];
        game.options().iter().map(TableOption::Game).chain(own.into_iter().flatten())
    }

    pub fn find(game: GameKind, key: &str) -> Option<TableOption> {
        TableOption::all(game).find(|it| it.key().eq_ignore_ascii_case(&key.replace('_', "-")))
    }

    pub fn key(self) -> &'static str {
        match self {
            TableOption::Game(spec) => spec.key,
            TableOption::Rules => RuleSet::KEY,
            TableOption::Level => "level",
            TableOption::Clock => "clock",
        }
    }

    pub(crate) fn is_flag(self) -> bool {
        matches!(self, TableOption::Game(OptionSpec { kind: OptionKind::Flag { .. }, .. }))
    }

    /// Whether it is the seats, of a game that takes [`AUTO_SEATS`].
    pub(crate) fn can_be_auto(self, game: GameKind) -> bool {
        self.key() == SEATS && game.grows()
    }

    /// Whether `value` goes without saying, as for an extra that is switched off.
    pub(crate) fn is_idle_at(self, value: &str) -> bool {
        match self {
            _ if self.key() == AUTO_SKIP.key => value == OWN_SETTING,
            TableOption::Game(spec) if value == "no" => spec.default_value(false) == value,
            TableOption::Game(spec) => value == "off" && spec.default_value(false) == false,
            _ => value == NO_RULE_SET,
        }
    }

    /// The values that a menu offers, as they are typed.
    pub fn steps(self, game: GameKind, settings: &HostSettings) -> Vec<String> {
        match self {
            _ if self.key() == AUTO_SKIP.key => [OWN_SETTING, "on", "off"].map(Into::into).into(),
            TableOption::Game(spec) => match spec.kind {
                OptionKind::Flag { .. } => vec!["off".to_owned(), "on".to_owned()],
                OptionKind::Number { usual, .. } => {
                    let auto = self.can_be_auto(game).then(|| AUTO_SEATS.to_owned());
                    auto.into_iter().chain(usual.iter().map(u32::to_string)).collect()
                }
                OptionKind::Choice { values, .. } => values.iter().map(|&it| it.into()).collect(),
            },
            TableOption::Rules => {
                let built_in = game.built_in().map(|set| set.name);
                [NO_RULE_SET.to_owned()].into_iter().chain(built_in).collect()
            }
            TableOption::Level => game.levels().iter().map(Level::to_string).collect(),
            TableOption::Clock => clocks(settings).into_iter().map(write_span).collect(),
        }
    }
}

impl Options {
    pub fn new(settings: &HostSettings) -> Options {
        let clock_seconds = settings.turn.as_secs();
        Options { game: Settings::new(), rule_set: None, clock_seconds, level: Level::Normal }
    }

    pub fn clock(&self) -> Duration {
        Duration::from_secs(self.clock_seconds)
    }

    /// What was chosen, by hand or through a rule set.
    pub fn chosen(&self) -> &Settings {
        &self.game
    }

    /// `None` leaves it to each player whether their only legal move is made for them.
    pub(super) fn auto_skip(&self) -> Option<bool> {
        self.game.get(AUTO_SKIP.key)?.as_bool()
    }

    /// Whether every only legal move is made without asking.
    pub(super) fn forces_only_moves(&self, game: GameKind) -> bool {
        self.auto_skip() == Some(true) && !declares_auto_skip(game)
    }

    /// What a match is started with. The game fills in the rest, which may depend on the seats.
    pub fn settings(&self, game: GameKind, solo: bool) -> Settings {
        let mut settings = self.game.clone();
        settings.retain(|key, _| key != AUTO_SKIP.key || declares_auto_skip(game));
        let fixed =
            |spec: &&OptionSpec| spec.key == SEATS || matches!(spec.kind, OptionKind::Flag { .. });
        for spec in game.options().iter().filter(fixed) {
            settings.entry(spec.key.to_owned()).or_insert_with(|| spec.default_value(solo));
        }
        settings
    }

    /// How many seats the game has with these options, or at least; 0 if it cannot be played.
    pub fn seats(&self, game: GameKind) -> usize {
        game.start(&self.game).map_or(0, |game| game.seats())
    }

    /// Whether the number of seats is left to how many join.
    pub(super) fn grows(&self, game: GameKind) -> bool {
        game.grows() && !self.game.contains_key(SEATS)
    }

    /// How many can sit down with these options.
    pub fn most_seats(&self, game: GameKind) -> usize {
        if self.grows(game) { Options::seat_limit(game) } else { self.seats(game) }
    }

    /// The most seats that can be chosen; 0 if there is no choice.
    pub(crate) fn seat_limit(game: GameKind) -> usize {
        match game.options().iter().find(|spec| spec.key == SEATS).map(|spec| spec.kind) {
            Some(OptionKind::Number { max, .. }) => max as usize,
            _ => 0,
        }
    }

    /// Options for the game `to`: these wherever `from` has the same option, and else `defaults`.
    /// Its seats are not chosen.
    pub(super) fn carried_over(
        &self,
        from: GameKind,
        to: GameKind,
        defaults: &Options,
    ) -> Result<Options> {
        let mut options = Options { clock_seconds: self.clock_seconds, ..defaults.clone() };
        if to.levels().contains(&self.level) {
            options.level = self.level;
        }
        for option in TableOption::all(to).filter(|it| TableOption::find(from, it.key()).is_some())
        {
            let TableOption::Game(spec) = option else { continue };
            let own = self.game.get(spec.key).filter(|_| spec.key != SEATS);
            let typed = own.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
            match typed.and_then(|typed| spec.parse(&typed)) {
                Some(value) => options.game.insert(spec.key.to_owned(), value),
                None => options.game.remove(spec.key),
            };
        }
        to.start(&options.game).map_err(|error| TableRefusal::Unplayable(to, error))?;
        Ok(options)
    }

    /// How many deals a match is to have.
    pub(crate) fn deals(&self, game: GameKind) -> usize {
        game.start(&self.game).map_or(0, |game| game.scorecard().planned)
    }

    /// `None` if their number cannot be chosen.
    pub(crate) fn most_deals(game: GameKind) -> Option<u32> {
        match game.options().iter().find(|spec| Some(spec.key) == game.deals_option())?.kind {
            OptionKind::Number { max, .. } => Some(max),
            _ => None,
        }
    }

    pub(crate) fn with_deals(mut self, game: GameKind, deals: usize) -> Options {
        self.game.extend(game.deals_option().map(|key| (key.to_owned(), deals.into())));
        self
    }

    /// With one more seat, whose dealer sits out, if the game has that.
    pub(crate) fn with_dealer_out(&self, game: GameKind) -> Option<Options> {
        Some(Options { game: game.with_dealer_out(&self.game)?, ..self.clone() })
    }

    pub(crate) fn with_seats(&self, seats: usize) -> Options {
        let mut options = self.clone();
        options.game.insert(SEATS.to_owned(), seats.into());
        options
    }

    /// Each option with its value as it is typed.
    pub fn values(&self, game: GameKind, solo: bool) -> Vec<(TableOption, String)> {
        let applied =
            game.start(&self.settings(game, solo)).map(|it| it.settings()).unwrap_or_default();
        let rule_set = self.rule_set.as_ref().map_or(NO_RULE_SET, |(name, _)| name);
        let value = |option| match option {
            TableOption::Game(spec) if spec.key == AUTO_SKIP.key => match self.auto_skip() {
                None if spec.default_value(solo) == false => OWN_SETTING,
                None | Some(true) => "on",
                Some(false) => "off",
            }
            .to_owned(),
            TableOption::Game(spec) if spec.key == SEATS && self.grows(game) => AUTO_SEATS.into(),
            TableOption::Game(spec) => {
                match applied.get(spec.key).cloned().unwrap_or_else(|| spec.default_value(solo)) {
                    Value::Bool(on) => if on { "on" } else { "off" }.to_owned(),
                    Value::String(value) => value,
                    value => value.to_string(),
                }
            }
            TableOption::Rules => rule_set.to_owned(),
            TableOption::Level => self.level.to_string(),
            TableOption::Clock => write_span(self.clock_seconds),
        };
        TableOption::all(game).map(|option| (option, value(option))).collect()
    }

    /// These options with `changes`, which are pairs of key and value as typed. `rule_set` is the
    /// one that they name, if any; the other changes go on top of it.
    pub fn with(
        &self,
        game: GameKind,
        changes: &[(String, String)],
        rule_set: Option<&RuleSet>,
        settings: &HostSettings,
    ) -> Result<Options> {
        let mut options = self.clone();
        if changes.iter().any(|(key, _)| TableOption::find(game, key) == Some(TableOption::Rules)) {
            let (_, brought) = options.rule_set.take().unwrap_or_default();
            options.game.retain(|key, _| !brought.contains(key));
            options.game.extend(rule_set.into_iter().flat_map(|set| set.settings.clone()));
            options.rule_set =
                rule_set.map(|set| (set.name.clone(), set.settings.keys().cloned().collect()));
        }
        for (key, typed) in changes {
            let unknown = || TableRefusal::UnknownOption { typed: key.clone(), game };
            let option = TableOption::find(game, key).ok_or_else(unknown)?;
            let bad = || TableRefusal::BadValue { option, typed: typed.clone(), game };
            let typed = typed.trim().to_lowercase();
            match option {
                TableOption::Game(spec) if spec.key == AUTO_SKIP.key && typed == OWN_SETTING => {
                    options.game.remove(spec.key);
                }
                TableOption::Game(spec) if option.can_be_auto(game) && typed == AUTO_SEATS => {
                    options.game.remove(spec.key);
                }
                TableOption::Game(spec) => {
                    let value = spec.parse(&typed.replace(' ', "-"));
                    options.game.insert(spec.key.to_owned(), value.ok_or_else(bad)?);
                }
                TableOption::Rules => {}
                TableOption::Level => {
                    let level = typed.parse().ok().filter(|level| game.levels().contains(level));
                    options.level = level.ok_or_else(bad)?;
                }
                TableOption::Clock => {
                    options.clock_seconds = read_clock(&typed, settings).ok_or_else(bad)?;
                }
            }
        }
        game.start(&options.game).map_err(|error| TableRefusal::Unplayable(game, error))?;
        Ok(options)
    }
}

fn declares_auto_skip(game: GameKind) -> bool {
    game.options().iter().any(|spec| spec.key == AUTO_SKIP.key)
}

fn clocks(settings: &HostSettings) -> BTreeSet<u64> {
    USUAL_CLOCKS.into_iter().chain([settings.turn.as_secs()]).collect()
}

/// The seconds of a clock that can be chosen.
pub fn read_clock(typed: &str, settings: &HostSettings) -> Option<u64> {
    read_span(typed).filter(|it| CLOCK_SECONDS.contains(it) || *it == settings.turn.as_secs())
}
