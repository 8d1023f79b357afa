//! Whether a match is rated.

use super::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    Rated,
    TooFewPeople,
    Hints,
    /// A race whose players' times come from different clocks.
    AcrossPlatforms,
}

impl Table {
    /// How it would be if play began now.
    pub fn rating(&self) -> Rating {
        let platforms: Vec<_> = self.people().map(|person| &person.platform).collect();
        let (mode, apart) = (self.game.mode(), platforms.iter().any(|it| *it != platforms[0]));
        match platforms.len() {
            0 | 1 => Rating::TooFewPeople,
            _ if mode.is_real_time && apart => Rating::AcrossPlatforms,
            _ if mode.has_advice && self.people().any(|it| it.hints) => Rating::Hints,
            _ => Rating::Rated,
        }
    }
}
