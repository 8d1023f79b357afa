//! The names at a table, by seat, as one reader sees them.

use bettler_engine::Seat;
use bettler_render::{AvatarKey, Player};

use super::names::ROBOT;
use super::{Locale, clean, say, tell_apart};
use crate::ids::{Occupant, PlayerId};
use crate::port::Text;

const SHORT_NAME_GRAPHEMES: usize = 9;

/// Who sits in each seat.
pub struct SeatNames {
    by_seat: Vec<SeatName>,
    /// By person. It is empty while everyone's points are those of their seat.
    scores: Vec<Score>,
}

/// A line of the scorecard.
#[derive(Clone)]
pub struct Score {
    pub seat: Seat,
    pub name: Text,
    /// For each deal; `None` where it was not theirs.
    pub points: Vec<Option<i32>>,
}

impl Score {
    pub fn total(&self) -> i32 {
        self.points.iter().flatten().sum()
    }

    pub fn last(&self) -> i32 {
        self.points.last().copied().flatten().unwrap_or(0)
    }
}

struct SeatName {
    name: String,
    /// The seat is a computer's own.
    computer: bool,
    /// A computer plays it for a person.
    held: bool,
    stand_in: Option<Text>,
    avatar: Option<AvatarKey>,
}

impl From<PlayerId> for AvatarKey {
    fn from(player: PlayerId) -> AvatarKey {
        AvatarKey(player.0 as u64)
    }
}

impl SeatNames {
    /// `names` are those of `lineup`, and are told apart here.
    pub fn new(mut names: Vec<String>, lineup: &[Occupant]) -> SeatNames {
        tell_apart(&mut names);
        let by_seat = names.into_iter().zip(lineup).map(|(name, who)| {
            let computer = who.player().is_none();
            SeatName { name, computer, held: false, stand_in: None, avatar: None }
        });
        SeatNames { by_seat: by_seat.collect(), scores: Vec::new() }
    }

    pub(crate) fn with_scores(self, scores: Vec<Score>) -> SeatNames {
        SeatNames { scores, ..self }
    }

    /// Lets pictures show the avatar of `player` at `seat`.
    pub(crate) fn show_avatar(&mut self, seat: Seat, player: PlayerId) {
        self.by_seat[seat.index()].avatar = Some(player.into());
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.by_seat.len())
    }

    pub fn hold(&mut self, seat: Seat) {
        self.by_seat[seat.index()].held = true;
    }

    /// Has `seat` go by a name that says that a computer played it.
    pub(crate) fn credit_stand_in(&mut self, seat: Seat, locale: Locale) {
        self.by_seat[seat.index()].stand_in =
            Some(say!(locale, "stand-in-name", name = self.name(seat)));
    }

    /// For a game that has left the match to which the people's points belong.
    pub fn without_scores(self) -> SeatNames {
        SeatNames { scores: Vec::new(), ..self }
    }

    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// The score of whoever has `seat` now, if it may differ from the seat's.
    pub fn score(&self, seat: Seat) -> Option<&Score> {
        self.scores.iter().rfind(|score| score.seat == seat)
    }

    /// The points of whoever has `seat` now. `of_seat` is what the game has for the seat.
    pub fn total(&self, seat: Seat, of_seat: i32) -> i32 {
        self.score(seat).map_or(of_seat, Score::total)
    }

    pub fn is_held(&self, seat: Seat) -> bool {
        self.by_seat.get(seat.index()).is_some_and(|seat_name| seat_name.held)
    }

    /// The name without a computer's mark.
    pub fn bare(&self, seat: Seat) -> &str {
        self.by_seat.get(seat.index()).map_or("", |seat_name| &seat_name.name)
    }

    pub fn name(&self, seat: Seat) -> Text {
        match self.by_seat.get(seat.index()) {
            Some(SeatName { stand_in: Some(name), .. }) => name.clone(),
            Some(SeatName { name, computer: true, .. }) => Text::plain(format!("{ROBOT} {name}")),
            _ => Text::quoted(self.bare(seat)),
        }
    }

    /// For a line that must not wrap on a phone, at a table with one computer at most.
    pub(crate) fn short_name(&self, seat: Seat) -> Text {
        if self.by_seat.get(seat.index()).is_some_and(|seat_name| seat_name.computer) {
            return Text::plain(ROBOT);
        }
        let mut names: Vec<_> =
            self.by_seat.iter().map(|it| clean(&it.name, SHORT_NAME_GRAPHEMES)).collect();
        tell_apart(&mut names);
        Text::quoted(names.get(seat.index()).cloned().unwrap_or_default())
    }

    /// For a picture.
    pub fn player(&self, seat: Seat, locale: Locale) -> Player {
        Player {
            name: self.bare(seat).to_owned(),
            fallback_name: say!(locale, "seat-name", number = seat.0 + 1).to_string(),
            computer: self.by_seat.get(seat.index()).is_some_and(|it| it.computer || it.held),
            avatar: self.by_seat.get(seat.index()).and_then(|it| it.avatar),
        }
    }
}
