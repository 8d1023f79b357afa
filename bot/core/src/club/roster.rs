//! The people of a night or a season, by the names that they have now.

use std::collections::BTreeMap;

use crate::ids::PlayerId;
use crate::player::Profile;
use crate::port::{Account, Platform, Text};
use crate::prose::{Locale, likeness, say};

#[derive(Default)]
pub struct Roster {
    /// One for each account. Someone who is forgotten has one, on no platform.
    pub profiles: Vec<Profile>,
    /// Who was merged into whom.
    pub merged: BTreeMap<PlayerId, PlayerId>,
}

/// A distinct name for each of a [`Roster`], as one reader knows them.
pub(super) struct Names {
    known: BTreeMap<PlayerId, String>,
    unknown: String,
}

impl Roster {
    /// `None` if they have no account there.
    pub fn on(&self, player: PlayerId, platform: &Platform) -> Option<&Profile> {
        self.profiles.iter().find(|it| it.id == player && it.account.platform == *platform)
    }

    pub fn with_account(&self, account: &Account) -> Option<&Profile> {
        self.profiles.iter().find(|it| it.account == *account)
    }

    pub fn name(&self, player: PlayerId, locale: Locale) -> Text {
        self.names(locale).text(player)
    }

    /// Those who share a name get their tag.
    pub(super) fn names(&self, locale: Locale) -> Names {
        let named = self.profiles.iter().filter(|it| !it.is_gone());
        let mut known: BTreeMap<_, _> =
            named.map(|it| (it.id, it.id.untag(it.name_in(locale.server())).to_owned())).collect();
        let mut counts = BTreeMap::<String, usize>::new();
        known.values().for_each(|name| *counts.entry(likeness(name)).or_default() += 1);
        for (player, name) in &mut known {
            if name.is_empty() || counts[&likeness(name)] > 1 {
                *name = format!("{name} #{}", player.tag()).trim_start().to_owned();
            }
        }
        Names { known, unknown: say!(locale, "forgotten").to_string() }
    }
}

impl Names {
    pub(super) fn bare(&self, player: PlayerId) -> &str {
        self.known.get(&player).unwrap_or(&self.unknown)
    }

    pub(super) fn text(&self, player: PlayerId) -> Text {
        Text::quoted(self.bare(player))
    }
}
