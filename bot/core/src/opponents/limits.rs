//! The bounds on challenges and seeks, and the wait for those who keep letting others down.

use std::time::Duration;

use bettler_engine::Time;

/// People in one challenge, beside the challenger.
pub const MAX_CHALLENGED: usize = 7;
/// Open at one time, for each person.
pub const MAX_CHALLENGES_GIVEN: usize = 3;
pub const MAX_CHALLENGES_RECEIVED: usize = 5;
/// From one person to another, within [`STRIKE_LASTS`].
pub const MAX_UNACCEPTED_CHALLENGES: usize = 3;
/// For each pace, over all servers.
pub const MAX_SEEKS: usize = 500;
pub const COMPUTERS_AFTER: Duration = Duration::from_secs(60);
pub const STRIKE_LASTS: Duration = Duration::from_secs(24 * 60 * 60);

/// By the number of strikes, from one. The last holds for any more.
const WAITS_MINUTES: [u64; 6] = [0, 0, 10, 30, 120, 360];

/// When someone may seek again, if not `now`. `strikes` are the times at which they have lately
/// left a sought match, or not confirmed one.
pub fn may_seek_at(strikes: &[Time], now: Time) -> Option<Time> {
    let minutes = WAITS_MINUTES.iter().take(strikes.len()).next_back().filter(|it| **it > 0)?;
    Some(*strikes.iter().max()? + Duration::from_secs(minutes * 60)).filter(|until| *until > now)
}
