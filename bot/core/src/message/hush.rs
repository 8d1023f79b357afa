//! Whom a new message must not notify. That is decided as it is sent, which may be hours after it
//! was written.

use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use crate::player::{Profile, Schedule};
use crate::port::Account;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hush {
    /// It is silent at any time.
    pub(crate) always: bool,
    /// It is silent in these quiet hours and days away, which are those of its only reader.
    pub(crate) reader: Schedule,
    /// In their quiet hours and days away, these people are named and not mentioned.
    pub(crate) mentioned: Vec<(Account, Schedule)>,
    /// On its platform a picture notifies whatever it is marked as, so it goes as text.
    pub(crate) drops_picture: bool,
}

impl Hush {
    /// For a message that goes to the DM of `reader`, if there is one, and may mention `mentioned`.
    /// `None` if none of them is ever quiet.
    pub fn of<'a>(
        reader: Option<&Profile>,
        mentioned: impl IntoIterator<Item = &'a Profile>,
    ) -> Option<Box<Hush>> {
        let schedule = |it: &Profile| it.preferences.schedule.clone();
        let mentioned = mentioned.into_iter().map(|it| (it.account.clone(), schedule(it)));
        let mentioned: Vec<_> = mentioned.filter(|(_, it)| !it.is_empty()).collect();
        let reader = reader.map(schedule).unwrap_or_default();
        (!reader.is_empty() || !mentioned.is_empty())
            .then(|| Box::new(Hush { reader, mentioned, ..Hush::default() }))
    }

    pub fn is_silent_at(&self, now: Time) -> bool {
        self.always || self.reader.quiet_until(now).is_some()
    }

    pub fn drops_picture(&self) -> bool {
        self.drops_picture
    }

    pub fn unmentioned_at(&self, now: Time) -> Vec<Account> {
        let quiet = self.mentioned.iter().filter(|(_, it)| it.quiet_until(now).is_some());
        quiet.map(|(account, _)| account.clone()).collect()
    }
}
