//! The languages that the bot speaks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "de")]
    German,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::English, Language::German];

    /// By ISO 639-1.
    pub const fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::German => "de",
        }
    }

    /// Reads a tag such as `de`, `en-GB` or `de_AT.UTF-8`.
    pub fn of_locale(locale: &str) -> Option<Language> {
        let code = locale.split(['-', '_', '.']).next()?;
        Language::ALL.into_iter().find(|it| it.code().eq_ignore_ascii_case(code))
    }
}

/// The same words in every language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Localized([String; Language::ALL.len()]);

impl Localized {
    pub fn new(words: impl Fn(Language) -> String) -> Localized {
        Localized(Language::ALL.map(words))
    }

    pub fn get(&self, language: Language) -> &str {
        &self.0[language as usize]
    }
}
