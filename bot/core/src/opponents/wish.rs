//! A game and a pace, and the times that go with the pace.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{OfferRefusal, Pool};
use crate::ids::GameKind;
use crate::settings::HostSettings;
use crate::table::{Options, TableOption};

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(60 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long a fast table waits for more people, in computer pauses.
const GATHERING_PAUSES: u32 = 10;

/// What someone wants to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wish {
    pub game: GameKind,
    pub slow: bool,
}

impl Wish {
    pub fn new(game: GameKind, slow: bool) -> Result<Wish, OfferRefusal> {
        let is_playable = !slow || game.mode().has_turn_clock;
        is_playable.then_some(Wish { game, slow }).ok_or(OfferRefusal::NeverSlow(game))
    }

    /// Each game at this pace, as far as it can be played so.
    pub fn all(slow: bool) -> impl Iterator<Item = Wish> {
        GameKind::all().filter_map(move |game| Wish::new(game, slow).ok())
    }

    /// As it is typed.
    pub fn typed(self) -> String {
        format!("{} {}", self.game.name(), if self.slow { "slow" } else { "fast" })
    }

    /// The change that gives `options` this pace, unless they have it.
    pub fn clock_for(self, options: &Options) -> Option<(String, String)> {
        let clock = if self.slow { "1d" } else { "90s" };
        let change = (TableOption::Clock.key().to_owned(), clock.to_owned());
        (options.is_slow(self.game) != self.slow).then_some(change)
    }

    /// Strangers play by the standard rules.
    pub fn options(self, settings: &HostSettings) -> Options {
        let standard = Options::new(settings);
        let changes = Vec::from_iter(self.clock_for(&standard));
        standard.with(self.game, &changes, None, settings).unwrap_or(standard)
    }

    pub fn pool(self, settings: &HostSettings) -> Pool {
        let options = self.options(settings);
        Pool {
            seats: options.seats(self.game),
            most_seats: options.most_seats(self.game),
            gathering: self.by_pace(settings.computer_pause * GATHERING_PAUSES, 30 * MINUTE),
            widens_every: self.by_pace(MINUTE / 6, 10 * MINUTE),
        }
    }

    pub fn challenge_lasts(self) -> Duration {
        self.by_pace(10 * MINUTE, 3 * DAY)
    }

    pub fn seek_lasts(self) -> Duration {
        self.by_pace(30 * MINUTE, 7 * DAY)
    }

    /// How long those who seek have to confirm a table.
    pub fn confirmation_lasts(self) -> Duration {
        self.by_pace(MINUTE, DAY)
    }

    /// How often a seek is looked at for what sets no time of its own, such as a lifted block.
    pub fn review_every(self) -> Duration {
        self.by_pace(MINUTE / 2, HOUR)
    }

    fn by_pace(self, fast: Duration, slow: Duration) -> Duration {
        if self.slow { slow } else { fast }
    }
}
