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
        match platforms[..] {
            [] | [_] => Rating::TooFewPeople,
            [first, ..]
                if self.game.mode().is_real_time && platforms.iter().any(|it| *it != first) =>
            {
                Rating::AcrossPlatforms
            }
            _ if self.game.mode().has_advice && self.people().any(|it| it.hints) => Rating::Hints,
            _ => Rating::Rated,
        }
    }
}
