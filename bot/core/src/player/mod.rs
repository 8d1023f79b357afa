//! A player: their names, their account and their preferences.

mod preferences;
mod profiles;
mod quiet_hours;
mod schedule;
mod zone;

use std::collections::BTreeMap;

use crate::ids::PlayerId;
use crate::port::Account;

pub use preferences::{Preferences, Retry, SETTINGS, Setting, Whispers};
pub use profiles::Profiles;
pub(crate) use quiet_hours::times_of_day;
pub use quiet_hours::{BadHours, MOST_QUIET_HOURS, QuietHours};
pub use schedule::{Absence, DAYS_TO_REFILL, MOST_DAYS_AWAY, Schedule};
pub use zone::Zone;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub id: PlayerId,
    /// As [`clean_name`](crate::prose::clean_name) left it; it may be empty.
    pub name: String,
    /// They chose the name, and nobody else can have it.
    pub chosen: bool,
    /// The one in use. Someone who is gone has one on no platform.
    pub account: Account,
    pub preferences: Preferences,
    /// By server. Like `name`, each is clean and may end in their tag.
    pub nicknames: BTreeMap<String, String>,
}

impl Profile {
    /// For someone who has never played and is not to be stored. No player has its id.
    pub fn stranger(account: Account) -> Profile {
        let (name, preferences, nicknames) = Default::default();
        Profile { id: PlayerId(-1), name, chosen: false, account, preferences, nicknames }
    }

    /// They were forgotten, or merged into another player.
    pub fn is_gone(&self) -> bool {
        self.account.platform.0.is_empty()
    }

    /// A name that they chose holds everywhere, and otherwise their nickname holds in its server.
    pub fn name_in(&self, server: Option<&str>) -> &str {
        let nickname = server.and_then(|server| self.nicknames.get(server));
        nickname.filter(|_| !self.chosen).unwrap_or(&self.name)
    }

    /// An avatar could give away the account behind a chosen name, so that needs their say.
    pub fn shows_avatar(&self) -> bool {
        self.preferences.avatar.unwrap_or(!self.chosen)
    }

    pub fn bare_name(&self) -> &str {
        self.id.untag(&self.name)
    }
}
