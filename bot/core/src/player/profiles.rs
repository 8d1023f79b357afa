//! The people whom a table names.

use super::Profile;
use crate::ids::{Occupant, PlayerId};
use crate::prose::{Locale, SeatNames, say};

#[derive(Clone, Default)]
pub struct Profiles(Vec<Profile>);

impl Profiles {
    pub fn of(profile: &Profile) -> Profiles {
        Profiles(vec![profile.clone()])
    }

    pub fn get(&self, player: PlayerId) -> Option<&Profile> {
        self.0.iter().find(|profile| profile.id == player)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Profile> {
        self.0.iter()
    }

    /// Has `player` go by their seat's number, and without an avatar.
    pub fn hide(&mut self, player: PlayerId) {
        for profile in self.0.iter_mut().filter(|profile| profile.id == player) {
            profile.name.clear();
            profile.nicknames.clear();
        }
    }

    pub fn is_outdated_by(&self, profile: &Profile) -> bool {
        self.get(profile.id).is_some_and(|known| known != profile)
    }

    pub fn admit(&mut self, profile: Profile) {
        self.0.retain(|known| known.id != profile.id);
        self.0.push(profile);
    }

    pub fn extend(&mut self, other: &Profiles) {
        other.0.iter().for_each(|profile| self.admit(profile.clone()));
    }

    pub fn only(&self, players: impl Iterator<Item = PlayerId>) -> Profiles {
        let players: Vec<_> = players.collect();
        // Counted first, since every table keeps these and spare room for one is large.
        let kept: Vec<_> = self.0.iter().filter(|profile| players.contains(&profile.id)).collect();
        Profiles(kept.into_iter().cloned().collect())
    }

    /// A distinct name for each seat of `lineup`. Only those whose own name shows have an avatar.
    pub fn names(&self, lineup: &[Occupant], locale: Locale) -> SeatNames {
        let name = |(index, who): (usize, &Occupant)| {
            let profile = who.player().and_then(|player| self.get(player));
            let own = profile.map_or("", |profile| profile.name_in(locale.server()));
            match *who {
                Occupant::Computer(number) => say!(locale, "computer-name", number).to_string(),
                _ if !own.is_empty() => own.to_owned(),
                _ if profile.is_some_and(Profile::is_gone) => say!(locale, "forgotten").to_string(),
                _ => say!(locale, "seat-name", number = index + 1).to_string(),
            }
        };
        let mut names = SeatNames::new(lineup.iter().enumerate().map(name).collect(), lineup);
        for (seat, who) in names.seats().zip(lineup) {
            let profile = who.player().and_then(|player| self.get(player));
            if let Some(profile) =
                profile.filter(|it| it.shows_avatar() && !it.name_in(locale.server()).is_empty())
            {
                names.show_avatar(seat, profile.id);
            }
        }
        names
    }
}
