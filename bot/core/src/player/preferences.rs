//! What a player chooses for themselves, and the table of settings from which its menu is made.

use std::collections::BTreeMap;

use bettler_engine::{Seat, Time};
use bettler_render::{Back, Style};
use serde::{Deserialize, Serialize};

use super::Schedule;
use crate::ids::{GameKind, TableId};
use crate::port::{Abilities, Language, Platform};
use crate::prose::Locale;

/// It is stored as JSON, in which any field may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    language: Option<Language>,
    /// Not a choice: the language of their app, or of the server where they last spoke.
    #[serde(rename = "heard")]
    pub app_language: Language,
    /// Not a choice: where they last spoke, and so where whispers go.
    pub platform: Option<Platform>,
    /// Not a choice: the question of a lesson that a typed move would answer.
    pub lesson: Option<(GameKind, usize)>,
    /// Not a choice: the deal that they are playing again, which a typed move would be for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry: Option<Retry>,
    /// Not a setting: by game, the options that they last chose as a host, as they are typed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub last_options: BTreeMap<String, Vec<(String, String)>>,
    hand_in_channel: bool,
    /// With neither, the server decides. Earlier releases stored `hand_in_channel: false` for all
    /// who had made no choice, so that cannot stand for this.
    hand_by_dm: bool,
    pub(crate) no_notices: bool,
    /// A move that is tapped waits for a second tap.
    pub confirm: bool,
    /// They make even their only legal move themselves.
    pub no_auto_play: bool,
    /// An index into [`Back::ALL`].
    back: usize,
    four_colour: bool,
    large: bool,
    pub text_only: bool,
    pub whispers: Whispers,
    /// Shouts come by DM.
    pub shouts: bool,
    /// People who share no server and no table with them see their name too.
    pub public_name: bool,
    /// Whether pictures show their avatar; `None` if they have not said.
    pub(super) avatar: Option<bool>,
    /// Prompts come as polls, where the platform has them.
    pub polls: bool,
    /// Their time zone, quiet hours and days away.
    #[serde(skip_serializing_if = "Schedule::is_empty")]
    pub schedule: Schedule,
}

/// A deal of a finished match, played on from a step of its replay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Retry {
    pub table: TableId,
    pub match_number: u32,
    pub step: usize,
    /// Everyone's moves since.
    pub moves: Vec<(Seat, String)>,
    /// Without it, typed moves are no longer for this deal.
    pub shown_at: Option<Time>,
}

/// Who may whisper to a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whispers {
    /// Those who share a server, a room or a table with them.
    #[default]
    Known,
    Anyone,
    Off,
}

impl Preferences {
    pub fn language(&self) -> Language {
        self.language.unwrap_or(self.app_language)
    }

    /// While they are in their quiet hours or away, and so must not be pinged: when that ends. Only
    /// a fast table at which they sit asks them all the same.
    pub fn quiet_until(&self, now: Time) -> Option<Time> {
        self.schedule.quiet_until(now)
    }

    pub fn wants_hand_in_channel(&self, by_default: bool) -> bool {
        self.hand_in_channel || (by_default && !self.hand_by_dm)
    }

    pub fn style(&self) -> Style {
        let back = Back::ALL.get(self.back).copied().unwrap_or_default();
        Style { back, four_colour: self.four_colour, large: self.large }
    }
}

impl<'a> Locale<'a> {
    /// For what one person alone reads.
    pub fn read_by(self, reader: &Preferences) -> Locale<'a> {
        self.speaking(reader.language()).with_style((!reader.text_only).then(|| reader.style()))
    }
}

pub struct Setting {
    pub key: &'static str,
    /// As they are typed; the first is the default.
    pub values: &'static [&'static str],
    /// Both go by the index in `values`.
    pub get: fn(&Preferences) -> usize,
    pub set: fn(&mut Preferences, usize),
    /// Whether it does anything on a platform.
    pub suits: fn(&Abilities) -> bool,
}

macro_rules! flag {
    ($key:literal, $values:expr, $field:ident, $suits:expr) => {
        Setting {
            key: $key,
            values: $values,
            get: |it| it.$field.into(),
            set: |it, index| it.$field = index == 1,
            suits: $suits,
        }
    };
}

const OFF_ON: &[&str] = &["off", "on"];

pub const SETTINGS: &[Setting] = &[
    Setting {
        key: "language",
        values: &["auto", "en", "de"],
        get: |it| it.language.map_or(0, |language| language as usize + 1),
        set: |it, index| it.language = index.checked_sub(1).map(|index| Language::ALL[index]),
        suits: |_| true,
    },
    Setting {
        key: "hand",
        values: &["auto", "channel", "dm"],
        get: |it| if it.hand_in_channel { 1 } else { 2 * usize::from(it.hand_by_dm) },
        set: |it, index| (it.hand_in_channel, it.hand_by_dm) = (index == 1, index == 2),
        suits: |it| it.panels,
    },
    flag!("notices", &["on", "off"], no_notices, |it| it.panels),
    flag!("confirm", OFF_ON, confirm, |it| it.buttons || it.polls),
    flag!("auto-play", &["on", "off"], no_auto_play, |it| !it.scripted),
    flag!("polls", OFF_ON, polls, |it| it.polls),
    Setting {
        key: "back",
        values: &["classic", "ocean", "forest", "night"],
        get: |it| it.back.min(Back::ALL.len() - 1),
        set: |it, index| it.back = index,
        suits: |it| it.pictures || it.scenes,
    },
    flag!("four-colour", OFF_ON, four_colour, |it| it.pictures || it.scenes),
    flag!("large", OFF_ON, large, |it| it.pictures),
    flag!("text-only", OFF_ON, text_only, |it| it.pictures),
    Setting {
        key: "whispers",
        values: &["known", "anyone", "off"],
        get: |it| it.whispers as usize,
        set: |it, index| it.whispers = [Whispers::Known, Whispers::Anyone, Whispers::Off][index],
        suits: |it| it.other_places,
    },
    flag!("shouts", OFF_ON, shouts, |it| it.other_places),
    flag!("public-name", OFF_ON, public_name, |it| it.other_places),
    Setting {
        key: "avatar",
        values: &["auto", "on", "off"],
        get: |it| it.avatar.map_or(0, |on| if on { 1 } else { 2 }),
        set: |it, index| it.avatar = (index > 0).then_some(index == 1),
        suits: |it| it.pictures,
    },
];
