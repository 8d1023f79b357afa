//! What everyone plays on one day in one game.

use bettler_engine::{Level, Proof, Seat, Seed};
use serde::{Deserialize, Serialize};

use crate::ids::GameKind;
use crate::settings::HostSettings;
use crate::table::{Entrant, Options, SeatSpec};

/// It draws no random numbers and does not search, so a [`Trial`](super::Trial) meets the very
/// replies that a table gives.
pub(super) const OPPONENTS: Level = Level::Normal;

/// The games that have a daily deal.
pub fn games() -> impl Iterator<Item = GameKind> {
    GameKind::all().filter(|game| game.has_daily())
}

/// It is stored, so that a day stays the same through an upgrade.
#[derive(Clone, Serialize, Deserialize)]
pub struct Deal {
    pub game: GameKind,
    pub options: Options,
    /// Secret until its day has closed.
    pub proof: Proof,
    pub seat: Seat,
}

impl Deal {
    /// The cards and the seat that `seed` gives. `None` if `game` has no daily deal.
    pub fn new(game: GameKind, seed: Seed, settings: &HostSettings) -> Option<Deal> {
        let own = game.has_daily().then(|| game.daily_options())?;
        let changes: Vec<_> = own.iter().map(|(key, it)| ((*key).into(), it.to_string())).collect();
        let mut options = Options::new(settings).with(game, &changes, None, settings).ok()?;
        options.level = OPPONENTS;
        let seat = Seat(seed.0[31].checked_rem(options.seats(game) as u8)?);
        Some(Deal { game, options, proof: Proof::new(seed, Vec::new()), seat })
    }

    /// Computers, with `entrant` in the day's seat.
    pub fn lineup(&self, entrant: &Entrant) -> Vec<SeatSpec> {
        let holder = |seat| match seat == self.seat {
            true => SeatSpec::Person(entrant.clone()),
            false => SeatSpec::Computer,
        };
        Seat::all(self.options.seats(self.game)).map(holder).collect()
    }

    /// How many rounds or hands it has.
    pub fn length(&self) -> usize {
        self.game.start(self.options.chosen()).map_or(0, |game| game.scorecard().planned)
    }
}
