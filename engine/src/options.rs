//! A game's options, declared as data so that commands, menus and records share one list.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::quote::abridged;

/// Option values by key, as a record holds them. A missing key means the default.
pub type Settings = BTreeMap<String, Value>;

/// One option of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    pub key: &'static str,
    pub kind: OptionKind,
}

/// The values an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// `solo` is the default when one person plays against computers.
    Flag {
        default: bool,
        solo: bool,
    },
    /// `usual` are the few values that a menu offers.
    Number {
        min: u32,
        max: u32,
        default: u32,
        usual: &'static [u32],
    },
    Choice {
        values: &'static [&'static str],
        default: &'static str,
    },
}

/// Why a game cannot be played with some options.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("option {key} cannot be {}; it takes {allowed}", abridged(.value.to_string()))]
    Value { key: &'static str, value: Value, allowed: OptionKind },
    #[error("the rule set is not valid: {0}")]
    RuleSet(String),
    /// Options that are each valid but do not go together. `reason` is an English clause. The other
    /// fields are for translating it: the game's name for this `kind` of conflict, and the values
    /// that would work `instead`.
    #[error("{reason}")]
    Conflict { reason: String, kind: &'static str, seats: usize, instead: &'static [&'static str] },
}

impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OptionKind::Flag { .. } => f.write_str("true or false"),
            OptionKind::Number { min, max, .. } => write!(f, "a whole number from {min} to {max}"),
            OptionKind::Choice { values, .. } => write!(f, "one of {}", values.join(", ")),
        }
    }
}

impl OptionSpec {
    /// The value when nobody has set one. `solo` is for one person playing against computers.
    pub fn default_value(&self, solo: bool) -> Value {
        match self.kind {
            OptionKind::Flag { default, solo: alone } => if solo { alone } else { default }.into(),
            OptionKind::Number { default, .. } => default.into(),
            OptionKind::Choice { default, .. } => default.into(),
        }
    }

    /// Reads a value that a player typed, in any letter case; `None` if the option cannot take it.
    pub fn parse(&self, typed: &str) -> Option<Value> {
        let typed = typed.trim().to_ascii_lowercase();
        match self.kind {
            OptionKind::Flag { .. } => match typed.as_str() {
                "on" | "yes" | "true" => Some(true.into()),
                "off" | "no" | "false" => Some(false.into()),
                _ => None,
            },
            OptionKind::Number { min, max, .. } => {
                typed.parse::<u32>().ok().filter(|n| (min..=max).contains(n)).map(Value::from)
            }
            OptionKind::Choice { values, .. } => {
                values.iter().find(|value| value.eq_ignore_ascii_case(&typed)).map(|&v| v.into())
            }
        }
    }

    /// The value of a [`Flag`](OptionKind::Flag).
    pub fn flag(&self, settings: &Settings) -> Result<bool, OptionError> {
        self.read(settings, Value::as_bool)
    }

    /// The value of a [`Number`](OptionKind::Number).
    pub fn number(&self, settings: &Settings) -> Result<u32, OptionError> {
        self.read(settings, |value| {
            let OptionKind::Number { min, max, .. } = self.kind else { return None };
            u32::try_from(value.as_u64()?).ok().filter(|n| (min..=max).contains(n))
        })
    }

    /// The value of a [`Choice`](OptionKind::Choice).
    pub fn choice(&self, settings: &Settings) -> Result<&'static str, OptionError> {
        self.read(settings, |value| {
            let OptionKind::Choice { values, .. } = self.kind else { return None };
            values.iter().copied().find(|&name| value == name)
        })
    }

    fn read<T>(
        &self,
        settings: &Settings,
        accept: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<T, OptionError> {
        let value = settings.get(self.key).cloned().unwrap_or_else(|| self.default_value(false));
        accept(&value).ok_or(OptionError::Value { key: self.key, value, allowed: self.kind })
    }
}
