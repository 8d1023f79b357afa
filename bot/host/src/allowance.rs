//! How often a player may talk, guess, open tables, and ask for what costs others time.

use std::time::Duration;

use bettler_engine::Time;
use dashmap::DashMap;

use crate::port::Account;
use crate::table::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Deed {
    /// A whisper, or a line at a table.
    Talk,
    Shout,
    /// A code or a password that was wrong.
    Guess,
    /// It takes seconds of thought.
    Review,
    Report,
    /// Opening a table where others see it.
    Table,
    /// Opening one in a thread, which stays behind when the table has closed.
    Thread,
}

impl Deed {
    /// How many may come at once, and how long it takes to get one back.
    fn rate(self) -> (u32, Duration) {
        let (burst, seconds) = match self {
            Deed::Talk => (5, 4),
            Deed::Shout => (2, 60),
            Deed::Guess => (5, 120),
            Deed::Review => (3, 60),
            Deed::Report => (3, 600),
            Deed::Table => (6, 20),
            Deed::Thread => (3, 120),
        };
        (burst, Duration::from_secs(seconds))
    }
}

/// For each account and deed, when all that it has spent will be back.
#[derive(Default)]
pub(crate) struct Allowances(DashMap<(Account, Deed), Time>);

impl Allowances {
    pub(crate) fn check(&self, account: &Account, deed: Deed, now: Time) -> Result<(), Refusal> {
        let (burst, each) = deed.rate();
        let owed = self.0.get(&(account.clone(), deed)).map(|whole_at| whole_at.since(now));
        match owed.unwrap_or_default().saturating_sub(each * (burst - 1)) {
            Duration::ZERO => Ok(()),
            wait => Err(Refusal::TooOften { deed, seconds: wait.as_secs_f64().ceil() as u64 }),
        }
    }

    pub(crate) fn spend(&self, account: &Account, deed: Deed, now: Time) {
        let mut whole_at = self.0.entry((account.clone(), deed)).or_default();
        *whole_at = (*whole_at).max(now) + deed.rate().1;
    }

    pub(crate) fn forget_idle(&self, now: Time) {
        self.0.retain(|_, whole_at| *whole_at > now);
    }
}
