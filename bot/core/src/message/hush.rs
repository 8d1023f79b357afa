//! When a new message must not notify its reader.

use bettler_engine::Time;

use crate::player::Schedule;

#[derive(Debug, Default)]
pub struct Hush {
    /// The reader's, in whose quiet hours and days away it holds. Without one, it always does.
    pub during: Option<Schedule>,
    /// On its platform a picture notifies whatever it is marked as, so it goes as text.
    pub drops_picture: bool,
}

impl Hush {
    pub fn holds_at(&self, now: Time) -> bool {
        self.during.as_ref().is_none_or(|schedule| schedule.quiet_until(now).is_some())
    }
}
