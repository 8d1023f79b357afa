//! Offers to link two accounts, from the code until both sides have confirmed.

use std::sync::{Mutex, MutexGuard};

use bettler_core::player::Profile;
use bettler_core::port::Account;
use bettler_engine::Time;

/// The links that are under way. A restart drops them.
#[derive(Default)]
pub(crate) struct Links(Mutex<Vec<LinkOffer>>);

#[derive(Clone)]
pub(crate) struct LinkOffer {
    pub(crate) code: String,
    pub(crate) until: Time,
    /// Who asked for the code, and then who entered it; each with whether they have confirmed.
    pub(crate) sides: Vec<(Profile, bool)>,
}

impl LinkOffer {
    pub(crate) fn has(&self, account: &Account) -> bool {
        self.sides.iter().any(|(side, _)| side.account == *account)
    }

    pub(crate) fn other(&self, account: &Account) -> Option<&Profile> {
        self.sides.iter().map(|(side, _)| side).find(|side| side.account != *account)
    }
}

impl Links {
    /// Those that have not run out by `now`.
    pub(crate) fn current(&self, now: Time) -> MutexGuard<'_, Vec<LinkOffer>> {
        let mut offers = crate::threads::lock(&self.0);
        offers.retain(|offer| offer.until > now);
        offers
    }

    pub(crate) fn forget_old(&self, now: Time) {
        drop(self.current(now));
    }
}
